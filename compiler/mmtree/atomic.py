"""Atomic writes live in the runtime, whose pictures need them too."""

from mmtree_lookup.atomic import FilePath, draft_for, write_atomically

__all__ = ["FilePath", "draft_for", "write_atomically"]
