"""What a tree promises still holds after a guess of one's own."""

import math
import random
from dataclasses import replace

import pytest

import mmtree
from mmtree import Infeasible, Rules, advise, analyze
from mmtree.coach import searcher
from mmtree.coach.hints import Solver
from mmtree.progress import reporting_to
from mmtree.run import Run
from tests import oracle
from tests.coach.positions import Plain, random_position


def lengths(solver, history, guess=None):
    """How many guesses each secret that fits takes in all, by the hints."""

    def play(history, secrets, guess):
        for reply, part in oracle.split(guess, secrets, solver.rules.feedback).items():
            turns = [*history, (guess, reply)]
            yield from [(guess, len(turns))] if part == [guess] else play(turns, part, solver.hint(turns).guess)

    return dict(play(history, oracle.fitting(solver.rules, history), guess or solver.hint(history).guess))


@pytest.mark.parametrize("seed", range(24))
def test_a_renamed_game_takes_as_many_guesses(seed):
    draw = random.Random(seed)
    rules, _ = oracle.random_game(draw, 0)
    rules = rules.modified(feedback=draw.choice(list(oracle.FEEDBACK)))
    tree = mmtree.build(rules, "random", seed=seed)
    free = [symbol for symbol in rules.alphabet if symbol != "0" or not rules.no_leading_zero]
    names = dict(zip(free, draw.sample(free, len(free)), strict=True))
    fixed = rules.pegs if rules.feedback == "wordle" else int(rules.no_leading_zero)
    order = [*range(fixed), *draw.sample(range(fixed, rules.pegs), rules.pegs - fixed)]
    opening = "".join(names.get(symbol, symbol) for symbol in (tree.figures["first"][peg] for peg in order))
    found = list(lengths(Solver.of(tree), [], opening).values())
    assert [found.count(turn + 1) for turn in range(tree.max)] == tree.distribution
    # A game that is renamed throughout stays on the tree, turn for turn.
    for history, node in tree.walk():
        renamed = [("".join(names.get(guess[peg], guess[peg]) for peg in order), reply) for guess, reply in history]
        hint = advise(tree, renamed)
        assert (hint.source, hint.remaining, hint.largest_part) == ("tree", node.remaining, node.largest_part())


# Koyama and Lai give 5,673 for an opening of four colours, and Knuth 5,801. An independent search gave 5,676.
@pytest.mark.parametrize(
    ("tree", "opening", "total", "most"),
    [
        ("classic/optimal", "6654", 5625, 6),
        ("classic/optimal", "1356", 5673, 6),
        ("classic/optimal-within-5", "1356", 5676, 5),
        ("classic/minimax", "5566", 5801, 5),
    ],
)
def test_an_opening_of_ones_own(tree, opening, total, most):
    found = lengths(Solver.of(mmtree.load(tree)).given(Run(jobs=1)), [], opening).values()
    assert (sum(found), max(found)) == (total, most)


def test_a_proof_in_other_colours_is_a_lookup():
    hint = advise("super/optimal", "87655=0,2", strategy="optimal")
    assert (hint.source, hint.total, hint.proved_optimal) == ("tree", 33151, True)
    listed = analyze("classic/optimal", "6654=0,2", strategy="optimal", top=3).guesses
    plain = analyze("classic", "6654=0,2", strategy="optimal", top=3).guesses
    assert [each.total for each in listed[:3]] == [each.total for each in plain[:3]]


def test_sizes_choose_the_search(monkeypatch):
    def chosen(**options):
        hint = advise("classic/optimal", "1234=1,1", **options)
        return hint.strategy, hint.proved_optimal

    assert chosen() == chosen(time_limit=100) == ("optimal", True)
    assert chosen(strategy="minimax") == ("minimax", False)
    monkeypatch.setattr(searcher, "QUICK_PROOF", 251 * 252 * 1296)
    assert chosen() == ("lookahead", False)
    monkeypatch.setattr(searcher, "QUICK_LOOKAHEAD_PAIRS", 251 * 1296)
    assert chosen() == ("entropy", False)


@pytest.mark.parametrize("seed", range(36))
def test_a_limit_holds_wherever_it_can(seed, monkeypatch):
    draw, rules, history, options = random_position(seed)
    # So that lookahead must keep the limit too.
    monkeypatch.setattr(searcher, "QUICK_PROOF", draw.choice([0, math.inf]))
    source = draw.choice([rules, mmtree.build(rules, draw.choice(["simple", "lookahead"]), **options)])
    solver = Solver.of(source, draw.choice([None, "simple", "lookahead"]))
    least = next(most for most in range(1, 99) if Plain(rules, history, **options, max_guesses=most).total() < math.inf)
    enough, too_few = (solver.given(Run(jobs=1), **options, max_guesses=most) for most in (least, least - 1))
    assert enough.hint(history).sure_win and max(lengths(enough, history).values()) == least
    with pytest.raises(Infeasible, match=f"win within {least - 1} guess(es)?; this is proved"):
        too_few.hint(history)
    late = too_few.hint(history, insist=False)
    assert late.sure_win is False and "no longer sure" in " ".join(late.remarks)


def test_the_limit_of_a_tree_is_no_error():
    late = advise("classic/optimal-within-5", "1111=0,0")
    assert (late.sure_win, late.total, late.as_json()["sure_win"]) == (False, 2463, False)
    assert advise("classic/optimal-within-5", "1123=0,0").sure_win
    won = advise("classic/optimal-within-5", "1356=4,0")
    assert (won.source, won.strategy, won.sure_win) == ("solved", "optimal", True)
    assert "sure_win" not in advise("classic/optimal", "1123=0,0").as_json()


def test_a_tighter_limit_leaves_the_tree_only_where_it_must():
    solver = Solver.of(mmtree.load("classic/optimal")).given(Run(jobs=1), max_guesses=5)
    found = lengths(solver, []).values()
    assert (sum(found), max(found)) == (5626, 5)
    assert solver.hint([("1123", (0, 0))]).source == "tree"


@pytest.mark.parametrize("seed", range(12))
def test_an_analysis_says_which_guesses_keep_the_win_sure(seed):
    draw, rules, history, options = random_position(seed)
    most = next(most for most in range(1, 99) if Plain(rules, history, **options, max_guesses=most).total() < math.inf)
    plain = Plain(rules, history, **options, max_guesses=most)
    strategy = draw.choice([None, "lookahead", "optimal"])
    found = analyze(rules, history, strategy=strategy, tries=history[0][0], max_guesses=most, review=True, **options)
    assert found.guesses[0].sure_win and all(turn.sure_win for turn in found.review if not any(options.values()))
    assert all(each.sure_win == (plain.total(each.guess) < math.inf) for each in found.guesses + found.tried)


@pytest.mark.parametrize("strategy", [None, "lookahead"])
def test_a_review_is_never_worse_than_the_tree_in_hand(strategy, monkeypatch):
    monkeypatch.setattr(searcher, "QUICK_PROOF", 0)
    rules = Rules.named("bulls-and-cows")
    tree = replace(mmtree.load("bulls-and-cows/optimal"), proved_optimal=False)
    assert advise(rules, "9527=0,1", strategy="lookahead").total > 6495
    second = analyze(tree, "9527=0,1 1346=0,1", strategy=strategy, review=True, top=1, time_limit=3).review[1]
    assert second.best_total == 6495


@pytest.mark.parametrize("history", ["32658=1,1 43141=1,1", "12345=1,1 67788=0,1"])
def test_a_search_that_is_cut_short_is_no_worse_than_lookahead(history):
    def stop_at_the_proof(progress):
        if progress.stage == "proof":
            raise KeyboardInterrupt

    with reporting_to(stop_at_the_proof):
        hint = advise("super", history, strategy="optimal", time_limit=1000)
    assert not hint.finished and hint.total <= advise("super", history, strategy="lookahead").total


@pytest.mark.parametrize("strategy", [None, "optimal"])
def test_a_review_keeps_the_limit_of_its_tree(strategy):
    kept, lost = (
        analyze("classic/optimal-within-5", history, strategy=strategy, review=True, top=1).review[0]
        for history in ("1356=1,1", "1111=0,0")
    )
    assert (kept.sure_win, kept.total, kept.best_total) == (True, 5676, 5626)
    assert (lost.sure_win, lost.best, lost.best_total) == (False, "1123", 5626)


def test_a_review_of_a_large_game_starts_no_search_unasked(monkeypatch):
    monkeypatch.setattr(searcher, "REVIEW_PAIRS", 1295 * 1296)
    (turn,) = analyze("classic/optimal-within-5", "1122=1,0", review=True).review
    assert (turn.best, turn.total, turn.sure_win) == ("1234", None, None)
    assert analyze("classic/optimal", "1122=1,0", review=True, strategy="lookahead", top=1).review[0].best_total == 5625


def test_a_limit_of_one_guess_is_singular():
    with pytest.raises(Infeasible, match="within 1 guess;"):
        advise("classic", max_guesses=1)


def test_a_small_game_is_searched_however_deep():
    tree = mmtree.build(Rules(pegs=3, colors=8, feedback="black-only"), "lookahead")
    assert advise(tree, "111=0 111=0").strategy == "lookahead"
    assert analyze(tree, "111=0", review=True).review[0].best_total == tree.total
