"""A drawing as SVG, with its text as text."""

from xml.etree.ElementTree import Element, SubElement, tostring

from .shapes import Box, Curve, Disc, Drawing, Group, Shape, Text, Word, printable

MONO = "Menlo, Liberation Mono, Courier New, monospace"


def to_svg(drawing: Drawing, title: str, description: str, unit: str = "") -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width + unit, height=height + unit)
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "role": "img", "font-family": "Helvetica, Arial, sans-serif"}
    SubElement(svg, "title").text = printable(title)
    SubElement(svg, "desc").text = printable(description)
    if unit:
        # A browser would otherwise add margins, shrink the type, and print a second page.
        SubElement(svg, "style").text = f"@page {{ size: {width}{unit} {height}{unit}; margin: 0 }}"
    for shape in drawing.shapes:
        _add(svg, shape)
    return tostring(svg, encoding="unicode") + "\n"


def _add(parent: Element, shape: Shape) -> None:
    match shape:
        case Box(x, y, width, height, fill, stroke, radius, pen):
            _element(parent, "rect", x=x, y=y, width=width, height=height, rx=radius, **_paint(fill, stroke, pen))
        case Disc(x, y, radius, fill, stroke, pen):
            _element(parent, "circle", cx=x, cy=y, r=radius, **_paint(fill, stroke, pen))
        case Curve(points, stroke, pen):
            start, *rest = (f"{_number(x)},{_number(y)}" for x, y in points)
            _element(parent, "path", d=f"M{start}C{' '.join(rest)}", **_paint("none", stroke, pen))
        case Text():
            text = _element(parent, "text", x=shape.x, fill=shape.fill, **_font(shape))
            text.text = printable(shape.text)
        case Word(letters):
            text = _element(parent, "text", **_font(letters[0]))
            for letter in letters:
                _element(text, "tspan", x=letter.x, fill=letter.fill).text = letter.text
        case Group(shapes, x, y, tooltip, attributes):
            group = SubElement(parent, "g", attributes or {})
            group.tail = "\n"
            if x or y:
                group.set("transform", f"translate({_number(x)} {_number(y)})")
            if tooltip:
                SubElement(group, "title").text = "\n".join(map(printable, tooltip.split("\n")))
            for member in shapes:
                _add(group, member)


def _element(parent: Element, tag: str, **attributes: str | float) -> Element:
    """Zero and the empty string are left out, as each is its attribute's default."""
    values = {key: value if isinstance(value, str) else _number(value) for key, value in attributes.items() if value}
    return SubElement(parent, tag, {key.replace("_", "-"): value for key, value in values.items()})


def _paint(fill: str, stroke: str, pen: float) -> dict[str, str | float]:
    return {"fill": fill} if stroke == "none" else {"fill": fill, "stroke": stroke, "stroke_width": pen}


def _font(text: Text) -> dict[str, str | float]:
    anchor = "" if text.anchor == "start" else text.anchor
    face = {
        "font_weight": "bold" * text.bold,
        "font_family": MONO * text.mono,
    }
    return {"y": text.baseline, "font_size": text.size, "text_anchor": anchor, **face}


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
