"""The shape of a whole tree, as an icicle plot: a row a turn, and a cell as wide as its share of the secrets."""

import heapq
from collections import Counter
from itertools import count

from ..feedback import spell_reply
from ..plurals import counted
from .distribution import MAX_GAMES, distribution, is_leaf
from .pegs import PEG, Board, node_group
from .picture import legend_entry
from .shapes import (
    GREEN,
    INK,
    MID_BLUE,
    MID_GREEN,
    MUTED,
    PALE_BLUE,
    Box,
    Drawing,
    Group,
    Shape,
    Text,
    text_width,
)
from .svg import to_svg
from .view import Step

LEFT, WIDTH, RIGHT = 58, 752, 50
HEADING = 18
ROW, GAP = 46, 3
# These bound the file's size, and the time taken, for a tree of any size.
MIN_CELL = 7
MAX_CELLS = 200
MAX_SVG_LENGTH = 240_000
SAMPLED_GAMES = 2000


def draw_overview(root: Step, board: Board) -> Drawing:
    cells = MAX_CELLS
    while True:
        drawing = _Icicle(Step(root.node, root.history), board, cells).drawing()
        # In a very deep tree, the pooled branches below each cell add many shapes, so fewer cells fit the file.
        if cells == 1 or len(to_svg(drawing, "", "")) <= MAX_SVG_LENGTH:
            return drawing
        cells //= 2


def overview_legend(root: Step) -> list[Drawing]:
    meanings = {
        PALE_BLUE: "a guess, as wide as the secrets left",
        MID_BLUE: "narrow branches, pooled",
        MID_GREEN: "found on this guess",
    }
    entries = [legend_entry([Box(0, -7, 22, 14, fill, radius=2)], 22, words) for fill, words in meanings.items()]
    if (stride := _stride(root)) > 1:
        entries.append(legend_entry([Text(0, 0, "≈", INK, 11)], 6, f"from one secret in {stride:,}"))
    return entries


class _Icicle:
    def __init__(self, root: Step, board: Board, cells: int):
        self._root, self._board = root, board
        self._scale = WIDTH / root.node.remaining
        self._stride = _stride(root)
        self._shapes: list[Shape] = []
        self._found: Counter[int] = Counter()
        self._show_widest(cells)
        pending = [(root, float(LEFT), 0)]
        while pending:
            step, x, row = pending.pop()
            self._cell(step, x, row)
            for child in step.children:
                pending.append((child, x, row + 1))
                x += child.node.remaining * self._scale
            self._pool(step, x, row + 1)

    def drawing(self) -> Drawing:
        width, rows = LEFT + WIDTH + RIGHT, max(self._found) + 1
        labels = [Text(width, 6, "FOUND", MUTED, 10, "end", bold=True)]
        for row in range(rows):
            y = _top(row) + ROW / 2
            labels.append(Text(0, y, f"GUESS {len(self._root.history) + row + 1}", MUTED, 10, bold=True))
            labels.append(Text(width, y, self._spell_found(self._found[row]), GREEN, 12, "end", bold=True))
        return Drawing([*self._shapes, *labels], width, _top(rows) - GAP)

    def _show_widest(self, cells: int) -> None:
        order = count()
        widest: list[tuple[int, int, Step, Step | None]] = [(0, next(order), self._root, None)]
        for _ in range(cells):
            if not widest:
                break
            *_, step, parent = heapq.heappop(widest)
            if parent:
                parent.children.append(step)
            for child in step.branches():
                if child.node.remaining * self._scale >= MIN_CELL:
                    heapq.heappush(widest, (-child.node.remaining, next(order), child, step))

    def _cell(self, step: Step, x: float, row: int) -> None:
        node = step.node
        width = node.remaining * self._scale - 1
        fill = MID_GREEN if is_leaf(node) else PALE_BLUE
        shapes: list[Shape] = [Box(0, 0, width, ROW, fill, radius=2)]
        self._found[row] += node.could_be_secret
        if node.could_be_secret and not is_leaf(node) and self._scale >= 1.5:
            shapes.append(Box(width - self._scale + 1, 0, self._scale - 1, ROW, MID_GREEN))
            width -= self._scale
        reply = "" if step.reply is None else f"{spell_reply(step.reply)} → "
        captions = [f"{reply}{node.remaining:,} left", f"{node.remaining:,} left", f"{node.remaining:,}"]
        if caption := next((words for words in captions if text_width(words, 10) + 2 <= width), None):
            shapes.append(Text(width / 2, 35, caption, INK, 10, "middle"))
        if width >= len(node.guess) * PEG + 4:
            shapes += self._board.code(node.guess, (width - len(node.guess) * PEG) / 2, 16)
        elif size := next((size for size in (11, 9) if text_width(node.guess, size) + 1 <= width), None):
            shapes.append(Text(width / 2, 16, node.guess, INK, size, "middle", bold=True))
        self._shapes.append(node_group(step, self._board, shapes, x, _top(row)))

    def _pool(self, parent: Step, x: float, first_row: int) -> None:
        """Draw the children that have no cell of their own as one bar a turn, with the longest games on the left."""
        shown = {child.reply for child in parent.children}
        nodes = [child.node for child in parent.branches() if child.reply not in shown]
        if not nodes:
            return
        left = secrets = sum(node.remaining for node in nodes)
        scale = max(self._scale - 1 / secrets, self._scale / 2)
        shapes: list[Shape] = []
        for row, found in enumerate(distribution(nodes, self._stride), first_row):
            self._found[row] += round(found)
            left -= round(found)
            bars = [(0, left * scale, MID_BLUE), (left * scale, found * scale, MID_GREEN)]
            shapes += [Box(start, _top(row), width, ROW, fill) for start, width, fill in bars if width >= 0.1]
        words = f"{counted(secrets, 'secret')} in {counted(len(nodes), 'narrow branch')} after {parent.node.guess}"
        self._shapes.append(Group(shapes, x, 0, words))

    def _spell_found(self, found: int) -> str:
        if self._stride == 1:
            return f"{found:,}"
        percent = 100 * found / self._root.node.remaining
        return f"≈ {percent:.0f}%" if percent >= 1 else "< 1%"


def _stride(root: Step) -> int:
    return 1 if root.node.remaining <= MAX_GAMES else root.node.remaining // SAMPLED_GAMES


def _top(row: int) -> int:
    return HEADING + row * (ROW + GAP)
