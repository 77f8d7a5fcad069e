"""Lists of codes, as people save them. Where there is a doubt of what is a code, the list is refused."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import filterfalse, islice, zip_longest
from typing import Any, TypeVar

from mmtree_lookup.feedback import spell_code, upper
from mmtree_lookup.files import open_plain
from mmtree_lookup.rules import MAX_LISTED, of_length

from ..errors import BadInput, Infeasible
from . import tables
from .tables import HEADING, SEPARATORS, TOP_ROWS, Row, cells_of, delimiter_of, has_heading, kinds, lines_of

MAX_CHARACTERS = 2**24
# A dictionary has more words than a game takes of it.
MAX_ROWS = 2**20
# As it is pasted from a program: `const words = ['crane', 'slate'];`
ARRAY = r"""(?:\b(\w++)['"]?\s*+[=:](?:[^'"\n,\[]|\[\]){0,40}|\A\s*+(?=[^\]]*+\]\W*+\Z))\[\s*+(['"\d][^\[\]{}]*+)\]"""
IN_DOUBT = "could be a heading or a code: remove it if it is a heading, and move it down if it is a code"

Note = Callable[[str], None]
Column = str | int | None
# Each code as it was given, after the line where it stands.
Entries = Iterable[tuple[int, str]]
Item = TypeVar("Item")


class CodeList:
    """The `lines` of a list give each of its codes as it was typed, with the line where it first stands, or 0.

    `source` is its text, or the codes one by one. `note` is told, once, of each thing that is left out.
    """

    def __init__(self, name: str, source: str | list[str], column: Column, path: str = "", note: Note | None = None):
        self.name, self.path, self._note = name, path, cache(note or _warn)
        self._column = "" if column is None else str(column).strip().casefold()
        self.has_column = self._column == "1"
        self._suffix = os.path.splitext(path)[1].lower()
        self._is_spreadsheet = self._suffix in (".csv", ".tsv")
        self._left_out: list[str] = []
        # Cells that were left out, though they only look like headings.
        self._doubts: dict[str, int] = {}
        self.lines = self._distinct(self._read(source) if isinstance(source, str) else enumerate(source, 1))

    def __contains__(self, word: str) -> bool:
        return upper(word) in upper("\n".join(self.lines)).split("\n")

    def codes(self, pegs: int | None) -> list[str]:
        """Of a dictionary, only the words of so many pegs."""
        kept = of_length(list(self.lines), pegs)
        for cell, line in self._doubts.items():
            if kept and len(upper(cell)) == len(upper(kept[0])) and " " not in cell:
                raise self.refusal(line, f"{cell!r} {IN_DOUBT}")
        if self._left_out:
            self._note(f"{self.name}: left out {' and '.join(self._left_out)}")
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
            if item and item not in lines:
                lines[item] = line
                if len(lines) > MAX_ROWS:
                    raise _too_long(self.name)
        return lines

    def _read(self, text: str) -> Entries:
        text = text.lstrip("\ufeff")
        if self._suffix == ".dic":
            # Hunspell has a count on the first line, comments after a tab, and flags after a slash.
            lines = self._distinct(enumerate(lines_of(re.sub(r"\A\d+(?!\S)", "", text)), 1))
            return ((line, re.split(r"[/\t#]| \w\w:", entry)[0].strip()) for entry, line in lines.items())
        if self._is_spreadsheet and "\n" in text.strip() and (delimiter_of(text) or re.search(r"(?m)^\d+,\d", text)):
            return self._from_csv(text)
        if self._suffix == ".json" or re.match(r"\s*[\[{]", text):
            try:
                return self._from_json(json.loads(text, parse_int=sys.intern, parse_float=str))
            except (json.JSONDecodeError, RecursionError) as error:
                if self._suffix == ".json":
                    raise self.refusal(getattr(error, "lineno", 0), "it is not JSON, or is cut short") from None
        bare = re.sub(r"#.*|//.*", "", text)
        if re.match(r"\s*+[^\n,\t]*[=\[{]", bare) and (arrays := re.findall(ARRAY, bare)):
            return ((0, cell) for cell in cells_of(arrays[self._choose([[name] for name, _ in arrays])][1]))
        return self._from_plain(self._distinct(enumerate(map(cells_of, lines_of(bare)), 1)), text)

    def _from_csv(self, text: str) -> Entries:
        return self._from_table(self._distinct(tables.csv_rows(text, delimiter_of(text) or ",", self.name)))

    def _from_json(self, value: Any) -> Entries:
        while isinstance(value, dict) and (keys := [key for key in value if isinstance(value[key], list | dict)]):
            value = value[keys[self._choose([[key] for key in keys])]]
        value = list(value.items()) if isinstance(value, dict) else value
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) for item in items):
            return ((0, item.strip()) for item in items)
        keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))[: TOP_ROWS**2]
        records = (map(item.get, keys) if isinstance(item, dict) else item for item in [keys, *items])
        rows = (record if isinstance(record, list | tuple | map) else [record] for record in records)
        texts = ((0, tuple(cell.strip() if isinstance(cell, str) else "" for cell in row)) for row in rows)
        return self._from_table(self._distinct(texts), has_names=bool(keys))

    def _from_plain(self, lines: dict[Row, int], text: str) -> Entries:
        rows = list(lines)
        wide = len(rows) - list(map(len, rows)).count(1)
        if not wide:
            return self._from_table(lines)
        if len(rows) == 1 and re.fullmatch("(wn)+", kinds(rows)):
            # Words and their counts in turn, as a program prints them.
            return ((lines[rows[0]], cell) for cell in rows[0][::2])
        is_chosen = self._column.isdecimal() or self._is_picked(rows[0]) or delimiter_of(text) == "\t"
        if len(rows) > 1 and wide * 2 >= len(rows) and (is_chosen or not _are_all_codes(rows)):
            return self._from_csv(text) if delimiter_of(text) else self._from_table(lines, spaced=True)
        if len(rows) > 1 and not _are_all_codes(rows):
            # In a dictionary, a line of several words is a phrase.
            return self._from_table({(" ".join(row),): line for row, line in lines.items()})
        if rows[0][1:] and has_heading(rows[0] if rows[1:] else rows[0][:1]):
            raise self.refusal(lines[rows[0]], f"{next(filter(HEADING.fullmatch, rows[0]))!r} {IN_DOUBT}")
        return self._from_table(self._distinct((line, (cell,)) for row, line in lines.items() for cell in row))

    def _from_table(self, lines: dict[Row, int], has_names: bool = False, spaced: bool = False) -> Entries:
        """The whole of one column, below the headings: the one that is picked or named, or the only one of words."""
        rows = list(lines)
        picked = [1] if has_names else [place for place, row in enumerate(rows[:TOP_ROWS], 1) if self._is_picked(row)]
        start = picked[0] if picked else tables.rows_above(rows)
        above, body = rows[:start], rows[start:]
        names, held = above[-1] if above else (), kinds(body)
        if held[1:] and all(len(cell) < 2 for row in body for cell in row):
            raise self.refusal(lines[body[0]], "every code would have one peg: write it with nothing between its pegs")
        is_sure = bool(picked or (names and self._is_heading(names, body[0], held)))
        words = [place for place, kind in enumerate(held) if kind == "w"]
        named = [place for place, name in enumerate(names) if is_sure and HEADING.fullmatch(name)]
        # Where only spaces part the cells, a heading or a cell of two words shifts those after it.
        fits = len(held) == len(names) and not {*named} & {*words[1:]} if spaced else len(held) <= len(names)
        if not (fits or (names[1:] and named == words[:1])):
            names, named = (), []
        columns = list(zip_longest(*filter(None, [names, *body[:2], [""] * len(held)]), fillvalue=""))
        place = self._choose(columns, named or words) if columns[1:] or picked else 0
        entries = [(lines[row], row[place]) for row in body if place < len(row) and row[place]]
        if not above and "n" not in held and _stands_out([cell for _, cell in entries[: tables.SAMPLE_ROWS]]):
            above, entries = body[:1], entries[1:]
        doubtful = [row for row in above[:-1] if "n" in held and kinds([row]) == held] if is_sure else above
        self._doubts = {row[: place + 1][-1]: lines[row] for row in reversed(doubtful)}
        if entries[1:] and "n" in held and re.fullmatch("(?i)totals?|sum", entries[-1][1]):
            raise self.refusal(entries[-1][0], f"{entries[-1][1]!r} could be a sum or a code: remove it, or move it up")
        self._left_out = [f"the heading {_quoted(cell for row in above for cell in row)}"] if above else []
        if len(held.replace(" ", "")) > 1:
            label = _quoted(names[place : place + 1]) if names else f"number {place + 1}"
            self._left_out.append("the numbers beside the words" if words == [place] else f"all columns but {label}")
        return entries

    def _is_heading(self, names: Row, below: Row, held: str) -> bool:
        """Whether a row that looks like the headings cannot be a row of codes."""
        if "n" in kinds([names]):
            return False
        if "n" in held:
            return has_heading(names) or bool(re.search(tables.NUMBERS_HEADING, " ".join(names)))
        return len({*map(len, names + below)}) > 1 if names[1:] else self._is_spreadsheet

    def _choose(self, columns: Sequence[Sequence[str]], candidates: Sequence[int] | None = None) -> int:
        """The place of the column or the key that holds the codes, given the first cells of each."""
        # A key can be a number.
        picked = [place for place, cells in enumerate(columns) if self._is_picked(cells[:1], is_key=not cells[1:])]
        picked = picked or [place for place in range(len(columns)) if str(place + 1) == self._column]
        self.has_column = self.has_column or bool(picked)
        candidates = picked or (range(len(columns)) if candidates is None else candidates)
        if len(candidates) != 1:
            choices = (f"{place} ({_quoted(cells, ', ')})" for place, cells in enumerate(columns, 1) if any(cells))
            fault = f"the codes could be in {' or '.join(islice(choices, TOP_ROWS))}"
            raise self.refusal(0, f"{fault}: choose one with `column`, by its name or its number")
        return candidates[0]

    def _is_picked(self, cells: Sequence[str], is_key: bool = False) -> bool:
        return (is_key or not self._column.isdecimal()) and self._column in map(str.casefold, filter(None, cells))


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


def _are_all_codes(rows: list[Row]) -> bool:
    """Whether lines of several cells are no table: the cells have one length, and none is a count."""
    cells = set(upper("\n".join({cell for row in rows for cell in row})).split("\n"))
    length = len(upper(rows[-1][0]))
    # Among many codes, one may have a typo.
    others = {cell for cell in cells if len(cell) != length}
    if length == 1 or len(others) > (len(cells) > 10) or (rows[0][1:] and others & {*map(upper, rows[0])}):
        return False
    words = list(filterfalse(str.isdigit, cells))
    has_counts = len(words) < len(cells) and "".join(words).isalpha()
    return not has_counts and {*kinds(rows[1:] if rows[2:] else rows)} != {"w", "n"}


def _stands_out(cells: list[str]) -> bool:
    """Whether only the first cell has a digit or a capital, as a count or a heading would."""
    first, rest = "".join(cells[:1]), "".join(cells[1:])
    is_unlike = (first.isdigit() and rest.isalpha()) or (first.isalpha() and rest.islower() and not first.islower())
    return len(cells) > 2 and is_unlike


def _too_long(name: str) -> Infeasible:
    return Infeasible(f"{name} is past the limit of {MAX_ROWS:,} rows, or {MAX_LISTED:,} codes", limit=MAX_LISTED)


def _quoted(cells: Iterable[str], between: str = " ") -> str:
    return repr(between.join(filter(None, cells))[:50])


def _warn(line: str) -> None:
    # A lookup should not wait for it.
    import logging

    logging.getLogger("mmtree").warning(line)
