"""The top of the search, cut into tasks of a few seconds.

A subproblem starts as one task. If that runs out of budget, each of its guesses becomes a task. If one of those does,
each of its parts becomes a subproblem, and so on down. The kernel's cache keeps most of the abandoned work.

The steps are numbered as in the kernel's search.c, which takes them all within a task:
1. `_list` lists the guesses that may stay below the limit, and `_submit_batch` has each tried.
2 to 6. `expand` splits the set, and bounds each part by the quick means.
7. `_work_on_branch` searches the parts, and shares the slack among them.
8. `_work_on` stores the bound.

Tasks finish in any order, and get limits that depend on that order. Each subproblem still ends with the same
subtree: the most promising of those with the least total.
"""

import math
from array import array
from collections import deque
from collections.abc import Collection
from functools import partial
from operator import methodcaller

from ..kernel import Codes, Kernel, Position
from ..kernel.interface import ANY_GUESS, UNWINNABLE, Attempt, Candidate, Constraints, branch, subtrees_of
from ..kernel.search_tables import increment_for
from ..recipe import Allowed
from .frontier import GROWTH, INHERITED, Branch, Rank, Subproblem, Subtree
from .workers import Workers

# A task's budget grows with the search, within these bounds, so that no worker waits long for another at the end.
MIN_BUDGET, MAX_BUDGET = 20_000, 5_000_000
TASKS_A_WORKER = 8
MAX_BATCH = 256
# An iteration aims higher until it takes about this much effort, since each also takes time in Python.
MIN_ITERATION_EFFORT = 100_000

EVERY_GUESS = Candidate(estimate=0, guess=ANY_GUESS, lower_bound=0)

# A subproblem, after those that lead to it.
Path = tuple[Subproblem, ...]
# A guess's entry in the outline, the positions that can follow it, and a lower bound for each.
Expansion = tuple[bytes, list[Position], list[int]]


class BranchAndBound:
    """Solves `root`. `openings`, if given, are the only first guesses that it may play."""

    def __init__(
        self,
        workers: Workers,
        kernel: Kernel,
        constraints: Constraints,
        root: Subproblem,
        openings: Collection[int] | None = None,
    ):
        self.root = root
        self._workers, self._kernel, self._constraints, self._openings = workers, kernel, constraints, openings
        # Whether to start iterations that may turn out not to be needed.
        self._eager = False

    @property
    def finished(self) -> bool:
        return self.root.solved or self.root.lower_bound >= self._ceiling

    @property
    def lower_bound(self) -> int:
        """The root's bound. Once an iteration has only branches left, the least of their bounds holds too."""
        root = self.root
        if root.target is None or root.waiting is None or root.waiting or root.running:
            return root.lower_bound
        bounds = [self._bound_of(root, each) for each in root.branches.values()]
        return max(root.lower_bound, min(root.target, root.best.total, *bounds))

    def add_opening(self, candidate: Candidate) -> Branch:
        """Make a first guess a branch at once. No task may be running."""
        if candidate.guess not in self.root.branches:
            expansion = self._workers.call(expand, _position(self.root), self._constraints, candidate.guess)
            self._add_branch(self.root, candidate, expansion)
        return self.root.branches[candidate.guess]

    def aim_at_best(self) -> None:
        """Make this iteration the last. Each goes through all the openings, which can be most of the work."""
        root, last = self.root, min(UNWINNABLE, self.root.best.total + 1)
        if (root.target or 0) < last:
            _start_iteration(root, last - root.lower_bound)

    def inherit(self, tree: Subtree, open_to_change: bool) -> None:
        """Take a tree that only a better one may replace. With `open_to_change`, its parts are bettered one by one."""
        root = self.root
        if open_to_change and tree.guess is not None:
            opening = self.add_opening(Candidate(0, tree.guess, 0))
            opening.rank = INHERITED
            for part, outline in zip(opening.parts, subtrees_of(tree.outline), strict=True):
                part.best = min(part.best, Subtree.of(outline))
        root.best = min(root.best, tree)
        root.solved = False
        _sort_branches(root)

    def advance(self) -> None:
        """Take in what has been proved, and give the idle workers tasks."""
        root = self.root
        for self._eager in (False, True):
            while not self.finished:
                if root.target is None:
                    _start_iteration(root, self._increment(root, self._ceiling - root.lower_bound))
                if not self._work_on((root,)):
                    break
            if not self._workers.idle:
                return

    @property
    def _ceiling(self) -> int:
        """A lower bound that shows that there is no tree."""
        return 1 if self._constraints.any_total else UNWINNABLE

    def _limit(self, problem: Subproblem, rank: Rank) -> int:
        """What a guess of this rank must stay below to matter in the present iteration."""
        return min(problem.target or UNWINNABLE, _to_beat(problem, rank))

    def _own_turn(self, problem: Subproblem) -> int:
        """What the guess itself adds to the total: a turn for each secret."""
        return 0 if self._constraints.any_total else len(_position(problem).secrets)

    def _bound_of(self, problem: Subproblem, guess: Branch) -> int:
        return self._own_turn(problem) + sum(part.lower_bound for part in guess.parts)

    def _work_on(self, path: Path) -> bool:
        """Go on with a subproblem's iteration, and return whether that has ended."""
        problem, ended = path[-1], True
        for guess, each in problem.branches.items():
            if self._work_on_branch(path, guess, each):
                problem.tried.add(guess)
            else:
                ended = False
            if not self._workers.idle:
                return False
        if problem.waiting is None:
            self._list(path)
        while problem.waiting and self._workers.idle:
            self._submit_batch(path, problem.waiting)
        if not ended or problem.waiting or problem.running:
            return False
        assert problem.target is not None
        # Every guess has been solved, or shown to reach its limit.
        problem.lower_bound = max(problem.lower_bound, min(problem.target, problem.best.total))
        problem.solved = problem.best.total < problem.target
        problem.last_effort = problem.effort - problem.earlier_effort
        problem.target = None
        problem.tried = set()
        if problem.solved and problem is not self.root:
            problem.branches = {}
        return True

    def _work_on_branch(self, path: Path, guess: int, each: Branch) -> bool:
        """Raise the bounds of a guess's parts. Returns whether they are all solved, or add up to its limit."""
        problem = path[-1]
        if not each.parts or not each.parts[-1].position:
            for part, position in zip(each.parts, branch(self._kernel, _position(problem), guess)[1], strict=True):
                part.position = position
        while True:
            self._offer(problem, each)
            limit, bound = self._limit(problem, each.rank), self._bound_of(problem, each)
            unsolved = [part for part in each.parts if not part.solved]
            if max(bound, problem.lower_bound) >= limit or not unsolved:
                return True
            unsolved.sort(key=self._price)
            # The root's target only makes the openings advance together. A part's target may go past it.
            slack = (min(self._ceiling, _to_beat(problem, each.rank)) if problem is self.root else limit) - bound
            unplanned = limit - bound - sum(part.target - part.lower_bound for part in unsolved if part.target)
            for part in unsolved:
                if part.target:
                    # A guess that was refuted for the old target is refuted for a lower one too.
                    part.target = min(part.target, part.lower_bound + slack)
                elif self._eager or (unplanned > 0 and self._price(part) <= 2 * abs(self._price(unsolved[0]))):
                    _start_iteration(part, increment := self._increment(part, slack))
                    unplanned -= 0 if self._constraints.width else increment
                else:
                    continue
                if self._work_on((*path, part)):
                    break
                if not self._workers.idle:
                    return False
            else:
                return False

    def _offer(self, problem: Subproblem, each: Branch) -> None:
        """Make the best subtrees of a guess's parts the subproblem's best, if they are that."""
        total = self._own_turn(problem) + sum(part.best.total for part in each.parts)
        standing, rival = (total, each.rank), problem.best[:2]
        # A tie in a part may have changed its subtree and not its total.
        settled = standing == rival and all(part.solved for part in each.parts)
        if total < UNWINNABLE and (standing < rival or settled):
            problem.best = Subtree(*standing, b"".join([each.entry, *(part.best.outline for part in each.parts)]))

    def _price(self, part: Subproblem) -> int:
        """The part with the lowest goes first."""
        size = len(_position(part).secrets)
        if self._constraints.any_total:
            return size if self._constraints.allowed is Allowed.HARD else -size  # as in the kernel's worst_case.inc
        # The effort for each guess that the last iteration added to the bound.
        return size if self._constraints.width else int(_last_effort(part) / increment_for(size))

    def _increment(self, problem: Subproblem, slack: int) -> int:
        """A narrow search's cost hardly depends on its target, so it goes all the way at once."""
        if self._constraints.width or self._constraints.any_total or problem.lower_bound >= UNWINNABLE:
            return slack
        usual = increment_for(len(_position(problem).secrets))
        times = max(1.0, math.log(MIN_ITERATION_EFFORT / _last_effort(problem), GROWTH))
        return max(1, min(slack, int(times * usual), problem.best.total + 1 - problem.lower_bound))

    def _list(self, path: Path) -> None:
        problem = path[-1]
        if not problem.divided:
            problem.waiting = deque([EVERY_GUESS])
            return
        waiting = problem.waiting = deque[Candidate]()

        def enlist(candidates: list[Candidate]) -> None:
            problem.running -= 1
            # The best guess so far is likely to stay so, and its total tightens the limits of all the others.
            waiting.extend(sorted(candidates, key=lambda candidate: candidate.guess != problem.best.guess))

        problem.running += 1
        if problem is self.root and self._openings is not None and len(self._openings) == 1:
            enlist([Candidate(0, min(self._openings), 0)])
        else:
            limit = self._limit(problem, INHERITED)
            self._workers.submit(enlist, methodcaller("promising", _position(problem), self._constraints, limit))

    def _submit_batch(self, path: Path, waiting: deque[Candidate]) -> None:
        """Give a worker the next guesses that matter and have the same limit."""
        problem, batch, limit = path[-1], list[Candidate](), 0
        size = min(MAX_BATCH, 1 + len(waiting) // (TASKS_A_WORKER * self._workers.count))
        allowed = self._openings if problem is self.root else None
        while waiting and len(batch) < size:
            own_limit = self._limit(problem, waiting[0][:2])
            if batch and own_limit != limit:
                break
            candidate, limit = waiting.popleft(), own_limit
            dealt_with = candidate.guess in problem.tried or candidate.guess in problem.branches
            is_allowed = allowed is None or candidate.guess in allowed
            if is_allowed and not dealt_with and max(candidate.lower_bound, problem.lower_bound) < limit:
                batch.append(candidate)
        if batch:
            problem.running += 1
            budget = self.root.effort // (TASKS_A_WORKER * self._workers.count)
            guesses = array("I", (candidate.guess for candidate in batch))
            arguments = _position(problem), self._constraints, guesses, limit, min(MAX_BUDGET, max(MIN_BUDGET, budget))
            self._workers.submit(partial(self._receive, path, batch), refute, *arguments)

    def _receive(self, path: Path, batch: list[Candidate], result: tuple[Attempt, Expansion | None]) -> None:
        (refuted, outline, out_of_budget, effort), expansion = result
        problem, rest = path[-1], deque(batch[result[0].refuted :])
        for each in path:
            each.effort += effort
        problem.tried.update(candidate.guess for candidate in batch[:refuted])
        if outline:
            candidate = rest.popleft()
            found = Subtree.of(outline, candidate[:2])
            problem.best = min(problem.best, found._replace(total=0) if self._constraints.any_total else found)
            problem.tried.add(candidate.guess)
        elif expansion:
            self._add_branch(problem, rest.popleft(), expansion)
        elif out_of_budget:
            problem.divided, problem.waiting = True, None
        if problem.waiting is not None:
            problem.waiting.extendleft(reversed(rest))
        problem.running -= 1

    def _add_branch(self, problem: Subproblem, candidate: Candidate, expansion: Expansion) -> None:
        entry, positions, bounds = expansion
        parts = [Subproblem(bound, position=position) for position, bound in zip(positions, bounds, strict=True)]
        problem.branches[candidate.guess] = Branch(candidate[:2], entry, parts)
        _sort_branches(problem)


def _to_beat(problem: Subproblem, rank: Rank) -> int:
    """A more promising guess wins a tie. So does the best guess itself, whose parts may have ties to settle."""
    return problem.best.total + (rank <= problem.best.rank)


def _last_effort(problem: Subproblem) -> float:
    size = len(_position(problem).secrets)
    return max(problem.last_effort, size * increment_for(size) / 2)


def _start_iteration(problem: Subproblem, increment: int) -> None:
    problem.tried, problem.waiting, problem.earlier_effort = set(), None, problem.effort
    problem.target = problem.lower_bound + increment


def _sort_branches(problem: Subproblem) -> None:
    order = sorted(problem.branches.items(), key=lambda item: (item[0] != problem.best.guess, item[1].rank))
    problem.branches = dict(order)


def _position(problem: Subproblem) -> Position:
    assert problem.position
    return problem.position


# The tasks, which run on the workers.


def expand(kernel: Kernel, position: Position, constraints: Constraints, guess: int) -> Expansion:
    entry, positions = branch(kernel, position, guess)
    return entry, positions, [kernel.lower_bound(part, constraints) for part in positions]


def refute(
    kernel: Kernel, position: Position, constraints: Constraints, guesses: Codes, limit: int, budget: int
) -> tuple[Attempt, Expansion | None]:
    """A guess that runs out of budget comes back expanded."""
    # The kernel has a rule of its own for a secret that tells all the others apart, so such a set is never divided.
    divisible = len(position.secrets) > len(kernel.rules.scoring.replies)
    attempt = kernel.refute(position, constraints, guesses, limit, budget if divisible else 0)
    if attempt.out_of_budget and (guess := guesses[attempt.refuted]) != ANY_GUESS:
        return attempt, expand(kernel, position, constraints, guess)
    return attempt, None
