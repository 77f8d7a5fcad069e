import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

import mmtree_lookup
from mmtree import Rules, load, save
from mmtree.formats import sqlite
from mmtree.formats.schema import VIEWS
from mmtree.formats.sources import open_all, open_source
from mmtree.formats.targets import check_target
from mmtree.recipe import Recipe
from mmtree_lookup import BadTree
from mmtree_lookup.connection import _connect, explain
from mmtree_lookup.sqlite import APPLICATION_ID, checksum
from tests.formats.trees import ODD_RULES, answers, built, dawdler, sql, tiny

HEADER = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_journal_mode"


@pytest.fixture
def path(tmp_path):
    """A database with the tiny tree, under a name that a careless URI would mangle. Windows allows no ?."""
    path = tmp_path / ("é x=1#%41.sqlite" if os.name == "nt" else "é ?x=1#%41.sqlite")
    save(tiny(), path)
    return path


def forge(path, change):
    """Change rows, and give them true checksums."""
    ((start,),) = sql(path, change, "SELECT nodes_crc FROM mmtree_trees")
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, first in ("mmtree_nodes", start), ("mmtree_trees", 0):
            for *fields, crc in connection.execute(f"SELECT * FROM {table}").fetchall():
                connection.execute(f"UPDATE {table} SET crc = ? WHERE crc = ?", [checksum(fields, first), crc])


def test_trees_come_back_byte_for_byte(tmp_path):
    described = replace(tiny(), name='it\'s "é"; --', recipe=Recipe("optimal", seed=2**64 - 1), lower_bound=20)
    trees = [*map(built, ODD_RULES), load("classic/minimax"), dawdler(100), described]
    for tree in trees:
        save(tree, tmp_path / "t.DB")
    for tree in trees:
        assert load(tmp_path / "t.DB", tree.name).to_bytes() == tree.to_bytes()
        opened = open_source(tmp_path / "t.DB", tree.name)
        assert (opened.rules, opened.figures, opened.size) == (tree.rules, tree.figures, len(tree.to_bytes()))
        opened.book.check()


def test_the_same_tree_makes_the_same_file(path, tmp_path):
    save(tiny(), tmp_path / "again.sqlite")
    assert (tmp_path / "again.sqlite").read_bytes() == path.read_bytes()
    assert sql(path, HEADER) == [(APPLICATION_ID, 1, "delete")]


def test_a_person_can_query_it(path):
    rows = sql(path, "SELECT history, guess FROM mmtree_histories WHERE name = '2x3/minimax'")
    said = {history: answer[0] for history, answer in answers(tiny().book).items() if answer}
    assert dict(rows) == {" ".join(f"{g}={b},{w}" for g, (b, w) in history): said[history] for history in said}


def test_the_views_give_each_secret_and_each_trees_figures(path):
    save(replace(load("classic/optimal"), name="best"), path)
    save(replace(dawdler(3), finished=False), path)
    assert sql(path, "SELECT * FROM mmtree_figures ORDER BY name") == [
        ("2x3/minimax", 9, 24, 24 / 9, 4, 0, 1),
        ("best", 1296, 5625, 5625 / 1296, 6, 1, 1),
        ("crafted", 2, 4, 2.0, 3, 0, 0),
    ]
    assert sql(path, "SELECT * FROM mmtree_secrets WHERE guesses = 4 AND name != 'best'") == [("2x3/minimax", "32", 4)]
    assert sql(path, "SELECT count(DISTINCT secret), sum(guesses) FROM mmtree_secrets WHERE name = 'best'") == [
        (1296, 5625)
    ]


def test_the_views_need_no_trusted_schema(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        assert [len(database.execute(f"SELECT * FROM {view}").fetchall()) for view in VIEWS][1:] == [9, 1]


def test_a_released_database_is_read_unchanged_and_gains_the_views_when_written(tmp_path):
    released, path = (Path(__file__).parents[1] / "data/version-1.sqlite").read_bytes(), tmp_path / "t.sqlite"
    path.write_bytes(released)
    check_target(path)
    earlier = load(path)
    assert path.read_bytes() == released
    save(tiny(), path, "new")
    assert load(path, earlier.name) == earlier
    assert sql(path, "SELECT name, count(*) FROM mmtree_secrets GROUP BY name") == [(earlier.name, 9), ("new", 9)]


@pytest.mark.parametrize(
    "mine",
    [
        "TABLE mmtree_secrets (name, secret, guesses)",
        "VIEW MMTREE_FIGURES AS SELECT 1",
        "INDEX mmtree_rules ON mine (a)",
    ],
)
def test_a_users_own_table_view_or_index_of_one_of_our_names_is_named(mine, tmp_path):
    sql(tmp_path / "t.db", "CREATE TABLE mine (a)")
    sql(tmp_path / "t.db", f"CREATE {mine}")
    with pytest.raises(BadTree, match=f"its {mine.split()[0].lower()} mmtree_.* is not as this mmtree writes it"):
        save(tiny(), tmp_path / "t.db")


def test_a_path_that_starts_as_a_servers_does(path):
    start = "//?/" if os.name == "nt" else "//"
    with closing(_connect(start + path.as_posix().lstrip("/"), "mode=ro")) as database:
        assert database.execute("SELECT name FROM mmtree_trees").fetchall() == [("2x3/minimax",)]


def test_one_indexed_probe_a_turn(path):
    book, probes = mmtree_lookup.open(path), []
    book._database._handle.set_trace_callback(probes.append)
    assert book.next_guess([("11", (1, 0))]) == "12"
    assert len(probes) == 2
    assert "USING PRIMARY KEY (tree=? AND parent=? AND black=? AND white=?)" in str(
        sql(path, "EXPLAIN QUERY PLAN " + probes[1])
    )


def test_threads_share_a_book(path):
    book = mmtree_lookup.open(path)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answers, [book] * 40)) == [answers(tiny().book)] * 40


def test_names_pick_trees(path):
    save(tiny(), path, name="Other")
    assert [tree.name for tree in open_all(path)] == ["2x3/minimax", "Other"]
    assert load(path, "other").name == "Other"
    with pytest.raises(BadTree, match=r"holds 2 trees.*`name`.*2x3/minimax, Other"):
        load(path)
    with pytest.raises(BadTree, match="no tree named 'third'"):
        mmtree_lookup.open(path, "third")


def test_replacing_a_tree_spares_the_others_and_never_misleads_an_open_book(path):
    save(tiny(), path, name="other")
    replaced, spared = mmtree_lookup.open(path, "2x3/minimax"), mmtree_lookup.open(path, "other")
    one_node = built(Rules(pegs=1, colors=1))
    save(one_node, path, name="2x3/minimax")
    assert load(path, "2x3/minimax").rules == one_node.rules
    assert sql(path, "SELECT count(*) FROM mmtree_nodes WHERE tree = 1") == [(1,)]
    assert answers(spared) == answers(tiny().book)
    with pytest.raises(BadTree, match="replaced"):
        replaced.next_guess()


@pytest.mark.parametrize("header", [(0, 0, "delete"), (0, 7, "delete"), (1234, 7, "wal")])
def test_trees_sit_beside_a_users_own_tables(header, tmp_path):
    path = tmp_path / "app.db"
    pragmas = map("PRAGMA {} = {}".format, ["application_id", "user_version", "journal_mode"], header)
    sql(path, *pragmas, "CREATE TABLE trees (kind)", "CREATE TABLE nodes (id)", "INSERT INTO trees VALUES ('oak')")
    with pytest.raises(BadTree, match="no mmtree tables"):
        load(path)
    save(tiny(), path)
    assert load(path) == tiny()
    assert sql(path, HEADER) == [header]
    assert sql(path, "SELECT * FROM trees") == [("oak",)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (["DROP TABLE mmtree_nodes", "CREATE TABLE MMTREE_NODES (mine)"], "mmtree_nodes|damaged|no mmtree tables"),
        (["PRAGMA user_version = 2"], "version 2: upgrade"),
        (["PRAGMA application_id = 5", "UPDATE mmtree_trees SET version = 3"], "version 3: upgrade"),
    ],
)
def test_a_database_with_no_room_is_refused_and_left_alone(path, change, message):
    sql(path, *change)
    before = path.read_bytes()
    for attempt in load, mmtree_lookup.open, check_target, lambda path: save(tiny(), path):
        with pytest.raises(BadTree, match=message):
            attempt(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("text", ["x", "notes\n" * 100])
def test_a_file_that_is_no_database_is_left_alone(text, tmp_path):
    (tmp_path / "t.db").write_text(text)
    with pytest.raises(BadTree, match="not a SQLite database"):
        save(tiny(), tmp_path / "t.db")
    assert (tmp_path / "t.db").read_text() == text


def test_writers_that_start_together_all_land(tmp_path):
    tree, names, start = load("no-repeats/minimax"), list("abcd"), threading.Barrier(4)

    def add(name):
        start.wait()
        save(tree, tmp_path / "t.sqlite", name)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, names))
    assert [load(tmp_path / "t.sqlite", name) for name in names] == [replace(tree, name=name) for name in names]
    assert [file.name for file in tmp_path.iterdir()] == ["t.sqlite"]


def test_a_writer_waits_for_a_lock_but_not_for_ever(path, monkeypatch):
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch, pytest.raises(OSError, match="locked"):
            patch.setattr(sqlite, "PATIENCE_SECONDS", 0)
            save(tiny(), path, "late")
        threading.Timer(1.2, other.commit).start()
        save(tiny(), path, "patient")
    assert [tree.name for tree in open_all(path)] == ["2x3/minimax", "patient"]


def test_no_damaged_byte_and_no_cut_gives_a_wrong_answer(path):
    # Small pages, and only the tables that this tree needs, make for few bytes that hold nothing.
    unused = *(f"DROP VIEW {view}" for view in VIEWS), "DROP TABLE mmtree_rules", "DROP TABLE mmtree_nodes_2"
    sql(path, *unused, "PRAGMA page_size = 512", "VACUUM")
    data, refused = path.read_bytes(), 0
    flipped = [data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :] for at in range(len(data))]
    for number, damaged in enumerate(flipped + [data[:length] for length in range(0, len(data), 37)]):
        path.unlink()
        path.write_bytes(damaged)
        try:
            assert_true_or_refused(mmtree_lookup.open(path).root(), tiny().book.root())
            assert number % 7 or load(path) == tiny()
        except BadTree:
            refused += 1
    assert refused > 500


def assert_true_or_refused(node, truth):
    assert (node.guess, node.remaining, node._mask) == (truth.guess, truth.remaining, truth._mask)
    for reply, child in truth.children():
        with suppress(BadTree):
            assert_true_or_refused(node.child(*reply), child)


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM mmtree_nodes WHERE id = 2",
        "UPDATE mmtree_nodes SET guess = '11' WHERE id = 2",
        "UPDATE mmtree_nodes SET mask = mask - 1 WHERE id = 1",
        "UPDATE mmtree_trees SET symbols = '321'",
    ],
)
def test_an_edited_row_is_an_error(path, change):
    sql(path, change)
    with pytest.raises(BadTree, match="damaged"):
        mmtree_lookup.open(path).next_guess([("11", (0, 0))])


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE mmtree_nodes SET id = 1 WHERE id = 2",
        "UPDATE mmtree_nodes SET id = 3 WHERE id = 2",
        "UPDATE mmtree_nodes SET guess = '<b' WHERE id = 2",
        "UPDATE mmtree_nodes SET guess = x'3131' WHERE id = 2",
        "UPDATE mmtree_nodes SET remaining = 'many' WHERE id = 2",
        "UPDATE mmtree_nodes SET remaining = 2 WHERE id = 2",
        "UPDATE mmtree_nodes SET mask = -1 WHERE id = 2",
        "UPDATE mmtree_nodes SET mask = mask - 1 WHERE id = 1",
        "UPDATE mmtree_nodes SET parent = 1, black = 0, white = 1 WHERE id = 3",
        "INSERT INTO mmtree_nodes SELECT tree, 0, 1, 0, 10, guess, remaining, mask, 0 FROM mmtree_nodes WHERE id = 9",
        "UPDATE mmtree_trees SET pegs = 1000000000",
    ],
)
def test_false_rows_with_true_checksums(path, change):
    forge(path, change)
    for attempt in load, lambda path: mmtree_lookup.open(path).check():
        with pytest.raises(BadTree):
            attempt(path)


@pytest.mark.parametrize("about", ["'[]'", "'{'", "'{}'", f"'{'[' * 5000}'", "replace(about, '2, 5', '3, 4')"])
def test_false_descriptions_with_true_checksums(path, about):
    forge(path, f"UPDATE mmtree_trees SET about = {about}")
    assert mmtree_lookup.open(path).next_guess() == "11"
    with pytest.raises(BadTree):
        load(path)


def test_an_endless_view_is_not_run(path):
    endless = "WITH RECURSIVE n (name) AS (SELECT 1 UNION ALL SELECT name FROM n) SELECT name FROM n"
    sql(path, "DROP TABLE mmtree_trees", f"CREATE VIEW mmtree_trees AS {endless}")
    with pytest.raises(BadTree, match="no mmtree tables"):
        load(path)


@pytest.mark.parametrize(("code", "kind"), [(sqlite3.SQLITE_IOERR, BadTree), (sqlite3.SQLITE_IOERR_READ, OSError)])
def test_a_cut_last_page_is_not_blamed_on_the_disk(code, kind):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = code
    assert isinstance(explain(error, "trees.sqlite"), kind)
