"""The Picture: a view with its heading, legend and frame, fitted to a width and written in a format."""

import math
import os
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..atomic import write_atomically
from ..errors import BadInput
from .engine import run_dot, to_pinned_dot
from .shapes import BOLD, Box, Drawing, Group, LegendEntry, Shape, Text, shortened, text_width, wrapped
from .style import MIN_ROOM, UNITS, Style
from .svg import to_svg
from .view import TooLarge

FORMATS = {".svg": "svg", ".png": "png", ".pdf": "pdf", ".dot": "dot", ".gv": "dot"}
MIN_PNG_WIDTH, MAX_PNG_SIDE = 1000, 32_000
PRINT_DPI = 300
LEGEND_LINE = 20
# A picture taller than this has its legend at the top, where a reader will see it.
TALL = 1500


class Picture:
    """What `draw` and `chart` give. It shows itself in Jupyter, and threads may draw pictures at once."""

    def __init__(
        self,
        title: str,
        subtitle: str,
        style: Style,
        view: Callable[[Style], Drawing],
        legend: Sequence[Sequence[LegendEntry]] = (),
        graph: Callable[[], Iterable[str]] | None = None,
    ):
        self._title, self._subtitle, self._style, self._legend = title, subtitle, style, legend
        # Graphviz would lay out nodes and edges at a width of its own.
        self._graph = None if style.fit else graph
        self._page = cache(lambda: view(style) if style.is_sheet else self._fitted(view))
        # A view is refused now if at all. Only nodes and edges can do without the layout.
        if not self._graph:
            self._page()

    def svg(self) -> str:
        """As SVG, which needs no Graphviz."""
        return to_svg(self._page(), self._style, self._title or self._subtitle, self._subtitle)

    _repr_svg_ = svg

    def dot(self) -> str:
        """Source for Graphviz: nodes and edges for a tree with no `fit`, and otherwise finished shapes."""
        return "".join(self._graph()) if self._graph else to_pinned_dot(self._page(), self._style, self._points())

    def to_bytes(self, format: str) -> bytes:
        """As `svg`, `png`, `pdf` or `dot`. Raises ValueError for another format, or GraphvizError."""
        if format not in FORMATS.values():
            raise BadInput(f"there is no picture format {format!r}: choose from svg, png, pdf, dot")
        if format in ("svg", "dot"):
            return (self.svg() if format == "svg" else self.dot()).encode()
        page, style, inches = self._page(), self._style, self._points() / 72
        if format == "pdf":
            return run_dot(to_pinned_dot(page, style, round(self._points())), format)
        wanted = (style.fit if style.unit == "px" else PRINT_DPI * inches) or max(page.width, MIN_PNG_WIDTH)
        pixels = round(min(wanted, MAX_PNG_SIDE, MAX_PNG_SIDE * page.width // page.height))
        return _with_resolution(run_dot(to_pinned_dot(page, style, pixels), format), pixels / inches)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write SVG, PNG, PDF or DOT, by suffix. If it fails, the earlier file is whole.

        Raises ValueError for another suffix, FileExistsError for a file that is not mmtree's, or another OSError.
        """
        format = FORMATS.get(Path(path).suffix.lower())
        if format is None:
            raise BadInput(f"the suffix of {os.fspath(path)!r} names no picture format: use .svg, .png, .pdf or .dot")
        write_atomically(path, [self.to_bytes(format)], format)

    def _points(self) -> float:
        """Its width on paper."""
        return self._style.fit / UNITS["pt"] or self._page().width

    def _fitted(self, view: Callable[[Style], Drawing]) -> Drawing:
        for style in self._style.ever_tighter():
            content = self._with_words(view(style), style)
            width, height = content.width + 2 * style.margin, content.height + 2 * style.margin
            if style.holds(content.width, content.height):
                # A tall picture is given more width, so that `fit` scales it down to its page.
                width = max(width, height * style.fit / style.max_height)
                ground = [] if style.bare else [Box(0.5, 0.5, width - 1, height - 1, "ground", "border", 10)]
                return Drawing([*ground, *content.shapes], width, height)
            if not style.is_indented:
                least, tall = width * style.least_scale, height * style.least_scale
        if least <= style.fit:
            raise TooLarge(f"this picture is taller than a page: use `fit={math.ceil(style.fit)}px`, as for a screen")
        unit = "px" if style.unit == "px" or tall > replace(style, fit=least).max_height else "mm"
        advice = f"use `fit={math.ceil(least / UNITS[unit])}{unit}`"
        raise TooLarge(f"this picture does not fit {style.spell(style.fit)} in type of 7 pt: {advice}")

    def _with_words(self, body: Drawing, style: Style) -> Drawing:
        legend = _flow([body.legend, *self._legend], max(body.width, min(style.room, MIN_ROOM)), style.small)
        parts = [legend, body] if body.height > TALL else [body, legend]
        shapes, y = [], 0
        for part in parts if style.bare else [self._heading(legend.width, style), *parts]:
            shapes.append(Group(part.shapes, style.margin + 0.5, style.margin + y))
            y += math.ceil(part.height) + 8
        return Drawing(shapes, legend.width, y - 8)

    def _heading(self, width: float, style: Style) -> Drawing:
        lines: list[Shape] = []
        y = 0
        for text, size, is_title in (self._title, style.title, True), (self._subtitle, 12, False):
            room = width / BOLD if is_title else width
            for line in wrapped(shortened(text, 3 * room, size), room, size):
                lines.append(Text(0, y + size / 2, line, "ink" if is_title else "label", size, bold=is_title))
                y += size + 5
        return Drawing(lines, width, y)


def _flow(legend: Sequence[Sequence[LegendEntry]], room: float, size: float) -> Drawing:
    """Each list of entries starts a line, and wraps. It is as wide as the `room`, or as an entry that needs more."""
    shapes: list[Shape] = []
    lines = 0
    for entries in legend:
        x = math.inf
        for meaning, sample, sample_width in entries:
            words = Text(sample_width + 5 if sample else 0, 0, meaning, "label", size)
            width = words.x + text_width(meaning, size)
            room = max(room, width)
            if x + width > room:
                x, lines = 0, lines + 1
            shapes.append(Group([*sample, words], x, (lines - 0.5) * LEGEND_LINE))
            x += width + 10
    return Drawing(shapes, room, lines * LEGEND_LINE)


def _with_resolution(png: bytes, dpi: float) -> bytes:
    """Graphviz records none. The chunk goes after the header, and is in dots a metre."""
    chunk = struct.pack(">4sIIB", b"pHYs", round(dpi / 0.0254), round(dpi / 0.0254), 1)
    return png[:33] + struct.pack(">I13sI", 9, chunk, zlib.crc32(chunk)) + png[33:]
