import csv
import io
import json
import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

import mmtree
from mmtree.cli.output import fixed, print_table

ROWS = [["tree", "total", "mean", "on 6"], ["classic/minimax", 5801, fixed(4.476, 4), None]]


@pytest.fixture
def printed(capsys):
    def table(rows, table_format):
        print_table(rows, table_format)
        return capsys.readouterr().out.splitlines()

    return table


def test_each_format(printed):
    assert printed(ROWS, "text") == ["tree             total    mean  on 6", "classic/minimax  5,801  4.4760"]
    assert printed(ROWS, "csv") == ["tree,total,mean,on 6", "classic/minimax,5801,4.4760,"]
    assert printed(ROWS, "markdown") == [
        "| tree            | total |   mean | on 6 |",
        "| :-------------- | ----: | -----: | ---: |",
        "| classic/minimax | 5,801 | 4.4760 |      |",
    ]
    assert printed(ROWS, "latex") == [
        *[r"\begin{tabular}{lrrr}", r"\hline", r"tree            & total &   mean & on 6 \\", r"\hline"],
        *[r"classic/minimax & 5,801 & 4.4760 &      \\", r"\hline", r"\end{tabular}"],
    ]


@pytest.mark.parametrize(
    ("table_format", "name", "written"),
    [
        ("markdown", r"a|b *c* <i> [d](e) `f` _1_ \&", r"| a\|b \*c\* \<i\> \[d\](e) \`f\` \_1\_ \\\& |"),
        ("latex", r"[5%] a&b_c #1 $x^2$ --", r"{[}5\%] a\&b\_c \#1 \$x\textasciicircum{}2\$ -{}- \\"),
        ("latex", r"*\input{x}~<", r"{*}\textbackslash{}input\{x\}\textasciitilde{}\textless{} \\"),
        ("csv", 'a,"b"', '"a,""b"""'),
    ],
)
def test_names_stay_text(printed, table_format, name, written):
    assert written in printed([["x"], [name]], table_format)


def test_a_spreadsheet_is_told_what_is_text(printed):
    changed = ["=1+1", "+x", "-x", "@SUM(A1)", " =A1", "0123", "1E23", "3/4", "1-2", "1.50", "MAR1", "TRUE", "1" * 16]
    kept = ["classic/minimax", "1122", "4x6", "CRANE", "MARCH", "11BB", "5x8-no-repeats/entropy", "1_2_"]
    assert printed([[name] for name in changed + kept], "csv") == [f"'{name}" for name in changed] + kept


def test_stats_takes_patterns(cli, tmp_path):
    rows = list(csv.DictReader(io.StringIO(cli("stats", "Classic/m*", "--format", "CSV").stdout)))
    assert [(row["tree"], row["total"]) for row in rows] == [
        ("classic/minimax", "5801"),
        ("classic/most-parts", "5668"),
    ]
    for name in ["a1", "a2", "b1"]:
        mmtree.save(mmtree.build(mmtree.Rules(pegs=2)), tmp_path / "trees.sqlite", name)
    assert re.findall(r"(?m)^\w\d", cli("stats", "*.sqlite", "--name", "a*").stdout) == ["a1", "a2"]
    assert "no file or catalogue tree matches nowhere/*" in cli("stats", "nowhere/*", status=1).stderr


def test_a_tree_that_was_cut_short_says_so(cli, tmp_path):
    mmtree.save(replace(mmtree.load("classic/optimal"), finished=False), tmp_path / "trees.sqlite")
    assert "classic/optimal (cut short)" in cli("list", "trees.sqlite").stdout
    done = cli("stats", "trees.sqlite", "--format", "markdown", "--chart", "chart.svg", "--title", "Mine & yours")
    chart = (tmp_path / "chart.svg").read_text("utf-8")
    assert "classic/optimal (cut short)" in done.stdout and "(cut short)" in chart and "Mine &amp; yours" in chart


def test_a_grid_marks_what_is_proved(cli):
    arguments = "table", "--pegs", "2-3", "--colors", "2,6", "--strategy", "knuth", "--strategy", "optimal"
    lines = [re.split(r"\s{2,}", line) for line in cli(*arguments, "--time-limit", 100).stdout.splitlines()]
    assert lines[0] == ["strategy", "pegs", "2 colours", "6 colours"]
    assert [line[:2] for line in lines[1:3]] == [["minimax", "2"], ["minimax", "3"]] and "*" not in str(lines[1:3])
    assert [re.findall(r"(\d+)\*", str(line)) for line in lines[3:5]] == [["8", "132"], ["18", "854"]]


def test_trees_are_kept_and_not_built_again(cli, tmp_path):
    arguments = "table", "--pegs", "2-4", "--colors", "3", "--no-repeats", "-o", "t.sqlite"
    rules = mmtree.Rules(pegs=2, colors=3, no_repeats=True)
    mmtree.save(mmtree.build(rules), tmp_path / "t.sqlite", "stored")
    mmtree.save(mmtree.build(rules, first="23"), tmp_path / "t.sqlite", "another recipe")
    figures = json.loads(cli(*arguments, "--json").stdout)
    assert [tree["name"] for tree in figures] == ["stored", "3x3-no-repeats/entropy"]
    assert figures[1] == mmtree.load(tmp_path / "t.sqlite", "3x3-no-repeats/entropy").figures
    written = (tmp_path / "t.sqlite").read_bytes()
    rows = list(csv.DictReader(io.StringIO(cli(*arguments, "--format", "csv").stdout)))
    assert [int(row["total"]) for row in rows] == [tree["total"] for tree in figures]
    assert (tmp_path / "t.sqlite").read_bytes() == written


def test_a_grid_marks_what_is_cut_short_or_not_found(cli):
    said = cli("table", "--game", "super", "--strategy", "optimal", "--time-limit", 0.01).stdout
    assert re.search(r"optimal +5 +[\d,]+\? \(\d+\)", said) and "cut short" in said and "*" not in said
    said = cli("table", "--pegs", 2, "--colors", "2,6", "--strategy", "minimax", "--max-guesses", 3).stdout
    assert re.search(r"8 \(3\) +none found", said)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--pegs", "5-2"], "--pegs takes numbers"), (["-o", "t.msgpack"], "ends in .sqlite")],
)
def test_wrong_usage_of_table(cli, arguments, message):
    assert message in cli("table", *arguments, status=2).stderr


def test_a_grid_of_least_worst_cases(cli):
    arguments = "table", "--pegs", 2, "--colors", "2,6", "--strategy", "optimal", "--max-guesses"
    assert re.search(r"8\* \(3\) +impossible", cli(*arguments, 3).stdout)
    assert re.search(r"8\* \(3\) +132\* \(5\)", cli(*arguments, "least").stdout)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_a_signal_ends_the_table_and_keeps_the_best_tree(tmp_path):
    arguments = "table", "--pegs", "5", "--colors", "7-8", "--strategy", "optimal", "-j1", "-o", "t.sqlite"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "mmtree", *arguments], cwd=tmp_path, **pipes) as table:
        progress = next(line for line in table.stderr if "best" in line)
        table.send_signal(signal.SIGTERM)
        said, _ = table.communicate(timeout=60)
    assert "tree 1 of 2, 5x7/optimal" in progress and table.returncode
    assert f"{mmtree.load(tmp_path / 't.sqlite').total:,}? (" in said and "8 colours" not in said


def test_the_least_worst_case_implies_a_search(cli):
    (figures,) = json.loads(cli("table", "--pegs", 2, "--colors", 3, "--max-guesses", "least", "--json").stdout)
    assert (figures["strategy"], figures["total"], figures["max"]) == ("optimal", 21, 3)
