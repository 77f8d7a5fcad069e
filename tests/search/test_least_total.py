import math

import pytest

import mmtree
from mmtree import Rules, run
from mmtree.kernel import kernel_names
from mmtree.recipe import ONE_STEP_STRATEGIES
from mmtree.search import branch_and_bound
from tests import oracle


@pytest.mark.parametrize(
    ("rules", "options", "total"),
    [
        (Rules(colors=4), {}, 905),  # this and the next four: mmstrat
        (Rules(colors=5), {}, 2463),
        (Rules(pegs=3, colors=8), {}, 2359),
        (Rules(pegs=5, colors=4), {}, 3954),
        (Rules(no_repeats=True), {}, 1446),
        (Rules(), {}, 5625),  # Koyama and Lai 1993
        (Rules(), {"max_guesses": 5}, 5626),  # arfst23/Mastermind
        (Rules(), {"consistent": True}, 5660),  # supermastermind/playonline
        (Rules(colors=7), {}, 11228),  # Ville 2013
    ],
)
def test_published_optima(rules, options, total):
    figures = mmtree.verify(mmtree.build(rules, "optimal", **options))
    assert (figures["total"], figures["lower_bound"], figures["proved_optimal"]) == (total, total, True)


@pytest.mark.parametrize("seed", range(80))
def test_optimal_against_a_search_with_no_pruning(seed):
    rules, options = oracle.random_case(seed, 1 if seed < 15 else 12, 40)
    options["max_guesses"] = [None, None, 2, 3, 4][seed % 5]
    least = oracle.least_total(rules, **options)
    if least == math.inf:
        with pytest.raises(mmtree.Infeasible, match="this is proved"):
            mmtree.build(rules, "optimal", **options)
    else:
        assert mmtree.verify(mmtree.build(rules, "optimal", **options))["total"] == least


@pytest.mark.parametrize("seed", range(16))
def test_lookahead_lies_between_optimal_and_every_one_step_tree(seed):
    rules, options = oracle.random_case(seed, 60, 400)
    narrow, wide = (mmtree.build(rules, "lookahead", width=width, **options) for width in (1, 6))
    least = mmtree.build(rules, "optimal", **options).total
    one_step = min(mmtree.build(rules, strategy, **options).total for strategy in ONE_STEP_STRATEGIES)
    assert narrow.lower_bound <= least <= mmtree.verify(wide)["total"] <= mmtree.verify(narrow)["total"] <= one_step
    assert not wide.proved_optimal


@pytest.mark.parametrize(
    ("rules", "strategy", "options"),
    [
        (Rules(colors=5), "optimal", {}),
        (Rules(no_repeats=True), "optimal", {"max_guesses": 5}),
        (Rules(), "lookahead", {"width": 4}),
        (Rules(pegs=3, colors=10, no_repeats=True, no_leading_zero=True), "lookahead", {"width": 2}),
    ],
)
def test_the_same_bytes_whatever_the_threads_kernel_and_cache(monkeypatch, rules, strategy, options):
    trees = {mmtree.build(rules, strategy, jobs=jobs, **options).to_bytes() for jobs in (1, 2, 9)}
    # With next to no cache and no budget, every iteration is divided as far as it can be.
    monkeypatch.setattr(run, "MIB", 4096)
    monkeypatch.setattr(branch_and_bound, "MAX_BUDGET", 300)
    monkeypatch.setattr(branch_and_bound, "MIN_ITERATION_EFFORT", 1)
    for name in kernel_names()[:-1]:
        monkeypatch.setenv("MMTREE_KERNEL", name)
        trees.add(mmtree.build(rules, strategy, jobs=3, cache_size=1, **options).to_bytes())
    assert len(trees) == 1


def test_no_classic_tree_wins_within_four():
    with pytest.raises(mmtree.Infeasible, match="no tree always wins within 4 guesses; this is proved"):
        mmtree.build(Rules(), "optimal", max_guesses=4)


def test_a_narrow_search_does_not_claim_a_proof():
    with pytest.raises(mmtree.Infeasible, match="not proved"):
        mmtree.build(Rules(colors=7), "lookahead", width=1, max_guesses=5)


def test_for_a_one_step_tree_max_guesses_is_a_check():
    assert mmtree.build(Rules(), "minimax", max_guesses=5).total == 5801
    with pytest.raises(mmtree.Infeasible, match=r"needs 6 guesses.*not proved"):
        mmtree.build(Rules(), "entropy", max_guesses=5)


def test_progress_brackets_the_optimum():
    reports = []
    mmtree.build(Rules(), "optimal", progress=reports.append)
    totals = [report.total for report in reports if report.total]
    assert totals == sorted(totals, reverse=True) and totals[-1] == 5625
    assert all(report.lower_bound <= 5625 and 0 <= report.done <= 1 for report in reports)


def test_the_forecast_covers_the_whole_search_and_survives_a_resume(tmp_path):
    def forecasts(stop_at):
        reports = []

        def note(report):
            if report.stage == "proof":
                reports.append(report)
                if report.lower_bound > stop_at:
                    raise KeyboardInterrupt

        mmtree.build(Rules(colors=7), "optimal", checkpoint=tmp_path / "c", jobs=1, progress=note)
        return reports

    before, after = forecasts(stop_at=11_000), forecasts(stop_at=math.inf)
    assert before[0].done < before[-1].done < 0.5 < after[-1].done <= 1
    assert after[0].done == pytest.approx(before[-1].done, abs=0.05)
    assert after[-1].seconds_left is not None


@pytest.mark.parametrize("seed", range(20))
def test_the_least_worst_case_against_a_search_with_no_pruning(seed):
    rules, options = oracle.random_case(seed, 8, 40)
    totals = ((most, oracle.least_total(rules, max_guesses=most, **options)) for most in range(1, 99))
    tree = mmtree.build(rules, "optimal", max_guesses="least", **options)
    assert (mmtree.verify(tree)["max"], tree.total) == next(each for each in totals if each[1] < math.inf)


def test_the_least_worst_case_of_published_games():
    # Knuth 1977 and arfst23/Mastermind; for 7 colours, Ville 2013.
    for rules, most, total in [(Rules(), 5, 5626), (Rules(colors=7), 6, 11228)]:
        tree = mmtree.Tree.from_bytes(mmtree.build(rules, "optimal", max_guesses="least").to_bytes())
        assert (tree.max, tree.recipe.max_guesses, tree.total, tree.proved_optimal) == (most, most, total, True)
        assert tree.command.endswith("--max-guesses least")


def test_a_search_that_is_cut_short_has_raised_its_lower_bound():
    def stop_halfway(progress):
        if progress.lower_bound > 11_100:
            raise KeyboardInterrupt

    tree = mmtree.build(Rules(colors=7), "optimal", progress=stop_halfway)
    assert not tree.finished and 11_100 < tree.lower_bound <= 11_228 <= tree.total
