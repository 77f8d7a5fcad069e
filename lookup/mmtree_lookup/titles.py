"""A tree's name as a heading for a reader."""

import re

from .book import Book
from .palette import is_tiled
from .plurals import counted

FEEDBACK_TITLES = {
    "black-white": "black and white pegs",
    "black-only": "black pegs only",
    "each-peg": "a key peg for each peg that matches",
    "wordle": "Wordle marks",
}


def title_for(book: Book, name: str) -> str:
    """A game with a list is named for its checksum. Its title is such as `2,315 words, Wordle marks: entropy`."""
    if not (listed := re.fullmatch(r"list-(\d{1,9})-[a-z-]*[0-9a-f]{8}/(.+)", name)):
        return name
    secrets = counted(int(listed[1]), "word" if is_tiled(book.symbols, has_lists=True) else "code")
    return f"{secrets}, {FEEDBACK_TITLES.get(book.feedback, book.feedback)}: {listed[2]}"
