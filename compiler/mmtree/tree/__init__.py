"""A compiled strategy in memory."""

from .tree import Tree

__all__ = ["Tree"]
