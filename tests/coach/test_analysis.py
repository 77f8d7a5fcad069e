import math
import random
from itertools import permutations
from xml.etree import ElementTree

import numpy as np
import pytest

import mmtree
from mmtree import BadInput, Rules, analyze
from mmtree.coach import analysis
from mmtree.kernel import symmetry
from mmtree.progress import reporting_to
from mmtree.strategies import SCORING_STRATEGIES
from tests import oracle


def test_classic_openings():
    found = analyze(mmtree.load("classic/minimax"), tries=["1122", "1234"])
    assert len(found.possible_replies) == 14
    assert {guess.guess for guess in found.guesses} == {"1111", "1112", "1122", "1123", "1234"}
    assert (found.tried[0].parts, found.tried[0].largest_part, found.tried[1].largest_part) == (13, 256, 312)
    assert found.choices == {"minimax": "1122", "entropy": "1234", "expected-size": "1123", "most-parts": "1123"}
    assert found.remaining_secrets is None and not found.sampled


def test_bounds_without_repeats():
    found = analyze(Rules.named("no-repeats"))
    assert (found.remaining, round(found.bits, 2), len(found.possible_replies)) == (360, 8.49, 11)
    assert (round(found.bits_per_turn, 2), found.lower_bounds) == (3.46, (3, 4))
    assert [(guess.guess, round(guess.entropy, 2)) for guess in found.guesses] == [("1234", 2.76)]


def test_a_repeat_is_tried_only_where_it_is_legal():
    assert not analyze(Rules.named("hit-and-blow"), tries="1122").tried[0].could_be_secret
    with pytest.raises(BadInput, match="guess_repeats"):
        analyze(Rules.named("no-repeats"), tries="1122")


def test_the_row_that_rules_a_guess_out():
    tried = analyze(Rules(), "1122=1,0 1344=0,1", tries=["3526", "2345", "1555"]).as_json()["tried"]
    assert [guess["ruled_out_by"] for guess in tried] == [None, 1, 2]


@pytest.mark.parametrize(
    ("rules", "history", "bounds"),
    [
        (Rules(), "1122=0,4", (1, 1)),
        (Rules(), "1122=4,0", (0, 0)),
        (Rules(colors=1), "", (1, 1)),
        (Rules(pegs=1), "", (3, 6)),
    ],
)
def test_bounds_at_the_edges(rules, history, bounds):
    assert analyze(rules, history).lower_bounds == bounds


@pytest.mark.parametrize("seed", range(80))
def test_analysis_matches_brute_force(seed):
    draw = random.Random(seed)
    rules, history = oracle.random_game(draw, draw.randint(0, 2), plain=seed < 30)
    consistent = seed % 4 == 0
    secrets, guesses = oracle.fitting(rules, history), oracle.secrets_and_guesses(rules)[1]
    found = analyze(rules, history, top=10_000, consistent=consistent)

    assert found.remaining == len(secrets) and found.remaining_secrets in (secrets, None)
    assert list(map(set, found.positions)) == list(map(set, zip(*secrets, strict=True)))
    times = {symbol: [secret.count(symbol) for secret in secrets] for symbol in rules.alphabet}
    assert found.counts == {symbol: (min(counts), max(counts)) for symbol, counts in times.items()}
    all_secrets, rule = oracle.fitting(rules, []), rules.feedback
    earned = {reply for guess in guesses for reply in oracle.part_sizes(guess, all_secrets, rule)}
    assert set(found.possible_replies) == earned
    guesses = secrets if consistent else guesses
    assert found.choices == {each: oracle.best(each, guesses, secrets, rule) for each in SCORING_STRATEGIES}
    for guess in found.guesses:
        parts = oracle.part_sizes(guess.guess, secrets, rule)
        assert guess.guess in guesses and guess.replies == parts
        chances = [size / len(secrets) for size in parts.values()]
        assert guess.entropy == pytest.approx(-sum(chance * math.log2(chance) for chance in chances))
        assert guess.expected_size == pytest.approx(sum(chance * chance * len(secrets) for chance in chances))
    # No way of splitting the secrets is lost with the equivalent guesses.
    splits = {frozenset(oracle.part_sizes(guess, secrets, rule).items()) for guess in guesses}
    assert {frozenset(guess.replies.items()) for guess in found.guesses} == splits


@pytest.mark.parametrize(
    "history", ["1122=1,0", "1234=0,2", "1123=0,0", "1123=1,1", "1212=0,2 3344=1,0", "1122=0 1234=1,0"]
)
def test_there_is_exactly_one_guess_a_class(history):
    rules = Rules(colors=5)
    found = analyze(rules, history, top=10_000)
    possible = sorted(set("".join(found.positions)))

    def moved(code, places, names):
        return "".join(names.get(code[place], "x") for place in places)

    rows = [moved(guess, range(4), {symbol: symbol for symbol in possible}) for guess, _ in found.history]
    renamings = [dict(zip(possible, names, strict=True)) for names in permutations(possible)]
    moves = [(places, names) for places in permutations(range(4)) for names in renamings]
    symmetries = [move for move in moves if all(moved(row, *move) == row for row in rows)]
    firsts = {}
    for guess in oracle.secrets_and_guesses(rules)[1]:
        firsts.setdefault(min(moved(guess, *move) for move in symmetries), guess)
    assert sorted(guess.guess for guess in found.guesses) == list(firsts.values())
    assert found.classes == len(firsts)


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(analysis, "MAX_PAIRS", 2000), (symmetry, "MAX_CODES_AT_ONCE", 200)]
)
def test_a_game_too_large_is_sampled_and_says_so(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    found = analyze(Rules(), "1122=1,0 1344=0,1")
    assert found.sampled and found.classes < 466 and len(found.possible_replies) == 14
    assert found.guesses[0].replies == oracle.part_sizes(found.guesses[0].guess, found.remaining_secrets)


def test_a_strategy_that_scores_no_guess_is_refused():
    with pytest.raises(BadInput, match="choose from minimax"):
        analyze(Rules(), strategy="simple")


@pytest.mark.parametrize("top", [0, -1])
def test_top_counts_from_one(top):
    with pytest.raises(BadInput, match="`top` must be a whole number of 1 or more"):
        analyze(Rules(), top=top)


def test_the_clues_of_a_puzzle_come_in_any_order():
    found = analyze("classic", "1122=4,0 1234=1,1")
    assert (found.solved, found.remaining_secrets) == (True, ["1122"])
    assert analyze(Rules(pegs=3, colors=10), "682=1,0 614=0,1 206=0,2 738=0,0 780=0,1").remaining_secrets == ["042"]


@pytest.mark.parametrize(
    ("rules", "history", "remaining"),
    [
        (Rules(pegs=6, no_repeats=True, feedback="black-only"), "123456=2", 135),
        (Rules.named("bulls-and-cows", feedback="wordle"), "1427=GYY-", 18),
    ],
)
def test_other_feedback_rules(rules, history, remaining):
    assert analyze(rules, history).remaining == remaining


def test_names_and_numpy_integers_as_arguments():
    expected = analyze(Rules(), "1122=0,3", tries="2213", top=3)
    history = [("1122", np.array([0, 3]))]
    for rules in "classic", "Classic", "classic/minimax":
        assert analyze(rules, history, tries=[list("2213")], top=np.int64(3)) == expected
    with pytest.raises(BadInput, match="`rules` takes Rules"):
        analyze(None)


def test_pandas_gets_every_measure():
    pandas = pytest.importorskip("pandas")
    best = pandas.DataFrame(analyze(Rules()).guesses).set_index("guess").loc["1234"]
    assert (best.could_be_secret, best.largest_part, best.parts) == (True, 312, 14)
    assert (best.expected_size, best.entropy) == pytest.approx((188.19, 3.057), abs=0.001)


def test_it_shows_itself_in_a_notebook():
    shown = analyze(Rules(), "1122=0,3", top=1, tries="2213")._repr_html_()
    table = ElementTree.fromstring(shown[shown.index("<table>") :])
    assert "16 secrets left: 2213 2214" in shown
    assert [[cell.text for cell in row] for row in table.iter("tr")] == [
        ["guess", "can win", "largest part", "expected size", "entropy", "parts"],
        ["1213", "no", "4", "2.88", "2.608", "7"],
        ["2213", "yes", "6", "4.5", "2.008", "5"],
    ]


def test_it_tells_how_far_it_has_come():
    reports = []
    with reporting_to(lambda report: reports.append((report.stage, report.done))):
        analyze(Rules(secrets=map(str, range(10_000, 13_000)), feedback="wordle"), tries=None)
    shares = [done for stage, done in reports if stage == "scoring guesses"]
    assert 0 < shares[0] < shares[-1] == 1
