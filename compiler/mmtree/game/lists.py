"""Lists of codes, as people save them."""

import io
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from mmtree_lookup.feedback import is_turkish, upper
from mmtree_lookup.files import open_plain

from ..errors import BadInput, Infeasible

MAX_LISTED = 2**18
MAX_CHARACTERS = 2**24
SEPARATORS = r"[\s,;，、]+"
# What surrounds a word in a spreadsheet's export, or in an array copied from a program.
WRAPPING = "\"'[]“”‘’\ufeff"


class CodeList:
    """The `codes` of a list, in upper case and without repeats, each with the line where it first stands."""

    def __init__(self, name: str, lines: Iterable[Any], path: str | None = None):
        self.name = name
        self.path = path
        self.codes: dict[str, int] = {}
        # The first line of several codes that all have one peg. It may be one code with its pegs set apart.
        self.spaced_line: int | None = None
        for number, line in enumerate(lines, 1):
            text = as_text(line).partition("#")[0]
            words = [text] if text.isalnum() else re.split(SEPARATORS, text)
            codes = [code for word in words if (code := word.strip(WRAPPING))]
            for code in codes:
                self.codes.setdefault(code, number)
            if len(codes) > 1 and number > 1 and max(map(len, codes)) == 1:
                self.spaced_line = self.spaced_line or number
            if len(self.codes) > MAX_LISTED or number > MAX_CHARACTERS:
                raise Infeasible(f"{name} is past the limit of {MAX_LISTED:,} codes", limit=MAX_LISTED)
        self.is_turkish = is_turkish("".join(self.codes))
        self._typed = self.codes
        self.capitalize("İ" * self.is_turkish)

    def capitalize(self, symbols: str) -> None:
        self.codes = {}
        for code, line in self._typed.items():
            self.codes.setdefault(upper(code, symbols), line)
        self.symbols = set("".join(self.codes)) | set("İ" if self.is_turkish and "İ" in symbols else "")
        strangers = {symbol for symbol in self.symbols if not is_symbol(symbol) and symbol != "_"}
        self.refuse_symbols(strangers, "but a code is made of letters and digits")

    @property
    def usual_length(self) -> int:
        return Counter(map(len, self.codes)).most_common(1)[0][0]

    def refuse_symbols(self, strangers: set[str], reason: str) -> None:
        if strangers:
            self.refuse(strangers.intersection, lambda code: f"holds {min(strangers & set(code))!r}, {reason}")

    def refuse(self, is_wrong: Callable[[str], object], reason: Callable[[str], str]) -> None:
        """Raise BadInput for the first code that is wrong, if any."""
        for code in filter(is_wrong, self.codes):
            line = self.codes[code]
            raise BadInput(f"{self.name}, line {line}: {code[:40]!r} {reason(code)}", line=line)


def code_list(argument: str, codes: Any) -> CodeList:
    """What an argument of `Rules` lists: codes, the lines or the text of a file, or a path. Raises BadInput."""
    if isinstance(codes, CodeList):
        return codes
    if isinstance(codes, os.PathLike):
        return read_list(os.fspath(codes))
    if isinstance(codes, str) and re.search(SEPARATORS, codes):
        return CodeList(f"`{argument}`", codes.splitlines())
    if isinstance(codes, str | bytes) or not isinstance(codes, Iterable):
        raise BadInput(f"`{argument}` takes a list of codes, or the pathlib.Path of a file, not {codes!r:.60}")
    return CodeList(f"`{argument}`", codes)


def read_list(path: str) -> CodeList:
    """A file of codes, or standard input for `-`. Raises BadInput if it lists none."""
    name = "standard input" if path == "-" else path
    raw = io.FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else open_plain(path)
    if raw is None:
        raise BadInput(f"{name} is a database, and not a list of codes")
    with io.TextIOWrapper(raw, "utf-8-sig") as file:
        lines = _text(file, name).splitlines()
    listed = CodeList(name, lines, path)
    if not listed.codes:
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
