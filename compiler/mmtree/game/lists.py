"""Lists of codes, as people save them. Where there is a doubt of what is a code, the list is refused."""

import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import filterfalse, islice, zip_longest
from typing import Any, TypeVar

from mmtree_lookup.feedback import spell_code, upper
from mmtree_lookup.files import open_plain
from mmtree_lookup.rules import MAX_LISTED, of_length

from ..errors import BadInput, Infeasible
from . import tables
from .tables import SEPARATORS, TOP_ROWS, Row, cells_of, delimiter_of, kinds, trimmed

MAX_CHARACTERS = 2**24
# A dictionary has more words than a game takes of it.
MAX_ROWS = 2**20
SPREADSHEETS = (".csv", ".tsv")
# As it is pasted from a program: `const words = ['crane', 'slate'];`
ARRAY = re.compile(
    r"""(?:\b(\w++)['"]?\s*+[=:](?:[^'"\n,\[]|\[\]){0,40}|\A\s*+(?=[^\]]*+\]\W*+\Z))\[\s*+(['"\d][^\[\]{}]*+)\]"""
)

Note = Callable[[str], None]
Column = str | int | None
# Each code as it was given, after the line where it stands.
Entries = list[tuple[int, str]]
Item = TypeVar("Item")


class CodeList:
    """The `lines` of a list give each of its codes as it was typed, with the line where it first stands.

    `source` is its text, or the codes one by one. `note` is told, once, of each thing that is left out.
    """

    def __init__(self, name: str, source: str | list[str], column: Column, path: str = "", note: Note | None = None):
        self.name, self.path, self._note = name, path, cache(note or _warn)
        self._column = "" if column is None else str(column).strip().casefold()
        self._suffix = os.path.splitext(path)[1].lower()
        self.has_column = self._column == "1"
        entries = self._read(source.lstrip("\ufeff")) if isinstance(source, str) else list(enumerate(source, 1))
        self.lines = self._distinct(entry for entry in entries if entry[1])

    def __contains__(self, word: str) -> bool:
        return upper(word) in upper("\n".join(self.lines)).split("\n")

    def codes(self, pegs: int | None) -> list[str]:
        """Of a dictionary, only the words of so many pegs."""
        kept = of_length(list(self.lines), pegs)
        if len(kept) < len(self.lines):
            other = next(filterfalse(set(kept).__contains__, self.lines))
            rest = f"all that is not one word of {pegs} letters, such as {other[:40]!r}"
            self._note(f"{self.name}: took {len(kept):,} of {len(self.lines):,}, and left out {rest}")
        return kept

    def refusal(self, line: int, fault: str) -> BadInput:
        return BadInput(f"{self.name}, line {line}: {fault}" if line else f"{self.name}: {fault}", line=line or None)

    def _distinct(self, items: Iterable[tuple[int, Item]]) -> dict[Item, int]:
        lines: dict[Item, int] = {}
        for line, item in items:
            if lines.setdefault(item, line) == line and len(lines) > MAX_ROWS:
                raise _too_long(self.name)
        return lines

    def _read(self, text: str) -> Entries:
        if self._suffix == ".dic":
            # Hunspell has a count on the first line, comments after a tab, and flags after a slash.
            stems = ((line, re.split(r"[/\t#]| \w\w:", row)[0].strip()) for line, row in self._lines(text))
            return [(line, stem) for line, stem in stems if line > 1 or not stem.isdigit()]
        is_spreadsheet = self._suffix in SPREADSHEETS and "\n" in text.strip()
        if is_spreadsheet and (delimiter_of(text) or re.search(r"(?m)^\d+,\d", text)):
            rows = self._csv(text)
            if rows[1:] and any(row.cells[1:] for row in rows):
                return self._from_table(rows)
        bare = re.sub(r"(#|//).*", "", text)
        if self._suffix == ".json" or re.match(r"\s*[\[{]", text):
            try:
                return self._from_json(json.loads(text, parse_int=sys.intern, parse_float=str))
            except (json.JSONDecodeError, RecursionError) as error:
                if self._suffix == ".json" and not (ARRAY.search(bare) and bare.count("[") == bare.count("]")):
                    raise self.refusal(getattr(error, "lineno", 0), "it is not JSON, or is cut short") from None
        if re.match(r"\s*+[^\n,\t]*[=\[{]", bare) and (arrays := ARRAY.findall(bare)):
            place = self._choose([[name] for name, _ in arrays], range(len(arrays)))
            return [(0, cell) for cell in dict.fromkeys(cells_of(arrays[place][1]))]
        return self._from_plain([Row(line, cells) for line, row in self._lines(bare) if (cells := cells_of(row))], text)

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        return ((line, row) for row, line in self._distinct(enumerate(tables.lines_of(text), 1)).items())

    def _csv(self, text: str) -> list[Row]:
        rows = self._distinct(tables.csv_rows(text, delimiter_of(text) or ",", self.name))
        return trimmed((line, cells) for cells, line in rows.items())

    def _from_json(self, value: Any) -> Entries:
        while isinstance(value, dict) and (keys := [key for key in value if isinstance(value[key], list | dict)]):
            value = value[keys[self._choose([[key] for key in keys], range(len(keys)))]]
        value = list(value.items()) if isinstance(value, dict) else value
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return [(0, item.strip()) for item in dict.fromkeys(items)]
        keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))[: TOP_ROWS**2]
        records = (map(item.get, keys) if isinstance(item, dict) else item for item in [keys, *items])
        rows = (record if isinstance(record, list | tuple | map) else [record] for record in records)
        texts = self._distinct((0, tuple(cell if isinstance(cell, str) else "" for cell in row)) for row in rows)
        return self._from_table(trimmed((0, cells) for cells in texts), (0, True) if keys else None)

    def _from_plain(self, rows: list[Row], text: str) -> Entries:
        words = {cell for row in rows for cell in row.cells}
        lengths = Counter(map(len, upper("\n".join(words)).split("\n")))
        wide = [row for row in rows if row.cells[1:]]
        if len(rows) == 1 and _alternate(rows[0].cells):
            return [(rows[0].line, cell) for cell in rows[0].cells[::2]]
        if len(rows) > 1 and len(wide) * 2 >= len(rows):
            # Many codes a line, perhaps with a typo among them, are no table.
            typos = len(words) - lengths[len(upper(rows[0].cells[0]))]
            are_alike = typos <= (1 if len(words) > 10 else 0) and 1 not in lengths
            has_counts = "n" in kinds(rows[0 if "n" in kinds(rows[:1]) else 1 :]) and "w" in kinds(rows)
            if has_counts or not are_alike or self._column.isdecimal() or self._is_picked(rows[0]):
                return self._from_table(self._csv(text)) if delimiter_of(text) else self._from_table(rows, spaced=True)
        elif len(rows) > 1 and (len(lengths) > 1 or any({*kinds([row])} == {"w", "n"} for row in wide)):
            # In a dictionary, a line of several words is a phrase.
            return self._from_table([Row(row.line, (" ".join(row.cells),)) if row.cells[1:] else row for row in rows])
        if wide:
            rows = [Row(line, (cell,)) for line, cells in rows for cell in dict.fromkeys(cells)]
        return self._from_table(rows)

    def _from_table(self, rows: list[Row], heading: tuple[int, bool] | None = None, spaced: bool = False) -> Entries:
        """Where the cells are only `spaced` apart, a heading or a cell of two words shifts those after it."""
        picked = ((place, True) for place, row in enumerate(rows[:TOP_ROWS]) if self._is_picked(row))
        last, is_sure = heading or next(picked, None) or tables.heading_of(rows) or (-1, True)
        above, body = rows[: last + 1], rows[last + 1 :]
        names, held = above[-1].cells if above else (), kinds(body)
        if held[1:] and all(len(cell) < 2 for row in body for cell in row.cells):
            raise self.refusal(body[0].line, "every code would have one peg: write each with nothing between its pegs")
        words = [place for place, kind in enumerate(held) if kind == "w"]
        named = [place for place, name in enumerate(names) if tables.HEADING.fullmatch(name) and is_sure]
        fits = len(held) == len(names) and not {*named} & {*words[1:]} if spaced else len(held) <= len(names)
        if not (fits or named == words[:1]):
            names, named = (), []
        columns = list(zip_longest(*filter(None, [names, *(row.cells for row in body[:2])]), held, fillvalue=""))
        place = self._choose([cells[:-1] for cells in columns], named or words) if columns[1:] else 0
        self.has_column = self.has_column or any(map(self._is_picked, above))
        entries = [(row.line, cell) for row in body for cell in row.cells[place : place + 1] if cell]
        if entries and not is_sure:
            line, (*_, cell) = above[-1].line, above[-1].cells[: place + 1]
            is_named = self._suffix in SPREADSHEETS and not held[1:] and tables.HEADING.fullmatch(cell)
            if line == entries[0][0] or (len(cell) == len(entries[0][1]) and " " not in cell and not is_named):
                advice = "remove it if it is a heading, and move it down if it is a code"
                raise self.refusal(line, f"{cell!r} could be a heading or a code: {advice}")
        if entries[1:] and "n" in held and re.fullmatch("(?i)totals?|sum", entries[-1][1]):
            raise self.refusal(entries[-1][0], f"{entries[-1][1]!r} could be a sum or a code: remove it, or move it up")
        left_out = [f"the heading {_quoted(cell for row in above for cell in row.cells)}"] if above else []
        if len(held.replace(" ", "")) > 1:
            label = _quoted(names[place : place + 1]) if names else f"number {place + 1}"
            left_out.append("the numbers beside the words" if words == [place] else f"all columns but {label}")
        if left_out:
            self._note(f"{self.name}: left out {' and '.join(left_out)}")
        return entries

    def _choose(self, columns: Sequence[Sequence[str]], candidates: Sequence[int]) -> int:
        """The place of the column or the key that holds the codes, given the first cells of each."""
        # A key can be a number.
        picked = [place for place, cells in enumerate(columns) if self._is_picked(Row(0, (cells[0],)), not cells[1:])]
        picked = picked or [place for place in range(len(columns)) if str(place + 1) == self._column]
        self.has_column = self.has_column or bool(picked)
        if len(picked or candidates) != 1:
            choices = (f"{place} ({_quoted(cells, ', ')})" for place, cells in enumerate(columns, 1) if any(cells))
            fault = f"the codes could be in {' or '.join(islice(choices, TOP_ROWS))}"
            raise self.refusal(0, f"{fault}: choose one with `column`, by its name or its number")
        return (picked or candidates)[0]

    def _is_picked(self, row: Row, is_key: bool = False) -> bool:
        return (is_key or not self._column.isdecimal()) and self._column in map(str.casefold, filter(None, row.cells))


def code_list(argument: str, codes: Any, column: Column) -> CodeList:
    """What an argument of `Rules` lists: codes, the lines or the text of a file, or a path. Raises BadInput."""
    name = f"`{argument}`"
    if isinstance(codes, CodeList):
        return codes
    if isinstance(codes, os.PathLike):
        return read_list(os.fspath(codes), column=column)
    if isinstance(codes, io.TextIOBase):
        return CodeList(name, _text(codes, name), column, str(getattr(codes, "name", "")))
    if isinstance(codes, str) and re.search(f"[{SEPARATORS}]", codes):
        return CodeList(name, codes, column)
    if isinstance(codes, str | bytes) or not isinstance(codes, Iterable):
        raise BadInput(f"{name} takes a list of codes, or the pathlib.Path of a file, not {codes!r:.60}")
    # It may never end.
    items = [as_text(code).strip() for code in islice(codes, MAX_ROWS + 1)]
    if len(items) > MAX_ROWS:
        raise _too_long(name)
    return CodeList(name, "\n".join(items) if re.search(f"[#'{SEPARATORS}]", "".join(items)) else items, column)


def read_list(path: str, note: Note | None = None, column: Column = None) -> CodeList:
    """A file of codes, or standard input for `-`. Raises BadInput if it lists none."""
    name = "standard input" if path == "-" else path
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else open_plain(path)
    if raw is None:
        raise BadInput(f"{name} is a database, and not a list of codes")
    with io.TextIOWrapper(raw, "utf-8-sig") as file:
        text = _text(file, name)
    listed = CodeList(name, text, column, path, note)
    if not listed.lines:
        raise listed.refusal(text.count("\n", 0, -1) + 1, "the list ends without a single code, so it is empty")
    return listed


def as_text(code: Any) -> str:
    """A code given as text, as a number, or as a sequence of symbols."""
    return code.decode(errors="replace") if isinstance(code, bytes) else spell_code(code)


def _text(file: io.TextIOBase, name: str) -> str:
    try:
        text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise BadInput(f"{name} is not UTF-8 text: save it again as UTF-8") from None
    if len(text) > MAX_CHARACTERS:
        raise Infeasible(f"{name} is past the limit of {MAX_CHARACTERS:,} characters", limit=MAX_CHARACTERS)
    return text


def _alternate(cells: Sequence[str]) -> bool:
    """Whether words and their counts come in turn, as a program prints them."""
    return not len(cells) % 2 and all(bool(tables.NUMBER.fullmatch(cell)) == at % 2 for at, cell in enumerate(cells))


def _too_long(name: str) -> Infeasible:
    return Infeasible(f"{name} is past the limit of {MAX_ROWS:,} rows, or {MAX_LISTED:,} codes", limit=MAX_LISTED)


def _quoted(cells: Iterable[str], between: str = " ") -> str:
    return repr(between.join(filter(None, cells))[:50])


def _warn(line: str) -> None:
    # A lookup should not wait for it.
    import logging

    logging.getLogger("mmtree").warning(line)
