"""What pictures are made of. Lengths are pixels, and y grows downwards."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

Point = tuple[float, float]

LEFT_TO_RIGHT = "\u200e"

PAPER = "#f6f8fa"
WHITE = "#ffffff"
BLACK = "#000000"
INK = "#1f2328"
MUTED = "#59636e"
LINE = "#9aa4af"
BORDER = "#d0d7de"
BLUE = "#0a5fa8"
MID_BLUE = "#8fbde6"
PALE_BLUE = "#cfe3f6"
GREEN = "#1a7f4b"
MID_GREEN = "#3f9d6b"
PALE_GREEN = "#e0f5e7"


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
    fill: str = INK
    size: float = 12
    anchor: str = "start"
    bold: bool = False
    mono: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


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


class Drawing(NamedTuple):
    shapes: Sequence[Shape]
    width: float
    height: float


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
    """An estimate that errs on the wide side, since the font is the reader's."""

    def ems(letter: str) -> float:
        if letter in "MWmw@%…≤≈" or east_asian_width(letter) in "WF":
            return 1
        return 0.33 if letter in " ,.:;'fijlrt/-" else 0.74 if letter.isupper() else 0.62

    return size * sum(map(ems, text))


def shortened(text: str, width: float, size: float = 12) -> str:
    """The text, cut with an ellipsis if it would not fit."""
    if text_width(text, size) <= width:
        return text
    kept = text[: int(width)]
    while kept and text_width(kept + "…", size) > width:
        kept = kept[:-1]
    return kept + "…"


def in_order(text: str) -> str:
    """Fence each word of a right-to-left script, which would otherwise change places with the replies around it."""
    return re.sub("[\u0590-\u08ff]+", rf"{LEFT_TO_RIGHT}\g<0>{LEFT_TO_RIGHT}", text)


def printable(text: str) -> str:
    """Neither XML nor DOT can hold every character that a name can."""
    return "".join(
        each if each.isprintable() or each == LEFT_TO_RIGHT else " " if each.isspace() else "\ufffd" for each in text
    )
