"""Play from a tree in a SQLite file, with one indexed probe a turn. docs/formats.md describes the tables."""

import json
from binascii import crc32
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any, NamedTuple

from . import core
from .book import RULE_FLAGS, Book, Node
from .connection import Connection, FilePath
from .core import MAX_TURNS, BadTree, _require
from .feedback import Feedback, spell_reply

APPLICATION_ID = int.from_bytes(b"mmtr", "big")
# The file's `user_version`. Trees of version 2 only add tables, which does not change it.
TABLES_VERSION = 1
TREES, NODES, RULES = "mmtree_trees", "mmtree_nodes", "mmtree_rules"
REPLACED = "the tree is damaged, or was replaced while open: open, build or copy it again"


class Entry(NamedTuple):
    """A row of the trees' table, less its `crc`."""

    id: int
    name: str
    version: int
    pegs: int
    symbols: str
    no_repeats: int
    guess_repeats: int
    no_leading_zero: int
    size: int
    nodes_crc: int
    about: str


class Variant(NamedTuple):
    """A row of the rules' table, less its `crc`: what a tree of version 2 adds to the rules in its Entry."""

    tree: int
    feedback: str
    secrets: str
    guesses: str


def checksum(fields: Iterable[object], start: int = 0) -> int:
    """A row's `crc`. Below a tree's Entry it starts from the `nodes_crc`, so that rows of two trees cannot mix."""
    return crc32(" ".join(map(str, fields)).encode(), start)


class NodeTable:
    """The nodes of trees of version 1, where a reply is two integers and a mask is one."""

    name = NODES
    reply_columns: tuple[str, ...] = ("black", "white")
    mask_column = "mask"
    root_key: tuple[object, ...] = (0, 0)

    def __init__(self, scoring: Feedback):
        self.key_columns = "tree", "parent", *self.reply_columns
        self.node_columns = "id", "guess", "remaining", self.mask_column, "crc"
        self.columns = self.key_columns + self.node_columns
        # `text_of % row` is what `checksum` joins, several times as fast.
        self.text_of = " ".join(["%s"] * (len(self.columns) - 1))
        # By a reply's index, the values of its columns.
        self.keys: tuple[Any, ...] = scoring.replies

    def write_mask(self, mask: int) -> int | str:
        return mask

    def read_mask(self, stored: object) -> int:
        """0, which no node has, stands for a value that is no mask."""
        return stored if type(stored) is int else 0


class NodeTable2(NodeTable):
    """The nodes of trees of version 2, where replies are text. A mask could be far too wide for an integer."""

    name = "mmtree_nodes_2"
    reply_columns = ("reply",)
    mask_column = "replies"
    root_key = ("",)

    def __init__(self, scoring: Feedback):
        super().__init__(scoring)
        self.keys = tuple((spell_reply(reply),) for reply in scoring.replies)
        self._indexes = {text: index for index, (text,) in enumerate(self.keys)}

    def write_mask(self, mask: int) -> str:
        replies = []
        while mask:
            replies.append(self.keys[(mask & -mask).bit_length() - 1][0])
            mask &= mask - 1
        return " ".join(replies)

    def read_mask(self, stored: object) -> int:
        replies = set(stored.split()) if type(stored) is str else set()
        return sum(1 << self._indexes[text] for text in replies) if replies <= self._indexes.keys() else 0


NODE_TABLES = {1: NodeTable, 2: NodeTable2}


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
        self.entry, self._crc, self.has_list = entry, entry.nodes_crc, bool(self._variant.secrets)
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
        for _ in self.walk():
            pass

    def walk(self) -> Generator[tuple[str, int, int, int], None, None]:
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
