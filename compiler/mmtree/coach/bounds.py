"""How many guesses some secret must take, whatever the strategy."""

from typing import NamedTuple


class Bounds(NamedTuple):
    """Two lower bounds on the guesses that the worst case needs, the winning one included."""

    information: int
    counting: int


def lower_bounds(secrets: int, replies: int) -> Bounds:
    information = counting = 1
    while replies**information < secrets:
        information += 1
    while most_found(counting, replies) < secrets:
        counting += 1
    return Bounds(information, counting)


def most_found(guesses: int, replies: int) -> int:
    """A guess finds one secret at most, and each other reply leads to one further guess."""
    return sum((replies - 1) ** turn for turn in range(guesses))
