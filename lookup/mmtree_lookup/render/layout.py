"""Group steps into cards, and find how far down the page each card goes."""

import math
from dataclasses import dataclass, field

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


def cards_by_turn(root: Step, style: Style) -> list[list[Card]]:
    """Each turn's cards in their places, with room for a heading above the first."""
    forks = any(sum(bool(step.children) for step in level) > 1 for level in root.levels())
    turns: list[list[Card]] = []

    def stack(card: Card, turn: int, top: float) -> float:
        """Give the card's branch rows of its own from `top` down, and say where they end."""
        if turn == len(turns):
            turns.append([])
            if style.is_indented or not turn:
                top += HEADING
        turns[turn].append(card)
        card.children = [] if card.is_rest else _children(card.steps[0], forks, style)
        if style.is_indented or not card.children:
            card.y = top + card.height / 2
            top += card.height + GAP
        for child in card.children:
            top = stack(child, turn + 1, top)
        if card.children and not style.is_indented:
            card.y = card.children[len(card.children) // 2].y
        return top

    stack(Card([root], style.row), 0, 0.5)
    if not (forks or style.is_indented):
        # With one parent a turn, no lines can cross, so the columns share their rows.
        rows = max(map(len, turns))
        for cards in turns:
            for row, card in enumerate(cards):
                card.y = HEADING + 0.5 + style.row / 2 + (row + (rows - len(cards)) / 2) * (style.row + GAP)
    return turns


def _children(step: Step, folds: bool, style: Style) -> list[Card]:
    leaves = [child for child in step.children if folds and is_leaf(child.node)]
    cards = [Card([child], style.row) for child in step.children if child not in leaves]
    if leaves:
        cards.append(Card(leaves, style.row + (math.ceil(len(leaves) / style.leaves_a_row) - 1) * FOLDED_ROW))
    if step.rest:
        cards.append(Card(step.rest, style.row, is_rest=True))
    # An indented game reads straight down if the played card comes last.
    return sorted(cards, key=lambda card: style.is_indented and card.steps[0].played)
