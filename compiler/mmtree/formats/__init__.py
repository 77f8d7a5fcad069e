"""Trees to and from files, one module a format."""

from ..tree import Tree
from .atomic import write_atomically
from .sources import Source, load, open_book

__all__ = ["load", "open_book", "save"]


def save(tree: Tree, path: Source) -> None:
    write_atomically(path, [tree.to_bytes()])
