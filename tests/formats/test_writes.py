"""Whatever ends a write, the earlier file is whole and the error names its cause."""

import errno
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import mmtree_lookup
from mmtree import BadInput, Rules, build, export, load, save
from mmtree.formats.targets import check_target
from mmtree_lookup.atomic import write_atomically
from tests.formats.trees import sql, tiny

NOBODY = 65534

# Python ignores the signal for a file that grows past its limit. Unignored, it kills in the middle of a write.
KILLED_EXPORT = """
import resource, signal, sys
from dataclasses import replace
from mmtree import export
from mmtree import load
path, name, limit = sys.argv[1:]
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), int(limit)))
export(replace(load("classic/minimax"), name=name), path)
"""


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def kill_export(path, name, limit):
    killed = subprocess.run([sys.executable, "-c", KILLED_EXPORT, path, name, str(limit)])
    assert killed.returncode == -signal.SIGXFSZ


@contextmanager
def disk_full_at(limit):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def unprivileged():
    """Root may write anywhere, so it steps down for a while."""
    is_root = os.getuid() == 0
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.fixture
def public_folder():
    """Unlike tmp_path, any user can reach it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


@pytest.mark.parametrize("file", ["t.msgpack", "t.json", "t.paths", "t.sqlite"])
@pytest.mark.parametrize("exists", [False, True])
def test_a_full_disk(file, exists, tmp_path):
    path, tree = tmp_path / file, load("classic/minimax")
    export(tiny(), path)
    if not exists:
        path.unlink()
    before = contents(tmp_path)
    for limit in [0, 3000] + [20_000, 30_000] * (file == "t.sqlite"):
        with pytest.raises(OSError, match=r"too large|has room") as raised, disk_full_at(limit):
            export(tree, path)
        assert raised.value.filename == str(path)
        assert contents(tmp_path) == before


@pytest.mark.parametrize("file", ["t.msgpack", "t.json"])
def test_a_kill_leaves_the_earlier_file(file, tmp_path):
    export(tiny(), tmp_path / file)
    before = (tmp_path / file).read_bytes()
    kill_export(tmp_path / file, "any", 3000)
    assert (tmp_path / file).read_bytes() == before


def test_a_kill_leaves_no_half_of_a_new_database(tmp_path):
    kill_export(tmp_path / "t.sqlite", "any", 20_000)
    assert not (tmp_path / "t.sqlite").exists()


@pytest.mark.parametrize("name", ["2x3/minimax", "another"])
def test_a_kill_during_a_commit_is_undone_by_the_next_reader(name, tmp_path):
    path = tmp_path / "t.sqlite"
    save(tiny(), path)
    before, open_all_along = path.read_bytes(), mmtree_lookup.open(path)
    kill_export(path, name, len(before) + 8192)
    assert path.read_bytes() != before
    assert mmtree_lookup.open(path).next_guess() == open_all_along.next_guess() == "11"
    assert contents(tmp_path) == {"t.sqlite": before}
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_reader_that_may_not_undo_a_killed_commit_says_so(public_folder):
    path = public_folder / "t.sqlite"
    save(tiny(), path)
    kill_export(path, "another", path.stat().st_size + 8192)
    path.chmod(0o444)
    with pytest.raises(OSError, match="cut short"), unprivileged():
        mmtree_lookup.open(path)


@pytest.mark.parametrize("file", ["t.msgpack", "t.sqlite"])
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444), (0o555, 0o444)])
def test_read_only_places_can_be_read_and_refuse_writes(file, folder_mode, file_mode, public_folder):
    path = public_folder / file
    save(tiny(), path)
    assert load(path) == tiny()
    before = contents(public_folder)
    path.chmod(file_mode)
    public_folder.chmod(folder_mode)
    with unprivileged():
        assert load(path) == tiny()
        for attempt in check_target, lambda path: save(tiny(), path, "another"):
            with pytest.raises(PermissionError) as raised:
                attempt(path)
            assert raised.value.filename == str(path)
    assert contents(public_folder) == before


@pytest.mark.parametrize("file", ["t.msgpack", "t.sqlite"])
def test_links_are_followed_and_modes_kept(file, tmp_path):
    link, target = tmp_path / f"link-{file}", tmp_path / file
    link.symlink_to(file)
    save(tiny(), link)
    target.chmod(0o640)
    save(tiny(), link, "again")
    assert link.is_symlink()
    assert (load(target, "again").name, target.stat().st_mode & 0o777) == ("again", 0o640)


def test_a_fifo_is_written_and_not_replaced(tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(fifo.read_bytes)
        save(tiny(), fifo)
    assert fifo.is_fifo()
    assert reading.result() == tiny().to_bytes()


def test_a_database_in_a_pipe_is_refused_as_such():
    reading, writing = os.pipe()
    with open(reading, "rb"), open(writing, "wb", buffering=0) as pipe:
        pipe.write(b"SQLite format 3\0")
        with pytest.raises(OSError, match="from a pipe"):
            load(f"/dev/fd/{reading}")


def test_standard_output_is_written_even_where_it_is_a_file(capfdbinary):
    os.write(1, b"before ")
    write_atomically("/dev/stdout", [b"after"], "text")
    assert capfdbinary.readouterr().out == b"before after"


def test_windows_says_why_it_cannot_replace_a_tree_that_is_open(tmp_path, monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access denied", draft)

    save(tiny(), tmp_path / "t.msgpack")
    before = contents(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="has the file open") as raised:
        patch.setattr(os, "replace", refuse)
        patch.setattr(sys, "platform", "win32")
        save(tiny(), tmp_path / "t.msgpack", "another")
    assert (raised.value.filename, contents(tmp_path)) == (str(tmp_path / "t.msgpack"), before)


def test_a_writer_that_fails_leaves_nothing(tmp_path):
    def chunks():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "t", chunks(), "text")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("file", "name", "error", "message"),
    [
        ("t.json", None, BadInput, "must end in .msgpack"),
        ("t", None, BadInput, "must end in .msgpack"),
        ("t.msgpack", "two\nlines", BadInput, "printable"),
        ("missing/t.msgpack", None, FileNotFoundError, "folder does not exist"),
        ("missing/t.sqlite", None, FileNotFoundError, "folder does not exist"),
        ("folder.db", None, IsADirectoryError, "is a folder"),
        ("x" * 300 + ".msgpack", None, OSError, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_targets_are_refused_early(file, name, error, message, tmp_path):
    (tmp_path / "folder.db").mkdir()
    for attempt in check_target, lambda *target: save(tiny(), *target):
        with pytest.raises(error, match=message):
            attempt(tmp_path / file, name)


def test_checking_a_target_leaves_no_trace(tmp_path):
    for file in "t.MSGPACK", "t.sqlite3":
        check_target(tmp_path / file)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("format", ["json", "msgpack"])
def test_an_export_does_not_overwrite_a_database(format, tmp_path):
    save(tiny(), tmp_path / "t.sqlite")
    with pytest.raises(BadInput, match="name for a sqlite file"):
        export(tiny(), tmp_path / "t.sqlite", format=format)
    assert load(tmp_path / "t.sqlite") == tiny()


@pytest.mark.parametrize("text", ["PORT=8000\nDEBUG=1\n", "x=1\n", "1122=1,0 1344=0,1\n"])
def test_settings_and_histories_are_not_taken_for_paths(tmp_path, text):
    (path := tmp_path / "mine").write_text(text)
    with pytest.raises(FileExistsError):
        export("classic/minimax", path, format="paths")
    assert path.read_text() == text


@pytest.mark.parametrize("feedback", ["black-white", "black-only", "wordle"])
@pytest.mark.parametrize("colors", [1, 3])
def test_paths_replace_paths(tmp_path, feedback, colors):
    export(
        build(Rules(pegs=2, colors=colors + (feedback == "black-only"), feedback=feedback)),
        path := tmp_path / "t.paths",
    )
    export("classic/minimax", path)
    assert len(path.read_text().splitlines()) == 1296
