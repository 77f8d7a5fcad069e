"""How good one guess is."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from ..game import Feedback, Reply
from ..strategies import Strategy

HEADINGS = ["guess", "can win", "largest part", "expected size", "entropy", "parts"]
SEARCH_HEADINGS = ["total", "mean", "proved"]


class Totals:
    """What a search adds to a result. They are no fields, so that the result unpacks alike with and without them."""

    # The guesses from this one on, summed over the secrets that remain.
    total: int | None = None
    lower_bound: int | None = None
    proved_optimal = False

    def _with_totals(self, total: int, lower_bound: int) -> Self:
        self.total, self.lower_bound, self.proved_optimal = total, lower_bound, total == lower_bound
        return self

    def _totals(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("total", "lower_bound", "proved_optimal") if self.total}


class _Fields(NamedTuple):
    guess: str
    could_be_secret: bool
    largest_part: int
    # The secrets left on average after the guess.
    expected_size: float
    # The bits that the reply yields on average.
    entropy: float
    parts: int
    # How many secrets give each reply.
    replies: dict[Reply, int]


class Appraisal(_Fields, Totals):
    """A guess, and how it splits the remaining secrets. Every measure is a field, so that pandas makes it a column."""

    @classmethod
    def of(cls, guess: str, sizes: Sequence[int], scoring: Feedback) -> "Appraisal":
        """From a kernel's part sizes."""
        replies = dict(sorted((reply, int(size)) for reply, size in zip(scoring.replies, sizes, strict=True) if size))
        parts = replies.values()
        remaining = sum(parts)
        return cls(
            guess=guess,
            could_be_secret=scoring.win in replies,
            largest_part=max(parts),
            expected_size=sum(size * size for size in parts) / remaining,
            entropy=math.fsum(size * math.log2(remaining / size) for size in parts) / remaining,
            parts=len(parts),
            replies=replies,
        )

    @property
    def remaining(self) -> int:
        return sum(self.replies.values())

    @property
    def headings(self) -> list[str]:
        return HEADINGS + SEARCH_HEADINGS * bool(self.total)

    def cells(self, rounded: Callable[[float, int], Any]) -> list[Any]:
        """Its row in a table with its `headings`."""
        measures = [self.largest_part, rounded(self.expected_size, 2), rounded(self.entropy, 3), self.parts]
        if self.total:
            measures += [self.total, rounded(self.total / self.remaining, 4), "yes" if self.proved_optimal else "no"]
        return [self.guess, "yes" if self.could_be_secret else "no", *measures]

    def rank(self, strategy: Strategy) -> tuple[int, bool]:
        """The strategy plays the guess with the least rank."""
        return strategy.cost_of(sorted(self.replies.values(), reverse=True)), not self.could_be_secret

    def as_json(self) -> dict[str, Any]:
        replies = [{"reply": reply_as_json(reply), "remaining": size} for reply, size in self.replies.items()]
        return self._asdict() | {"replies": replies} | self._totals()


def reply_as_json(reply: Reply | None) -> object:
    """A pair becomes a list."""
    # A lookup without --json should not wait for it.
    import json

    return json.loads(json.dumps(reply))
