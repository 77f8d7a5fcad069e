"""Refusals of the compiler, of pictures and of palettes. Each message names the cause and the remedy.

A message mentions an argument in backticks, as Python spells it: `max_guesses`, or `strategy=optimal` with a value.
The command line shows its flag instead.
"""

import re
from typing import Any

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
        self.turn, self.line = turn, line


class Infeasible(Refusal):
    """A well-formed request that cannot be met. Exit status 1.

    It has the `limit` that the request is past, if any, and says whether a search `proved` that no such tree exists.
    """

    def __init__(self, *message: object, limit: int | None = None, proved: bool = False, advice: str = ""):
        super().__init__(*message, advice=advice)
        self.limit = limit
        self.proved = proved


def check_count(argument: str, count: Any, least: int) -> None:
    if count is not None and count != "all" and not (hasattr(count, "__index__") and count >= least):
        raise BadInput(f"`{argument}` is a whole number from {least} up, or all, not {count!r:.80}")
