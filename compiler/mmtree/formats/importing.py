"""Read a strategy from text: the `paths` format, or our own JSON."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, dropwhile, repeat
from pathlib import PurePath
from typing import Any

from mmtree_lookup import BadTree
from mmtree_lookup.atomic import FilePath
from mmtree_lookup.core import MAGIC
from mmtree_lookup.files import open_plain

from ..errors import BadInput, naming
from ..game import Rules, as_rules
from ..recipe import IMPORTED
from ..tree import Tree, renamed
from . import json, paths

NEEDS_NO_IMPORT = "this is a .msgpack tree or a SQLite database, which needs no import: every command reads it"
# A stream may never end.
MAX_STREAMED_JSON = 2**28


def import_paths(
    path: FilePath | Iterable[str] | Iterable[bytes], rules: Rules | str | None, name: str | None = None
) -> Tree:
    """Read a strategy in the `paths` format, or a JSON export, from a path, an open file or lines.

        import_paths("knuth.paths", Rules()).name    # "classic/knuth"

    The path `-` is standard input. JSON states its rules, so there `rules` can be None.
    Raises OSError, or BadTree with the line where the strategy is false, or a secret that it never finds.
    """
    rules = None if rules is None else as_rules(rules)
    with _lines_of(path) as (lines, file_name):
        stem = PurePath(file_name or "").stem
        stem = stem if stem and stem.isprintable() else IMPORTED
        # The first line that holds anything tells the format.
        numbered = dropwhile(lambda each: not each[1].strip(), enumerate(lines, 1))
        number, first = next(numbered, (1, ""))
        if first.lstrip().startswith("{") or (str(file_name).lower().endswith(".json") and "=" not in first):
            limit = max(MAX_STREAMED_JSON, os.path.getsize(file_name) if file_name else 0)
            tree = json.read(chain(repeat("\n", number - 1), [first], lines), stem, limit)
        else:
            tree = paths.read(chain([(number, first)], numbered), rules or Rules(), stem)
        if rules and rules != tree.rules:
            raise BadTree(f"it holds a tree for {tree.rules.name}, not for {rules.name}: give no rules for JSON")
    return renamed(tree, tree.name if name is None else name)


@contextmanager
def _lines_of(source: Any) -> Iterator[tuple[Iterator[str], str | None]]:
    """The lines, and the name of their file if they have one. A BadTree in the block is made to name the file."""
    if isinstance(source, str | bytes) and len(lines := source.splitlines()) > 1:
        source = lines
    if not isinstance(source, str | bytes | os.PathLike):
        if not isinstance(source, Iterable):
            raise BadInput(f"a strategy comes from a path, an open file or lines, not a {type(source).__name__}")
        name = getattr(source, "name", None)
        yield map(_as_text, source), name if isinstance(name, str) and os.path.isfile(name) else None
        return
    piped = (path := os.fsdecode(source)) == "-"
    with naming("standard input" if piped else path):
        if not (stream := io.FileIO(0, closefd=False) if piped else open_plain(path)):
            raise BadTree(NEEDS_NO_IMPORT)
        # A comment may be in any encoding.
        with io.TextIOWrapper(buffer := io.BufferedReader(stream), encoding="utf-8-sig", errors="replace") as file:
            if buffer.peek().startswith(MAGIC):
                raise BadTree(NEEDS_NO_IMPORT)
            yield iter(partial(file.readline, paths.MAX_LINE), ""), None if piped else path


def _as_text(line: object) -> str:
    if not isinstance(line, str | bytes):
        raise BadInput(f"a game is a line of text, such as '1122=1,0 1344=4,0', not a {type(line).__name__}")
    return (line if isinstance(line, str) else line.decode(errors="replace")).removeprefix("\ufeff")
