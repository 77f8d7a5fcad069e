"""The runtimes' hints keep a limit on the guesses."""

import random
from collections import defaultdict
from functools import cache

import pytest

import mmtree
from mmtree import Rules
from mmtree_lookup import hint, hints, secrets
from tests import oracle
from tests.lookup.test_hints import in_javascript, in_python, keeps_hard_mode, random_history

WORDS = [start + end for start in "BFHKMPLS" for end in ("ILL", "ALL", "ASS", "ISP")]
RHYMES = Rules(secrets=WORDS, guesses=["BFHK", "MPLS", "BHMP", "FILK", "LLAB", "KAMP", "SKIP"], feedback="wordle")


def parts(rules, guess, remaining):
    found = defaultdict(list)
    for secret in set(remaining) - {guess}:
        found[oracle.score(guess, secret, rules.feedback)].append(secret)
    return found.items()


def can_win(rules, history, remaining, left, options):
    """By trying every guess."""

    @cache
    def can(remaining, legal, left):
        if len(remaining) <= left or left <= 1:
            return len(remaining) <= left
        return any(
            all(can(frozenset(part), allowed(legal, [(guess, reply)]), left - 1) for reply, part in split)
            for guess in (sorted(remaining) if options.get("consistent") else legal)
            if len(split := parts(rules, guess, remaining)) > 1 or guess in remaining
        )

    def allowed(legal, turns):
        return tuple(each for each in legal if keeps_hard_mode(each, turns)) if options.get("hard") else legal

    return can(frozenset(remaining), allowed(tuple(rules.guess_codes()), history), left)


def last_turn(tree, history, options):
    """Of the longest game that follows the hints, each of which must be sure, and allowed."""
    found, remaining = hint(tree.book, history, **options), secrets(tree.book, history)
    assert found.sure_win
    assert not options.get("consistent") or found.guess in remaining
    assert not options.get("hard") or keeps_hard_mode(found.guess, history)
    later = ([*history, (found.guess, reply)] for reply, _ in parts(tree.rules, found.guess, remaining))
    return max((last_turn(tree, each, options) for each in later), default=len(history) + 1)


@cache
def cases():
    chance, found = random.Random(0), []
    games = [Rules(pegs=3, colors=4), Rules(pegs=3, colors=3, feedback="black-only"), RHYMES]
    for rules in [*games, Rules(pegs=2, colors=6, feedback="wordle")]:
        modes = [{}, {"consistent": True}, *([{"hard": True}] if rules.scoring.has_marks else [])]
        for strategy in "entropy", "minimax", "simple", "lookahead":
            tree = mmtree.build(rules, strategy)
            for _ in range(8):
                history = random_history(tree, chance)[: chance.randint(1, 2)]
                if hint(tree, history).guess:
                    options, remaining = chance.choice(modes), secrets(tree, history)
                    # The tightest limit that can hold, or now and then one less.
                    least = next(left for left in range(1, 9) if can_win(rules, history, remaining, left, options))
                    limit = max(1, len(history) + least - (chance.random() < 0.25))
                    found.append((tree, history, {**options, "max_guesses": limit}))
    return found


def test_a_limit_holds_wherever_it_can_and_says_where_it_cannot(tmp_path):
    answers, changed, lost = [], 0, 0
    for tree, history, options in cases():
        limit = options["max_guesses"]
        if can_win(tree.rules, history, secrets(tree, history), limit - len(history), options):
            assert last_turn(tree, history, options) <= limit
            answers.append(in_python(tree, history, options))
            changed += answers[-1][0]["guess"] != hint(tree, history, **options | {"max_guesses": None}).guess
        else:
            assert hint(tree, history, **options).sure_win is False
            answers.append(in_python(tree, history, options))
            lost += 1
    assert changed > 5 and lost > 5
    assert in_javascript(cases(), tmp_path) == answers


def test_a_sure_win_stays_sure_however_little_work_is_allowed(monkeypatch):
    outcomes = set()
    for work in 5_000, 20_000, 60_000:
        monkeypatch.setattr(hints, "MAX_WORK", work)
        for tree, history, options in cases()[::3]:
            try:
                outcomes.add(is_sure := hint(tree, history, **options).sure_win)
            except ValueError:
                continue
            assert not is_sure or last_turn(tree, history, options) <= options["max_guesses"]
    assert outcomes == {True, False}


def test_a_trees_own_limit_holds_after_another_opening():
    tree = mmtree.load("classic/optimal-within-5")
    assert last_turn(tree, [("1356", (1, 1))], {}) == 5


def test_where_a_trees_own_limit_cannot_hold_the_hint_says_so_and_is_the_best_without_it(tmp_path):
    tree, lost = mmtree.load("classic/optimal-within-5"), "1111=0,0 2222=0,0 3333=0,0"
    assert hint(tree, lost) == hint({}, lost) | {"sure_win": False}
    assert hint(tree, lost, max_guesses=7).sure_win and "sure_win" not in hint({}, lost)
    found = [(tree, history, {}) for history in (lost, f"{lost} 4444=0,0 5555=0,0 6666=4,0", "1112=1,1", "1123=4,0")]
    answers = [in_python(*case) for case in found]
    assert [answer["sure_win"] for answer, _, _ in answers] == [False, False, True, True]
    assert in_javascript(found, tmp_path) == answers


@pytest.mark.parametrize("limit", [0, 101, "5", 4.5])
def test_a_limit_is_a_whole_number(limit):
    with pytest.raises(ValueError, match="`max_guesses` is a whole number from 1 to 100"):
        hint({}, max_guesses=limit)
