"""Write a tree in the format that a name or a suffix asks for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from mmtree_lookup import BadTree
from mmtree_lookup.atomic import FilePath, draft_for, is_stream, write_atomically
from mmtree_lookup.palette import colors

from ..errors import BadInput
from ..tree import Tree
from . import js
from .embedding import Palette
from .sources import Source, as_tree, load, verify

# The formats that `load` reads back, with their suffixes.
TREE_FORMATS = {"msgpack": (".msgpack",), "sqlite": (".sqlite", ".sqlite3", ".db")}
# Each of the others is a module of its name, with `write(tree) -> Iterator[str]`.
FORMATS = TREE_FORMATS | {
    "json": (".json",),
    "paths": (".paths",),
    "text": (".txt",),
    "dot": (".dot", ".gv"),
    "c": (".h", ".c"),
    "js": (".js", ".mjs"),
    "ts": (".ts", ".mts"),
    "python": (".py",),
    # The first format with a suffix is the one that it names.
    "micropython": (".py",),
    "html": (".html", ".htm"),
}
# Their `write` also takes a `palette`.
COLORED_FORMATS = ("html", "dot", "text", "c", "js", "ts", "python", "micropython")


def save(tree: Tree | Source, path: FilePath, name: str | None = None) -> Tree | None:
    """Write a .msgpack file, or add the tree to a .sqlite, .sqlite3 or .db file, in place of any of its name.

        save(tree, "trees.sqlite", name="mine")

    A tree whose search was cut short does not replace a better one of the same rules and recipe. Then nothing is
    written, and the result is the tree that was kept.

    If it fails, the earlier file is whole. Raises BadInput for another suffix, OSError or BadTree.
    """
    format = _tree_format(path)
    return _write(renamed(as_tree(tree), name), format, path)


def check_target(path: FilePath, name: str | None = None) -> None:
    """Raise now what `save` would raise about `path` and `name`, so that no long search is lost to them."""
    format = _tree_format(path)
    if name is not None:
        _check_name(name)
    if format == "sqlite":
        from . import sqlite

        sqlite.check_target(path)
    elif not is_stream(path):
        with draft_for(path):
            pass


def export(
    tree: Tree | Source, path: FilePath, *, format: str | None = None, palette: Palette = None, compact: bool = False
) -> Tree | None:
    """Verify a tree, and write it in `format`, or else in the one that the suffix of `path` names.

        export(tree, "solver.h")

    With `compact`, a C header is far smaller, and slower to play.
    The result is as `save`'s. Raises BadInput, BadTree or OSError.
    """
    by_suffix = _format_by_suffix(path)
    if format is None and by_suffix is None:
        raise BadInput(f"the suffix of {os.fspath(path)!r} names no format: add `format`, one of {', '.join(FORMATS)}")
    format = format_named(format or by_suffix or "")
    if by_suffix in TREE_FORMATS and by_suffix != format:
        raise BadInput(f"{os.fspath(path)} is a name for a {by_suffix} file: end it in {FORMATS[format][0]}")
    return _write(_checked(as_tree(tree), format, palette, compact), format, path, palette, compact)


def export_chunks(tree: Tree, format: str, palette: Palette = None, compact: bool = False) -> Iterable[bytes]:
    """As `export`, for a stream."""
    format = format_named(format)
    if format == "sqlite":
        raise BadInput("a SQLite database needs a file: add `output=FILE.sqlite`")
    return _chunks(_checked(tree, format, palette, compact), format, palette, compact)


def format_named(name: str) -> str:
    """The format's own name, from that or from one of its suffixes."""
    plain = str(name).strip().lower().removeprefix(".")
    format = plain if plain in FORMATS else _format_by_suffix("tree." + plain)
    if format is None:
        raise BadInput(f"there is no format {name!r}: choose from {', '.join(FORMATS)}")
    return format


def renamed(tree: Tree, name: str | None) -> Tree:
    if name is None:
        return tree
    _check_name(name)
    return replace(tree, name=name)


def _check_name(name: str) -> None:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise BadInput(f"a tree's name is one line of printable text, not {name!r}")


def _format_by_suffix(path: FilePath) -> str | None:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"a tree is written to a path, not to a {type(path).__name__}: give the tree, then the path")
    return next((format for format, suffixes in FORMATS.items() if os.fspath(path).lower().endswith(suffixes)), None)


def _tree_format(path: FilePath) -> str:
    format = _format_by_suffix(path) or ("msgpack" if is_stream(path) else "")
    if format not in TREE_FORMATS:
        raise BadInput(
            f"{os.fspath(path)} must end in .msgpack, .sqlite, .sqlite3 or .db; `mmtree export` writes other formats"
        )
    return format


def _checked(tree: Tree, format: str, palette: Palette, compact: bool) -> Tree:
    """An export outlives the checks of its source, and its writer trusts the tree's depth and counts."""
    if compact and format != "c":
        raise BadInput(f"`compact` is for C headers, not for {format}: drop it, or export to a .h file")
    if palette is not None:
        if format not in COLORED_FORMATS:
            raise BadInput(f"`palette` is for the formats that show colours, {', '.join(COLORED_FORMATS)}: drop it")
        try:
            colors(tree.rules.alphabet, palette)
        except ValueError as error:
            raise BadInput(str(error), argument="palette") from None
    verify(tree)
    return tree


def _write(tree: Tree, format: str, path: FilePath, palette: Palette = None, compact: bool = False) -> Tree | None:
    if format == "sqlite":
        from . import sqlite

        return sqlite.add(tree, path)
    if format == "msgpack" and not tree.finished and os.path.isfile(path) and not is_stream(path):
        with suppress(BadTree):
            if (earlier := load(path)).outranks(tree):
                return earlier
    write_atomically(path, _chunks(tree, format, palette, compact))
    if format == "js" and not is_stream(path):
        js.write_declarations(tree, palette, path)
    return None


def _chunks(tree: Tree, format: str, palette: Palette, compact: bool) -> Iterable[bytes]:
    if format == "msgpack":
        return [tree.to_bytes()]
    options = ({} if palette is None else {"palette": palette}) | ({"compact": True} if compact else {})
    return map(str.encode, import_module(f".{format}", __package__).write(tree, **options))
