"""Read the nodes that layout.py packs, many at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmtree_lookup import BadTree

from ..game import MAX_TURNS, Rules
from ..progress import Stage
from .layout import Packed, branch_width, halves

Numbers = NDArray[np.int64]

NODES_AT_ONCE = 1 << 12
TOO_DEEP = f"a game takes more than {MAX_TURNS} turns, which is past the limit"


class Inner(NamedTuple):
    """Some inner nodes, and then their branches, node by node. A branch's owner is the index of its node."""

    codes: Numbers
    wins: Numbers
    remaining: Numbers
    owners: Numbers
    replies: Numbers
    slots: Numbers


class Reader:
    """Reads each inner node of a tree once. `bytes_left` are those that it has not come to."""

    def __init__(self, rules: Rules, packed: Packed):
        self._nodes = np.frombuffer(packed.nodes, np.uint8)
        self._rules, self._widths, self._win = rules, packed.widths, rules.scoring.win_index
        self.bytes_left = len(packed.nodes)

    def read(self, places: Numbers) -> Inner:
        """Raises BadTree."""
        widths, has_mask = self._widths, self._rules.is_plain
        guess_field = self._field(places, widths.guess)
        replies_field = self._field(places + widths.guess, widths.replies)
        remaining = self._field(places + widths.guess + widths.replies, widths.remaining)
        if has_mask:
            codes, wins = guess_field, replies_field >> self._win
            masks = replies_field.astype("<i8").view(np.uint8).reshape(-1, 8)
            bits = np.unpackbits(masks, axis=1, count=self._win, bitorder="little")
            counts = bits.sum(axis=1, dtype=np.int64)
        else:
            codes, wins, counts = guess_field >> 1, guess_field & 1, replies_field
        ends = places + widths.head + counts * branch_width(self._rules, widths)
        self._check_end(ends)
        # Two parents for one node would let a small file stand for a vast tree.
        self.bytes_left -= int((ends - places).sum())
        if self.bytes_left < 0:
            raise unsound("its nodes overlap")

        owners = np.repeat(np.arange(len(places)), counts)
        ranks = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        if has_mask:
            replies = np.nonzero(bits)[1]
        else:
            replies = self._field(places[owners] + widths.head + ranks * widths.replies, widths.replies)
        if wins.max() > 1 or replies.max(initial=-1) >= self._win:
            raise unsound("a node lists a reply that does not exist")
        slots = self._field((ends - counts * widths.slot)[owners] + ranks * widths.slot, widths.slot)
        return Inner(codes, wins, remaining, owners, replies, slots)

    def _field(self, places: Numbers, width: int) -> Numbers:
        self._check_end(places + width)
        values = np.zeros_like(places)
        for byte in range(width):
            values |= self._nodes[places + byte].astype(np.int64) << 8 * byte
        return values

    def _check_end(self, ends: Numbers) -> None:
        if ends.max(initial=0) > len(self._nodes):
            raise unsound("a node lies past the end of the nodes")


class Columns(NamedTuple):
    """Nodes, leaves included, in the order of an outline. Their `ids` count from 1, and the root's parent is 0.

    `replies` are the indexes of the replies that lead to them, with 0 for the root.
    """

    ids: range
    parents: list[int]
    depths: list[int]
    replies: list[int]
    guesses: list[str]
    remaining: list[int]
    masks: list[int]


def columns(rules: Rules, packed: Packed) -> Iterator[Columns]:
    """A whole tree, some thousands of nodes at a time. Raises BadTree."""
    depths, replies, codes, remaining, masks = _in_order(rules, packed)
    count = len(depths)
    # A node's parent is the last one before it of the turn above.
    parents = np.zeros(count, np.int32)
    for above, rows in pairwise(np.flatnonzero(depths == depth) for depth in range(depths.max() + 1)):
        parents[rows] = above[np.searchsorted(above, rows) - 1] + 1
    heads, tails = (np.array(half, object) for half in ((packed.listed, [""]) if packed.listed else halves(rules)))
    if codes.max() >= len(heads) * len(tails):
        raise unsound("a guess breaks the rules")

    stage = Stage("writing", count)
    for start in range(0, count, NODES_AT_ONCE):
        span = slice(start, start + NODES_AT_ONCE)
        guesses = heads[codes[span] // len(tails)] + tails[codes[span] % len(tails)]
        arrays = parents[span], depths[span], replies[span], guesses, remaining[span], masks[span]
        stage.advance(len(guesses))
        yield Columns(range(start + 1, start + 1 + len(guesses)), *(array.tolist() for array in arrays))


def unpack(rules: Rules, packed: Packed) -> Iterator[tuple[int, int, str, int, int]]:
    """As `columns`, a node at a time: its depth, reply, guess, remaining and mask."""
    for some in columns(rules, packed):
        yield from zip(some.depths, some.replies, some.guesses, some.remaining, some.masks, strict=True)


def unsound(fault: str) -> BadTree:
    return BadTree(f"the tree is unsound: {fault}")


def _in_order(rules: Rules, packed: Packed) -> list[NDArray[Any]]:
    """The depth, reply, code, remaining and mask of every node. It reads a turn at a time."""
    reader, win = Reader(rules, packed), rules.scoring.win_index
    # A mask can be too wide for NumPy's own integers.
    bit = np.array([1 << index for index in range(win + 1)], np.int64 if win < 63 else object)
    table = [np.zeros(1, kind) for kind in (np.uint8, np.uint16, np.uint32, np.uint32, bit.dtype)]
    # The inner nodes to read next: their rows in the table, and their places in the file.
    rows, places = np.zeros((2, 1), np.int64)
    for depth in range(1, MAX_TURNS + 1):
        (_, _, codes, remaining, masks), inner = table, reader.read(places)
        codes[rows], remaining[rows], masks[rows] = inner.codes, inner.remaining, np.where(inner.wins, bit[[win]], 0)
        parents = rows[inner.owners]
        np.bitwise_or.at(masks, parents, bit[inner.replies])
        if depth == MAX_TURNS and len(parents):
            raise unsound(TOO_DEEP)
        # Children go in right after their parent, as leaves until they are read.
        children = parents + 1 + np.arange(len(parents))
        sources = np.repeat(np.arange(len(codes)), 1 + np.bincount(parents, minlength=len(codes)))
        table = [column[sources] for column in table]
        for column, values in zip(table, (depth, inner.replies, inner.slots >> 1, 1, bit[win]), strict=True):
            column[children] = values
        is_inner = inner.slots & 1 == 0
        rows = children[is_inner]
        places = (places[inner.owners] + (inner.slots >> 1))[is_inner]
        if not len(rows):
            break
    return table
