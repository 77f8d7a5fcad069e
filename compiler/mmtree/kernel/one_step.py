"""How every kernel plays a one-step strategy, given its own ways of evaluating guesses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import NamedTuple

from ..game import Rules
from ..recipe import Recipe
from ..strategies import Strategy, Table
from .interface import WHOLE, Codes, Position, Share, branch


class Split(NamedTuple):
    """The sizes of a guess's parts, the win included, largest first."""

    guess: int
    wins: bool
    sizes: tuple[int, ...]


def best_of(splits: Iterable[Split], strategy: Strategy, default: int) -> int:
    """The cheapest guess. Ties go to one that can win, and then to the first."""
    ranks = ((strategy.cost_of(split.sizes), not split.wins, split.guess) for split in splits)
    return min(ranks, default=(default,))[-1]


class OneStepKernel(ABC):
    """Kernels evaluate quickly by a cost table. A strategy that has none is asked about each distinct split."""

    def __init__(self, rules: Rules):
        self.rules = rules
        self._table_lock = Lock()

    def choose(self, position: Position, recipe: Recipe, share: Share = WHOLE) -> int:
        strategy = recipe.ranking
        if not strategy or len(position.secrets) <= (1 if recipe.draws else 2):
            return self._cheapest(position, recipe, None, share)
        if table := self._table(position, recipe):
            return self._cheapest(position, recipe, table, share)
        return best_of(self._splits(position, recipe, share), strategy, default=position.secrets[0])

    def grow(self, position: Position, recipe: Recipe) -> bytes:
        if len(position.secrets) == 1:
            return position.entry(position.secrets[0], wins=True)
        entry, following = branch(self, position, self.choose(position, recipe))
        return b"".join([entry, *(self.grow(part, recipe) for part in following)])

    def seconds_for(self, recipe: Recipe) -> float:
        secrets = self.rules.secret_count
        guesses = min(self.rules.guess_count, 2 * (recipe.sample or self.rules.guess_count)) if recipe.ranking else 1
        if not recipe.allowed.allows_misses:
            # The guesses dwindle with the secrets, so only the first nodes count.
            guesses = min(guesses, secrets // 100 + 1)
        return secrets * guesses / self._pairs_a_second(recipe)

    @abstractmethod
    def secrets(self) -> Codes: ...

    @abstractmethod
    def split(self, secrets: Codes, guess: int) -> dict[int, Codes]: ...

    @abstractmethod
    def part_sizes(self, secrets: Codes, guesses: Codes) -> list[Sequence[int]]: ...

    @abstractmethod
    def stop(self, stopped: bool = True) -> None: ...

    @abstractmethod
    def _cheapest(self, position: Position, recipe: Recipe, table: "Table | None", share: Share) -> int:
        """The guess whose parts cost least by the table. With no table it is the first secret, or the first drawn."""

    @abstractmethod
    def _splits(self, position: Position, recipe: Recipe, share: Share) -> Iterator[Split]:
        """Each way in which the recipe's guesses split the secrets, with the first guess that does so."""

    @abstractmethod
    def _pairs_a_second(self, recipe: Recipe) -> float:
        """The secrets times the guesses of a game whose tree takes a second, as measured on one ordinary core."""

    def _table(self, position: Position, recipe: Recipe) -> "Table | None":
        # The few classes of opening are quicker to cost than a table for all the secrets is to fill.
        if not recipe.ranking or (self.rules.is_plain and not position.history):
            return None
        with self._table_lock:
            return recipe.ranking.table(len(position.secrets))
