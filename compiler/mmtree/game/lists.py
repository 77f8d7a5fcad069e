"""Lists of codes, as people save them. Where there is a doubt of what is a code, the list is refused."""

import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile, zip_longest
from typing import Any, TypeVar

from mmtree_lookup.feedback import spell_code, upper
from mmtree_lookup.files import open_plain
from mmtree_lookup.rules import MAX_LISTED, of_length

from ..errors import BadInput, Infeasible
from .tables import (
    HEADING,
    NUMBER,
    SEPARATORS,
    TOP_ROWS,
    Row,
    cells_of,
    csv_rows,
    delimiter_of,
    heading_of,
    kinds,
    lines_of,
    trimmed,
)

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
            other = min(self.lines.keys() - set(kept), key=lambda code: (self.lines[code], code))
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
        if self._suffix in SPREADSHEETS and (delimiter_of(text) or re.search(r"(?m)^\d+,\d", text)):
            rows = self._csv(text)
            if rows[1:] and any(row.cells[1:] for row in rows):
                return self._from_table(rows, True)
        bare = re.sub(r"(#|//).*", "", text)
        if self._suffix == ".json" or re.match(r"\s*[\[{]", text):
            try:
                return self._from_json(json.loads(text, parse_int=sys.intern, parse_float=str))
            except (json.JSONDecodeError, RecursionError) as error:
                if self._suffix == ".json" and not (ARRAY.search(bare) and bare.count("[") == bare.count("]")):
                    raise self.refusal(getattr(error, "lineno", 0), "it is not JSON, or is cut short") from None
        if arrays := ARRAY.findall(bare):
            place = self._choose([[name] for name, _ in arrays], range(len(arrays)))
            return [(0, cell) for cell in dict.fromkeys(cells_of(arrays[place][1]))]
        return self._from_plain([Row(line, cells) for line, row in self._lines(bare) if (cells := cells_of(row))], text)

    def _lines(self, text: str) -> Iterator[tuple[int, str]]:
        return ((line, row) for row, line in self._distinct(enumerate(lines_of(text), 1)).items())

    def _csv(self, text: str) -> list[Row]:
        rows = self._distinct(csv_rows(text, delimiter_of(text) or ",", self.name))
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
        return self._from_table(trimmed((0, cells) for cells in texts), True, 0 if keys else None)

    def _from_plain(self, rows: list[Row], text: str) -> Entries:
        if len(rows) == 1 and _has_counts(rows[0].cells[::2], rows[0].cells[1::2]):
            return [(rows[0].line, cell) for cell in rows[0].cells[::2]]
        words = list({cell for row in rows for cell in row.cells})
        lengths = Counter(map(len, upper("\n".join(words)).split("\n")))
        wide = [row for row in rows if row.cells[1:]]
        if len(rows) > 1 and len(wide) * 2 >= len(rows):
            # Many codes a line, perhaps with a typo among them, are no table.
            are_alike = lengths[len(upper(rows[0].cells[0]))] > 0.9 * len(words) and 1 not in lengths
            has_counts = "n" in kinds(rows[0 if "n" in kinds(rows[:1]) else 1 :]) and "w" in kinds(rows)
            if has_counts or not are_alike or self._column.isdecimal() or self._is_picked(*rows[0].cells):
                return self._from_table(self._csv(text), True) if delimiter_of(text) else self._from_table(rows, False)
        elif len(rows) > 1 and (len(lengths) > 1 or any({*kinds([row])} == {"w", "n"} for row in wide)):
            # In a dictionary, a line of several words is a phrase.
            return self._without_heading([(row.line, " ".join(row.cells)) for row in rows])
        return self._without_heading([(row.line, cell) for row in rows for cell in dict.fromkeys(row.cells)])

    def _from_table(self, rows: list[Row], is_aligned: bool, heading: int | None = None) -> Entries:
        """Where only spaces part the cells, a heading or a cell of two words would shift those after it."""
        if heading is None:
            picked = (place for place, row in enumerate(rows[:TOP_ROWS]) if self._is_picked(*row.cells))
            heading = next(picked, heading_of(rows))
        names, body = ((), rows) if heading is None else (rows[heading].cells, rows[heading + 1 :])
        if body and all(len(cell) < 2 for row in body for cell in row.cells):
            raise self.refusal(body[0].line, "every code would have one peg: write each with nothing between its pegs")
        held = kinds(body)
        words = [place for place, kind in enumerate(held) if kind == "w"]
        named = [place for place, name in enumerate(names) if HEADING.fullmatch(name)]
        fits = len(held) <= len(names) if is_aligned else len(held) == len(names) and not {*named} & {*words[1:]}
        is_headed = fits or named == words[:1]
        shown = [names, *(row.cells for row in body[:2])] if is_headed else [row.cells for row in body[:2]]
        columns = list(zip_longest(*shown, [""] * len(held), fillvalue=""))
        place = self._choose(columns, (is_headed and named) or words)
        label = _quoted(columns[place][:1]) if is_headed and names else f"number {place + 1}"
        others = "the numbers beside the words" if words == [place] else f"all columns but {label}"
        above = _quoted(cell for row in rows[: len(rows) - len(body)] for cell in row.cells)
        if names or len(held) > 1:
            self._note(f"{self.name}: left out {f'the heading {above} and ' if names else ''}{others}")
        entries = [(row.line, cell) for row in body for cell in row.cells[place : place + 1] if cell]
        if entries[1:] and "n" in held and re.fullmatch("(?i)totals?|sum", entries[-1][1]):
            raise self.refusal(entries[-1][0], f"{entries[-1][1]!r} could be a sum or a code: remove it, or move it up")
        return entries if names else self._without_heading(entries, "n" in held and "n" not in kinds(rows[:1]))

    def _choose(self, columns: Sequence[Sequence[str]], candidates: Sequence[int]) -> int:
        """The place of the column or the key that holds the codes, given the first cells of each."""
        picked = [place for place, cells in enumerate(columns) if cells[0].casefold() == self._column != ""]
        picked = picked or [place for place in range(len(columns)) if str(place + 1) == self._column]
        self.has_column = self.has_column or bool(picked)
        if len(picked or candidates) != 1:
            choices = (f"{place} ({_quoted(cells, ', ')})" for place, cells in enumerate(columns, 1) if any(cells))
            fault = f"the codes could be in {' or '.join(islice(choices, TOP_ROWS))}"
            raise self.refusal(0, f"{fault}: choose one with `column`, by its name or its number")
        return (picked or candidates)[0]

    def _is_picked(self, *cells: str) -> bool:
        return not self._column.isdecimal() and self._column in map(str.casefold, filter(None, cells))

    def _without_heading(self, entries: Entries, lacks_count: bool = False) -> Entries:
        """Of one column. A heading says `word` or the like, or is the one number among words, or the reverse."""
        cells = [cell for _, cell in entries]
        # Titles may stand above it.
        start = len(list(takewhile(lambda cell: " " in cell, cells[: min(TOP_ROWS, len(cells) - 2)])))
        for place in range(start, max(start - 2, -1), -1) if cells[1:] else ():
            (line, cell), below = entries[place], cells[place + 1 :]
            is_named = HEADING.fullmatch(cell.split()[-1])
            is_unlike = str.isalpha if cell.isdigit() else str.isdigit
            is_odd = lacks_count or (
                below[1:] and not is_unlike(cell) and cell.isalnum() and all(map(is_unlike, below))
            )
            if self._is_picked(cell):
                self.has_column = True
            elif not (is_named or is_odd):
                continue
            elif len(cell) == len(below[0]) and not (is_named and (is_odd or self._suffix in SPREADSHEETS)):
                advice = "remove it if it is a heading, and move it down if it is a code"
                raise self.refusal(line, f"{cell!r} could be a heading or a code: {advice}")
            self._note(f"{self.name}: left out the heading {_quoted(cells[: place + 1])}")
            return entries[place + 1 :]
        return entries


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


def _has_counts(words: Sequence[str], counts: Sequence[str]) -> bool:
    """Whether one line has words and their counts in turn, as a program prints them."""
    return len(words) == len(counts) and all(map(NUMBER.fullmatch, counts)) and not any(map(NUMBER.fullmatch, words))


def _too_long(name: str) -> Infeasible:
    return Infeasible(f"{name} is past the limit of {MAX_ROWS:,} rows, or {MAX_LISTED:,} codes", limit=MAX_LISTED)


def _quoted(cells: Iterable[str], between: str = " ") -> str:
    return repr(between.join(filter(None, cells))[:50])


def _warn(line: str) -> None:
    # A lookup should not wait for it.
    import logging

    logging.getLogger("mmtree").warning(line)
