"""Roughly how much of a search is behind it."""

import math

from ..kernel.guides import step_for
from .frontier import Branch, Subproblem

# A step makes the next one about this many times as costly.
GROWTH = 4


def proof_done(proof: Subproblem, total: int) -> float:
    """Each step of the lower bound towards the total multiplies the work so far by GROWTH."""
    assert proof.position
    step = step_for(len(proof.position.secrets))
    before, after = (math.pow(GROWTH, min(0, bound - total) / step) for bound in (proof.lower_bound, proof.target or 0))
    return before + max(0, after - before) * step_done(proof)


def step_done(problem: Subproblem, any_total: bool = False) -> float:
    """The fraction of a step's guesses that are dealt with."""
    if problem.solved:
        return 1.0
    in_hand = [_guess_done(each, any_total) for guess, each in problem.branches.items() if guess not in problem.tried]
    guesses = len(problem.tried) + len(in_hand) + len(problem.waiting or ()) + problem.running
    return (len(problem.tried) + sum(in_hand)) / max(1, guesses)


def _guess_done(guess: Branch, any_total: bool) -> float:
    done = [step_done(part, any_total) if part.target or not part.effort else 1.0 for part in guess.parts]
    # One part that cannot be won settles a guess, and that is the common case in a long search.
    if any_total:
        return max((each for part, each in zip(guess.parts, done, strict=True) if not part.solved), default=1.0)
    # The work on a part grows about as its size squared.
    weights = [len(part.position.secrets) ** 2 if part.position else 1 for part in guess.parts]
    return sum(weight * each for weight, each in zip(weights, done, strict=True)) / max(1, sum(weights))
