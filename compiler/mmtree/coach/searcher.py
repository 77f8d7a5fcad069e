"""The search from any position of a game. One cache serves them all."""

import math
import time
import warnings
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mmtree_lookup.symmetry import find_node

from ..errors import Infeasible
from ..game import Rules
from ..kernel import NUMPY, Position, kernel_for, kernel_name
from ..kernel.interface import UNWINNABLE, Constraints
from ..kernel.search_tables import capacity, most_parts
from ..recipe import DEFAULT_WIDTH, Recipe
from ..run import Run
from ..search.frontier import Subtree
from ..search.least_total import LeastTotal
from ..search.one_step import Growth
from ..search.workers import workers_for
from ..tree import Tree, walk
from .appraisal import Appraisal, appraise
from .positions import may_follow

# Sizes are in pairs of a legal guess and a secret, among black and white pegs. Elsewhere one counts as this many.
OTHER_PAIR = 3.5
# And as this many without the C kernel, where a search that nobody asked for would otherwise take minutes.
NUMPY_PAIR = 500
# And as this many to `lookahead`, where counting shows that some secret takes over five more guesses.
DEEP_PAIR = 100
# 5×8 passes the first at 2,100 secrets and the second at 18,000. Wordle passes the first at 1,500.
SLOW_PROOF_PAIRS, QUICK_LOOKAHEAD_PAIRS = 7e7, 6e8
# A review can take longer than a hint: some ten seconds at this size, which is ten times the whole of 5×8.
REVIEW_PAIRS = 1e10
# A proof's time grows about as the pairs times the secrets. 5×8 passes this at 360 secrets, and Wordle at 300.
QUICK_PROOF = 4.25e9
# Fewer secrets than this seldom take hours, whatever the game.
FEW_SECRETS = 500


@dataclass(frozen=True)
class Move:
    """A guess, what chose it, and after a search the total of the best play that was found from it on."""

    guess: int
    recipe: Recipe
    total: int | None = None
    # No play that the search was asked about totals less.
    lower_bound: int | None = None
    # False if the time limit or Ctrl-C ended the search.
    finished: bool = True
    source: str = "computed"
    # Whether the limit on the guesses holds, if one was asked for.
    sure_win: bool | None = None

    @property
    def figures(self) -> dict[str, Any]:
        """What it adds to a Hint or an Appraisal."""
        totals = {"total": self.total, "lower_bound": self.lower_bound, "sure_win": self.sure_win}
        return totals | {"proved_optimal": bool(self.total) and self.total == self.lower_bound}

    def appraisal(self, rules: Rules, position: Position) -> Appraisal:
        return replace(next(appraise(rules, position.secrets, [rules.spell(self.guess)])), **self.figures)


class Searcher:
    """It never gives a worse play than the tree's. A recipe's `max_guesses` counts the turns of the history too."""

    def __init__(self, rules: Rules, run: Run, tree: Tree | None = None):
        self._rules, self._run, self._tree = rules, run, tree
        self._kernel, self._cache_bytes = kernel_for(rules), run.cache_bytes(rules)
        pair = (1 if rules.is_plain else OTHER_PAIR) * (NUMPY_PAIR if kernel_name() == NUMPY else 1)
        self._pairs_a_secret = rules.guess_count * pair
        self.start_clock()

    def start_clock(self) -> None:
        """The time limit is for all searches from now on. After it, or after Ctrl-C, each gives its first tree."""
        self._deadline, self._has_answered = self._run.deadline(), False

    def quick_search(self, position: Position, recipe: Recipe) -> Recipe:
        """The recipe with a proof if that is quick, and else with `lookahead`. Only sizes decide, never the clock."""
        secrets = len(position.secrets)
        is_quick = secrets <= capacity(4, most_parts(self._rules)) and secrets**2 * self._pairs_a_secret <= QUICK_PROOF
        strategy, width = ("optimal", None) if is_quick else ("lookahead", DEFAULT_WIDTH)
        return Recipe(strategy, width=width, max_guesses=recipe.max_guesses).allowing(recipe.allowed)

    def is_quick_to_search(self, secrets: int, for_review: bool = False) -> bool:
        pairs = secrets * self._pairs_a_secret * (DEEP_PAIR if self._is_deep(secrets) else 1)
        return pairs <= (REVIEW_PAIRS if for_review else QUICK_LOOKAHEAD_PAIRS)

    def may_take_hours(self, position: Position, recipe: Recipe) -> bool:
        """It is only a rough rule: nothing limits the proof, and the position is very large or very deep."""
        secrets = len(position.secrets)
        is_hard = secrets * self._pairs_a_secret > SLOW_PROOF_PAIRS or self._is_deep(secrets)
        is_open_ended = self._deadline == math.inf and recipe.strategy == "optimal"
        return is_hard and is_open_ended and secrets >= FEW_SECRETS

    def _is_deep(self, secrets: int) -> bool:
        return secrets > capacity(5, most_parts(self._rules))

    def look_up(self, position: Position, recipe: Recipe, among: Sequence[int] = ()) -> Move | None:
        """The tree's play, if it keeps the recipe's constraints. Under the same ones, an optimal tree's is optimal."""
        tree, rules = self._tree, self._rules
        turns = [(rules.spell(guess), rules.scoring.replies[reply]) for guess, reply in position.history]
        if not tree or not (found := find_node(tree.book, turns)) or not (node := found[0]):
            return None
        if not may_follow(tree, node, len(turns), recipe.allowed, recipe.max_guesses):
            return None
        # A guess that is the tree's in other colours goes on along the tree too.
        reply = next((reply for reply, _ in node.children()), rules.scoring.win)
        alike = (guess for guess in among if find_node(tree.book, [*turns, (rules.spell(guess), reply)]))
        if (guess := next(alike, None) if among else rules.number(found[1].from_tree(node.guess))) is None:
            return None
        own, total = tree.recipe, sum(each.remaining for _, each in walk(node)) if turns else tree.total
        is_alike = own.allowed is recipe.allowed and own.max_guesses in (None, recipe.max_guesses)
        is_proved = tree.proved_optimal and own.strategy == "optimal" and is_alike and (turns or among or not own.first)
        used = replace(recipe, strategy=own.strategy, sample=own.sample)
        return Move(guess, used, total, total if is_proved else None, source="tree")

    def best(
        self, position: Position, recipe: Recipe, among: Sequence[int] = (), is_last: bool = False, insist: bool = False
    ) -> Move:
        """The best of the allowed guesses, or of those given. A single one need not be allowed, nor split the set.

        Where no play is found within `max_guesses`, it is the best without that limit, or with `insist` Infeasible.
        A search that `is_last` has all of the time that is left, and any other has half.
        """
        if not recipe.max_guesses:
            return self._best(position, recipe, among, is_last)
        try:
            if len(position.history) >= recipe.max_guesses:
                raise Infeasible(proved=True)
            return replace(self._best(position, recipe, among, is_last), sure_win=True)
        except Infeasible as refusal:
            if not insist:
                return replace(self._best(position, replace(recipe, max_guesses=None), among, is_last), sure_win=False)
            plays = f"plays from here that {recipe.constraints}"
            fault = f"there are no {plays}; this is proved" if refusal.proved else f"found no {plays} in the time given"
            raise Infeasible(fault, proved=refusal.proved) from None

    def ranked(self, position: Position, recipe: Recipe, among: Container[int], best: Move) -> Iterator[Move]:
        """After the best guess, each next best `among` those given. Lookahead takes the next most promising."""
        recipe = recipe if best.sure_win else replace(recipe, max_guesses=None)
        constraints = Constraints(recipe.allowed, max_guesses=recipe.max_guesses, cache_bytes=self._cache_bytes)
        left = [each.guess for each in self._kernel.promising(position, constraints, UNWINNABLE) if each.guess in among]
        # The tree's guess may stand for its class in other colours.
        move = (best.source == "tree" and left and self.look_up(position, recipe, left)) or best
        with suppress(Infeasible):
            while left := [guess for guess in left if guess != move.guess]:
                move = self.best(position, recipe, left[:1] if recipe.width else left, insist=not recipe.width)
                yield replace(move, sure_win=best.sure_win and move.sure_win)

    def _best(self, position: Position, recipe: Recipe, among: Sequence[int], is_last: bool) -> Move:
        if recipe.is_one_step:
            return self._one_step(position, recipe, among, is_last)
        known = self.look_up(position, recipe, among)
        move = known if known and known.lower_bound else self._search(position, recipe, among, is_last)
        self._has_answered = True
        if known and known.total and move.total and known.total < move.total:
            return replace(known, lower_bound=move.lower_bound, finished=move.finished)
        return move

    def _one_step(self, position: Position, recipe: Recipe, among: Sequence[int], is_last: bool) -> Move:
        """The strategy's own guess, unless playing on by it could pass the limit."""
        guess = among[0] if among else self._kernel.choose(position, recipe)
        if not recipe.max_guesses:
            return Move(guess, recipe)
        with workers_for(self._run, self._kernel) as workers, suppress(Infeasible):
            from_guess = replace(recipe, first=self._rules.spell(guess))
            outline = Growth(workers, self._kernel, position, from_guess).run(lambda _: None)
            if Subtree.of(outline).max <= recipe.max_guesses:
                return Move(guess, recipe)
        move = self._best(position, self.quick_search(position, recipe), among, is_last)
        return replace(move, total=None, lower_bound=None)

    def _search(self, position: Position, recipe: Recipe, among: Sequence[int], is_last: bool) -> Move:
        if self.may_take_hours(position, recipe):
            proof = f"a proof for {len(position.secrets):,} secrets may take hours, or only minutes"
            warnings.warn(f"{proof}: Ctrl-C or `time_limit` gives the best so far", stacklevel=1)
        deadline = self._deadline if is_last else (time.monotonic() + self._deadline) / 2
        try:
            with workers_for(self._run, self._kernel) as workers:
                search = LeastTotal(workers, self._kernel, position, recipe, self._cache_bytes, firsts=among)
                best, lower_bound, finished, _ = search.run(deadline, settle=True)
        except KeyboardInterrupt:
            # It came before this search had a tree. Unless it is the second, it must not lose the earlier answers.
            if not (self._has_answered and self._deadline):
                raise
            self._deadline = 0
            return self._search(position, recipe, among, is_last)
        if not finished and time.monotonic() < deadline:
            self._deadline = 0
        assert best.guess is not None
        return Move(best.guess, recipe, best.total, lower_bound, finished or best.total == lower_bound)
