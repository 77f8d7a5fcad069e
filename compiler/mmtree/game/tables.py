"""Find the codes in a text that may be a table, such as words beside their counts."""

import re
from typing import NamedTuple

SEPARATORS = r"[\s,;|，、]+"
# What surrounds a word in a spreadsheet's export, or in an array or an object copied from a program.
WRAPPING = "\"'[]{}():“”‘’\ufeff"
# A count, a share, a rank, a price or a date, or the rule under a heading. It has no letter but an exponent's.
NUMBER = re.compile(r"[\W\d]+(?:(?<=\d)[eE][-+]?\d+)?")
HEADINGS = re.compile(r"(?i)(word|answer|secret|solution|code)s?|guesses")
MAX_HEADING_ROWS = 5


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def words(self) -> list[str]:
        return [cell for cell in self.cells if not NUMBER.fullmatch(cell)]

    @property
    def named(self) -> list[int]:
        """The places of the cells that say "word", or the like."""
        return [place for place, cell in enumerate(self.cells) if HEADINGS.fullmatch(cell)]


class Unclear(Exception):
    """Its arguments are a row, and why there is no telling what in it is a code."""


def cells_of(line: str) -> list[str]:
    return [cell for word in re.split(rf'{SEPARATORS}|(?<="):', line) if (cell := word.strip(WRAPPING))]


def only_codes(rows: list[Row], is_spreadsheet: bool) -> tuple[list[Row], list[str]]:
    """The rows without their headings and numbers, and what was left out. Raises Unclear."""
    if len(rows) == 1 and len(rows[0].words) * 2 == len(cells := rows[0].cells) > 2:
        # Pairs on one line, as in a JSON object.
        pairs = [Row(rows[0].line, cells[start : start + 2]) for start in range(0, len(cells), 2)]
        rows = pairs if _is_table(pairs) else rows
    start = next((place for place, row in enumerate(rows) if row.cells[1:] and len(row.words) == 1), len(rows))
    if start <= min(MAX_HEADING_ROWS, len(rows) - start) and _is_table(rows[start:]):
        return _column_of_words(rows[:start], rows[start:])
    mixed = [row for row in rows if row.cells[1:] and 0 < len(row.words) < len(row.cells)]
    is_grid = len({len(row.cells) for row in rows}) == 1 < min(len(rows), len(rows[0].cells))
    if is_grid and len(named := rows[0].named) == 1 and (is_spreadsheet or not rows[1].words or mixed):
        column = [Row(row.line, [row.cells[named[0]]]) for row in rows[1:]]
        return column, [*_headings(rows[:1]), f"all columns but {rows[0].cells[named[0]]!r}"]
    # Where codes mix letters and digits, some may have digits alone.
    if mixed and not any(re.search(r"\d", word) for row in mixed + rows[1:] for word in row.words):
        odd = next((row for row in mixed if row.words[1:]), mixed[0])
        raise Unclear(odd, "has words beside numbers, but not as one column of words: keep only the codes")
    if len(rows) < 2:
        return rows, []
    first, second = rows[:2]
    is_set_apart = is_spreadsheet or len(first.cells) > len(second.cells) == 1
    is_named = is_set_apart and first.named
    is_over_numbers = not re.search(r"\d", "".join(first.cells)) and rows[2:] and not any(row.words for row in rows[1:])
    if not (is_named or is_over_numbers):
        return rows, []
    if first.cells[1:] and second.cells[1:]:
        raise Unclear(first, "heads several columns, and any could hold the codes: keep only that one")
    return rows[1:], _headings([first])


def _is_table(rows: list[Row]) -> bool:
    """Whether most rows have numbers beside one word, always on the same side, and none has two words."""
    sides = [row.words[0] == row.cells[0] for row in rows if row.words and row.cells[1:]]
    return len(sides) * 2 > len(rows) and len(set(sides)) == 1 and not any(row.words[1:] for row in rows)


def _column_of_words(head: list[Row], body: list[Row]) -> tuple[list[Row], list[str]]:
    last = next((row for row in reversed(head) if row.words), None)
    # A row that lacks its number, or has a word in place of it, must not pass for a heading.
    if last and not last.named and (len(last.words) < max(2, len(last.cells)) or any(row.named for row in head)):
        raise Unclear(last, "could be a heading or hold a code: put # before it, or write it like the other rows")
    if body[1:] and re.fullmatch("(?i)totals?|sum", "".join(body[-1].words)):
        raise Unclear(body[-1], "could be a sum or a code: put # before it, or move it up")
    kept = [Row(row.line, words) for row in body if (words := row.words)]
    return kept, [*_headings(head), "the numbers beside the words"]


def _headings(rows: list[Row]) -> list[str]:
    return [f"the heading {' '.join(cell for row in rows for cell in row.cells)!r:.60}"] if rows else []
