"""Open a tree file of either format, on CPython."""

import io
import os
from _thread import allocate_lock

from . import core

SQLITE_MAGIC = b"SQLite format 3\0"


class _SharedFile(core.File):
    """A file that threads can share, and that closes with its last reader."""

    def __init__(self, stream: io.FileIO):
        super().__init__(stream)
        self._lock = allocate_lock()

    def __len__(self) -> int:
        with self._lock:
            return super().__len__()

    def __getitem__(self, span: slice) -> bytes:
        with self._lock:
            return super().__getitem__(span)

    def __del__(self) -> None:
        self._stream.close()


def open(path: str | os.PathLike[str], name: str | None = None) -> core.Book:
    """Open a .msgpack file, or the tree called `name` in a SQLite file.

    `name` can be left out where the file holds one tree. Raises OSError or BadTree.

        open("classic-minimax.msgpack").next_guess([("1122", (1, 0))])    # "1344"
    """
    file = _SharedFile(io.FileIO(os.fspath(path)))
    if file[0 : len(SQLITE_MAGIC)] == SQLITE_MAGIC:
        from . import sqlite

        return sqlite.open(path, name)
    return core.Book(file)
