"""The docs say as much of the second proof of 5×8 as its table holds, and no more."""

from collections import Counter

import mmtree
from scripts.proof.driver import CONFIRMED, read_bounds
from scripts.proof.game import Game
from tests import oracle
from tests.manual import page

BOUNDS = read_bounds(CONFIRMED, Game(5, "12345678", True, True, False))


def how_much():
    tree = mmtree.load("super/optimal")
    parts, openings = Counter(), Counter()
    for opening, *rest in oracle.games_of(tree):
        parts[(opening,)] += len(rest)
    assert all(BOUNDS[part].at_least <= total for part, total in parts.items() if part in BOUNDS)
    if () in BOUNDS and BOUNDS[()].at_least == tree.total:
        return "the whole proof"
    for history, bound in BOUNDS.items():
        if len(history) == 1 and history[0][0] != "11234":
            openings[history[0][0]] += bound.at_least
    confirmed = sum(part in BOUNDS and BOUNDS[part].at_least == total for part, total in parts.items() if total)
    ruled_out = sum(32768 + total >= tree.total for total in openings.values())
    return f"{confirmed} of the 19 parts after 11234, and the bounds of {ruled_out} of the 6 other openings"


def test_the_docs_say_how_much_is_confirmed():
    claim, minutes = f"has confirmed {how_much()}", round(sum(bound.seconds or 0 for bound in BOUNDS.values()) / 60)
    assert f"{claim}, in {minutes} minutes" in " ".join(page("optima.md").split())
    assert f"{claim}." in " ".join(page("../README.md").split())
