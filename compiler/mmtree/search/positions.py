"""The search from any position of a game. One cache serves them all."""

import time
from dataclasses import replace
from typing import NamedTuple

from ..errors import Infeasible
from ..game import Rules
from ..game.counting import capacity, most_parts
from ..kernel import Position, kernel_for
from ..kernel.interface import UNWINNABLE, Terms
from ..recipe import Recipe
from . import tasks
from .least_total import LeastTotal
from .run import Run

# 5×8 passes this at about 6,000 secrets.
SLOW_PAIRS = 2 * 10**8


class Line(NamedTuple):
    """A guess, and the total of the best play that was found from it on."""

    guess: int
    total: int
    # No play that the search was asked about totals less.
    lower_bound: int
    # False if the time limit or Ctrl-C ended the search.
    finished: bool

    @property
    def proved(self) -> bool:
        return self.total == self.lower_bound


class Searcher:
    """A recipe's `max_guesses` counts the turns of the history too. Raises Infeasible if no play is found within it."""

    def __init__(self, rules: Rules, run: Run):
        self._kernel, self._run = kernel_for(rules), run.checked()
        self.start_clock()

    def start_clock(self) -> None:
        """The time limit is for all searches from now on. After it, or after Ctrl-C, each gives its first tree."""
        self._deadline = self._run.deadline()

    def may_take_hours(self, position: Position) -> bool:
        """It is only a rough rule: the position is very large, or very deep."""
        rules, secrets = self._kernel.rules, len(position.secrets)
        return secrets * rules.guess_count > SLOW_PAIRS or secrets > 2 * capacity(5, most_parts(rules))

    def best(self, position: Position, recipe: Recipe, among: list[int] | None = None) -> Line:
        """The best of the allowed guesses, or of those given. A single one need not be allowed, nor split the set."""
        recipe = replace(recipe, first=None, least_max=False)
        with self._run.workers(self._kernel) as workers:
            search = LeastTotal(workers, self._kernel, position, recipe, self._cache_bytes, firsts=among or ())
            best, lower_bound, finished, _ = search.run(self._deadline)
        if not finished:
            self._deadline = time.monotonic()
        assert best.guess is not None
        return Line(best.guess, best.total, lower_bound, finished)

    def ranked(self, position: Position, recipe: Recipe, top: int) -> list[Line]:
        """The best guesses, one for each class. Only an optimal search that has finished rules out better ones."""
        lines = [self.best(position, recipe)]
        terms = Terms(recipe.allowed, None, recipe.max_guesses, cache_bytes=self._cache_bytes)
        with self._run.workers(self._kernel) as workers:
            left = [each.guess for each in workers.call(tasks.promising, position, terms, UNWINNABLE)]
        while len(lines) < top and (left := [guess for guess in left if guess != lines[-1].guess]):
            try:
                lines.append(self.best(position, recipe, left[:1] if recipe.width else left))
            except Infeasible:
                break
        return sorted(lines, key=lambda line: line.total)

    @property
    def _cache_bytes(self) -> int:
        return self._run.cache_bytes(self._kernel.rules)
