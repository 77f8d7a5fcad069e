"""What the commands that read a person's codes and replies share."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from ..coach.corrections import NothingFits
from ..errors import BadInput
from ..game import Rules, Turn
from ..notation.codes import color_names, names_colors
from ..notation.histories import read_history
from .app import in_flags
from .notes import note
from .output import print_json

# A reply such as `-2`, `-1+2` or `--G-Y` is no option.
TAKES_REPLIES = {"ignore_unknown_options": True}
MARKS = r"(?i)[-._gybwx]{2,}[,;]?"

PaletteOption = Annotated[
    str | None,
    typer.Option("--palette", metavar="COLORS", help="The symbols' colours, in order, such as red,green,blue."),
]


def refuse_options(*words: str) -> None:
    """Under TAKES_REPLIES, a mistyped option arrives among the arguments."""
    for word in words:
        if re.match("--?[A-Za-z]", word) and not re.fullmatch(MARKS, word):
            raise BadInput(f"there is no option {word.partition('=')[0]}: see --help")


def history_from(words: list[str] | None, rules: Rules, palette: str | None, any_order: bool = False) -> list[Turn]:
    refuse_options(*words or [])
    try:
        return read_history(words or [], rules, palette, lambda line: note(in_flags(line)), any_order)
    except BadInput:
        if file := next(filter(os.path.isfile, words or []), None):
            raise BadInput(f'{file} is a file: give the history in it as "$(cat {shlex.quote(file)})"') from None
        raise


def in_colors(code: str, rules: Rules, palette: str | None, words: list[str], typed: list[str]) -> list[str]:
    """A line that names the code's colours, if there is a palette or the `typed` codes were given as colours."""
    speaks_of_colors = palette is not None or names_colors(words, rules, typed)
    return [f"In colours, {code} is {color_names(code, rules, palette)}."] if speaks_of_colors else []


@contextmanager
def corrections_as_json(wanted: bool) -> Iterator[None]:
    """With --json, a history that nothing fits is reported on standard output too."""
    try:
        yield
    except NothingFits as error:
        if wanted:
            print_json(error.as_json())
        raise


def read_depth(text: str) -> int | Literal["all"]:
    if text.strip().lower() == "all":
        return "all"
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text.strip()):
        raise BadInput(f"--depth takes a whole number from 1 up, or all, not {text!r}")
    return int(text)
