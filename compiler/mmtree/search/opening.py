"""Search the parts of one opening, with a task for each second guess."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..kernel import Position
from ..kernel.interface import Candidate
from ..recipe import Recipe
from . import tasks
from .frontier import INHERITED, Frontier, Part, Plan, Subtree
from .workers import Workers

# A part with no more than this share of the secrets is one task.
SMALL_SHARE = 1 / 16
WHOLE_PART = Candidate(estimate=0, guess=-1, lower_bound=0)


class Opening(NamedTuple):
    """A first guess, the positions that follow it, and a total that each of them cannot go below."""

    guess: int
    secrets: int
    step: bytes
    positions: list[Position]
    lower_bounds: list[int]


class OpeningSearch:
    """Improves `frontier.best` with this opening, or shows that it cannot.

    Tasks finish in any order, and get limits that depend on that order. Each part still ends with the same
    subtree: the most promising of those with the least total.
    """

    def __init__(self, workers: Workers, recipe: Recipe, opening: Opening, frontier: Frontier):
        self._workers, self._recipe, self._opening, self._frontier = workers, recipe, opening, frontier
        if frontier.parts is None:
            parts = [Part(bound) for bound in opening.lower_bounds]
            if self._leads():
                for part, subtree in zip(parts, frontier.best.subtrees, strict=True):
                    part.best = subtree._replace(rank=INHERITED)
            frontier.parts = parts
        self._parts = frontier.parts
        # Small parts first: their totals tighten the limits of the large ones, which cost the most.
        self._order = sorted(range(len(self._parts)), key=lambda index: len(opening.positions[index].secrets))
        self._waiting: dict[int, deque[Candidate]] = {}
        self._running = [0] * len(self._parts)
        self._listed = [0] * len(self._parts)

    def run(self, tick: Callable[[float], None]) -> None:
        """`tick` is called often, with the fraction of this opening that is done."""
        self._adopt()
        while True:
            for index in self._order:
                self._advance(index)
            if not self._workers.running:
                return
            self._workers.collect()
            tick(self._fraction_done())

    def _leads(self) -> bool:
        return self._frontier.best.opening == self._opening.guess

    def _slack(self) -> int:
        """How far the parts' bounds can rise in all before the opening is worse than the best tree."""
        return self._frontier.best.total - self._opening.secrets - sum(part.lower_bound for part in self._parts)

    def _has_a_chance(self) -> bool:
        """Another opening must beat the best tree outright. Its own may tie, since its parts have ties to settle."""
        return self._slack() >= (0 if self._leads() else 1)

    def _limit(self, part: Part, rank: tuple[int, int]) -> int:
        """What a guess of this rank must stay below to matter. A more promising one wins a tie."""
        return min(part.best.total + (rank < part.best.rank), part.lower_bound + self._slack() + 1)

    def _advance(self, index: int) -> None:
        """Start as many of the part's tasks as there are idle workers, and close it once none is left."""
        part, position = self._parts[index], self._opening.positions[index]
        while not part.done and self._workers.running < self._workers.count and self._has_a_chance():
            if index not in self._waiting:
                self._list(index)
            elif self._waiting[index]:
                candidate = self._waiting[index].popleft()
                limit = self._limit(part, candidate[:2])
                if candidate.guess not in part.tried and max(candidate.lower_bound, part.lower_bound) < limit:
                    then = partial(self._receive, index, candidate)
                    self._submit(index, then, tasks.attempt, position, self._recipe, limit, candidate.guess)
            elif self._running[index]:
                return
            else:
                part.lower_bound = self._limit(part, part.best.rank)
                part.done = True

    def _list(self, index: int) -> None:
        position = self._opening.positions[index]
        waiting = self._waiting[index] = deque[Candidate]()

        def enlist(candidates: list[Candidate]) -> None:
            waiting.extend(candidates)
            self._listed[index] = len(candidates)

        if len(position.secrets) <= SMALL_SHARE * self._opening.secrets:
            enlist([WHOLE_PART])
        else:
            limit = self._limit(self._parts[index], INHERITED)
            self._submit(index, enlist, tasks.promising, position, self._recipe, limit)

    def _submit(self, index: int, then: Callable[..., None], task: Callable[..., object], *arguments: object) -> None:
        def finish(result: object) -> None:
            self._running[index] -= 1
            then(result)

        self._running[index] += 1
        self._workers.submit(finish, task, *arguments)

    def _receive(self, index: int, candidate: Candidate, outline: bytes) -> None:
        part = self._parts[index]
        if outline:
            part.best = min(part.best, Subtree.of(outline, candidate[:2], self._recipe.max_guesses))
            self._adopt()
        part.tried.add(candidate.guess)

    def _adopt(self) -> None:
        subtrees = tuple(part.best for part in self._parts)
        total = self._opening.secrets + sum(subtree.total for subtree in subtrees)
        if total < self._frontier.best.total or self._leads():
            self._frontier.best = Plan(total, self._opening.guess, self._opening.step, subtrees)

    def _fraction_done(self) -> float:
        """The work on a part grows about as the square of its size."""
        efforts = [len(position.secrets) ** 2 for position in self._opening.positions]
        shares = [
            1 if part.done else min(1, len(part.tried) / listed) if listed else 0
            for part, listed in zip(self._parts, self._listed, strict=True)
        ]
        return sum(effort * share for effort, share in zip(efforts, shares, strict=True)) / sum(efforts)
