"""Lay out the results of `mmtree table`, with pegs down the side and colours along the top."""

from typing import Any, NamedTuple

from .output import Cell, Rows, TableFormat, fixed, print_table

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


def print_grid(results: list[Result], table_format: TableFormat, shows_mean: bool) -> None:
    if table_format == "csv":
        print_table(_a_row_a_tree(results), table_format)
        return
    marks = {result.mark for result in results}
    # In a terminal, a space in place of the mark keeps the digits in line.
    no_mark = " " if table_format == "text" and marks & {"*", "?"} else ""
    cells = {result[:3]: _cell(result, shows_mean, no_mark) for result in results}
    columns = sorted({result.colors for result in results})
    rows: list[list[Cell]] = [["strategy", "pegs", *(f"{colors} colour{'s' * (colors > 1)}" for colors in columns)]]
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
