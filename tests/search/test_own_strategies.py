"""A function as the strategy, `random`, and trying every opening."""

import json
import math
import pickle
import statistics

import pytest

import mmtree
from mmtree import BadInput, Infeasible, Rules
from tests import oracle

SMALL = Rules(pegs=3, colors=4)


def nodes_below(node):
    return [node, *(each for _, child in node.children() for each in nodes_below(child))]


def test_max_gives_knuths_tree():
    tree = mmtree.build(Rules(), strategy=max)
    assert oracle.games_of(tree) == oracle.games_of(mmtree.load("classic/minimax"))
    assert (tree.name, tree.figures["strategy"], tree.command) == ("classic/custom-max", "custom", None)


@pytest.mark.parametrize(
    "function",
    [
        lambda sizes: sum(size * math.sqrt(size) for size in sizes),
        lambda sizes: (-len(sizes), sizes),
        len,
        lambda sizes: 0,
    ],
    ids=["float", "tuple", "perverse", "constant"],
)
@pytest.mark.parametrize("rules", [SMALL, Rules(pegs=3, colors=4, no_repeats=True, guess_repeats=True)], ids=["", "n"])
def test_any_function_of_the_part_sizes(monkeypatch, rules, function):
    monkeypatch.setitem(oracle.COSTS, "custom", lambda sizes: function(tuple(sizes)))
    for consistent in False, True:
        tree = mmtree.build(rules, function, consistent=consistent)
        assert oracle.games_of(tree) == oracle.games(rules, "custom", consistent=consistent)


def test_a_functions_tree_is_like_any_other(tmp_path):
    tree = mmtree.build(SMALL, lambda sizes: sizes[0] ** 2, first="111")
    assert pickle.loads(pickle.dumps(tree)) == tree
    for name in "t.msgpack", "t.sqlite":
        mmtree.save(tree, tmp_path / name)
        mmtree.verify(loaded := mmtree.load(tmp_path / name))
        assert loaded.to_bytes() == tree.to_bytes()
    assert mmtree.advise(loaded, [("123", (1, 1))]).source == "computed"


@pytest.mark.parametrize("value", [None, math.nan, 1j])
def test_a_value_that_cannot_be_ranked_is_refused(value):
    with pytest.raises(BadInput, match=r"can be ranked, but for the sizes \("):
        mmtree.build(SMALL, lambda sizes: value)


def test_random_plays_possible_secrets_and_follows_its_seed(monkeypatch):
    trees = [mmtree.build(Rules(), "random", seed=seed) for seed in range(40)]
    assert statistics.mean(tree.mean for tree in trees) == pytest.approx(4.64, abs=0.05)
    assert len({tree.packed.nodes for tree in trees}) == 40
    assert all(node.could_be_secret for node in nodes_below(trees[7].book.root()))
    assert trees[7].command.endswith("--strategy random --seed 7")
    monkeypatch.setenv("MMTREE_KERNEL", "numpy")
    assert mmtree.build(Rules(), "random", seed=7).to_bytes() == trees[7].to_bytes()


def test_trying_openings_keeps_the_best(cli, tmp_path):
    report = json.loads(
        cli("build", "--game", "super", "--try-openings", "--json", "-o", tmp_path / "t.msgpack").stdout
    )
    assert (report["first"], report["total"], report["openings"]["11234"]) == ("11223", 179_704, 179_863)
    assert list(report["openings"]) == ["11111", "11112", "11122", "11123", "11223", "11234", "12345"]
    assert "--first 11223" in report["command"]


def test_openings_that_need_too_many_guesses(cli, tmp_path):
    shown = cli("build", "--strategy", "minimax", "--try-openings", "--max-guesses", "5", "-o", tmp_path / "t.msgpack")
    assert shown.stdout.splitlines()[1].split() == ["1122", "5,801", "4.4761"] and "no tree" in shown.stdout
    with pytest.raises(Infeasible, match="under minimax, no opening gives a tree"):
        mmtree.build(Rules(), "minimax", try_openings=True, max_guesses=4)
    with pytest.raises(BadInput, match="`first` is for one"):
        mmtree.build(Rules(), try_openings=True, first="1122")


def test_the_optimum_from_each_opening():
    rules = Rules(pegs=3, colors=3)
    totals = mmtree.build(rules, "optimal", try_openings=True).openings
    assert totals == {first: oracle.least_total(rules, first) for first in ("111", "112", "123")}


def test_progress_must_be_a_function():
    with pytest.raises(BadInput, match="`progress` must be a function"):
        mmtree.build(Rules(), progress=5)
