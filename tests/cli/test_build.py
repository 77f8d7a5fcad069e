import json
import re
import shlex

import pytest

import mmtree
from mmtree.cli.notes import describe


def test_the_first_command(cli, tmp_path):
    done = cli("build", "--strategy", "entropy", "--colors", "6", "--pegs", "4")
    assert all(words in done.stdout for words in ["exhaustive", "5,722", "classic-entropy.msgpack"])
    assert cli("next", "classic-entropy.msgpack").stdout.startswith("1234\n")


@pytest.mark.parametrize(
    ("flags", "path"),
    [
        ("--game hit-and-blow --strategy knuth --first 1-1-2-2", "hit-and-blow-minimax-first-1122"),
        ("--symbols RgB --blanks --no-repeats --consistent", "4x3-RgB-no-repeats-blanks-entropy-consistent"),
        ("--pegs 2 --colors 10 --no-leading-zero --sample 5 --seed 3", "2x10-no-leading-zero-entropy-sampled-5-seed-3"),
        ("--colors 3 --strategy lookahead --width 2 --max-guesses 4", "4x3-lookahead-width-2-within-4"),
    ],
)
def test_a_tree_records_the_command_that_writes_the_same_bytes(cli, tmp_path, flags, path):
    figures = json.loads(cli("build", *flags.split(), "--json").stdout)
    assert figures["path"] == path + ".msgpack"
    cli(*shlex.split(figures["command"])[1:], "--jobs", "1", "-o", "again.msgpack")
    assert (tmp_path / "again.msgpack").read_bytes() == (tmp_path / figures["path"]).read_bytes()


def test_large_games_are_sampled_unless_told_otherwise():
    def sample(pegs, colors, exhaustive=False):
        rules = mmtree.Rules(pegs=pegs, colors=colors)
        return mmtree.recipe.recipe_for(rules, "entropy", None, False, None, None, exhaustive, None, None).sample

    assert (sample(5, 16), sample(5, 17), sample(5, 17, exhaustive=True)) == (None, 100, None)


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("--strategy best", 2, "choose from minimax"),
        ("--game mega", 2, "choose from classic"),
        ("--sample 0", 2, "--sample"),
        ("--sample 5 --exhaustive", 2, "drop one"),
        ("--sample 5 --seed -1", 2, "--seed"),
        ("--strategy optimal --sample 5", 2, "one-step"),
        ("--width 3", 2, "lookahead"),
        ("--time-limit 3", 2, "lookahead and optimal"),
        ("--strategy optimal --time-limit nan", 2, "--time-limit"),
        ("--jobs 0", 2, "--jobs"),
        ("--no-repeats --first 1122", 2, "--guess-repeats"),
        ("--game hit-and-blow --first 1122 --consistent", 2, "cannot be the secret"),
        ("-o tree.txt", 2, ".msgpack"),
        ("--pegs 8 --colors 8 --exhaustive -o nowhere/tree.msgpack", 1, "folder"),
        ("--game super --strategy optimal --checkpoint nowhere/c", 1, "folder"),
        ("--game super --strategy optimal --checkpoint t.msgpack -o ./t.msgpack", 2, "same file"),
        ("--pegs 9 --colors 36", 1, "past the limit"),
        ("--strategy optimal --max-guesses 4", 1, "this is proved"),
    ],
)
def test_refusals(cli, tmp_path, flags, status, cause):
    assert cause in cli("build", *flags.split(), status=status).stderr
    assert not list(tmp_path.iterdir())


def test_the_slow_path_says_so_once(cli):
    slow = {"MMTREE_KERNEL": "numpy"}
    assert cli("build", "--colors", "3", env=slow).stderr.count("slow") == 1
    assert "numpy" in cli("--version", env=slow).stdout


def test_progress_estimates_the_time_left():
    assert describe(mmtree.Progress("building", 0.25), elapsed=60) == "building: 25%, about 3 min left"


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("build --first 1122 --first=1123", "--first"),
        ("build --strategy minimax --strategy entropy", "--strategy"),
        ("build --no-repeats --repeats", "--no-repeats/--repeats"),
        ("analyze --secrets a --secrets b", "--secrets"),
        ("export classic/minimax -o a.h --output b.h", "-o/--output"),
        ("next --colors 5 --colours 6", "--colors/--colours"),
    ],
)
def test_a_repeated_flag_is_refused(cli, tmp_path, command, flag):
    assert f"error: {flag} is given 2 times" in cli(*command.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_lone_secret_has_a_true_lower_bound(cli):
    for strategy in "lookahead", "optimal":
        flags = "--pegs", 1, "--symbols", "01", "--no-leading-zero", "--strategy", strategy, "-o", "one.msgpack"
        assert json.loads(cli("build", *flags, "--json").stdout)["lower_bound"] == 1
        cli("verify", "one.msgpack", "--prove")


def test_the_help_has_headings(cli):
    sections = re.findall(r"(?m)^(\w[\w ]*):\n  (-[-\w]+)", cli("build", "--help").stdout)
    assert sections == [
        ("The game", "--game"),
        ("The strategy", "--strategy"),
        ("Long searches", "--time-limit"),
        ("The output", "-o"),
    ]
