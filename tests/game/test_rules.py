import pickle
import re
from dataclasses import asdict
from itertools import product

import numpy as np
import pytest

from mmtree import BadInput, Infeasible, Rules, build, score
from mmtree.game import FEEDBACK_RULES
from mmtree_lookup.rules import checked_rules
from tests import oracle
from tests.game.rules_table import INFEASIBLE, MALFORMED, VALID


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


@pytest.mark.parametrize("draw", [oracle.random_case, oracle.random_variant])
@pytest.mark.parametrize("seed", range(30))
def test_counts_and_order(seed, draw):
    rules, _ = draw(seed, 1, 1000)
    secrets, guesses = oracle.secrets_and_guesses(rules)
    assert (rules.secret_count, rules.guess_count) == (len(secrets), len(guesses))
    assert [rules.spell(number) for number in sorted(map(rules.number, guesses))] == guesses
    assert (list(rules.secret_codes()), list(rules.guess_codes())) == (secrets, guesses)
    assert [guess for guess in guesses if not rules.why_no_secret(guess)] == secrets
    for copy in pickle.loads(pickle.dumps(rules)), Rules(**rules.arguments), Rules(**asdict(rules)):
        assert (copy, hash(copy), copy.name) == (rules, hash(rules), rules.name)


@pytest.mark.parametrize("feedback", FEEDBACK_RULES)
def test_scoring_agrees_with_the_oracle(feedback):
    rules = Rules(colors=3, feedback=feedback)
    for guess, secret in product(rules.guess_codes(), repeat=2):
        reply = score(guess, secret, feedback=feedback)
        assert reply == oracle.score(guess, secret, feedback) == rules.scoring.replies[rules.scoring.index(reply)]
        assert (reply == rules.scoring.win) == (guess == secret)


def test_one_guess_under_each_rule():
    assert [score("1122", "1234", feedback=rule) for rule in FEEDBACK_RULES] == [(1, 1), 1, (1, 3), "G-Y-"]


def test_scoring_refuses_a_rule_that_there_is_not():
    with pytest.raises(BadInput, match="no feedback rule") as refusal:
        score("1122", "1234", feedback="mastermind")
    assert refusal.value.argument == "feedback"


def test_a_feedback_rule_shows_in_the_name_and_the_flags():
    rules = Rules(feedback="Black Only")
    assert (rules.name, rules.flags) == ("classic-black-only", ["--game", "classic", "--feedback", "black-only"])
    assert Rules(feedback="black-white", guesses="all") == Rules()


def test_numpy_integers_and_lists_of_symbols():
    rules = Rules(pegs=np.int64(3), colors=np.uint8(4), symbols=list("RGBY"))
    assert (rules, type(rules.pegs)) == (Rules(pegs=3, symbols="RGBY"), int)


def test_a_name_stands_for_its_rules():
    assert build("no-repeats", "simple").rules == Rules(no_repeats=True)
    assert score(1122, np.int64(1234)) == score(list("1122"), "1234") == (1, 1)


def test_advice_that_a_command_cannot_take_is_left_out(cli):
    said = cli("render", "no-repeats/minimax", "1122=1,0", "-o", "tree.svg", status=2).stderr
    assert said.endswith("which this game forbids\n")
    assert cli("render", "classic/minimax", "1122=2", "-o", "tree.svg", status=2).stderr.endswith("both numbers\n")


def test_errors_have_fields_and_name_flags_only_in_the_command_line(cli):
    with pytest.raises(BadInput) as refusal:
        Rules(pegs=0)
    assert pickle.loads(pickle.dumps(refusal.value)).argument == "pegs"
    assert "--" not in str(refusal.value)
    assert "error: --pegs must be" in cli("analyze", "--pegs", 0, status=2).stderr
    assert "or give --repeats" in cli("analyze", "--colors", 3, "--no-repeats", status=1).stderr


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [("1122", "1234", (1, 1)), ("1111", "1123", (2, 0)), ("447", "277", (1, 0)), ("1223", "3433", (1, 0))],
)
def test_a_peg_is_matched_once(guess, secret, reply):
    assert score(guess, secret) == reply


@pytest.mark.parametrize(("given", "expected"), VALID)
def test_valid_rules(given, expected):
    rules, whole = Rules(**given), checked_rules(given)
    assert (rules.pegs, rules.alphabet, rules.secret_count, rules.guess_count) == expected
    assert (whole["pegs"], whole["symbols"], whole["feedback"]) == (rules.pegs, rules.symbols, rules.feedback)
    assert Rules.stored(whole) == Rules.stored(rules.arguments) == rules


@pytest.mark.parametrize(("given", "cause"), MALFORMED + INFEASIBLE)
def test_refusals_name_the_cause(given, cause):
    with pytest.raises(BadInput if (given, cause) in MALFORMED else Infeasible, match=re.escape(cause)):
        Rules(**given)
    with pytest.raises(ValueError, match=re.escape(cause)):
        checked_rules(given)


def test_symbols_have_an_order():
    with pytest.raises(BadInput, match="in order"):
        Rules(symbols={"R", "G"})
