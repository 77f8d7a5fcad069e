"""Phrases that messages, captions and headings share."""

import re

from .book import Book
from .palette import is_tiled

FEEDBACK_TITLES = {
    "black-white": "black and white pegs",
    "black-only": "black pegs only",
    "each-peg": "a key peg for each peg that matches",
    "wordle": "Wordle marks",
}


def counted(count: int, noun: str) -> str:
    """Such as `1 guess`, `14 replies` or `1,296 secrets`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def how_to_install(extra: str) -> str:
    # pipx and uv keep mmtree in an environment of their own, which pip does not reach.
    return (
        f'install mmtree again from its folder, as ".[{extra}]" plus any extras that you have, '
        "with the tool that you used: `pip install`, `pipx install --force` or `uv tool install --force`"
    )


def title_for(book: Book, name: str) -> str:
    """A game with a list is named for its checksum. Its title is such as `2,315 words, Wordle marks: entropy`."""
    if not (listed := re.fullmatch(r"list-(\d{1,9})-[a-z-]*[0-9a-f]{8}/(.+)", name)):
        return name
    secrets = counted(int(listed[1]), "word" if is_tiled(book.symbols, has_lists=True) else "code")
    return f"{secrets}, {FEEDBACK_TITLES.get(book.feedback, book.feedback)}: {listed[2]}"
