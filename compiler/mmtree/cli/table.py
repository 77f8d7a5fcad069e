"""`mmtree table`."""

import math
import os
import re
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from typing import Annotated, Any, NamedTuple

import typer

from ..errors import BadInput, Infeasible
from ..formats import check_target, open_all, save
from ..formats.targets import FORMATS
from ..game import Rules
from ..recipe import Recipe, recipe_for, strategy_named
from ..search import build
from .app import in_flags
from .grid import Result, print_grid
from .interruptions import interruptible
from .notes import ProgressLine, note
from .options import (
    ConsistentOption,
    HardOption,
    JobsOption,
    JsonOption,
    MaxGuessesOption,
    number_or_word,
    rules_from,
    takes_rules,
    usual_strategy,
)
from .output import FormatOption, print_json, refuse_both

RANGE = r"\s*([1-9][0-9]?)\s*(?:(?:[-–:]|\.\.)\s*([1-9][0-9]?)\s*)?"


class Job(NamedTuple):
    """One tree of the table, with the arguments of `build` that decide it."""

    rules: Rules
    recipe: Recipe
    options: dict[str, Any]


@takes_rules
def command(
    pegs: Annotated[str | None, typer.Option("--pegs", metavar="2-5", help="A range or a list, such as 3,5.")] = None,
    colors: Annotated[str | None, typer.Option("--colors", "--colours", metavar="2-8", help="Likewise.")] = None,
    *,
    rule_flags: dict[str, Any],
    strategies: Annotated[
        list[str] | None, typer.Option("--strategy", metavar="S", help="Repeatable.  [default: entropy]")
    ] = None,
    consistent: ConsistentOption = False,
    hard: HardOption = False,
    width: Annotated[int | None, typer.Option(metavar="W", help="Guesses that lookahead searches at a node.")] = None,
    max_guesses: MaxGuessesOption = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The time for each lookahead or optimal search.")
    ] = None,
    jobs: JobsOption = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE.sqlite", help="Keep the trees here, and skip those that it has."),
    ] = None,
    mean: Annotated[bool, typer.Option("--mean", help="Show the mean in place of the total.")] = False,
    table_format: FormatOption = "text",
    as_json: JsonOption = False,
) -> None:
    """Build a tree for each number of pegs and colours, and tabulate the totals and worst cases.

    With no rules at all, it covers 2 to 5 pegs and 2 to 8 colours.

    \b
    Examples:
      mmtree table --pegs 2-4 --colors 2-6 --strategy minimax --strategy optimal
      mmtree table --strategy optimal --time-limit 60 -o optima.sqlite --format latex
    """
    refuse_both(table_format, as_json)
    if not (pegs or colors or rule_flags.keys() & {"game", "symbols", "secrets", "guesses"}):
        pegs, colors = "2-5", "2-8"
    games = _games(rule_flags, _numbers("pegs", pegs), _numbers("colors", colors))
    most = number_or_word(max_guesses)
    names = dict.fromkeys(
        strategy_named(name) for each in strategies or [usual_strategy(most)] for name in each.split(",")
    )
    todo = []
    for name, rules in product(names, games):
        own_width = width if name == "lookahead" or "lookahead" not in names else None
        options: dict[str, Any] = {"consistent": consistent, "hard": hard, "width": own_width, "max_guesses": most}
        recipe = recipe_for(rules, name, **options)
        todo.append(
            Job(rules, recipe, options | {"jobs": jobs, "time_limit": None if recipe.is_one_step else time_limit})
        )
    stored = _stored(output) if output else {}
    results: list[Result] = []
    try:
        with interruptible(), closing(ProgressLine()) as line:
            for result in _results(todo, stored, output, line):
                results.append(result)
    finally:
        # What was built before Ctrl-C or a failure is still worth showing.
        if results and as_json:
            print_json([result.figures for result in results if result.figures])
        elif results:
            print_grid(results, table_format, mean)


def _numbers(flag: str, text: str | None) -> list[dict[str, int]]:
    """The argument of `Rules` for each number of a range such as `2-5,8`."""
    if text is None:
        return [{}]
    numbers: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(RANGE, part)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise BadInput(f"--{flag} takes numbers from 1 to 99, as in 4, 2-5 or 3,5, not {text!r}")
        numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return [{flag: number} for number in sorted(numbers)]


def _games(flags: dict[str, Any], pegs: list[dict[str, int]], colors: list[dict[str, int]]) -> list[Rules]:
    """Sizes that have no game are left out, such as 5 pegs of 4 colours with no repeats."""
    games, refusals = [], []
    for row, column in product(pegs, colors):
        # Fewer colours take the first of the symbols.
        symbols = {"symbols": flags["symbols"][: column.get("colors")]} if "symbols" in flags else {}
        try:
            games.append(rules_from(flags | row | column | symbols))
        except Infeasible as refusal:
            refusals.append(refusal)
    if not games:
        raise refusals[0]
    if too_large := [refusal for refusal in refusals if refusal.limit]:
        note(f"note: the largest games are left out, as {in_flags(too_large[0])}")
    return games


def _stored(path: str) -> dict[tuple[Rules, str], dict[str, Any]]:
    """The figures of the trees that need not be built again. A search that was cut short gets another try."""
    if not path.lower().endswith(FORMATS["sqlite"].suffixes):
        raise BadInput(f"only a SQLite file holds several trees: give -o a name that ends in .sqlite, not {path}")
    check_target(path)
    trees = open_all(path) if os.path.exists(path) and os.path.getsize(path) else []
    return {(tree.rules, tree.recipe.name): tree.figures for tree in trees if tree.finished}


def _results(
    todo: list[Job], stored: dict[tuple[Rules, str], dict[str, Any]], output: str | None, line: ProgressLine
) -> Iterator[Result]:
    for number, (rules, recipe, options) in enumerate(todo, 1):
        result = Result(recipe.name, rules.pegs, rules.colors, stored.get((rules, recipe.name)))
        report = partial(line, place=f"tree {number} of {len(todo)}, {rules.name}/{recipe.name}, ")
        deadline = time.monotonic() + (options["time_limit"] or math.inf)
        try:
            if not result.figures:
                tree = build(rules, recipe.strategy, **options, progress=report)
                kept = save(tree, output) if output else None
                result = result._replace(figures=(kept or tree).figures)
        except Infeasible as refusal:
            if not recipe.max_guesses and not recipe.least_max:
                raise
            result = result._replace(is_impossible=refusal.proved)
        yield result
        # A search takes Ctrl-C or a signal for itself, and returns its best tree before its time is up.
        if result.figures and not result.figures["finished"] and time.monotonic() < deadline:
            raise KeyboardInterrupt
