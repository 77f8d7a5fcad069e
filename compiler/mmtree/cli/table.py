"""`mmtree table`."""

import os
import re
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Annotated, Any, NamedTuple

import typer

from mmtree_lookup.phrases import counted

from ..errors import BadInput, Infeasible
from ..formats.sources import open_all
from ..formats.targets import FORMATS, check_target, store
from ..game import Rules
from ..progress import reporting_to
from ..recipe import Recipe, recipe_for, strategy_named
from ..run import Run
from ..search.building import build_tree
from .app import in_flags
from .notes import ProgressLine, note
from .options import Flags, JsonOption, RuleFlags, rules_from, takes_flags, usual_strategy
from .output import Cell, FormatOption, Rows, TableFormat, fixed, print_json, print_table, refuse_both

RANGE = r"\s*([1-9][0-9]?)\s*(?:(?:[-–:]|\.\.)\s*([1-9][0-9]?)\s*)?"
LEGEND = {
    "*": "A total marked * is proved to be the least.",
    "?": "A ? marks a search that was cut short.",
    "impossible": "Impossible means that no strategy wins within that many guesses.",
    "none found": "None found means that some strategy may yet win within that many guesses.",
}


class Result(NamedTuple):
    """The `figures` of one tree, or None if none wins within the guesses allowed."""

    strategy: str
    pegs: int
    colors: int
    figures: dict[str, Any] | None
    is_impossible: bool = False

    @property
    def mark(self) -> str:
        if not self.figures:
            return "impossible" if self.is_impossible else "none found"
        return "*" if self.figures["proved_optimal"] else "" if self.figures["finished"] else "?"


@takes_flags
def command(
    pegs: Annotated[str | None, typer.Option("--pegs", metavar="2-5", help="A range or a list, such as 3,5.")] = None,
    colors: Annotated[str | None, typer.Option("--colors", "--colours", metavar="2-8", help="Likewise.")] = None,
    *,
    rule_flags: RuleFlags,
    strategies: Annotated[
        list[str] | None, typer.Option("--strategy", metavar="S", help="Repeatable.  [default: entropy]")
    ] = None,
    recipe_flags: Annotated[Flags, "consistent hard width max_guesses"],
    run_flags: Annotated[Flags, "time_limit jobs"],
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
    run, given = Run(**run_flags), strategies or [usual_strategy(recipe_flags)]
    names = dict.fromkeys(strategy_named(name) for each in given for name in each.split(","))
    todo = []
    for name, rules in product(names, games):
        # Beside lookahead, the other strategies leave the width to it.
        no_width: Flags = {"width": None} if name != "lookahead" and "lookahead" in names else {}
        todo.append((rules, recipe_for(rules, name, **recipe_flags | no_width)))
    stored = _stored(output) if output else {}
    results: list[Result] = []
    try:
        with closing(ProgressLine()) as line:
            for number, (rules, recipe) in enumerate(todo, 1):
                place, deadline = f"tree {number} of {len(todo)}, {rules.name}/{recipe.name}, ", run.deadline()
                with reporting_to(partial(line, place=place)):
                    results.append(_result(rules, recipe, run, stored.get((rules, recipe.name)), output))
                # A search takes Ctrl-C or a signal for itself, and returns its best tree before its time is up.
                if results[-1].mark == "?" and time.monotonic() < deadline:
                    raise KeyboardInterrupt
    finally:
        # What was built before Ctrl-C or a failure is still worth showing.
        if results and as_json:
            print_json([result.figures for result in results if result.figures])
        elif results:
            _print_grid(results, table_format, mean)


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


def _result(rules: Rules, recipe: Recipe, run: Run, figures: dict[str, Any] | None, output: str | None) -> Result:
    """Unless the `figures` are known, the tree is built, and kept in any `output`."""
    try:
        if not figures:
            tree = build_tree(rules, recipe, replace(run, time_limit=None) if recipe.is_one_step else run)
            figures = (store(tree, output).tree if output else tree).figures
    except Infeasible as refusal:
        if not recipe.max_guesses and not recipe.least_max:
            raise
        return Result(recipe.name, rules.pegs, rules.colors, None, is_impossible=refusal.proved)
    return Result(recipe.name, rules.pegs, rules.colors, figures)


def _print_grid(results: list[Result], table_format: TableFormat, shows_mean: bool) -> None:
    if table_format == "csv":
        print_table(_a_row_a_tree(results), table_format)
        return
    marks = {result.mark for result in results}
    # In a terminal, a space in place of the mark keeps the digits in line.
    no_mark = " " if table_format == "text" and marks & {"*", "?"} else ""
    cells = {result[:3]: _cell(result, shows_mean, no_mark) for result in results}
    columns = sorted({result.colors for result in results})
    rows: list[list[Cell]] = [["strategy", "pegs", *(counted(colors, "colour") for colors in columns)]]
    for strategy, pegs in dict.fromkeys(result[:2] for result in results):
        rows.append([strategy, pegs, *(cells.get((strategy, pegs, colors)) for colors in columns)])
    print_table(rows, table_format)
    figure = "the mean number of guesses" if shows_mean else "the total guesses over all secrets"
    print(f"\nEach cell has {figure}, and the worst case in brackets.")
    for mark in LEGEND:
        if mark in marks:
            print(LEGEND[mark])


def _cell(result: Result, shows_mean: bool, no_mark: str) -> str:
    if not result.figures:
        return result.mark
    figure = f"{result.figures['mean']:.4f}" if shows_mean else f"{result.figures['total']:,}"
    return f"{figure}{result.mark or no_mark} ({result.figures['max']})"


def _a_row_a_tree(results: list[Result]) -> Rows:
    """A spreadsheet needs each figure in a cell of its own."""
    words = {"*": "proved", "?": "cut short", "": "built"}
    rows: list[list[Cell]] = [["strategy", "pegs", "colors", "secrets", "total", "mean", "max", "result"]]
    for result in results:
        tree = result.figures
        figures = [tree["secrets"], tree["total"], fixed(tree["mean"], 4), tree["max"]] if tree else [None] * 4
        rows.append([*result[:3], *figures, words.get(result.mark, result.mark)])
    return rows
