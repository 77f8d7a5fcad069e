"""Trees to and from files, one module a format."""

from typing import TYPE_CHECKING

from ..lazy import exporter

if TYPE_CHECKING:
    from .importing import import_paths
    from .sources import as_tree, load, open_all, open_catalogue, open_source, verify
    from .targets import FORMATS, check_target, export, save, store

_HOMES = {
    "importing": "import_paths",
    "sources": "as_tree load open_all open_catalogue open_source verify",
    "targets": "FORMATS check_target export save store",
}
__getattr__ = exporter(__name__, _HOMES)
