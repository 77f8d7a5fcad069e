"""What a search adds to a hint or to a guess, and how the coach comes by a search."""

import warnings
from typing import TYPE_CHECKING, Any, Self

from ..game import Rules
from ..kernel import Position
from ..recipe import SEARCHES, Recipe

if TYPE_CHECKING:
    from ..search.positions import Searcher


class Totals:
    """They are attributes and not fields, so that a result unpacks alike with and without a search."""

    # The guesses from this one on, summed over the secrets that remain.
    total: int | None = None
    lower_bound: int | None = None

    @property
    def proved_optimal(self) -> bool:
        return self.total is not None and self.total == self.lower_bound

    def with_totals(self, total: int, lower_bound: int) -> Self:
        self.total, self.lower_bound = total, lower_bound
        return self

    def _totals(self) -> dict[str, Any]:
        keys = ("total", "lower_bound", "proved_optimal") if self.total else ()
        return {key: getattr(self, key) for key in keys}


def searcher_for(rules: Rules, strategy: str, **run_options: Any) -> "Searcher | None":
    """None for a one-step strategy. The options are those of `Run`. Raises BadInput."""
    if strategy not in SEARCHES and all(value is None for value in run_options.values()):
        return None
    # A lookup should not wait for the search to be imported.
    from ..search.positions import Searcher
    from ..search.run import Run

    run = Run(**run_options).checked()
    if strategy in SEARCHES:
        return Searcher(rules, run)
    run.refuse_search_options(strategy)
    return None


def warn_if_slow(searcher: "Searcher", position: Position, recipe: Recipe) -> None:
    if searcher.may_take_hours(position, recipe):
        proof = f"a proof for {len(position.secrets):,} secrets may take hours"
        warnings.warn(f"{proof}: Ctrl-C or `time_limit` gives the best so far", stacklevel=4)
