"""The Picture: a drawing on an opaque background, with a title and a legend."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from ..atomic import write_atomically
from .engine import run_dot
from .pinned import to_pinned_dot
from .shapes import BORDER, MUTED, PAPER, Box, Drawing, Group, Shape, Text, in_order, shortened, text_width
from .svg import to_svg

FORMATS = {".svg": "svg", ".png": "png", ".pdf": "pdf", ".dot": "dot", ".gv": "dot"}
MARGIN = 20
MIN_WIDTH = 480
MAX_PNG_SIDE = 32_000
LEGEND_LINE = 22
# A picture taller than this has its legend at the top, where a reader will see it.
TALL = 1500


class Picture:
    """What `draw` and `chart` give. It shows itself in Jupyter, and threads may draw pictures at once."""

    _unit = ""
    _zoom = 1
    # A narrower PNG is enlarged to this many pixels.
    _png_width = 1000

    def __init__(
        self,
        title: str,
        subtitle: str,
        body: Callable[[], Drawing],
        legend: Sequence[Sequence[Drawing]],
        graph: Callable[[], Iterable[str]] | None = None,
    ):
        self._title, self._subtitle, self._body, self._legend, self._graph = title, subtitle, body, legend, graph

    def svg(self) -> str:
        """Raises GraphvizError for a tree of over two levels if there is no Graphviz to lay it out."""
        return to_svg(self._page, self._title, self._subtitle, self._unit)

    def dot(self) -> str:
        """Source for Graphviz: nodes and edges for a tree, and finished shapes for an overview or a chart."""
        return "".join(self._graph()) if self._graph else to_pinned_dot(self._page, zoom=self._zoom)

    def to_bytes(self, format: str) -> bytes:
        """As `svg`, `png`, `pdf` or `dot`. Raises ValueError for another format, or GraphvizError."""
        if format not in FORMATS.values():
            raise ValueError(f"there is no picture format {format!r}: choose from svg, png, pdf, dot")
        if format in ("svg", "dot"):
            return (self.svg() if format == "svg" else self.dot()).encode()
        page = self._page
        scale = min(max(1, (self._png_width - 1) / page.width), MAX_PNG_SIDE / max(page.width, page.height))
        return run_dot(to_pinned_dot(page, scale if format == "png" else 1, self._zoom), format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write SVG, PNG, PDF or DOT, by suffix. If it fails, the earlier file is whole.

        Raises ValueError for another suffix, GraphvizError or OSError.
        """
        format = FORMATS.get(Path(path).suffix.lower())
        if format is None:
            raise ValueError(f"the suffix of {os.fspath(path)!r} names no picture format: use .svg, .png, .pdf or .dot")
        write_atomically(path, [self.to_bytes(format)])

    def _repr_svg_(self) -> str:
        return self.svg()

    @cached_property
    def _page(self) -> Drawing:
        body = self._body()
        width = max(body.width, MIN_WIDTH, *(entry.width for line in self._legend for entry in line))
        shapes: list[Shape] = [
            Text(MARGIN, 28, shortened(self._title, width / 1.08, 17), size=17, bold=True),
            Text(MARGIN, 49, in_order(shortened(self._subtitle, width)), MUTED),
        ]
        legend = _flow(self._legend, width)
        y = 68.0
        for part in (legend, body) if body.height > TALL else (body, legend):
            shapes.append(Group(part.shapes, MARGIN, y))
            y += math.ceil(part.height) + 14 * bool(part.shapes)
        width = math.ceil(width) + 2 * MARGIN
        # The background is opaque, so that the picture looks the same on light and dark pages.
        return Drawing([Box(0.5, 0.5, width - 1, y - 1, PAPER, BORDER, 10), *shapes], width, y)


class Page(Picture):
    """A Picture whose body is a whole page, in points. Its PNG has 300 dots an inch."""

    _unit = "pt"
    _zoom = 8
    _png_width = 2480

    @cached_property
    def _page(self) -> Drawing:
        return self._body()


def legend_entry(sample: Sequence[Shape], sample_width: float, meaning: str) -> Drawing:
    """A sample, centred on y = 0, and what it means."""
    words = Text(sample_width + 6, 0, meaning, MUTED, 11)
    return Drawing([*sample, words], words.x + text_width(meaning, 11), LEGEND_LINE)


def _flow(legend: Sequence[Sequence[Drawing]], width: float) -> Drawing:
    """Each list of entries starts a line, and wraps."""
    shapes: list[Shape] = []
    lines = 0
    for entries in legend:
        x = width
        for entry in entries:
            if x + entry.width > width:
                x, lines = 0, lines + 1
            shapes.append(Group(entry.shapes, x, (lines - 0.5) * LEGEND_LINE))
            x += entry.width + 12
    return Drawing(shapes, width, lines * LEGEND_LINE)
