"""The .msgpack document around the nodes, as docs/msgpack.md describes it."""

import struct
from binascii import crc32
from types import NoneType
from typing import Any

import msgpack

from mmtree_lookup import BadTree, Book
from mmtree_lookup.book import ALL_GUESSES, HEADER_2, RULE_FLAGS, SYMBOL_WIDTH
from mmtree_lookup.core import BLOCK, HEADER, HEADER_END, MAGIC, OVERLAP, spell

from ..game import ALL, Rules
from .layout import Packed, Widths, join, layout_of, split, width_of

ABOUT_TYPES = {
    "name": (str,),
    "recipe": (dict,),
    "distribution": (list,),
    "lower_bound": (int, NoneType),
    "proved_optimal": (bool,),
    "finished": (bool,),
}
RECIPE_TYPES = {
    "strategy": str,
    "first": str,
    "consistent": bool,
    "sample": int,
    "seed": int,
    "width": int,
    "max_guesses": int,
    "least_max": bool,
    "hard": bool,
}


def encode(rules: Rules, packed: Packed, about: dict[str, Any]) -> bytes:
    nodes = memoryview(checked_bytes(rules, packed))
    crcs = [crc32(nodes[start : start + BLOCK + OVERLAP]) for start in range(0, len(nodes), BLOCK)]
    checks = struct.pack(f"<{len(crcs)}I", *crcs)
    nodes_entry = msgpack.packb("nodes") + msgpack.packb(nodes)
    checks_entry = msgpack.packb("checks") + msgpack.packb(checks)
    body = b"".join([nodes_entry, checks_entry, msgpack.packb("about"), msgpack.packb(about)])
    nodes_end = HEADER_END + len(nodes_entry)
    places = nodes_end - len(nodes), len(nodes), nodes_end + len(checks_entry) - len(checks), HEADER_END + len(body)
    header, *game = _game_fields(rules, packed)
    head = MAGIC + struct.pack(header, *game, *places, crc32(body), 0)[:-4]
    return b"".join([head, crc32(head).to_bytes(4, "little"), body])


def checked_bytes(rules: Rules, packed: Packed) -> bytes:
    """The value of the key `nodes`. In version 2, the symbols and the list follow the nodes."""
    if layout_of(rules).version == 1:
        return packed.nodes
    symbols = b"".join(symbol.encode().ljust(SYMBOL_WIDTH, b"\0") for symbol in rules.alphabet)
    digits, base = {symbol: digit for digit, symbol in enumerate(rules.alphabet)}, len(rules.alphabet)
    numbers = [0] * len(packed.listed)
    for peg in range(rules.pegs):
        numbers = [number * base + digits[code[peg]] for number, code in zip(numbers, packed.listed, strict=True)]
    return packed.nodes + symbols + join(numbers, _code_width(rules))


def _game_fields(rules: Rules, packed: Packed) -> tuple[Any, ...]:
    """The header's layout, and its fields up to `nodes_offset`."""
    flags = sum(getattr(rules, flag) << bit for bit, flag in enumerate(RULE_FLAGS))
    if layout_of(rules).version == 1:
        return HEADER, 1, rules.pegs, len(rules.alphabet), flags, *packed.widths, rules.alphabet.encode()
    flags |= ALL_GUESSES * (rules.guesses == ALL)
    counts = len(packed.nodes), len(rules.alphabet), len(rules.secrets or ()), len(packed.listed)
    return HEADER_2, 2, rules.pegs, _code_width(rules), flags, *packed.widths, rules.feedback.encode(), *counts


def _code_width(rules: Rules) -> int:
    return width_of(len(rules.alphabet) ** rules.pegs - 1) if rules.has_lists else 0


def decode(book: Book, data: bytes) -> tuple[Rules, Packed, dict[str, Any]]:
    """All that a file holds, given the Book that has checked its bytes. Raises BadTree."""
    arguments, version = book.rules(), data[len(MAGIC)]
    rules = stored_rules(arguments, version)
    try:
        about = msgpack.unpackb(data)["about"]
    except (ValueError, KeyError, msgpack.UnpackException) as error:
        raise BadTree(f"the tree's description is damaged: {error}") from error
    check_about(about)
    fields = struct.unpack_from(HEADER if version == 1 else HEADER_2, data, len(MAGIC))
    start, length = fields[-6:-4]
    listed = [*(arguments["secrets"] or ()), *(() if arguments["guesses"] == ALL else arguments["guesses"] or ())]
    if version > 1:
        code_width, unread = fields[2], fields[12] - len(listed)
        # The guesses that the tree plays, where the rules need no list of them.
        numbers = split(data, start + length - unread * code_width, unread, code_width) if unread else []
        listed += [spell(number, book.symbols, book.pegs) for number in numbers]
        length = fields[9]
    nodes, widths = data[start : start + length], Widths(*fields[4:8])
    return rules, Packed(nodes, widths, book.root().guess, tuple(about["distribution"]), tuple(listed)), about


def stored_rules(arguments: dict[str, Any], version: int) -> Rules:
    """The rules that a Book of either format gives. Raises BadTree."""
    try:
        rules = Rules.stored(arguments)
    except ValueError as error:
        raise BadTree(f"the tree's rules are damaged: {error}") from error
    if (layout_of(rules).version, rules.has_lists) != (version, bool(arguments["secrets"])):
        raise BadTree("the tree's rules are not stored in their simplest form: build it again")
    return rules


def check_about(about: Any) -> None:
    """Raise BadTree unless the description has its keys and their types. Unknown keys are let be."""
    if not (
        isinstance(about, dict)
        and all(key in about and isinstance(about[key], types) for key, types in ABOUT_TYPES.items())
        and "strategy" in about["recipe"]
        and all(isinstance(value, RECIPE_TYPES.get(key, object)) for key, value in about["recipe"].items())
        and all(0 <= about["recipe"].get(key, 0) < 2**64 for key, kind in RECIPE_TYPES.items() if kind is int)
        and about["distribution"]
        and all(isinstance(count, int) and count >= 0 for count in about["distribution"])
    ):
        raise BadTree("the tree's description is damaged: build or copy it again")
