"""Replace only a file that mmtree wrote, and so that a kill or a full disk leaves the earlier one whole."""

import errno
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from .files import FilePath as FilePath
from .files import open_plain

# Names for an output that is open already, even if it leads to a regular file.
OPEN_STREAMS = r"/dev/std(out|err)|/(dev|proc/self)/fd/[1-9]"
IN_USE = "a program has the file open, so Windows cannot replace it: close it there, or write to another file"

# How a file of each format starts, in every release. A format replaces only a file with its own mark. No command
# writes a format that it reads, but for the same tree or search, so this also keeps each command off its input.
HEADING = rb'\W*(Play Mastermind.*)?The Mastermind strategy ".*", exported by mmtree'
MARKS = {
    **dict.fromkeys(["c", "js", "ts", "python", "micropython", "text"], HEADING),
    "declarations": rb"\W*The types of the JavaScript file of this name, exported by mmtree",
    "msgpack": rb"\x84\xa6mmtree",
    "checkpoint": rb".\xb1mmtree-checkpoint",
    "json": rb'\W*"mmtree":\s*\d+,\s*"rules"',
    "html": rb'.*<title>mmtree</title>\s*<link rel="icon" href="data:',
    "svg": rb'<svg [^>]*(font-family="Helvetica, Arial, sans-serif"><title>|>\s*<!-- drawn by mmtree)',
    "dot": rb'\W*drawn by mmtree|(di)?graph {\s*graph \[bgcolor=("#f6f8fa" fontcolor|transparent dpi=\S+ layout=nop2)',
    # It has no heading, but its first two games share their opening, or its only game is won at once.
    "paths": rb"# The search for this tree was cut short|"
    rb"([^\s=]+)=((\d+(,\d+)?|[-GY]+)( [^\s=]+=[-GY\d,]+)*\n\1=|(\d+,0|G+)\n\Z)",
    # Graphviz paints with Cairo, whose files start as a paper's or a photograph's do not.
    "png": rb"\x89PNG.{29}(.{4}pHYs.{13})?.{4}bKGD.{14}IDAT",
    "pdf": rb"%PDF-1\.\d\n%\xb5\xed\xae\xfb",
}
MARK_BYTES = 1 << 14


def write_atomically(path: FilePath, chunks: Iterable[bytes], format: str) -> None:
    """Replace a file, or the one that a link leads to, and keep its mode. A pipe or a device is written to.

    Raises FileExistsError for a file that is not empty and lacks the mark of `format`, or another OSError.
    """
    if is_stream(path):
        with _blaming(path), open(path, "ab") as stream:
            stream.writelines(chunks)
        return
    with draft_for(path, format) as draft:
        with open(draft, "wb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(path).st_mode & 0o777)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        try:
            os.replace(draft, os.path.realpath(path))
        except PermissionError as error:
            # The draft shows that the folder can be written. Windows refuses to replace a file that is open.
            if sys.platform == "win32":
                raise OSError(errno.EBUSY, IN_USE) from error
            raise


def is_stream(path: FilePath) -> bool:
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_special or bool(re.match(OPEN_STREAMS, os.path.abspath(path)))


@contextmanager
def draft_for(path: FilePath, format: str | None = None) -> Iterator[str]:
    """A new, empty file beside `path`, gone when the block ends. Raises what `write_atomically` would of `path`."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".mmtree-{os.urandom(6).hex()}.tmp")
    with _blaming(path, draft):
        _check_writable(path)
        if format and os.path.isfile(path):
            _check_mark(path, format)
        open(draft, "xb").close()
        try:
            yield draft
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft)


def _check_writable(path: FilePath) -> None:
    if os.path.isdir(path) or not os.path.basename(path):
        raise OSError(errno.EISDIR, "this is a folder: give a file's name")
    if not os.path.exists(os.path.dirname(os.path.realpath(path))):
        raise OSError(errno.ENOENT, "its folder does not exist: make that first")
    with suppress(FileNotFoundError):
        os.stat(path)
        # A rename would replace even a file that its owner has protected.
        if not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "the file is read-only: change its mode, or write to another")


def _check_mark(path: FilePath, format: str) -> None:
    if file := open_plain(path):
        with file:
            head = file.read(MARK_BYTES)
        if not head or re.match(MARKS[format], head, re.DOTALL):
            return
    raise OSError(errno.EEXIST, f"this is no {format} file of mmtree's: remove it first, or choose another name")


@contextmanager
def _blaming(path: FilePath, draft: str | None = None) -> Iterator[None]:
    """Make errors name the user's path, where they would name the draft or nothing."""
    try:
        yield
    except OSError as error:
        if error.filename not in (None, draft):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
