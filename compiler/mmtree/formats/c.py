"""The `c` format: one header with the C runtime, and a function that opens the tree, usual or compact."""

import re
from binascii import crc32
from collections.abc import Iterator
from hashlib import sha256
from itertools import product

from mmtree_lookup import Node

from ..game import MAX_TURNS, Feedback, Reply, Rules
from ..tree import Tree
from .embedding import Palette, example, runtime_source, summary

BYTES_A_LINE = 24
# C99 tells identifiers apart by their first 63 characters.
MAX_IDENTIFIER = 40
# No array is larger on any AVR, whatever its flash.
MAX_AVR_BYTES = 2**15 - 1
RANK_BITS = range(9)

# A subtree's slot for each length of shortlist and width of a rank, unless all its guesses are then defaults.
Slots = dict[tuple[int, int], str]


def identifier(name: str) -> str:
    """`classic/minimax` as `classic_minimax`. If that loses more than punctuation, a hash keeps names apart."""
    plain = "_".join(re.findall("[A-Za-z0-9]+", name))
    if name.isascii() and 0 < len(plain) <= MAX_IDENTIFIER:
        return plain
    return "_".join([*plain[: MAX_IDENTIFIER - 9].replace("_", " ").split(), f"{crc32(name.encode()):08x}"])


def write(tree: Tree, palette: Palette = None, compact: bool = False) -> Iterator[str]:
    data = _compact_bytes(tree) if compact else tree.to_bytes()
    opener = f"mmtree_open_{identifier(tree.name)}"
    # By content, so that two trees of one name are a compile error, and neither silently stands for the other.
    guard = f"MMTREE_EXPORT_{sha256(tree.to_bytes()).hexdigest()[:16].upper()}"
    (guess, reply), following = example(tree)
    about = "\n * ".join(summary(tree, palette))
    calls = [
        ("mmtree_guess(&game);", f'"{guess}"'),
        (_reply_call(reply, tree.rules.scoring), "MMTREE_GUESS" if following else "MMTREE_WIN"),
        ("mmtree_guess(&game);", f'"{following or ""}"'),
    ]
    width = len(_reply_call(reply, tree.rules.scoring)) + 4
    yield f"/* {about}\n *\n *     mmtree_cursor game;\n *     {opener}(&game);\n"
    yield from (f" *     {call:{width}}// {result}\n" for call, result in calls)
    yield " */\n\n"
    yield _compact_reader(tree) if compact else _reader(tree)
    remedy = "export a smaller game" if compact else "export it with --compact"
    chip = "a larger chip" if len(data) <= MAX_AVR_BYTES else "a 32-bit chip"
    code_bytes = _code_bytes(tree.rules)
    check = f"mmtree_check_(game, {len(data)}, 0);" if tree.rules.is_plain else f"mmtree_check_2_(game, {len(data)});"
    # Code can follow a tree in an AVR's flash, and must start at an even address.
    yield f"""
#ifndef {guard}
#define {guard}

/* Open this tree, and start a game. Each source file that calls this gets its own copy of the bytes. */
static inline mmtree_result {opener}(mmtree_cursor *game)
{{
#if {len(data)} > MMTREE_MAX_BYTES
#error "This tree takes {len(data):,} bytes, too many for this target: {remedy}, or use {chip}."
#elif {int(not compact and not tree.rules.is_plain)} && MMTREE_MAX_VERSION_ < 2
#error "On an AVR, a list or another feedback rule needs more code: define MMTREE_ANY_GAME before the first include."
#elif {code_bytes} > MMTREE_CODE_BYTES_
#error "A code of this tree can take {code_bytes} bytes: define MMTREE_MAX_CODE_BYTES as that or more."
#else
    static const uint8_t bytes[{len(data) + len(data) % 2}] MMTREE_EXPORTED_ = {{
"""
    for offset in range(0, len(data), BYTES_A_LINE):
        yield "        " + ",".join(map(str, data[offset : offset + BYTES_A_LINE])) + ",\n"
    yield f"""\
    }};
    game->bytes = MMTREE_EXPORT_ADDRESS_(bytes);
    {"" if compact else check}
    return mmtree_start(game);
#endif
}}

#endif
"""


def _reader(tree: Tree) -> str:
    runtime = f"{runtime_source('ports', 'mmtree.h')}\n{runtime_source('ports', 'mmtree_hints.h')}"
    return runtime if tree.rules.is_plain else f"#ifndef MMTREE_ANY_GAME\n#define MMTREE_ANY_GAME\n#endif\n{runtime}"


def _reply_call(reply: Reply, scoring: Feedback) -> str:
    if scoring.has_marks:
        return f'mmtree_reply_marks(&game, "{reply}");'
    return "mmtree_reply(&game, {}, {});".format(*scoring.key_pegs(reply))


def _compact_bytes(tree: Tree) -> bytes:
    """Only the guesses that the reader cannot work out. The head of ports/compact.h gives the format."""
    rules = tree.rules
    # A tree that always plays the first secret that fits is smallest with a shortlist of one.
    lengths = sorted({1, _max_shortlist(rules)})
    slots, _ = _slots(tree.book.root(), rules, lengths)
    choice = min(product(lengths, RANK_BITS), key=lambda each: len(slots.get(each, "0")))
    bits = "".join(_code(secret, rules) for secret in rules.secrets or ()) + "1" + slots.get(choice, "0")
    return bytes([*choice, *(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))])


def _compact_reader(tree: Tree) -> str:
    """The runtime, compiled for this tree's game. Other trees of the game can share it, if they are no deeper."""
    rules, usual = tree.rules, runtime_source("ports", "mmtree.h")
    symbol_bytes = 1 if rules.alphabet.isascii() else 4
    symbols = b"".join(symbol.encode().ljust(symbol_bytes, b"\0") for symbol in rules.alphabet)
    listed, code_bits = len(rules.secrets or ()), rules.pegs * _symbol_bits(rules)
    macros = {
        # These two use their argument, or a compiler would warn of every function that passes only that.
        "RULE_OF_(game)": f"((void)(game), (uint8_t)MMTREE_{rules.feedback.upper().replace('-', '_')}_)",
        "PEGS_OF_(game)": f"((void)(game), (uint8_t){rules.pegs})",
        "NO_REPEATS_(game)": int(rules.no_repeats),
        "NO_LEADING_ZERO_(game)": int(rules.no_leading_zero),
        "SYMBOLS_OF_(game)": len(rules.alphabet),
        "LISTED_OF_(game)": listed,
        "WIN_INDEX_": rules.scoring.win_index,
        "MARKS_": rules.pegs if rules.scoring.has_marks else 0,
        "CODE_BYTES_": _code_bytes(rules),
        "CODE_BITS_": code_bits,
        "UTF8_": int(symbol_bytes > 1),
        "CASE_BIT_": 0x20 if any(map(str.isalpha, rules.alphabet)) else 0,
        "SYMBOL_BITS_": _symbol_bits(rules),
        "SYMBOLS_": ",".join(map(str, symbols)),
        "MAX_SHORTLIST_": _max_shortlist(rules),
    }
    game = "".join(f"#define MMTREE_{name} {value}\n" for name, value in macros.items())
    # The usual cursor's is 1.
    kind = crc32(game.encode()) | 2
    start = usual[usual.index("#if defined") : usual.index("/* A compact export shares")]
    start = start.replace("MMTREE_H != 1", f"MMTREE_H != {kind}").replace("MMTREE_H 1\n", f"MMTREE_H {kind}\n{game}")
    hints = runtime_source("ports", "mmtree_hints.h")
    return f"""\
{start}typedef {_type_for(listed or len(rules.alphabet) ** rules.pegs)} mmtree_number_;
typedef {_type_for(2**rules.pegs - 1)} mmtree_peg_set_;
typedef {_type_for(max(len(rules.alphabet), code_bits))} mmtree_field_;
typedef {_type_for(MAX_TURNS * rules.scoring.win_index)} mmtree_slot_count_;
#define MMTREE_MAX_TURNS_ {tree.max}

{runtime_source("ports", "compact.h").replace('#include "mmtree_hints.h"', hints)}
#elif MMTREE_MAX_TURNS_ < {tree.max}
#error "This tree needs a cursor for {tree.max} turns: include its header before those of shallower trees."
#endif
"""


def _code_bytes(rules: Rules) -> int:
    """The most bytes that a code can take in UTF-8."""
    return rules.pegs * max(len(symbol.encode()) for symbol in rules.alphabet)


def _type_for(largest: int) -> str:
    return next(f"uint{bits}_t" for bits in (8, 16, 32) if largest < 2**bits)


def _max_shortlist(rules: Rules) -> int:
    """In a small game, a longer shortlist saves about as much flash as its code takes, and costs scarce RAM."""
    return 16 if rules.pegs >= 5 else 1


def _symbol_bits(rules: Rules) -> int:
    return (len(rules.alphabet) - 1).bit_length()


def _slots(node: Node, rules: Rules, lengths: list[int]) -> tuple[Slots, list[str]]:
    """A subtree's slots, and the first of its secrets."""
    guess, secrets = node.guess, [node.guess] if node.could_be_secret else []
    if node.remaining == 1 and secrets:
        return {}, secrets
    children: list[Slots] = [{}] * rules.scoring.win_index
    for reply, child in node.children():
        children[rules.scoring.index(reply)], its_secrets = _slots(child, rules, lengths)
        secrets += its_secrets
    secrets = sorted(secrets, key=rules.number)[: 2 ** max(RANK_BITS)]
    below = set().union(*children)
    stored = [each for each in lengths if (each, 0) in below or not _is_default(guess, secrets[:each], rules)]
    slots = {}
    for length, bits in product(stored, RANK_BITS):
        code = "0" + _bits(secrets.index(guess), bits) if guess in secrets[: 2**bits] else "1" + _code(guess, rules)
        branches = "1" + "".join(child.get((length, bits), "0") for child in children) if (length, 0) in below else "0"
        slots[length, bits] = "1" + code + branches
    return slots, secrets


def _is_default(guess: str, shortlist: list[str], rules: Rules) -> bool:
    """Whether it is the first on the shortlist of those that split it into the most parts."""
    if len(shortlist) < 3 or guess not in shortlist:
        return guess == shortlist[0]
    return guess == max(shortlist, key=lambda code: len({rules.scoring.score(code, secret) for secret in shortlist}))


def _code(code: str, rules: Rules) -> str:
    return "".join(_bits(rules.alphabet.index(symbol), _symbol_bits(rules)) for symbol in code)


def _bits(number: int, width: int) -> str:
    return f"{number:0{width}b}" if width else ""
