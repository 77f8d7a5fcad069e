"""A tree as a flat list of entries.

An outline lists the nodes parent first, children in the order of their replies. It holds no offsets,
so outlines of subtrees can be made anywhere and joined end to end.
"""

import struct
from itertools import pairwise

# The fields of `entry`. The reply's high byte comes last, where released checkpoints have a zero.
ENTRY = struct.Struct("=IBBBB")
DEPTHS = slice(4, None, ENTRY.size)
WINS = slice(6, None, ENTRY.size)


def entry(guess: int, depth: int, reply: int, wins: int) -> bytes:
    """A guess's number, the turns before it, the index of the reply that leads to it, and whether it can win."""
    return ENTRY.pack(guess, depth, reply & 0xFF, wins, reply >> 8)


def entries(outline: bytes) -> list[tuple[int, int, int, int]]:
    """The arguments of each `entry`."""
    return [(guess, depth, high << 8 | low, wins) for guess, depth, low, wins, high in ENTRY.iter_unpack(outline)]


def subtrees_of(outline: bytes) -> list[bytes]:
    """The outlines below an outline's first guess."""
    starts = [ENTRY.size * index for index, depth in enumerate(outline[DEPTHS]) if depth == outline[DEPTHS.start] + 1]
    return [outline[start:end] for start, end in pairwise([*starts, len(outline)])]
