import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mmtree import load, save
from mmtree_lookup.render import chart, draw
from tests.lookup.render.svgs import assert_shows, cards, texts, walk

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "file", "nodes"),
    [
        ([], "classic-minimax.svg", 13),
        (["red red blue blue", "3W", "--depth", "ALL"], "classic-minimax-1122-0-3-depth-all.svg", 21),
        (["--secret", "3 6 3 2"], "classic-minimax-secret-3632.svg", 44),
        (["--secret", "3632", "--top", "0"], "classic-minimax-secret-3632-top-0.svg", 5),
        (["--fit", "85mm", "--bare", "--theme", "dark"], "classic-minimax-fit-85mm-bare-theme-dark.svg", 13),
    ],
)
def test_writes_a_named_file_and_prints_its_path(cli, tmp_path, arguments, file, nodes):
    assert cli("render", "classic/minimax", *arguments).stdout == file + "\n"
    assert len(cards(ElementTree.parse(tmp_path / file))) == nodes


@pytest.mark.parametrize(
    ("flags", "file", "words"),
    [
        ([], "classic-minimax-sheet.svg", "Every guess"),
        (["--depth", 2], "classic-minimax-sheet-depth-2.svg", "guess 2"),
    ],
)
def test_a_sheet_is_as_deep_as_fits_unless_a_depth_is_given(cli, tmp_path, flags, file, words):
    assert cli("render", "classic/minimax", "--sheet", *flags).stdout == file + "\n"
    assert words in texts(ElementTree.parse(tmp_path / file))[2]


def test_each_wordle_reply_has_a_file_of_its_own(cli):
    cli("build", "--pegs", 2, "--colors", 3, "--feedback", "wordle", "--name", "marks", "-o", "tree.msgpack")
    assert cli("render", "tree.msgpack", "12=G-").stdout == "marks-12-G_.svg\n"


def test_sqlite_to_standard_output(cli, tmp_path):
    save(load("no-repeats/entropy"), tmp_path / "trees.sqlite")
    svg = ElementTree.fromstring(cli("render", "trees.sqlite", "--depth", "3", "-o", "-").stdout)
    assert_shows(svg, walk(load("no-repeats/entropy").book.root(), 3))


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["classic/minimax", "--depth", "0"], 2, "from 1 up"),
        (["classic/minimax", "--depth", "2", "--overview"], 2, "choose one"),
        (["classic/minimax", "--sheet", "--secret", "1234"], 2, "--sheet, --secret and --overview are different"),
        (["super/minimax", "--sheet", "--depth", "4"], 1, "use --depth 3"),
        (["classic/minimax", "--palette", "red,blue"], 2, "needs 6 colours"),
        (["classic/minimax", "-o", "knuth.jpg"], 2, "use .svg"),
        (["classic/minimax", "1234=1,0"], 1, "plays 1122"),
        (["classic/minimax", "1122=1,3"], 3, "no secret fits"),
        (["super/minimax", "--depth", "all"], 1, "limit of 6,000: use --depth 4"),
        (["classic/minimax", "--depth", "3", "--fit", "85mm"], 1, "use --depth 2 or --top 4"),
        (["classic/minimax", "--overview", "--fit", "1in"], 1, "use --fit "),
        (["classic/minimax", "--fit", "85"], 2, "--fit is a width such as 85mm"),
        (["classic/minimax", "--top", "few"], 2, "--top is a whole number from 0 up, or all"),
        (["classic/minimax", "--overview", "--top", "3"], 2, "leave out --top"),
    ],
)
def test_refusals_are_a_line_and_write_nothing(cli, tmp_path, arguments, status, complaint):
    (line,) = cli("render", *arguments, status=status).stderr.splitlines()
    assert complaint in line
    assert not list(tmp_path.iterdir())


def test_the_flags_are_the_arguments_of_draw(cli):
    flags = ["--fit", "3.3in", "--top", "ALL", "--theme", "auto", "--title", "", "-o", "-"]
    expected = draw(load("classic/minimax"), fit="3.3in", top="all", theme="auto", title="")
    assert cli("render", "classic/minimax", *flags).stdout == expected.svg()


def test_a_chart_takes_a_label_for_each_tree(cli, tmp_path):
    tree = load("classic/minimax")
    save(replace(tree, finished=False), tmp_path / "short.msgpack")
    command = ["stats", "classic/minimax", "short.msgpack", "--label", "Knuth"]
    cli(*command, "--label", "Mine", "--fit", "85mm", "--bare", "--theme", "dark", "--chart", "c.svg")
    expected = chart({"Knuth": tree, "Mine (cut short)": tree}, fit="85mm", bare=True, theme="dark")
    assert (tmp_path / "c.svg").read_text("utf-8") == expected.svg()
    assert "once for each of classic/minimax, " in cli(*command, "--chart", "c.svg", status=2).stderr
    assert "add --chart" in cli(*command, status=2).stderr


@pytest.mark.parametrize("command", [["render", "tree.svg", "-o"], ["stats", "tree.svg", "--chart"]])
def test_a_picture_does_not_replace_its_tree(cli, tmp_path, command):
    data = load("classic/minimax").to_bytes()
    (tmp_path / "tree.svg").write_bytes(data)
    assert "choose another name" in cli(*command, "tree.svg", status=1).stderr
    assert (tmp_path / "tree.svg").read_bytes() == data


def test_export_writes_the_whole_tree_as_dot(cli, tmp_path):
    cli("export", "classic/minimax", "--format", "dot", "-o", "knuth.dot")
    source = (tmp_path / "knuth.dot").read_text()
    nodes = walk(load("classic/minimax").book.root()).values()
    assert sorted(re.findall(r"guess=(\d+) remaining=(\d+)", source)) == sorted(
        (node.guess, str(node.remaining)) for node in nodes
    )
    assert source.count(" -> ") == 1377


def test_the_docs_pictures_are_current(tmp_path):
    def files(folder):
        return {file.name: file.read_text("utf-8") for file in folder.glob("*.svg")}

    subprocess.run([sys.executable, ROOT / "scripts" / "pictures.py", tmp_path], check=True, capture_output=True)
    drawn = files(tmp_path)
    assert "knuth.svg" in drawn
    assert drawn == files(ROOT / "docs" / "pictures"), "run scripts/pictures.py"
