"""Lists of codes, as people save them."""

import io
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import filterfalse, islice
from typing import Any, TextIO

from mmtree_lookup.feedback import is_turkish, upper
from mmtree_lookup.files import open_plain

from ..errors import BadInput, Infeasible
from .tables import HEADINGS, SEPARATORS, Row, Unclear, cells_of, only_codes

MAX_LISTED = 2**18
MAX_CHARACTERS = 2**24
# What comes from no file may never end.
MAX_ITEMS = 2**20

Note = Callable[[str], None]


class CodeList:
    """A list as it was given. `note` is told, once, of each thing that is left out of it.

    `fit` works out its `codes`, in capitals and without repeats, each with the line where it first stands.
    """

    def __init__(self, name: str, lines: Iterable[Any], path: str | None = None, note: Note | None = None):
        self.name = name
        self.path = path
        self._note = cache(note or _warn)
        texts = list(map(as_text, lines if path else islice(lines, MAX_ITEMS + 1)))
        lengths = Counter(map(len, set(filter(str.isalnum, texts)))) if len(texts) > MAX_LISTED else Counter()
        if max(lengths.values(), default=0) > MAX_LISTED or (not path and len(texts) > MAX_ITEMS):
            raise Infeasible(f"{name} is past the limit of {MAX_LISTED:,} codes", limit=MAX_LISTED)
        split = ([text] if text.isalnum() else cells_of(text.partition("#")[0]) for text in texts)
        rows = [Row(line, cells) for line, cells in enumerate(split, 1) if cells]
        # Codes that a program gives one by one, as a tree gives its own, are never a table.
        if not isinstance(lines, list | tuple) or any(row.cells[1:] for row in rows):
            rows = self._only_codes(rows)
        self.rows = rows
        self._typed = "\n".join([cell for row in rows for cell in row.cells])
        self.is_turkish = is_turkish(self._typed)
        self.codes: dict[str, int] = {}
        self.symbols: set[str] = set()

    def __contains__(self, word: str) -> bool:
        return upper(word) in upper(self._typed).split("\n")

    def fit(self, symbols: str, pegs: int | None) -> None:
        """For a game with at least these symbols. Of a dictionary, only the words of so many `pegs` are taken."""
        codes = upper(self._typed, symbols).split("\n")
        entries = list(zip(codes, [row.line for row in self.rows for _ in row.cells], strict=True))
        if pegs and len(set(map(len, codes))) > 1:
            entries = self._of_length(entries, pegs)
        self.codes = {}
        for code, line in entries:
            self.codes.setdefault(code, line)
        # With İ among the symbols, a typed i is never taken for the list's ı.
        self.symbols = set("".join(self.codes)) | ({"İ"} & set(symbols) if self.is_turkish else set())
        if self.path and (doubt := self._doubtful_code()):
            self._note(
                f"{self.name}, line {self.codes[doubt]}: {doubt} is taken as a code; if it is none, put # before it"
            )

    def refuse_symbols(self, strangers: set[str], reason: str) -> None:
        if strangers:
            self.refuse(strangers.intersection, lambda code: f"holds {min(strangers & set(code))!r}, {reason}")

    def refuse(self, is_wrong: Callable[[str], object], reason: Callable[[str], str]) -> None:
        """Raise BadInput for the first code that is wrong, if any."""
        for code in filter(is_wrong, self.codes):
            line = self.codes[code]
            raise BadInput(f"{self.name}, line {line}: {code[:40]!r} {reason(code)}", line=line)

    def _only_codes(self, rows: list[Row]) -> list[Row]:
        try:
            rows, left_out = only_codes(rows, is_spreadsheet=str(self.path).lower().endswith((".csv", ".tsv")))
        except Unclear as error:
            (line, cells), why = error.args
            raise BadInput(f"{self.name}, line {line}: {' '.join(cells)!r:.60} {why}", line=line) from None
        if left_out:
            self._note(f"{self.name}: left out {' and '.join(left_out)}")
        return rows

    def _doubtful_code(self) -> str | None:
        """A first code that reads as a heading or alone has a capital, or a number among words."""
        first, (head, _, rest) = next(iter(self.codes)), self._typed.partition("\n")
        if HEADINGS.fullmatch(first) or (head.istitle() and rest.islower() and upper(head) == first):
            return first
        others = list(filterfalse(str.isalpha, self.codes))
        return others[0] if 0 < len(others) < len(self.codes) and all(map(str.isdigit, others)) else None

    def _of_length(self, entries: list[tuple[str, int]], pegs: int) -> list[tuple[str, int]]:
        # A line of several words is a phrase, or else a row of a table, where any column could have words that fit.
        phrases = {row.line for row in self.rows if row.cells[1:]} if self.rows[1:] else set()
        kept = [
            (code, line)
            for code, line in entries
            if len(code) == pegs and line not in phrases and all(map(is_symbol, code.replace("_", "")))
        ]
        if not kept or len(phrases) * 2 >= len(self.rows):
            return entries
        other = next(filterfalse(set(kept).__contains__, entries))[0]
        rest = f"all that is not one word of {pegs} letters, such as {other[:40]!r}"
        self._note(f"{self.name}: took {len(kept):,} of {len(entries):,}, and left out {rest}")
        return kept


def _warn(line: str) -> None:
    # A lookup should not wait for it.
    import logging

    logging.getLogger("mmtree").warning(line)


def code_list(argument: str, codes: Any) -> CodeList:
    """What an argument of `Rules` lists: codes, the lines or the text of a file, or a path. Raises BadInput."""
    if isinstance(codes, CodeList):
        return codes
    if isinstance(codes, os.PathLike):
        return read_list(os.fspath(codes))
    if isinstance(codes, str) and re.search(SEPARATORS, codes):
        return CodeList(f"`{argument}`", iter(codes.splitlines()))
    if isinstance(codes, str | bytes) or not isinstance(codes, Iterable):
        raise BadInput(f"`{argument}` takes a list of codes, or the pathlib.Path of a file, not {codes!r:.60}")
    return CodeList(f"`{argument}`", codes)


def read_list(path: str, note: Note | None = None) -> CodeList:
    """A file of codes, or standard input for `-`. Raises BadInput if it lists none."""
    name = "standard input" if path == "-" else path
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else open_plain(path)
    if raw is None:
        raise BadInput(f"{name} is a database, and not a list of codes")
    with io.TextIOWrapper(raw, "utf-8-sig") as file:
        lines = _text(file, name).splitlines()
    listed = CodeList(name, iter(lines), path, note)
    if not listed.rows:
        last = max(1, len(lines))
        raise BadInput(f"{name}, line {last}: the list ends without a single code, so it is empty", line=last)
    return listed


def _text(file: TextIO, name: str) -> str:
    try:
        text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise BadInput(f"{name} is not UTF-8 text: save it again as UTF-8") from None
    if len(text) > MAX_CHARACTERS:
        raise Infeasible(f"{name} is past the limit of {MAX_CHARACTERS:,} characters", limit=MAX_CHARACTERS)
    return text


def as_text(code: Any) -> str:
    """A code given as text, as a number, or as a sequence of symbols."""
    if isinstance(code, bytes):
        return code.decode(errors="replace")
    return str(code) if isinstance(code, str) or not isinstance(code, Iterable) else "".join(map(str, code))


def is_symbol(character: str) -> bool:
    """A digit, or a letter of any alphabet. Many alphabets write their vowels as marks."""
    return unicodedata.category(character)[0] in "LMN"
