"""How a tree's nodes are laid out as bytes, in each version of the format. docs/msgpack.md describes both."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ..game import ALL, Rules
from ..kernel import NUMPY, kernel_name
from ..kernel.outline import ENTRY, entries


class Widths(NamedTuple):
    """The bytes that each field of a node takes. `replies` is for the mask, or in version 2 for each listed reply."""

    guess: int
    replies: int
    remaining: int
    slot: int

    @property
    def head(self) -> int:
        """The bytes of the three fields that every inner node starts with."""
        return self.guess + self.replies + self.remaining


class Packed(NamedTuple):
    nodes: bytes
    widths: Widths
    first: str
    distribution: tuple[int, ...]
    # In a game with lists, a node holds a code's place here: the secrets, then the other guesses.
    listed: tuple[str, ...] = ()


class Layout:
    """Version 1, in which a node has a mask of its replies."""

    version = 1

    def __init__(self, rules: Rules, widths: Widths):
        self.widths, self.win = widths, 1 << rules.scoring.win_index
        # What each reply but the win adds to its node.
        self.branch = widths.slot

    @staticmethod
    def guess_and_replies_widths(codes: int, win_index: int) -> tuple[int, int]:
        return width_of(codes - 1), width_of(1 << win_index)

    def write(self, code: int, wins: int, remaining: int, replies: list[int]) -> bytes:
        """An inner node, up to its slots."""
        return self._write_head(code, wins * self.win + sum(1 << reply for reply in replies), remaining)

    def length(self, inner_nodes: int, all_nodes: int) -> int:
        """The bytes that a tree takes. Every node but the root is a branch of its parent."""
        return inner_nodes * self.widths.head + (all_nodes - 1) * self.branch

    def _write_head(self, *fields: int) -> bytes:
        return b"".join(field.to_bytes(width, "little") for field, width in zip(fields, self.widths, strict=False))


class Layout2(Layout):
    """Version 2, in which a node lists its replies."""

    version = 2

    def __init__(self, rules: Rules, widths: Widths):
        super().__init__(rules, widths)
        self.branch += widths.replies

    @staticmethod
    def guess_and_replies_widths(codes: int, win_index: int) -> tuple[int, int]:
        return width_of(2 * codes - 1), width_of(win_index)

    def write(self, code: int, wins: int, remaining: int, replies: list[int]) -> bytes:
        return self._write_head(code << 1 | wins, len(replies), remaining) + join(replies, self.widths.replies)


def layout_of(rules: Rules) -> type[Layout]:
    """A game that version 1 can hold is written in it, as the smaller layout."""
    return Layout if rules.is_plain else Layout2


def pack(rules: Rules, outline: bytes) -> Packed:
    """A whole tree's outline, as the nodes of a file."""
    listed = _list_of(rules, outline)
    if layout_of(rules) is Layout and kernel_name() != NUMPY:
        nodes, widths, distribution = _pack_in_c(rules, outline)
    else:
        nodes, widths, distribution = _pack_in_python(rules, outline, listed)
    while distribution and not distribution[-1]:
        distribution.pop()
    return Packed(nodes, widths, rules.spell(ENTRY.unpack_from(outline)[0]), tuple(distribution), listed)


def width_of(largest: int) -> int:
    return max(1, (largest.bit_length() + 7) // 8)


def join(numbers: Sequence[int], width: int) -> bytes:
    return b"".join([number.to_bytes(width, "little") for number in numbers])


def split(data: bytes, start: int, count: int, width: int) -> list[int]:
    read = int.from_bytes
    return [read(data[at : at + width], "little") for at in range(start, start + count * width, width)]


def numberer(rules: Rules) -> Callable[[str], int]:
    """As `Rules.number`, but quick enough for a whole tree. It raises KeyError for what is no code as it is."""
    if rules.has_lists:
        return rules.number
    heads, tails = ({half: number for number, half in enumerate(texts)} for texts in halves(rules))
    count, middle = len(tails), rules.pegs // 2
    return lambda code: heads[code[:middle]] * count + tails[code[middle:]]


def halves(rules: Rules) -> list[list[str]]:
    """Every first half of a code, and every second half, each in order."""
    lengths = rules.pegs // 2, rules.pegs - rules.pegs // 2
    return [list(map("".join, product(rules.alphabet, repeat=length))) for length in lengths]


def _list_of(rules: Rules, outline: bytes) -> tuple[str, ...]:
    """Where every code is a legal guess, only those that the tree plays are listed."""
    if rules.secrets and rules.guesses == ALL:
        played = map(rules.spell, sorted({guess for guess, _, _, _ in entries(outline)}))
        return tuple(dict.fromkeys([*rules.secrets, *played]))
    return (*rules.secrets, *(rules.guesses or ())) if rules.secrets else ()


def _narrowest(rules: Rules, listed: int, inner_nodes: int, all_nodes: int) -> Layout:
    """The layout with the narrowest fields that hold a tree with so many nodes."""
    kind, codes = layout_of(rules), listed or len(rules.alphabet) ** rules.pegs
    head = *kind.guess_and_replies_widths(codes, rules.scoring.win_index), width_of(rules.secret_count)
    slot = width_of(2 * codes - 1)
    while width_of(2 * (layout := kind(rules, Widths(*head, slot))).length(inner_nodes, all_nodes)) > slot:
        slot += 1
    return layout


def _pack_in_c(rules: Rules, outline: bytes) -> tuple[bytes, Widths, list[int]]:
    from ..kernel import _native

    counts = _native.inner_nodes(outline), len(outline) // ENTRY.size
    layout = _narrowest(rules, 0, *counts)
    nodes, distribution = _native.pack(outline, rules.scoring.win_index, layout.widths, layout.length(*counts))
    return nodes, layout.widths, list(array("I", distribution))


def _pack_in_python(rules: Rules, outline: bytes, listed: Sequence[str]) -> tuple[bytes, Widths, list[int]]:
    """Lay the nodes out back to front, so that each child's place is known before its parent's."""
    listing = entries(outline)
    depths = [depth for _, depth, _, _ in listing]
    inner_nodes = max(1, sum(below > depth for depth, below in pairwise(depths)))
    layout = _narrowest(rules, len(listed), inner_nodes, len(listing))
    places = {rules.number(code): place for place, code in enumerate(listed)}
    nodes: list[bytes] = []
    length = 0
    # For each depth, the nodes that await their parent: (reply, remaining, code, bytes from there to the end).
    pending: dict[int, list[tuple[int, int, int, int]]] = {}
    for guess, depth, reply, wins in reversed(listing):
        code, remaining = places[guess] if listed else guess, wins
        children = pending.pop(depth + 1, [])[::-1]
        is_leaf = depth and not children
        if not is_leaf:
            length += layout.widths.head + len(children) * layout.branch
            remaining += sum([count for _, count, _, _ in children])
            slots = [(length - tail) << 1 if tail else secret << 1 | 1 for _, _, secret, tail in children]
            replies = [index for index, _, _, _ in children]
            nodes.append(layout.write(code, wins, remaining, replies) + join(slots, layout.widths.slot))
        pending.setdefault(depth, []).append((reply, remaining, code, 0 if is_leaf else length))
    won = Counter(depth for _, depth, _, wins in listing if wins)
    return b"".join(reversed(nodes)), layout.widths, [won[depth] for depth in range(max(depths) + 1)]
