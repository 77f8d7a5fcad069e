"""A compact tree for the `c` format. It stores only the guesses that its reader cannot work out.

The head of the reader, the runtime's `ports/compact.h`, gives the format.
"""

from binascii import crc32
from functools import lru_cache
from typing import NamedTuple

from mmtree_lookup import Node
from mmtree_lookup.feedback import BlackWhite

from ..errors import BadInput
from ..game import Rules
from ..tree import Tree
from .embedding import runtime_source

MAX_RANK_BITS = 8

# Two secrets meet again and again down a branch, and get the same reply whichever is the guess.
_score = lru_cache(2**12)(BlackWhite.score)


class _Node(NamedTuple):
    guess: str
    # The guess's place among the secrets that fit, or a number too large to store.
    rank: int
    # For each length of shortlist, whether the subtree holds a guess that is not the default.
    is_stored: dict[int, bool]
    # By the index of the reply, less those that no shortlist needs.
    branches: "dict[int, _Node]"


def encode(tree: Tree) -> bytes:
    """Raises BadInput for a game that the reader cannot play."""
    rules = tree.rules
    if not rules.is_plain:
        reason = "a list of codes" if rules.has_lists else f"{rules.feedback} feedback"
        raise BadInput(f"`compact` is for black-and-white games with no list, but this tree has {reason}: drop it")
    # A tree that always plays the first secret that fits is smallest with a shortlist of one.
    lengths = sorted({1, _max_shortlist(rules)})
    root = _prune(tree.book.root(), rules, lengths)[0]
    return min((_pack(root, rules, length, bits) for length in lengths for bits in range(MAX_RANK_BITS + 1)), key=len)


def reader(tree: Tree) -> str:
    """The runtime, compiled for this tree's game. Other trees of the game can share it, if they are no deeper."""
    rules, usual = tree.rules, runtime_source("ports", "mmtree.h")
    constants = {
        "PEGS": rules.pegs,
        "SYMBOLS": f'"{rules.alphabet}"',
        "SYMBOL_BITS": _symbol_bits(rules),
        "CASE_BIT": 0x20 * any(map(str.isalpha, rules.alphabet)),
        "NO_REPEATS": int(rules.no_repeats),
        "NO_LEADING_ZERO": int(rules.no_leading_zero),
        "MAX_SHORTLIST": _max_shortlist(rules),
    }
    game = "".join(f"#define MMTREE_{name}_ {value}\n" for name, value in constants.items())
    return f"""\
#ifdef MMTREE_H
#error "A compact export and a usual one have different cursors: give each a source file of its own."
#elif !defined(MMTREE_COMPACT_)
#define MMTREE_COMPACT_ {crc32(game.encode()):#x}
#define MMTREE_MAX_TURNS_ {tree.max}
{game}
{usual[usual.index("#include") : usual.index("/* A compact export shares")]}{runtime_source("ports", "compact.h")}
#elif MMTREE_COMPACT_ != {crc32(game.encode()):#x}
#error "Compact exports of different games have different cursors: give each a source file of its own."
#elif MMTREE_MAX_TURNS_ < {tree.max}
#error "This tree needs a cursor for {tree.max} turns: include its header before those of shallower trees."
#endif
"""


def _max_shortlist(rules: Rules) -> int:
    """In a small game, a longer shortlist saves about as much flash as its code takes, and costs scarce RAM."""
    return 12 if rules.pegs >= 5 else 1


def _symbol_bits(rules: Rules) -> int:
    return (len(rules.alphabet) - 1).bit_length()


def _prune(node: Node, rules: Rules, lengths: list[int]) -> tuple[_Node | None, list[str]]:
    """What may have to be stored of a subtree, and the first of its secrets."""
    scoring, guess = rules.scoring, node.guess
    secrets, branches = [guess] if node.could_be_secret else [], {}
    for reply, child in node.children():
        is_leaf = child.remaining == 1 and child.could_be_secret
        branch, its_secrets = (None, [child.guess]) if is_leaf else _prune(child, rules, lengths)
        secrets += its_secrets
        if branch:
            branches[scoring.index(reply)] = branch
    secrets = sorted(secrets, key=rules.number)[: 2**MAX_RANK_BITS]
    is_stored = {
        length: any(branch.is_stored[length] for branch in branches.values())
        or not _is_default(guess, secrets[:length])
        for length in lengths
    }
    rank = secrets.index(guess) if guess in secrets else 2**MAX_RANK_BITS
    return _Node(guess, rank, is_stored, branches) if any(is_stored.values()) else None, secrets


def _is_default(guess: str, shortlist: list[str]) -> bool:
    """Whether it is the first on the shortlist of those that split it into the most parts."""
    if len(shortlist) < 3 or guess not in shortlist:
        return guess == shortlist[0]
    parts = []
    for code in shortlist:
        parts.append(len({_score(*sorted((code, secret))) for secret in shortlist}))
        if parts[-1] == len(shortlist):
            break
    return guess == shortlist[parts.index(max(parts))]


def _pack(root: _Node | None, rules: Rules, length: int, rank_bits: int) -> bytes:
    alphabet, symbol_bits, replies = rules.alphabet, _symbol_bits(rules), range(rules.scoring.win_index)

    def slot(node: _Node | None) -> str:
        if not (node and node.is_stored[length]):
            return "0"
        if node.rank < 2**rank_bits:
            guess = "0" + _bits(node.rank, rank_bits)
        else:
            guess = "1" + "".join(_bits(alphabet.index(symbol), symbol_bits) for symbol in node.guess)
        slots = "".join(slot(node.branches.get(reply)) for reply in replies) if node.branches else ""
        return "1" + guess + ("1" + slots if "1" in slots else "0")

    bits = slot(root)
    bits += "0" * (-len(bits) % 8)
    return bytes([length, rank_bits]) + int(bits, 2).to_bytes(len(bits) // 8)


def _bits(number: int, width: int) -> str:
    return f"{number:0{width}b}" if width else ""
