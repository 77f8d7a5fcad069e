"""The prebuilt trees, by name."""

import os
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import mmtree_trees

from .game import plain_name


def names() -> list[str]:
    """Every GAME/STRATEGY in the catalogue."""
    return sorted(_files())


def read(name: str) -> bytes:
    """The .msgpack file of one of `names()`, in any ordinary spelling. Raises KeyError."""
    return _files()[own_spelling(name)].read_bytes()


def names_near(name: str) -> list[str]:
    """What a name that is not in the catalogue may have meant."""
    name, known = own_spelling(name), names()
    return [tree for tree in known if name in tree.split("/")] or get_close_matches(name, known, cutoff=0.75)


def own_spelling(name: str) -> str:
    """`Classic/Knuth` is `classic/minimax`."""
    return plain_name(name).replace(os.sep, "/").replace("knuth", "minimax")


@cache
def _files() -> dict[str, Path]:
    return {f"{file.parent.name}/{file.stem}": file for file in Path(mmtree_trees.__path__[0]).glob("*/*.msgpack")}
