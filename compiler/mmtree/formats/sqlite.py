"""The `sqlite` format: plain tables, many trees a file. `mmtree_lookup.sqlite` is its reader."""

import errno
import json
import os
import sqlite3
import time
from binascii import crc32
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count, repeat

from mmtree_lookup import BadTree
from mmtree_lookup.atomic import FilePath, draft_for, is_stream
from mmtree_lookup.book import RULE_FLAGS
from mmtree_lookup.connection import explain
from mmtree_lookup.sqlite import (
    APPLICATION_ID,
    NODE_TABLES,
    RULES,
    TABLES_VERSION,
    TREES,
    Database,
    Entry,
    SQLiteBook,
    Variant,
    check_version,
    checksum,
)

from ..errors import naming
from ..game import ALL, Rules
from ..kernel.interface import entry as outline_entry
from ..progress import Stage
from ..tree import Tree, Unread
from ..tree.document import checked_about, checked_bytes, stored_rules
from ..tree.layout import Packed, numberer, pack, version_of
from .schema import TABLES, VIEWS

# How long to wait for another writer.
PATIENCE_SECONDS = 120
# Until the cache spills, the file is untouched and its readers need not wait.
CACHE_KIB = 256 * 1024
# Before 3.32, SQLite takes at most 999 values a statement.
ROWS_A_STATEMENT = 100


def add(tree: Tree, path: FilePath) -> tuple[Tree, Tree | None]:
    """Add a tree to a database, in one transaction. Gives it under its final name, and any better namesake."""
    check_target(path)
    # Its rows may be in this very file.
    tree = tree.loaded()
    if not os.path.exists(path):
        # A new database appears whole or not at all.
        with draft_for(path) as draft:
            _add(tree, draft, path)
            # This fails if another writer came first, or if the file system has no links.
            with suppress(OSError):
                os.link(draft, os.path.realpath(path))
                return tree, None
    # In place: a rename would lose what other programs are writing to the same file.
    return _add(tree, os.path.realpath(path), path)


def check_target(path: FilePath) -> None:
    """Raise OSError or BadTree unless a tree can be added at `path`."""
    if is_stream(path):
        raise OSError(errno.ESPIPE, "a SQLite database needs a regular file", os.fspath(path))
    # SQLite needs the folder too, for its journal.
    with draft_for(path):
        if os.path.exists(path):
            with _connect(os.path.realpath(path), path) as connection:
                # SQLite would take a file of one byte for an empty database.
                if os.path.getsize(path) == 1:
                    raise BadTree("not a SQLite database")
                connection.execute("BEGIN")
                _patiently(connection, "SELECT count(*) FROM sqlite_master")
                _check_room(connection)


def open_trees(path: FilePath, names: Sequence[str | None]) -> list[Tree]:
    """The trees with these names, or with no names all of them. Raises BadTree."""
    database = Database(path)
    return [_open(SQLiteBook(database, name)) for name in names or database.names()]


def _open(book: SQLiteBook) -> Tree:
    rules = stored_rules(book.rules(), book.entry.version)
    distribution = tuple(checked_about(book.about)["distribution"])
    nodes = Unread(book, partial(_read, book, rules, distribution), book.entry.size, book.root().guess, distribution)
    return Tree.described(book, rules, nodes)


def _read(book: SQLiteBook, rules: Rules, distribution: tuple[int, ...]) -> Packed:
    outline, number, stage = bytearray(), numberer(rules), Stage("reading", rules.secret_count)
    try:
        with closing(book.walk()) as nodes:
            for guess, depth, reply, wins in nodes:
                outline += outline_entry(number(guess), depth, reply, wins)
                stage.advance(wins)
    except KeyError:
        raise BadTree("the tree has a guess that is not in its lists: build it again") from None
    packed = pack(rules, bytes(outline))
    if packed.distribution != distribution:
        raise BadTree("the tree's distribution does not fit its rows: build it again")
    return packed


def _add(tree: Tree, file: str, path: FilePath) -> tuple[Tree, Tree | None]:
    # It imports numpy, which readers should not wait for.
    import sqlite_utils

    with _connect(file, path) as connection:
        database = sqlite_utils.Database(connection, recursive_triggers=False, execute_plugins=False)
        _patiently(connection, "BEGIN IMMEDIATE")
        _check_room(connection)
        if kept := _better_namesake(tree, file):
            if kept.recipe == tree.recipe:
                return tree, kept
            taken = Database(file).names()
            tree = replace(tree, name=next(name for n in count(2) if (name := f"{tree.name}-{n}") not in taken))
        database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        if not (database.schema or _pragma(connection, "application_id") or _pragma(connection, "user_version")):
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {TABLES_VERSION}")
        database.executescript(TABLES)
        for view, select in VIEWS.items():
            database.create_view(view, select, replace=True)
        new_id = f"(SELECT id FROM {TREES} WHERE name = ?), (SELECT max(id) + 1 FROM {TREES}), 1"
        entry = _entry(tree, database.execute(f"SELECT coalesce({new_id})", [tree.name]).fetchone()[0])
        for name in RULES, *(table.name for table in NODE_TABLES.values()):
            database.table(name).delete_where("tree = ?", [entry.id])
        database.table(TREES).insert(entry._asdict() | {"crc": checksum(entry)}, replace=True)
        if entry.version > 1:
            guesses = ALL if tree.rules.guesses == ALL else " ".join(tree.rules.guesses or ())
            variant = Variant(entry.id, tree.rules.feedback, " ".join(tree.rules.secrets or ()), guesses)
            database.table(RULES).insert(variant._asdict() | {"crc": checksum(variant, entry.nodes_crc)})
        _insert_nodes(connection, tree, entry)
        _patiently(connection, "COMMIT")
    return tree, kept


def _better_namesake(tree: Tree, file: str) -> Tree | None:
    if not tree.finished:
        with suppress(BadTree):
            (earlier,) = open_trees(file, [tree.name])
            if earlier.name == tree.name and earlier.outranks(tree):
                return earlier.loaded()
    return None


def _entry(tree: Tree, id: int) -> Entry:
    rules = tree.rules
    about = {key: value for key, value in tree.about.items() if key != "name"}
    game = version_of(rules), rules.pegs, rules.alphabet, *(int(getattr(rules, flag)) for flag in RULE_FLAGS)
    return Entry._make([id, tree.name, *game, tree.size, crc32(checked_bytes(rules, tree.packed)), json.dumps(about)])


def _insert_nodes(connection: sqlite3.Connection, tree: Tree, entry: Entry) -> None:
    """Nearly all the time of a save is spent here, so it works by columns, without `insert_all` and `checksum`."""
    # It imports numpy, which readers should not wait for.
    from ..tree.unpacking import columns

    table = NODE_TABLES[entry.version](tree.rules.scoring)
    insert = f"INSERT OR FAIL INTO {table.name} ({', '.join(table.columns)}) VALUES "
    width = len(table.columns) - 1
    # Few replies and counts occur, so the text of each is made once.
    keys = [*table.keys, table.root_key]
    key_texts, text_of, write_mask = [" ".join(map(str, key)) for key in keys], cache(str), cache(table.write_mask)
    for ids, parents, _, replies, guesses, remaining, masks in columns(tree.rules, tree.packed):
        if not parents[0]:
            replies[0] = -1
        stored = list(map(write_mask, masks))
        texts = map(str, parents), map(key_texts.__getitem__, replies), map(str, ids), guesses
        rows = map(" ".join, zip(repeat(str(entry.id)), *texts, map(text_of, remaining), map(text_of, stored)))
        crcs = map(crc32, map(str.encode, rows), repeat(entry.nodes_crc))
        values: list[object] = [None] * (width * len(ids))
        key_columns = zip(*map(keys.__getitem__, replies), strict=True)
        for place, column in enumerate([parents, *key_columns, ids, guesses, remaining, stored, crcs]):
            values[place::width] = column
        for start in range(0, len(values), width * ROWS_A_STATEMENT):
            some = values[start : start + width * ROWS_A_STATEMENT]
            connection.execute(insert + ",".join([f"({entry.id}{', ?' * width})"] * (len(some) // width)), some)


def _check_room(connection: sqlite3.Connection) -> None:
    """Trees may sit beside anything, but for a newer format, or something else that has one of our names."""
    if _pragma(connection, "application_id") == APPLICATION_ID:
        check_version(_pragma(connection, "user_version"), TABLES_VERSION)
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(TABLES + "".join(f"CREATE VIEW {view} AS {select};" for view, select in VIEWS.items()))
        for name, kind in model.execute("SELECT name, type FROM sqlite_master WHERE type != 'index'").fetchall():
            # Triggers have names of their own.
            sql = "SELECT type FROM sqlite_master WHERE lower(name) = ? AND type != 'trigger'"
            for (theirs,) in connection.execute(sql, [name]).fetchall():
                if theirs != kind or not _columns(connection, name) >= _columns(model, name):
                    raise BadTree(
                        f"its {theirs} {name} is not as this mmtree writes it: "
                        "mmtree needs that name, so rename it, or save the tree to another file"
                    )
    if _columns(connection, TREES):
        check_version(connection.execute(f"SELECT max(version) FROM {TREES}").fetchone()[0])


def _columns(connection: sqlite3.Connection, name: str) -> set[tuple[str]]:
    return set(connection.execute("SELECT name FROM pragma_table_info(?)", [name]))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


@contextmanager
def _connect(file: str, path: FilePath) -> Iterator[sqlite3.Connection]:
    """Errors name `path`. What is not committed when the block ends is rolled back."""
    with naming(os.fspath(path)):
        try:
            with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as connection:
                yield connection
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise explain(error, path) from error


def _patiently(connection: sqlite3.Connection, sql: str) -> None:
    """Wait for a lock a second at a time, since Ctrl-C cannot end SQLite's own wait."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute(sql)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
