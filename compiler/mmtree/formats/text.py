"""The `text` format: an indented sheet that a person can print and play from."""

from collections.abc import Iterator

from mmtree_lookup import Node

from ..tree import Tree
from .embedding import summary

HOW_TO_PLAY = """\
Play guess 1. Among the lines one step in, find the reply that you got, play the
code beside it, and go on from there. A reply is BLACK,WHITE: how many pegs are
right, then how many more are in the wrong place. If yours has no line, one of
the replies was mistaken. In brackets is how many secrets are left, and ! marks
a code that must be the secret.
"""


def write(tree: Tree) -> Iterator[str]:
    yield "\n".join([*summary(tree), "", HOW_TO_PLAY, ""])
    yield from _lines(tree.book.root(), 1, "")


def _lines(node: Node, turn: int, lead: str) -> Iterator[str]:
    left = "!" if node.remaining == 1 and node.could_be_secret else f"({node.remaining:,})"
    yield f"{'|   ' * (turn - 1)}{turn}. {lead}{node.guess} {left}\n"
    # People look a reply up by its black first.
    for (black, white), child in sorted(node.children(), key=lambda branch: branch[0]):
        yield from _lines(child, turn + 1, f"{black},{white} -> ")
