"""The compiler's side of the runtime's pictures."""

from collections.abc import Iterator
from contextlib import contextmanager

from mmtree_lookup import OffTree
from mmtree_lookup.phrases import title_for
from mmtree_lookup.render import TooLarge
from mmtree_lookup.render.graph import dot_lines
from mmtree_lookup.render.pegs import Pieces
from mmtree_lookup.render.style import Style
from mmtree_lookup.render.view import Step

from ..errors import BadInput, Infeasible
from ..progress import Stage
from ..tree import Tree
from .embedding import Palette


def write_dot(tree: Tree, palette: Palette = None) -> Iterator[str]:
    """The whole tree as source for Graphviz, which need not be installed."""
    stage = Stage("writing", tree.rules.secret_count)

    def branches(step: Step) -> list[Step]:
        stage.advance(step.node.could_be_secret)
        return step.branches()

    book = tree.book
    return dot_lines(Step(book.root(), ()), branches, Pieces(book, palette), Style(), title_for(book, tree.label))


@contextmanager
def drawing() -> Iterator[None]:
    """Raises a refusal to draw as BadInput or Infeasible, which commands and routes report."""
    try:
        yield
    except TooLarge as error:
        raise Infeasible(str(error), limit=error.limit) from error
    except OffTree as error:
        raise Infeasible(f"{error}: a picture can start only where the tree's own guesses lead") from error
    except ValueError as error:
        raise BadInput(str(error)) from error
