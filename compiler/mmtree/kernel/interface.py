"""What every kernel offers. Codes cross it as numbers (`Rules.number`), replies as indexes, trees as outlines."""

import struct
from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeAlias

from ..errors import Infeasible
from ..game import MAX_TURNS, Rules
from ..recipe import Allowed, Recipe

# Numbers of codes, rising, with type code "I".
Codes: TypeAlias = "array[int]"

# A tree may follow a history, and each may have MAX_TURNS turns.
MAX_DEPTH = 2 * MAX_TURNS
# A total that stands for "no such tree".
UNWINNABLE = 2**30
# In place of a guess, it stands for all of them.
ANY_GUESS = 2**31 - 1

# An outline is a tree as a flat list of entries: parent first, children in the order of their replies. It holds no
# offsets, so outlines of subtrees can be made anywhere and joined end to end.

# The fields of `entry`. The reply's high byte comes last, where released checkpoints have a zero.
ENTRY = struct.Struct("=IBBBB")
DEPTHS = slice(4, None, ENTRY.size)
WINS = slice(6, None, ENTRY.size)


class Position(NamedTuple):
    """A point in a game: the secrets that remain, after a history of (guess, reply)."""

    secrets: Codes
    history: tuple[tuple[int, int], ...] = ()

    def after(self, guess: int, reply: int, part: Codes) -> "Position":
        return Position(part, (*self.history, (guess, reply)))

    def entry(self, guess: int, wins: bool) -> bytes:
        """The outline's entry for playing `guess` here."""
        if len(self.history) >= MAX_DEPTH:
            raise too_many_turns()
        return entry(guess, len(self.history), self.history[-1][1] if self.history else 0, wins)


class Share(NamedTuple):
    """One of several calls that divide the legal guesses of a node."""

    place: int = 0
    out_of: int = 1


WHOLE = Share()


class Candidate(NamedTuple):
    """A guess worth searching. Candidates sort from the most promising."""

    estimate: int
    guess: int
    lower_bound: int


class Constraints(NamedTuple):
    """What a search may play, and what it wants."""

    allowed: Allowed = Allowed.ALL_LEGAL
    width: int | None = None
    max_guesses: int | None = None
    # Any tree within `max_guesses` will do. Each then counts as a total of 0.
    any_total: bool = False
    cache_bytes: int = 2**28


class Attempt(NamedTuple):
    """How many guesses in a row were refuted, and what became of the next: a subtree, too much work, or no try."""

    refuted: int
    outline: bytes
    out_of_budget: bool
    effort: int


class Stopped(Exception):
    """The kernel was told to stop."""


class Kernel(Protocol):
    """The hot loops, for one set of rules. Threads may share it.

    Its searches share one cache, which grows to the size that the first allows. A position's total counts the guesses
    from there on. Effort is counted in units of about a microsecond.
    """

    rules: Rules

    def secrets(self) -> Codes:
        """Every secret that the rules allow."""

    def split(self, secrets: Codes, guess: int) -> dict[int, Codes]:
        """The parts that a guess makes, by rising reply. None is empty."""

    def part_sizes(self, secrets: Codes, guesses: Codes) -> list[Sequence[int]]:
        """For each guess, how many secrets give each reply."""

    def choose(self, position: Position, recipe: Recipe, share: Share = WHOLE) -> int:
        """The guess of a one-step strategy. The best of the guesses from all shares is that of the whole."""

    def grow(self, position: Position, recipe: Recipe) -> bytes:
        """The outline of a one-step strategy's whole subtree."""

    def stop(self, stopped: bool = True) -> None:
        """From any thread, make long calls raise Stopped, now and until this is called with False."""

    def lower_bound(self, position: Position, constraints: Constraints) -> int:
        """A total that no tree within the constraints goes below, from the cache or from looking one guess ahead."""

    def promising(self, position: Position, constraints: Constraints, limit: int) -> list[Candidate]:
        """The guesses within the width that may give a total below `limit`, most promising first."""

    def refute(self, position: Position, constraints: Constraints, guesses: Codes, limit: int, budget: int) -> Attempt:
        """Try guesses in turn, until one has a subtree below `limit` or the budget runs low. A budget of 0 is none."""


def branch(kernel: Kernel, position: Position, guess: int) -> tuple[bytes, list[Position]]:
    """The outline's entry for a guess, and the positions that can follow it."""
    parts = kernel.split(position.secrets, guess)
    wins = parts.pop(kernel.rules.scoring.win_index, None) is not None
    return position.entry(guess, wins), [position.after(guess, reply, part) for reply, part in parts.items()]


def entry(guess: int, depth: int, reply: int, wins: int) -> bytes:
    """A guess's number, the turns before it, the index of the reply that leads to it, and whether it can win."""
    return ENTRY.pack(guess, depth, reply & 0xFF, wins, reply >> 8)


def entries(outline: bytes) -> list[tuple[int, int, int, int]]:
    """The arguments of each `entry`."""
    return [(guess, depth, high << 8 | low, wins) for guess, depth, low, wins, high in ENTRY.iter_unpack(outline)]


def subtrees_of(outline: bytes) -> list[bytes]:
    """The outlines below an outline's first guess."""
    starts = [ENTRY.size * index for index, depth in enumerate(outline[DEPTHS]) if depth == outline[DEPTHS.start] + 1]
    return [outline[start:end] for start, end in pairwise([*starts, len(outline)])]


def too_many_turns() -> Infeasible:
    return Infeasible(f"some secrets would take more than {MAX_TURNS} guesses, which is the limit", limit=MAX_TURNS)
