"""Build a one-step tree, exhaustive or sampled, by sharing its subtrees among workers."""

import heapq
import math
from collections.abc import Callable
from functools import partial

from ..kernel import Position
from ..recipe import Recipe
from . import tasks
from .workers import Workers

# A game this large is cut finely, so that its progress moves evenly.
LARGE_GAME = 100_000
PIECES_OF_A_LARGE_GAME = 100


def grow_tree(workers: Workers, root: Position, recipe: Recipe, report: Callable[[float], None]) -> bytes:
    """The tree's outline. `report` is told what fraction of the work is done."""
    secrets = len(root.secrets)
    largest_task = secrets // max(2 * workers.count, PIECES_OF_A_LARGE_GAME * (secrets > LARGE_GAME))
    # Largest first, so that no worker is left with a long task at the end.
    waiting = [(-secrets, root.history, root)]
    pieces: dict[tuple[tuple[int, int], ...], bytes] = {}
    effort_left = _effort(root)

    def receive(position: Position, result: tuple[bytes, list[Position]]) -> None:
        nonlocal effort_left
        pieces[position.history], following = result
        effort_left += sum(map(_effort, following)) - _effort(position)
        for part in following:
            heapq.heappush(waiting, (-len(part.secrets), part.history, part))

    while waiting or workers.running:
        while waiting and workers.running < 2 * workers.count:
            *_, position = heapq.heappop(waiting)
            whole = position.history and len(position.secrets) <= largest_task
            workers.submit(
                partial(receive, position), tasks.grow if whole else tasks.choose_and_branch, position, recipe
            )
        workers.collect()
        report(1 - effort_left / _effort(root))
    # Histories sort parent first, then by reply, as an outline does.
    return b"".join(pieces[history] for history in sorted(pieces))


def _effort(position: Position) -> float:
    """Each secret is scored against the guesses once a turn, and the turns go with the logarithm."""
    return len(position.secrets) * math.log(1 + len(position.secrets))
