"""Print a result: as JSON, as a tree's figures, or as a table for a terminal, markdown, CSV or LaTeX."""

import csv
import json
import re
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

import typer

from ..errors import BadInput
from ..recipe import IMPORTED, RANDOM
from ..tree import Tree

# A str is text, and stays text in every format. The others are figures.
Cell = str | int | Decimal | None
Rows = Sequence[Sequence[Cell]]
TableFormat = Literal["text", "markdown", "csv", "latex"]
FormatOption = Annotated[
    TableFormat,
    typer.Option("--format", metavar="F", case_sensitive=False, help="Print text, markdown, csv or latex."),
]

OPENINGS_SHOWN = 30
LATEX = {mark: "\\" + mark for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # After the `\\` that ends a row, these two would be taken for its options.
    "[": "{[}",
    "*": "{*}",
}
# A spreadsheet would run this text as a formula, or change it into a date, a truth value or another number.
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
NOT_KEPT = rf"(?is)\s*[-=+@'].*|true|false|(?![1-9]\d{{0,14}}$|0$)(?=.*\d)(?:[\d\W]|(?<=\d)e(?=[-+]?\d)|{MONTH}|[ap]m)+"


def fixed(figure: float, places: int) -> Decimal:
    """A figure that shows so many decimal places."""
    return Decimal(f"{figure:.{places}f}")


def refuse_both(table_format: TableFormat, as_json: bool) -> None:
    if as_json and table_format != "text":
        raise BadInput(f"--json and --format {table_format} ask for two outputs: drop one")


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_figures(tree: Tree, as_json: bool, proved: bool = True, **more: Any) -> None:
    """`more` adds lines, or keys, such as the path that was written. Unless `proved`, a proof is the file's claim."""
    figures = tree.figures
    if as_json:
        print_json(figures | more | ({"openings": tree.openings} if tree.openings else {}))
        return
    if tree.openings:
        _print_openings(tree.openings, figures["secrets"])
    least = "proved least" if proved else "which the file claims is the least"
    lines = {
        "tree": f"{tree.name} ({_method(tree)})",
        "secrets": f"{figures['secrets']:,}",
        "first guess": figures["first"],
        "total": f"{tree.total:,} guesses{_standing(tree, proved)}",
        "mean": f"{figures['mean']:.4f}",
        "max": f"{tree.max}, {least}" if tree.recipe.least_max else tree.max,
        "distribution": " ".join(map(str, tree.distribution)),
    }
    for label, value in (lines | more).items():
        print(f"{label:<14}{value}")


def print_table(rows: Rows, table_format: TableFormat = "text", left: int = 1) -> None:
    """The first row has the headings. The first `left` columns are set to the left, and the others to the right."""
    if table_format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_for_spreadsheet(cell) for cell in row] for row in rows)
    else:
        print(*{"text": _text, "markdown": _markdown, "latex": _latex}[table_format](rows, left), sep="\n")


def _print_openings(totals: dict[str, int | None], secrets: int) -> None:
    ranked = sorted(totals.items(), key=lambda opening: (opening[1] is None, opening[1]))
    rows = (
        (guess, total, fixed(total / secrets, 4)) if total else (guess, "no tree", "")
        for guess, total in ranked[:OPENINGS_SHOWN]
    )
    print_table([("opening", "total", "mean"), *rows])
    if ranked[OPENINGS_SHOWN:]:
        print(f"and {len(ranked) - OPENINGS_SHOWN:,} more, which --json lists")
    print()


def _method(tree: Tree) -> str:
    recipe = tree.recipe
    if recipe.strategy == IMPORTED:
        return IMPORTED
    if recipe.strategy == RANDOM:
        return f"seed {recipe.seed}"
    if recipe.sample:
        return f"sampled, {recipe.sample} a node, seed {recipe.seed}"
    method = f"exhaustive, width {recipe.width}" if recipe.width else "exhaustive"
    return method if tree.finished else f"{method}, cut short"


def _standing(tree: Tree, proved: bool) -> str:
    if tree.lower_bound is None:
        return ""
    binding = tree.recipe.constraints
    claim = "proved optimal" if tree.proved_optimal else f"lower bound {tree.lower_bound:,}"
    if not proved:
        claim = "which the file claims is optimal" if tree.proved_optimal else f"with a claimed {claim}"
    return f", {claim}" + (f" among trees that {binding}" if binding else "")


def _text(rows: Rows, left: int) -> list[str]:
    return ["  ".join(row).rstrip() for row in _aligned(rows, left, str)]


def _markdown(rows: Rows, left: int) -> list[str]:
    headings, *body = _aligned(rows, left, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text), least=3)
    rule = [":".ljust(len(cell), "-") if at < left else ":".rjust(len(cell), "-") for at, cell in enumerate(headings)]
    return [f"| {' | '.join(row)} |" for row in (headings, rule, *body)]


def _latex(rows: Rows, left: int) -> list[str]:
    def escaped(text: str) -> str:
        # TeX would join two hyphens into a dash.
        return re.sub("-(?=-)", "-{}", text.translate(str.maketrans(LATEX)))

    headings, *body = (" & ".join(row) + r" \\" for row in _aligned(rows, left, escaped))
    columns = "l" * left + "r" * (len(rows[0]) - left)
    return [rf"\begin{{tabular}}{{{columns}}}", r"\hline", headings, r"\hline", *body, r"\hline", r"\end{tabular}"]


def _aligned(rows: Rows, left: int, escaped: Callable[[str], str], least: int = 0) -> list[list[str]]:
    cells = [
        ["" if cell is None else escaped(cell) if isinstance(cell, str) else f"{cell:,}" for cell in row]
        for row in rows
    ]
    widths = [max(least, *map(len, column)) for column in zip(*cells, strict=True)]
    return [
        [cell.ljust(widths[at]) if at < left else cell.rjust(widths[at]) for at, cell in enumerate(row)]
        for row in cells
    ]


def _for_spreadsheet(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and re.fullmatch(NOT_KEPT, cell) else cell
