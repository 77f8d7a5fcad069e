"""The colour of each symbol, for pictures, the terminal and the web page alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .errors import BadInput

# The colours of the symbols, in order: a list, or text with commas between them.
Palette = str | Sequence[str] | None


class Color(NamedTuple):
    """A peg's `fill`, and the `ink` in which its symbol reads on it. Both are "#rrggbb"."""

    name: str
    fill: str
    ink: str


# Blue, green, yellow, orange and cyan are Okabe and Ito's, for colour-blind readers. Their red and purple would be
# taken for orange and pink.
_FILLS = {
    "red": "#d81e1e", "blue": "#0072b2", "green": "#009e73", "yellow": "#f0e442", "purple": "#8e24aa",
    "orange": "#e69f00", "cyan": "#56b4e9", "white": "#ffffff", "brown": "#7a4a21", "black": "#1b1b1b",
    "pink": "#ffc2d6", "grey": "#8f969e", "lime": "#a6e22e", "navy": "#1c2f7a", "magenta": "#c2189b",
    "teal": "#00696e", "maroon": "#7d1128", "mint": "#b5f2d2", "olive": "#6f7100", "lavender": "#cfc2f5",
    "coral": "#ff8f78", "indigo": "#4b1d96", "beige": "#ecdcb8", "turquoise": "#35d6c5", "crimson": "#c4123a",
    "silver": "#c9ced4", "gold": "#c9a400", "violet": "#7f48d6", "peach": "#ffcf9e", "forest": "#1d5c22",
    "azure": "#c4e6ff", "plum": "#6e2a62", "tan": "#c49a6c", "slate": "#4d5d72", "rose": "#f5588f",
    "khaki": "#bcc07a",
}  # fmt: skip
_SPELLINGS = {"gray": "grey", "aqua": "cyan", "fuchsia": "magenta"}
# Digits come first, so that 1 is red on every board. B is taken by blue, so black is K and brown is N.
_USUAL = dict(zip("1234567890", _FILLS, strict=False)) | {
    "R": "red", "B": "blue", "G": "green", "Y": "yellow", "P": "purple", "O": "orange", "C": "cyan", "W": "white",
    "K": "black", "N": "brown", "M": "magenta", "L": "lime", "T": "teal", "V": "violet", "I": "indigo", "S": "silver",
}  # fmt: skip
_BLANK = {"_": Color("blank", "#e4e7eb", "#000000")}

# A letter's tile, and the same tile under each mark of a wordle reply.
TILE = Color("tile", "#ffffff", "#000000")
MARKS = {
    "G": Color("green", "#2e7d32", "#ffffff"),
    "Y": Color("yellow", "#f2c94c", "#000000"),
    "-": Color("grey", "#d3d6da", "#000000"),
}


def is_tiled(symbols: str, has_lists: bool) -> bool:
    """Whether codes are words, to be shown as letter tiles unless a palette is given."""
    return len(symbols) > len(_FILLS) or (has_lists and 2 * sum(map(str.isdigit, symbols)) < len(symbols))


def colors(symbols: str, palette: Palette = None) -> dict[str, Color]:
    """The colour of each symbol, in order. The blank, `_`, is never one of a palette's colours.

    `palette` lists a colour for each symbol: a name, `#rrggbb`, or `name=#rrggbb`. Without one,
    1 to 8 are red, blue, green, yellow, purple, orange, cyan and white, and R is red, G green, and so on.

        colors("123", "black,white,sky=#87ceeb")["3"]    # Color("sky", "#87ceeb", "#000000")

    Past 36 symbols, each is a plain tile that is named for itself. Raises ValueError for a bad palette.
    """
    colored = [symbol for symbol in symbols if symbol not in _BLANK]
    if palette is None and len(colored) > len(_FILLS):
        return {symbol: TILE._replace(name=symbol) for symbol in symbols}
    if palette is None:
        entries = _usual_names(colored)
    elif isinstance(palette, str):
        entries = palette.split("," if "," in palette else None)
    elif isinstance(palette, Iterable) and not isinstance(palette, Mapping):
        entries = list(map(str, palette))
    else:
        raise BadInput(f"`palette` lists colours in the order of the symbols, such as 'red,blue', not {palette!r}")
    chosen = [_color(entry.strip()) for entry in entries if entry.strip()]
    if len(chosen) < len(colored):
        raise BadInput(
            f"`palette` needs {len(colored)} colours, one for each of {''.join(colored)}, but names {len(chosen)}"
        )
    names = [color.name for color in chosen]
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadInput(f"`palette` names {twice[0]!r} twice: give each symbol a colour of its own")
    by_symbol = dict(zip(colored, chosen, strict=False)) | _BLANK
    return {symbol: by_symbol[symbol] for symbol in symbols}


def _usual_names(symbols: list[str]) -> list[str]:
    present = {symbol.upper() for symbol in symbols}
    owners: dict[str, str] = {}
    for symbol, name in _USUAL.items():
        if symbol in present:
            owners.setdefault(name, symbol)
    names = {symbol: name for name, symbol in owners.items()}
    spare = (name for name in _FILLS if name not in owners)
    return [names.get(symbol.upper()) or next(spare, "") for symbol in symbols]


def _color(entry: str) -> Color:
    name, _, shade = (part.strip() for part in entry.lower().rpartition("="))
    fill = _FILLS.get(_SPELLINGS.get(shade, shade), shade)
    if len(fill) == 4:
        fill = fill[0] + "".join(digit * 2 for digit in fill[1:])
    if not (len(fill) == 7 and fill[0] == "#" and set(fill[1:]) <= set("0123456789abcdef")):
        raise BadInput(f"`palette` entry {entry!r} is no colour: write NAME=#rrggbb, or one of {', '.join(_FILLS)}")
    if not name.isprintable():
        raise BadInput(f"`palette` entry {entry!r} holds a control character: remove it")
    return Color(name or shade, fill, _ink(fill))


def _ink(fill: str) -> str:
    """Black or white, whichever has the greater contrast ratio, as WCAG 2 defines it."""
    channels = (byte / 255 for byte in bytes.fromhex(fill[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#000000" if (luminance + 0.05) / 0.05 >= 1.05 / (luminance + 0.05) else "#ffffff"
