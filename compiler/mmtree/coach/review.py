"""After a game: each guess beside the best that could have been played."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import BadInput
from ..game import Turn
from ..notation.plain import checked
from ..recipe import DEFAULT_WIDTH, SEARCHES, Recipe, strategy_named
from ..strategies import SCORING_STRATEGIES
from .appraisal import HEADINGS, Appraisal
from .corrections import diagnose
from .hints import USUAL_STRATEGY, Solver, contradicted_turn, is_allowed
from .positions import appraise, position_after, shared_kernel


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
        searched = ["total", "best_total", "proved_optimal"] if self.total else []
        return {key: getattr(self, key) for key in ["guess", "remaining", "best", "contradicts", *searched]}


def ranking_named(strategy: str) -> str:
    """The own name of a strategy that ranks guesses. Raises BadInput."""
    if (strategy := strategy_named(strategy)) not in (*SCORING_STRATEGIES, *SEARCHES):
        choices = ", ".join([*SCORING_STRATEGIES, *SEARCHES])
        raise BadInput(f"{strategy} gives a single guess no score: choose from {choices}", argument="strategy")
    return strategy


def judging_recipe(solver: Solver) -> Recipe:
    """The solver's strategy if that scores guesses. Of a tree's constraints, only hard mode binds a person."""
    scores = solver.searcher or solver.off_tree.ranking
    recipe = (solver if scores else solver._replace(strategy=USUAL_STRATEGY)).off_tree
    return replace(recipe, max_guesses=None).allowing(recipe.allowed if recipe.hard else solver.allowed)


def review_of(solver: Solver, history: list[Turn]) -> list[Comparison]:
    """Raises BadInput or NothingFits."""
    rules, searcher, recipe = solver.rules, solver.searcher, judging_recipe(solver)
    if not position_after(rules, history).secrets:
        raise diagnose(rules, history)
    positions = [position_after(rules, history[:turn]) for turn in range(len(checked(history, rules)))]
    if searcher:
        searcher.start_clock()
    guesses = [[rules.number(guess)] for guess, _ in history]
    slow = [
        turn
        for turn, position in enumerate(positions)
        if searcher
        and searcher.may_take_hours(position, recipe)
        and not searcher.look_up(position, recipe, guesses[turn])
    ]
    if slow:
        turns = f"turns {slow[0] + 1} to {slow[-1] + 1}" if slow[1:] else f"turn {slow[0] + 1}"
        warnings.warn(f"a proof of {turns} may take hours, so lookahead stands in: `time_limit` tries it", stacklevel=1)

    def compare(turn: int) -> Comparison:
        position, before = positions[turn], history[:turn]
        played = appraise(rules, position.secrets, history[turn][0])
        if searcher:
            own = replace(recipe, strategy="lookahead", width=DEFAULT_WIDTH) if turn in slow else recipe
            line = searcher.best(position, own)
            best = appraise(rules, position.secrets, rules.spell(line.guess))._with_totals(line.total, line.lower_bound)
            if played.guess != best.guess:
                line = searcher.best(position, own, guesses[turn], is_last=not turn)
            played._with_totals(line.total, line.lower_bound)
        else:
            best = appraise(rules, position.secrets, rules.spell(shared_kernel(rules).choose(position, recipe)))
        proved = played.proved_optimal and best.proved_optimal
        if is_allowed(played.guess, played.could_be_secret, recipe.allowed, before):
            best = min(played, best, key=lambda each: each.rank(recipe.ranking) if recipe.ranking else each.total or 0)
        figures = played.guess, played.remaining, best.guess, played.total, best.total, proved
        return Comparison(*figures, contradicted_turn(played.guess, rules, before), (played, best))

    # The last turns are the quickest, so a time limit is spent on them first.
    return [compare(turn) for turn in reversed(range(len(history)))][::-1]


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
