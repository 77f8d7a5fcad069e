"""From rules and a strategy to a Tree."""

from .building import build
from .progress import Progress

__all__ = ["Progress", "build"]
