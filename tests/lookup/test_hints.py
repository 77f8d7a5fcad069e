"""The runtimes' hints are the compiler's, in Python and in JavaScript."""

import itertools
import json
import random
import re
import shutil
import sys
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import mmtree
import mmtree_lookup
from mmtree import Rules
from mmtree.recipe import ONE_STEP_STRATEGIES, Recipe
from mmtree_lookup import ImpossibleReply, hint, hints, secrets
from mmtree_lookup.feedback import FEEDBACK_RULES
from tests import oracle
from tests.formats.hostile import tiny
from tests.formats.trees import VARIANTS
from tests.game.rules_table import INFEASIBLE, MALFORMED, VALID
from tests.lookup.ports.games import minimax
from tests.lookup.ports.tools import PORTS, run

DRIVER = """
import { readFileSync } from "node:fs";
import { fromBytes } from "./mmtree.js";
import { _hardModeFault, hint, score, secrets } from "./hints.js";

const attempt = (call) => { try { return call(); } catch (error) { return [error.name, error.turn ?? null]; } };
console.log(JSON.stringify(JSON.parse(readFileSync("cases.json")).map(([tree, history, options, tried]) => {
  const book = typeof tree === "string" ? fromBytes(Buffer.from(tree, "hex")) : tree;
  return attempt(() => {
    if (tried) return tried.map((guess) => _hardModeFault(book, history, guess));
    const { largestPart, couldBeSecret, sureWin, ...rest } = hint(book, history, options);
    const fitting = secrets(book, history);
    const scores = fitting.slice(0, 9).map((secret) => score(fitting.at(-1), secret, book.feedback));
    const renamed = { largest_part: largestPart, could_be_secret: couldBeSecret, sure_win: sureWin };
    return [{ ...rest, ...renamed }, fitting.join(" "), scores];
  });
})));
"""


def for_javascript(tree):
    if not isinstance(tree, dict):
        return tree.to_bytes().hex()
    return {re.sub("_(.)", lambda letter: letter[1].upper(), name): value for name, value in tree.items()}


def in_javascript(cases, folder, driver=DRIVER):
    for name in "mmtree", "hints":
        shutil.copy(PORTS / f"{name}.js", folder)
    (folder / "package.json").write_text('{"type": "module"}')
    cases = [[for_javascript(tree), history, for_javascript(options), *rest] for tree, history, options, *rest in cases]
    (folder / "cases.json").write_text(json.dumps(cases))
    (folder / "main.mjs").write_text(driver)
    return json.loads(run("node", "main.mjs", cwd=folder))


def in_python(tree, history, options):
    """In the form that the JavaScript driver gives."""
    fitting = secrets(tree.book, history)
    scores = [oracle.score(fitting[-1], secret, tree.rules.feedback) for secret in fitting[:9]]
    return json.loads(json.dumps([hint(tree.book, history, **options), " ".join(fitting), scores]))


def random_history(tree, chance):
    """It may follow the tree for a while, and may end in a win."""
    secret, history = chance.choice(tree.rules.secret_codes()), []
    while len(history) < chance.randint(0, 4) and secret not in dict(history):
        guess = mmtree.advise(tree, history).guess if chance.random() < 0.2 else chance.choice(tree.rules.guess_codes())
        history.append((guess, oracle.score(guess, secret, tree.rules.feedback)))
    return history


@cache
def cases():
    chance = random.Random(0)
    trees = [mmtree.build(rules, "entropy") for rules in VARIANTS]
    for seed in range(40):
        rules, *_ = (oracle.random_variant if seed % 3 else oracle.random_case)(seed, 20, 300)
        options = chance.choice([{}, {}, {"consistent": True}, {"sample": 3, "seed": chance.choice([7, 2**64 - 1])}])
        trees.append(mmtree.build(rules, chance.choice(ONE_STEP_STRATEGIES), **options))
    trees += [mmtree.build(Rules(pegs=3), "random", seed=5)]
    trees += [mmtree.load(name) for name in ("classic/optimal-within-5", "hit-and-blow/optimal", "blanks/most-parts")]
    found = [(tree, random_history(tree, chance), {"consistent": chance.random() < 0.3}) for tree in trees * 5]
    # No game of up to 5,040 secrets leaves more work than this.
    return [*found, (mmtree.load("bulls-and-cows/entropy"), [("5678", (0, 1))], {})]


@cache
def python_answers():
    return [in_python(*case) for case in cases()]


def test_the_cases_are_of_every_kind():
    answers = [answer for answer, _, _ in python_answers()]
    assert {tree.rules.feedback for tree, _, _ in cases()} == set(FEEDBACK_RULES)
    assert {answer["source"] for answer in answers} == {"tree", "computed", "solved"}
    computed = [answer for answer in answers if answer["source"] == "computed" and answer["remaining"] > 2]
    assert {answer["strategy"] for answer in computed} >= {*hints.COSTS, "simple"}
    assert {answer["sampled"] for answer in computed} == {True, False}


def test_python_agrees_with_the_compiler():
    for (tree, history, options), (answer, fitting, _) in zip(cases(), python_answers(), strict=True):
        expected = mmtree.advise(tree, history, **options).as_json()
        # Off a searched tree, the compiler goes on searching.
        if tree.recipe.is_one_step or "computed" not in (answer["source"], expected["source"]):
            assert answer == {key: expected[key] for key in answer}, (tree, history, options)
        assert fitting.split() == oracle.fitting(tree.rules, history)


def test_javascript_agrees_with_python(tmp_path):
    assert in_javascript(cases(), tmp_path) == python_answers()


def test_rules_can_stand_for_a_book(tmp_path):
    chance, found = random.Random(0), []
    typed = [
        {},
        {"pegs": 3, "colors": 10, "no_repeats": True, "no_leading_zero": True},
        {"pegs": 3, "symbols": "rGb", "blanks": True, "feedback": "black-only"},
        {"secrets": ["cot", "Cat", "CAT", "d_g", "act"], "guesses": ["cog", "cot"], "feedback": "wordle"},
        {"secrets": ["kış", "iki", "İlk", "ılk"]},
        {"secrets": ["kadın", "çiçek"]},
        {"secrets": ["kadın", "leçon", "livre"]},
        {"secrets": ["\ufeffcat\r", "cot\r\n", "dog\n", ""], "feedback": "wordle"},
        {"secrets": ["21", "12", "33"], "guesses": "all"},
        {"secrets": ["ab", "ba", "cc"], "symbols": "cba", "guesses": "all"},
    ]
    for given in typed + [tree.book.rules() for tree, _, _ in cases()[:20]]:
        rules = Rules(**given)
        history = random_history(mmtree.build(rules, "simple"), chance)[:2]
        expected = mmtree.advise(rules, history).as_json()
        answer = hint(given, history)
        assert answer == {key: expected[key] for key in answer} == hint(rules, history)
        assert secrets(given, history) == oracle.fitting(rules, history)
        found.append(((given, history, {}), [answer, " ".join(secrets(given, history))]))
    assert [each[:2] for each in in_javascript([case for case, _ in found], tmp_path)] == [each for _, each in found]


SIZES = """
import { readFileSync } from "node:fs";
import { secrets } from "./hints.js";

const refusal = (call) => { try { call(); } catch (error) { return error.message; } };
console.log(JSON.stringify(JSON.parse(readFileSync("cases.json")).map(([rules, guesses, { count }]) => [
  refusal(() => secrets(rules, "?=0")),
  count ? secrets(rules) : null,
  guesses.filter((guess) => !/legal guess/.test(refusal(() => secrets(rules, [[guess, "?"]])))).length,
])));
"""


def test_javascript_takes_the_rules_that_python_takes(tmp_path):
    found, expected = [], []
    for rules, (pegs, alphabet, count, guess_count) in VALID:
        is_small = len(alphabet) ** pegs <= 1296
        codes = list(map("".join, itertools.product(alphabet, repeat=pegs))) if is_small else []
        found.append((rules, codes, {"count": count < 2000}))
        refusal = f"? is not a code: write {pegs} of the symbols {alphabet}"
        expected.append([refusal, secrets(rules) if count < 2000 else None, guess_count if is_small else 0])
        assert count >= 2000 or len(secrets(rules)) == count
    assert in_javascript(found, tmp_path, SIZES) == expected


def test_bad_rules_are_refused(tmp_path):
    bad = [rules for rules, _ in MALFORMED + INFEASIBLE] + [{"colours": 7}]
    for rules in bad:
        with pytest.raises(ValueError):
            secrets(rules)
    assert in_javascript([(rules, [], {}) for rules in bad], tmp_path) == [["RangeError", None]] * len(bad)


def test_javascript_names_a_misspelt_option_and_a_count_that_is_a_string(tmp_path):
    found = [({}, [], {"max_guess": 5}), ({}, [], {"max_guesses": "5"}), ({"pegs": "5"}, [], {})]
    driver = DRIVER.replace("[error.name, error.turn ?? null]", "error.message")
    assert "is an object" in in_javascript(found, tmp_path, driver.replace("history, options)", "history, null)"))[0]
    assert in_javascript(found, tmp_path, driver) == [
        'there is no option "maxGuess": choose from consistent, hard, maxGuesses',
        '`maxGuesses` is from 1 to 100, not the string "5"',
        '`pegs` is from 1 to 9, not the string "5"',
    ]


def test_a_stored_letter_that_has_since_gained_a_capital(tmp_path):
    tree = mmtree.build(Rules(secrets=["ƛa", "aƛ", "aa"]), first="ƛa")
    found = [(tree, history, {}) for history in ([], [("ƛa", (0, 2))], [("aƛ", (1, 0))])]
    assert in_javascript(found, tmp_path) == [in_python(*case) for case in found]


def test_past_the_limit_of_work_a_sample_is_weighed(tmp_path):
    tree, history = minimax("super"), [("12345", (0, 2))]
    answer = in_python(tree, history, {})
    sampled = replace(tree, recipe=Recipe("minimax", sample=250, seed=0))
    assert answer[0]["sampled"] and answer[0]["guess"] == mmtree.advise(sampled, history).guess
    assert in_javascript([(tree, history, {})], tmp_path) == [answer]


def test_further_guesses_that_are_legal_anyway_leave_the_sample_as_it_is(tmp_path):
    rules, histories = {"pegs": 5, "colors": 9, "no_repeats": True}, ["98765=0,2", "13579=1,2"]
    found = [(each, history, {}) for each in (rules, rules | {"guesses": ["12345"]}) for history in histories]
    answers = [hint(each, history) for each, history, _ in found]
    assert all(answer.sampled for answer in answers) and answers[:2] == answers[2:]
    assert [answer for answer, _, _ in in_javascript(found, tmp_path)] == answers


def keeps_hard_mode(guess, history):
    return all(
        all(ours == theirs for ours, theirs, mark in zip(guess, earlier, marks, strict=True) if mark == "G")
        and Counter(letter for letter, mark in zip(earlier, marks, strict=True) if mark != "-") <= Counter(guess)
        for earlier, marks in history
    )


def test_hard_mode_takes_the_best_guess_that_keeps_it(tmp_path):
    chance, found, changed = random.Random(0), [], 0
    words = [start + end for start in "BFHKMPLS" for end in ("ILL", "ALL", "ASS", "ISP")]
    rhymes = Rules(secrets=words, guesses=["BFHK", "MPLS", "BHMP", "FILK", "LLAB", "KAMP"], feedback="wordle")
    for rules in rhymes, Rules(pegs=3, colors=6, feedback="wordle"):
        for tree in mmtree.build(rules, "minimax"), mmtree.build(rules, "entropy", sample=4):
            found += [(tree, random_history(tree, chance), {"hard": True}) for _ in range(30)]
    answers = [in_python(*case) for case in found]
    for (tree, history, _), (answer, fitting, _) in zip(found, answers, strict=True):
        allowed = [guess for guess in tree.rules.guess_codes() if keeps_hard_mode(guess, history)]
        assert answer["guess"] in allowed or answer["source"] == "solved"
        if answer["source"] == "computed" and not answer["sampled"]:
            assert answer["guess"] == oracle.best("minimax", allowed, fitting.split(), "wordle")
        changed += answer["guess"] != hint(tree, history).guess
    assert changed > 10 and in_javascript(found, tmp_path) == answers


def test_a_tree_built_in_hard_mode_stays_in_it(tmp_path):
    chance, rules = random.Random(0), Rules(pegs=3, colors=6, feedback="wordle")
    free, hard = (mmtree.build(rules, "minimax", hard=each, first="111") for each in (False, True))
    openings = chance.sample([guess for guess in rules.guess_codes() if len(set(guess)) > 1], 30)
    found = [(hard, [(guess, oracle.score(guess, "125", "wordle"))], {}) for guess in openings]
    answers = [in_python(*case) for case in found]
    guesses = [answer["guess"] for answer, _, _ in answers]
    assert guesses == [hint(free, history, hard=True).guess for _, history, _ in found]
    assert guesses != [hint(free, history).guess for _, history, _ in found]
    assert in_javascript(found, tmp_path) == answers


@pytest.mark.parametrize("options", [{}, {"sample": 4}])
def test_hard_hints_are_the_guesses_of_a_hard_build(options):
    rules = Rules(pegs=3, colors=6, feedback="wordle")
    # Another opening puts every later turn of one tree off the other.
    tree, other = (mmtree.build(rules, hard=True, first=first, **options) for first in ("112", "345"))
    assert all(hint(other, history).guess == node.guess for history, node in tree.walk() if history)


def test_how_a_guess_breaks_hard_mode(tmp_path):
    faults = {
        "ABBE": None,
        "ADBB": None,
        "BABB": "it must have A in place 1, as turn 1 showed",
        "ACCC": "it must have B, as turn 1 showed",
        "ABCC": "it must have B 2 times, as turn 2 showed",
    }
    tree, history = tiny(pegs=4, colors=None, symbols="ABCDE", feedback="wordle"), [("ABDD", "GY--"), ("BBBE", "YY--")]
    assert {guess: hints.hard_mode_fault(guess, history) for guess in faults} == faults
    others = [(tree, history, {}, [guess.lower() for guess in faults]), (tiny(), [], {"hard": True})]
    assert in_javascript(others, tmp_path) == [list(faults.values()), ["RangeError", None]]
    with pytest.raises(ValueError, match="`consistent` works in any game"):
        hint(tiny(), hard=True)


REFUSALS = [
    ("123=1,0", ValueError, None, "123 is not a code: write 4 of the symbols 123456"),
    ("1237=1,0", ValueError, None, "1237 is not a code"),
    ("1122=1,0", ValueError, None, "1122 is not a legal guess"),
    ("1234=0,2 1256=2", ImpossibleReply, 2, "2 is not a black-white reply"),
    ("1243=1,1 1243=2,0 3456=1,1", ImpossibleReply, 2, "no secret fits 1243=2,0 on turn 2"),
]


def test_a_bad_history_is_refused_by_name(tmp_path):
    tree = minimax("no-repeats")
    for history, kind, turn, message in REFUSALS:
        with pytest.raises(kind, match=re.escape(message)) as refusal:
            hint(tree, history)
        assert getattr(refusal.value, "turn", None) == turn
    names = {ValueError: "RangeError", ImpossibleReply: "ImpossibleReply"}
    answers = in_javascript([(tree, history, {}) for history, *_ in REFUSALS], tmp_path)
    assert answers == [[names[kind], turn] for _, kind, turn, _ in REFUSALS]
    assert secrets(tree.book, REFUSALS[-1][0]) == []
    with pytest.raises(TypeError, match="needs a Book"):
        hint("classic/minimax")


def test_a_book_in_sqlite_gives_the_same_hints(tmp_path):
    for tree, history, options in cases()[:12]:
        mmtree.save(tree, tmp_path / "trees.sqlite", "tree")
        stored = mmtree_lookup.open(tmp_path / "trees.sqlite")
        assert hint(stored, history, **options) == hint(tree.book, history, **options)


@pytest.mark.parametrize("python", [[sys.executable, "-S", "-E"], ["micropython"]], ids=["cpython", "micropython"])
def test_an_export_scores_by_its_own_rule(python, tmp_path):
    mmtree.export(mmtree.build(VARIANTS[3]), tmp_path / "solver.py")
    script = "from solver import *; print(score('ЛАМА', 'МАМА'), *secrets(book, 'ЛАМА=-GGG'), hint(book).source)"
    script += "; print(*secrets({'pegs': 2, 'colors': 3}, '12=1,0'), *secrets({'secrets': ['b', 'a']}))"
    (tmp_path / "main.py").write_text(script, "utf-8")
    assert run(*python, "main.py", cwd=tmp_path) == "-GGG МАМА РАМА tree\n11 13 22 32 A B\n"


def test_micropython_follows_the_renamed_tree_and_says_what_it_does_not_offer(tmp_path):
    mmtree.export("classic/optimal-within-5", tmp_path / "solver.py")
    (tmp_path / "main.py").write_text(
        "from solver import *\nprint(hint(book, '4656=1,1').guess, hint(book).sure_win)\nhint(book, '1111=0,0')"
    )
    printed = run("micropython", "main.py", cwd=tmp_path, succeeds=False)
    assert printed.startswith(f"{hint(mmtree.load('classic/optimal-within-5'), '4656=1,1').guess} True\n")
    assert "NotImplementedError: MicroPython offers no hint off the tree" in printed


def test_case_does_not_matter_to_a_score(tmp_path):
    assert mmtree_lookup.score("crane", "ABACK", "wordle") == "Y-G--" and mmtree.score("rgby", "RGBY") == (4, 0)
    mmtree.export(mmtree.build(VARIANTS[3]), tmp_path / "solver.mjs")
    (tmp_path / "main.mjs").write_text(
        'import { score } from "./solver.mjs"; console.log(score("лама", "МАМА"))', "utf-8"
    )
    assert run("node", "main.mjs", cwd=tmp_path) == "-GGG\n"
