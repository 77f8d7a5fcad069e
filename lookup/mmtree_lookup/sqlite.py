"""Play from a tree in a SQLite file, with one indexed probe a turn.

book = open("trees.sqlite", "classic/minimax")
book.next_guess([("1122", (1, 0))])    # "1344"
"""

import json
from binascii import crc32
from collections.abc import Generator
from contextlib import closing
from typing import Any

from . import core
from .book import RULE_FLAGS, Book, Node
from .connection import Connection, FilePath
from .core import MAX_TURNS, BadTree, _require
from .tables import APPLICATION_ID, NODE_TABLES, NODES, RULES, TABLES_VERSION, TREES, Entry, Variant, checksum

REPLACED = "the tree is damaged, or was replaced while open: open, build or copy it again"


def check_version(version: object, newest: int = max(NODE_TABLES)) -> None:
    if isinstance(version, int) and version > newest:
        raise BadTree(f"the database has format version {version}: upgrade mmtree to use it")


class Database(Connection):
    """A SQLite file that holds trees."""

    def __init__(self, path: FilePath):
        super().__init__(path)
        if self.query("PRAGMA application_id") == [(APPLICATION_ID,)]:
            check_version(self.query("PRAGMA user_version")[0][0], TABLES_VERSION)
        if not self.has_tables(TREES, NODES):
            raise BadTree("the database holds no mmtree tables: `mmtree build -o` adds a tree to it")

    def has_tables(self, *names: str) -> bool:
        """A view of the same name will not do, since it could run for ever."""
        return {(name,) for name in names} <= set(self.query("SELECT name FROM sqlite_master WHERE type = 'table'"))

    def names(self) -> list[str]:
        """The names of its trees, in order. Raises BadTree if it has none."""
        names = [name for (name,) in self.query(f"SELECT name FROM {TREES} ORDER BY name")]
        _require(all(isinstance(name, str) for name in names))
        if not names:
            raise BadTree("the database holds no trees: `mmtree build -o` adds one")
        return names

    def checked_row(self, kind: Any, source: str, key: object, start: int = 0) -> Any:
        """The one row of a `source`, such as `table WHERE id = ?`, as a named tuple of this kind."""
        rows = self.query(f"SELECT {', '.join(kind._fields)}, crc FROM {source}", key)
        _require(rows)
        *fields, crc = rows[0]
        _require(list(map(type, fields)) == list(kind.__annotations__.values()) and crc == checksum(fields, start))
        return kind(*fields)


class SQLiteBook(Book):
    """A Book whose nodes are rows. Each is checked as it is read."""

    def __init__(self, database: Database, name: str | None = None):
        self._database = database
        name = _choose(database.names(), name)
        for (version,) in database.query(f"SELECT version FROM {TREES} WHERE name = ?", name):
            check_version(version)
        entry: Entry = database.checked_row(Entry, f"{TREES} WHERE name = ?", name)
        _require(entry.name == name and entry.version in NODE_TABLES and entry.symbols)
        if entry.version == 1:
            _require(entry.pegs <= 9 and len(entry.symbols) <= 36 and entry.symbols.isascii())
            self._variant = Variant(entry.id, "black-white", "", "")
        else:
            _require(database.has_tables(RULES, NODE_TABLES[entry.version].name))
            self._variant = database.checked_row(Variant, f"{RULES} WHERE tree = ?", entry.id, entry.nodes_crc)
        self.entry, self._crc = entry, entry.nodes_crc
        self._set_game(entry.pegs, entry.symbols, self._variant.feedback)
        self._flags = sum(bool(getattr(entry, flag)) << bit for bit, flag in enumerate(RULE_FLAGS))
        self._table = table = NODE_TABLES[entry.version](self._scoring)
        keys = " AND ".join(f"{key} = ?" for key in table.key_columns)
        self._select_child = f"SELECT {', '.join(table.node_columns)} FROM {table.name} WHERE {keys}"

    @property
    def about(self) -> dict[str, Any]:
        """The description, as a .msgpack file has it. Raises BadTree."""
        try:
            return {**json.loads(self.entry.about), "name": self.entry.name}
        except (ValueError, TypeError, RecursionError) as error:
            raise BadTree(f"the tree's description is damaged: {error}") from error

    def root(self) -> Node:
        return self._probe(0, self._table.root_key)

    def check(self) -> None:
        """Read every row of the tree, and raise BadTree if one is damaged, missing or out of place."""
        for _ in self.outline():
            pass

    def outline(self) -> Generator[tuple[str, int, int, int], None, None]:
        """Each node's guess, its depth, the index of the reply that leads to it, and 1 if it could be the secret.

        Parents come first, and children in the order of their replies. Raises BadTree.
        """
        table, win, leaf, start = self._table, self._win, 1 << self._win, self._crc
        keys, text_of, read_mask = table.keys, table.text_of, table.read_mask
        select = f"SELECT {', '.join(table.columns)} FROM {table.name} WHERE tree = ? ORDER BY id"
        # The latest node that awaits children: its id, and the replies and the secrets that they have yet to cover.
        parent, replies, secrets = 0, 1, self.root().remaining
        ancestors: list[tuple[int, int, int]] = []
        with closing(self._database.scan(select, self.entry.id)) as rows:
            for id, row in enumerate(rows, 1):
                own_id, guess, remaining, mask, crc = row[-5:]
                if crc != crc32((text_of % row[:-1]).encode(), start):
                    raise BadTree(REPLACED)
                reply, mask = (replies & -replies).bit_length() - 1, read_mask(mask)
                wins, depth = mask >> win, len(ancestors)
                in_place = replies and own_id == id and row[1] == parent and (not depth or row[2:-5] == keys[reply])
                counted = type(remaining) is int and 0 <= wins <= 1 <= remaining
                _require(in_place and counted and depth < MAX_TURNS and self._is_code(guess))
                yield guess, depth, reply, wins
                replies, secrets = replies & replies - 1, secrets - remaining
                if mask != leaf or remaining != 1:
                    ancestors.append((parent, replies, secrets))
                    parent, replies, secrets = id, mask ^ wins << win, remaining - wins
                while not replies and not secrets and ancestors:
                    parent, replies, secrets = ancestors.pop()
        _require(not (ancestors or replies))

    def _child(self, node: core.Node, bit: int) -> Node:
        child = self._probe(node._place, self._table.keys[bit.bit_length() - 1])
        _require(child.remaining <= node.remaining - node.could_be_secret)
        return child

    def _largest_part(self, node: core.Node) -> int:
        return max((child.remaining for _, child in node.children()), default=1)

    def _lists(self) -> tuple[list[str] | None, list[str] | str | None]:
        secrets, guesses = self._variant.secrets.split(), self._variant.guesses.split()
        return secrets or None, "all" if guesses == ["all"] else guesses or None

    def _is_code(self, guess: object) -> bool:
        return type(guess) is str and len(guess) == self.pegs and not guess.strip(self.symbols)

    def _probe(self, parent: int, key: tuple[object, ...]) -> Node:
        key = self.entry.id, parent, *key
        rows = self._database.query(self._select_child, *key)
        if not rows or rows[0][-1] != crc32((self._table.text_of % (key + rows[0][:-1])).encode(), self._crc):
            raise BadTree(REPLACED)
        id, guess, remaining, stored_mask, _ = rows[0]
        _require(type(id) is type(remaining) is int and id > parent and remaining > 0 and self._is_code(guess))
        mask = self._table.read_mask(stored_mask)
        _require(0 < mask < 2 << self._win)
        return Node(self, guess, remaining, mask, id)


def _choose(names: list[str], name: str | None) -> str:
    matches = [each for each in names if name is None or each.lower() == str(name).lower()]
    if name in matches:
        return name
    if len(matches) == 1:
        return matches[0]
    problem = f"holds {len(names)} trees" if name is None else f"has no tree named {name!r}"
    listed = ", ".join(each if each.isprintable() else repr(each) for each in names[:10])
    raise BadTree(f"the database {problem}: give as `name` one of {listed}{', ...' if names[10:] else ''}")


def open(path: FilePath, name: str | None = None) -> Book:
    """Open the tree called `name`, which can be left out where the file holds one. Raises OSError or BadTree."""
    return SQLiteBook(Database(path), name)
