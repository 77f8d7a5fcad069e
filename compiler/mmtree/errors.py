"""What can go wrong on the offline side. Each message names the cause and the remedy.

A message mentions an argument in backticks, as Python spells it: `max_guesses`, or `strategy=optimal` with a value.
The command line shows its flag instead.
"""

import operator
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mmtree_lookup import BadTree as BadTree

ARGUMENT = r"`(\w+)(?:=([^`]+))?`"


class Refusal(ValueError):
    # The end of the message, if only those who can change the rules or the palette can follow it.
    advice = ""

    def __init__(self, *message: object, advice: str = ""):
        if advice:
            message, self.advice = (f"{message[0]}{advice}",), advice
        super().__init__(*message)


class BadInput(Refusal):
    """A code, reply or option is malformed, or contradicts another. Exit status 2.

    Where they are known, it has the `argument` at fault, the `turn` of a history, and the `line` of a file.
    """

    def __init__(
        self,
        *message: object,
        argument: str | None = None,
        turn: int | None = None,
        line: int | None = None,
        advice: str = "",
    ):
        super().__init__(*message, advice=advice)
        mentioned = re.match(ARGUMENT, str(self))
        self.argument = argument or (mentioned[1] if mentioned else None)
        self.turn = turn
        self.line = line


class Infeasible(Refusal):
    """A well-formed request that cannot be met. Exit status 1.

    It has the `limit` that the request is past, if any, and says whether a search `proved` that no such tree exists.
    """

    def __init__(self, *message: object, limit: int | None = None, proved: bool = False, advice: str = ""):
        super().__init__(*message, advice=advice)
        self.limit = limit
        self.proved = proved


def without_advice(error: object, arguments: Iterable[str]) -> str:
    """The message, for someone who cannot give these arguments."""
    if isinstance(error, Refusal) and any(f"`{argument}" in error.advice for argument in arguments):
        return str(error).removesuffix(error.advice)
    return str(error)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Make a BadTree say where the tree came from."""
    try:
        yield
    except BadTree as error:
        raise BadTree(f"{source}: {error}") from error


def whole_number(argument: str, value: Any, least: int, most: int | None = None) -> int:
    """The `int` of any kind of integer within the range, NumPy's included. Raises BadInput."""
    with suppress(TypeError):
        number = operator.index(value)
        if least <= number and (most is None or number <= most):
            return int(number)
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadInput(f"`{argument}` must be a whole number {span}, not {value!r}")
