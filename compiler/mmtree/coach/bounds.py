"""How many guesses some secret must take, whatever the strategy."""

from typing import NamedTuple

from ..game.counting import capacity


class Bounds(NamedTuple):
    """Two lower bounds on the guesses that the worst case needs, the winning one included."""

    information: int
    counting: int


def lower_bounds(secrets: int, replies: int) -> Bounds:
    information = counting = 1
    while replies**information < secrets:
        information += 1
    while capacity(counting, replies - 1) < secrets:
        counting += 1
    return Bounds(information, counting)
