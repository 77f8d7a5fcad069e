"""Compile a whole Mastermind strategy into a decision tree.

tree = mmtree.build(mmtree.Rules(pegs=4, colors=6), strategy="entropy")
mmtree.save(tree, "entropy.msgpack")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import BadInput as BadInput
    from .errors import Infeasible as Infeasible
    from .formats import export as export
    from .formats import load as load
    from .formats import save as save
    from .rules import Rules as Rules
    from .rules import score as score
    from .search import Progress as Progress
    from .search import build as build
    from .tree import Tree as Tree
    from .tree.verify import verify as verify

__version__ = "0.1.0"

# Each name is imported on first use, so that a lookup does not pay for the compiler.
_HOMES = {
    "BadInput": "errors",
    "Infeasible": "errors",
    "Progress": "search",
    "Rules": "rules",
    "Tree": "tree",
    "build": "search",
    "export": "formats",
    "load": "formats",
    "save": "formats",
    "score": "rules",
    "verify": "tree.verify",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mmtree' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
