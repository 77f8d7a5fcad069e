"""Every kernel, on any number of threads, builds the tree that the definitions give."""

import math
import random
from array import array

import pytest

import mmtree
from mmtree import Rules
from mmtree.cli.notes import describe
from mmtree.kernel import Position, kernel_for, kernel_names
from mmtree.recipe import ONE_STEP_STRATEGIES, Recipe, recipe_for
from mmtree.strategies import SCORING_STRATEGIES, Strategy
from mmtree_lookup.core import all_replies
from tests import oracle


def assert_one_tree(each_kernel, rules, strategy, **options):
    """Python shares out the work alike for every kernel, so only the fastest tries each number of threads."""
    trees = {
        (name, jobs): mmtree.build(rules, strategy, jobs=jobs, **options)
        for name in each_kernel()
        for jobs in ([2] if name == "numpy" else [1, 3, 16] if name == kernel_names()[0] else [3])
    }
    plain = trees["numpy", 2]
    assert [case for case, tree in trees.items() if tree.to_bytes() != plain.to_bytes()] == []
    return plain


@pytest.mark.parametrize("seed", range(100))
def test_small_rules_against_the_oracle(each_kernel, seed):
    rules, options = oracle.random_case(seed, 1 if seed < 20 else 30, 260)
    strategy = ONE_STEP_STRATEGIES[seed % 5]
    tree = assert_one_tree(each_kernel, rules, strategy, **options)
    assert oracle.games_of(tree) == oracle.games(rules, strategy, **options)


@pytest.mark.parametrize("seed", range(40))
def test_other_feedback_and_lists_against_the_oracle(each_kernel, seed):
    rules, options = oracle.random_variant(seed, 1 if seed < 10 else 30, 130)
    strategy = ONE_STEP_STRATEGIES[seed % 5]
    tree = assert_one_tree(each_kernel, rules, strategy, **options)
    assert oracle.games_of(tree) == oracle.games(rules, strategy, **options)


@pytest.mark.parametrize("seed", range(16))
def test_parts_too_large_to_count_in_a_byte(each_kernel, seed):
    rules, options = oracle.random_case(seed, 500, 2600)
    mmtree.verify(assert_one_tree(each_kernel, rules, list(SCORING_STRATEGIES)[seed % 4], **options))


@pytest.mark.parametrize("seed", range(24))
def test_sampled_trees(each_kernel, seed):
    rules, options = oracle.random_case(seed, 20, 700)
    draws = {"sample": [1, 2, 7, 40, 300, 1000][seed % 6], "seed": seed * 0x0AAAAAAAAAAAAAAA}
    mmtree.verify(assert_one_tree(each_kernel, rules, list(SCORING_STRATEGIES)[seed % 4], **options, **draws))


NEW_STRATEGIES = [
    Strategy("cubes", cost=lambda size: size**3, explanation="is convex"),
    Strategy("bumpy", cost=lambda size: (size - 1) ** 2 + size // 4 * 30, explanation="is nearly convex"),
    Strategy("stairs", cost=lambda size: size - 1 + 9 * (size // 3), explanation="rises, but is not convex"),
    Strategy("roots", cost=lambda size: math.isqrt(100 * size), explanation="would rather not split at all"),
    Strategy("pairs", cost=lambda size: -(size == 2), explanation="falls"),
    Strategy("powers", cost=lambda size: 3**size, explanation="overflows"),
    Strategy("squared", cost=lambda size: size * size, combine=max, explanation="is minimax"),
    Strategy("dozens", cost=lambda size: size // 12, combine=max, explanation="has many ties"),
]


@pytest.mark.parametrize("strategy", NEW_STRATEGIES, ids=lambda strategy: strategy.name)
def test_a_new_strategy_takes_one_entry_and_builds_on_every_kernel(each_kernel, monkeypatch, strategy):
    monkeypatch.setitem(SCORING_STRATEGIES, strategy.name, strategy)
    monkeypatch.setitem(oracle.COSTS, strategy.name, lambda sizes: strategy.combine(map(strategy.cost, sizes)))
    for rules in Rules(pegs=3, colors=4), Rules(pegs=3, symbols="01234", no_repeats=True, no_leading_zero=True):
        tree = assert_one_tree(each_kernel, rules, strategy.name)
        assert oracle.games_of(tree) == oracle.games(rules, strategy.name)
    assert_one_tree(each_kernel, Rules(pegs=3, colors=4), strategy.name, sample=9)
    if strategy.table(1000):
        assert_one_tree(each_kernel, Rules(pegs=4, colors=5), strategy.name, first="1111")


def test_a_sample_of_everything_is_exhaustive():
    rules = Rules(pegs=3, colors=5)
    assert oracle.games_of(mmtree.build(rules, sample=125)) == oracle.games(rules, "entropy")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(pegs=9, colors=3),
        Rules(pegs=8, colors=8, no_repeats=True),
        Rules(pegs=7, colors=4),
        Rules(pegs=6, colors=6),
        Rules(pegs=3, colors=36, no_leading_zero=True),
        Rules(pegs=3, colors=35, blanks=True, no_repeats=True),
    ],
    ids=lambda rules: rules.name,
)
def test_one_choice_in_wide_and_long_games(each_kernel, rules):
    """Whole trees would take NumPy too long, so each kernel chooses along one random game."""
    chance = random.Random(1)
    kernels = [kernel_for(rules) for _ in each_kernel()]
    position = Position(everything := kernels[0].secrets())
    secret = chance.choice(everything)
    while len(position.secrets) > 2:
        guess = chance.choice(position.secrets)
        parts = kernels[0].split(position.secrets, guess)
        position = next(position.after(guess, reply, part) for reply, part in parts.items() if secret in part)
        if len(position.secrets) < 400:
            recipe = Recipe(chance.choice(list(SCORING_STRATEGIES)))
            assert len({kernel.choose(position, recipe) for kernel in kernels}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_secrets_and_parts(each_kernel, seed):
    rules, _ = oracle.random_case(seed, 10, 600)
    secrets, guesses = oracle.secrets_and_guesses(rules)
    guesses = guesses[:: 1 + len(guesses) // 70]
    parts = [[oracle.split(guess, secrets)[reply] for reply in all_replies(rules.pegs)] for guess in guesses]
    numbers = array("I", map(rules.number, guesses))
    for _ in each_kernel():
        kernel = kernel_for(rules)
        assert list(map(rules.spell, kernel.secrets())) == secrets
        assert kernel.part_sizes(kernel.secrets(), numbers) == [list(map(len, row)) for row in parts]
        split = kernel.split(kernel.secrets(), numbers[-1])
        assert [list(map(rules.spell, split.get(reply, []))) for reply in range(len(parts[-1]))] == parts[-1]


def test_no_library_can_round_a_logarithm_another_way():
    """Checked for the parts of exhaustive builds. A double holds 2²⁴·log₂ p to 2⁻²⁴."""
    is_prime = bytearray([1]) * 2**20
    for factor in range(2, 2**10):
        is_prime[factor * factor :: factor] = bytes(len(is_prime[factor * factor :: factor]))
    margins = (abs(2**24 * math.log2(p) % 1 - 0.5) for p in range(2, 2**20) if is_prime[p])
    assert min(margins) > 4 * 2**-24


def test_an_unknown_kernel_is_refused(cli):
    assert "choose from" in cli("build", env={"MMTREE_KERNEL": "sse9"}, status=1).stderr


@pytest.mark.parametrize("strategy", [*SCORING_STRATEGIES, "bumpy"])
@pytest.mark.parametrize("pegs, colors", [(5, 7), (6, 5), (7, 4), (8, 3), (9, 3)])
def test_slices_rule_out_no_guess_that_matters(each_kernel, monkeypatch, strategy, pegs, colors):
    """The scalar kernel uses no slices. Each game is played on until its sets have been of every size."""
    monkeypatch.setitem(SCORING_STRATEGIES, "bumpy", NEW_STRATEGIES[1])
    rules, chance = Rules(pegs=pegs, colors=colors), random.Random(strategy)
    kernels = [kernel_for(rules) for name in each_kernel() if name != "numpy"] or pytest.skip("there is no C kernel")
    for _ in range(3):
        position, guess = Position(kernels[0].secrets()), rules.number("112233211"[:pegs])
        secret = chance.choice(position.secrets)
        while len(position.secrets) > 2:
            parts = kernels[0].split(position.secrets, guess)
            position = next(position.after(guess, reply, part) for reply, part in parts.items() if secret in part)
            assert len({kernel.choose(position, Recipe(strategy)) for kernel in kernels}) == 1
            guess = chance.choice(kernels[0].secrets())


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(secrets=map("{:04}".format, range(0, 5000, 7)), feedback="wordle")], ids=["all", "list"]
)
@pytest.mark.parametrize(("strategy", "consistent"), [("minimax", False), ("entropy", True), (max, False)])
def test_sharing_a_nodes_guesses_changes_no_tree(each_kernel, monkeypatch, rules, strategy, consistent):
    alone = mmtree.build(rules, strategy, consistent=consistent, jobs=1).to_bytes()
    monkeypatch.setattr("mmtree.search.one_step.MIN_SHARE_SECONDS", 1e-12)
    for name in each_kernel():
        if name in (kernel_names()[0], "numpy" if consistent else ""):
            assert mmtree.build(rules, strategy, consistent=consistent, jobs=13).to_bytes() == alone


@pytest.mark.parametrize("strategy", ["minimax", "entropy", max])
@pytest.mark.parametrize("feedback", ["black-only", "each-peg"])
@pytest.mark.parametrize("switches", [{}, {"no_leading_zero": True}, {"no_repeats": True, "guess_repeats": True}])
def test_each_pegs_own_classes_leave_out_no_guess_that_matters(each_kernel, feedback, switches, strategy):
    """There are more guesses here than one head has tails."""
    rules, chance = Rules(symbols="0123456", feedback=feedback, **switches), random.Random(str(switches))
    kernels, recipe = [kernel_for(rules) for _ in each_kernel()], recipe_for(rules, strategy)
    position = Position(everything := kernels[0].secrets())
    secret = chance.choice(everything)
    while len(position.secrets) > 2:
        parts = kernels[0].split(position.secrets, guess := chance.choice(everything))
        position = next(position.after(guess, reply, part) for reply, part in parts.items() if secret in part)
        assert len({kernel.choose(position, recipe) for kernel in kernels}) == 1


def test_a_long_build_says_so_at_once():
    class Told(Exception):
        pass

    def tell(progress):
        raise Told(describe(progress, elapsed=1))

    with pytest.raises(Told, match=r"^building: 0%, roughly [\d.]+ (h|days) left$"):
        mmtree.build(Rules(pegs=6, colors=14), max, exhaustive=True, jobs=1, progress=tell)


def test_a_sampled_build_shows_progress_from_its_opening_on():
    shares = []
    mmtree.build(Rules(), sample=10, jobs=1, progress=lambda progress: shares.append(progress.done))
    assert shares[0] > 0 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize("error", [RecursionError, ZeroDivisionError])
def test_an_error_in_a_users_function_reaches_them(each_kernel, error):
    def fails_deep_in_the_tree(sizes):
        if sum(sizes) < 5:
            raise error("mine")
        return sizes

    for _ in each_kernel():
        with pytest.raises(error, match="mine"):
            mmtree.build(Rules(pegs=3), fails_deep_in_the_tree)
