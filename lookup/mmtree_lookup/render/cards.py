"""A tree from left to right: a column a turn, and a card a node."""

import math

from ..feedback import Turn, spell_reply
from ..palette import MARKS
from ..plurals import counted
from .distribution import is_leaf
from .layout import FOLDED_ROW, LEAVES_A_ROW, ROW, Card, lay_out
from .pegs import PEG, Board, node_group, spelling_width
from .picture import legend_entry
from .shapes import (
    BLUE,
    BORDER,
    GREEN,
    INK,
    LINE,
    MID_BLUE,
    MUTED,
    PALE_GREEN,
    WHITE,
    Box,
    Curve,
    Drawing,
    Group,
    Point,
    Shape,
    Text,
    rounded,
    text_width,
)
from .view import Step

HEADING = 22
GUTTER = 24
PAD = 6


def draw_cards(root: Step, board: Board) -> Drawing:
    columns = lay_out(root)
    has_room = _has_room(root)
    headings: list[Shape] = []
    edges: list[Shape] = []
    faces: list[Shape] = []
    right_sides: dict[Card, float] = {}
    x = 0.5
    for turn, cards in enumerate(columns, len(root.history) + 1):
        column = Column(cards, board, has_room)
        x += GUTTER * (1 + has_room) * bool(right_sides)
        headings.append(Text(x + 1, 6, f"GUESS {turn}", MUTED, 10, bold=True))
        # The game's own line is drawn last, over the others.
        for card in sorted(cards, key=lambda card: card.steps[0].played):
            if card.parent:
                edges.append(_edge((right_sides[card.parent], card.parent.y), (x, card.y), card.steps[0].played))
        for card in cards:
            faces += column.face(card, x)
            right_sides[card] = x + column.width(card)
        x = max(right_sides[card] for card in cards)
    height = max(card.y + card.height / 2 for card in right_sides)
    return Drawing([*headings, Group([*edges, *faces], 0, HEADING + 0.5)], x, HEADING + height)


def cards_legend(root: Step, board: Board) -> list[Drawing]:
    """Only what the picture holds is explained."""
    steps = [step for level in root.levels() for step in level]
    entries = _reply_legend([step.history[-1] for step in steps if step.history], board)
    if not _has_room(root):
        count = f"{root.node.remaining:,}"
        entries.append(legend_entry([Text(0, 0, count, INK, 11)], text_width(count, 11), "secrets left"))
    if any(map(_wins, steps)):
        entries.append(legend_entry([Box(0.5, -6.5, 21, 13, PALE_GREEN, GREEN, 4)], 22, "wins"))
    if not all(step.node.could_be_secret for step in steps):
        entries.append(legend_entry([_star(4, 0)], 8, "cannot be the secret"))
    if not _has_room(root) and (more := next((step.more for step in steps if step.more), None)):
        entries.append(legend_entry([Text(0, 0, f"+{more}", INK, 11)], 14, f"at most {counted(more, 'more guess')}"))
    if any(step.is_cut and not step.more for step in steps):
        entries.append(legend_entry([Text(0, 0, "…", INK, 11)], 11, "goes on; too large to measure"))
    return entries


def _reply_legend(turns: list[Turn], board: Board) -> list[Drawing]:
    if not turns:
        return []
    if board.rule.has_marks:
        meanings = {"G": "in the right place", "Y": "elsewhere in the secret", "-": "no match"}
        return [
            legend_entry([Box(0, -7, 14, 14, MARKS[mark].fill, radius=2)], 14, f"{mark} {meaning}")
            for mark, meaning in meanings.items()
        ]
    # The best example has key pegs of each kind.
    example = next((turn for turn in reversed(turns) if "0" not in spell_reply(turn[1]).split(",")), turns[-1])
    return [legend_entry(board.reply(example, 0, 0), board.reply_width, f"reply: {board.rule.in_words(example[1])}")]


class Column:
    """The cards of one turn, whose fields line up."""

    def __init__(self, cards: list[Card], board: Board, has_room: bool):
        self._board, self._has_room = board, has_room
        steps = [step for card in cards for step in card.steps]
        self._pegs = len(steps[0].node.guess)
        self._most = max(step.node.remaining for step in steps)
        replies = [step.reply for step in steps if step.reply is not None]
        self._code_x = PAD + (board.reply_width + spelling_width(replies) if replies else 0)
        self._star_x = self._code_x + self._pegs * PEG + 4
        self._count_end = self._star_x + 8 + math.ceil(text_width(self._count(self._most)))
        self._bar_width = 120 if has_room and len(steps) > 1 else 0
        note_width = max(math.ceil(text_width(self._note(step), 11)) for step in steps)
        self._width = self._count_end + self._bar_width + (note_width and note_width + 7) + PAD + 1
        self._leaf_width = self._code_x + self._pegs * PEG + PAD

    def width(self, card: Card) -> int:
        return self._leaf_width * LEAVES_A_ROW if card.is_folded else self._width

    def face(self, card: Card, x: float) -> list[Shape]:
        step = card.steps[0]
        fill, stroke = (PALE_GREEN, GREEN) if _wins(step) else (WHITE, BORDER)
        stroke, pen = (GREEN if _wins(step) else BLUE, 2.5) if step.played else (stroke, 1)
        box = Box(0, -card.height / 2, self.width(card), card.height, fill, stroke, 7, pen)
        if not card.is_folded:
            return [node_group(step, self._board, [box, *self._move(step), *self._outlook(step)], x, card.y)]
        shapes: list[Shape] = [Group([box], x, card.y)]
        for place, leaf in enumerate(card.steps):
            row, column = divmod(place, LEAVES_A_ROW)
            y = card.y + box.y + ROW / 2 + row * FOLDED_ROW
            shapes.append(node_group(leaf, self._board, self._move(leaf), x + column * self._leaf_width, y))
        return shapes

    def _move(self, step: Step) -> list[Shape]:
        code = self._board.code(step.node.guess, self._code_x, 0)
        if step.reply is None:
            return code
        words = Text((PAD + self._board.reply_width + self._code_x) / 2, 0, spell_reply(step.reply), anchor="middle")
        return [words, *self._board.reply(step.history[-1], PAD, 0), *code]

    def _outlook(self, step: Step) -> list[Shape]:
        node = step.node
        shapes: list[Shape] = [] if node.could_be_secret else [_star(self._star_x, 0)]
        shapes.append(Text(self._count_end, 0, self._count(node.remaining), anchor="end"))
        if self._bar_width:
            length = max(1, (self._bar_width - 14) * node.remaining / self._most)
            shapes.append(Box(self._count_end + 8, -5, length, 10, MID_BLUE))
        if note := self._note(step):
            shapes.append(Text(self._width - PAD - 1, 0, note, GREEN if _wins(step) else MUTED, 11, "end"))
        return shapes

    def _count(self, remaining: int) -> str:
        return f"{remaining:,}" + " left" * self._has_room

    def _note(self, step: Step) -> str:
        if step.more:
            return f"at most {counted(step.more, 'more guess')}" if self._has_room else f"+{step.more}"
        return "…" if step.is_cut else "wins" * (self._has_room and _wins(step))


def _edge(start: Point, end: Point, played: bool) -> Curve:
    spine = end[0] - GUTTER / 2
    points = rounded([start, (spine, start[1]), (spine, end[1]), end], 6)
    return Curve(points, BLUE, 2.5) if played else Curve(points, LINE)


def _has_room(root: Step) -> bool:
    """A picture of two columns has room for words and long bars."""
    return not any(child.children for child in root.children)


def _wins(step: Step) -> bool:
    return is_leaf(step.node) or (step.played and not step.children)


def _star(x: float, y: float) -> Text:
    return Text(x, y + 2, "*", INK, 15, "middle", bold=True)
