"""The `text` format: an indented sheet that a person can print and play from."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from mmtree_lookup import Node
from mmtree_lookup.palette import colors
from mmtree_lookup.phrases import title_for

from ..game import spell_reply
from ..progress import Stage
from ..tree import Tree
from .embedding import Palette, summary

WIDTH = 80
HOW_TO_PLAY = (
    "Play guess 1. Among the lines one step in, find the reply that you got, play the code beside it, and go on from "
    "there. A reply such as {reply} is {meaning}. If yours has no line, one of the replies was mistaken. In brackets "
    "is how many secrets are left, and ! marks a code that must be the secret."
)
CUT = " ..."


def write(tree: Tree, palette: Palette = None, depth: int | Literal["all"] = "all") -> Iterator[str]:
    """With a palette, each code is also given in the names of its colours. A `depth` keeps only so many guesses."""
    stage = Stage("writing", tree.rules.secret_count)
    pegs = {} if palette is None else colors(tree.rules.alphabet, palette)

    def lines(node: Node, turn: int, lead: str) -> Iterator[str]:
        is_leaf = node.remaining == 1 and node.could_be_secret
        is_cut = turn == depth and not is_leaf
        left = "!" if is_leaf else f"({node.remaining:,})"
        names = "".join(f" {pegs[symbol].name}" for symbol in node.guess) if pegs else ""
        yield f"{'|   ' * (turn - 1)}{turn}. {lead}{node.guess} {left}{names}{CUT if is_cut else ''}\n"
        stage.advance(node.remaining if is_cut else node.could_be_secret)
        # People look a reply up as it is written, from the left.
        for reply, child in [] if is_leaf or is_cut else sorted(node.children(), key=lambda branch: branch[0]):
            yield from lines(child, turn + 1, f"{spell_reply(reply)} -> ")

    scoring = tree.rules.scoring
    how_to_play = HOW_TO_PLAY.format(reply=spell_reply(scoring.replies[1]), meaning=scoring.meaning)
    if depth != "all" and depth < tree.max:
        how_to_play += f" The sheet stops at guess {depth}, and{CUT} marks each branch that is cut."
    heading = summary(replace(tree, name=title_for(tree.book, tree.name)))
    yield "\n".join([*heading, "", textwrap.fill(how_to_play, WIDTH), "", ""])
    yield from lines(tree.book.root(), 1, "")
