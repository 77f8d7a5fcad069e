"""The `mmtree` command: one small module a verb, each with a function `command`."""

from .app import main

__all__ = ["main"]
