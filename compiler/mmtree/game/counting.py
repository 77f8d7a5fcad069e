"""The counting bound: a guess finds one secret at most, and each of its other replies leads to one further guess."""

from collections.abc import Iterator
from itertools import count, islice

from .rules import Rules


def most_parts(rules: Rules) -> int:
    """That a guess can leave. Among black and white pegs, one white with all the others black is impossible."""
    return max(1, len(rules.scoring.replies) - 1 - rules.is_plain)


def capacity(guesses: int, parts: int) -> int:
    """The most secrets that so many guesses can find, if each leaves at most so many parts."""
    return sum(parts**turn for turn in range(guesses))


def earliest_turns(parts: int) -> Iterator[int]:
    """The earliest turn on which a first secret can be found, then a second, and so on."""
    return (turn for turn in count(1) for _ in range(parts ** (turn - 1)))


def least_total(secrets: int, parts: int) -> int:
    return sum(islice(earliest_turns(parts), secrets))
