"""Trees to and from files, one module a format."""

from .paths import import_paths
from .sources import Opened, Source, load, open_all, open_book, open_catalogue, open_source
from .targets import FORMATS, check_target, export, save

__all__ = [
    "FORMATS",
    "Opened",
    "Source",
    "check_target",
    "export",
    "import_paths",
    "load",
    "open_all",
    "open_book",
    "open_catalogue",
    "open_source",
    "save",
]
