"""The C kernel, behind the typed interface."""

import struct
from array import array
from collections.abc import Sequence
from itertools import chain, pairwise
from threading import Lock

from ..game import Rules
from ..recipe import Recipe
from ..strategies import MIN_TABLE
from . import _native
from .interface import ENTRY, WHOLE, Attempt, Candidate, Codes, Constraints, Position, Share
from .search_tables import search_tables, small_size

# Costing a drawn guess in Python takes about as long as tabulating so many sizes.
SECRETS_A_DRAW = 1000


class NativeKernel:
    """A `Kernel` that scores a guess in each lane of a vector."""

    def __init__(self, rules: Rules, name: str):
        self.rules = rules
        zero = rules.alphabet.index("0") if rules.no_leading_zero else -1
        repeats = not rules.no_repeats, rules.guesses_may_repeat
        listed = rules.listed_symbols if rules.has_lists else None
        general = rules.feedback, len(rules.scoring.replies), rules.scoring.pegs_alike, listed
        codes = rules.pegs, len(rules.alphabet), *repeats, zero
        self._game = _native.new_game(name, codes) if rules.is_plain else _native.new_game(name, codes, general)
        self._cache: object = None
        self._tables: tuple[bytes, ...] = ()
        self._tabled_size = 0
        self._search_lock = Lock()

    def secrets(self) -> Codes:
        listed = self.rules.secrets
        return array("I", map(self.rules.number, listed) if listed else _native.secrets(self._game))

    def split(self, secrets: Codes, guess: int) -> dict[int, Codes]:
        by_reply, ends = (array("I", raw) for raw in _native.split(self._game, secrets.tobytes(), guess))
        return {reply: by_reply[start:end] for reply, (start, end) in enumerate(pairwise([0, *ends])) if start < end}

    def part_sizes(self, secrets: Codes, guesses: Codes) -> list[Sequence[int]]:
        sizes = array("I", _native.part_sizes(self._game, secrets.tobytes(), guesses.tobytes()))
        replies = len(self.rules.scoring.replies)
        return [sizes[start : start + replies].tolist() for start in range(0, len(sizes), replies)]

    def choose(self, position: Position, recipe: Recipe, share: Share = WHOLE) -> int:
        return int(ENTRY.unpack(self._one_step(position, recipe, share, whole=False))[0])

    def grow(self, position: Position, recipe: Recipe) -> bytes:
        return self._one_step(position, recipe, WHOLE, whole=True)

    def stop(self, stopped: bool = True) -> None:
        _native.stop(self._game, stopped)

    def lower_bound(self, position: Position, constraints: Constraints) -> int:
        return _native.lower_bound(self._search(position, constraints))

    def promising(self, position: Position, constraints: Constraints, limit: int) -> list[Candidate]:
        rows = struct.iter_unpack("=3Q", _native.promising(self._search(position, constraints), limit))
        return [Candidate(estimate, guess, lower_bound) for lower_bound, estimate, guess in rows]

    def refute(self, position: Position, constraints: Constraints, guesses: Codes, limit: int, budget: int) -> Attempt:
        return Attempt(*_native.refute(self._search(position, constraints), guesses.tobytes(), limit, budget))

    def _position(self, position: Position, recipe: Recipe | Constraints) -> tuple[object, ...]:
        history = array("I", chain.from_iterable(position.history))
        return self._game, position.secrets.tobytes(), history.tobytes(), recipe.allowed.value

    def _one_step(self, position: Position, recipe: Recipe, share: Share, whole: bool) -> bytes:
        strategy, size = recipe.ranking, len(position.secrets)
        # The few classes of opening, or a small sample, are quicker to cost than a table of all sizes is to fill.
        are_few = (self.rules.is_plain and not position.history) or 0 < SECRETS_A_DRAW * recipe.draws < size
        table = strategy.table(size) if strategy and (whole or not are_few) else None
        costs = table[: max(size, MIN_TABLE) + 1].tobytes() if table else b""
        largest_only = bool(strategy and strategy.combine is max)
        functions = (strategy.cost if recipe.custom else strategy.cost_of, strategy.cost_of) if strategy else ()
        guesses = recipe.draws, recipe.seed or 0, *share
        return _native.one_step(self._position(position, recipe), guesses, costs, largest_only, functions, whole)

    def _search(self, position: Position, constraints: Constraints) -> tuple[object, ...]:
        with self._search_lock:
            self._cache = cache = _native.grow_cache(self._cache, max(1, constraints.cache_bytes >> 20))
            if len(position.secrets) > self._tabled_size:
                tables = search_tables(self.rules, len(position.secrets))
                self._tables, self._tabled_size = tuple(table.tobytes() for table in tables), len(tables.floor) - 1
        width = constraints.width or 0
        limits = width, small_size(self.rules, width), constraints.max_guesses or 0
        return self._position(position, constraints), cache, *limits, constraints.any_total, self._tables
