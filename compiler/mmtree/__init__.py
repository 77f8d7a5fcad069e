"""Compile a whole Mastermind strategy into a decision tree.

tree = mmtree.build(mmtree.Rules(pegs=4, colors=6), strategy="entropy")
mmtree.save(tree, "entropy.msgpack")
"""

from typing import TYPE_CHECKING

from .lazy import exporter

if TYPE_CHECKING:
    from .coach import Analysis as Analysis
    from .coach import Hint as Hint
    from .coach import NothingFits as NothingFits
    from .coach import advise as advise
    from .coach import analyze as analyze
    from .errors import BadInput as BadInput
    from .errors import BadTree as BadTree
    from .errors import Infeasible as Infeasible
    from .formats import export as export
    from .formats import import_paths as import_paths
    from .formats import load as load
    from .formats import save as save
    from .formats import verify as verify
    from .game import Rules as Rules
    from .game import score as score
    from .search import Progress as Progress
    from .search import build as build
    from .tree import Tree as Tree

__version__ = "0.3.0"

_HOMES = {
    "coach": "Analysis Hint NothingFits advise analyze",
    "errors": "BadInput BadTree Infeasible",
    "formats": "export import_paths load save verify",
    "game": "Rules score",
    "search": "Progress build",
    "tree": "Tree",
}
__all__ = sorted(" ".join(_HOMES.values()).split())
__getattr__ = exporter(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
