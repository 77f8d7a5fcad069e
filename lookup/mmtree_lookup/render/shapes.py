"""What pictures are made of. Lengths are pixels, and y grows downwards. A paint is "#rrggbb" or a style's shade."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

Point = tuple[float, float]

LEFT_TO_RIGHT = "\u200e"

# Bold type is up to this much wider.
BOLD = 1.15
BLACK, WHITE = "#000000", "#ffffff"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str = "none"
    radius: float = 0
    pen: float = 1


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    stroke: str = "none"
    pen: float = 1


class Curve(NamedTuple):
    """Cubic Béziers: a start, then three points a segment."""

    points: Sequence[Point]
    stroke: str
    pen: float = 1


class Text(NamedTuple):
    """`y` is the middle of a digit, and `anchor` is SVG's: start, middle or end."""

    x: float
    y: float
    text: str
    fill: str = "ink"
    size: float = 12
    anchor: str = "start"
    bold: bool = False
    mono: bool = False


class Word(NamedTuple):
    """Letters that are placed one by one. A browser still finds and copies them as one word."""

    letters: Sequence[Text]


class Group(NamedTuple):
    """Shapes that move together, and share a tooltip and SVG attributes."""

    shapes: Sequence["Shape"]
    x: float = 0
    y: float = 0
    tooltip: str = ""
    attributes: dict[str, str] | None = None


Shape = Box | Disc | Curve | Text | Word | Group


class LegendEntry(NamedTuple):
    """A `sample` so wide, centred on y = 0, and what it means."""

    meaning: str
    sample: Sequence[Shape] = ()
    width: float = 0


class Drawing(NamedTuple):
    shapes: Sequence[Shape]
    width: float
    height: float
    legend: Sequence[LegendEntry] = ()


def rounded(corners: Sequence[Point], radius: float) -> list[Point]:
    """The points of a Curve along level and upright lines, with each bend rounded."""

    def near(corner: Point, other: Point, share: float) -> Point:
        dx, dy = (share * max(-radius, min(radius, (to - at) / 2)) for at, to in zip(corner, other, strict=True))
        return corner[0] + dx, corner[1] + dy

    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        entry = near(corner, before, 1)
        points += [points[-1], entry, entry]
        points += [near(corner, before, 0.45), near(corner, after, 0.45), near(corner, after, 1)]
    return [*points, points[-1], corners[-1], corners[-1]]


def text_width(text: str, size: float = 12) -> float:
    """The font is the reader's, so this is an estimate for the widest that is common, DejaVu Sans."""

    def ems(letter: str) -> float:
        if letter in "MWmw@%…≤≈→=" or east_asian_width(letter) in "WF":
            return 1
        return 0.33 if letter in " ,.:;'fijlrt/-" else 0.74 if letter.isupper() else 0.62

    return size * sum(map(ems, text))


def shortened(text: str, width: float, size: float = 12) -> str:
    """The text, cut with an ellipsis if it would not fit."""
    if text_width(text, size) <= width:
        return text
    ends = list(accumulate(text_width(letter, size) for letter in text))
    return text[: bisect(ends, width - text_width("…", size))] + "…"


def wrapped(text: str, width: float, size: float = 12) -> list[str]:
    """Lines break at a space, or after a slash."""
    lines = [""]
    for word in re.findall(r"\s*(?:[^\s/]+/?|/)", text):
        if lines[-1] and text_width(lines[-1] + word, size) > width:
            lines.append("")
        lines[-1] = (lines[-1] + word).lstrip()
    return [in_order(shortened(line, width, size)) for line in lines if line]


def in_order(text: str) -> str:
    """Fence each word of a right-to-left script, which would otherwise change places with the replies around it."""
    return re.sub("[\u0590-\u08ff]+", rf"{LEFT_TO_RIGHT}\g<0>{LEFT_TO_RIGHT}", text)


def printable(text: str) -> str:
    """Neither XML nor DOT can hold every character that a name can."""
    return "".join(
        each if each.isprintable() or each == LEFT_TO_RIGHT else " " if each.isspace() else "\ufffd" for each in text
    )
