"""The whole tree as source for Graphviz, which need not be installed."""

from collections.abc import Iterator

from mmtree_lookup.render.graph import dot_lines
from mmtree_lookup.render.pegs import Board
from mmtree_lookup.render.view import Step
from mmtree_lookup.titles import title_for

from ..progress import Stage
from ..tree import Tree
from .embedding import Palette


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    stage = Stage("writing", tree.rules.secret_count)

    def branches(step: Step) -> list[Step]:
        stage.advance(step.node.could_be_secret)
        return step.branches()

    return dot_lines(Step(tree.book.root(), ()), branches, Board(tree.book, palette), title_for(tree.book, tree.label))
