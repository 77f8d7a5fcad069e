"""The kernel in NumPy, for machines with no C compiler. It builds the same trees, slowly."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mmtree_lookup.hints import draw_places, draw_states

from ..game import Rules
from ..recipe import Allowed, Recipe
from .interface import WHOLE, Codes, Kernel, Position, Share, Stopped, branch
from .symmetry import Classes, Symbols, allowed_among, pegs_of

Numbers = NDArray[np.int64]
Counts = NDArray[np.uint8]
Replies = NDArray[np.unsignedinteger]

PAIRS_AT_ONCE = 1 << 18


class NumpyKernel(Kernel):
    """All of a `Kernel` but the search. It scores guesses against secrets a matrix at a time."""

    def __init__(self, rules: Rules):
        self.rules = rules
        self._base = len(rules.alphabet)
        self._win = rules.scoring.win_index
        self._stopped = False

    def secrets(self) -> Codes:
        if self.rules.secrets:
            return array("I", map(self.rules.number, self.rules.secrets))
        return _as_codes(self._all_codes(repeats=not self.rules.no_repeats))

    def split(self, secrets: Codes, guess: int) -> dict[int, Codes]:
        numbers = np.array(secrets, np.int64)
        replies = self._replies(pegs_of(np.array([guess]), self.rules), pegs_of(numbers, self.rules))[0]
        return {int(reply): _as_codes(numbers[replies == reply]) for reply in np.unique(replies)}

    def part_sizes(self, secrets: Codes, guesses: Codes) -> list[Sequence[int]]:
        tables = self._sizes(np.array(guesses, np.int64), np.array(secrets, np.int64))
        return [sizes for table in tables for sizes in table.tolist()]

    def stop(self, stopped: bool = True) -> None:
        self._stopped = stopped

    def grow(self, position: Position, recipe: Recipe) -> bytes:
        if len(position.secrets) == 1:
            return position.entry(position.secrets[0], wins=True)
        entry, following = branch(self, position, self.choose(position, recipe))
        return b"".join([entry, *(self.grow(part, recipe) for part in following)])

    def choose(self, position: Position, recipe: Recipe, share: Share = WHOLE) -> int:
        secrets = np.array(position.secrets, np.int64)
        if not recipe.ranking or len(secrets) <= (1 if recipe.draws else 2):
            for_secrets, _ = draw_states(recipe.seed or 0, position.history)
            return int(secrets[draw_places(len(secrets), 1, for_secrets)[0] if recipe.draws else 0])
        if not (table := recipe.ranking.table(len(secrets))):
            splits = self._splits(self._candidates(position, secrets, recipe, share), secrets)
            return recipe.ranking.best_of(splits, default=position.secrets[0])
        if len(secrets) <= min(self._win + 1, recipe.sample or self._win + 1):
            separates_all = np.concatenate([sizes.max(axis=1) == 1 for sizes in self._sizes(secrets, secrets)])
            if separates_all.any():
                return int(secrets[separates_all.argmax()])
        guesses, costs = self._candidates(position, secrets, recipe, share), np.asarray(table)
        combine = np.max if recipe.ranking.combine is max else np.sum
        ranks = [2 * combine(costs[sizes], axis=1) + (sizes[:, -1] == 0) for sizes in self._sizes(guesses, secrets)]
        return int(guesses[np.concatenate(ranks).argmin()])

    def _splits(self, guesses: Numbers, secrets: Numbers) -> Iterator[tuple[int, Sequence[int]]]:
        """Each way in which the guesses split the secrets, with the first guess that does so."""
        tables = self._sizes(guesses, secrets)
        rows = (np.column_stack([np.sort(sizes[:, :-1])[:, -len(secrets) :], sizes[:, -1]]) for sizes in tables)
        first_guesses: dict[bytes, int] = {}
        for guess, row in zip(guesses.tolist(), chain.from_iterable(rows), strict=True):
            first_guesses.setdefault(row.tobytes(), guess)
        return ((guess, sizes) for key, guess in first_guesses.items() if (sizes := array("q", key))[-2] < len(secrets))

    @cached_property
    def _guesses(self) -> Numbers:
        if self.rules.has_lists:
            return np.arange(self.rules.guess_count, dtype=np.int64)
        return self._all_codes(self.rules.guesses_may_repeat)

    def _all_codes(self, repeats: bool) -> Numbers:
        symbols = np.arange(self._base)
        codes = np.delete(symbols, self.rules.alphabet.index("0")) if self.rules.no_leading_zero else symbols
        for pegs in range(1, self.rules.pegs):
            allowed = np.ones((len(codes), self._base), bool)
            if not repeats:
                for peg in range(pegs):
                    allowed[np.arange(len(codes)), codes // self._base**peg % self._base] = False
            codes = (codes[:, None] * self._base + symbols)[allowed]
        return codes

    def _candidates(self, position: Position, secrets: Numbers, recipe: Recipe, share: Share) -> Numbers:
        if not recipe.sample:
            guesses = self._allowed(position, recipe.allowed)
            return guesses[share.place % len(guesses) :: share.out_of]
        for_secrets, for_guesses = draw_states(recipe.seed or 0, position.history)
        drawn = secrets[draw_places(len(secrets), recipe.sample, for_secrets)]
        if not recipe.allowed.allows_misses:
            return drawn
        others = self._guesses[draw_places(len(self._guesses), recipe.sample, for_guesses)]
        return np.union1d(drawn, allowed_among(others, self.rules, position, recipe.allowed))

    def _allowed(self, position: Position, allowed: Allowed) -> Numbers:
        guesses = self._guesses if allowed.allows_misses else np.array(position.secrets, np.int64)
        guesses = allowed_among(guesses, self.rules, position, allowed)
        if self.rules.has_lists:
            return guesses
        played = [self.rules.spell(guess) for guess, _ in position.history]
        return np.asarray(Classes(self.rules, played, set(self.rules.alphabet)).without_renamings(guesses), np.int64)

    def _replies(self, guesses: Symbols, secrets: Symbols) -> Replies:
        if self._stopped:
            raise Stopped
        return SCORERS[self.rules.feedback](guesses, secrets)

    def _sizes(self, guesses: Numbers, secrets: Numbers) -> Iterator[Numbers]:
        """Part sizes, a row a guess, in batches small enough to stay in the cache."""
        columns, theirs = self._win + 1, pegs_of(secrets, self.rules)
        batch_size = max(16, PAIRS_AT_ONCE // max(columns, len(secrets)))
        for start in range(0, len(guesses), batch_size):
            ours = pegs_of(guesses[start : start + batch_size], self.rules)
            rows = columns * np.arange(ours.shape[1])[:, None]
            sizes = np.zeros(len(rows) * columns, np.int64)
            for first in range(0, len(secrets), PAIRS_AT_ONCE):
                cells = rows + self._replies(ours, theirs[:, first : first + PAIRS_AT_ONCE])
                sizes += np.bincount(cells.ravel(), minlength=len(sizes))
            yield sizes.reshape(-1, columns)


def _as_codes(numbers: Numbers) -> Codes:
    return array("I", numbers.astype(np.uint32).tobytes())


# The feedback rules. Each gives the indexes of the replies, with a row for each guess.


def _black_only(guesses: Symbols, secrets: Symbols) -> Replies:
    return _count(np.equal.outer(ours, theirs) for ours, theirs in zip(guesses, secrets, strict=True))


def _black_white(guesses: Symbols, secrets: Symbols) -> Replies:
    earlier = ((guesses[:peg] == ours).sum(axis=0, dtype=np.uint8)[:, None] for peg, ours in enumerate(guesses))
    common = _count(map(np.greater, _copies(guesses, secrets), earlier))
    return _reply_index(common, _black_only(guesses, secrets))


def _each_peg(guesses: Symbols, secrets: Symbols) -> Replies:
    common = _count(copies > 0 for copies in _copies(guesses, secrets))
    return _reply_index(common, _black_only(guesses, secrets))


def _wordle(guesses: Symbols, secrets: Symbols) -> Replies:
    greens = list(map(np.equal.outer, guesses, secrets))
    replies = np.zeros(greens[0].shape, np.uint16)
    for peg, copies in enumerate(_copies(guesses, secrets)):
        # The same symbol uses up a copy at each earlier peg, and at each later one that is green.
        for other, same in enumerate(guesses == guesses[peg]):
            if other != peg and same.any():
                copies[same] -= (copies[same] > 0) & (other < peg or greens[other][same])
        replies = 3 * replies + greens[peg] + (greens[peg] | (copies > 0))
    return replies


SCORERS: dict[str, Callable[[Symbols, Symbols], Replies]] = {
    "black-white": _black_white,
    "black-only": _black_only,
    "each-peg": _each_peg,
    "wordle": _wordle,
}


def _copies(guesses: Symbols, secrets: Symbols) -> Iterator[Counts]:
    """For each peg, how many times each secret holds each guess's symbol there."""
    symbols, places = np.unique(guesses, return_inverse=True)
    counts = _count(np.equal.outer(symbols, theirs) for theirs in secrets)
    return (counts[place] for place in places.reshape(guesses.shape))


def _count(truths: Iterator[NDArray[np.bool_]]) -> Counts:
    count = next(truths).view(np.uint8)
    for truth in truths:
        count += truth.view(np.uint8)
    return count


def _reply_index(common: Counts, black: Replies) -> Replies:
    # Halving the even factor first keeps the product within a byte.
    index: Replies = (common | 1) * ((common + 1) >> 1) + black
    return index
