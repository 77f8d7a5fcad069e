"""Tables as people save them: their rows, and which of those stand above the codes."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from ..errors import BadInput

SEPARATORS = r'\s,;|，、"'
# What surrounds a word in a spreadsheet's export, or in an array or an object copied from a program.
WRAPPING = " \t\r\n\xa0'[]{}():“”‘’\ufeff"
_EDGE = f"[^{SEPARATORS}{re.escape(WRAPPING)}]"
CELL = re.compile(f"{_EDGE}(?:[^{SEPARATORS}]*{_EDGE})?")
# In a spreadsheet, a # also heads a column of numbers, and starts an error such as #N/A or #DIV/0!.
COMMENT = r"#(?!\d|N/A\b|[A-Z/0]+[!?])"
# A count, a share, a price, a date or a flag.
NUMBER = re.compile(r"(?i)[\W\d]*|[\W\d]*\de[-+]?\d+|true|false|#?n/?a|nan|null|none")
HEADING = re.compile(r"(?i)(word|answer|secret|solution|code)s?|guesses")
NUMBERS_HEADING = r"(?i)\b(n|id|use|count|freq\w*|rank|score|index|number|date|day|weight|prob\w*|occur\w*)s?\b"
# Titles and headings stand within so many rows, and so many show what a table holds.
TOP_ROWS, SAMPLE_ROWS = 10, 100
MAX_COLUMNS = 256

Row = tuple[str, ...]


def lines_of(text: str) -> Iterator[str]:
    """A piece at a time, since millions of short strings take many times the memory of their text."""
    for piece in re.finditer(r"(?s).{1,65536}[^\n]*\n?", text):
        yield from io.StringIO(piece[0], newline=None)


def cells_of(line: str) -> Row:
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


def csv_rows(text: str, delimiter: str, name: str) -> Iterator[tuple[int, Row]]:
    """Each row after its line, but for comments, empty rows, and the rule under the headings."""
    # A corpus counts the quote as a word. Taken as opening a cell, it would swallow the rows down to the next one.
    unclosed = r'[^"\t]*(\t|\Z)' if delimiter == "\t" else rf'[{delimiter}][^"\n]*$'
    text = re.sub(rf'(?m)"(?<![^{delimiter}\n]")(?={unclosed})', "”", text)
    reader = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            row = tuple(cell.strip(WRAPPING) for cell in cells)
            if "".join(row).strip("-=+") and not (row[0].startswith("#") and re.match(f"{COMMENT}.", row[0])):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(f"{name}, line {line}: a quote is left open, or stands inside a cell", line=line) from None


def kinds(rows: Iterable[Row]) -> str:
    """A letter for each column: w if it has a word, else n if it has a number, else a space."""
    letters = ""
    for column in zip_longest(*(row[:MAX_COLUMNS] for row in rows), fillvalue=""):
        letters += "w" if not all(map(NUMBER.fullmatch, column)) else "n" if re.search(r"\w", "".join(column)) else " "
    return letters.rstrip()


def rows_above(rows: Sequence[Row]) -> int:
    """How many of the first rows look like titles and headings."""
    shapes = [kinds([row]) for row in rows[:SAMPLE_ROWS]]
    usual = max(reversed(shapes), key=shapes.count, default="")
    # The first row that looks like the others holds the headings, or else the first code.
    alike = (place for place, shape in enumerate(shapes[:TOP_ROWS]) if shape == usual)
    first = next((place for place in alike if usual[1:] or not _is_title(rows[place][0], rows[-1][0])), 0)
    # A title with a date can look like a word with its count, so words over numbers are sought further down too.
    places = [place for place, shape in enumerate(shapes[:-1][:TOP_ROWS]) if place <= first or _heads(shape, usual)]
    if named := [place for place in places if has_heading(rows[place])]:
        return max(named, key=lambda place: (place != first and len(shapes[place]) > 1, place)) + 1
    # Other headings show only by standing over numbers.
    held = kinds(rows[first:SAMPLE_ROWS])
    unlike = [place + 1 for place in range(first) if ("n", "n") not in zip(shapes[place], held, strict=False)]
    return max(unlike) if unlike and "n" in held else 0


def has_heading(row: Row) -> bool:
    """Whether a cell names the codes, as `word` or `All words` does."""
    return any(HEADING.fullmatch(cell if row[1:] else cell.rpartition(" ")[2]) for cell in row)


def _heads(shape: str, usual: str) -> bool:
    return "n" not in shape and ("w", "n") in zip(shape, usual, strict=False)


def _is_title(cell: str, code: str) -> bool:
    return " " in cell or (cell.istitle() and len(cell) != len(code) and not HEADING.fullmatch(cell))
