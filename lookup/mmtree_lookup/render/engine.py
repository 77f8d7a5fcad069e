"""Run Graphviz, and have it paint a drawing as PNG or PDF."""

import html
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec

import graphviz

from ..phrases import how_to_install
from .shapes import Box, Curve, Disc, Drawing, Group, Point, Shape, Text, Word, printable, rounded
from .style import Style

WAYS_TO_GET_ONE = (
    "put `dot` on the PATH (`apt install graphviz`, `brew install graphviz`, `winget install graphviz`), "
    f"or {how_to_install('render')}"
)
# pygraphviz holds the GIL and is not thread-safe. In a process of its own it blocks no thread, and Ctrl-C stops it.
PYGRAPHVIZ = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""
PDF_DATE = re.compile(rb"/(Creation|Mod)Date \(D:[^)]*\)")
# Graphviz rounds each letter's width to a whole pixel. So all is drawn this many times as large, and shrunk again.
ZOOM = 8


class GraphvizError(OSError):
    """Graphviz is needed, and is missing or does not work."""


def literal(text: str) -> str:
    """Graphviz reads backslashes, entities and a string in angle brackets as markup."""
    return html.escape(printable(text)).replace("\\", "\\\\")


def run_dot(source: str, format: str) -> bytes:
    """What `dot -Tformat` makes of the source. The same source gives the same bytes."""
    if dot := shutil.which("dot"):
        command = [dot, f"-T{format}"]
    elif find_spec("pygraphviz"):
        command = [sys.executable, "-P", "-c", PYGRAPHVIZ, format]
    else:
        raise GraphvizError(f"this picture needs Graphviz: {WAYS_TO_GET_ONE}")
    # A new Graphviz compresses a PDF's date, but takes it from this variable. An old one writes the time in the clear,
    # at a length that depends on the zone.
    undated = os.environ | {"SOURCE_DATE_EPOCH": "0", "TZ": "UTC0"}
    done = subprocess.run(command, input=source.encode(), capture_output=True, env=undated)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_line if last_line and done.returncode > 0 else f"exit status {done.returncode}"
        raise GraphvizError(f"Graphviz failed ({cause})\nTo get one that works, {WAYS_TO_GET_ONE}")
    # Spaces keep the file's offsets true.
    return PDF_DATE.sub(lambda date: b" " * len(date[0]), done.stdout) if format == "pdf" else done.stdout


def to_pinned_dot(drawing: Drawing, style: Style, dots: float) -> str:
    """With everything in its place. It is so many `dots` wide, which are points of a PDF or pixels of a PNG."""
    width, height = ZOOM * drawing.width, ZOOM * drawing.height
    dpi = f"{72 * dots / width:.5f}"
    graph = graphviz.Graph(
        comment="drawn by mmtree",
        graph_attr={"layout": "nop2", "bgcolor": "transparent", "pad": "0", "margin": "0", "dpi": dpi},
        node_attr={"shape": "none", "fixedsize": "true", "margin": "0", "height": _inches(24 * ZOOM)},
    )
    graph.node("page", "", pos=f"{width / 2},{height / 2}", width=_inches(width), height=_inches(height))
    background = []
    for number, (shape, left, top) in enumerate(_flatten(drawing.shapes, 0, drawing.height)):
        if not isinstance(shape, Text):
            background.append(_xdot(shape, left, top, style))
            continue
        # Text in a background crashes Graphviz, so it goes in a node that ends where the text is anchored.
        x = ZOOM * (left + shape.x)
        reach = min(x, width - x)
        spans = {"start": (x, width, r"\l"), "middle": (x - reach, x + reach, ""), "end": (0, x, r"\r")}
        start, end, justify = spans[shape.anchor]
        font = "Courier New" if shape.mono else "Arial"
        graph.node(
            f"text{number}",
            literal(shape.text) + justify,
            pos=f"{(start + end) / 2:.2f},{ZOOM * (top - shape.y):.2f}",
            width=_inches(end - start),
            fontname=f"{font} Bold" if shape.bold else font,
            fontsize=str(ZOOM * shape.size),
            fontcolor=style.color(shape.fill),
        )
    # Older versions of Graphviz limit the length of a string's line.
    graph.attr(_background=" \\\n".join(background))
    return str(graph.source)


def _flatten(
    shapes: Sequence[Shape], left: float, top: float
) -> Iterator[tuple[Box | Disc | Curve | Text, float, float]]:
    """Each shape with its origin on Graphviz's page, where y grows upwards."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _flatten(shape.shapes, left + shape.x, top - shape.y)
        elif isinstance(shape, Word):
            yield from _flatten(shape.letters, left, top)
        else:
            yield shape, left, top


def _xdot(shape: Box | Disc | Curve, left: float, top: float, style: Style) -> str:
    def place(x: float, y: float) -> str:
        return f"{ZOOM * (left + x):.2f} {ZOOM * (top - y):.2f}"

    def path(points: Sequence[Point]) -> str:
        return " ".join([str(len(points)), *(place(*point) for point in points)])

    def paint(fill: str, stroke: str, pen: float) -> str:
        settings = {"S": f"setlinewidth({ZOOM * pen})", "C": style.color(fill), "c": style.color(stroke)}
        values = {operation: value.replace("none", "#ffffff00") for operation, value in settings.items()}
        return " ".join(f"{operation} {len(value)} -{value}" for operation, value in values.items())

    match shape:
        case Box(x, y, width, height, fill, stroke, radius, pen):
            corners = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            start = x + width / 2, y
            border = f"b {path(rounded([start, *corners, start], radius))}" if radius else f"P {path(corners)}"
            return f"{paint(fill, stroke, pen)} {border}"
        case Disc(x, y, radius, fill, stroke, pen):
            return f"{paint(fill, stroke, pen)} E {place(x, y)} {ZOOM * radius} {ZOOM * radius}"
        case Curve(points, stroke, pen):
            return f"{paint('none', stroke, pen)} B {path(points)}"


def _inches(pixels: float) -> str:
    return f"{pixels / 72:.4f}"
