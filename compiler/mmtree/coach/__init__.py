"""Help a person at the board: give hints off the tree, and find a mistaken reply."""

from typing import TYPE_CHECKING

from ..lazy import exporter

if TYPE_CHECKING:
    from .analysis import Analysis, analyze
    from .corrections import NothingFits
    from .hints import Hint, advise

__getattr__ = exporter(__name__, {"analysis": "Analysis analyze", "corrections": "NothingFits", "hints": "Hint advise"})
