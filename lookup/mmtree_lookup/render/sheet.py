"""A strategy on one page, to print and play from: an indented list, set in columns. Lengths are points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from unicodedata import east_asian_width

from ..feedback import Feedback
from ..phrases import counted
from .shapes import BLACK, BOLD, WHITE, Box, Drawing, Group, Shape, Text, in_order, shortened, text_width, wrapped
from .view import Count, Step, TooLarge, is_leaf, show_levels

# As wide as A4 and as tall as Letter, so that it fits both. Most printers reach to a quarter of an inch from the edge,
# but some inkjets only to half an inch from the bottom.
WIDTH, HEIGHT, MARGIN, BOTTOM_MARGIN = 595, 792, 18, 37
TEXT_WIDTH, TEXT_HEIGHT = WIDTH - 2 * MARGIN, HEIGHT - MARGIN - BOTTOM_MARGIN
SIZES = [halves / 2 for halves in range(28, 11, -1)]
# Past this size, whole branches are worth more than larger type.
AMPLE_SIZE = 8
# More than a page holds in the smallest type.
MAX_ENTRIES = 3000
EXAMPLE_TURNS = 4

# The first levels of a list are bars, which take no width. Each has a name, a fill and an ink.
BARS = (("black", BLACK, WHITE), ("grey", "grey-bar", "print"))
# Each is pale enough for a black letter, and for a printer with no colour.
MARK_FILLS = {"G": "#7cc47f", "Y": "#fbe7a1", "-": "#eceef0"}
# Widths in the list are in ems, so that they hold for any size of type.
CUT, CUT_WIDTH = "…", 1.1
REPEATED, REPEATED_WIDTH = "cont.", 2.6
PAD, INDENT, GUTTER = 0.2, 0.8, 0.8
FIXED_PITCH = 0.6


def draw_sheet(root: Step, rule: Feedback, depth: Count, title: str, notes: str, max_nodes: int) -> Drawing:
    """With no `depth`, as deep as fits. Raises TooLarge."""
    limit = min(max_nodes, MAX_ENTRIES)
    show_levels(root, depth, "all", limit)
    levels = list(root.levels())
    while not (shapes := _set(levels, rule, title, notes)):
        levels.pop()
        for step in levels[-1]:
            step.children = []
    if depth not in (None, len(levels)) and any(step.is_cut for step in levels[-1]):
        fault = f"a sheet holds only {counted(len(levels), 'guess')} of this tree"
        raise TooLarge(f"{fault}: use `depth={len(levels)}`, or a longer history", limit=limit, depth=len(levels))
    return Drawing([Box(0, 0, WIDTH, HEIGHT, "paper"), Group(shapes, MARGIN, MARGIN)], WIDTH, HEIGHT)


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


def _set(levels: list[list[Step]], rule: Feedback, title: str, notes: str) -> list[Shape]:
    """The page in the largest type that fits, or nothing."""
    root, steps = levels[0][0], [step for level in levels for step in level]
    notes = f"{notes} {_extent(levels)}"
    if not root.children:
        return list(_head(root, title, [notes], SIZES[0]).shapes)
    # Where sure wins are few, room for them beside each line would be wasted.
    has_many_wins = len(levels) > 2 and 2 * sum(is_leaf(step.node) for step in steps) > len(steps)
    for choices in [(1, 2, 3, 4), (0,)] if has_many_wins else [(0,)]:
        listings = [Listing(steps, wins_a_row, rule.has_marks) for wins_a_row in choices]
        legends = [[notes, *_legend(root, rule, listing)] for listing in listings]
        for size in SIZES:
            for listing, legend in zip(listings, legends, strict=True):
                head = _head(root, title, legend, size)
                rows = int((TEXT_HEIGHT - head.height) / (listing.leading * size))
                most = int((TEXT_WIDTH / size + GUTTER) / (listing.width + GUTTER))
                if columns := _columns(listing, rows, most, size):
                    return [*head.shapes, *_body(listing, columns, size, head.height)]
    return []


def _columns(listing: Listing, rows: int, most: int, size: float) -> list[list[Item]] | None:
    """Columns of even length, which break as few branches as they can."""
    spares = [rows // 2] if size > AMPLE_SIZE else range(rows // 2, -1, -1)
    if not listing.columns(rows, most, spares[-1]):
        return None
    spare, columns = next((spare, columns) for spare in spares if (columns := listing.columns(rows, most, spare)))
    while shorter := listing.columns(rows := rows - 1, len(columns), spare):
        columns = shorter
    return columns


def _body(listing: Listing, columns: list[list[Item]], size: float, top: float) -> Iterator[Shape]:
    """Room that is left over goes between the lines and the columns."""
    rows = max(sum(line.rows for line in column) for column in columns)
    pitch = min((TEXT_HEIGHT - top) / rows, 1.7 * size)
    scale = min(TEXT_WIDTH / (len(columns) * (listing.width + GUTTER) - GUTTER), 1.3 * size)
    for place, column in enumerate(columns):
        shapes = list(listing.draw(column, size, scale, pitch))
        yield Group(shapes, place * (listing.width + GUTTER) * scale, top, attributes={"class": "column"})


def _head(root: Step, title: str, paragraphs: list[str], size: float) -> Drawing:
    start = f"Guess {len(root.history) + 1}: {root.node.guess}" + (f" {CUT}" if root.is_cut else "")
    # The heading shrinks to the size of the legend before the title is shortened.
    small = min(size + 0.5, 9)
    large = max(small, min(2 * size, 18, TEXT_WIDTH // text_width(f"{title}  {start}", BOLD)))
    room = TEXT_WIDTH - text_width(f"  {start}", BOLD * large)
    shapes = [
        Text(0, large / 2, shortened(title, room, BOLD * large), "print", large, bold=True),
        Text(TEXT_WIDTH, large / 2, start, "print", large, "end", bold=True),
    ]
    y = large + small
    for line in (line for paragraph in paragraphs for line in wrapped(paragraph, TEXT_WIDTH, small)):
        shapes.append(Text(0, y, line, "print", small))
        y += 1.2 * small
    return Drawing(shapes, TEXT_WIDTH, y)


def _extent(levels: list[list[Step]]) -> str:
    last = len(levels[-1][0].history) + 1
    if any(step.is_cut for step in levels[-1]):
        return f"The sheet stops at guess {last}. The mark {CUT} is on each branch that is cut, where a game can go on."
    return f"Every guess is here, and no game needs more than {last}."


def _legend(root: Step, rule: Feedback, listing: Listing) -> list[str]:
    turn = len(root.history) + 2
    kinds = [*(f"{name} bar" for name, _, _ in listing.bars), "plain line"]
    turns = ", ".join(f"a {kind} is guess {turn + level}" for level, kind in enumerate(kinds))
    indents = ", and each indent is one more" if listing.levels > len(kinds) else ""
    beside = "to the right of your last guess, where the sure wins are, or else " if listing.wins_a_row else ""
    key = f"Each entry is a reply, then the guess to play. A reply is {rule.meaning}."
    if rule.has_marks and in_order(root.node.guess) != root.node.guess:
        key += " The mark on the left is for the first letter, which is on the right."
    if listing.bars:
        key += f" Find yours {beside}below {'it' if beside else 'your last guess'}: {turns}{indents}."
        key += " A branch may run on into the next column."
    places = [f"the {kinds[0]}" if listing.bars else "its line", *(f"the {kind} below" for kind in kinds[1:])]
    return [key, _example(root, rule, [*places, "the indented line below"], bool(beside))]


def _example(step: Step, rule: Feedback, places: list[str], has_wins_beside: bool) -> str:
    """A likely game, and where each guess of it is found. A reply such as 1,1 would not show which number is which."""

    def merit(child: Step) -> tuple[int, int]:
        return len(set(rule.key_pegs(child.history[-1][1]))), child.node.remaining

    text = f"Example: play {step.node.guess}."
    for level in range(EXAMPLE_TURNS):
        if step.children:
            step = max(step.children, key=merit)
            reply, is_beside = step.history[-1][1], level and has_wins_beside and is_leaf(step.node)
            words = "" if level or rule.has_marks else f" ({rule.in_words(reply)})"
            place = "the entry to its right" if is_beside else places[min(level, len(places) - 1)]
            text += f" If that gets {step.reply}{words}, {place} says {step.node.guess}."
    return text
