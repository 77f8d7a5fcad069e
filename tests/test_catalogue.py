import shlex

import pytest

import mmtree
from mmtree import catalogue
from scripts.catalogue import ENTRIES

# Published least totals. The blank makes `blanks` the game of 4 pegs and 7 colours.
TOTALS = {
    "classic/optimal": 5625,
    "classic/optimal-within-5": 5626,
    "no-repeats/optimal": 1446,
    "blanks/optimal": 11228,
    "bulls-and-cows/optimal": 26274,
    "super/optimal": 178_292,  # not published: see docs/optima.md
}


def test_the_script_knows_every_tree():
    assert sorted(entry.name for entry in ENTRIES) == catalogue.names()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_each_tree_is_sound_and_current(entry):
    tree = mmtree.load(entry.name)
    assert mmtree.verify(tree)["name"] == entry.name
    assert tree.total == TOTALS.get(entry.name, tree.total)
    assert tree.proved_optimal == (tree.recipe.strategy == "optimal")
    flags = shlex.split(tree.command)
    assert all(str(value) in flags for value in entry.options.values())
    if not entry.slow:
        assert entry.build().to_bytes() == catalogue.read(entry.name)


@pytest.mark.parametrize("name", ["super/lookahead", "super/optimal"])
def test_five_pegs_are_below_the_best_published_total_and_won_within_seven(name):
    best = mmtree.load(name)
    assert best.total <= 178_500 and len(best.distribution) == 7


def test_no_tree_beats_its_games_optimum():
    totals = {name: mmtree.load(name).total for name in catalogue.names()}
    assert all(total >= totals[f"{name.partition('/')[0]}/optimal"] for name, total in totals.items())
