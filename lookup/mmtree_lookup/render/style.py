"""The sizes and colours that every view is given. Lengths are a browser's pixels, 96 to the inch."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from ..errors import BadInput

Theme = Literal["light", "dark", "auto"]

# Views paint with these names. Each has a colour for a light page, and one for a dark page.
SHADES = {
    "ground": ("#f6f8fa", "#161b22"),
    "card": ("#ffffff", "#21262d"),
    "border": ("#d0d7de", "#444c56"),
    "line": ("#9aa4af", "#768390"),
    "ink": ("#1f2328", "#e6edf3"),
    "note": ("#59636e", "#adb6c0"),
    # These two can stand on the reader's page, so they are still legible where that is of the other theme.
    "label": ("#59636e", "#8b949e"),
    "win": ("#177245", "#34a94c"),
    "accent": ("#0a5fa8", "#58a6ff"),
    "bar": ("#8fbde6", "#3b76b0"),
    "cell": ("#cfe3f6", "#1f3f60"),
    "win-card": ("#e0f5e7", "#112c1d"),
    "found": ("#3f9d6b", "#4cc27f"),
    "miss": ("#d3d6da", "#444c56"),
    # On a dark page, black key pegs need a plate behind them, and dark pegs need a rim.
    "plate": ("none", "#8b949e"),
    "hole": ("#d0d7de", "#69727c"),
    "rim": ("none", "#adb6c0"),
    # A sheet has the strongest contrast that a printer can give.
    "paper": ("#ffffff", "#2a3038"),
    "print": ("#000000", "#e6edf3"),
    "grey-bar": ("#d9d9d9", "#545d68"),
}
UNITS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "px": 1}
MAX_FIT = 1000 * UNITS["mm"]
# A little over 7 pt, since the width of a PDF is rounded to a point.
LEAST_TYPE = 7.05 * UNITS["pt"]
# Views fill a width between these. For a wider `fit`, the whole picture is enlarged.
MIN_ROOM, MAX_ROOM = 480, 1000
# What a picture gives up to fit, in turn. Only with its spacing does its type shrink, and that is then all of one size.
SAVINGS: list[dict[str, Any]] = [
    {"has_words": False},
    {"bar": 0},
    {"has_notes": False},
    {"gutter": 12, "pad": 4, "small": 12, "tiny": 12, "least_scale": LEAST_TYPE / 12},
    {"leaves_a_row": 1},
]


@dataclass(frozen=True)
class Style:
    theme: Theme = "light"
    bare: bool = False
    # The width to fit, or 0 for none, and the unit in which it was given.
    fit: float = 0
    unit: str = "px"
    is_sheet: bool = False
    # Cards are indented below their parents, and not set in columns.
    is_indented: bool = False
    # Such as "at most 3 more guesses", for which the note is "+3".
    has_words: bool = True
    has_notes: bool = True
    bar: int = 120
    margin: int = 20
    gutter: int = 24
    pad: int = 6
    row: int = 26
    leaves_a_row: int = 2
    # The sizes of type, besides the usual 12.
    title: int = 17
    small: int = 11
    tiny: int = 10
    least_scale: float = 1

    @classmethod
    def of(cls, fit: str | None, bare: bool, theme: Theme) -> "Style":
        """From a user's arguments. Raises ValueError."""
        if theme not in get_args(Theme):
            raise BadInput(f"`theme` is light, dark or auto, not {theme!r:.80}")
        style = cls(theme, bool(bare))
        if fit is not None:
            given = re.fullmatch(rf"(\d+\.?\d*|\.\d+) *({'|'.join(UNITS)})", str(fit).strip().lower())
            if not (given and 0 < (width := float(given[1]) * UNITS[given[2]]) <= MAX_FIT):
                raise BadInput(f"`fit` is a width such as 85mm, 3.3in or 600px, of up to a metre, not {fit!r:.80}")
            style = replace(style, fit=width, unit=given[2], margin=10, row=22, bar=60, title=14)
        return replace(style, margin=2) if bare else style

    @property
    def room(self) -> float:
        """The width that a view should fill."""
        return min(self.fit - 2 * self.margin, MAX_ROOM) if self.fit else MIN_ROOM

    @property
    def max_height(self) -> float:
        """A page holds 9 inches and a caption, and a wider one more. A screen scrolls, but indenting has to end."""
        return math.inf if self.unit == "px" and not self.is_indented else max(9 * UNITS["in"], 1.25 * self.fit)

    def holds(self, width: float, height: float) -> bool:
        """Whether a view so large fits, in type that is large enough."""
        width, height = ((side + 2 * self.margin) * self.least_scale for side in (width, height))
        return not self.fit or (round(width - self.fit, 6) <= 0 and height <= self.max_height)

    def ever_tighter(self) -> Iterator["Style"]:
        for style in self, replace(self, is_indented=True):
            yield style
            for saving in SAVINGS:
                yield (style := replace(style, **saving))

    def color(self, paint: str) -> str:
        """A shade's colour, which under `auto` is the light one. Any other paint, such as a peg's, stays as it is."""
        return SHADES[paint][self.theme == "dark"] if paint in SHADES else paint

    def spell(self, length: float) -> str:
        return f"{length / UNITS[self.unit]:.6g}{self.unit}"
