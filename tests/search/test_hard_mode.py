"""Wordle's hard mode, against plain strategies and a plain search, on lists that are full of rhymes."""

import functools
import hashlib
import math
import random

import pytest

import mmtree
from mmtree import Rules
from mmtree.kernel import kernel_names
from mmtree.recipe import ONE_STEP_STRATEGIES
from tests import oracle


def rhymes(seed, count):
    """Words that mostly differ in one place, and further guesses that would tell them apart."""
    chance = random.Random(seed)
    stems = ["".join(chance.choices("ABCDEFG", k=4)) for _ in range(chance.randint(1, 3))]

    def variant(changes):
        word = list(chance.choice(stems))
        for place in chance.sample([0, 0, 0, 1, 2, 3], changes):
            word[place] = chance.choice("ABCDEFGHIJ")
        return "".join(word)

    secrets = {variant(chance.choice([1, 1, 2])) for _ in range(count)}
    unlike = {"".join(chance.sample("ABCDEFGHIJ", 4)) for _ in range(count // 2)}
    return Rules(secrets=secrets, guesses=unlike | {variant(4) for _ in range(count // 2)}, feedback="wordle")


def least_total(rules, max_guesses):
    """Every allowed guess at every node. A position is its secrets and its allowed guesses."""

    @functools.cache
    def least(secrets, guesses, turns):
        totals = [
            len(secrets)
            + sum(
                least(tuple(part), tuple(oracle.in_hard_mode(guesses, [(guess, reply)])), turns - 1)
                for reply, part in parts.items()
                if part != [guess]
            )
            for guess in (guesses if turns and secrets[1:] else secrets if turns else ())
            if len(parts := oracle.split(guess, secrets, "wordle")) > 1 or guess in secrets
        ]
        return min(totals, default=math.inf)

    return least(*map(tuple, oracle.secrets_and_guesses(rules)), max_guesses or math.inf)


@pytest.fixture(params=["c", "numpy"])
def kernel(request, monkeypatch):
    monkeypatch.setenv("MMTREE_KERNEL", kernel_names()[0] if request.param == "c" else "numpy")


@pytest.mark.parametrize("seed", range(40))
def test_the_optimum_is_that_of_a_plain_search(monkeypatch, seed):
    rules, max_guesses = rhymes(seed, 18), [None, None, 3, 4, 5][seed % 5]
    trees, names = set(), kernel_names()
    # The fastest kernel, and each of the others in turn.
    for name in {names[0], names[-1 - seed % max(1, len(names) - 1)]}:
        monkeypatch.setenv("MMTREE_KERNEL", name)
        try:
            trees.add(mmtree.build(rules, "optimal", hard=True, max_guesses=max_guesses).to_bytes())
        except mmtree.Infeasible as refusal:
            assert refusal.proved
            trees.add(None)
    (tree,) = trees
    total = mmtree.verify(mmtree.Tree.from_bytes(tree))["total"] if tree else math.inf
    assert total == least_total(rules, max_guesses)


def test_those_lists_tell_the_three_kinds_of_allowed_guesses_apart():
    def totals(rules):
        kinds = {}, {"hard": True}, {"consistent": True}
        return [mmtree.build(rules, "optimal", jobs=1, **kind).total for kind in kinds]

    rows = [totals(rhymes(seed, 18)) for seed in range(40)]
    assert sum(free < hard for free, hard, _ in rows) >= 10 and sum(hard < strict for _, hard, strict in rows) >= 5


@pytest.mark.parametrize("seed", range(10))
def test_one_step_trees_against_the_oracle(kernel, seed):
    rules = Rules(pegs=3, colors=3 + seed // 3, feedback="wordle", no_repeats=seed > 5)
    rules = rhymes(seed, 60) if seed % 3 else rules
    strategy = ONE_STEP_STRATEGIES[seed % 4]
    assert oracle.games_of(mmtree.build(rules, strategy, hard=True)) == oracle.games(rules, strategy, hard=True)


@pytest.mark.parametrize("options", [{"sample": 9}, {"strategy": "lookahead", "width": 2}, {"strategy": len}], ids=str)
def test_every_kernel_builds_the_same_tree(monkeypatch, options):
    trees = set()
    for name in kernel_names():
        monkeypatch.setenv("MMTREE_KERNEL", name)
        trees.add(mmtree.build(rhymes(3, 90), hard=True, **options).to_bytes())
    (tree,) = trees
    assert mmtree.verify(mmtree.Tree.from_bytes(tree))["recipe"]["hard"] is True


# These figures come from an independent solver.
@pytest.mark.parametrize(
    ("pegs", "colors", "strategy", "total", "digest"),
    [
        (4, 6, "minimax", 4527, "13fe1e8b3be50593"),
        (4, 6, "entropy", 4425, "d762673c60b9d2e4"),
        (3, 6, "most-parts", 748, "5b43d52b6e19fd1d"),
        (3, 4, "optimal", 170, None),
        (2, 7, "optimal", 199, None),
    ],
)
def test_known_trees(kernel, pegs, colors, strategy, total, digest):
    tree = mmtree.build(Rules(pegs=pegs, colors=colors, feedback="wordle"), strategy, hard=True)
    lines = sorted(" ".join(map("=".join, game)) for game in oracle.games_of(tree))
    assert tree.total == total and digest in (None, hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16])


def test_verify_finds_a_guess_that_breaks_hard_mode():
    rules = Rules(pegs=3, colors=6, feedback="wordle")
    tree = mmtree.build(rules)
    with pytest.raises(mmtree.BadTree, match=r"claims hard mode, but on turn \d plays \d+: it must have"):
        mmtree.verify(mmtree.Tree(tree.name, rules, mmtree.build(rules, hard=True).recipe, tree.nodes))


def test_the_command_names_the_tree_and_refuses_other_feedback(cli):
    assert "--consistent" in cli("build", "--hard", status=2).stderr
    shown = cli("build", "--feedback=wordle", "--pegs=3", "--colors=4", "--strategy=optimal", "--hard").stdout
    assert "170 guesses, proved optimal among trees that keep to hard mode" in shown
    assert "a search has proved" in cli("verify", "3x4-wordle-optimal-hard.msgpack", "--prove").stdout


@pytest.mark.parametrize("options", [{}, {"hard": True}, {"max_guesses": 26}], ids=str)
def test_words_that_differ_in_one_letter(kernel, options):
    """Each guess tells only whether it is the secret, so the total is 1 + 2 + ... + 24."""
    rules = Rules(secrets=[letter + "YZZ" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"], feedback="wordle")
    assert mmtree.build(rules, "optimal", time_limit=60, **options).figures["lower_bound"] == 300
