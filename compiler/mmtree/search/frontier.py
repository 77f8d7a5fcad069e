"""Where a search stands: all that must be kept to go on with it, and roughly how much is behind it."""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from ..kernel import Position
from ..kernel.interface import DEPTHS, ENTRY, UNWINNABLE, WINS, Candidate
from ..kernel.search_tables import increment_for

# A guess's estimate and its number. Of two guesses with equal totals, the one of lower rank is played.
Rank = tuple[int, int]
# It comes before every guess's rank, so that a tree from an earlier pass wins a tie.
INHERITED = (-1, -1)
# It comes after them all, for a tree that only sets a limit.
OUTRANKED = (2**63, 0)
# An iteration makes the next one about this many times as costly.
GROWTH = 4


class Subtree(NamedTuple):
    """The best play that is known from some position. Of two, the smaller is the better."""

    total: int = UNWINNABLE
    rank: Rank = INHERITED
    outline: bytes = b""

    @classmethod
    def of(cls, outline: bytes, rank: Rank = INHERITED) -> "Subtree":
        depths = outline[DEPTHS]
        return cls(sum(depth + 1 - depths[0] for depth in compress(depths, outline[WINS])), rank, outline)

    @property
    def guess(self) -> int | None:
        return int(ENTRY.unpack_from(self.outline)[0]) if self.outline else None

    @property
    def max(self) -> int:
        """The length of its longest game, the turns before it included."""
        return max(self.outline[DEPTHS]) + 1 if self.outline else UNWINNABLE


@dataclass
class Subproblem:
    """A position whose least total is wanted. Each iteration raises its lower bound to a `target`."""

    lower_bound: int
    best: Subtree = field(default_factory=Subtree)
    # `best` has the least total, and the lowest rank among its equals.
    solved: bool = False
    # An iteration is too much work for one task, so its guesses are tried apart.
    divided: bool = False
    # The guesses that are too much work for one task in their turn.
    branches: dict[int, "Branch"] = field(default_factory=dict)
    target: int | None = None
    # The guesses that the present iteration has dealt with.
    tried: set[int] = field(default_factory=set)
    # The kernel's work, in about microseconds: in all, when the present iteration began, and in the one before.
    effort: int = 0
    earlier_effort: int = 0
    last_effort: int = 0

    # What follows is not saved.
    position: Position | None = None
    waiting: deque[Candidate] | None = None
    running: int = 0


@dataclass
class Branch:
    """A guess, with its entry in the outline and a subproblem for each of its parts."""

    rank: Rank
    entry: bytes
    parts: list[Subproblem]


@dataclass
class Frontier:
    # The best tree of the passes so far, from which the next pass starts.
    best: Subtree = field(default_factory=Subtree)
    # A tree to write if the search is cut short before it has a better one. No pass starts from it.
    fallback: Subtree = field(default_factory=Subtree)
    # The limit on the guesses, once it is known.
    max_guesses: int | None = None
    # The search for any tree within a limit.
    worst_case: Subproblem | None = None
    # The widths of the passes that are left, or None before the one-step trees are built. The proof's is None.
    widths: list[int | None] | None = None
    # The pass at the first of those widths, and the proof, which runs beside the passes.
    narrow: Subproblem | None = None
    proof: Subproblem | None = None
    # The effort of the passes that have ended.
    effort: int = 0


def proof_done(proof: Subproblem, total: int) -> float:
    """Each increment of the lower bound towards the total multiplies the work so far by GROWTH."""
    assert proof.position
    increment, bounds = increment_for(len(proof.position.secrets)), (proof.lower_bound, proof.target or 0)
    before, after = (math.pow(GROWTH, min(0, bound - total) / increment) for bound in bounds)
    return before + max(0, after - before) * iteration_done(proof)


def iteration_done(problem: Subproblem, any_total: bool = False) -> float:
    """The fraction of an iteration's guesses that are dealt with."""
    if problem.solved:
        return 1.0
    in_hand = [_guess_done(each, any_total) for guess, each in problem.branches.items() if guess not in problem.tried]
    guesses = len(problem.tried) + len(in_hand) + len(problem.waiting or ()) + problem.running
    return (len(problem.tried) + sum(in_hand)) / max(1, guesses)


def _guess_done(guess: Branch, any_total: bool) -> float:
    done = [iteration_done(part, any_total) if part.target or not part.effort else 1.0 for part in guess.parts]
    # One part that cannot be won settles a guess, and that is the common case in a long search.
    if any_total:
        return max((each for part, each in zip(guess.parts, done, strict=True) if not part.solved), default=1.0)
    # The work on a part grows about as its size squared.
    weights = [len(part.position.secrets) ** 2 if part.position else 1 for part in guess.parts]
    return sum(weight * each for weight, each in zip(weights, done, strict=True)) / max(1, sum(weights))
