"""A tree's name as a heading for a reader."""

import re

from .book import Book
from .feedback import FEEDBACK_RULES
from .palette import is_tiled
from .plurals import counted


def title_for(book: Book, name: str) -> str:
    """A game with a list is named for its checksum. Its title is such as `2,315 words, Wordle marks: entropy`."""
    if not (listed := re.fullmatch(r"list-(\d{1,9})-[a-z-]*[0-9a-f]{8}/(.+)", name)):
        return name
    secrets = counted(int(listed[1]), "word" if is_tiled(book.symbols, has_lists=True) else "code")
    return f"{secrets}, {FEEDBACK_RULES[book.feedback].title}: {listed[2]}"
