"""The search on the NumPy kernel. It prunes far less than search.c, but finds the same trees."""

from collections.abc import Iterator
from hashlib import blake2b

import numpy as np

from ..game import MAX_TURNS, Rules
from ..recipe import Allowed
from .interface import ANY_GUESS, MAX_DEPTH, UNWINNABLE, Attempt, Candidate, Codes, Constraints, Position, branch
from .numpy_kernel import Numbers, NumpyKernel
from .search_tables import search_tables, small_size
from .symmetry import allowed_among, openings

# About what an entry of the cache takes.
ENTRY_BYTES = 400


class NumpySearcher(NumpyKernel):
    """A `Kernel` that ignores the budgets of a search."""

    def __init__(self, rules: Rules):
        super().__init__(rules)
        # A lower bound for each set of secrets under some constraints, and whether it is exact.
        self._known: dict[tuple[object, ...], tuple[int, bool]] = {}

    def lower_bound(self, position: Position, constraints: Constraints) -> int:
        size, turns = len(position.secrets), _turns_left(position, constraints)
        if constraints.any_total:
            return 0
        if size > search_tables(self.rules, size).capacity[max(0, turns)]:
            return UNWINNABLE
        if size <= 2:
            return 2 * size - 1
        guesses, floors, _, largest = self._evaluate(position, constraints)
        if not len(guesses):
            return UNWINNABLE
        return max(2 * size - 1 + int(floors.min()), _longest_line_bound(size, size - int(largest.min()), turns))

    def promising(self, position: Position, constraints: Constraints, limit: int) -> list[Candidate]:
        guesses, floors, estimates, _ = self._evaluate(position, constraints)
        least = 2 * len(position.secrets) - 1
        if width := self._width(position, constraints):
            kept, floors = np.unique(estimates, return_index=True)[1][:width], 0 * floors
        else:
            kept = np.argsort(estimates, kind="stable")
        bounds = 0 * floors if constraints.any_total else least + floors
        rows = np.column_stack([estimates, guesses, bounds])[kept[bounds[kept] < limit]]
        return [Candidate(*row) for row in rows.tolist()]

    def refute(self, position: Position, constraints: Constraints, guesses: Codes, limit: int, budget: int) -> Attempt:
        for refuted, guess in enumerate(guesses):
            if self._try(position, constraints, guess, limit) < limit:
                return Attempt(refuted, b"".join(self._trace(position, constraints, guess)), False, 1)
        return Attempt(len(guesses), b"", False, 1)

    def _least_total(self, position: Position, constraints: Constraints, limit: int) -> int:
        """The least total if it is below `limit`, and else a lower bound of `limit` or more."""
        turns = _turns_left(position, constraints)
        if len(position.secrets) <= min(2, turns):
            return 0 if constraints.any_total else 2 * len(position.secrets) - 1
        # In hard mode, two histories that leave the same secrets may allow different guesses.
        guesses = self._allowed_digest(position) if constraints.allowed is Allowed.HARD else constraints.allowed
        limits = self._width(position, constraints), min(turns, len(position.secrets)), constraints.any_total
        key = position.secrets.tobytes(), guesses, *limits
        least, exact = self._known.get(key) or (self.lower_bound(position, constraints), False)
        if not exact and least < limit:
            best = limit = 1 if constraints.any_total else limit if limit < UNWINNABLE // 2 else UNWINNABLE
            for candidate in self.promising(position, constraints, limit) if turns > 1 else []:
                if max(least, candidate.lower_bound) < best:
                    best = self._try(position, constraints, candidate.guess, best)
            least, exact = UNWINNABLE if constraints.any_total and best else best, best < limit
        if len(self._known) * ENTRY_BYTES > max(2**24, constraints.cache_bytes):
            self._known.clear()
        self._known[key] = least, exact
        return least

    def _try(self, position: Position, constraints: Constraints, guess: int, limit: int) -> int:
        """The guess's least total if that is below `limit`, and else `limit`."""
        if guess == ANY_GUESS:
            return min(limit, self._least_total(position, constraints, limit))
        parts = sorted(branch(self, position, guess)[1], key=lambda part: len(part.secrets))
        if parts and len(parts[-1].secrets) == len(position.secrets):
            return limit
        bounds = [self._least_total(part, constraints, 0) for part in parts]
        total = sum(bounds) + (0 if constraints.any_total else len(position.secrets))
        for part, bound in zip(parts, bounds, strict=True):
            if total < limit:
                total += self._least_total(part, constraints, bound + limit - total) - bound
        return limit if total > UNWINNABLE // 2 else min(total, limit)

    def _trace(self, position: Position, constraints: Constraints, guess: int) -> Iterator[bytes]:
        """The outline of the best tree. At each node it has the most promising guess that gives the least total."""
        if guess == ANY_GUESS and len(position.secrets) <= 2:
            guess = position.secrets[0]
        elif guess == ANY_GUESS:
            limit = self._least_total(position, constraints, UNWINNABLE) + 1
            guesses = (candidate.guess for candidate in self.promising(position, constraints, limit))
            guess = next(guess for guess in guesses if self._try(position, constraints, guess, limit) < limit)
        entry, parts = branch(self, position, guess)
        yield entry
        for part in parts:
            yield from self._trace(part, constraints, ANY_GUESS)

    def _evaluate(self, position: Position, constraints: Constraints) -> tuple[Numbers, ...]:
        """The guesses that are of any use, rising, with their floors, their estimates and their largest parts."""
        secrets, tables = np.array(position.secrets, np.int64), search_tables(self.rules, len(position.secrets))
        if position.history:
            guesses = self._allowed(position, constraints.allowed)
        else:
            guesses = np.asarray(openings(self.rules, position.secrets, constraints.allowed), np.int64)
        room = min(len(secrets) - 1, tables.capacity[max(0, _turns_left(position, constraints) - 1)])
        floor, estimate = np.asarray(tables.floor), np.asarray(tables.estimate)
        columns = [
            (floor[sizes].sum(axis=1), estimate[sizes].sum(axis=1), sizes[:, :-1].max(axis=1), sizes[:, -1] == 0)
            for sizes in self._sizes(guesses, secrets)
        ]
        floors, estimates, largest, misses = map(np.concatenate, zip(*columns, strict=True))
        floors, estimates = floors + floor[2] * misses, estimates + estimate[2] * misses
        return tuple(column[largest <= room] for column in (guesses, floors, estimates, largest))

    def _allowed_digest(self, position: Position) -> bytes:
        return blake2b(allowed_among(self._guesses, self.rules, position, Allowed.HARD).tobytes()).digest()

    def _width(self, position: Position, constraints: Constraints) -> int:
        """How many guesses to try on a set, or 0 for all."""
        width = constraints.width or 0
        return width if len(position.secrets) > small_size(self.rules, width) else 0


def _turns_left(position: Position, constraints: Constraints) -> int:
    depth = len(position.history)
    return constraints.max_guesses - depth if constraints.max_guesses else min(MAX_TURNS, MAX_DEPTH - depth)


def _longest_line_bound(size: int, most: int, turns: int) -> int:
    """As in search/subproblem.inc, where no guess takes more than `most` secrets out of the largest part."""
    sizes = range(size, 0, -most)
    return UNWINNABLE if len(sizes) + (sizes[-1] > 1) > turns else sum(left + min(left, most) - 1 for left in sizes)
