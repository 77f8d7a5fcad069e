import shlex

import pytest

import mmtree
from mmtree import catalogue
from scripts.catalogue import ENTRIES

STRATEGIES = "minimax", "entropy", "expected-size", "most-parts", "simple", "optimal"
# No total here comes from mmtree, but for the optimum of super, which docs/optima.md proves.
# - The first five columns are from an independent solver. Its classic totals are those of Knuth (1977) and Kooi (2005).
#   The mmstrat solver agrees on bulls-and-cows but for entropy, and on expected-size and most-parts for super.
# - The optima of classic and blanks, which is 4 pegs and 7 colours, are from Koyama and Lai (1993) and Ville (2013).
#   Those of no-repeats and bulls-and-cows are from mmstrat, and 5,626 is from arfst23/Mastermind.
# - For hit-and-blow, most-parts and simple are from `oracle.games`, and the optimum from a separate, plain search.
TABLE = {
    "classic": (5801, 5722, 5696, 5668, 7471, 5625),
    "no-repeats": (1490, 1450, 1459, 1457, 1493, 1446),
    "hit-and-blow": (1485, 1440, 1453, 1452, 1493, 1435),
    "blanks": (11613, 11378, 11409, 11388, 15548, 11228),
    "bulls-and-cows": (27139, 26424, 26551, 26751, 28024, 26274),
    "super": (183966, 179863, 180287, 181834, 250116, 178292),
}
TOTALS = {
    f"{game}/{strategy}": total for game, row in TABLE.items() for strategy, total in zip(STRATEGIES, row, strict=True)
} | {"classic/optimal-within-5": 5626}
# No other program builds these trees. A sample costs under 1%, and the best published total of super is 178,500.
CEILINGS = {f"super/{each}-sampled": 1.01 * TOTALS[f"super/{each}"] for each in STRATEGIES[:4]} | {
    "super/lookahead": 178_500
}


def test_the_script_knows_every_tree():
    assert sorted(entry.name for entry in ENTRIES) == catalogue.names()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_each_tree_is_sound_and_current(entry):
    tree = mmtree.load(entry.name)
    assert mmtree.verify(tree)["name"] == entry.name
    if entry.name in CEILINGS:
        assert TOTALS["super/optimal"] <= tree.total <= CEILINGS[entry.name]
    else:
        assert tree.total == TOTALS[entry.name]
    assert tree.proved_optimal == (tree.recipe.strategy == "optimal")
    flags = shlex.split(tree.command)
    assert all(str(value) in flags for value in entry.options.values())
    if not entry.slow:
        assert entry.build().to_bytes() == catalogue.read(entry.name)


@pytest.mark.parametrize("name", ["super/lookahead", "super/optimal"])
def test_five_pegs_are_won_within_seven(name):
    assert mmtree.load(name).max == 7
