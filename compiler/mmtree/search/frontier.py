"""Where a search stands: all that must be kept to go on with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..kernel.interface import UNWINNABLE
from ..kernel.outline import guesses_to_win

# Ranks before every candidate, so that a tree from an earlier pass wins a tie.
INHERITED = (-1, -1)


class Subtree(NamedTuple):
    """The best play known for one part of an opening. Of two, the smaller is the better."""

    total: int = UNWINNABLE
    rank: tuple[int, int] = INHERITED
    outline: bytes = b""

    @classmethod
    def of(cls, outline: bytes, rank: tuple[int, int], max_guesses: int | None) -> "Subtree":
        lengths = guesses_to_win(outline)
        too_long = max_guesses and max(lengths) > max_guesses
        return cls() if too_long else cls(sum(lengths) - len(lengths), rank, outline)


class Plan(NamedTuple):
    """A whole tree: an opening, its step in the outline, and a subtree for each of its parts."""

    total: int = UNWINNABLE
    opening: int = -1
    step: bytes = b""
    subtrees: tuple[Subtree, ...] = ()

    @property
    def outline(self) -> bytes:
        return b"".join([self.step, *(subtree.outline for subtree in self.subtrees)])


@dataclass
class Part:
    """One part of the opening that is being searched."""

    lower_bound: int
    best: Subtree = field(default_factory=Subtree)
    tried: set[int] = field(default_factory=set)
    done: bool = False


@dataclass
class Frontier:
    """`openings` are those left in the pass at `widths[0]`, or None before it starts. `parts` are the first's."""

    best: Plan
    widths: list[int | None]
    openings: list[int] | None = None
    parts: list[Part] | None = None
