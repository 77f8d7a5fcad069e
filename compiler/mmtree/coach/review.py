"""After a game: each guess beside the best that could have been played."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from mmtree_lookup.plurals import counted

from ..game import Rules, Turn
from ..kernel import Position
from ..recipe import DEFAULT_WIDTH, Recipe
from .appraisal import HEADINGS, Appraisal
from .hints import contradicted_turn, is_allowed
from .positions import appraise, numbered, shared_kernel

if TYPE_CHECKING:
    from ..search.positions import Searcher


class Comparison(NamedTuple):
    """One turn. The `best` is the `guess` itself where that was allowed, and no other was better."""

    guess: str
    remaining: int
    best: str
    total: int | None
    best_total: int | None
    # Whether both totals are proved.
    proved_optimal: bool
    # The first turn whose reply the guess contradicts.
    contradicts: int | None
    appraisals: tuple[Appraisal, Appraisal]

    def as_json(self) -> dict[str, Any]:
        keys = ["guess", "remaining", "best"]
        if self.total:
            keys += ["total", "best_total"] + ["proved_optimal"] * (not self.proved_optimal)
        return {key: getattr(self, key) for key in keys}


def review_of(rules: Rules, recipe: Recipe, history: Sequence[Turn], searcher: "Searcher | None") -> list[Comparison]:
    """For a history that some secret fits, and a recipe that ranks guesses or is the searcher's."""
    kernel, turns = shared_kernel(rules), numbered(rules, history)
    positions = [Position(kernel.secrets())]
    for guess, reply in turns[:-1]:
        positions.append(positions[-1].after(guess, reply, kernel.split(positions[-1].secrets, guess)[reply]))
    slow = sum(searcher.may_take_hours(position, recipe) for position in positions) if searcher and turns else 0
    if slow:
        first = f"the first {counted(slow, 'turn')}" if slow > 1 else "the first turn"
        warnings.warn(f"a proof of {first} may take hours, so lookahead stands in: `time_limit` tries it", stacklevel=3)

    def compare(turn: int) -> Comparison:
        position, before = positions[turn], history[:turn]
        played = appraise(rules, position.secrets, history[turn][0])
        if searcher:
            own = replace(recipe, strategy="lookahead", width=DEFAULT_WIDTH) if turn < slow else recipe
            line = searcher.best(position, own)
            best = appraise(rules, position.secrets, rules.spell(line.guess)).with_totals(line.total, line.lower_bound)
            if played.guess != best.guess:
                line = searcher.best(position, own, [turns[turn][0]], is_last=not turn)
            played.with_totals(line.total, line.lower_bound)
        else:
            best = appraise(rules, position.secrets, rules.spell(kernel.choose(position, recipe)))
        proved = played.proved_optimal and best.proved_optimal
        if is_allowed(played.guess, played.could_be_secret, recipe.allowed, before):
            best = min(played, best, key=lambda each: each.rank(recipe.ranking) if recipe.ranking else each.total or 0)
        figures = played.guess, played.remaining, best.guess, played.total, best.total, proved
        return Comparison(*figures, contradicted_turn(played.guess, rules, before), (played, best))

    # The last turns are the quickest, so a time limit is spent on them first.
    return [compare(turn) for turn in reversed(range(len(turns)))][::-1]


def review_rows(review: Sequence[Comparison], strategy: str, rounded: Callable[[float, int], Any]) -> list[list[Any]]:
    """A table, with the headings first."""
    # A strategy's own measure has its name. Minimax's is the largest part, which every row shows.
    measure = next((each for each in HEADINGS if strategy.replace("-", " ").endswith(each)), "entropy")
    columns = [HEADINGS.index(each) for each in ("guess", "largest part", measure)]
    rows: list[list[Any]] = []
    for turn, each in enumerate(review, 1):
        if each.total and each.best_total:
            headings = ["yours", "total", "best", "best total", "cost", "proved"]
            cost = rounded((each.total - each.best_total) / each.remaining, 4)
            cells = [each.guess, each.total, each.best, each.best_total, cost, "yes" if each.proved_optimal else "no"]
        else:
            headings = ["yours", "largest part", measure, "best", "largest part", measure]
            ours, theirs = ([guess.cells(rounded)[column] for column in columns] for guess in each.appraisals)
            cells = [*ours, *(["yours", "", ""] if each.best == each.guess else theirs)]
        rows = rows or [["turn", "secrets", *headings, "contradicts"]]
        rows.append([turn, each.remaining, *cells, f"turn {each.contradicts}" if each.contradicts else ""])
    return rows
