"""The rows of a SQLite file, as its writer and its reader both see them. docs/formats.md describes them."""

from binascii import crc32
from collections.abc import Iterable
from typing import Any, NamedTuple

from .feedback import Feedback, spell_reply

APPLICATION_ID = int.from_bytes(b"mmtr", "big")
# The file's `user_version`. Trees of version 2 only add tables, so readers of version 1 can go on using the rest.
TABLES_VERSION = 1
TREES, NODES, RULES = "mmtree_trees", "mmtree_nodes", "mmtree_rules"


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
        return " ".join([self.keys[index][0] for index in replies_in(mask)])

    def read_mask(self, stored: object) -> int:
        replies = set(stored.split()) if type(stored) is str else set()
        return sum(1 << self._indexes[text] for text in replies) if replies <= self._indexes.keys() else 0


NODE_TABLES = {1: NodeTable, 2: NodeTable2}


def replies_in(mask: int) -> list[int]:
    """The indexes of a mask's replies, rising."""
    replies = []
    while mask:
        replies.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return replies
