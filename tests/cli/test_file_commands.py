"""`stats`, `list`, `verify`, `export` and `import`, as a user runs them."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from mmtree import catalogue, load, save
from mmtree.recipe import Recipe
from tests.formats.trees import tiny

MMTREE = [sys.executable, "-m", "mmtree"]


@pytest.fixture
def database(tmp_path):
    for name in "one", "two":
        save(tiny(), tmp_path / "t.sqlite", name)
    return "t.sqlite"


def test_stats_sets_trees_side_by_side(cli, database, tmp_path):
    rows = [
        row.split() for row in cli("stats", "classic/knuth", database, database, "--chart", "c.svg").stdout.split("\n")
    ]
    assert rows[1] == ["classic/minimax", "1122", "1,296", "5,801", "4.4761", "5", "1", "6", "62", "533", "694"]
    assert [row[:2] for row in rows[2:-1]] == [["one", "11"], ["two", "11"], ["one", "(2)"], ["two", "(2)"]]
    assert "two (2)" in (tmp_path / "c.svg").read_text(encoding="utf-8")
    trees = json.loads(cli("stats", database, "classic/minimax", "--name", "two", "--json").stdout)
    assert [(tree["name"], tree["total"]) for tree in trees] == [("two", 24), ("classic/minimax", 5801)]


def test_list(cli, database):
    rows = {name: cells for name, *cells in map(str.split, cli("list").stdout.splitlines()[1:])}
    assert list(rows) == catalogue.names()
    assert rows["classic/minimax"] == ["4.4761", "5", f"{len(catalogue.read('classic/minimax')):,}"]
    trees = json.loads(cli("list", database, "--json").stdout)
    assert [(tree["name"], tree["max"]) for tree in trees] == [("one", 4), ("two", 4)]


def test_verify(cli, tmp_path):
    assert json.loads(cli("verify", "classic/minimax", "--json").stdout)["distribution"] == [1, 6, 62, 533, 694]
    save(replace(tiny(), recipe=Recipe("minimax", max_guesses=2)), tmp_path / "t.msgpack")
    assert "within 2 guesses, but takes 4" in cli("verify", "t.msgpack", status=1).stderr
    assert "gone.msgpack: no such file" in cli("verify", "gone.msgpack", status=1).stderr


def test_export_and_import_through_a_pipe(cli, tmp_path):
    games = cli("export", "no-repeats/minimax", "--format", "paths").stdout
    cli("import", "-", "--game", "no-repeats", "-o", "t.msgpack", "--name", "mine", stdin=games)
    tree = load(tmp_path / "t.msgpack")
    assert (tree.name, tree.packed) == ("mine", load("no-repeats/minimax").packed)
    refusal = cli("import", "-", "-o", "u.msgpack", stdin="1122=4,0\n1122=1,0 1123=4,0\n", status=1)
    assert "standard input: line 2: 1122=1,0 is false" in refusal.stderr
    assert not (tmp_path / "u.msgpack").exists()


def test_export_picks_and_renames(cli, database, tmp_path):
    cli("export", database, "--name", "two", "--as", "2x3/minimax", "-o", "t.MsgPack")
    assert (tmp_path / "t.MsgPack").read_bytes() == tiny().to_bytes()
    assert "use --as" in cli("export", "t.MsgPack", "--name", "three", "-o", database, status=2).stderr
    cli("export", "t.MsgPack", "--as", "three", "-o", database)
    assert load(tmp_path / database, "three").rules == tiny().rules


def test_exports_are_utf_8_whatever_the_terminal(cli, tmp_path):
    save(tiny(), tmp_path / "t.msgpack", "é★")
    ascii_terminal = {"PYTHONIOENCODING": "ascii"}
    cli("export", "t.msgpack", "-o", "t.dot")
    printed = cli("export", "t.msgpack", "--format", "dot", env=ascii_terminal).stdout
    assert printed == (tmp_path / "t.dot").read_text(encoding="utf-8")
    assert "é★" in printed
    assert "??" in cli("stats", "t.msgpack", env=ascii_terminal).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "add -o FILE, or --format"),
        (["--format", "yaml"], "no format 'yaml'"),
        (["--format", "msgpack"], "add -o FILE.msgpack"),
        (["-o", "t.xyz"], "add --format"),
    ],
)
def test_export_usage(cli, arguments, message):
    assert message in cli("export", "classic/minimax", *arguments, status=2).stderr


@pytest.mark.parametrize("output", [[], ["-o", "/dev/stdout"]])
def test_a_closed_pipe_ends_an_export_quietly(output):
    command = [*MMTREE, "export", "super/minimax", "--format", "paths", *output]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"11234=5,0\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_two_builds_into_one_file_at_once(tmp_path):
    command = [*MMTREE, "build", "--pegs", "3", "-o", tmp_path / "t.sqlite", "--strategy"]
    builds = [subprocess.Popen([*command, strategy]) for strategy in ("minimax", "entropy")]
    assert [build.wait() for build in builds] == [0, 0]
    assert [load(tmp_path / "t.sqlite", name).rules.pegs for name in ("3x6/minimax", "3x6/entropy")] == [3, 3]
