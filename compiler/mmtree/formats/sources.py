"""Find the tree that a user means: a file, or else a name in the catalogue."""

import os

import mmtree_lookup
from mmtree_lookup import BadTree, Book

from .. import catalogue
from ..tree import Tree

Source = str | os.PathLike[str]


def load(source: Source, name: str | None = None) -> Tree:
    """Read a whole tree from a .msgpack file, a SQLite file or the catalogue. Raises OSError or BadTree."""
    if not os.path.exists(source):
        return Tree.from_bytes(_from_catalogue(source))
    with open(source, "rb") as file:
        return Tree.from_bytes(file.read())


def open_book(source: Source, name: str | None = None) -> Book:
    """As `load`, for lookups only: the tree is not unpacked."""
    if not os.path.exists(source):
        return mmtree_lookup.from_bytes(_from_catalogue(source))
    return mmtree_lookup.open(source, name)


def _from_catalogue(source: Source) -> bytes:
    if os.fspath(source) not in catalogue.names():
        raise BadTree(f"{os.fspath(source)} is neither a file nor in the catalogue: see `mmtree list`")
    return catalogue.read(os.fspath(source))
