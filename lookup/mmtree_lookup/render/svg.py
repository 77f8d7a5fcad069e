"""A drawing as SVG, with its text as text."""

from itertools import product
from xml.etree.ElementTree import Comment, Element, SubElement, tostring

from .shapes import Box, Curve, Disc, Drawing, Group, Shape, Text, Word, printable
from .style import SHADES, Style

MONO = "Menlo, Liberation Mono, Courier New, monospace"


def to_svg(drawing: Drawing, style: Style, title: str, description: str) -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    box = f"0 0 {width} {height}"
    if style.fit:
        width, height = style.spell(style.fit), style.spell(style.fit * drawing.height / drawing.width)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    svg.attrib |= {"viewBox": box, "role": "img", "font-family": "Helvetica, Arial, sans-serif"}
    svg.append(Comment(" drawn by mmtree "))
    SubElement(svg, "title").text = printable(title)
    SubElement(svg, "desc").text = printable(description)
    if style.is_sheet:
        # A browser would otherwise add margins, shrink the type, and print a second page.
        SubElement(svg, "style").text = f"@page {{ size: {width} {height}; margin: 0 }}"
    for shape in drawing.shapes:
        _add(svg, shape)
    _color(svg, style)
    return tostring(svg, encoding="unicode") + "\n"


def _color(svg: Element, style: Style) -> None:
    """Turn shades into colours. Those of `auto` are light, for a viewer that lacks CSS, and a class darkens each."""
    rules = set()
    for element, part in product(svg.iter(), ("fill", "stroke")):
        if (shade := element.get(part, "")) in SHADES:
            element.set(part, style.color(shade))
            if style.theme == "auto":
                element.set("class", f"{element.get('class', '')} mm-{shade}-{part}".strip())
                rules.add(f".mm-{shade}-{part}{{{part}:{SHADES[shade][1]}}}")
    if rules:
        SubElement(svg, "style").text = f"@media (prefers-color-scheme: dark) {{{''.join(sorted(rules))}}}"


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
    face = {"font_weight": "bold" if text.bold else "", "font_family": MONO if text.mono else ""}
    return {"y": text.y + 0.36 * text.size, "font_size": text.size, "text_anchor": anchor, **face}


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
