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

__version__ = "0.2.0"

_HOMES = {
    "Analysis": "coach",
    "BadInput": "errors",
    "BadTree": "errors",
    "Hint": "coach",
    "Infeasible": "errors",
    "NothingFits": "coach",
    "Progress": "search",
    "Rules": "game",
    "Tree": "tree",
    "advise": "coach",
    "analyze": "coach",
    "build": "search",
    "export": "formats",
    "import_paths": "formats",
    "load": "formats",
    "save": "formats",
    "score": "game",
    "verify": "formats",
}
__all__ = list(_HOMES)
__getattr__ = exporter(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
