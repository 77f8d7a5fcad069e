"""From rules and a strategy to a Tree."""

from ..progress import Progress
from .building import build

__all__ = ["Progress", "build"]
