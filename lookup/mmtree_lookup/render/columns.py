"""A tree as an indented list, set in columns. Widths are in ems, so that they hold for any size of type."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from unicodedata import east_asian_width

from .shapes import BLACK, WHITE, Box, Group, Shape, Text
from .view import Step, is_leaf

# The first levels of a list are bars, which take no width. Each has a name, a fill and an ink.
BARS = (("black", BLACK, WHITE), ("grey", "grey-bar", "print"))
# Each is pale enough for a black letter, and for a printer with no colour.
MARK_FILLS = {"G": "#7cc47f", "Y": "#fbe7a1", "-": "#eceef0"}
CUT, CUT_WIDTH = "…", 1.1
REPEATED, REPEATED_WIDTH = "cont.", 2.6
PAD, INDENT, GUTTER = 0.2, 0.8, 0.8
FIXED_PITCH = 0.6


@dataclass(eq=False, frozen=True)
class Item:
    """A line of the list: an entry, with the sure wins that follow it. Its `parents` are repeated atop a column."""

    step: Step
    wins: list[Step]
    parents: tuple["Item", ...]
    rows: int
    is_repeated: bool = False


class Listing:
    """The steps below the first, with up to `wins_a_row` sure wins beside a line. At 0, each has a line of its own."""

    def __init__(self, steps: list[Step], wins_a_row: int, has_marks: bool):
        self.wins_a_row, self._has_marks = wins_a_row, has_marks
        self.lines = [line for child in steps[0].children for line in self._lines(child, ())]
        self.levels = max(len(line.parents) + 1 for line in self.lines)
        # Where the first level takes many of the rows, black bars would drown the page in ink.
        is_heavy = 4 * sum(line.rows for line in self.lines if not line.parents) > sum(line.rows for line in self.lines)
        self.bars = BARS[1 if is_heavy else 0 :][: self.levels - 1]
        # Digits have one width already. Letters are set in a fixed pitch, and need room for accents.
        self._is_mono = not all(step.node.guess.isascii() and step.node.guess.isdigit() for step in steps)
        self.leading, self._space, self._gap = (1.25, 0.4, 1.2) if self._is_mono or has_marks else (1.02, 0.3, 0.8)
        self._reply = max(_width(step.reply, has_marks) for step in steps[1:])
        guess = max(_width(step.node.guess, self._is_mono) for step in steps)
        entry = self._reply + self._space + guess
        self._cell = self._gap + entry
        cut = CUT_WIDTH if any(step.is_cut for step in steps) else 0
        self._wins_x = PAD + self._indent(self.levels - 1) + entry + cut
        repeated = PAD + self._indent(self.levels - 2) + entry + (REPEATED_WIDTH if self.bars else 0)
        self.width = max(self._wins_x + wins_a_row * self._cell, repeated) + PAD

    def columns(self, rows: int, most: int, spare: int) -> list[list[Item]] | None:
        """At `most` so many columns, if that is enough. One may end `spare` rows early, to keep a branch whole."""
        columns: list[list[Item]] = [[]]
        left = rows
        for place, line in enumerate(self.lines):
            if self._rows_kept_together(place, left <= spare) > left:
                columns.append([replace(parent, wins=[], rows=1, is_repeated=True) for parent in line.parents])
                left = rows - len(line.parents)
            columns[-1].append(line)
            left -= line.rows
            if left < 0 or len(columns) > most:
                return None
        return columns

    def draw(self, column: list[Item], size: float, em: float, pitch: float) -> Iterator[Shape]:
        """A column from its top left corner. Its `em` may be more than the `size` of the type, to space it out."""
        y, width = 0.0, self.width * em
        for line in column:
            level, height = len(line.parents), line.rows * pitch
            left = self._indent(level) * em
            _, fill, ink = self.bars[level] if level < len(self.bars) else ("", "", "print")
            shapes: list[Shape] = [Box(0, 0, width, height, fill)] if fill else []
            shapes.append(Box(left, 0, width - left, 0.4, WHITE if fill == BLACK else "line"))
            for outer in range(len(self.bars), level):
                shapes.append(Box((self._indent(outer) + INDENT / 2) * em, 0, 0.5, height, "print"))
            shapes += self._entry(line.step, left + PAD * em, pitch / 2, size, ink, bold=True)
            for place, win in enumerate(line.wins):
                row, cell = divmod(place, self.wins_a_row)
                x = (self._wins_x + self._gap + cell * self._cell) * em
                shapes += self._entry(win, x, (row + 0.5) * pitch, size, ink, bold=False)
            if line.is_repeated:
                shapes.append(Text(width - PAD * em, pitch / 2, REPEATED, ink, size, "end"))
            yield Group(shapes, 0, y)
            y += height

    def _entry(self, step: Step, x: float, y: float, size: float, ink: str, bold: bool) -> Iterator[Shape]:
        reply, tile = step.reply, FIXED_PITCH * size
        if self._has_marks:
            for place, mark in enumerate(reply):
                yield Box(x + place * tile, y - size / 2, tile, size, MARK_FILLS[mark], WHITE, pen=0.4)
        x += self._reply * size
        yield Text(x, y, reply, BLACK if self._has_marks else ink, size, "end", mono=self._has_marks)
        x += self._space * size
        guess = step.node.guess + CUT if step.is_cut else step.node.guess
        yield Text(x, y, guess, ink, size, bold=bold, mono=self._is_mono)

    def _lines(self, step: Step, parents: tuple[Item, ...]) -> Iterator[Item]:
        wins = [child for child in step.children if self.wins_a_row and is_leaf(child.node)]
        line = Item(step, wins, parents, math.ceil(len(wins) / self.wins_a_row) if wins else 1)
        yield line
        for child in step.children:
            if child not in wins:
                yield from self._lines(child, (*parents, line))

    def _rows_kept_together(self, top: int, whole: bool) -> int:
        """A line's `whole` branch, or else just enough of it that no parent ends a column."""
        end = top + 1
        while end < len(self.lines) and self.lines[top if whole else end - 1] in self.lines[end].parents:
            end += 1
        return sum(line.rows for line in self.lines[top:end])

    def _indent(self, level: int) -> float:
        return max(0, level - len(self.bars)) * INDENT


def _width(text: str, is_mono: bool) -> float:
    """As in Courier and Helvetica, whose usual stand-ins have the same widths."""
    if is_mono:
        return sum(1 if east_asian_width(letter) in "WF" else FIXED_PITCH for letter in text)
    return sum(0.278 if letter == "," else 0.556 for letter in text)
