"""The `c` format: one header with the C runtime, and a function that opens the tree."""

import re
from binascii import crc32
from collections.abc import Iterator
from hashlib import sha256

from ..game import Feedback, Reply
from ..tree import Tree
from . import compact as compact_form
from .embedding import Palette, example, runtime_source, summary

BYTES_A_LINE = 24
# C99 tells identifiers apart by their first 63 characters.
MAX_IDENTIFIER = 40


def identifier(name: str) -> str:
    """`classic/minimax` as `classic_minimax`. If that loses more than punctuation, a hash keeps names apart."""
    plain = "_".join(re.findall("[A-Za-z0-9]+", name))
    if name.isascii() and 0 < len(plain) <= MAX_IDENTIFIER:
        return plain
    return "_".join([*plain[: MAX_IDENTIFIER - 9].replace("_", " ").split(), f"{crc32(name.encode()):08x}"])


def write(tree: Tree, palette: Palette = None, compact: bool = False) -> Iterator[str]:
    data = compact_form.encode(tree) if compact else tree.to_bytes()
    opener = f"mmtree_open_{identifier(tree.name)}"
    # By content, so that two trees of one name are a compile error, and neither silently stands for the other.
    guard = f"MMTREE_TREE_{sha256(tree.to_bytes()).hexdigest()[:16].upper()}"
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
    yield compact_form.reader(tree) if compact else _reader(tree)
    remedy = "export it with --compact" if tree.rules.is_plain and not compact else "export a smaller game"
    code_bytes = tree.rules.pegs * max(len(symbol.encode()) for symbol in tree.rules.alphabet)
    code_check = f"""\
#elif {code_bytes} > MMTREE_MAX_CODE_BYTES
#error "A code of this tree can take {code_bytes} bytes: define MMTREE_MAX_CODE_BYTES as that or more."
"""
    # Code can follow a tree in an AVR's flash, and must start at an even address.
    yield f"""
#ifndef {guard}
#define {guard}

/* Open this tree, and start a game. Each source file that calls this gets its own copy of the bytes. */
static inline mmtree_result {opener}(mmtree_cursor *game)
{{
#if {len(data)} > MMTREE_MAX_BYTES
#error "This tree takes {len(data):,} bytes, too many for this target: {remedy}, or use a larger chip."
{"" if tree.rules.is_plain else code_check}#else
#ifdef MMTREE_HIGH_FLASH_
    static const uint8_t bytes[{len(data) + len(data) % 2}] MMTREE_HIGH_FLASH_ = {{
#else
    static const uint8_t bytes[] MMTREE_STORAGE = {{
#endif
"""
    for start in range(0, len(data), BYTES_A_LINE):
        yield "        " + ",".join(map(str, data[start : start + BYTES_A_LINE])) + ",\n"
    yield f"""\
    }};
#ifdef MMTREE_HIGH_FLASH_
    game->bytes = __extension__ pgm_get_far_address(bytes);
    return {"mmtree_start(game)" if compact else f"mmtree_check_(game, {len(data)})"};
#else
    return {"mmtree_open_(game, bytes)" if compact else "mmtree_open(game, bytes, sizeof bytes)"};
#endif
#endif
}}

#endif
"""


def _reader(tree: Tree) -> str:
    runtime = runtime_source("ports", "mmtree.h")
    if not tree.rules.is_plain:
        runtime = runtime_source("ports", "mmtree2.h").replace('#include "mmtree.h"\n', runtime)
    return f"{runtime}\n{runtime_source('ports', 'mmtree_hints.h')}"


def _reply_call(reply: Reply, scoring: Feedback) -> str:
    if scoring.has_marks:
        return f'mmtree_reply_marks(&game, "{reply}");'
    return "mmtree_reply(&game, {}, {});".format(*scoring.key_pegs(reply))
