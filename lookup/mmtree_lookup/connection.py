"""Read a SQLite file safely: from threads, across a fork, and beside the app's own connections to it."""

import errno
import os
import sqlite3
from _thread import allocate_lock
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from .core import BadTree

FilePath = str | os.PathLike[str]

# What goes wrong with the machine rather than with the file's content.
_SYSTEM_FAULTS = {
    sqlite3.SQLITE_BUSY: (errno.EBUSY, "another program has the database locked: try again when it is done"),
    sqlite3.SQLITE_CANTOPEN: (errno.EACCES, "cannot open the database: check its path and permissions"),
    sqlite3.SQLITE_FULL: (errno.ENOSPC, "the disk is full: make room, and try again"),
    sqlite3.SQLITE_IOERR: (errno.EIO, "disk I/O error: check that the disk has room and can be written"),
    sqlite3.SQLITE_READONLY: (errno.EACCES, "the database or its folder is read-only"),
    sqlite3.SQLITE_READONLY_ROLLBACK: (
        errno.EACCES,
        "a write was cut short: open the database once with permission to write, and SQLite will undo it",
    ),
}


def explain(error: sqlite3.Error | UnicodeDecodeError, path: FilePath) -> Exception:
    """SQLite's error as an OSError or a BadTree."""
    code = getattr(error, "sqlite_errorcode", 0)
    fault = _SYSTEM_FAULTS.get(code) or _SYSTEM_FAULTS.get(code & 0xFF)
    # A disk's fault comes with an extended code. The bare one is SQLite 3.54's word for a last page that is cut short.
    if fault and code != sqlite3.SQLITE_IOERR:
        return OSError(*fault, os.fspath(path))
    if code == sqlite3.SQLITE_NOTADB:
        return BadTree("not a SQLite database, or a damaged one")
    return BadTree(f"the database is damaged or cut short ({error}): build or copy it again")


def is_database(path: FilePath) -> bool:
    """Whether SQLite takes the file for one of its own. This neither takes a lock nor waits for one."""
    try:
        with closing(_connect(path, "mode=ro&immutable=1")) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        # A new database gets its first page last, when its first transaction is committed.
        foreign = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
        return not foreign or os.path.exists(os.path.realpath(path) + "-journal")
    return True


def _connect(path: FilePath, options: str) -> sqlite3.Connection:
    # Slashes are escaped too, or SQLite would refuse the server of a Windows network path as the URI's authority.
    uri = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    return sqlite3.connect(uri, timeout=30, check_same_thread=False, uri=True)


class Connection:
    """A connection that only reads, and that closes with its last reader. Each process has its own."""

    def __init__(self, path: FilePath):
        self.__setstate__((path, os.path.realpath(path)))

    def __getstate__(self) -> tuple[FilePath, str]:
        return self._path, self._real_path

    def __setstate__(self, paths: tuple[FilePath, str]) -> None:
        self._path, self._real_path = paths
        self._handle: sqlite3.Connection | None = None
        self._lock = allocate_lock()
        with _connections_lock:
            _connections.add(self)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            with self._lock:
                return (self._handle or self._open()).execute(sql, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise explain(error, self._path) from error

    def scan(self, sql: str, *parameters: object) -> Generator[Any, None, None]:
        """As `query`, for more rows than should be held at once. Other queries wait until it ends or is closed."""
        try:
            with self._lock, closing((self._handle or self._open()).execute(sql, parameters)) as rows:
                yield from rows
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise explain(error, self._path) from error

    def _open(self) -> sqlite3.Connection:
        self._file = os.stat(self._real_path)
        # Under mode=ro, SQLite would refuse a file that a killed writer left with a journal to roll back.
        # Under mode=rw it creates nothing, and settles for reading where it may not write.
        self._handle = _connect(self._real_path, "mode=rw")
        self._handle.execute("PRAGMA query_only = ON")
        return self._handle

    def _is_in_place(self) -> bool:
        """Whether it is open, on the file that its path still leads to."""
        with suppress(OSError):
            return self._handle is not None and os.path.samestat(self._file, os.stat(self._real_path))
        return False

    def _close(self) -> None:
        if handle := vars(self).get("_handle"):
            handle.close()
        self._handle = None

    __del__ = _close


# SQLite forbids carrying a connection across a fork, so each is closed first. One whose file is gone or replaced
# stays open: it could not be opened again, and no writer can reach its file.
_connections: WeakSet[Connection] = WeakSet()
_connections_lock = allocate_lock()
_closed_for_fork: dict[Connection, bool] = {}


def _before_fork() -> None:
    _connections_lock.acquire()
    for connection in _connections:
        connection._lock.acquire()
        closes = _closed_for_fork[connection] = connection._is_in_place()
        if closes:
            connection._close()


def _after_fork(reopen: bool) -> None:
    while _closed_for_fork:
        connection, was_closed = _closed_for_fork.popitem()
        # A child waits for its first query, which will also report what goes wrong here.
        with suppress(sqlite3.Error, OSError):
            if reopen and was_closed:
                connection._open()
        connection._lock.release()
    _connections_lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=lambda: _after_fork(True), after_in_child=lambda: _after_fork(False)
    )
