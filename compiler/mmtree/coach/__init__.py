"""Help a person at the board: read what they type, give hints off the tree, and find a mistaken reply."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis import Analysis as Analysis
    from .analysis import analyze as analyze
    from .codes import read_code as read_code
    from .codes import read_secret as read_secret
    from .corrections import NothingFits as NothingFits
    from .hints import Hint as Hint
    from .hints import advise as advise
    from .hints import hint as hint
    from .histories import read_history as read_history
    from .replies import read_reply as read_reply

# Each name is imported on first use: a hint on the tree needs neither the kernel nor numpy.
_HOMES = {
    "Analysis": "analysis",
    "Hint": "hints",
    "NothingFits": "corrections",
    "advise": "hints",
    "analyze": "analysis",
    "hint": "hints",
    "read_code": "codes",
    "read_history": "histories",
    "read_reply": "replies",
    "read_secret": "codes",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
