import random
from dataclasses import astuple, replace

import pytest

import mmtree
from mmtree import BadInput, Infeasible, Rules, advise, score
from mmtree.coach.hints import Solver
from mmtree.recipe import Recipe
from mmtree.strategies import SCORING_STRATEGIES
from tests import oracle

KNUTH = mmtree.load("classic/minimax")


@pytest.mark.parametrize(
    ("secret", "guess", "reply"),
    [
        ("1234", "1122", (1, 1)),
        ("1123", "1111", (2, 0)),
        ("277", "447", (1, 0)),
        ("277", "477", (2, 0)),
        ("3433", "1223", (1, 0)),
    ],
)
def test_a_peg_is_matched_once(secret, guess, reply):
    assert score(guess, secret) == reply


def test_on_the_tree():
    advice = advise(KNUTH, "1122=1,0 1344=0,1")
    assert astuple(advice)[:6] == ("3526", 44, 7, True, "tree", 3) and advice.why is None
    assert advise(KNUTH, [("1122", (1, 0)), "RGYY=1W"]) == advice


def test_a_guess_that_cannot_win_is_explained():
    advice = advise(KNUTH, "1122=0,3")
    assert astuple(advice)[:5] == ("1213", 16, 4, False, "tree")
    assert "on turn 1, 1122 would have earned 1,2, not 0,3" in advice.why
    assert "at most 4 of the 16" in advice.why and "leaves more in the worst case" in advice.why
    secrets = oracle.fitting(KNUTH.rules, [("1122", (0, 3))])
    assert min(max(oracle.part_sizes(guess, secrets).values()) for guess in secrets) > 4


def test_an_opening_that_cannot_win_is_explained():
    tree = mmtree.build(Rules.named("hit-and-blow"), "minimax", first="1122")
    assert "repeats a symbol" in advise(tree).why and "told to open with it" in advise(tree).why


def test_off_the_tree():
    advice = advise(KNUTH, "1122=1,1 3344=0,1")
    assert (advice.remaining, advice.source, advice.strategy) == (52, "computed", "minimax")


@pytest.mark.parametrize("history", ["1122=4,0", "1234=4,0", "1122=1,1 1234=4,0"])
def test_after_a_win(history):
    figures = advise(KNUTH, history).as_json()
    assert (figures["guess"], figures["source"], figures["remaining"]) == (None, "solved", 1)


@pytest.mark.parametrize("seed", range(40))
def test_hints_match_brute_force(seed):
    draw = random.Random(seed)
    rules, history = oracle.random_game(draw, draw.randint(1, 2))
    strategy, consistent = draw.choice([*SCORING_STRATEGIES, "simple"]), draw.random() < 0.3
    advice = advise(mmtree.build(rules, strategy, consistent=consistent), history)
    secrets = oracle.fitting(rules, history)
    guess = oracle.best(strategy, secrets if consistent else oracle.secrets_and_guesses(rules)[1], secrets)
    # The tree in other colours breaks ties in its own.
    guess = advice.guess if advice.source == "tree" else guess
    assert astuple(advice)[:4] == (
        guess,
        len(secrets),
        max(oracle.part_sizes(guess, secrets).values()),
        guess in secrets,
    )


@pytest.mark.parametrize("seed", range(40))
def test_hints_without_a_tree_match_brute_force(seed):
    draw = random.Random(seed)
    rules, history = oracle.random_game(draw, draw.randint(0, 2), plain=seed < 10)
    strategy, consistent = draw.choice([*SCORING_STRATEGIES, "simple"]), draw.random() < 0.3
    advice = advise(rules, history, strategy=strategy, consistent=consistent)
    secrets, (_, guesses) = oracle.fitting(rules, history), oracle.secrets_and_guesses(rules)
    guess = oracle.best(strategy, secrets if consistent else guesses, secrets, rules.feedback)
    largest = max(oracle.part_sizes(guess, secrets, rules.feedback).values())
    assert astuple(advice)[:5] == (guess, len(secrets), largest, guess in secrets, "computed")


def test_a_consistent_hint_leaves_the_tree_only_where_it_must():
    assert advise(KNUTH, "1122=1,0 1344=0,1", consistent=True) == advise(KNUTH, "1122=1,0 1344=0,1")
    secrets = oracle.fitting(KNUTH.rules, [("1122", (0, 3))])
    advice = advise(KNUTH, "1122=0,3", consistent=True)
    assert (advice.guess, advice.source) == (oracle.best("minimax", secrets, secrets), "computed")


def test_five_digits_under_black_only():
    history = "90342=2 70794=0 39458=2 34109=1 51545=2 12531=1"
    advice = advise(Rules(pegs=5, colors=10, feedback="black-only"), history)
    assert (advice.guess, advice.remaining) == ("39542", 1)


def test_a_name_stands_for_its_tree():
    assert advise("classic/minimax", "1122=1,0") == advise("classic", "1122=1,0") == advise(KNUTH, "1122=1,0")


def test_a_hint_shows_itself_in_a_notebook():
    assert "Turn 2: 1344</strong><br>256 secrets fit" in advise(KNUTH, "1122=1,0")._repr_html_()
    assert "Solved on turn 1" in advise(KNUTH, "1122=4,0")._repr_html_()


def test_a_sampled_tree_gives_sampled_hints_that_finish_the_game():
    tree = mmtree.build(Rules(), "entropy", sample=5, seed=3)
    history = [("6666", score("6666", "3632"))]
    while (advice := advise(tree, history)).guess:
        assert advice.sampled and advice.source == "computed" and advice == advise(tree, history)
        history.append((advice.guess, score(advice.guess, "3632")))
    assert history[-1][0] == "3632" and len(history) < 9


@pytest.mark.parametrize(
    ("recipe", "asked", "used"),
    [
        (Recipe("imported"), None, "entropy"),
        (Recipe("custom"), None, "entropy"),
        (Recipe("of-a-later-release"), None, "entropy"),
        (Recipe("imported"), "Knuth", "minimax"),
        (Recipe("minimax", first="1122"), "most_parts", "most-parts"),
    ],
)
def test_the_strategy_off_the_tree_is_stated(recipe, asked, used):
    history = [("1234", (1, 2)), ("1356", (1, 1))]
    advice = advise(replace(KNUTH, recipe=recipe), history, strategy=asked)
    assert advice.strategy == used
    assert advice.guess == oracle.best(
        used, oracle.secrets_and_guesses(KNUTH.rules)[1], oracle.fitting(KNUTH.rules, history)
    )


def test_random_hints_follow_the_seed():
    trees = [mmtree.build(Rules(colors=4), "random", seed=seed, first="1111") for seed in range(6)]
    hints = [advise(tree, "1234=1,1") for tree in trees]
    assert all(each.could_be_secret for each in hints) and len({each.guess for each in hints}) > 1


def test_work_off_the_tree_can_be_bounded():
    def ask(history, max_pairs):
        return Solver.of(KNUTH).hint(history, max_pairs=max_pairs)

    assert ask([("1122", (1, 0))], 0).guess == "1344"
    assert ask([("1111", (0, 0))], 625 * 1296).remaining == 625
    with pytest.raises(Infeasible, match="810,000 pairs"):
        ask([("1111", (0, 0))], 625 * 1296 - 1)
    with pytest.raises(Infeasible, match="1,296 pairs"):
        ask([("1111", (0, 1))], 1295)


@pytest.mark.parametrize("history", [[("1127", (0, 0))], [("1122", (1.5, 0))], [("1122", (-1, 2))], [("1122", "2B")]])
def test_a_malformed_history_is_refused(history):
    with pytest.raises(BadInput):
        advise(KNUTH, history)
