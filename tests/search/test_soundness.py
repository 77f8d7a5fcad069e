"""The search against plain ones, on random positions from deep in large games."""

import functools
import itertools
import math
import random
from array import array

import numpy as np
import pytest

from mmtree import Rules, load
from mmtree.kernel import Position, kernel_for, kernel_names
from mmtree.kernel.interface import ANY_GUESS, UNWINNABLE, Constraints
from mmtree.recipe import Allowed
from mmtree.search.frontier import Subtree
from mmtree.tree import walk
from tests import oracle

LARGE_GAMES = [
    Rules(pegs=5, colors=8),
    Rules(pegs=6, colors=5),
    Rules(pegs=4, colors=10),
    Rules(pegs=8, colors=3),
    Rules(pegs=3, colors=20),
    Rules(pegs=4, colors=10, no_repeats=True, no_leading_zero=True),
    Rules(pegs=5, colors=7, no_repeats=True, guess_repeats=True),
]
# With few replies, the rules that bound large parts apply to sets that a plain search can still solve.
FEW_REPLIES = [
    Rules(pegs=2, colors=9),
    Rules(pegs=3, colors=5),
    Rules(pegs=3, colors=6, no_repeats=True),
    Rules(pegs=3, symbols="01234", no_leading_zero=True),
    Rules(pegs=4, colors=4),
]


@functools.cache
def codes_of(rules):
    """The secrets and the guesses, a row of symbols each."""
    return [np.array([list(map(ord, code)) for code in codes], np.uint8) for codes in oracle.secrets_and_guesses(rules)]


def replies(guesses, secrets):
    black = (guesses[:, None] == secrets).sum(axis=2)
    counts = ([(codes == symbol).sum(axis=1) for codes in (guesses, secrets)] for symbol in np.unique(secrets))
    common = sum(np.minimum.outer(*pair) for pair in counts)
    return (common * (common + 1) // 2 + black).astype(np.uint8)


def random_position(rules, chance, sizes):
    """Random guesses, some of few symbols so that symmetries are left, until so many secrets remain."""
    every_secret, guesses = codes_of(rules)
    while True:
        secrets, history = every_secret, []
        while len(secrets) >= sizes.stop:
            guess = guesses[chance.randrange(len(guesses) // chance.choice([1, 1, 20]))]
            scores = replies(guess[None], secrets)[0]
            reply = chance.choice(scores)
            history.append((rules.number(guess.tobytes().decode()), int(reply)))
            secrets = secrets[scores == reply]
        if len(secrets) in sizes:
            numbers = array("I", (rules.number(secret.tobytes().decode()) for secret in secrets))
            return Position(numbers, tuple(history)), secrets


def plain_least_total(rules, secrets, consistent, turns, prune):
    """Every way to split every set. With `prune`, it skips what counting alone settles."""
    table, win = replies(secrets if consistent else codes_of(rules)[1], secrets), rules.scoring.win_index
    bits = 1 << np.arange(len(secrets), dtype=np.uint64)
    masks = np.array([(table == reply) @ bits for reply in np.unique(table) if reply != win]).T
    masks = np.unique(np.column_stack([np.sort(masks, axis=1), (table == win) @ bits]), axis=0)

    @functools.cache
    def least(remaining, turns):
        if turns == 0 or remaining.bit_count() == 1:
            return 1 if turns else math.inf
        if prune and remaining.bit_count() == 2:
            return 3 if turns > 1 else math.inf
        splits = masks[masks[:, -1] & np.uint64(remaining) > 0] if consistent else masks
        splits = splits[:, :-1] & np.uint64(remaining)
        floors = (2 * np.bitwise_count(splits).astype(int) - (splits > 0)).sum(axis=1)
        if prune and turns == 2:
            # The last turn can find only a lone secret.
            return remaining.bit_count() + min(floors[np.bitwise_count(splits).max(axis=1) <= 1], default=math.inf)
        best, seen, order = math.inf, set(), np.argsort(floors)
        for floor, parts in zip(floors[order], splits[order], strict=True):
            if prune and floor >= best:
                break
            parts = frozenset(parts.tolist()) - {0}
            if remaining not in parts and parts not in seen:
                seen.add(parts)
                best = min(best, sum(least(part, turns - 1) for part in parts))
        return remaining.bit_count() + best

    return least(2 ** len(secrets) - 1, turns or math.inf)


def assert_search_agrees(rules, seed, sizes, prune, turns):
    chance = random.Random(seed)
    position, secrets = random_position(rules, chance, sizes)
    for consistent, own_turns in itertools.product([False, True], [None, chance.choice(turns)]):
        least = plain_least_total(rules, secrets, consistent, own_turns, prune)
        max_guesses = own_turns and own_turns + len(position.history)
        constraints = Constraints(Allowed.of(rules, consistent), None, max_guesses, cache_bytes=2**16)
        # A limit at the least total must be reached, and one just above it must not, whatever the cache holds.
        for limits in (
            ([UNWINNABLE], [least + 1], [least - 2, least, least + 1]) if least < math.inf else [[UNWINNABLE]]
        ):
            kernel = kernel_for(rules)
            for limit in limits:
                outline = kernel.refute(position, constraints, array("I", [ANY_GUESS]), limit, 0).outline
                assert (Subtree.of(outline).total if outline else None) == (least if least < limit else None)
                assert kernel.lower_bound(position, constraints) <= least
        if own_turns:
            outline = kernel.refute(
                position, constraints._replace(any_total=True), array("I", [ANY_GUESS]), 1, 0
            ).outline
            assert Subtree.of(outline).max <= constraints.max_guesses if least < math.inf else not outline


@pytest.mark.parametrize("seed", range(21))
def test_small_sets_against_a_search_with_no_pruning(seed):
    assert_search_agrees(LARGE_GAMES[seed % len(LARGE_GAMES)], seed, range(4, 8), prune=False, turns=[2, 2, 3])


@pytest.mark.parametrize("seed", range(7))
def test_larger_sets_against_a_search_that_only_counts(seed):
    assert_search_agrees(LARGE_GAMES[seed % len(LARGE_GAMES)], seed, range(12, 17), prune=True, turns=[3])


@pytest.mark.parametrize("seed", range(15))
def test_sets_of_several_times_the_replies(seed, monkeypatch):
    native = [name for name in kernel_names() if name != "numpy"] or ["numpy"]
    monkeypatch.setenv("MMTREE_KERNEL", native[seed // len(FEW_REPLIES) % len(native)])
    assert_search_agrees(FEW_REPLIES[seed % len(FEW_REPLIES)], seed, range(20, 40), prune=True, turns=[3, 4, 5])


@pytest.mark.parametrize("seed", range(6))
def test_a_plain_search_cannot_better_the_five_peg_optimum_near_its_leaves(seed):
    chance, tree = random.Random(seed), load("super/optimal")
    node = tree.book.root()
    while node.remaining not in range(12, 19):
        node = chance.choice(node.children())[1] if node.remaining > 18 else tree.book.root()
    turns = {each.guess: len(history) + 1 for history, each in walk(node) if each.could_be_secret}
    secrets = np.array([list(secret.encode()) for secret in turns], np.uint8)
    assert sum(turns.values()) == plain_least_total(tree.rules, secrets, consistent=False, turns=None, prune=True)


def solved(kernel, position, constraints):
    return Subtree.of(kernel.refute(position, constraints, array("I", [ANY_GUESS]), UNWINNABLE, 0).outline).total


@pytest.mark.parametrize("rules", [Rules(), Rules(pegs=4, colors=7, no_repeats=True), Rules(pegs=5, colors=6)])
def test_the_cache_knows_a_set_under_other_names_and_no_other_set(rules):
    if kernel_names() == ["numpy"]:
        pytest.skip("only the C kernel matches symmetric sets")
    chance, shared, constraints, known = random.Random(1), kernel_for(rules), Constraints(cache_bytes=2**20), 0
    for _ in range(12):
        position, _ = random_position(rules, chance, range(45, 120))
        pegs = chance.sample(range(rules.pegs), rules.pegs)
        names = dict(zip(rules.symbols, chance.sample(rules.symbols, rules.colors), strict=True))

        def mirrored(number, names=names, pegs=pegs):
            return rules.number("".join(names[rules.spell(number)[peg]] for peg in pegs))

        history = tuple((mirrored(guess), reply) for guess, reply in position.history)
        image = Position(array("I", sorted(map(mirrored, position.secrets))), history)
        least = solved(kernel_for(rules), image, constraints)
        assert solved(shared, position, constraints) == least
        known += shared.lower_bound(image, constraints) == least > kernel_for(rules).lower_bound(image, constraints)
    # Pegs that look alike can be taken in another order, which only misses a match.
    assert known >= 9
