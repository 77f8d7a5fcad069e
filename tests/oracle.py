"""Strategies written as plainly as the definitions, with nothing of mmtree's. A tree is its set of games."""

import functools
import itertools
import math
import random
from collections import Counter, defaultdict

import mmtree


@functools.cache
def score(guess, secret):
    black = sum(g == s for g, s in zip(guess, secret, strict=True))
    return black, (Counter(guess) & Counter(secret)).total() - black


def codes(rules, repeats):
    every = map("".join, itertools.product(rules.symbols + "_" * rules.blanks, repeat=rules.pegs))
    return [c for c in every if (repeats or len(set(c)) == len(c)) and not (rules.no_leading_zero and c[0] == "0")]


def secrets_and_guesses(rules):
    return codes(rules, not rules.no_repeats), codes(rules, rules.guess_repeats or not rules.no_repeats)


def split(guess, secrets):
    parts = defaultdict(list)
    for secret in secrets:
        parts[score(guess, secret)].append(secret)
    return parts


COSTS = {
    "minimax": max,
    # The product of nⁿ ranks as Σ n·log n does, in exact arithmetic.
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def games(rules, strategy, first=None, consistent=False):
    secrets, guesses = secrets_and_guesses(rules)

    def choose(remaining):
        if strategy == "simple" or len(remaining) == 1:
            return remaining[0]
        return min(
            remaining if consistent else guesses,
            key=lambda guess: (
                COSTS[strategy](list(map(len, split(guess, remaining).values()))),
                guess not in remaining,
            ),
        )

    def play(remaining, history, guess):
        for reply, part in split(guess, remaining).items():
            game = (*history, (guess, reply))
            yield from [game] if reply[0] == rules.pegs else play(part, game, choose(part))

    return set(play(secrets, (), first or choose(secrets)))


def least_total(rules, first=None, consistent=False, max_guesses=None):
    """Every guess at every node, with no bounds and no symmetry. Infinite if no tree is short enough."""
    secrets, guesses = secrets_and_guesses(rules)

    def after(guess, remaining, turns):
        parts = split(guess, remaining)
        return len(remaining) + sum(best(tuple(part), turns - 1) for part in parts.values() if part != [guess])

    @functools.cache
    def best(remaining, turns):
        useful = [g for g in (remaining if consistent else guesses) if g in remaining or len(split(g, remaining)) > 1]
        return min(after(guess, remaining, turns) for guess in useful) if turns else math.inf

    turns = max_guesses or math.inf
    return after(first, secrets, turns) if first else best(tuple(secrets), turns)


def games_of(tree):
    """An mmtree tree, in the same form."""

    def play(node, history):
        if node.could_be_secret:
            yield (*history, (node.guess, (tree.rules.pegs, 0)))
        for reply, child in node.children():
            yield from play(child, (*history, (node.guess, reply)))

    return set(play(tree.book.root(), ()))


def random_case(seed, least_guesses, most_guesses):
    """Rules of any kind with so many legal guesses, and options for a build."""
    chance = random.Random(seed)
    while True:
        try:
            rules = mmtree.Rules(
                pegs=chance.randint(1, 9),
                symbols="".join(chance.sample("0123456aBcDeFgH"[: chance.choice([7, 15])], chance.randint(1, 7))),
                no_repeats=chance.random() < 0.4,
                guess_repeats=chance.random() < 0.4,
                blanks=chance.random() < 0.25,
                no_leading_zero=chance.random() < 0.5,
            )
        except mmtree.Infeasible:
            continue
        if least_guesses <= rules.guess_count <= most_guesses:
            secrets, guesses = secrets_and_guesses(rules)
            consistent = chance.random() < 0.25
            first = chance.choice(secrets if consistent else guesses) if chance.random() < 0.35 else None
            return rules, {"first": first, "consistent": consistent}
