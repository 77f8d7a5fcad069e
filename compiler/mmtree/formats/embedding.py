"""What the exports with a heading or a runtime in them share."""

import json
import re
from importlib.resources import files

from mmtree_lookup.feedback import BlackWhite
from mmtree_lookup.palette import Palette as Palette
from mmtree_lookup.palette import colors

from ..game import Turn
from ..tree import CUT_SHORT, Tree


def runtime_source(*path: str) -> str:
    """The text of one of the runtime's own files."""
    return files("mmtree_lookup").joinpath(*path).read_text("utf-8")


def quote(text: str) -> str:
    """A file's text as a JSON string that can end no comment or script element, and makes no trigraph."""
    return re.sub(r"[*<?]", lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(text))


def colors_by_symbol(tree: Tree, palette: Palette) -> dict[str, dict[str, str]]:
    """The `name`, `fill` and `ink` of each symbol's colour."""
    return {symbol: color._asdict() for symbol, color in colors(tree.rules.alphabet, palette).items()}


def summary(tree: Tree, palette: Palette = None) -> list[str]:
    """Lines that say which tree this is, each safe in a comment."""
    rules, figures = tree.rules, tree.figures
    named = {} if palette is None else colors(rules.alphabet, palette)
    names = ", ".join(f"{symbol} is {quote(color.name)}" for symbol, color in named.items())
    lines = [f"The Mastermind strategy {quote(tree.name)}, exported by mmtree."]
    if rules.has_lists:
        lines.append(f"A secret is a code of {rules.pegs} symbols from a list.")
    else:
        ending = ", none twice." if rules.no_repeats else "."
        lines.append(f"A code is {rules.pegs} of the symbols {rules.alphabet}{ending}")
    if names:
        lines.append(f"The colours: {names}.")
    if rules.feedback != BlackWhite.name:
        lines.append(f"The feedback rule is {rules.feedback}.")
    guesses = f"{tree.mean:.3f} guesses on average, and {figures['max']} at most"
    lines.append(f"It finds each of {rules.secret_count:,} secrets in {guesses}.")
    return lines if tree.finished else [*lines, CUT_SHORT]


def example(tree: Tree) -> tuple[Turn, str | None]:
    """The likeliest first turn, and the guess that follows it, unless the game has but one secret."""
    root = tree.book.root()
    if not (children := root.children()):
        return (root.guess, tree.rules.scoring.win), None
    reply, child = max(children, key=lambda branch: branch[1].remaining)
    return (root.guess, reply), child.guess
