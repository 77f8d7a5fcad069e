"""The shape of a whole tree, as an icicle plot: a row a turn, and a cell as wide as its share of the secrets."""

from collections import Counter

from ..book import Node
from ..phrases import counted
from .pegs import PEG, Pieces, node_group
from .shapes import BLACK, BOLD, Box, Drawing, Group, LegendEntry, Shape, Text, text_width
from .style import Style
from .svg import to_svg
from .view import MAX_GAMES, Step, distribution, is_leaf

MIN_WIDTH, WIDTH = 200, 860
LEFT, RIGHT = 24, 54
HEADING, ROW, GAP = 18, 42, 3
# These bound the file's size, and the time taken, for a tree of any size.
MIN_CELL = 7
MAX_CELLS = 200
MAX_SVG_LENGTH = 240_000
SAMPLED_GAMES = 2000


def draw_overview(root: Step, pieces: Pieces, style: Style) -> Drawing:
    cells = MAX_CELLS
    while True:
        drawing = _Icicle(root, pieces, style, cells).drawing()
        # In a very deep tree, the pooled branches below each cell add many shapes, so fewer cells fit the file.
        if cells == 1 or len(to_svg(drawing, style, "", "")) <= MAX_SVG_LENGTH:
            return drawing
        cells //= 2


class _Icicle:
    def __init__(self, root: Step, pieces: Pieces, style: Style, cells: int):
        self._root, self._pieces, self._style = root, pieces, style
        self._width = max(style.room, MIN_WIDTH) if style.fit else WIDTH
        self._scale = (self._width - LEFT - RIGHT) / root.node.remaining
        self._stride = 1 if root.node.remaining <= MAX_GAMES else root.node.remaining // SAMPLED_GAMES
        self._shapes: list[Shape] = []
        self._found: Counter[int] = Counter()
        wide = [root]
        for step in wide:
            wide += [child for child in step.branches() if child.node.remaining * self._scale >= MIN_CELL]
        self._shown = {step.history for step in _widest_first(wide)[:cells]}
        self._branch(root, LEFT, 0)

    def drawing(self) -> Drawing:
        width, rows, size = self._width, max(self._found) + 1, self._style.tiny
        labels = [
            Text(0, 6, "GUESS", "label", size, bold=True),
            Text(width, 6, "FOUND", "label", size, "end", bold=True),
        ]
        for row in range(rows):
            y = _top(row) + ROW / 2
            labels.append(Text(0, y, str(len(self._root.history) + row + 1), "label", bold=True))
            labels.append(Text(width, y, self._spell_found(self._found[row]), "win", anchor="end", bold=True))
        meanings = {"cell": "a guess, as wide as the secrets left", "bar": "narrow branches, pooled"}
        meanings["found"] = "found on this guess"
        legend = [LegendEntry(words, [Box(0, -7, 14, 14, fill, radius=2)], 14) for fill, words in meanings.items()]
        if self._stride > 1:
            legend.append(LegendEntry(f"≈ from one secret in {self._stride:,}"))
        return Drawing([*self._shapes, *labels], width, _top(rows) - GAP, legend)

    def _branch(self, step: Step, x: float, row: int) -> None:
        self._cell(step, x, row)
        children = _widest_first(step.branches())
        for child in children:
            if child.history in self._shown:
                self._branch(child, x, row + 1)
                x += child.node.remaining * self._scale
        if narrow := [child.node for child in children if child.history not in self._shown]:
            self._pool(narrow, step.node.guess, x, row + 1)

    def _cell(self, step: Step, x: float, row: int) -> None:
        node, size = step.node, self._style.tiny
        width = node.remaining * self._scale - 1
        fill, ink = ("found", BLACK) if is_leaf(node) else ("cell", "ink")
        shapes: list[Shape] = [Box(0, 0, width, ROW, fill, radius=2)]
        self._found[row] += node.could_be_secret
        if node.could_be_secret and not is_leaf(node) and self._scale >= 1.5:
            shapes.append(Box(width - self._scale + 1, 0, self._scale - 1, ROW, "found"))
            width -= self._scale
        reply = f"{step.reply} → " if step.reply else ""
        captions = [f"{reply}{node.remaining:,} left", f"{node.remaining:,} left", f"{node.remaining:,}"]
        if caption := next((words for words in captions if text_width(words, size) + 2 <= width), None):
            shapes.append(Text(width / 2, ROW / 2 + 11, caption, ink, size, "middle"))
        if width >= len(node.guess) * PEG + 4:
            shapes += self._pieces.code(node.guess, (width - len(node.guess) * PEG) / 2, ROW / 2 - 6)
        elif (needed := text_width(node.guess, size)) <= width - 1:
            shapes.append(Text(width / 2, ROW / 2 - 6, node.guess, ink, size, "middle", BOLD * needed < width))
        self._shapes.append(node_group(step, self._pieces, shapes, x, _top(row)))

    def _pool(self, nodes: list[Node], guess: str, x: float, first_row: int) -> None:
        """Draw the branches that have no cell of their own as one bar a turn, with the longest games on the left."""
        left = secrets = sum(node.remaining for node in nodes)
        scale = max(self._scale - 1 / secrets, self._scale / 2)
        shapes: list[Shape] = []
        for row, found in enumerate(distribution(nodes, self._stride), first_row):
            self._found[row] += round(found)
            left -= round(found)
            bars = [(0, left * scale, "bar"), (left * scale, found * scale, "found")]
            shapes += [Box(start, _top(row), width, ROW, fill) for start, width, fill in bars if width >= 0.1]
        words = f"{counted(secrets, 'secret')} in {counted(len(nodes), 'narrow branch')} after {guess}"
        self._shapes.append(Group(shapes, x, 0, words))

    def _spell_found(self, found: int) -> str:
        if self._stride == 1:
            return f"{found:,}"
        percent = 100 * found / self._root.node.remaining
        return f"≈ {percent:.0f}%" if percent >= 1 else "< 1%"


def _widest_first(steps: list[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: -step.node.remaining)


def _top(row: int) -> int:
    return HEADING + row * (ROW + GAP)
