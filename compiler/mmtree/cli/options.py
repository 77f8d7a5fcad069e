"""Arguments and options that several commands share."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from ..errors import BadInput
from ..game import ALL, FEEDBACK_RULES, GAMES, Rules, plain_name, read_list
from ..recipe import DEFAULT_WIDTH
from .notes import note

TreeArgument = Annotated[
    str, typer.Argument(metavar="TREE", help="A .msgpack or .sqlite file, or a catalogue name such as classic/minimax.")
]
HistoryArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="HISTORY", help="The turns so far, as GUESS=REPLY, such as 1122=1,0.", show_default=False),
]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="Which tree, if a SQLite file holds several.")
]
PaletteOption = Annotated[
    str | None,
    typer.Option("--palette", metavar="COLORS", help="The symbols' colours, in order, such as red,green,blue."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Report as JSON.")]


def _flag(kind: Any, metavar: str | None, help: str, *names: str) -> Any:
    return Annotated[kind | None, typer.Option(*names, metavar=metavar, help=help)]


# Each is named as its keyword argument is.
RULE_FLAGS = {
    "game": _flag(str, "NAME", f"{', '.join(GAMES)}. Other flags modify it.  [default: classic]"),
    "colors": _flag(int, "C", "How many colours.", "--colors", "--colours"),
    "pegs": _flag(int, "P", "How many pegs a code has."),
    "symbols": _flag(str, "RGBYOP", "The colours' symbols, in order."),
    "no_repeats": _flag(bool, None, "No code holds a symbol twice; or any may.", "--no-repeats/--repeats"),
    "guess_repeats": _flag(bool, None, "Guesses may repeat even so.", "--guess-repeats"),
    "blanks": _flag(bool, None, "A hole may be left empty, written _.", "--blanks"),
    "no_leading_zero": _flag(bool, None, "No code starts with 0; or any may.", "--no-leading-zero/--leading-zero"),
    "feedback": _flag(str, "RULE", f"How a guess is scored: {', '.join(FEEDBACK_RULES)}."),
    "secrets": _flag(str, "FILE", "A list of the secrets, such as words; - is standard input."),
    "guesses": _flag(str, "FILE|all", "A list of further legal guesses, or all codes."),
    "column": _flag(str, "NAME|N", "Which column or key of a list holds the codes, if it has several."),
}
RECIPE_FLAGS = {
    "first": _flag(str, "CODE", "Open with this guess."),
    "consistent": _flag(bool, None, "Guess only what could be the secret.", "--consistent"),
    "hard": _flag(bool, None, "Play Wordle's hard mode: use every hint so far.", "--hard"),
    "sample": _flag(int, "N", "Try only N secrets and N legal guesses at each node."),
    "seed": _flag(int, "K", "Seed the draws of a sample, or of random.  [default: 0]"),
    "exhaustive": _flag(bool, None, "Try every guess, even past 1,048,576 legal guesses.", "--exhaustive"),
    "width": _flag(int, "W", f"Guesses that lookahead searches at each node.  [default: {DEFAULT_WIDTH}]"),
    "max_guesses": _flag(str, "D", "Always win within D guesses. To build with as few as can be, give least."),
}
RUN_FLAGS = {
    "time_limit": _flag(float, "SECONDS", "Stop a search, and keep its best so far."),
    "checkpoint": _flag(str, "FILE", "Save the search here, and resume from here.  [default: a file of its own]"),
    "cache_size": _flag(int, "MIB", "A search's cache, in each process.  [default: up to 256]"),
    "jobs": _flag(int, "N", "Threads to use.  [default: every core]", "--jobs", "-j"),
    "scheduler": _flag(str, "ADDRESS", "Run on this Dask cluster."),
}
FLAGS = RULE_FLAGS | RECIPE_FLAGS | RUN_FLAGS

# The values of the flags that were given. `takes_flags` looks for the names that follow it.
Flags = dict[str, Any]
RuleFlags = Annotated[Flags, " ".join(RULE_FLAGS)]
RunFlags = Annotated[Flags, " ".join(RUN_FLAGS)]
HintFlags = Annotated[Flags, "consistent hard max_guesses time_limit cache_size jobs"]


def takes_flags(command: Callable[..., None]) -> Callable[..., None]:
    """In place of each parameter of Flags, give a command those that it names, but for any that it declares itself."""
    own = inspect.signature(command).parameters
    groups: dict[str, list[str]] = {}
    parameters = []
    for name, each in own.items():
        if getattr(each.annotation, "__origin__", None) is Flags:
            groups[name] = [flag for flag in each.annotation.__metadata__[0].split() if flag not in own]
            parameters += [each.replace(name=flag, default=None, annotation=FLAGS[flag]) for flag in groups[name]]
        else:
            parameters.append(each)

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        if [arguments.get(name) for name in ("file", "secrets", "guesses")].count("-") > 1:
            raise BadInput("standard input can hold only one list or strategy: put the other in a file")
        for name, flags in groups.items():
            given = {flag: value for flag in flags if (value := arguments.pop(flag)) is not None}
            arguments[name] = {flag: _read(flag, value, given.get("column")) for flag, value in given.items()}
        command(**arguments)

    with_flags.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in parameters])  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def _read(flag: str, value: Any, column: str | None) -> Any:
    """A flag's value, as its keyword argument takes it."""
    if flag == "secrets" or (flag == "guesses" and plain_name(value) != ALL):
        return read_list(value, lambda line: note(f"note: {line}"), column)
    return read_count(value) if flag == "max_guesses" else value


def read_count(text: str | None) -> Any:
    """A whole number, or else a word such as `all`, which the library checks."""
    return text and (int(text) if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", text) else text.strip().lower())


def rules_from(flags: dict[str, Any], base: Rules | None = None) -> Rules:
    """The game that the flags give. Unless they name one, they modify `base`."""
    if "game" in flags:
        return Rules.named(**flags)
    if base:
        return base.modified(**flags) if flags else base
    return Rules(**flags)


def usual_strategy(recipe_flags: Flags) -> str:
    """Only a search can find the least worst case."""
    return "optimal" if isinstance(recipe_flags.get("max_guesses"), str) else "entropy"
