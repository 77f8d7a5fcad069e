"""The search from any position of a game. One cache serves them all."""

import math
import time
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mmtree_lookup import ImpossibleReply, Node, OffTree

from ..errors import Infeasible
from ..game import Rules
from ..game.counting import capacity, most_parts
from ..kernel import Position, kernel_for
from ..kernel.interface import UNWINNABLE, Terms
from ..recipe import Recipe
from ..tree import Tree
from .least_total import LeastTotal
from .run import Run

# In pairs of a legal guess and a secret. 5×8 passes the first at 2,100 secrets, and Wordle the second at 1,500.
SLOW_PAIRS, SLOW_LISTED_PAIRS = 7 * 10**7, 2 * 10**7
# Fewer secrets than this seldom take long, whatever the game.
FEW_SECRETS = 500


class Line(NamedTuple):
    """A guess, and the total of the best play that was found from it on."""

    guess: int
    total: int
    # No play that the search was asked about totals less.
    lower_bound: int
    # False if the time limit or Ctrl-C ended the search.
    finished: bool


class Searcher:
    """A recipe's `max_guesses` counts the turns of the history too. Raises Infeasible if no play is found within it."""

    def __init__(self, rules: Rules, run: Run, optimal: Tree | None = None):
        self._kernel, self._run, self._cache_bytes = kernel_for(rules), run, run.cache_bytes(rules)
        self._optimal = optimal
        self.start_clock()

    def start_clock(self) -> None:
        """The time limit is for all searches from now on. After it, or after Ctrl-C, each gives its first tree."""
        self._deadline, self._has_answered = self._run.deadline(), False

    def look_up(self, position: Position, recipe: Recipe, among: Sequence[int] = ()) -> Line | None:
        """Each subtree of an optimal tree is optimal too, under the same constraints."""
        tree, rules = self._optimal, self._kernel.rules
        if not tree or (recipe.allowed, recipe.max_guesses) != (tree.recipe.allowed, tree.recipe.max_guesses):
            return None
        with suppress(OffTree, ImpossibleReply):
            node = tree.book.node([(rules.spell(guess), rules.scoring.replies[i]) for guess, i in position.history])
            if node and (position.history or not tree.recipe.first):
                guess, total = rules.number(node.guess), _total_below(node)
                return Line(guess, total, total, finished=True) if not among or guess in among else None
        return None

    def may_take_hours(self, position: Position, recipe: Recipe) -> bool:
        """It is only a rough rule: nothing limits the proof, and the position is very large or very deep."""
        rules, secrets = self._kernel.rules, len(position.secrets)
        is_large = secrets * rules.guess_count > (SLOW_PAIRS if rules.is_plain else SLOW_LISTED_PAIRS)
        is_hard = secrets >= FEW_SECRETS and (is_large or secrets > capacity(5, most_parts(rules)))
        return is_hard and self._deadline == math.inf and not recipe.width

    def best(self, position: Position, recipe: Recipe, among: Sequence[int] = (), is_last: bool = False) -> Line:
        """The best of the allowed guesses, or of those given. A single one need not be allowed, nor split the set.

        A search that `is_last` has all of the time that is left, and any other has half.
        """
        if recipe.max_guesses and len(position.history) >= recipe.max_guesses:
            raise _refusal(recipe, proved=True)
        if known := self.look_up(position, recipe, among):
            self._has_answered = True
            return known
        if self.may_take_hours(position, recipe):
            proof = f"a proof for {len(position.secrets):,} secrets may take hours, or only minutes"
            warnings.warn(f"{proof}: Ctrl-C or `time_limit` gives the best so far", stacklevel=1)
        deadline = self._deadline if is_last else (time.monotonic() + self._deadline) / 2
        try:
            with self._run.workers(self._kernel) as workers:
                search = LeastTotal(workers, self._kernel, position, recipe, self._cache_bytes, firsts=among)
                best, lower_bound, finished, _ = search.run(deadline)
        except Infeasible as refusal:
            raise (_refusal(recipe, refusal.proved) if recipe.max_guesses else refusal) from None
        except KeyboardInterrupt:
            # It came before this search had a tree. Unless it is the second, it must not lose the earlier answers.
            if not (self._has_answered and self._deadline):
                raise
            self._deadline = 0
            return self.best(position, recipe, among)
        if not finished and time.monotonic() < deadline:
            self._deadline = 0
        self._has_answered = True
        assert best.guess is not None
        return Line(best.guess, best.total, lower_bound, finished or best.total == lower_bound)

    def ranked(self, position: Position, recipe: Recipe, among: Container[int]) -> Iterator[Line]:
        """The best guess, then each next best `among` those given. Lookahead takes the next most promising."""
        yield (line := self.best(position, recipe))
        candidates = self._kernel.promising(position, Terms(recipe.allowed, cache_bytes=self._cache_bytes), UNWINNABLE)
        left = [each.guess for each in candidates if each.guess in among]
        while left := [guess for guess in left if guess != line.guess]:
            yield (line := self.best(position, recipe, left[:1] if recipe.width else left))


def _total_below(node: Node) -> int:
    return node.remaining + sum(_total_below(child) for _, child in node.children())


def _refusal(recipe: Recipe, proved: bool) -> Infeasible:
    plays = f"plays from here that {recipe.constraints}"
    if proved:
        return Infeasible(f"there are no {plays}; this is proved", proved=True)
    return Infeasible(f"found no {plays}; `strategy=optimal` settles it, given time")
