"""The `text` format: an indented sheet that a person can print and play from."""

import textwrap
from collections.abc import Iterator, Sequence

from mmtree_lookup import Node
from mmtree_lookup.palette import colors

from ..game import spell_reply
from ..tree import Tree
from ..tree.progress import Stage
from .embedding import summary

WIDTH = 80
HOW_TO_PLAY = (
    "Play guess 1. Among the lines one step in, find the reply that you got, play the code beside it, and go on from "
    "there. A reply such as {reply} is {meaning}. If yours has no line, one of the replies was mistaken. In brackets "
    "is how many secrets are left, and ! marks a code that must be the secret."
)


def write(tree: Tree, palette: str | Sequence[str] | None = None) -> Iterator[str]:
    """With a palette, each code is also given in the names of its colours."""
    stage = Stage("writing", tree.rules.secret_count)
    pegs = {} if palette is None else colors(tree.rules.alphabet, palette)

    def lines(node: Node, turn: int, lead: str) -> Iterator[str]:
        is_leaf = node.remaining == 1 and node.could_be_secret
        left = "!" if is_leaf else f"({node.remaining:,})"
        names = "".join(f" {pegs[symbol].name}" for symbol in node.guess) if pegs else ""
        yield f"{'|   ' * (turn - 1)}{turn}. {lead}{node.guess} {left}{names}\n"
        stage.advance(node.could_be_secret)
        # People look a reply up as it is written, from the left.
        for reply, child in [] if is_leaf else sorted(node.children(), key=lambda branch: branch[0]):
            yield from lines(child, turn + 1, f"{spell_reply(reply)} -> ")

    scoring = tree.rules.scoring
    how_to_play = textwrap.fill(
        HOW_TO_PLAY.format(reply=spell_reply(scoring.replies[1]), meaning=scoring.meaning), WIDTH
    )
    yield "\n".join([*summary(tree), "", how_to_play, "", ""])
    yield from lines(tree.book.root(), 1, "")
