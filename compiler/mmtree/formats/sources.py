"""Find the tree that a user means: a file, or else a name in the catalogue."""

import errno
import io
import os
from collections.abc import Sequence

from mmtree_lookup import BadTree
from mmtree_lookup.core import MAGIC
from mmtree_lookup.files import SQLITE_MAGIC, open_plain

from .. import catalogue
from ..errors import BadInput, naming
from ..tree import Tree

Source = str | os.PathLike[str]


def load(source: Source, name: str | None = None) -> Tree:
    """Read a whole tree from a .msgpack file, a SQLite file or the catalogue.

        load("trees.sqlite", "classic/entropy")

    `name` picks among the trees of a SQLite file. Raises OSError or BadTree.
    """
    tree = open_source(source, name)
    with naming(os.fspath(source)):
        return tree.loaded()


def as_tree(tree: Tree | Source) -> Tree:
    """A function that takes a Tree also takes what `load` does. Raises BadInput, OSError or BadTree."""
    return tree if isinstance(tree, Tree) else load(tree)


def open_source(source: Source, name: str | None = None) -> Tree:
    """As `load`, but a SQLite tree's rows are read, and checked, only when they are needed."""
    return _open(source, [name])[0]


def open_all(source: Source, name: str | None = None) -> list[Tree]:
    """As `open_source`, but without a name a SQLite file gives all its trees."""
    return _open(source, [] if name is None else [name])


def open_catalogue() -> list[Tree]:
    """Every prebuilt tree, whatever files have the same names."""
    return [Tree.from_bytes(catalogue.read(name)) for name in catalogue.names()]


def _open(source: Source, names: Sequence[str | None]) -> list[Tree]:
    if not isinstance(source, str | bytes | os.PathLike) or "\0" in os.fsdecode(source):
        raise BadInput(
            f"a tree comes from a path or a catalogue name, not from this {type(source).__name__}: "
            "write mmtree.load(path), or mmtree.Tree.from_bytes(data)"
        )
    with naming(source := os.fsdecode(source)):
        if data := _read_msgpack(source):
            return [Tree.from_bytes(data)]
        from . import sqlite

        return sqlite.open_trees(source, names)


def _read_msgpack(source: Source) -> bytes | None:
    """The source's bytes, or None for a SQLite file."""
    if not os.path.exists(source) or os.path.isdir(source):
        try:
            return catalogue.read(os.fspath(source))
        except KeyError:
            raise _not_found(os.fspath(source)) from None
    if not (stream := open_plain(source)):
        return None
    with io.BufferedReader(stream) as file:
        head = file.read(len(SQLITE_MAGIC))
        if head == SQLITE_MAGIC and not file.seekable():
            raise OSError(errno.ESPIPE, "SQLite cannot read a database from a pipe: save it as a file first", source)
        if head == SQLITE_MAGIC:
            return None
        if not head.startswith(MAGIC):
            if head.lstrip().startswith(b"{"):
                raise BadTree("this is JSON: if it is an export, `mmtree import` makes a tree of it again")
            problem = "not an mmtree file" if head else "the file is empty"
            raise BadTree(f"{problem}: give a .msgpack or .sqlite file that `mmtree build` or `mmtree import` wrote")
        return head + file.read()


def _not_found(source: str) -> OSError:
    if os.path.isdir(source):
        return OSError(errno.EISDIR, "this is a folder, not a tree", source)
    stem, suffix = os.path.splitext(source)
    problem = "no such file" if suffix else "no such file or catalogue tree"
    near = catalogue.names_near(stem)
    remedy = f"the catalogue has {', '.join(near)}" if near else "check the path, or see `mmtree list`"
    return OSError(errno.ENOENT, f"{problem}; {remedy}", source)
