"""A drawing as DOT with everything pinned in place, which Graphviz paints as PNG or PDF."""

from collections.abc import Iterator, Sequence

import graphviz

from .engine import literal
from .shapes import Box, Curve, Disc, Drawing, Group, Point, Shape, Text, Word, rounded


def to_pinned_dot(drawing: Drawing, scale: float = 1, zoom: int = 1) -> str:
    """At `scale` 1, a pixel of the drawing is a point of a PDF or a pixel of a PNG.

    Graphviz rounds each letter's width to a whole pixel. Small type is set `zoom` times as large, and shrunk again.
    """
    width, height, dpi = zoom * drawing.width, zoom * drawing.height, f"{72 * scale / zoom:.3f}"
    graph = graphviz.Graph(
        graph_attr={"layout": "nop2", "bgcolor": "transparent", "pad": "0", "margin": "0", "dpi": dpi},
        node_attr={"shape": "none", "fixedsize": "true", "margin": "0", "height": _inches(24 * zoom)},
    )
    graph.node("page", "", pos=f"{width / 2},{height / 2}", width=_inches(width), height=_inches(height))
    background = []
    for number, (shape, left, top) in enumerate(_flatten(drawing.shapes, 0, drawing.height)):
        if not isinstance(shape, Text):
            background.append(_xdot(shape, left, top, zoom))
            continue
        # Text in a background crashes Graphviz, so it goes in a node that ends where the text is anchored.
        x = zoom * (left + shape.x)
        reach = min(x, width - x)
        spans = {"start": (x, width, r"\l"), "middle": (x - reach, x + reach, ""), "end": (0, x, r"\r")}
        start, end, justify = spans[shape.anchor]
        graph.node(
            f"text{number}",
            literal(shape.text) + justify,
            pos=f"{(start + end) / 2:.2f},{zoom * (top - shape.y):.2f}",
            width=_inches(end - start),
            fontname=("Courier New" if shape.mono else "Arial") + " Bold" * shape.bold,
            fontsize=str(zoom * shape.size),
            fontcolor=shape.fill,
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


def _xdot(shape: Box | Disc | Curve, left: float, top: float, zoom: int) -> str:
    def place(x: float, y: float) -> str:
        return f"{zoom * (left + x):.2f} {zoom * (top - y):.2f}"

    def path(points: Sequence[Point]) -> str:
        return " ".join([str(len(points)), *(place(*point) for point in points)])

    match shape:
        case Box(x, y, width, height, fill, stroke, radius, pen):
            corners = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            start = x + width / 2, y
            outline = f"b {path(rounded([start, *corners, start], radius))}" if radius else f"P {path(corners)}"
            return f"{_paint(fill, stroke, zoom * pen)} {outline}"
        case Disc(x, y, radius, fill, stroke, pen):
            return f"{_paint(fill, stroke, zoom * pen)} E {place(x, y)} {zoom * radius} {zoom * radius}"
        case Curve(points, stroke, pen):
            return f"{_paint('none', stroke, zoom * pen)} B {path(points)}"


def _paint(fill: str, stroke: str, pen: float) -> str:
    settings = {"S": f"setlinewidth({pen})", "C": fill, "c": stroke}
    values = {operation: value.replace("none", "#ffffff00") for operation, value in settings.items()}
    return " ".join(f"{operation} {len(value)} -{value}" for operation, value in values.items())


def _inches(pixels: float) -> str:
    return f"{pixels / 72:.4f}"
