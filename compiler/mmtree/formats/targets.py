"""Write a tree in the format that a name or a suffix asks for."""

import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from mmtree_lookup import BadTree
from mmtree_lookup.atomic import FilePath, draft_for, is_stream, write_atomically
from mmtree_lookup.palette import Palette, colors

from ..errors import BadInput, check_count
from ..tree import Tree, check_name, renamed
from . import js
from .sources import Source, as_tree, load


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    # A module of this folder and its function, which gives a tree's text. Without one, `load` reads the format back.
    writer: str = ""
    # The further arguments that the writer takes.
    options: tuple[str, ...] = ()


FORMATS = {
    format.name: format
    for format in [
        Format("msgpack", (".msgpack",)),
        Format("sqlite", (".sqlite", ".sqlite3", ".db")),
        Format("json", (".json",), "json:write"),
        Format("paths", (".paths",), "paths:write"),
        Format("html", (".html", ".htm"), "html:write", options=("palette",)),
        Format("dot", (".dot", ".gv"), "dot:write", options=("palette",)),
        Format("text", (".txt",), "text:write", options=("palette", "depth")),
        Format("c", (".h", ".c"), "c:write", options=("palette", "compact")),
        Format("js", (".js", ".mjs"), "js:write", options=("palette",)),
        Format("ts", (".ts", ".mts"), "js:write_typescript", options=("palette",)),
        Format("python", (".py",), "python:write", options=("palette",)),
        # The first format with a suffix is the one that it names.
        Format("micropython", (".py",), "python:write_micropython", options=("palette",)),
    ]
}
OPTION_USES = {"palette": "the formats that show colours", "compact": "C headers", "depth": "plain text"}
PICTURE_SUFFIXES = (".svg", ".png", ".pdf", ".jpg", ".jpeg", ".gif", ".webp", ".eps")


class Saved(NamedTuple):
    """A `tree` that is now at `path`. Where the one given was cut short, it has any better one that was `kept`."""

    tree: Tree
    path: str
    kept: Tree | None = None


def save(tree: Tree | Source, path: FilePath, name: str | None = None) -> Tree | None:
    """Write a .msgpack file, or add the tree to a .sqlite, .sqlite3 or .db file, in place of any of its name.

        save(tree, "trees.sqlite", name="mine")

    A tree whose search was cut short does not replace a better one of the same rules, which is then the result. If
    their recipes differ, it is saved under another name. A warning tells both.

    If it fails, the earlier file is whole. Raises BadInput for another suffix, OSError or BadTree.
    """
    format = _tree_format(path)
    return store(renamed(as_tree(tree), name), path, format).kept


def store(tree: Tree, target: FilePath, format: Format | None = None, **options: Any) -> Saved:
    """As `save`, or with a `format` as `export`. A command reports what the file then holds."""
    format, path = format or _tree_format(target), os.fspath(target)
    written, other_path = tree, path
    if format.name == "sqlite":
        from . import sqlite

        written, kept = sqlite.add(tree, path)
    elif not (kept := _better_tree(tree, format, path)):
        write_atomically(path, _chunks(tree, format, **options), format.name)
        if format.name == "js" and not is_stream(path):
            js.write_declarations(tree, options.get("palette"), path)
    elif kept.recipe != tree.recipe:
        stem, suffix = os.path.splitext(path)
        other_path = next(each for n in count(2) if not os.path.lexists(each := f"{stem}-{n}{suffix}"))
        write_atomically(other_path, _chunks(tree, format), format.name)
    if not kept:
        return Saved(tree, path)
    note = f"{path} keeps its tree {kept.name}, of {kept.total:,} guesses, and not {tree.label}, of {tree.total:,}"
    if kept.recipe == tree.recipe:
        written = kept
    else:
        note += f". That is saved as {written.name} in {other_path}"
    warnings.warn(note, stacklevel=3)
    return Saved(written, other_path, kept)


def check_target(path: FilePath, name: str | None = None) -> None:
    """Raise now what `save` would raise about `path` and `name`, so that no long search is lost to them."""
    format = _tree_format(path)
    if name is not None:
        check_name(name)
    if format.name == "sqlite":
        from . import sqlite

        sqlite.check_target(path)
    elif not is_stream(path):
        with draft_for(path, format.name):
            pass


def export(
    tree: Tree | Source,
    path: FilePath,
    *,
    format: str | None = None,
    palette: Palette = None,
    compact: bool = False,
    depth: int | Literal["all"] | None = None,
) -> Tree | None:
    """Verify a tree, and write it in `format`, or else in the one that the suffix of `path` names.

        export(tree, "solver.h")

    With `compact`, a C header is far smaller, and slower to play. A `depth` keeps only the first guesses of `text`.
    The result is as `save`'s. Raises BadInput, BadTree or OSError.
    """
    by_suffix = _format_by_suffix(path)
    chosen = by_suffix if format is None else format_named(format)
    if chosen is None:
        raise _no_format(os.fspath(path), f"the suffix of {os.fspath(path)!r} names no format: add `format`, one of")
    if by_suffix and not by_suffix.writer and by_suffix != chosen:
        raise BadInput(f"{os.fspath(path)} is a name for a {by_suffix.name} file: end it in {chosen.suffixes[0]}")
    tree = as_tree(tree)
    options = _checked_options(tree, chosen, palette=palette, compact=compact, depth=depth)
    return store(tree, path, chosen, **options).kept


def export_chunks(tree: Tree, name: str, palette: Palette = None, **options: Any) -> Iterable[bytes]:
    """As `export`, for a stream."""
    format = format_named(name)
    if format.name == "sqlite":
        raise BadInput("a SQLite database needs a file: add `output=FILE.sqlite`")
    return _chunks(tree, format, **_checked_options(tree, format, palette=palette, **options))


def format_named(name: str) -> Format:
    """By its own name, or by one of its suffixes."""
    plain = str(name).strip().lower().removeprefix(".")
    format = FORMATS.get(plain) or _format_by_suffix("tree." + plain)
    if format is None:
        raise _no_format("." + plain, f"there is no format {name!r}: choose from")
    return format


def _no_format(path: str, fault: str) -> BadInput:
    if path.lower().endswith(PICTURE_SUFFIXES):
        return BadInput(f"{path} is a picture: `mmtree render` draws those, as .svg, .png or .pdf")
    return BadInput(f"{fault} {', '.join(FORMATS)}")


def _format_by_suffix(path: FilePath) -> Format | None:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"a tree is written to a path, not to a {type(path).__name__}: give the tree, then the path")
    return next((format for format in FORMATS.values() if os.fspath(path).lower().endswith(format.suffixes)), None)


def _tree_format(path: FilePath) -> Format:
    format = _format_by_suffix(path) or (FORMATS["msgpack"] if is_stream(path) else None)
    if not format or format.writer:
        raise BadInput(
            f"{os.fspath(path)} must end in .msgpack, .sqlite, .sqlite3 or .db; "
            "`mmtree export` writes other formats, and `mmtree render` draws pictures"
        )
    return format


def _checked_options(tree: Tree, format: Format, **options: Any) -> dict[str, Any]:
    """Those that are set. The tree is checked too: an export outlives its source, and its writer trusts the tree."""
    options = {option: value for option, value in options.items() if value is not None and value is not False}
    for option in options:
        if option not in format.options:
            takers = ", ".join(each.name for each in FORMATS.values() if option in each.options)
            raise BadInput(
                f"`{option}` is for {OPTION_USES[option]}, not for {format.name}: drop it, or choose {takers}"
            )
    if "palette" in options:
        colors(tree.rules.alphabet, options["palette"])
    check_count("depth", options.get("depth"), least=1)
    # It imports numpy, which a save should not wait for.
    from ..tree.verify import verify

    verify(tree)
    return options


def _better_tree(tree: Tree, format: Format, path: str) -> Tree | None:
    """The tree in the file, if `tree` should not replace it."""
    if tree.finished or format.name not in ("msgpack", "json") or is_stream(path) or not os.path.isfile(path):
        return None
    # It imports numpy, which most saves should not wait for.
    from .importing import import_paths

    with suppress(BadTree):
        earlier = load(path) if format.name == "msgpack" else import_paths(path, None)
        return earlier if earlier.outranks(tree) else None
    return None


def _chunks(tree: Tree, format: Format, **options: Any) -> Iterable[bytes]:
    if format.name == "msgpack":
        return [tree.to_bytes()]
    return map(str.encode, resolve_name(f"{__package__}.{format.writer}")(tree, **options))
