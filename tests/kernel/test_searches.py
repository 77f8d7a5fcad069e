"""The one search, on every kernel and in every kind of game."""

import json
import platform
import random
import subprocess
import sys

import pytest

import mmtree
from mmtree import Rules
from mmtree.kernel import NUMPY, kernel_name
from tests import oracle


def one_result(each_kernel, rules, strategy, **options):
    """The tree that every kernel builds, or None if they all refuse."""
    results = []
    for _ in each_kernel():
        try:
            results.append(mmtree.build(rules, strategy, **options).to_bytes())
        except mmtree.Infeasible as refusal:
            results.append(str(refusal))
    (result,) = set(results)
    return None if isinstance(result, str) else mmtree.Tree.from_bytes(result)


@pytest.mark.parametrize("seed", range(24))
def test_the_optimum_is_the_oracles(each_kernel, seed):
    rules, options = (oracle.random_variant if seed % 4 else oracle.random_case)(seed, 6, 30)
    options["max_guesses"] = [None, None, 3, 4][seed // 4 % 4]
    tree = one_result(each_kernel, rules, "optimal", **options)
    assert (tree.total if tree else float("inf")) == oracle.least_total(rules, **options)


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        (Rules(pegs=3, colors=3, feedback="black-only"), 95),
        (Rules(pegs=2, colors=6, feedback="black-only"), 176),
        (Rules(pegs=2, colors=5, no_repeats=True, feedback="black-only"), 76),
        (Rules(pegs=3, colors=4, feedback="each-peg"), 202),
        (Rules(pegs=3, colors=4, feedback="wordle"), 170),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_totals_from_an_independent_exhaustive_search(each_kernel, rules, total):
    assert one_result(each_kernel, rules, "optimal").total == total


@pytest.mark.parametrize("pegs", [2, 3, 4])
@pytest.mark.parametrize("feedback", oracle.FEEDBACK)
def test_short_lists_in_which_a_guess_can_have_every_reply(each_kernel, feedback, pegs):
    """The bounds are tightest there, so one that counts a reply too few gives a wrong proof."""
    chance = random.Random(pegs)
    for _ in range(12 if pegs == 2 else 2):
        secrets = {"".join(chance.choices("ABCDE"[: 7 - pegs], k=pegs)) for _ in range(chance.randrange(8, 18))}
        rules, consistent = Rules(secrets=secrets, feedback=feedback), chance.random() < 0.3
        tree = one_result(each_kernel, rules, "optimal", consistent=consistent)
        assert tree.total == oracle.least_total(rules, consistent=consistent)


@pytest.mark.parametrize(
    ("feedback", "count", "options"),
    [
        ("wordle", 110, {"width": 2}),
        ("black-white", 120, {"width": 3, "consistent": True}),
        ("each-peg", 120, {"width": 1, "max_guesses": 5}),
        ("black-only", 40, {"width": 2}),
    ],
)
def test_lookahead_on_a_list(each_kernel, feedback, count, options):
    chance = random.Random(count)
    rules = Rules(secrets=["".join(chance.choices("ABCDEFG", k=4)) for _ in range(count)], feedback=feedback)
    tree = one_result(each_kernel, rules, "lookahead", **options)
    mmtree.verify(tree)
    assert tree.lower_bound <= tree.total <= mmtree.build(rules, consistent="consistent" in options).total


@pytest.mark.parametrize(
    "rules", [Rules(pegs=3, colors=5), Rules(pegs=3, colors=3, feedback="black-only")], ids=["", "b"]
)
def test_the_least_worst_case_and_a_narrow_search(each_kernel, rules):
    assert one_result(each_kernel, rules, "optimal", max_guesses="least").proved_optimal
    mmtree.verify(one_result(each_kernel, rules, "lookahead", width=2))


@pytest.mark.parametrize("strategy", ["entropy", "lookahead", "optimal"])
@pytest.mark.parametrize("turns", [97, 100])
def test_a_long_history_leaves_a_search_all_its_turns(each_kernel, strategy, turns):
    for _ in each_kernel():
        once, often = (mmtree.advise(Rules(pegs=3), ["112=0,0"] * n, strategy=strategy) for n in (1, turns))
        assert (often.guess, often.total) == (once.guess, once.total)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc" or kernel_name() == NUMPY, reason="it needs glibc and the kernel")
@pytest.mark.parametrize("jobs", [1, 32])
def test_a_search_makes_do_with_little_address_space(jobs):
    command = f"ulimit -v 250000; {sys.executable} -m mmtree next super 11223=0,0 --strategy optimal --json -j {jobs}"
    done = subprocess.run(command, shell=True, capture_output=True, check=True)
    assert json.loads(done.stdout)["guess"] == "44556"
