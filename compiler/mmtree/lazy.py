"""Exports that are imported on first use, so that a lookup does not wait for the compiler or for numpy."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def exporter(package: str, homes: dict[str, str]) -> Callable[[str], Any]:
    """A package's `__getattr__`. `homes` gives the names that each of its modules holds."""

    def export(name: str) -> Any:
        for module, names in homes.items():
            if name in names.split():
                return getattr(import_module(f".{module}", package), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return export
