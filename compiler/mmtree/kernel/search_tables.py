"""The tables that guide a search, by the size of a set. They decide which tree is found, so all kernels use them."""

from array import array
from functools import lru_cache
from itertools import accumulate, count, islice, takewhile
from typing import NamedTuple

from mmtree_lookup.hints import fixed_log

from ..game import MAX_TURNS, Rules
from ..strategies import MIN_TABLE, SCORING_STRATEGIES, Table
from .interface import UNWINNABLE

# What one guess counts as in an estimate.
ESTIMATE_ONE = 2**10
# A word game has hundreds of replies, but few of them occur in one split.
MAX_USUAL_PARTS = 20


class SearchTables(NamedTuple):
    """A guess's cost is that of its parts, plus that of a pair if it cannot win."""

    # For n secrets, a guess's cost plus 2n - 1 is a lower bound on the total of any tree that starts with it.
    floor: Table
    # An estimate of the same, by which guesses are ranked.
    estimate: Table
    # By turns, not by size: the most secrets that so many guesses can find.
    capacity: Table


def most_parts(rules: Rules) -> int:
    """That a guess can leave. Among black and white pegs, one white with all the others black is impossible."""
    return max(1, len(rules.scoring.replies) - 1 - rules.is_plain)


def capacity(guesses: int, parts: int) -> int:
    """The most secrets that so many guesses can find, if each leaves at most so many parts.

    A guess finds one secret at most, and each of its other replies leads to one further guess.
    """
    return sum(parts**turn for turn in range(guesses))


def least_total(secrets: int, parts: int) -> int:
    """The counting bound: each turn adds a guess for every secret that the turns before it cannot have found."""
    return sum(takewhile(lambda left: left > 0, (secrets - capacity(turns, parts) for turns in count())))


def search_tables(rules: Rules, secrets: int) -> SearchTables:
    """For sets of up to so many."""
    return _tables(most_parts(rules), len(rules.scoring.replies), 1 << max(secrets - 1, MIN_TABLE).bit_length())


@lru_cache(maxsize=2**10)
def increment_for(secrets: int) -> int:
    """On 5×8, raising a bound by this much makes the next raise about four times as costly."""
    return 1 + int(0.1 * secrets**0.8)


def small_size(rules: Rules, width: int) -> int:
    """Up to this size the bounds are so tight that trying every guess is quicker than ranking them."""
    parts = rules.scoring.win_index if rules.is_plain else min(rules.scoring.win_index, MAX_USUAL_PARTS)
    return parts * (30 + min(width, 90)) // 20


@lru_cache(maxsize=8)
def _tables(parts: int, replies: int, largest: int) -> SearchTables:
    later_turns = islice((turn for turn in count() for _ in range(parts**turn)), largest)
    # The cost of one more secret rises by a guess each time the part grows by the bits that a typical guess yields.
    # Fitted on 5×8: a guess yields 70% of the bits that its replies could hold, and growth counts from (n + 2) / 4.
    bits_a_guess, start = max(1, fixed_log(replies) * 7 // 10), fixed_log(4)
    entropies = SCORING_STRATEGIES["entropy"].tabulate(largest + 2)
    grown = (entropy // size - start for size, entropy in enumerate(entropies[3:], 4))
    rises = accumulate((ESTIMATE_ONE + ESTIMATE_ONE * bits // bits_a_guess for bits in grown), max)
    return SearchTables(
        floor=array("q", accumulate(later_turns, initial=0)),
        estimate=array("q", [0]) + array("q", accumulate(rises, initial=0)),
        capacity=array("q", (min(UNWINNABLE, capacity(turns, parts)) for turns in range(MAX_TURNS + 1))),
    )
