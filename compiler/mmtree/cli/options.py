"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from ..errors import BadInput
from ..game import ALL, FEEDBACK_RULES, GAMES, Rules, plain_name, read_list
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
ConsistentOption = Annotated[bool, typer.Option("--consistent", help="Guess only what could be the secret.")]
HardOption = Annotated[bool, typer.Option("--hard", help="Play Wordle's hard mode: use every hint so far.")]
MaxGuessesOption = Annotated[
    str | None, typer.Option(metavar="D|least", help="Always win within D guesses, or as few as can be.")
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="Threads to use.  [default: every core]")
]
TimeLimitOption = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Stop a search, and keep its best so far.")
]
CacheSizeOption = Annotated[
    int | None, typer.Option(metavar="MIB", help="A search's cache, in each process.  [default: up to 256]")
]
CheckpointOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Save the search here as it goes, and resume from here.")
]
SchedulerOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Report as JSON.")]


def _rule_flags(
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(GAMES)}. Other flags modify it.  [default: classic]")
    ] = None,
    colors: Annotated[int | None, typer.Option("--colors", "--colours", metavar="C", help="How many colours.")] = None,
    pegs: Annotated[int | None, typer.Option("--pegs", metavar="P", help="How many pegs a code has.")] = None,
    symbols: Annotated[
        str | None, typer.Option("--symbols", metavar="RGBYOP", help="The colours' symbols, in order.")
    ] = None,
    no_repeats: Annotated[
        bool | None, typer.Option("--no-repeats/--repeats", help="No code holds a symbol twice; or any may.")
    ] = None,
    guess_repeats: Annotated[bool | None, typer.Option("--guess-repeats", help="Guesses may repeat even so.")] = None,
    blanks: Annotated[bool | None, typer.Option("--blanks", help="A hole may be left empty, written _.")] = None,
    no_leading_zero: Annotated[
        bool | None, typer.Option("--no-leading-zero/--leading-zero", help="No code starts with 0; or any may.")
    ] = None,
    feedback: Annotated[
        str | None, typer.Option(metavar="RULE", help=f"How a guess is scored: {', '.join(FEEDBACK_RULES)}.")
    ] = None,
    secrets: Annotated[
        str | None, typer.Option(metavar="FILE", help="A list of the secrets, such as words; - is standard input.")
    ] = None,
    guesses: Annotated[
        str | None, typer.Option(metavar="FILE|all", help="A list of further legal guesses, or all codes.")
    ] = None,
) -> dict[str, Any]:
    """The RULES flags that were given, as the arguments of `Rules`, and `game`."""
    flags = {flag: value for flag, value in locals().items() if value is not None}
    if secrets == guesses == "-":
        raise BadInput("--secrets and --guesses cannot both be standard input: put one in a file")
    if secrets is not None:
        flags["secrets"] = read_list(secrets, _note)
    if guesses is not None and plain_name(guesses) != ALL:
        flags["guesses"] = read_list(guesses, _note)
    return flags


def _hint_flags(
    consistent: ConsistentOption = False,
    hard: HardOption = False,
    time_limit: TimeLimitOption = None,
    cache_size: CacheSizeOption = None,
    jobs: JobsOption = None,
) -> dict[str, Any]:
    """Those that were given, as the arguments of `advise`."""
    return {flag: value for flag, value in locals().items() if value is not None and value is not False}


def _note(line: str) -> None:
    note(f"note: {line}")


def rules_from(flags: dict[str, Any], base: Rules | None = None) -> Rules:
    """The game that the flags give. Unless they name one, they modify `base`."""
    if "game" in flags:
        return Rules.named(**flags)
    if base:
        return base.modified(**flags) if flags else base
    return Rules(**flags)


def flag_words(flags: dict[str, Any]) -> list[str]:
    """The command-line arguments that give these values again."""
    words = []
    for name, value in flags.items():
        if value is not None:
            flag = "--" + (name.removeprefix("no_") if value is False else name).replace("_", "-")
            words += [flag] if isinstance(value, bool) else [flag, str(getattr(value, "path", value))]
    return words


def takes_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the RULES flags, in place of its parameter `rules`, or `rule_flags` for `rules_from`.

    A parameter of the command's own takes the place of a flag of the same name. `hint_flags` is a group too.
    """
    own = inspect.signature(command).parameters
    flags = {name: flag for name, flag in inspect.signature(_rule_flags).parameters.items() if name not in own}
    groups = {"rules": flags, "rule_flags": flags, "hint_flags": inspect.signature(_hint_flags).parameters}
    parameters = [
        each.replace(kind=each.KEYWORD_ONLY) for name in own for each in groups.get(name, {name: own[name]}).values()
    ]

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        if arguments.get("file") == "-" and "-" in (arguments["secrets"], arguments["guesses"]):
            raise BadInput("FILE and a list cannot both be standard input: put one in a file")
        given = _rule_flags(**{flag: arguments.pop(flag) for flag in flags})
        if "hint_flags" in own:
            arguments["hint_flags"] = _hint_flags(**{flag: arguments.pop(flag) for flag in groups["hint_flags"]})
        command(**arguments, **({"rules": rules_from(given)} if "rules" in own else {"rule_flags": given}))

    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def usual_strategy(max_guesses: int | str | None) -> str:
    """Only a search can find the least worst case."""
    return "optimal" if isinstance(max_guesses, str) else "entropy"


def number_or_word(text: str | None) -> int | str | None:
    """The value of a flag that takes either, such as --max-guesses."""
    try:
        return None if text is None else int(text)
    except ValueError:
        return text
