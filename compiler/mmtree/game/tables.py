"""Tables as people save them: their rows, and the row of headings."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..errors import BadInput

SEPARATORS = r'\s,;|，、"'
# What surrounds a word in a spreadsheet's export, or in an array or an object copied from a program.
WRAPPING = " \t\r\n\xa0'[]{}():“”‘’\ufeff"
_EDGE = f"[^{SEPARATORS}{re.escape(WRAPPING)}]"
CELL = re.compile(f"{_EDGE}(?:[^{SEPARATORS}]*{_EDGE})?")
# In a spreadsheet, a # also heads a column of numbers, and starts an error such as #N/A or #DIV/0!.
COMMENT = re.compile(r"#(?!\d|N/A\b|[A-Z/0]+[!?])")
# A count, a share, a rank, a price or a date. It has no letter but an exponent's.
NUMBER = re.compile(r"[\W\d]+(?:(?<=\d)[eE][-+]?\d+)?")
FLAG = re.compile(r"(?i)true|false|#?n/?a|nan|null|none")
HEADING = re.compile(r"(?i)(word|answer|secret|solution|code)s?|guesses")
NUMBERS_HEADING = r"(?i)\b(n|id|use|count|freq\w*|rank|score|index|number|date|day|weight|prob\w*|occur\w*)s?\b"
# Titles and headings stand within so many rows, and so many show what a column holds.
TOP_ROWS, SAMPLE_ROWS = 10, 100
MAX_COLUMNS = 256


class Row(NamedTuple):
    # 0 where there are no lines, as in JSON.
    line: int
    cells: tuple[str, ...]


def lines_of(text: str) -> Iterator[str]:
    """A piece at a time, since millions of short strings take many times the memory of their text."""
    for piece in re.finditer(r"(?s).{1,65536}[^\n]*\n?", text):
        yield from io.StringIO(piece[0], newline=None)


def cells_of(line: str) -> tuple[str, ...]:
    """The words of a line of plain text."""
    if (word := line.strip()).isalnum():
        return (word,)
    return tuple(sys.intern(cell[0]) for cell in CELL.finditer(line))


def delimiter_of(text: str) -> str | None:
    """The one that is on the most lines, outside quotes and numbers."""
    lines = [re.sub(r'"[^"]*"|(?<=\d),(?=\d)', "", line[:1000]) for line in islice(lines_of(text), SAMPLE_ROWS)]
    counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in "\t;|,"}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] * 2 >= sum(any(map(str.isalnum, line)) for line in lines) else None


def csv_rows(text: str, delimiter: str, name: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    reader = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, tuple(cells)
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(f"{name}, line {line}: a quote is left open, or stands inside a cell", line=line) from None


def trimmed(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Without the wrapping of cells, and without comments, empty rows, or the rule under the headings."""
    stripped = (Row(line, tuple(cell.strip(WRAPPING) for cell in cells)) for line, cells in rows)
    return [
        row
        for row in stripped
        if "".join(row.cells).strip("-=+") and not (row.cells[0][1:] and COMMENT.match(row.cells[0]))
    ]


def kinds(rows: Sequence[Row]) -> str:
    """A letter for each column: w if it has a word, else n if it has a number or a flag, else a space."""
    letters = ""
    for place in range(min(MAX_COLUMNS, max((len(row.cells) for row in rows), default=0))):
        column = [cells[place] for _, cells in rows if place < len(cells)]
        has_word = any(cell and not (NUMBER.fullmatch(cell) or FLAG.fullmatch(cell)) for cell in column)
        letters += "w" if has_word else "n" if re.search(r"\w", "".join(column)) else " "
    return letters.rstrip()


def heading_of(rows: Sequence[Row]) -> tuple[int, bool] | None:
    """The place of the row that looks like the headings, if any, and whether it surely is."""
    found = []
    for place, row in enumerate(rows[:-1][:TOP_ROWS]):
        below = rows[place + 1 : place + SAMPLE_ROWS]
        own, theirs = kinds([row]), kinds(below)
        names = row.cells[0].split()[-1:] if len(theirs) == 1 else row.cells if own[1:] else ()
        is_named = any(map(HEADING.fullmatch, names))
        # Words over numbers, or the count that some lists start with.
        is_count = own == "n" and len(below) > 1 and all("".join(each.cells).isalpha() for each in below)
        is_unlike = is_count or ("n" in theirs and "n" not in own)
        # What is above a heading is left out, so it must be a title, or be unlike the rest.
        above = (each for each in rows[:place] if not _is_title(each.cells, below[0].cells[0]))
        is_first = all(kinds([each]) not in (own, kinds(below[:1])) for each in above)
        if (is_first and (is_named or is_unlike)) or (is_named and ("w", "n") in zip(own, theirs, strict=False)):
            names_columns = "n" not in own and (is_named or bool(re.search(NUMBERS_HEADING, " ".join(row.cells))))
            found.append((is_named, is_unlike, place, names_columns and (is_unlike or len(own) > 1)))
    return max(found)[2:] if found else None


def _is_title(cells: tuple[str, ...], code: str) -> bool:
    return not any(cells[1:]) and (" " in cells[0] or (cells[0].istitle() and len(cells[0]) != len(code)))
