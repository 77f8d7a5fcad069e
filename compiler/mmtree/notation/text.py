"""What the readers of codes, replies and histories share."""

import re
import unicodedata
from collections.abc import Callable

from mmtree_lookup.palette import Palette as Palette

from ..errors import BadInput
from ..game import MAX_TURNS, upper

Echo = Callable[[str], None] | None

MAX_CHARACTERS = 20_000
BRACKETS = "()[]{}\"'`"
LOOKALIKES = {"、": ",", "。": ".", "・": "·", "•": "●", "ー": "-", "−": "-", "→": "=", "⇒": "=", "➡": "=", "´": "'"}
BY_CATEGORY = {"Pd": "-", "Pi": '"', "Pf": '"', "Ps": "(", "Pe": ")", "Cf": "", "Me": ""}
EMOJI_STYLES = "\ufe0e\ufe0f"
# Chat programs copy a square as its name, such as `:large_green_square:`.
SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "black": "⬛", "white": "⬜"}


class Ambiguous(BadInput):
    """The text has two readings, and the message shows both."""


def tidy(text: str, symbols: str = "") -> str:
    """The text as a plain keyboard would give it: no full-width forms, curly quotes or invisible marks.

    A game's own `symbols` stay as they are.
    """
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"{len(text):,} characters are past the limit of {MAX_CHARACTERS:,} for typed input")
    if not text.isascii():
        characters = unicodedata.normalize("NFC", text)
        text = "".join(each if upper(each) in symbols else _plain(each) for each in characters)
    if "_square:" in text:
        text = re.sub(rf":(?:large_)?({'|'.join(SQUARES)})(?:_large)?_square:", lambda name: SQUARES[name[1]], text)
    return text.strip()


def check_length(turns: int) -> None:
    if turns > MAX_TURNS:
        raise BadInput(f"the history is past the limit of {MAX_TURNS} turns")


def quoted(text: str) -> str:
    """Someone's text, short and safe enough for a message."""
    text = " ".join(text.split())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _plain(character: str) -> str:
    if (usual := unicodedata.normalize("NFKC", character)) != character:
        return "".join(map(_plain, usual))
    if character in EMOJI_STYLES:
        return ""
    if character.isdecimal():
        return str(int(character))
    return LOOKALIKES.get(character) or BY_CATEGORY.get(unicodedata.category(character), character)
