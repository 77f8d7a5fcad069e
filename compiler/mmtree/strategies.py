"""The strategies that rank guesses by the sizes of their parts. To add one, add it to `SCORING_STRATEGIES`."""

import math
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from operator import mul, sub
from threading import Lock
from typing import Any, TypeAlias

from mmtree_lookup.hints import fixed_log, rounded_log

from .errors import BadInput

Table: TypeAlias = "array[int]"

# The C kernel reads this much of any table, and adds up costs in 64 bits.
MIN_TABLE = 255
MAX_COST = 2**50


@dataclass(frozen=True)
class Strategy:
    """It plays the guess whose parts cost least. Ties go to a guess that could be the secret, then to the first."""

    name: str
    # The cost of a part of so many secrets. It is an integer, so that every machine breaks ties alike.
    cost: Callable[[Any], int]
    # What a worse guess does, to follow "every other guess".
    explanation: str
    # The costs of the parts are joined by `sum` or by `max`.
    combine: Callable[[Iterable[int]], int] = sum

    def cost_of(self, sizes: Iterable[int]) -> int:
        """The cost of a guess whose parts have these sizes."""
        return self.combine(self.cost(size) for size in sizes if size)

    def best_of(self, splits: Iterable[tuple[int, Sequence[int]]], default: int) -> int:
        """Each split is a guess and its part sizes, of which the last is the win's."""
        ranks = ((self.cost_of(sorted(filter(None, row), reverse=True)), not row[-1], guess) for guess, row in splits)
        return min(ranks, default=(default,))[-1]

    def table(self, largest: int) -> "Table | None":
        """Costs for sizes 0 to `largest` or beyond, which rank guesses as `cost_of` does. Callers share them.

        Kernels skip guesses on the strength of this: a table is 0 up to size 1, and each further secret adds at least
        what the second did, which is more than 0. A strategy whose costs do not allow that has no table.
        """
        largest = max(largest, MIN_TABLE)
        with _tables_lock:
            if len(_tables.get(self, ())) <= largest:
                if not (table := self._rising_table(largest)):
                    return None
                _tables[self] = table
            return _tables[self]

    def tabulate(self, largest: int) -> Table:
        """The `cost` of each size from 1 to `largest`."""
        return array("q", map(self.cost, range(1, largest + 1)))

    def _rising_table(self, largest: int) -> "Table | None":
        try:
            costs = array("q", [0]) + self.tabulate(largest)
            if lone := costs[1]:
                # Every guess splits the same secrets, so this takes the same amount from the cost of each.
                costs = array("q", (cost - lone * size for size, cost in enumerate(costs)))
        except OverflowError:
            return None
        least_rise = min(map(sub, costs[2:], costs[1:]))
        if self.combine is max:
            # If the cost rises with the size, the largest part decides.
            return array("q", chain([0], range(largest))) if least_rise + lone > 0 else None
        return costs if 0 < least_rise == costs[2] and costs[-1] < MAX_COST else None


# The longest table that each strategy has been asked for.
_tables: dict[Strategy, Table] = {}
_tables_lock = Lock()


class Entropy(Strategy):
    """A strategy whose cost is the size times its `fixed_log`, which a sieve tabulates far more quickly."""

    def tabulate(self, largest: int) -> Table:
        factors = array("H", [0]) * (largest + 1)
        for prime in range(2, math.isqrt(largest) + 1):
            if not factors[prime]:
                factors[prime**2 :: prime] = array("H", [prime]) * (largest // prime - prime + 1)
        logs = array("q", [0, 0])
        logs.extend(logs[f] + logs[n // f] if f else rounded_log(n) for n, f in enumerate(factors[2:], 2))
        return array("q", map(mul, range(1, largest + 1), logs[1:]))


class Custom(Strategy):
    """A user's own strategy, whose `cost` is a function of all of a guess's part sizes, the largest first."""

    def cost_of(self, sizes: Iterable[int]) -> Any:
        cost = self.cost(sizes := tuple(sizes))
        with suppress(TypeError, ValueError):
            if cost <= cost:
                return cost
        raise BadInput(f"`strategy` must return a value that can be ranked, but for the sizes {sizes} gave {cost!r}")

    def table(self, largest: int) -> None:
        return None


SCORING_STRATEGIES = {
    strategy.name: strategy
    for strategy in [
        Strategy(
            "minimax",
            cost=lambda size: size - 1,
            combine=max,
            explanation="leaves more in the worst case",
        ),
        Entropy(
            "entropy",
            cost=lambda size: size * fixed_log(size),
            explanation="tells less on average",
        ),
        Strategy(
            "expected-size",
            # The sizes add up to the same for every guess, so the pairs in a part rank as its square does.
            cost=lambda size: size * (size - 1) // 2,
            explanation="leaves more on average",
        ),
        Strategy(
            "most-parts",
            # Each secret after the first in a part is one part fewer.
            cost=lambda size: size - 1,
            explanation="has fewer possible replies",
        ),
    ]
}
