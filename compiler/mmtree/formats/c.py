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
# No array is larger on any AVR, whatever its flash.
MAX_AVR_BYTES = 2**15 - 1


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
    yield compact_form.reader(tree) if compact else _reader(tree)
    remedy = "export a smaller game" if compact else "export it with --compact"
    chip = "a larger chip" if len(data) <= MAX_AVR_BYTES else "a 32-bit chip"
    code_bytes = compact_form.code_bytes(tree.rules)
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
