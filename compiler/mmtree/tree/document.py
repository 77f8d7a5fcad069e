"""The .msgpack document around the nodes, as docs/msgpack.md describes it."""

import struct
from binascii import crc32
from dataclasses import fields
from typing import Any

import msgpack

from mmtree_lookup import BadTree, Book
from mmtree_lookup.book import ALL_GUESSES, HEADER_2, RULE_FLAGS, SYMBOL_WIDTH
from mmtree_lookup.core import BLOCK, HEADER, HEADER_END, MAGIC, OVERLAP, spell

from ..game import ALL, Rules
from ..recipe import Recipe
from .layout import Packed, Widths, join, version_of, width_of

ABOUT_TYPES: dict[str, Any] = {
    "name": str,
    "recipe": dict,
    "distribution": list,
    "lower_bound": int | None,
    "proved_optimal": bool,
    "finished": bool,
}
RECIPE_TYPES: dict[str, Any] = {each.name: each.type for each in fields(Recipe) if each.compare}


def encode(rules: Rules, packed: Packed, about: dict[str, Any]) -> bytes:
    nodes = memoryview(checked_bytes(rules, packed))
    crcs = [crc32(nodes[start : start + BLOCK + OVERLAP]) for start in range(0, len(nodes), BLOCK)]
    checks = struct.pack(f"<{len(crcs)}I", *crcs)
    # One buffer takes all three entries, since copies of the nodes would be the peak of a large build's memory.
    packer, ends = msgpack.Packer(autoreset=False), {}
    for key, value in {"nodes": nodes, "checks": checks, "about": about}.items():
        packer.pack(key)
        packer.pack(value)
        ends[key] = HEADER_END + len(packer.getbuffer())
    body = packer.getbuffer()
    places = ends["nodes"] - len(nodes), len(nodes), ends["checks"] - len(checks), ends["about"]
    header, *game = _game_fields(rules, packed)
    head = MAGIC + struct.pack(header, *game, *places, crc32(body), 0)[:-4]
    return b"".join([head, crc32(head).to_bytes(4, "little"), body])


def checked_bytes(rules: Rules, packed: Packed) -> bytes:
    """The value of the key `nodes`. In version 2, the symbols and the list follow the nodes."""
    if rules.is_plain:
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
    if rules.is_plain:
        return HEADER, 1, rules.pegs, len(rules.alphabet), flags, *packed.widths, rules.alphabet.encode()
    flags |= ALL_GUESSES * (rules.guesses == ALL)
    counts = len(packed.nodes), len(rules.alphabet), len(rules.secrets or ()), len(packed.listed)
    return HEADER_2, 2, rules.pegs, _code_width(rules), flags, *packed.widths, rules.feedback.encode(), *counts


def _code_width(rules: Rules) -> int:
    return width_of(len(rules.alphabet) ** rules.pegs - 1) if rules.has_lists else 0


def decode(book: Book, data: bytes) -> tuple[Rules, Packed]:
    """The rules and the nodes of a file, given the Book that has checked its bytes. Raises BadTree."""
    arguments = book.rules()
    rules = stored_rules(arguments, data[len(MAGIC)])
    header = struct.unpack_from(HEADER if rules.is_plain else HEADER_2, data, len(MAGIC))
    start, length = header[-6:-4]
    listed = [*(arguments["secrets"] or ()), *(() if arguments["guesses"] == ALL else arguments["guesses"] or ())]
    if arguments["guesses"] == ALL:
        # The rules need no list of guesses, but the file's list ends in those that the tree plays.
        width, played = header[2], header[12] - len(listed)
        for at in range(start + length - played * width, start + length, width):
            listed.append(spell(int.from_bytes(data[at : at + width], "little"), book.symbols, book.pegs))
    nodes = data[start : start + (length if rules.is_plain else header[9])]
    distribution = tuple(checked_about(book.about)["distribution"])
    return rules, Packed(nodes, Widths(*header[4:8]), book.root().guess, distribution, tuple(listed))


def stored_rules(arguments: dict[str, Any], version: int) -> Rules:
    """The rules that a Book of either format gives. Raises BadTree."""
    try:
        rules = Rules.stored(arguments)
    except ValueError as error:
        raise BadTree(f"the tree's rules are damaged: {error}") from error
    if (version_of(rules), rules.has_lists) != (version, bool(arguments["secrets"])):
        raise BadTree("the tree's rules are not stored in their simplest form: build it again")
    return rules


def checked_about(about: dict[str, Any]) -> dict[str, Any]:
    """Raises BadTree unless the description has its keys and their types. Unknown keys are let be."""
    if all(key in about and isinstance(about[key], kind) for key, kind in ABOUT_TYPES.items()):
        recipe = {key: value for key, value in about["recipe"].items() if key in RECIPE_TYPES}
        numbers = [*about["distribution"], *(value for value in recipe.values() if isinstance(value, int))]
        has_types = "strategy" in recipe and all(isinstance(recipe[key], RECIPE_TYPES[key]) for key in recipe)
        if has_types and about["distribution"] and all(isinstance(each, int) and 0 <= each < 2**64 for each in numbers):
            return about
    raise BadTree("the tree's description is damaged: build or copy it again")
