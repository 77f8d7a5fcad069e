"""The whole tree as source for Graphviz, which need not be installed."""

from collections.abc import Iterator

from mmtree_lookup.phrases import title_for
from mmtree_lookup.render.graph import dot_lines
from mmtree_lookup.render.pegs import Pieces
from mmtree_lookup.render.style import Style
from mmtree_lookup.render.view import Step

from ..progress import Stage
from ..tree import Tree
from .embedding import Palette


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    stage = Stage("writing", tree.rules.secret_count)

    def branches(step: Step) -> list[Step]:
        stage.advance(step.node.could_be_secret)
        return step.branches()

    book = tree.book
    return dot_lines(Step(book.root(), ()), branches, Pieces(book, palette), Style(), title_for(book, tree.label))
