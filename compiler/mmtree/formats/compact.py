"""A compact tree for the `c` format. It stores only the guesses that its reader cannot work out.

The head of the reader, the runtime's `ports/compact.h`, gives the format.
"""

from binascii import crc32
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from mmtree_lookup import Node

from ..game import MAX_TURNS, Reply, Rules
from ..tree import Tree
from .embedding import runtime_source

MAX_RANK_BITS = 8

Score = Callable[[str, str], Reply]


@dataclass(frozen=True)
class _Node:
    guess: str
    # The guess's place among the secrets that fit, or a number too large to store.
    rank: int
    # For each length of shortlist, whether the subtree holds a guess that is not the default.
    is_stored: dict[int, bool]
    # By the index of the reply, less those that no shortlist needs.
    branches: "dict[int, _Node]"


def encode(tree: Tree) -> bytes:
    rules = tree.rules
    # A tree that always plays the first secret that fits is smallest with a shortlist of one.
    lengths = sorted({1, _max_shortlist(rules)})
    # Two secrets meet again and again down a branch.
    root = _prune(tree.book.root(), rules, lengths, lru_cache(2**12)(rules.scoring.score))[0]
    slots = {
        (length, bits): _slot(root, rules, length, bits) for length in lengths for bits in range(MAX_RANK_BITS + 1)
    }
    length, rank_bits = min(slots, key=lambda choice: len(slots[choice]))
    bits = "".join(_code(secret, rules) for secret in rules.secrets or ()) + slots[length, rank_bits]
    bits += "0" * (-len(bits) % 8)
    return bytes([length, rank_bits]) + int(bits, 2).to_bytes(len(bits) // 8)


def reader(tree: Tree) -> str:
    """The runtime, compiled for this tree's game. Other trees of the game can share it, if they are no deeper."""
    rules, usual = tree.rules, runtime_source("ports", "mmtree.h")
    symbol_bytes = 1 if rules.alphabet.isascii() else 4
    listed = len(rules.secrets or ())
    constants = {
        "RULE": f"MMTREE_{rules.feedback.upper().replace('-', '_')}_",
        "WIN_INDEX": rules.scoring.win_index,
        "PEGS": rules.pegs,
        "MARKS": rules.pegs if rules.scoring.has_marks else 0,
        "CODE_BYTES": code_bytes(rules),
        "FLAGS": f"({rules.no_repeats:d} * MMTREE_NO_REPEATS_ | {rules.no_leading_zero:d} * MMTREE_NO_LEADING_ZERO_)",
        "LISTED": listed,
        "UTF8": int(symbol_bytes > 1),
        "CASE_BIT": 0x20 if any(map(str.isalpha, rules.alphabet)) else 0,
        "SYMBOL_COUNT": len(rules.alphabet),
        "SYMBOL_BITS": _symbol_bits(rules),
        "SYMBOLS": ",".join(str(byte) for each in rules.alphabet for byte in each.encode().ljust(symbol_bytes, b"\0")),
        "MAX_SHORTLIST": _max_shortlist(rules),
    }
    game = "".join(f"#define MMTREE_{name}_ {value}\n" for name, value in constants.items())
    # The largest number that each of the reader's types must hold.
    types = {
        "number": listed or len(rules.alphabet) ** rules.pegs,
        "peg_set": 2**rules.pegs - 1,
        "field": max(len(rules.alphabet), rules.pegs * _symbol_bits(rules)),
        "slot_count": MAX_TURNS * rules.scoring.win_index,
    }
    typedefs = "".join(f"typedef uint{_width(largest)}_t mmtree_{name}_;\n" for name, largest in types.items())
    # The usual cursor's is 1.
    kind = crc32(game.encode()) | 2
    start = usual[usual.index("#if defined") : usual.index("/* A compact export shares")]
    start = start.replace("MMTREE_H != 1", f"MMTREE_H != {kind}").replace("MMTREE_H 1\n", f"MMTREE_H {kind}\n{game}")
    hints = runtime_source("ports", "mmtree_hints.h")
    return f"""\
{start}{typedefs}#define MMTREE_MAX_TURNS_ {tree.max}

{runtime_source("ports", "compact.h").replace('#include "mmtree_hints.h"', hints)}
#elif MMTREE_MAX_TURNS_ < {tree.max}
#error "This tree needs a cursor for {tree.max} turns: include its header before those of shallower trees."
#endif
"""


def code_bytes(rules: Rules) -> int:
    """The most bytes that a code can take in UTF-8."""
    return rules.pegs * max(len(symbol.encode()) for symbol in rules.alphabet)


def _width(largest: int) -> int:
    return next(bits for bits in (8, 16, 32) if largest < 2**bits)


def _max_shortlist(rules: Rules) -> int:
    """In a small game, a longer shortlist saves about as much flash as its code takes, and costs scarce RAM."""
    return 12 if rules.pegs >= 5 else 1


def _symbol_bits(rules: Rules) -> int:
    return (len(rules.alphabet) - 1).bit_length()


def _prune(node: Node, rules: Rules, lengths: list[int], score: Score) -> tuple[_Node | None, list[str]]:
    """What may have to be stored of a subtree, and the first of its secrets."""
    scoring, guess = rules.scoring, node.guess
    secrets, branches = [guess] if node.could_be_secret else [], {}
    for reply, child in node.children():
        is_leaf = child.remaining == 1 and child.could_be_secret
        branch, its_secrets = (None, [child.guess]) if is_leaf else _prune(child, rules, lengths, score)
        secrets += its_secrets
        if branch:
            branches[scoring.index(reply)] = branch
    secrets = sorted(secrets, key=rules.number)[: 2**MAX_RANK_BITS]
    is_stored = {
        length: any(branch.is_stored[length] for branch in branches.values())
        or not _is_default(guess, secrets[:length], score)
        for length in lengths
    }
    rank = secrets.index(guess) if guess in secrets else 2**MAX_RANK_BITS
    return _Node(guess, rank, is_stored, branches) if any(is_stored.values()) else None, secrets


def _is_default(guess: str, shortlist: list[str], score: Score) -> bool:
    """Whether it is the first on the shortlist of those that split it into the most parts."""
    if len(shortlist) < 3 or guess not in shortlist:
        return guess == shortlist[0]
    parts = []
    for code in shortlist:
        parts.append(len({score(code, secret) for secret in shortlist}))
        if parts[-1] == len(shortlist):
            break
    return guess == shortlist[parts.index(max(parts))]


def _slot(node: _Node | None, rules: Rules, length: int, rank_bits: int) -> str:
    if not (node and node.is_stored[length]):
        return "0"
    guess = "0" + _bits(node.rank, rank_bits) if node.rank < 2**rank_bits else "1" + _code(node.guess, rules)
    stored = {reply: _slot(branch, rules, length, rank_bits) for reply, branch in node.branches.items()}
    slots = "".join(stored.get(reply, "0") for reply in range(rules.scoring.win_index)) if stored else ""
    return "1" + guess + ("1" + slots if "1" in slots else "0")


def _code(code: str, rules: Rules) -> str:
    return "".join(_bits(rules.alphabet.index(symbol), _symbol_bits(rules)) for symbol in code)


def _bits(number: int, width: int) -> str:
    return f"{number:0{width}b}" if width else ""
