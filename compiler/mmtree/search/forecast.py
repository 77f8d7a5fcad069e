"""How much of a search is behind it, and how long the rest will take."""

import math
import time

from .frontier import Branch, Frontier, Subproblem

# A pass's effort grows about as this power of its width.
WIDTH_POWER = 1.5
# A proof's effort grows by an even factor as the gap between its bounds closes. From the first bound to the end, that
# comes to about this power of the number of secrets.
PROOF_POWER = 0.65
# In a large game more of the growth comes late. This power of its thousands of secrets is fitted to 5×8.
LATE_POWER = 1.5
# A late step takes about this many times the effort of the one before.
STEP_GROWTH = 3
# A pass starts with its smallest parts, so until this share of the first is done, its pace says nothing.
TELLING_SHARE = 0.1


class Clock:
    """Turns effort into time, at the pace of this run: an earlier one may have had other workers."""

    def __init__(self, frontier: Frontier, secrets: int):
        self._frontier, self._secrets = frontier, secrets
        self._started: tuple[float, int] | None = None

    def read(self, total: int, first_bound: int) -> tuple[float, float, float | None]:
        """The shares that are done of this pass and of the whole search, and the seconds left, if they can be told."""
        frontier, now = self._frontier, time.monotonic()
        spent = frontier.effort + sum(root.effort for root in (frontier.narrow, frontier.proof) if root)
        self._started = self._started or (now, spent)
        done = share_done(frontier.narrow) if frontier.narrow else 0.0
        left = _passes_left(frontier, done)
        if left is not None and frontier.proof and None in (frontier.widths or []):
            left += self._proof_left(frontier.proof, total, first_bound)
            done = done if frontier.narrow else frontier.proof.effort / max(1, frontier.proof.effort + left)
        if not spent or left is None:
            return done, 0.0, None
        seconds, effort = now - self._started[0], spent - self._started[1]
        return done, spent / (spent + left), left * seconds / effort if effort else None

    def _proof_left(self, proof: Subproblem, total: int, first_bound: int) -> float:
        """Each opening that has become a branch has a gap of its own. The others share the root's."""

        def left(effort: int, bound: float) -> float:
            gap = min(1, max(0, total - bound) / max(1, total - first_bound))
            even = math.pow(self._secrets, PROOF_POWER * gap)
            late = math.pow(self._secrets / 1000, LATE_POWER * math.sqrt(gap))
            return effort * (max(even, late) - 1)

        in_branches, effort_left = 0, 0.0
        for each in proof.branches.values():
            effort = sum(part.effort for part in each.parts)
            bound = self._secrets + sum(part.lower_bound for part in each.parts)
            in_branches += effort
            if bound < total:
                raised = sum(_step_done(part) * (part.target - part.lower_bound) for part in each.parts if part.target)
                # Near the end the growth is steeper than the gap says, and the latest steps tell more.
                effort_left += max(left(effort, bound + raised), sum(map(_next_step, each.parts)))
        return effort_left + left(proof.effort - in_branches, proof.lower_bound)


def _next_step(part: Subproblem) -> float:
    """The effort that a part's present or next step has yet to take."""
    if part.solved:
        return 0
    expected = STEP_GROWTH * part.last_effort
    if not part.target:
        return expected
    spent = part.effort - part.earlier_effort
    if done := _step_done(part):
        # The further a step has come, the more its own pace counts.
        return (1 - done) * ((1 - done) * expected + spent)
    return max(0, expected - spent)


def _step_done(part: Subproblem) -> float:
    """The branches hold most of a step's work. All the easier guesses count as one more."""
    return len(part.tried & part.branches.keys()) / (len(part.branches) + 1)


def share_done(problem: Subproblem, any_total: bool = False) -> float:
    """The share of a step's guesses that are dealt with."""
    if problem.solved:
        return 1.0
    in_hand = [_share_of(each, any_total) for guess, each in problem.branches.items() if guess not in problem.tried]
    guesses = len(problem.tried) + len(in_hand) + len(problem.waiting or ()) + problem.running
    return (len(problem.tried) + sum(in_hand)) / max(1, guesses)


def _share_of(guess: Branch, any_total: bool) -> float:
    shares = [share_done(part, any_total) if part.target or not part.effort else 1.0 for part in guess.parts]
    # One part that cannot be won settles a guess, and that is the common case in a long search.
    if any_total:
        return max((share for part, share in zip(guess.parts, shares, strict=True) if not part.solved), default=1.0)
    # The work on a part grows about as its size squared.
    weights = [len(part.position.secrets) ** 2 if part.position else 1 for part in guess.parts]
    return sum(weight * share for weight, share in zip(weights, shares, strict=True)) / max(1, sum(weights))


def _passes_left(frontier: Frontier, done: float) -> float | None:
    weights = [math.pow(width, WIDTH_POWER) for width in frontier.widths or [] if width]
    if not weights:
        return 0.0
    if not frontier.effort and done < TELLING_SHARE:
        return None
    # The passes before this one count as one of a quarter its width.
    behind = weights[0] * (done + (4**-WIDTH_POWER if frontier.effort else 0))
    spent = frontier.effort + (frontier.narrow.effort if frontier.narrow else 0)
    return spent * (sum(weights) - weights[0] * done) / behind
