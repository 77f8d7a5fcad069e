import math
import pickle
from dataclasses import replace

import pytest

import mmtree
from mmtree import BadInput, Infeasible, Rules, advise, analyze
from mmtree.coach.hints import Solver
from mmtree.kernel import kernel_names
from mmtree.progress import reporting_to
from tests import oracle
from tests.coach.positions import Plain, random_position

KNUTHS_GAME = "1122=1,0 1344=0,1 3526=1,2 1462=1,1 3632=4,0"
NUMPY_AND_C = list(dict.fromkeys([kernel_names()[0], "numpy"]))


@pytest.fixture(params=NUMPY_AND_C)
def each_kernel(request, monkeypatch):
    monkeypatch.setenv("MMTREE_KERNEL", request.param)


# Each row is from an independent search.
@pytest.mark.parametrize(
    ("game", "history", "secrets", "least", "tried", "from_tried"),
    [
        ("classic", "1356=1,1", 252, 890, "1126", 898),
        ("classic", "1122=1,0", 256, 898, "1344", 903),
        ("classic", "1122=1,0 1344=0,1", 44, 118, "3526", 121),
        ("classic", "1111=0,0", 625, 2463, "2345", 2521),
        ("classic", "1122=1,1 3344=0,1", 52, 148, "1415", 149),
        ("classic", "1122=0,3", 16, 41, "2213", 46),
        ("bulls-and-cows", "1234=1,1", 720, 2992, "1356", 2992),
        ("super", "11234=3,0", 373, 1400, "11567", 1433),
    ],
)
def test_known_positions(game, history, secrets, least, tried, from_tried):
    found = analyze(game, history, strategy="optimal", tries=tried, top=1)
    assert (found.remaining, found.guesses[0].total, found.tried[0].total) == (secrets, least, from_tried)
    assert all(each.proved_optimal for each in found.guesses + found.tried)


@pytest.mark.parametrize("seed", range(18))
def test_totals_match_a_plain_search(seed, each_kernel):
    draw, rules, history, options = random_position(seed)
    plain = Plain(rules, history, **options)
    hint = advise(rules, history, strategy="optimal", **options)
    assert hint.guess in plain.guesses and hint.proved_optimal
    assert hint.total == plain.total() == plain.total(hint.guess)

    # The first of these tells nothing, and neither need be allowed.
    tries = [history[0][0], draw.choice(oracle.secrets_and_guesses(rules)[1])]
    found = analyze(rules, history, strategy="optimal", tries=tries, top=3, **options)
    assert all(each.total == each.lower_bound == plain.total(each.guess) for each in found.guesses + found.tried)
    listed = [each.total for each in found.guesses]
    useful = [guess for guess in plain.guesses if len(oracle.split(guess, plain.secrets, rules.feedback)) > 1]
    assert listed == sorted(listed) and found.guesses[0].guess == found.choices["optimal"] == hint.guess
    assert {total for total in map(plain.total, useful) if total <= listed[:3][-1]} <= set(listed)

    quick = advise(rules, history, strategy="lookahead", **options)
    assert quick.guess in plain.guesses and quick.lower_bound <= hint.total <= plain.total(quick.guess) <= quick.total


@pytest.mark.parametrize("seed", range(23, 32))
def test_a_review_matches_a_plain_search(seed):
    _, rules, history, options = random_position(seed)
    for turn, each in enumerate(analyze(rules, history, strategy="optimal", review=True, top=1, **options).review):
        plain = Plain(rules, history[:turn], **options)
        assert (each.guess, each.remaining, each.proved_optimal) == (history[turn][0], len(plain.secrets), True)
        assert (each.total, each.best_total) == (plain.total(each.guess), plain.total())
        assert each.best in plain.guesses and plain.total(each.best) == each.best_total
        assert (each.best == each.guess) == (each.guess in plain.guesses and each.total == each.best_total)


@pytest.mark.parametrize("seed", range(30, 42))
def test_the_limit_of_a_tree_holds(seed, each_kernel):
    _, rules, history, options = random_position(seed)
    tree = mmtree.build(rules, "optimal", max_guesses="least", **options)
    least = Plain(rules, history, **options, max_guesses=tree.max).total()
    if least < math.inf:
        assert advise(tree, history, strategy="optimal").total == least
    else:
        with pytest.raises(Infeasible, match=f"no plays from here that .*win within {tree.max} guesses") as refusal:
            advise(tree, history, strategy="optimal")
        assert refusal.value.proved


def test_an_optimal_tree_is_looked_up():
    for history, total in {"": 5625, "1123=0,2": 772}.items():
        hint = advise("classic/optimal", history, strategy="optimal")
        assert (hint.source, hint.total, hint.proved_optimal) == ("tree", total, True)
    assert advise("classic/minimax", "1123=0,2", strategy="optimal").total == 772


def test_a_tree_is_no_answer_under_other_constraints():
    rules = Rules(pegs=3, colors=5)
    tree = mmtree.build(rules, "optimal", first="111")
    assert tree.total > advise(tree, strategy="optimal").total == 451
    assert advise(tree, "111=0,0", strategy="optimal").source == "tree"
    hint = advise(tree, "111=0,0", strategy="optimal", consistent=True)
    assert (hint.source, hint.total) == ("computed", Plain(rules, [("111", (0, 0))], consistent=True).total())
    assert "among plays that guess only possible secrets" in hint.standing


def test_totals_are_fields_of_a_result():
    plain, searched = (advise("classic", "1122=0,3", strategy=each) for each in (None, "optimal"))
    assert (plain.total, plain.proved_optimal) == (None, False)
    assert "total=41" in repr(searched) and searched != replace(searched, total=42)
    assert pickle.loads(pickle.dumps(searched)) == searched
    found = analyze("classic", "1122=0,3", strategy="optimal", top=1)
    assert "<th>total</th>" in found._repr_html_() and "<td>41</td>" in found._repr_html_()


def test_a_time_limit_gives_the_best_so_far():
    hint = advise("super", "11234=0,2", strategy="optimal", time_limit=0.05)
    assert hint.lower_bound < 33151 < hint.total and not (hint.finished or hint.proved_optimal)


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_ctrl_c_keeps_the_answers_so_far(share):
    reports = []
    with reporting_to(reports.append):
        analyze("classic", KNUTHS_GAME, strategy="optimal", review=True, jobs=1)
    left = iter(range(int(share * len(reports)), -(10**9), -1))

    def interrupt(_):
        if not next(left):
            raise KeyboardInterrupt

    with reporting_to(interrupt):
        review = analyze("classic", KNUTHS_GAME, strategy="optimal", review=True, jobs=1).review
    assert review[-1].proved_optimal and not review[0].proved_optimal
    assert all(each.total >= least for each, least in zip(review, [5702, 903, 121, 14, 1], strict=True))
    assert review[0].as_json()["proved_optimal"] is False


def test_a_solver_keeps_its_cache(monkeypatch):
    solver = Solver.of(mmtree.load("classic/minimax"), "optimal")
    assert solver.hint([("1122", (1, 0))]).total == 898
    monkeypatch.delattr("mmtree.coach.searcher.kernel_for")
    assert solver.hint([("1122", (0, 3))]).total == 41


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"time_limit": 5}, "takes no search"),
        ({"strategy": "optimal", "time_limit": 0}, "more than 0"),
        ({"strategy": "optimal", "jobs": 0}, "`jobs` must be"),
        ({"strategy": "lookahead", "cache_size": "big"}, "`cache_size` must be"),
        ({"hard": True}, "`consistent` works in any game"),
    ],
)
@pytest.mark.parametrize("function", [advise, analyze])
def test_bad_options(function, options, fault):
    with pytest.raises(BadInput, match=fault):
        function("classic", "1122=0,3", **options)


def test_a_review_ends_at_the_win():
    with pytest.raises(BadInput, match="turn 1"):
        analyze("classic", "1122=4,0 1234=1,1", review=True)
