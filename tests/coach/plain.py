"""The game by brute force, with none of the product's code but `Rules`."""

import math
from collections import Counter
from functools import cache
from itertools import product

from mmtree import Rules

# Entropy as an exact product, so that ties are ties.
COSTS = {
    "minimax": max,
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


@cache
def reply(guess, secret):
    black = sum(ours == theirs for ours, theirs in zip(guess, secret, strict=True))
    return black, sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess)) - black


def codes(rules, repeats):
    every = map("".join, product(rules.alphabet, repeat=rules.pegs))
    legal = (code for code in every if not (rules.no_leading_zero and code[0] == "0"))
    return [code for code in legal if repeats or len(set(code)) == rules.pegs]


def guesses(rules):
    return codes(rules, rules.guess_repeats or not rules.no_repeats)


def fitting(rules, history):
    secrets = codes(rules, not rules.no_repeats)
    return [secret for secret in secrets if all(reply(guess, secret) == given for guess, given in history)]


def parts(guess, secrets):
    return Counter(reply(guess, secret) for secret in secrets)


def best(strategy, candidates, secrets):
    if strategy == "simple":
        return secrets[0]
    return min(candidates, key=lambda guess: (COSTS[strategy](parts(guess, secrets).values()), guess not in secrets))


def random_game(draw, turns):
    """Small rules, and a history that some secret fits and that holds no win."""
    pegs, colors = draw.choice([(2, 6), (3, 4), (3, 3), (4, 3), (2, 3)])
    switches = {flag: draw.random() < 0.35 for flag in ("no_repeats", "guess_repeats", "no_leading_zero")}
    switches["no_repeats"] &= pegs <= colors
    symbols = "".join(draw.sample("012345"[:colors], colors))
    rules = Rules(pegs=pegs, symbols=symbols, blanks=pegs < 4 and draw.random() < 0.2, **switches)
    secret = draw.choice(fitting(rules, []))
    played = draw.choices([guess for guess in guesses(rules) if guess != secret], k=turns)
    return rules, [(guess, reply(guess, secret)) for guess in played]
