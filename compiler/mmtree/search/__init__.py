"""From rules and a strategy to a Tree."""

from .build import build
from .progress import Progress

__all__ = ["Progress", "build"]
