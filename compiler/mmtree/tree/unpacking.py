"""Read the nodes that layout.py packs, many at a time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmtree_lookup import BadTree

from ..game import MAX_TURNS, Rules
from ..progress import Stage
from .layout import Packed, halves, layout_of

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
        self._layout, self._win = layout_of(rules)(rules, packed.widths), rules.scoring.win_index
        self.bytes_left = len(packed.nodes)

    def read(self, places: Numbers) -> Inner:
        """Raises BadTree."""
        widths, has_mask = self._layout.widths, self._layout.version == 1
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
        ends = places + widths.head + counts * self._layout.branch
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
    levels = list(_levels(rules, packed))
    ids = _ids([level.parents for level in levels])
    count = sum(map(len, ids))

    def in_order(values: list[NDArray[Any]], kind: Any) -> NDArray[Any]:
        column = np.empty(count, kind)
        for level_ids, level_values in zip(ids, values, strict=True):
            column[level_ids - 1] = level_values
        return column

    above = [np.zeros(1, np.int32), *ids]
    parents = in_order([above[depth][level.parents] for depth, level in enumerate(levels)], np.int32)
    depths = in_order([np.array(depth) for depth in range(len(levels))], np.uint8)
    _, *fields = zip(*levels, strict=True)
    replies, codes, remaining, masks = (in_order(list(field), field[0].dtype) for field in fields)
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


class _Level(NamedTuple):
    """The nodes of one turn. `parents` are indexes into the level above."""

    parents: NDArray[Any]
    replies: NDArray[Any]
    codes: NDArray[Any]
    remaining: NDArray[Any]
    masks: NDArray[Any]


def _levels(rules: Rules, packed: Packed) -> Iterator[_Level]:
    reader, win = Reader(rules, packed), rules.scoring.win_index
    # A mask can be too wide for NumPy's own integers.
    bit = np.array([1 << index for index in range(win + 1)], np.int64 if win < 63 else object)
    parents, replies, slots, parent_places = np.zeros((4, 1), np.int64)
    for _ in range(MAX_TURNS):
        # Each starts as a leaf.
        codes, remaining, masks = (slots >> 1).astype(np.uint32), np.ones(len(slots), np.uint32), bit[[win]]
        level = _Level(parents.astype(np.int32), replies.astype(np.uint16), codes, remaining, masks.repeat(len(slots)))
        indexes = np.flatnonzero(slots & 1 == 0)
        if not len(indexes):
            yield level
            return
        places = (parent_places + (slots >> 1))[indexes]
        inner = reader.read(places)
        parents, replies, slots, parent_places = indexes[inner.owners], inner.replies, inner.slots, places[inner.owners]
        codes[indexes], remaining[indexes] = inner.codes, inner.remaining
        level.masks[indexes[inner.wins == 0]] = 0
        np.bitwise_or.at(level.masks, parents, bit[replies])
        yield level
        if not len(slots):
            return
    raise unsound(TOO_DEEP)


def _ids(parents: list[NDArray[Any]]) -> list[NDArray[Any]]:
    """For each level, its nodes' ids. A node comes after its parent, and after the subtrees of its elder siblings."""
    sizes = [np.ones(len(level), np.int32) for level in parents]
    for depth in reversed(range(1, len(parents))):
        np.add.at(sizes[depth - 1], parents[depth], sizes[depth])
    ids = [np.ones(1, np.int32)]
    for depth in range(1, len(parents)):
        before = np.cumsum(sizes[depth], dtype=np.int32) - sizes[depth]
        eldest = np.searchsorted(parents[depth], parents[depth])
        ids.append(ids[-1][parents[depth]] + 1 + before - before[eldest])
    return ids
