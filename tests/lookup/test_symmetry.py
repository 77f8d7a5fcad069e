"""A game that is the tree's, renamed, stays on the tree."""

import itertools
import random
from functools import cache

import mmtree
from mmtree import Rules
from mmtree_lookup import ImpossibleReply, OffTree, hint
from mmtree_lookup.symmetry import find_node
from tests import oracle
from tests.lookup.test_hints import in_javascript, in_python

GAMES = [
    {"pegs": 3, "colors": 4},
    {"pegs": 4, "colors": 3},
    {"pegs": 3, "colors": 3, "blanks": True},
    {"pegs": 3, "symbols": "a0bc", "no_leading_zero": True},
    {"pegs": 3, "colors": 4, "no_leading_zero": True},
    {"pegs": 3, "symbols": "1230", "no_repeats": True, "guess_repeats": True, "no_leading_zero": True},
    {"pegs": 3, "colors": 4, "no_repeats": True, "feedback": "each-peg"},
    {"pegs": 4, "colors": 3, "feedback": "black-only"},
    {"pegs": 3, "colors": 4, "feedback": "wordle"},
]


@cache
def trees():
    return [mmtree.build(Rules(**game), "random", seed=seed) for seed, game in enumerate(GAMES)] + [
        mmtree.build(Rules(**game), "minimax") for game in GAMES
    ]


@cache
def symmetries(rules):
    """Every one that keeps the rules, as a map of the legal guesses, in the order of preference."""
    codes, found = rules.guess_codes(), []
    orders = [range(rules.pegs)] if rules.feedback == "wordle" else itertools.permutations(range(rules.pegs))
    for order, names in itertools.product(orders, itertools.permutations(rules.alphabet)):
        rename = dict(zip(rules.alphabet, names, strict=True))
        images = {code: "".join(rename[code[order.index(peg)]] for peg in range(rules.pegs)) for code in codes}
        if set(images.values()) == set(codes):
            found.append(images)
    return found


def histories(tree, chance):
    """The tree's games renamed, some of them with one guess changed."""
    rules = tree.rules
    for _ in range(40):
        images, secret, history = chance.choice(symmetries(rules)), chance.choice(rules.secret_codes()), []
        while guess := tree.book.next_guess(history):
            history.append((guess, oracle.score(guess, secret, rules.feedback)))
        renamed = [(images[guess], reply) for guess, reply in history[: chance.randint(1, len(history))]]
        if chance.random() < 0.5:
            turn = chance.randrange(len(renamed))
            renamed[turn] = chance.choice(rules.guess_codes()), renamed[turn][1]
        yield renamed


def test_it_finds_the_first_symmetry_that_fits():
    chance, outcomes = random.Random(0), set()
    for tree in trees():
        for history in histories(tree, chance):
            expected, found = None, find_node(tree.book, history)
            for images in symmetries(tree.rules):
                try:
                    expected = tree.book.node([(images[guess], reply) for guess, reply in history]), images
                    break
                except (OffTree, ImpossibleReply):
                    pass
            outcomes.add(bool(found))
            assert bool(found) == bool(expected) and (not found or found[0] == expected[0]), history
            assert not found or all(found[1].from_tree(image) == code for code, image in expected[1].items())
    assert outcomes == {True, False}


def guesses_needed(tree, history, secret):
    while secret not in dict(history):
        found = hint(tree.book, history)
        assert found.source == "tree"
        history = [*history, (found.guess, oracle.score(found.guess, secret, tree.rules.feedback))]
    return len(history)


def test_the_renamed_game_takes_exactly_as_many_guesses():
    chance = random.Random(0)
    for tree in trees():
        rules, opening = tree.rules, chance.choice(symmetries(tree.rules))[tree.book.root().guess]
        secrets = rules.secret_codes()
        renamed = [
            guesses_needed(tree, [(opening, oracle.score(opening, each, rules.feedback))], each) for each in secrets
        ]
        assert sorted(renamed) == sorted(guesses_needed(tree, [], each) for each in secrets)


def test_javascript_picks_the_same_symmetry(tmp_path):
    chance = random.Random(1)
    cases = [(tree, history, {}) for tree in trees() for history in histories(tree, chance)]
    cases = [case for case in cases if find_node(case[0].book, case[1]) or oracle.fitting(case[0].rules, case[1])]
    assert in_javascript(cases, tmp_path) == [in_python(*case) for case in cases]


def test_nothing_is_renamed_in_a_game_with_a_list():
    tree = mmtree.build(Rules(secrets=["AB", "BA", "AA", "BB", "CC"]), first="AA")
    assert find_node(tree.book, [("AA", (1, 0))])[0] == tree.book.node("AA=1,0")
    assert find_node(tree.book, [("BB", (1, 0))]) is None


def test_a_reply_that_cannot_occur_or_a_turn_after_the_win_is_off_the_tree():
    book = mmtree.load("classic/minimax").book
    assert find_node(book, [("5566", (3, 1))]) is None
    assert find_node(book, [("5566", (4, 0))])[0] is None
    assert find_node(book, [("5566", (4, 0))] * 2) is None
