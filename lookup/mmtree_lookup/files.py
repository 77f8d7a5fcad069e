"""Open a tree file of either format, on CPython."""

import io
import os
import sys

from . import core
from .book import Book, book_on

FilePath = str | os.PathLike[str]

SQLITE_MAGIC = b"SQLite format 3\0"
SMALLEST_SQLITE_PAGE = 512


class _SharedFile(core.File):
    """A file that threads and forked processes can share, and that closes with its last reader."""

    def __getitem__(self, span: slice) -> bytes:
        # Forked processes share one offset, which pread leaves alone. Windows has neither fork nor pread.
        if hasattr(os, "pread"):
            return os.pread(self._stream.fileno(), span.stop - span.start, span.start)
        return super().__getitem__(span)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        # By the time that a pickle is read, the path may lead to another tree, or to none.
        return bytes, (self[0 : len(self)],)

    def __del__(self) -> None:
        self._stream.close()


def open(path: FilePath, name: str | None = None) -> Book:
    """Open a .msgpack file, or the tree called `name` in a SQLite file.

    `name` can be left out where the file holds one tree. Raises OSError or BadTree.

        open("classic-minimax.msgpack").next_guess([("1122", (1, 0))])    # "1344"
    """
    stream = open_plain(path)
    if stream and (file := _SharedFile(stream))[0 : len(SQLITE_MAGIC)] != SQLITE_MAGIC:
        return book_on(file)
    from .sqlite import Database, SQLiteBook

    return SQLiteBook(Database(path), name)


def open_plain(path: FilePath) -> io.FileIO | None:
    """Open a file for reading, or give None if it is a SQLite database.

    Closing any descriptor of a file cancels all the process's POSIX locks on it, and so can corrupt a database that
    the app has open. SQLite guards against that with its own descriptors, so it is asked first.
    """
    path = os.fspath(path)
    if os.path.isfile(path):
        size = os.path.getsize(path)
        # A new database is locked while it is still empty.
        if not size:
            return io.FileIO(os.devnull)
        # A database is made of whole pages, so most lookups need not wait for SQLite to be imported.
        if size % SMALLEST_SQLITE_PAGE == 0 or "sqlite3" in sys.modules:
            try:
                from .connection import is_database
            except ImportError:
                # Python can be built without SQLite, and must still read other files.
                return io.FileIO(path)
            if is_database(path):
                return None
    return io.FileIO(path)
