"""The `json` format: nested nodes, one a line, for programs with a JSON parser and no runtime."""

import json
import re
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from mmtree_lookup import BadTree

from ..game import MAX_TURNS, Rules, spell_reply
from ..kernel.interface import WINS, entry
from ..progress import Stage
from ..recipe import IMPORTED, SEARCHES, Recipe
from ..tree import Tree
from ..tree.document import checked_about, checked_bytes
from ..tree.layout import NEWEST_VERSION, pack, version_of
from ..tree.unpacking import unpack
from ..tree.verify import verify

# A tree's claims hold only for the rules, the recipe and the guesses that they were made of.
CHECKED_KEYS = ("rules", "recipe", "lower_bound", "proved_optimal", "finished")
# The commas and brackets of an export are those of its nodes, and of its lists.
VALUES_A_NODE, OTHER_VALUES = 8, 2**20
# The start of an export as `write` lays it out. A program that edits JSON lays it out in its own way.
OWN_LAYOUT = r'\s*{\s+"mmtree": \d,\s+"rules": {"pegs"'


def write(tree: Tree) -> Iterator[str]:
    head = {"mmtree": version_of(tree.rules), "rules": tree.rules.arguments} | tree.figures
    head["checksum"] = _checksum(head, tree)
    yield "{\n" + "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items())
    keys, win_index = list(map(spell_reply, tree.rules.scoring.replies)), tree.rules.scoring.win_index
    # Each node is left open until the next shows whether it has children.
    open_nodes = 0
    for depth, reply, guess, remaining, mask in unpack(tree.rules, tree.packed):
        ending = "}}" * (open_nodes - depth) + (",\n" if open_nodes > depth else "\n") if depth else ""
        wins = "true" if mask >> win_index else "false"
        fields = f'"guess": "{guess}", "remaining": {remaining}, "could_be_secret": {wins}'
        yield f'{ending}{" " * depth} "{keys[reply] if depth else "root"}": {{{fields}, "replies": {{'
        open_nodes = depth + 1
    yield "}}" * open_nodes + "\n}\n"


def read(lines: Iterator[str], stem: str, limit: int) -> Tree:
    """The tree of an export of up to `limit` characters, verified. `stem` names one that was edited. Raises BadTree."""
    try:
        document = json.loads(text := _text(lines, limit))
    except (ValueError, RecursionError) as error:
        raise BadTree(f"it is not valid JSON: {error}") from None
    if not (isinstance(document, dict) and {"mmtree", "rules", "root"} <= document.keys()):
        raise BadTree("it is JSON without the keys mmtree, rules and root: `mmtree export --format json` writes those")
    if isinstance(document["mmtree"], int) and document["mmtree"] > NEWEST_VERSION:
        raise BadTree(f"it has format version {document['mmtree']}: upgrade mmtree to read it")
    has_own_layout = bool(re.match(OWN_LAYOUT, text))
    del text
    try:
        rules = Rules.stored({**document["rules"]})
    except (ValueError, TypeError) as error:
        raise BadTree(f"its rules are wrong: {error}") from None
    nodes = pack(rules, _outline(rules, document["root"]))
    tree = Tree(f"{rules.name}/{stem}", rules, Recipe(IMPORTED), nodes)
    with suppress(BadTree):
        described = replace(tree, **Tree.fields_from(checked_about(document)))
        if "checksum" in document:
            is_unedited = document["checksum"] == _checksum(document, described)
        else:
            is_unedited = has_own_layout and _agrees_with_itself(document, described)
        if is_unedited:
            tree = replace(described, name=document["name"])
    verify(tree)
    return tree


def _text(lines: Iterator[str], limit: int) -> str:
    """Parsed, a value takes up to 30 times its text. So JSON with far more values than nodes is refused unparsed."""
    pieces, length, spare_values = [], 0, OTHER_VALUES
    while piece := "".join(islice(lines, 64)):
        pieces.append(piece)
        length += len(piece)
        spare_values += VALUES_A_NODE * piece.count('"could_be_secret"') - sum(map(piece.count, ",[{"))
        if spare_values < 0:
            raise BadTree("it is JSON, but holds no tree: `mmtree export --format json` writes one")
        if length > limit:
            raise BadTree(f"it is past the limit of {limit:,} characters for JSON in a stream: give a file's name")
    return "".join(pieces)


def _checksum(document: dict[str, Any], tree: Tree) -> int:
    claims = json.dumps([document[key] for key in CHECKED_KEYS], sort_keys=True)
    return crc32(claims.encode(), crc32(checked_bytes(tree.rules, tree.packed)))


def _agrees_with_itself(document: dict[str, Any], tree: Tree) -> bool:
    """An export of 0.2 or earlier has no checksum, but an edit by hand leaves its keys at odds."""
    strategy, figures = tree.recipe.strategy, tree.figures
    if tree.proved_optimal != (tree.finished and strategy == "optimal"):
        return False
    if (tree.lower_bound is not None) != (strategy in SEARCHES):
        return False
    # A game with a list has no command, so only its usual name tells what a search kept to.
    is_named_for_a_search = strategy in SEARCHES and tree.name.startswith(f"{tree.rules.name}/{strategy}")
    if tree.rules.has_lists and is_named_for_a_search and tree.name != f"{tree.rules.name}/{tree.recipe.name}":
        return False
    return all(document.get(key) == figures[key] for key in ("game", "strategy", "first", "distribution", "command"))


def _outline(rules: Rules, root: Any) -> bytes:
    outline, scoring, stage = bytearray(), rules.scoring, Stage("reading", rules.secret_count)
    waiting: list[tuple[int, tuple[str, ...], Any]] = [(0, (), root)]
    while waiting:
        reply, history, node = waiting.pop()
        try:
            guess, wins = rules.legal_guess(node["guess"]), bool(node["could_be_secret"])
            children = {scoring.index(key): (key, child) for key, child in node["replies"].items()}
            if scoring.win_index in children or (children and len(history) + 1 == MAX_TURNS):
                raise ValueError(f"the game goes on after a win, or past the limit of {MAX_TURNS} turns")
            if not (wins or children):
                raise ValueError("the game ends without a win")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            fault = error if isinstance(error, ValueError) else "a node needs guess, could_be_secret and replies"
            raise BadTree(f"{'after ' + ' '.join(history) if history else 'at the root'}: {fault}") from None
        outline += entry(rules.number(guess), len(history), reply, wins)
        stage.advance(wins)
        for index, (key, child) in sorted(children.items(), reverse=True):
            waiting.append((index, (*history, f"{guess}={key}"), child))
    if sum(outline[WINS]) != rules.secret_count:
        raise BadTree(f"it finds {sum(outline[WINS]):,} secrets, but {rules.name} has {rules.secret_count:,}")
    return bytes(outline)
