"""Help a person at the board: read what they type, give hints off the tree, and find a mistaken reply."""

from typing import TYPE_CHECKING

from ..lazy import exporter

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
__getattr__ = exporter(__name__, _HOMES)
