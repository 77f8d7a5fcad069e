"""A tree as a card for each node, in a column for each turn or else indented; and one game alone, as a board."""

import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..feedback import spell_reply
from ..phrases import counted
from .pegs import PEG, Pieces, node_group, spelling_width
from .shapes import Box, Curve, Drawing, Group, LegendEntry, Shape, Text, rounded, text_width
from .style import MIN_ROOM, Style
from .view import Step, is_leaf

HEADING, FOLDED_ROW, GAP, INDENT = 18, 22, 4, 12
# Cards are widened by no more than this to fill a picture.
MAX_STRETCH = 240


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


def draw_cards(root: Step, pieces: Pieces, style: Style) -> Drawing:
    if any(child.children for child in root.children):
        # Only a picture of two turns has room for words and bars.
        style = replace(style, has_words=False, bar=0)
    columns = [Column(cards, pieces, style) for cards in _cards_by_turn(root, style)]
    width = _arrange(columns, style)
    height = max(card.y + card.height / 2 for column in columns for card in column.cards)
    if not style.holds(width, height):
        # The shapes are the slow part.
        return Drawing([], width, height)
    shapes: list[Shape] = []
    for turn, column in enumerate(columns, len(root.history) + 1):
        top = column.cards[0].y - column.cards[0].height / 2 if style.is_indented else HEADING
        shapes.append(Text(column.x + 1, top - 10, f"GUESS {turn}", "label", style.tiny, bold=True))
    for column, following in pairwise(columns):
        edges = [column.edge(card, child, following.x) for card in column.cards for child in card.children]
        # The game's own line is the thickest, and is drawn over the others.
        edges.sort(key=lambda edge: edge.pen)
        shapes += edges
    shapes += (shape for column in columns for card in column.cards for shape in column.face(card))
    return Drawing(shapes, width, height, _legend(root, pieces, style))


def _cards_by_turn(root: Step, style: Style) -> list[list[Card]]:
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


def _arrange(columns: list["Column"], style: Style) -> float:
    """Indent the columns, or set them side by side, and give their width. A folded card may reach into the next."""
    gutter = 2 * style.gutter if style.has_words else style.gutter
    for before, column in pairwise(columns):
        column.x = before.x + (INDENT if style.is_indented else before.width + gutter)
    least = max(column.x + column.width_of(card) for column in columns for card in column.cards)
    width = max(least, min(style.room, least + MAX_STRETCH))
    for column in columns if style.is_indented else columns[-1:]:
        column.width = width - column.x
    return width


class Column:
    """The cards of one turn, whose fields line up. They start at `x`, and their `width` may be raised."""

    def __init__(self, cards: list[Card], pieces: Pieces, style: Style):
        self.cards, self._pieces, self._style = cards, pieces, style
        steps = [step for card in cards if not card.is_rest for step in card.steps]
        turns = [step.history[-1] for step in steps if step.history]
        self._code_x = style.pad + (pieces.reply_width + spelling_width(turns) + style.pad + 1 if turns else 0)
        self._code_end = self._code_x + pieces.pegs * PEG
        self._leaf_width = self._code_end + style.pad
        self._most = max((step.node.remaining for step in steps), default=0)
        self._bar = style.bar if len(steps) > 1 else 0
        self._notes = max((text_width(note, style.small) + 7 for note in map(self._note, steps) if note), default=0)
        self._count_end = max(map(self._least_count_end, cards))
        self.x = 0.0
        self.width: float = math.ceil(self._count_end + self._bar + self._notes) + style.pad

    def width_of(self, card: Card) -> float:
        return max(self.width, self._leaf_width * self._style.leaves_a_row) if card.is_folded else self.width

    def face(self, card: Card) -> list[Shape]:
        step, style = card.steps[0], self._style
        box = _box(self.width_of(card), card.height, _wins(step) and not card.is_rest)
        if card.is_rest:
            secrets, replies = _secrets(card), _others(card)
            shapes: list[Shape] = [box, Text(style.pad + 1, 0, replies, "note"), self._count(secrets)]
            facts = {"class": "rest", "data-remaining": str(secrets)}
            return [Group(shapes, self.x, card.y, f"{counted(secrets, 'secret')} in {replies}", facts)]
        if step.played:
            box = box._replace(stroke="win" if _wins(step) else "accent", pen=2.5)
        if not card.is_folded:
            return [node_group(step, self._pieces, [box, *self._move(step), *self._outlook(step)], self.x, card.y)]
        shapes = [Group([box], self.x, card.y)]
        for number, leaf in enumerate(card.steps):
            row, column = divmod(number, style.leaves_a_row)
            x, y = self.x + column * self._leaf_width, card.y + box.y + style.row / 2 + row * FOLDED_ROW
            shapes.append(node_group(leaf, self._pieces, self._move(leaf), x, y))
        return shapes

    def edge(self, card: Card, child: Card, child_x: float) -> Curve:
        spine = child_x - (INDENT if self._style.is_indented else self._style.gutter) / 2
        start = [] if self._style.is_indented else [(self.x + self.width, card.y)]
        points = rounded([*start, (spine, card.y), (spine, child.y), (child_x, child.y)], 6)
        return Curve(points, "accent", 2.5) if child.steps[0].played else Curve(points, "line")

    def _least_count_end(self, card: Card) -> float:
        if card.is_folded:
            return self._code_end
        # A code has room for a star after it.
        end = self._style.pad + text_width(_others(card)) if card.is_rest else self._code_end
        return end + 10 + text_width(self._spell(_secrets(card)))

    def _move(self, step: Step) -> list[Shape]:
        code, pad = self._pieces.code(step.node.guess, self._code_x, 0), self._style.pad
        if not step.reply:
            return code
        words = Text((pad + self._pieces.reply_width + self._code_x) / 2, 0, step.reply, anchor="middle")
        return [words, *self._pieces.reply(step.history[-1], pad, 0, self._style.tiny), *code]

    def _outlook(self, step: Step) -> list[Shape]:
        node, right = step.node, self.width - self._style.pad
        shapes: list[Shape] = [] if node.could_be_secret else [_star(self._code_end + 4, "ink")]
        shapes.append(self._count(node.remaining))
        if self._bar:
            length = (right - self._notes - self._count_end - 8) * node.remaining / self._most
            shapes.append(Box(self._count_end + 8, -5, max(1, length), 10, "bar"))
        if note := self._note(step):
            shapes.append(Text(right, 0, note, "win" if _wins(step) else "note", self._style.small, "end"))
        return shapes

    def _count(self, secrets: int) -> Text:
        end = self._count_end if self._bar else self.width - self._style.pad - self._notes
        return Text(end, 0, self._spell(secrets), anchor="end")

    def _spell(self, secrets: int) -> str:
        return f"{secrets:,} left" if self._style.has_words else f"{secrets:,}"

    def _note(self, step: Step) -> str:
        if self._style.has_words and (step.more or _wins(step)):
            return f"at most {counted(step.more, 'more guess')}" if step.more else "wins"
        if self._style.has_notes and step.is_cut:
            return f"+{step.more}" if step.more else "…"
        return ""


def _legend(root: Step, pieces: Pieces, style: Style) -> list[LegendEntry]:
    """Only what the picture holds is explained."""

    def entry(sample: str, meaning: str) -> LegendEntry:
        return LegendEntry(meaning, [Text(0, 0, sample, "label", style.small)], text_width(sample, style.small))

    steps = [step for level in root.levels() for step in level]
    entries = pieces.legend([step.history[-1] for step in steps if step.history])
    if not style.has_words:
        entries.append(entry(f"{root.node.remaining:,}", "secrets left"))
    if any(map(_wins, steps)):
        entries.append(LegendEntry("wins", [_box(21, 13, wins=True)._replace(radius=4)], 22))
    if not all(step.node.could_be_secret for step in steps):
        entries.append(LegendEntry("cannot be the secret", [_star(4, "label")], 8))
    if style.has_notes and not style.has_words and (more := next((step.more for step in steps if step.more), None)):
        entries.append(entry(f"+{more}", f"at most {counted(more, 'more guess')}"))
    if style.has_notes and any(step.is_cut and not step.more for step in steps):
        entries.append(entry("…", "goes on; too large to measure"))
    return entries


def draw_board(root: Step, pieces: Pieces, style: Style) -> Drawing:
    """A row for each guess, with the reply that it earns and the secrets left after that."""
    steps = [level[0] for level in root.levels()]
    turns = [*(step.history[-1] for step in steps[1:]), (steps[-1].node.guess, pieces.rule.win)]
    notes = [*(f"{step.node.remaining:,} left" for step in steps[1:]), "wins"]
    left, code_end = 20, style.pad + pieces.pegs * PEG + 6
    spelling_x = code_end if pieces.rule.has_marks else code_end + pieces.reply_width + 6
    least = left + spelling_x + spelling_width(turns) + 8 + max(map(text_width, notes)) + style.pad
    width = max(least, min(style.room, MIN_ROOM))
    shapes: list[Shape] = [Text(0, 8, "GUESS", "label", style.tiny, bold=True)]
    for row, (step, turn, note) in enumerate(zip(steps, turns, notes, strict=True)):
        y = HEADING + 13.5 + 30 * row
        if pieces.rule.has_marks:
            move = pieces.reply(turn, style.pad, 0, 12, PEG)
        else:
            move = [*pieces.code(turn[0], style.pad, 0), *pieces.reply(turn, code_end, 0, 12)]
        words = Text(width - left - style.pad, 0, note, "win" if _wins(step) else "note", anchor="end")
        face = [_box(width - left, 26, _wins(step)), *move, Text(spelling_x, 0, spell_reply(turn[1])), words]
        shapes.append(Text(0, y, str(len(step.history) + 1), "label", bold=True))
        shapes.append(node_group(step, pieces, face, left, y))
    return Drawing(shapes, width, y + 13, pieces.legend(turns[:-1] or turns))


def _others(card: Card) -> str:
    return counted(len(card.steps), "other reply")


def _secrets(card: Card) -> int:
    return sum(step.node.remaining for step in card.steps)


def _wins(step: Step) -> bool:
    return is_leaf(step.node) or (step.played and not step.children)


def _box(width: float, height: float, wins: bool) -> Box:
    return Box(0, -height / 2, width, height, "win-card" if wins else "card", "win" if wins else "border", 7)


def _star(x: float, paint: str) -> Text:
    return Text(x, 2, "*", paint, 15, "middle", bold=True)
