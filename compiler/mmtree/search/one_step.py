"""Build a one-step tree, exhaustive or sampled, by sharing its subtrees among workers."""

import heapq
import math
from array import array
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import methodcaller

from ..game import MAX_TURNS, Rules
from ..kernel import NUMPY, Kernel, Position, kernel_name
from ..kernel.interface import DEPTHS, Share, branch, too_many_turns
from ..recipe import Recipe
from .workers import Workers

# A long build is cut finely, so that its progress moves evenly. A piece shorter than this is not worth the cutting.
MIN_PIECE_SECONDS = 0.05
MAX_PIECES = 100
# Small parts are grown together, up to a piece divided by this.
TASKS_A_PIECE = 4
# One level of a tree takes about this fraction of the time.
LEVEL_SHARE = 1 / 4
# Below this, a share of a node is not worth the handing out.
MIN_SHARE_SECONDS = 0.005
MAX_SHARES_FOR_PROGRESS = 32

History = tuple[tuple[int, int], ...]


def seconds_for(rules: Rules, recipe: Recipe) -> float:
    """Roughly how long one thread takes to grow a one-step strategy's whole tree."""
    guesses = min(rules.guess_count, 2 * (recipe.sample or rules.guess_count)) if recipe.ranking else 1
    if not recipe.allowed.allows_misses:
        # The guesses dwindle with the secrets, so only the first nodes count.
        guesses = min(guesses, rules.secret_count // 100 + 1)
    pairs, name = rules.secret_count * guesses, kernel_name()
    if name == NUMPY:
        return pairs / 1e7
    if recipe.custom or recipe.sample:
        return pairs / (4e7 if recipe.sample or not rules.is_plain else 3e8)
    is_product = rules.feedback in ("black-only", "each-peg") and rules.guesses_may_repeat and not rules.has_lists
    return pairs / (5e10 if rules.is_plain else 3e9 if is_product else 3e8) * (20 if name == "scalar" else 1)


class Growth:
    """The growing of one tree, from `root` on."""

    def __init__(self, workers: Workers, kernel: Kernel, root: Position, recipe: Recipe):
        self._workers, self._root, self._secrets = workers, root, len(root.secrets)
        self._root_recipe, self._recipe = recipe, replace(recipe, first=None)
        self._seconds = seconds_for(kernel.rules, recipe) * self._secrets / kernel.rules.secret_count
        # Symmetry leaves few openings to evaluate, except in a list.
        self._root_is_quick = not (kernel.rules.has_lists or root.history) or bool(recipe.first)
        pieces = max(2 * workers.count, min(MAX_PIECES, int(self._seconds / MIN_PIECE_SECONDS)))
        self._largest_task = self._secrets // pieces
        # Largest first, so that no worker is left with a long task at the end.
        self._waiting = [(-self._secrets, root.history, root)]
        self._pieces: dict[History, bytes] = {}
        self._effort = _effort(root)
        self._effort_done = 0.0

    def run(self, report: Callable[[float], None]) -> bytes:
        """The tree's outline. `report` is told what fraction of the work is done."""
        while self._waiting or self._workers.running:
            while self._waiting and self._workers.running < 2 * self._workers.count:
                self._start(heapq.heappop(self._waiting)[-1])
            self._workers.collect()
            report(min(1, self._effort_done / self._effort) if self._waiting or self._workers.running else 1)
        # Histories sort parent first, then by reply, as an outline does.
        return b"".join(self._pieces[history] for history in sorted(self._pieces))

    def _start(self, position: Position) -> None:
        if position is not self._root and len(position.secrets) <= self._largest_task:
            self._grow_with_others(position)
        elif (shares := self._shares(position)) > 1:
            guesses: list[int] = []
            for place in range(shares):
                then = partial(self._receive_share, position, guesses, shares)
                self._workers.submit(then, methodcaller("choose", position, self._recipe, Share(place, shares)))
        else:
            recipe = self._root_recipe if position is self._root else self._recipe
            self._workers.submit(partial(self._receive, position, 0), _choose_and_branch, position, recipe)

    def _grow_with_others(self, position: Position) -> None:
        """A word game has hundreds of small parts, each quicker to grow than to hand out."""
        batch, room = [position], self._largest_task // TASKS_A_PIECE - len(position.secrets)
        while self._waiting and (room := room + self._waiting[0][0]) >= 0:
            batch.append(heapq.heappop(self._waiting)[-1])

        def receive(outlines: list[bytes]) -> None:
            for each, outline in zip(batch, outlines, strict=True):
                self._receive(each, 0, (outline, []))

        self._workers.submit(receive, _grow, batch, self._recipe)

    def _shares(self, position: Position) -> int:
        """Among how many tasks to divide a node's guesses, where one task would keep the other workers waiting."""
        recipe, count = self._recipe, self._workers.count
        if (self._root_is_quick and position is self._root) or recipe.sample or not recipe.ranking:
            return 1
        fraction = len(position.secrets) / self._secrets
        seconds = self._seconds * fraction * LEVEL_SHARE
        for_progress = 0 if position is not self._root else min(MAX_SHARES_FOR_PROGRESS, math.ceil(seconds))
        return max(for_progress, min(count, math.ceil(2 * count * fraction), int(seconds / MIN_SHARE_SECONDS)))

    def _receive_share(self, position: Position, guesses: list[int], shares: int, guess: int) -> None:
        guesses.append(guess)
        # A node's own effort is known only once it is split. It is seldom less than this.
        effort = len(position.secrets) / 2
        self._effort_done += effort / shares
        if len(guesses) == shares:
            then = partial(self._receive, position, effort)
            self._workers.submit(then, _branch_on_best, position, self._recipe, guesses)

    def _receive(self, position: Position, counted: float, result: tuple[bytes, list[Position]]) -> None:
        outline, following = result
        if len(self._root.history) + MAX_TURNS in outline[DEPTHS]:
            raise too_many_turns()
        self._pieces[position.history] = outline
        effort = _effort(position) - sum(map(_effort, following))
        # A sampled opening is no quicker than any other turn.
        if self._root_is_quick and following and position is self._root and not self._recipe.sample:
            self._effort -= effort
        else:
            self._effort_done += effort - counted
        for part in following:
            heapq.heappush(self._waiting, (-len(part.secrets), part.history, part))


def _effort(position: Position) -> float:
    """Each secret is scored against the guesses once a turn, and the turns go with the logarithm."""
    return len(position.secrets) * math.log(1 + len(position.secrets))


def _choose_and_branch(kernel: Kernel, position: Position, recipe: Recipe) -> tuple[bytes, list[Position]]:
    guess = kernel.rules.number(recipe.first) if recipe.first else kernel.choose(position, recipe)
    return branch(kernel, position, guess)


def _grow(kernel: Kernel, positions: list[Position], recipe: Recipe) -> list[bytes]:
    return [kernel.grow(position, recipe) for position in positions]


def _branch_on_best(
    kernel: Kernel, position: Position, recipe: Recipe, guesses: list[int]
) -> tuple[bytes, list[Position]]:
    assert recipe.ranking
    splits = zip(guesses, kernel.part_sizes(position.secrets, array("I", guesses)), strict=True)
    return branch(kernel, position, recipe.ranking.best_of(splits, default=guesses[0]))
