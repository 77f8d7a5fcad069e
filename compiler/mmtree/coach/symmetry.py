"""Rearrangements of the pegs that, with a renaming of symbols, leave every guess so far as it was."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

# A guess as indexes of symbols.
Row = tuple[int, ...]
RULED_OUT = -1


class Symmetry(NamedTuple):
    """Peg i moves to `places[i]`, and its symbol s becomes `names[s]`."""

    places: tuple[int, ...]
    names: dict[int, int]


def generators(rows: Collection[Row], pegs: int) -> Iterator[Symmetry]:
    """A few symmetries from which all follow: for each peg, one for each later place that it can be first to take."""
    settled = Symmetry((), {RULED_OUT: RULED_OUT})
    for peg in range(pegs):
        for place in range(peg + 1, pegs):
            for start in _extended(settled, place, rows):
                if symmetry := next(_completed(start, rows, pegs), None):
                    yield symmetry
        (settled,) = _extended(settled, peg, rows)


def _completed(start: Symmetry, rows: Collection[Row], pegs: int) -> Iterator[Symmetry]:
    if len(start.places) == pegs:
        yield start
    for place in set(range(pegs)).difference(start.places):
        for longer in _extended(start, place, rows):
            yield from _completed(longer, rows, pegs)


def _extended(start: Symmetry, place: int, rows: Collection[Row]) -> Iterator[Symmetry]:
    """The next peg sent to `place`, if some renaming allows that."""
    names, peg = dict(start.names), len(start.places)
    fits = all(names.setdefault(row[peg], row[place]) == row[place] for row in rows)
    if fits and len(set(names.values())) == len(names):
        yield Symmetry((*start.places, place), names)
