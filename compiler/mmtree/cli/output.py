"""Print a result: as JSON, or as a table for a terminal, a markdown page, a spreadsheet or a LaTeX article."""

import csv
import json
import re
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Annotated, Literal

import typer

from ..errors import BadInput

# A str is text, and stays text in every format. The others are figures.
Cell = str | int | Decimal | None
Rows = Sequence[Sequence[Cell]]
TableFormat = Literal["text", "markdown", "csv", "latex"]
FormatOption = Annotated[
    TableFormat,
    typer.Option("--format", metavar="F", case_sensitive=False, help="Print text, markdown, csv or latex."),
]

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


def print_table(rows: Rows, table_format: TableFormat = "text", left: int = 1) -> None:
    """The first row has the headings. The first `left` columns are set to the left, and the others to the right."""
    if table_format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([_for_spreadsheet(cell) for cell in row] for row in rows)
    else:
        print(*{"text": _text, "markdown": _markdown, "latex": _latex}[table_format](rows, left), sep="\n")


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
