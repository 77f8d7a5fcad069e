"""Random positions, and a plain search of them."""

import math
import random
from functools import cache

from mmtree import Rules
from tests import oracle


class Plain:
    """Every allowed guess at every node, with no bounds and no symmetry."""

    def __init__(self, rules, history, consistent=False, hard=False, max_guesses=None):
        self.feedback, self.consistent, self.hard = rules.feedback, consistent, hard
        self.secrets = tuple(oracle.fitting(rules, history))
        self.guesses = self.narrowed(oracle.secrets_and_guesses(rules)[1], self.secrets, history)
        self.turns = (max_guesses or math.inf) - len(history)
        self.least = cache(self.least)

    def narrowed(self, guesses, secrets, turns):
        return tuple(secrets if self.consistent else oracle.in_hard_mode(guesses, turns) if self.hard else guesses)

    def after(self, guess, secrets, guesses, turns):
        parts = oracle.split(guess, secrets, self.feedback).items()
        return len(secrets) + sum(
            self.least(tuple(part), self.narrowed(guesses, part, [(guess, reply)]), turns - 1)
            for reply, part in parts
            if part != [guess]
        )

    def least(self, secrets, guesses, turns):
        if turns <= 0 or len(secrets) == 1:
            return 1 if turns > 0 else math.inf
        useful = [guess for guess in guesses if len(oracle.split(guess, secrets, self.feedback)) > 1]
        return min(self.after(guess, secrets, guesses, turns) for guess in useful)

    def total(self, guess=None):
        here = self.secrets, self.guesses, self.turns
        return self.after(guess, *here) if guess else self.least(*here)


def random_position(seed):
    """Any rules. The history may repeat a guess, or hold one that `consistent` or `hard` forbids."""
    draw = random.Random(seed)
    rules, _ = oracle.random_case(seed, 8, 40) if seed % 3 == 0 else oracle.random_variant(seed, 8, 40)
    hard = seed % 3 == 1
    if hard:
        rules = Rules(**rules.arguments | {"feedback": "wordle"})
    secrets, guesses = oracle.secrets_and_guesses(rules)
    secret = draw.choice(secrets)
    played = draw.choices([guess for guess in guesses if guess != secret], k=draw.choice([1, 1, 2]))
    history = [(guess, oracle.score(guess, secret, rules.feedback)) for guess in played]
    return draw, rules, history, {"hard": hard, "consistent": draw.random() < 0.25}
