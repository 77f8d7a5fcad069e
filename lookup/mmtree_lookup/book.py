"""A Book for any game, in either version of the format. It builds on core.py, and runs on MicroPython too."""

import gc
from binascii import crc32
from struct import unpack

from .core import BLOCK, HEADER_END, MAGIC, MAX_TURNS, MICROPYTHON, BadTree, ImpossibleReply, _contents, _require, spell
from .core import Book as CoreBook
from .core import Node as CoreNode
from .feedback import FEEDBACK_RULES, feedback_for, spell_code, spell_reply, upper

if MICROPYTHON:
    # As in feedback.py.
    gc.collect()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .core import File
    from .feedback import Reply, Turn

    History = Iterable[Turn] | str

HEADER_2 = "<H7B20s10I"
FLAGS_OFFSET = 14
# By bit. The blank needs none: it shows among the symbols.
RULE_FLAGS = ("no_repeats", "guess_repeats", "no_leading_zero")
ALL_GUESSES = 1 << 3
SYMBOL_WIDTH = 4
MAX_CODE_WIDTH = 84


class Node(CoreNode):
    """One turn: the `guess` to play, and how many secrets are `remaining` before it."""

    _book: "Book"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Node {self.guess}: turn {self._turn}, {self.remaining} remaining>"

    def child(self, black: "Reply", white: "int | None" = None) -> "Node | None":
        """The turn after this reply, or None for a win. Raises ImpossibleReply.

        The feedback rule decides what a reply is: child(1, 0) or child((1, 0)), child(2), child("GY--G").
        """
        book = self._book
        index = book._reply_index(self.guess, black if white is None else (black, white))
        if not self._mask >> index & 1:
            raise ImpossibleReply(f"no secret fits {self.guess}={spell_reply(book._scoring.replies[index])} here")
        return None if index == book._win else self._follow(1 << index)

    def children(self) -> "list[tuple[Reply, Node]]":  # type: ignore[override]
        """Each reply that can occur, but for the win, with the turn that follows it."""
        children = []
        # Few of a rule's replies occur at one node, so the search for set bits is left to `rfind`.
        bits = bin(self._mask & (1 << self._book._win) - 1)
        place = bits.rfind("1")
        while place > 0:
            index = len(bits) - 1 - place
            children.append((self._book._scoring.replies[index], self._follow(1 << index)))
            place = bits.rfind("1", 0, place)
        # Without these two checks, a crafted tree could make a walk of all its nodes take exponential time.
        _require(self._turn < MAX_TURNS or not children)
        _require(0 < self.remaining == self.could_be_secret + sum(node.remaining for _, node in children))
        return children

    if TYPE_CHECKING:

        def _follow(self, bit: int) -> "Node": ...

    def _identity(self) -> "tuple[int, int, str]":
        # Leaves share a place, but no two have the same guess.
        return self._book._crc, self._place, self.guess


class Book(CoreBook):
    """A tree, read in place. Get one from `open` or `from_bytes`; it has `pegs`, `symbols` and `feedback`."""

    _Node = Node
    has_list = False
    _about: "dict[str, Any] | None" = None
    # What hints.py has worked out from the rules, kept for its next call.
    hint_cache: "Any" = None

    def __init__(self, data: "bytes | File"):
        super().__init__(data)
        self._set_game(self.pegs, self.symbols, "black-white")
        self._flags = data[FLAGS_OFFSET : FLAGS_OFFSET + 1][0]

    def __repr__(self) -> str:
        return f"<Book: {self.pegs} pegs, {len(self.symbols)} symbols, {self.feedback}>"

    def root(self) -> Node:
        """The first turn."""
        return self._node(0)  # type: ignore[return-value]

    def node(self, history: "History" = ()) -> "Node | None":
        """The turn that follows a history, or None after a win. Raises OffTree, ImpossibleReply or BadTree.

        A history is a list of (guess, reply), or plain text such as "1122=1,0 1344=0,1". Anything else is a ValueError.
        """
        return super().node((guess, (reply,)) for guess, reply in read_turns(history))  # type: ignore[misc, return-value]

    if TYPE_CHECKING:

        def next_guess(self, history: "History" = ()) -> "str | None": ...

    def rules(self) -> "dict[str, Any]":
        """The tree's game, as the arguments of `mmtree.Rules`."""
        blanks = self.symbols.endswith("_")
        rules: dict[str, Any] = {"pegs": self.pegs, "symbols": self.symbols[: -1 if blanks else None], "blanks": blanks}
        for bit, flag in enumerate(RULE_FLAGS):
            rules[flag] = self._flags >> bit & 1 == 1
        rules["feedback"] = self.feedback
        rules["secrets"], rules["guesses"] = self._lists()
        return rules

    @property
    def about(self) -> "dict[str, Any]":
        """What the file says of the tree, such as its `recipe`. Playing needs none of it. Raises BadTree."""
        if self._about is None:
            # A board's heap should not hold it unasked.
            from .description import read_description

            self.check()
            blocks = (self._nodes_length + BLOCK - 1) // BLOCK
            self._about = read_description(self._data[self._checks_offset + 4 * blocks : len(self._data)])
        return self._about

    def _set_game(self, pegs: int, symbols: str, feedback: str) -> None:
        if feedback not in FEEDBACK_RULES:
            raise BadTree(f"the tree has the feedback rule {feedback!r}: upgrade mmtree to read it")
        _require(0 < pegs <= FEEDBACK_RULES[feedback].max_pegs)
        self.pegs, self.symbols, self.feedback = pegs, symbols, feedback
        self._scoring = feedback_for(feedback, pegs)
        self._win = self._scoring.win_index

    def _lists(self) -> "tuple[list[str] | None, list[str] | str | None]":
        """The secrets and the other legal guesses, as `mmtree.Rules` takes them."""
        return None, None

    def _upper(self, code: str) -> str:
        return upper(code, self.symbols)

    def _reply_index(self, guess: str, reply: "Any") -> int:
        try:
            return self._scoring.index(reply)
        except ValueError as error:
            raise ImpossibleReply(f"no secret fits {guess}={spell_reply(reply)} here: {error}") from None


class Book2(Book):
    """Version 2 of the format, in which a node lists its replies, and a game can have a list of codes."""

    def __init__(self, data: "bytes | File"):
        head = data[0:HEADER_END]
        _require(len(head) == HEADER_END)
        fields = unpack(HEADER_2, head[len(MAGIC) :])
        pegs, self._code_width, self._flags = fields[1:4]
        self._guess_width, self._mask_width, self._count_width, self._slot_width = widths = fields[4:8]
        symbols_place, symbol_count, self._secret_count, self._list_length = fields[9:13]
        self._nodes_offset, self._nodes_length, self._checks_offset = fields[13:16]
        file_length, self._crc, header_crc = fields[16:]
        self.has_list = bool(self._list_length)
        self._list_place = symbols_place + SYMBOL_WIDTH * symbol_count
        _require(header_crc == crc32(head[:-4]) and file_length == len(data))
        _require(min(widths) and max(widths) <= 4 and widths[1] <= 2 and self._code_width <= MAX_CODE_WIDTH)
        _require(symbol_count and self._secret_count <= self._list_length)
        _require(bool(self._code_width) == bool(self._secret_count) == bool(self._list_length))
        _require(self._list_place + self._code_width * self._list_length == self._nodes_length)
        _require(self._nodes_offset + self._nodes_length <= file_length)
        self._data, self._window, self.pegs, self._code_count = data, (b"", 0, 0), pegs, symbol_count**pegs
        places = range(symbols_place, self._list_place, SYMBOL_WIDTH)
        symbols = [_text(self._read(place, SYMBOL_WIDTH).to_bytes(SYMBOL_WIDTH, "little")) for place in places]
        _require(all(len(symbol) == 1 and symbol > " " and symbol != "\x7f" for symbol in symbols))
        self._set_game(pegs, "".join(symbols), _text(fields[8]))

    def _node(self, place: int) -> Node:
        guess = self._read(place, self._guess_width)
        width, counts = self._mask_width, place + self._guess_width
        remaining = self._read(counts + width, self._count_width)
        replies = counts + width + self._count_width
        mask = 0
        for branch in range(self._read(counts, width)):
            index = self._read(replies + branch * width, width)
            _require(index < self._win and not mask >> index)
            mask |= 1 << index
        return Node(self, self._spell(guess >> 1), remaining, mask | (guess & 1) << self._win, place)

    if MICROPYTHON:

        def _child(self, node: CoreNode, bit: int) -> CoreNode:
            # A small heap may have no gap for all the digits of a wordle mask, so a few are counted at a time.
            earlier, count = node._mask & bit - 1, 0
            while earlier:
                earlier, count = earlier >> 28, count + bin(earlier & 0xFFFFFFF).count("1")
            slot = self._slot(node, count)
            _require(slot)
            if slot & 1:
                return Node(self, self._spell(slot >> 1), 1, 1 << self._win, 0)
            return self._node(node._place + (slot >> 1))

    def _slot(self, node: CoreNode, index: int) -> int:
        width, counts = self._mask_width, node._place + self._guess_width
        slots = counts + width + self._count_width + self._read(counts, width) * width
        return self._read(slots + index * self._slot_width, self._slot_width)

    def _spell(self, code: int) -> str:
        if not self.has_list:
            return super()._spell(code)
        _require(code < self._list_length)
        start, number = self._list_place + code * self._code_width, 0
        # An entry can be wider than the overlap of two blocks.
        for byte in range(self._code_width):
            number |= self._read(start + byte, 1) << 8 * byte
        return super()._spell(number)

    def _lists(self) -> "tuple[list[str] | None, list[str] | str | None]":
        if not self.has_list:
            return None, None
        self.check()
        width = self._code_width
        entries = self._data[self._nodes_offset + self._list_place : self._nodes_offset + self._nodes_length]
        numbers = [int.from_bytes(entries[start : start + width], "little") for start in range(0, len(entries), width)]
        _require(max(numbers) < self._code_count)
        codes = [spell(number, self.symbols, self.pegs) for number in numbers]
        secrets, others = codes[: self._secret_count], codes[self._secret_count :]
        return secrets, "all" if self._flags & ALL_GUESSES else others or None


def _text(padded: bytes) -> str:
    try:
        return str(padded.rstrip(b"\0"), "utf-8")
    except UnicodeError:
        raise BadTree("the tree is damaged: it holds text that is not UTF-8") from None


def read_turns(history: "Any") -> "Iterator[Turn]":
    """Each turn as (guess, reply), from that, from (guess, black, white), or from plain text. Raises ValueError."""
    if isinstance(history, str):
        history = [turn.rstrip(",;") for turn in history.split()]
    try:
        turns = iter(history.items() if isinstance(history, dict) else history)
    except TypeError:
        raise ValueError(f"a history is a list of turns, not {history!r}") from None
    for turn in turns:
        try:
            guess, reply, *white = turn.split("=") if isinstance(turn, str) else turn
        except (TypeError, ValueError):
            raise ValueError(f'{turn!r} is not a turn: write "1122=1,0" or ("1122", (1, 0))') from None
        yield spell_code(guess), tuple([reply] + white) if white else reply  # type: ignore[misc]


def book_on(data: "bytes | File") -> Book:
    """The Book that reads this version of the format. Only the header and the symbols are checked now."""
    return Book2(data) if data[0 : len(MAGIC) + 2] == MAGIC + b"\2\0" else Book(data)


def open(path: str) -> Book:
    """Open a .msgpack tree. Each part of it is checked when it is first used."""
    return book_on(_contents(path))


def from_bytes(data: bytes) -> Book:
    """Open the bytes of a .msgpack tree, and check them all."""
    try:
        view = memoryview(data)
    except TypeError:
        view = None
    # MicroPython makes a view of text too.
    if view is None or isinstance(data, str):
        raise ValueError(f"from_bytes takes bytes, not a {type(data).__name__}: `open` takes a path")
    book = book_on(data if isinstance(data, bytes) else bytes(view))
    book.check()
    return book
