"""Group steps into cards, and find how far down the page each card goes."""

import json
import math
from dataclasses import dataclass, field

import graphviz

from .engine import run_dot
from .style import Style
from .view import Step, is_leaf

FOLDED_ROW = 22
HEADING = 18
GAP = 4


@dataclass(eq=False)
class Card:
    """One step, sibling leaves folded together, or the rest of a step's branches. `y` is its middle."""

    steps: list[Step]
    height: int
    is_rest: bool = False
    children: list["Card"] = field(default_factory=list)
    y: float = 0

    @property
    def is_folded(self) -> bool:
        return len(self.steps) > 1 and not self.is_rest

    def played_last(self) -> list["Card"]:
        return sorted(self.children, key=lambda child: child.steps[0].played)


def cards_by_turn(root: Step, style: Style) -> list[list[Card]]:
    turns, folds = [[Card([root], style.row)]], _forks(root)
    for cards in turns:
        for card in (card for card in cards if not card.is_rest):
            step = card.steps[0]
            leaves = [child for child in step.children if folds and is_leaf(child.node)]
            card.children = [Card([child], style.row) for child in step.children if child not in leaves]
            if leaves:
                rows = math.ceil(len(leaves) / style.leaves_a_row)
                card.children.append(Card(leaves, style.row + (rows - 1) * FOLDED_ROW))
            if step.rest:
                card.children.append(Card(step.rest, style.row, is_rest=True))
        if below := [child for card in cards for child in card.children]:
            turns.append(below)
    return turns


def place(turns: list[list[Card]], style: Style) -> None:
    """Set each card's `y`, with room for a heading above the first of each turn."""
    cards, root = [card for turn in turns for card in turn], turns[0][0]
    if style.is_indented:
        pending, y, deepest = [(root, 0)], 0, 0
        while pending:
            card, level = pending.pop()
            if level > deepest:
                y, deepest = y + HEADING, level
            card.y = y + card.height / 2
            y += card.height + GAP
            # The played card comes last, so that a game reads straight down.
            pending += [(child, level + 1) for child in reversed(card.played_last())]
    elif _forks(root.steps[0]):
        _place_with_dot(cards)
    else:
        for turn in turns:
            for number, card in enumerate(turn):
                card.y = (number - (len(turn) - 1) / 2) * (style.row + GAP)
    top = min(card.y - card.height / 2 for card in cards)
    for card in cards:
        card.y = round(card.y - top) + HEADING + 0.5


def _forks(root: Step) -> bool:
    return any(sum(bool(step.children) for step in level) > 1 for level in root.levels())


def _place_with_dot(cards: list[Card]) -> None:
    # The tree is laid out on its side, where dot keeps children in order, and as bare boxes, which need no font.
    graph = graphviz.Digraph(
        graph_attr={"ordering": "out", "nodesep": str(GAP / 72), "splines": "none"},
        node_attr={"shape": "box", "fixedsize": "true", "label": ""},
    )
    names = {card: str(number) for number, card in enumerate(cards)}
    for card, name in names.items():
        graph.node(name, width=str(card.height / 72))
    for card, name in names.items():
        for number, child in enumerate(card.children):
            # A heavy edge keeps a parent level with its middle child.
            graph.edge(name, names[child], weight="1000" if number == len(card.children) // 2 else "1")
    for box in json.loads(run_dot(graph.source, "json0"))["objects"]:
        cards[int(box["name"])].y = float(box["pos"].split(",")[0])
