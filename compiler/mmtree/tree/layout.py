"""How a tree's nodes are laid out as bytes, in each version of the format. docs/msgpack.md describes both."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count, product, takewhile
from typing import NamedTuple

from ..game import ALL, MAX_TURNS, Rules
from ..kernel import NUMPY, kernel_name
from ..kernel.interface import DEPTHS, ENTRY, entries

NEWEST_VERSION = 2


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


def version_of(rules: Rules) -> int:
    """A game that version 1 can hold is written in it, as the smaller layout."""
    return 1 if rules.is_plain else 2


def branch_width(rules: Rules, widths: Widths) -> int:
    """What each reply but the win adds to its node. In version 1 a node has a mask of them, and in version 2 a list."""
    return widths.slot if rules.is_plain else widths.replies + widths.slot


def pack(rules: Rules, outline: bytes) -> Packed:
    """A whole tree's outline, as the nodes of a file."""
    listed = _list_of(rules, outline)
    if rules.is_plain and kernel_name() != NUMPY:
        from ..kernel import _native

        widths, length = _narrowest(rules, 0, outline)
        nodes, counts = _native.pack(outline, rules.scoring.win_index, widths, length)
        distribution = list(array("I", counts))
    else:
        nodes, widths, distribution = _pack_in_python(rules, outline, listed)
    while distribution and not distribution[-1]:
        distribution.pop()
    return Packed(nodes, widths, rules.spell(ENTRY.unpack_from(outline)[0]), tuple(distribution), listed)


def width_of(largest: int) -> int:
    return max(1, (largest.bit_length() + 7) // 8)


def join(numbers: Sequence[int], width: int) -> bytes:
    return b"".join([number.to_bytes(width, "little") for number in numbers])


def numberer(rules: Rules) -> Callable[[str], int]:
    """As `Rules.number`, but quick enough for a whole tree. It raises KeyError for what is no code as it is."""
    if rules.has_lists:
        return rules.number
    heads, tails = ({half: number for number, half in enumerate(texts)} for texts in halves(rules))
    base, middle = len(tails), rules.pegs // 2
    return lambda code: heads[code[:middle]] * base + tails[code[middle:]]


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


def _narrowest(rules: Rules, listed: int, outline: bytes) -> tuple[Widths, int]:
    """The narrowest fields that hold the tree, and the bytes that it then takes."""
    depths = outline[DEPTHS]
    # An inner node's first child comes right after it. The root is never a leaf.
    inner_nodes = max(1, sum(takewhile(bool, (depths.count(bytes([depth, depth + 1])) for depth in count()))))
    codes, win = listed or len(rules.alphabet) ** rules.pegs, rules.scoring.win_index
    guess, replies = (codes - 1, 1 << win) if rules.is_plain else (2 * codes - 1, win)
    widths = Widths(*map(width_of, [guess, replies, rules.secret_count, 2 * codes - 1]))
    while True:
        # Every node but the root is a branch of its parent.
        length = inner_nodes * widths.head + (len(depths) - 1) * branch_width(rules, widths)
        if width_of(2 * length) <= widths.slot:
            return widths, length
        widths = widths._replace(slot=widths.slot + 1)


def _pack_in_python(rules: Rules, outline: bytes, listed: Sequence[str]) -> tuple[bytes, Widths, list[int]]:
    """Lay the nodes out back to front, so that each child's place is known before its parent's."""
    listing = entries(outline)
    widths, _ = _narrowest(rules, len(listed), outline)
    has_masks, win, branch = rules.is_plain, rules.scoring.win_index, branch_width(rules, widths)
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
            length += widths.head + len(children) * branch
            remaining += sum([size for _, size, _, _ in children])
            slots = [(length - tail) << 1 if tail else secret << 1 | 1 for _, _, secret, tail in children]
            replies = [index for index, _, _, _ in children]
            if has_masks:
                fields, replies = (code, sum(1 << index for index in replies) | wins << win, remaining), []
            else:
                fields = code << 1 | wins, len(replies), remaining
            head = b"".join([field.to_bytes(width, "little") for field, width in zip(fields, widths, strict=False)])
            nodes.append(head + join(replies, widths.replies) + join(slots, widths.slot))
        pending.setdefault(depth, []).append((reply, remaining, code, 0 if is_leaf else length))
    won = Counter(depth for _, depth, _, wins in listing if wins)
    return b"".join(reversed(nodes)), widths, [won[depth] for depth in range(MAX_TURNS)]
