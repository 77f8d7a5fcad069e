"""Play Mastermind from an mmtree file of format version 1. book.py adds the other games.

This file stands alone: copy it into your app, or onto a MicroPython board, where it must fit 16 KB of heap.

    book = open("classic-minimax.msgpack")
    book.next_guess([("1122", (1, 0))])    # "1344"
"""

import io
import sys
from binascii import crc32
from struct import unpack

try:
    from _thread import allocate_lock
except ImportError:
    allocate_lock = None  # type: ignore[assignment]

# MicroPython has no `typing`, and never evaluates an annotation.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Reply = tuple[int, int]
    History = Iterable[tuple[str, Reply]]

VERSION = 1
MAGIC = b"\x84\xa6mmtree\xc4\x45"
HEADER = "<H7B36s6I"
HEADER_END = 79
MAX_TURNS = 100
BLOCK = 512
# A block's CRC also covers this many bytes of the next, so that each field lies within one block.
OVERLAP = 8
MICROPYTHON = sys.implementation.name == "micropython"
# How much to read at once. A small heap soon has no gap left that holds a whole block.
PIECE = 52 if MICROPYTHON else 65536


class BadTree(Exception):
    """The file is foreign, damaged, or newer than this reader."""


class OffTree(Exception):
    """The history holds a guess that the tree would not have made."""


class ImpossibleReply(Exception):
    """No secret gives this reply at this point of the game."""


def reply_index(black: int, white: int) -> int:
    """Replies are numbered by black + white, then by black, so the win comes last."""
    return (black + white) * (black + white + 1) // 2 + black


def all_replies(pegs: int) -> "list[Reply]":
    """Every (black, white), in the order of `reply_index`."""
    return [(black, common - black) for common in range(pegs + 1) for black in range(common + 1)]


def spell(number: int, symbols: str, pegs: int) -> str:
    """The code that a number stands for: its digits are symbols, first peg first."""
    code, base = "", len(symbols)
    for _ in range(pegs):
        code = symbols[number % base] + code
        number //= base
    return code


def _require(sound: object) -> None:
    if not sound:
        raise BadTree("the tree is damaged or cut short: build or copy it again")


class Node:
    """One turn: the `guess` to play, and how many secrets are `remaining` before it."""

    def __init__(self, book: "Book", guess: str, remaining: int, mask: int, place: int):
        self.guess = guess
        self.remaining = remaining
        self.could_be_secret = mask >> book._win & 1 == 1
        self._book = book
        self._mask = mask
        self._place = place
        self._turn = 1

    def child(self, black: int, white: int) -> "Node | None":
        """The turn after this reply, or None for a win. Raises ImpossibleReply."""
        pegs = self._book.pegs
        # Out of range, a reply would take the index of another.
        bit = 0 <= black <= black + white <= pegs and 1 << reply_index(black, white)
        if not self._mask & bit:
            raise ImpossibleReply("no secret fits %s=%d,%d here" % (self.guess, black, white))
        return None if black == pegs else self._follow(bit)

    def children(self) -> "list[tuple[Reply, Node]]":
        """Each reply that can occur, but for the win, with the turn that follows it."""
        children = [
            (reply, self._follow(1 << index))
            for index, reply in enumerate(all_replies(self._book.pegs)[:-1])
            if self._mask >> index & 1
        ]
        # Without these two checks, a crafted tree could make a walk of all its nodes take exponential time.
        _require(self._turn < MAX_TURNS or not children)
        _require(0 < self.remaining == self.could_be_secret + sum(node.remaining for _, node in children))
        return children

    def largest_part(self) -> int:
        """The most secrets that give any one reply."""
        return self._book._largest_part(self)

    def _follow(self, bit: int) -> "Node":
        child = self._book._child(self, bit)
        child._turn = self._turn + 1
        return child


class Book:
    """A tree, read in place. Get one from `open` or `from_bytes`; it has `pegs` and `symbols`."""

    _Node = Node

    def __init__(self, data: "bytes | File"):
        head = data[0:HEADER_END]
        if head[: len(MAGIC)] != MAGIC:
            raise BadTree("not an mmtree file")
        _require(len(head) == HEADER_END)
        fields = unpack(HEADER, head[len(MAGIC) :])
        version, pegs, symbol_count = fields[:3]
        if version > VERSION:
            remedy = "use book.py" if version == 2 else "upgrade mmtree"
            raise BadTree("the tree has format version %d: %s to read it" % (version, remedy))
        symbols = fields[8][:symbol_count]
        self._guess_width, self._mask_width, self._count_width, self._slot_width = widths = fields[4:8]
        self._nodes_offset, self._nodes_length, self._checks_offset = fields[9:12]
        file_length, self._crc, header_crc = fields[12:]
        _require(header_crc == crc32(head[:-4]) and file_length == len(data))
        _require(version and 0 < pegs <= 9 and 0 < symbol_count <= 36 and 32 < min(symbols) <= max(symbols) < 127)
        _require(min(widths) and max(widths[0], widths[2], widths[3]) <= 4 and widths[1] <= 7)
        _require(self._nodes_offset + self._nodes_length <= file_length)
        self.pegs: int = pegs
        self.symbols: str = symbols.decode()
        self._data = data
        self._win = reply_index(pegs, 0)
        self._code_count = symbol_count**pegs
        # The bytes whose CRC was checked last, and the places at which they start and end.
        self._window = b"", 0, 0

    def root(self) -> Node:
        """The first turn."""
        return self._node(0)

    def node(self, history: "History" = ()) -> "Node | None":
        """The turn that follows a history of (guess, (black, white)), or None after a win.

        Raises OffTree, ImpossibleReply or BadTree.
        """
        node: Node | None = self.root()
        for guess, reply in history:
            if not node:
                raise OffTree("the game was won before " + guess)
            if guess != node.guess and self._upper(guess) != self._upper(node.guess):
                raise OffTree("the tree plays %s here, not %s" % (node.guess, guess))
            node = node.child(*reply)
        return node

    def next_guess(self, history: "History" = ()) -> "str | None":
        """As `node`, but gives only the guess."""
        node = self.node(history)
        return node.guess if node else None

    def cursor(self) -> "Cursor":
        """A new game."""
        return Cursor(self)

    def check(self) -> None:
        """Read the whole file, and raise BadTree if any byte of it is damaged."""
        crc = 0
        for start in range(HEADER_END, len(self._data), PIECE):
            crc = crc32(self._data[start : start + PIECE], crc)
        _require(crc == self._crc)
        if not isinstance(self._data, File):
            # Bytes in memory stay as they are, so no block needs checking again.
            self._window = self._data, -self._nodes_offset, self._nodes_length

    def _upper(self, code: str) -> str:
        return code.upper()

    def _node(self, place: int) -> Node:
        guess = self._spell(self._read(place, self._guess_width))
        mask = self._read(place + self._guess_width, self._mask_width)
        remaining = self._read(place + self._guess_width + self._mask_width, self._count_width)
        return self._Node(self, guess, remaining, mask, place)

    def _child(self, node: Node, bit: int) -> Node:
        slot = self._slot(node, bin(node._mask & bit - 1).count("1"))
        if slot & 1:
            return self._Node(self, self._spell(slot >> 1), 1, 1 << self._win, 0)
        _require(slot)
        return self._node(node._place + (slot >> 1))

    def _largest_part(self, node: Node) -> int:
        # Only the children's counts are read: spelling their guesses would take twice as long.
        largest, counts = 1, node._place + self._guess_width + self._mask_width
        for index in range(bin(node._mask).count("1") - node.could_be_secret):
            slot = self._slot(node, index)
            if not slot & 1:
                largest = max(largest, self._read(counts + (slot >> 1), self._count_width))
        return largest

    def _slot(self, node: Node, index: int) -> int:
        slots = node._place + self._guess_width + self._mask_width + self._count_width
        return self._read(slots + index * self._slot_width, self._slot_width)

    def _spell(self, number: int) -> str:
        _require(number < self._code_count)
        return spell(number, self.symbols, self.pegs)

    def _read(self, place: int, width: int) -> int:
        window, start, end = self._window
        if place < start or place + width > end:
            _require(place + width <= self._nodes_length)
            window, start, end = self._window = self._window_around(place)
        place -= start
        return int.from_bytes(window[place : place + width], "little")

    def _window_around(self, place: int) -> "tuple[bytes, int, int]":
        # Blocks are checked as they are read: opening is cheap, yet damage never becomes a wrong guess.
        index, offset, crc = place // BLOCK, self._nodes_offset, 0
        end = min((index + 1) * BLOCK + OVERLAP, self._nodes_length)
        for start in range(index * BLOCK, end, PIECE):
            piece = self._data[offset + start : offset + min(start + PIECE + OVERLAP, end)]
            crc = crc32(piece[:PIECE], crc)
            if start <= place:
                window = piece, start, start + len(piece)
        check = self._checks_offset + 4 * index
        _require(crc.to_bytes(4, "little") == self._data[check : check + 4])
        return window


class Cursor:
    """One game, for callers that keep no history."""

    def __init__(self, book: Book):
        self._root = book.root()
        self.start()

    def start(self) -> None:
        """Go back to the first guess."""
        self._node: Node | None = self._root

    def guess(self) -> "str | None":
        """What to play now, or None after a win."""
        return self._node.guess if self._node else None

    def reply(self, black: "Any", white: "Any" = None) -> "str | None":
        """Move on, and give the next guess. After ImpossibleReply the cursor is where it was."""
        if not self._node:
            raise ImpossibleReply("the game is already won")
        self._node = self._node.child(black, white)
        return self.guess()


class File:
    """A file that slices like bytes, and that threads can share."""

    def __init__(self, stream: "io.BufferedIOBase | io.RawIOBase"):
        self._stream = stream
        self._length = stream.seek(0, 2)
        self._lock = allocate_lock and allocate_lock()  # type: ignore[truthy-function]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, span: slice) -> bytes:
        if self._lock:
            self._lock.acquire()
        try:
            self._stream.seek(span.start)
            return self._stream.read(span.stop - span.start) or b""
        finally:
            if self._lock:
                self._lock.release()


# Closing a SQLite database would cancel the locks that this process holds on it, so these stay open.
_databases: "Any" = []


def _contents(path: str) -> "bytes | File":
    stream = io.open(path, "rb")
    if MICROPYTHON:
        return File(stream)
    # Forked processes would share one offset into the file, and spawned ones cannot be sent it.
    data = stream.read(6)
    if data in b"SQLite":
        _databases.append(stream)
        return data
    with stream:
        return data + stream.read()


def open(path: str) -> Book:
    """Open a .msgpack tree. MicroPython reads only its header now; the rest by `seek`, turn by turn."""
    return Book(_contents(path))


def from_bytes(data: bytes) -> Book:
    """Open the bytes of a .msgpack tree, and check them all."""
    book = Book(data)
    book.check()
    return book
