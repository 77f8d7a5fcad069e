"""A book is right in every thread and process, and reading a database never costs its app a lock."""

import multiprocessing
import os
import pickle
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest

import mmtree
import mmtree_lookup
from mmtree import BadTree, Rules
from mmtree.formats.sources import open_all
from mmtree.formats.targets import check_target
from tests.formats.trees import sql, tiny

KNUTH = mmtree.load("classic/minimax")
# Each leads to another block of the file, so that no lookup is answered from the last one's.
HISTORIES = [[("1122", reply)] for reply, _ in KNUTH.book.root().children()] * 20
GUESSES = [KNUTH.book.next_guess(history) for history in HISTORIES]

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")


@pytest.fixture(params=["t.msgpack", "t.sqlite"])
def path(request, tmp_path):
    mmtree.save(KNUTH, tmp_path / request.param)
    return tmp_path / request.param


def play(book):
    assert [book.next_guess(history) for history in HISTORIES] == GUESSES


def play_in_forks(book):
    children = [multiprocessing.get_context("fork").Process(target=play, args=[book], daemon=True) for _ in range(3)]
    for child in children:
        child.start()
    play(book)
    for child in children:
        child.join(60)
    assert [child.exitcode for child in children] == [0, 0, 0]


@pytest.mark.parametrize("has_pread", [True, False])
def test_threads(path, has_pread, monkeypatch):
    if not has_pread:
        monkeypatch.delattr(os, "pread", raising=False)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(play, [mmtree_lookup.open(path)] * 4))


def test_forks_while_a_thread_looks_up(path):
    book, done = mmtree_lookup.open(path), threading.Event()

    def keep_playing():
        while not done.is_set():
            play(book)

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(keep_playing)
        try:
            play_in_forks(book)
        finally:
            done.set()
        playing.result()


def test_forks_of_a_book_whose_file_is_gone(path):
    book = mmtree_lookup.open(path)
    path.unlink()
    play_in_forks(book)


def test_spawned_processes(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    book = mmtree_lookup.open(path.name)
    monkeypatch.undo()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(book.next_guess, HISTORIES) == GUESSES


def test_nodes_cursors_and_trees_pickle(path):
    book = mmtree_lookup.open(path)
    node, cursor, tree = pickle.loads(pickle.dumps([book.root(), book.cursor(), open_all(path)[0]]))
    assert node.child(1, 0).guess == cursor.reply(1, 0) == tree.book.next_guess([("1122", (1, 0))]) == "1344"


def test_a_pickled_book_never_plays_the_tree_that_replaced_its_own(path):
    pickled = pickle.dumps(mmtree_lookup.open(path))
    mmtree.save(mmtree.load("classic/entropy"), path, KNUTH.name)
    if path.suffix == ".msgpack":
        play(pickle.loads(pickled))
    else:
        with pytest.raises(BadTree, match="replaced"):
            pickle.loads(pickled).next_guess()


def write_from_another_process(path):
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0, isolation_level=None).execute('BEGIN IMMEDIATE')"
    return subprocess.run([sys.executable, "-S", "-c", code, path], capture_output=True, text=True).stderr


def read_in_every_way(path):
    for read in mmtree_lookup.open, mmtree.load, open_all, check_target, lambda at: mmtree.import_paths(at, Rules()):
        with suppress(BadTree):
            read(path)


@pytest.mark.parametrize("state", ["with a tree", "with bytes after its last page", "empty"])
def test_an_apps_write_lock_holds(state, tmp_path):
    path = tmp_path / "app.db"
    if state != "empty":
        mmtree.save(tiny(), path)
        path.write_bytes(path.read_bytes() + b"\n" * (state != "with a tree"))
    with closing(sqlite3.connect(path)) as app:
        app.execute("BEGIN IMMEDIATE")
        read_in_every_way(path)
        assert "locked" in write_from_another_process(path)
    assert write_from_another_process(path) == ""


def test_an_apps_commit_to_a_write_ahead_log_lasts(tmp_path):
    path = tmp_path / "app.db"
    # A connection that believes itself the last one deletes the log as it closes.
    visit = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); print(*c.execute('SELECT * FROM mine')); c.close()"
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE mine (x)")
    with closing(sqlite3.connect(path, isolation_level=None)) as app:
        app.execute("INSERT INTO mine VALUES (1)")
        mmtree.save(tiny(), path)
        read_in_every_way(path)
        subprocess.run([sys.executable, "-S", "-c", visit, path], check=True)
        app.execute("INSERT INTO mine VALUES (2)")
        assert subprocess.check_output([sys.executable, "-S", "-c", visit, path], text=True).split() == ["(1,)", "(2,)"]


def test_a_msgpack_file_of_the_size_of_a_database(tmp_path):
    tree = next(tree for n in range(512) if len((tree := replace(tiny(), name="x" * n)).to_bytes()) == 512)
    mmtree.save(tree, tmp_path / "t.msgpack")
    assert mmtree.load(tmp_path / "t.msgpack") == tree
    without_sqlite = "import sys, mmtree_lookup as m; sys.modules['_sqlite3'] = None; print(m.open(sys.argv[1]).pegs)"
    assert subprocess.check_output([sys.executable, "-c", without_sqlite, tmp_path / "t.msgpack"]).split() == [b"2"]
