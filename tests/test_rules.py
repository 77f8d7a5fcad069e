import pytest

from mmtree import BadInput, Infeasible, Rules, score
from tests import oracle


@pytest.mark.parametrize(
    ("game", "secrets", "guesses"),
    [
        ("classic", 1296, 1296),
        ("no-repeats", 360, 360),
        ("hit-and-blow", 360, 1296),
        ("blanks", 2401, 2401),
        ("Bulls and Cows", 5040, 5040),
        ("super", 32768, 32768),
    ],
)
def test_named_games(game, secrets, guesses):
    rules = Rules.named(game)
    assert (rules.secret_count, rules.guess_count, rules.name) == (secrets, guesses, game.lower().replace(" ", "-"))


def test_other_flags_modify_a_game():
    assert Rules.named("super", pegs=4) == Rules(colors=8)
    assert Rules.named("bulls-and-cows", symbols="RGBYOP").name == "4x6-RGBYOP-no-repeats"


@pytest.mark.parametrize("seed", range(30))
def test_counts_and_order(seed):
    rules, _ = oracle.random_case(seed, 1, 3000)
    secrets, guesses = oracle.secrets_and_guesses(rules)
    assert (rules.secret_count, rules.guess_count) == (len(secrets), len(guesses))
    assert [rules.spell(number) for number in sorted(map(rules.number, guesses))] == guesses


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [("1122", "1234", (1, 1)), ("1111", "1123", (2, 0)), ("447", "277", (1, 0)), ("1223", "3433", (1, 0))],
)
def test_a_peg_is_matched_once(guess, secret, reply):
    assert score(guess, secret) == reply


@pytest.mark.parametrize(
    "rules", [{"pegs": 9}, {"colors": 36}, {"colors": 35, "blanks": True}, {"pegs": 8, "colors": 8}]
)
def test_just_inside_the_limits(rules):
    assert Rules(**rules).guess_count <= 2**24


@pytest.mark.parametrize(
    ("rules", "error", "cause"),
    [
        ({"pegs": 10, "colors": 2}, Infeasible, "limit of 9"),
        ({"pegs": 10**9}, Infeasible, "limit of 9"),
        ({"colors": 37}, Infeasible, "limit of 36"),
        ({"colors": 36, "blanks": True}, Infeasible, "limit of 36"),
        ({"pegs": 7, "colors": 11}, Infeasible, "16,777,216"),
        ({"pegs": 9, "colors": 9, "no_repeats": True, "guess_repeats": True}, Infeasible, "16,777,216"),
        ({"colors": 3, "no_repeats": True}, Infeasible, "no secret"),
        ({"symbols": "0", "no_leading_zero": True}, Infeasible, "no secret"),
        ({"pegs": 0}, BadInput, "--pegs"),
        ({"colors": -1}, BadInput, "--colors"),
        ({"symbols": ""}, BadInput, "letters"),
        ({"symbols": "R_G"}, BadInput, "letters"),
        ({"symbols": "rGR"}, BadInput, "twice"),
        ({"symbols": "RGB", "colors": 4}, BadInput, "gives 3"),
    ],
)
def test_refusals_name_the_cause(rules, error, cause):
    with pytest.raises(error, match=cause):
        Rules(**rules)
