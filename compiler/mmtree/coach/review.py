"""After a game: each guess beside the best that could have been played."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import BadInput
from ..game import Turn
from ..notation.histories import checked
from ..recipe import DEFAULT_WIDTH, SEARCHES, Recipe, strategy_named
from ..strategies import SCORING_STRATEGIES
from .appraisal import HEADINGS, Appraisal, fields_as_json, yes_or_no
from .corrections import diagnose
from .hints import USUAL_STRATEGY, Solver, contradicted_turn, is_allowed
from .positions import position_after


@dataclass(frozen=True)
class Comparison:
    """One turn. The `best` is the `guess` itself where that was allowed, and no other was better."""

    guess: str
    remaining: int
    best: str
    # The first turn whose reply the guess contradicts.
    contradicts: int | None
    total: int | None
    best_total: int | None
    # Whether both totals are proved.
    proved_optimal: bool
    sure_win: bool | None
    _appraisals: tuple[Appraisal, Appraisal] = field(repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        return fields_as_json(self, "_appraisals")


def for_analysis(solver: Solver, strategy: str | None, review: bool) -> Solver:
    """Of a tree it keeps the rules, hard mode and the plays; for a review also its limit, and that it was searched."""
    own = solver.recipe
    recipe = Recipe(USUAL_STRATEGY, hard=own.hard, max_guesses=own.max_guesses if review else None)
    if strategy is None and review and own.strategy in SEARCHES:
        return replace(solver, recipe=replace(recipe, strategy=own.strategy))
    if (strategy := strategy_named(strategy or USUAL_STRATEGY)) not in (choices := [*SCORING_STRATEGIES, *SEARCHES]):
        fault = f"{strategy} gives a single guess no score: choose from {', '.join(choices)}"
        raise BadInput(fault, argument="strategy")
    return replace(solver, recipe=recipe, strategy=strategy)


def judging_recipe(solver: Solver) -> Recipe:
    """The solver's strategy if that scores guesses. A tree's `consistent` does not bind a person."""
    recipe = solver.off_tree
    if recipe.is_one_step and not recipe.ranking:
        recipe = replace(solver, strategy=USUAL_STRATEGY).off_tree
    if not solver.searcher.is_quick_to_search(solver.rules.secret_count, for_review=True):
        # In a large game only a flag starts a search, and keeping a limit can take one.
        recipe = replace(recipe, max_guesses=solver.max_guesses) if recipe.is_one_step else recipe
    elif solver.searches_by_size:
        recipe = replace(recipe, strategy="lookahead", width=DEFAULT_WIDTH, sample=None)
    return recipe.allowing(recipe.allowed if recipe.hard else solver.allowed)


def review_of(solver: Solver, history: list[Turn]) -> list[Comparison]:
    """Raises BadInput or NothingFits."""
    rules, searcher, recipe = solver.rules, solver.searcher, judging_recipe(solver)
    if not position_after(rules, history).secrets:
        raise diagnose(rules, history)
    positions = [position_after(rules, history[:turn]) for turn in range(len(checked(history, rules)))]
    searcher.start_clock()
    by_size = solver.searches_by_size and not recipe.is_one_step
    guesses = [[rules.number(guess)] for guess, _ in history]

    def is_slow(turn: int) -> bool:
        known = (searcher.look_up(positions[turn], recipe, among) for among in ([], guesses[turn]))
        return searcher.may_take_hours(positions[turn], recipe) and not all(each and each.lower_bound for each in known)

    if slow := list(filter(is_slow, range(len(history)))):
        turns = f"turns {slow[0] + 1} to {slow[-1] + 1}" if slow[1:] else f"turn {slow[0] + 1}"
        warnings.warn(f"a proof of {turns} may take hours, so lookahead stands in: `time_limit` tries it", stacklevel=1)

    def compare(turn: int) -> Comparison:
        position, before = positions[turn], history[:turn]
        own = searcher.quick_search(position, recipe) if by_size or turn in slow else recipe
        played = best = searcher.best(position, own).appraisal(rules, position)
        if best.guess != history[turn][0]:
            played = searcher.best(position, own, guesses[turn], is_last=not turn).appraisal(rules, position)
        proved = played.proved_optimal and best.proved_optimal
        if is_allowed(played.guess, played.could_be_secret, recipe.allowed, before):
            best = min(played, best, key=lambda each: each.rank(recipe.ranking))
        figures = played.guess, played.remaining, best.guess, contradicted_turn(played.guess, rules, before)
        return Comparison(*figures, played.total, best.total, proved, played.sure_win, (played, best))

    # The last turns are the quickest, so a time limit is spent on them first.
    return [compare(turn) for turn in reversed(range(len(history)))][::-1]


def review_rows(review: Sequence[Comparison], strategy: str, rounded: Callable[[float, int], Any]) -> list[list[Any]]:
    """A table, with the headings first."""
    # A strategy's own measure has its name. Minimax's is the largest part, which every row shows.
    measure = next((each for each in HEADINGS if strategy.replace("-", " ").endswith(each)), "entropy")
    rows: list[list[Any]] = []
    for turn, each in enumerate(review, 1):
        if each.total and each.best_total:
            headings = ["yours", "total", "best", "best total", "cost", "proved"]
            cost = rounded((each.total - each.best_total) / each.remaining, 4)
            cells = [each.guess, each.total, each.best, each.best_total, cost, yes_or_no(each.proved_optimal)]
        else:
            headings = ["yours", "largest part", measure, "best", "largest part", measure]
            ours, theirs = ([row.cells(rounded)[key] for key in ("guess", *headings[1:3])] for row in each._appraisals)
            cells = [*ours, *(["yours", "", ""] if each.best == each.guess else theirs)]
        if each.sure_win is not None:
            headings, cells = [*headings, "sure win"], [*cells, yes_or_no(each.sure_win)]
        rows = rows or [["turn", "secrets", *headings, "contradicts"]]
        rows.append([turn, each.remaining, *cells, f"turn {each.contradicts}" if each.contradicts else ""])
    return rows
