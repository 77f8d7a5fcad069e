"""`lookahead` and `optimal`: one branch and bound, run at ever greater widths.

It starts from the best one-step tree and only ever improves on it, so it can be cut short at any time. The proof, which
tries every guess, runs beside the narrow passes, so that the lower bound rises while the total falls.
"""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from operator import attrgetter, methodcaller
from typing import NamedTuple

from mmtree_lookup.phrases import counted

from ..errors import Infeasible
from ..game import MAX_TURNS
from ..kernel import Kernel, Position
from ..kernel.interface import UNWINNABLE, Candidate, Constraints
from ..kernel.search_tables import least_total, most_parts
from ..progress import Progress, report
from ..recipe import DEFAULT_WIDTH, Recipe, default_sample
from ..strategies import SCORING_STRATEGIES
from .branch_and_bound import BranchAndBound
from .checkpoint import Checkpoint
from .frontier import INHERITED, OUTRANKED, Frontier, Subproblem, Subtree, iteration_done, proof_done
from .one_step import Growth
from .workers import OutOfTime, Workers

# Each pass is this many times as wide as the last, so that the last one costs the most.
WIDENING = 4
# Before a proof, passes are worth their time up to a width of one for so many secrets.
SECRETS_PER_WIDTH = 1000
# Until the passes end, they get this many times the effort of the proof.
PASSES_TO_PROOF = 3
# Up to so many pairs of a guess and a secret, the one-step trees take no time to speak of.
QUICK_PAIRS = 10**8
# A sample this large gives a tree within about 1% of the exhaustive one.
FIRST_SAMPLE = 30
# With more openings than this, bounding the parts of each would be a search of its own.
MAX_OPENINGS = 500
# The proof of so many openings finds a better tree only late, so the passes go on to this width.
WIDTH_FOR_MANY_OPENINGS = 8
# Where `lookahead` finds no tree within a limit, these passes usually do, and sooner than trying every guess.
WIDTHS_TO_SETTLE = (16, 64)
# Until this much of a stage is done, its pace says nothing.
MIN_TELLING = 0.01
# A search that has run this long may be stopped by hand, and should then have the tree of `lookahead`.
LOOKAHEAD_SECONDS = 1


class Outcome(NamedTuple):
    best: Subtree
    lower_bound: int
    finished: bool
    max_guesses: int | None


class LeastTotal:
    """The search from `root`, whose first guess is one of `firsts` if they are given, or else the recipe's."""

    def __init__(
        self,
        workers: Workers,
        kernel: Kernel,
        root: Position,
        recipe: Recipe,
        cache_bytes: int,
        checkpoint: Checkpoint | None = None,
        firsts: Sequence[int] = (),
    ):
        self._workers, self._kernel, self._root, self._rules = workers, kernel, root, kernel.rules
        self._recipe, self._cache_bytes, self._checkpoint = recipe, cache_bytes, checkpoint
        self._firsts = [self._rules.number(recipe.first)] if recipe.first else firsts
        self._frontier = (checkpoint and checkpoint.load()) or Frontier(max_guesses=recipe.max_guesses)
        self._proof: BranchAndBound | None = None
        # One-step trees by their strategy and sample, since some are wanted twice.
        self._grown: dict[tuple[str, int | None], Subtree] = {}
        self._lookahead_due = math.inf
        # What is proved before any search. A finished `lookahead` reports this, so that its file is always the same.
        self._first_bound = least_total(len(root.secrets), most_parts(self._rules))
        # When this run's stage began, and its effort by then. An earlier run may have had other workers.
        self._stage_began = "", 0.0, 0

    def run(self, deadline: float, settle: bool = False) -> Outcome:
        """Raises Infeasible if it finds no tree within the recipe's `max_guesses`.

        With `settle`, `lookahead` gives up only as `optimal` does, once it is proved that there is none.
        """
        frontier, width = self._frontier, self._recipe.width
        with self._stoppable():
            self._build_first_tree()
            self._workers.deadline = deadline
            if frontier.max_guesses is None and self._recipe.least_max:
                self._find_least_max()
            if frontier.widths is None:
                self._plan_passes()
                if not width or (width > DEFAULT_WIDTH and frontier.best.outline):
                    self._lookahead_due = 0 if deadline < math.inf else time.monotonic() + LOOKAHEAD_SECONDS
            if not width and self._best().total >= UNWINNABLE:
                # In a position, `lookahead` is the quickest way to a tree within the limit.
                self._lookahead_due = 0 if self._root.history else self._lookahead_due
                self._run_lookahead_if_due()
                self._require_a_tree()
            self._search(with_proof=not width or deadline < math.inf)
            # Whether the proof has found a tree meanwhile depends on the time limit, so it must not count.
            if settle and not frontier.best.outline:
                frontier.widths = list(WIDTHS_TO_SETTLE)
                self._search(with_proof=False)
                self._require_a_tree()
        if outcome := self.outcome():
            return outcome
        raise self._refusal()

    def challenge(self, tree: Subtree, deadline: float) -> Outcome:
        """The proof alone, with the tree's totals as its limits. It ends at the first better tree."""
        frontier, self._workers.deadline = self._frontier, deadline
        if frontier.widths is None:
            frontier.best, frontier.widths = tree, [None]
        with self._stoppable():
            if self._recipe.least_max and tree.max > 1 and self._find_tree_within(tree.max - 1):
                return Outcome(frontier.fallback, 0, False, frontier.max_guesses)
            self._proof = self._start_proof()
            self._prove(self._proof, enough=tree.total - 1)
        return self.outcome() or Outcome(tree, 0, False, frontier.max_guesses)

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        """The time limit and Ctrl-C end the work quietly, once there is a tree."""
        try:
            yield
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            if not self._frontier.fallback.outline and not self._frontier.best.outline:
                raise
        finally:
            if self._checkpoint:
                self._checkpoint.save(self._frontier)

    def outcome(self) -> Outcome | None:
        """The best tree so far, if there is one within the limit."""
        frontier, best = self._frontier, self._best()
        if best.total >= UNWINNABLE or (self._recipe.least_max and frontier.max_guesses is None):
            return None
        if frontier.widths != []:
            return Outcome(best, self._lower_bound(), False, frontier.max_guesses)
        best = frontier.best if frontier.best.outline else best
        return Outcome(best, self._first_bound if self._recipe.width else best.total, True, frontier.max_guesses)

    @property
    def _has_many_openings(self) -> bool:
        """Symmetry leaves few, except in a list."""
        allowed = self._rules.guess_count if self._recipe.allowed.allows_misses else len(self._root.secrets)
        return self._rules.has_lists and len(self._firsts) != 1 and allowed > MAX_OPENINGS

    def _constraints(self, width: int | None = None) -> Constraints:
        return Constraints(self._recipe.allowed, width, self._frontier.max_guesses, False, self._cache_bytes)

    def _fits(self, tree: Subtree) -> bool:
        return not self._frontier.max_guesses or tree.max <= self._frontier.max_guesses

    def _best(self) -> Subtree:
        frontier = self._frontier
        best = min([frontier.best, *(root.best for root in (frontier.narrow, frontier.proof) if root)])
        return frontier.fallback if frontier.fallback.total < best.total and self._fits(frontier.fallback) else best

    def _lower_bound(self) -> int:
        proof = self._proof or self._frontier.proof
        return min(self._best().total, max(self._first_bound, proof.lower_bound if proof else 0))

    def _grow(self, stage: str, strategy: str, sample: int | None = None) -> Subtree:
        if (strategy, sample) not in self._grown:
            first = self._rules.spell(self._firsts[0]) if self._firsts else None
            recipe = replace(self._recipe, strategy=strategy, sample=sample, first=first)
            outline = Growth(self._workers, self._kernel, self._root, recipe).run(partial(self._tell, stage))
            self._grown[strategy, sample] = Subtree.of(outline)
        return self._grown[strategy, sample]

    def _build_first_tree(self) -> None:
        """However short the time limit, the search needs a tree to write."""
        frontier = self._frontier
        if not frontier.fallback.outline and not frontier.best.outline:
            sample = FIRST_SAMPLE if len(self._root.secrets) * self._rules.guess_count > QUICK_PAIRS else None
            frontier.fallback = self._grow("a first tree, which no time limit stops", "entropy", sample)

    def _one_step_trees(self) -> Iterator[Subtree]:
        """Those that keep within the limit on the guesses."""
        recipes: list[tuple[str, int | None]] = [(strategy, None) for strategy in ("simple", *SCORING_STRATEGIES)]
        if sample := default_sample(self._rules):
            recipes.insert(1, ("entropy", sample))
        for strategy, sample in recipes:
            try:
                if self._fits(tree := self._grow(f"{strategy} tree", strategy, sample)):
                    yield tree
            except Infeasible as refusal:
                # A poor strategy can pass the limit on turns where the others do not.
                if refusal.limit != MAX_TURNS:
                    raise

    def _plan_passes(self) -> None:
        """The first starts from the best one-step tree."""
        frontier, secrets, own_width = self._frontier, len(self._root.secrets), self._recipe.width
        # In a small position the other trees would cost more than the proof.
        is_small = self._root.history and not own_width and secrets < SECRETS_PER_WIDTH
        for tree in filter(self._fits, [frontier.fallback]) if is_small else self._one_step_trees():
            frontier.best = min(frontier.best, tree, key=attrgetter("total"))
        width = own_width // WIDENING if own_width else secrets // SECRETS_PER_WIDTH
        if width and not own_width and self._has_many_openings:
            width = max(width, WIDTH_FOR_MANY_OPENINGS)
        frontier.widths = [*_widths_up_to(width), own_width]

    def _run_lookahead_if_due(self) -> None:
        """Its tree is only the fallback, so that the clock cannot change a finished one."""
        if time.monotonic() < self._lookahead_due:
            return
        frontier, self._lookahead_due = self._frontier, math.inf
        tree = min(self._one_step_trees(), key=attrgetter("total"), default=Subtree())
        for width in _widths_up_to(DEFAULT_WIDTH):
            for _ in self._pass(root := Subproblem(0, divided=True), width, tree):
                if (tree := root.best._replace(rank=INHERITED)).total < self._best().total:
                    frontier.fallback = tree

    def _find_least_max(self) -> None:
        """Ask for a tree with one guess fewer, until it is proved that there is none."""
        while (most := self._frontier.fallback.max) > 1 and self._find_tree_within(most - 1):
            pass
        self._frontier.max_guesses = most
        self._frontier.worst_case = None

    def _require_a_tree(self) -> None:
        """Asking only whether a tree exists is far quicker than learning so from the totals."""
        limit = self._frontier.max_guesses
        if limit and self._best().total >= UNWINNABLE and not self._find_tree_within(limit):
            raise self._refusal()

    def _find_tree_within(self, max_guesses: int) -> bool:
        """If there is one, it becomes the fallback."""
        frontier = self._frontier
        frontier.worst_case = frontier.worst_case or Subproblem(0, divided=True)
        search = self._start(self._constraints()._replace(max_guesses=max_guesses, any_total=True), frontier.worst_case)
        while self._advance(search):
            self._tell(f"within {max_guesses} guesses", iteration_done(search.root, any_total=True))
        if found := search.root.best.outline:
            frontier.worst_case = None
            frontier.fallback = Subtree.of(found)
        return bool(found)

    def _start(self, constraints: Constraints, root: Subproblem) -> BranchAndBound:
        root.position = self._root
        return BranchAndBound(self._workers, self._kernel, constraints, root, set(self._firsts) or None)

    def _advance(self, search: BranchAndBound) -> bool:
        """Keep the workers busy until one has a result. Returns whether the search goes on."""
        search.advance()
        if search.finished:
            return False
        self._workers.collect()
        return True

    def _openings(self, width: int | None) -> list[Candidate]:
        if len(self._firsts) == 1:
            return [Candidate(0, self._firsts[0], 0)]
        return list(self._workers.call(methodcaller("promising", self._root, self._constraints(width), UNWINNABLE)))

    def _start_proof(self) -> BranchAndBound:
        """The first bound looks two guesses ahead. It is worked out before the cache holds more than that."""
        frontier = self._frontier
        fresh = self._start(self._constraints(), Subproblem(0, divided=bool(self._firsts or not self._root.history)))
        is_quick = len(self._firsts) == 1 or not (self._root.history or self._firsts or self._has_many_openings)
        # No opening splits a lone secret, so none is listed.
        if not is_quick or not 0 < len(openings := self._openings(width=None)) <= MAX_OPENINGS:
            self._first_bound = self._workers.call(methodcaller("lower_bound", self._root, self._constraints()))
        else:
            bounds: list[int] = []
            for opening in openings:
                self._tell("lower bound", len(bounds) / len(openings))
                bounds.append(sum(part.lower_bound for part in fresh.add_opening(opening).parts))
            self._first_bound = min(UNWINNABLE, len(self._root.secrets) + min(bounds))
        fresh.root.lower_bound = self._first_bound
        frontier.proof = frontier.proof or fresh.root
        return self._start(self._constraints(), frontier.proof)

    def _search(self, with_proof: bool) -> None:
        frontier = self._frontier
        proof = self._proof = self._start_proof()
        while frontier.widths and (width := frontier.widths[0]):
            root = frontier.narrow = frontier.narrow or Subproblem(0, divided=True)
            for _ in self._pass(root, width, frontier.best):
                self._run_lookahead_if_due()
                if with_proof and PASSES_TO_PROOF * proof.root.effort < frontier.effort + root.effort:
                    proof.advance()
            frontier.effort += root.effort
            self._end_pass(root)
        self._prove(proof)

    def _pass(self, root: Subproblem, width: int, best: Subtree) -> Iterator[None]:
        """It pauses after each result from the workers, and at its end."""
        narrow = self._start(self._constraints(width), root)
        self._inherit(narrow, width, best)
        while self._advance(narrow):
            yield
            self._tell(f"width {width}", iteration_done(root), root.effort)
        yield

    def _prove(self, proof: BranchAndBound, enough: int = 0) -> None:
        """It stops early once it has a tree whose total is `enough`."""
        if not self._frontier.widths:
            return
        self._inherit(proof, None, self._frontier.best)
        proof.root.best = min(proof.root.best, self._best()._replace(rank=OUTRANKED))
        # In a position, iterations only repeat work. They are worth that where a time limit may ask for the bound.
        if self._has_many_openings or (self._root.history and self._workers.deadline == math.inf):
            proof.aim_at_best()
        while self._advance(proof):
            if proof.root.best.total <= enough:
                return
            self._run_lookahead_if_due()
            self._tell("proof", proof_done(proof.root, self._best().total), proof.root.effort)
        self._end_pass(proof.root)

    def _inherit(self, search: BranchAndBound, width: int | None, best: Subtree) -> None:
        """A pass starts from the best tree of those before it."""
        if any(opening.rank == INHERITED for opening in search.root.branches.values()):
            return
        self._workers.wait()
        is_tried = not width or best.guess in [opening.guess for opening in self._openings(width)]
        search.inherit(best, open_to_change=is_tried)

    def _end_pass(self, root: Subproblem) -> None:
        frontier = self._frontier
        assert frontier.widths
        best = root.best._replace(rank=INHERITED)
        # All at once, so that a signal never finds the frontier half changed.
        vars(frontier).update(best=best, narrow=None, widths=frontier.widths[1:])

    def _tell(self, stage: str, done: float, effort: int | None = None) -> None:
        """`effort` is that of the stage so far, if it can be forecast."""
        if self._checkpoint:
            self._checkpoint.save_if_due(self._frontier)
        total, left = self._best().total, None
        if effort and stage != self._stage_began[0]:
            self._stage_began = stage, time.monotonic(), effort
        elif effort and effort > self._stage_began[2] and done >= MIN_TELLING:
            _, began, earlier = self._stage_began
            left = effort * (1 - done) / done * (time.monotonic() - began) / (effort - earlier)
        report(Progress(stage, done, total if total < UNWINNABLE else None, self._lower_bound(), left))

    def _refusal(self) -> Infeasible:
        recipe, frontier = self._recipe, self._frontier
        tree = "consistent tree" if recipe.consistent else "hard-mode tree" if recipe.hard else "tree"
        tree += f" from the opening {recipe.first}" if recipe.first else ""
        if frontier.max_guesses is None:
            most = frontier.fallback.max
            return Infeasible(
                f"some {tree} always wins within {most} guesses, but it is not settled whether one does within "
                f"{most - 1}: give it more time, or use `max_guesses={most}`"
            )
        wins = f"always wins within {counted(frontier.max_guesses, 'guess')}"
        if self._lower_bound() >= UNWINNABLE or (frontier.worst_case and frontier.worst_case.lower_bound):
            return Infeasible(f"no {tree} {wins}; this is proved: raise `max_guesses`", proved=True)
        remedy = "give it more time" if frontier.widths != [] else "try a greater `width`, or `strategy=optimal`"
        return Infeasible(f"found no {tree} that {wins}; it is not proved that none exists: {remedy}")


def _widths_up_to(width: int) -> list[int]:
    return [*_widths_up_to(width // WIDENING), width] if width else []
