"""How good one guess is, and how results show themselves: as a table, as JSON, and in Jupyter."""

import math
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..game import Reply, Rules
from ..kernel import Codes
from ..strategies import Strategy
from .positions import shared_kernel

HEADINGS = ["guess", "can win", "largest part", "expected size", "entropy", "parts"]


@dataclass(frozen=True)
class Appraisal:
    """A guess, and how it splits the remaining secrets. Every measure is a field, so that pandas makes it a column."""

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
    # After a search: the guesses from this one on, summed over the secrets that remain.
    total: int | None = None
    lower_bound: int | None = None
    proved_optimal: bool = False
    # Under a limit on the guesses: whether it still holds after this one.
    sure_win: bool | None = None

    @property
    def remaining(self) -> int:
        return sum(self.replies.values())

    def cells(self, rounded: Callable[[float, int], Any]) -> dict[str, Any]:
        """Its row in a table, by heading."""
        measures = self.largest_part, rounded(self.expected_size, 2), rounded(self.entropy, 3), self.parts
        cells = dict(zip(HEADINGS, [self.guess, yes_or_no(self.could_be_secret), *measures], strict=True))
        if self.total:
            mean = rounded(self.total / self.remaining, 4)
            cells |= {"total": self.total, "mean": mean, "proved": yes_or_no(self.proved_optimal)}
        return cells if self.sure_win is None else cells | {"sure win": yes_or_no(self.sure_win)}

    def rank(self, strategy: Strategy | None) -> tuple[bool, int, bool]:
        """The guess with the least rank is the best: by the strategy, or else by its total. A sure win comes first."""
        if not strategy:
            return self.sure_win is False, self.total or 0, False
        cost = strategy.cost_of(sorted(self.replies.values(), reverse=True))
        return self.sure_win is False, cost, not self.could_be_secret

    def as_json(self) -> dict[str, Any]:
        replies = [{"reply": reply_as_json(reply), "remaining": size} for reply, size in self.replies.items()]
        return fields_as_json(self) | {"replies": replies}


def appraise(rules: Rules, secrets: Codes, guesses: list[str]) -> Iterator[Appraisal]:
    rows = shared_kernel(rules).part_sizes(secrets, array("I", map(rules.number, guesses)))
    for guess, sizes in zip(guesses, rows, strict=True):
        replies = dict(sorted((reply, size) for reply, size in zip(rules.scoring.replies, sizes, strict=True) if size))
        parts, remaining = replies.values(), len(secrets)
        yield Appraisal(
            guess=guess,
            could_be_secret=rules.scoring.win in replies,
            largest_part=max(parts),
            expected_size=sum(size * size for size in parts) / remaining,
            entropy=math.fsum(size * math.log2(remaining / size) for size in parts) / remaining,
            parts=len(parts),
            replies=replies,
        )


def table_of(rows: Sequence[dict[str, Any]]) -> list[list[Any]]:
    """The headings, and then the rows."""
    return [list(rows[0]) if rows else HEADINGS, *(list(row.values()) for row in rows)]


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def fields_as_json(result: Any, *hidden: str) -> dict[str, Any]:
    """Totals are left out where there was no search, and `sure_win` where there is no limit."""
    hidden += () if result.total else ("total", "best_total", "lower_bound", "proved_optimal")
    hidden += ("sure_win",) if result.sure_win is None else ()
    return {name: value for name, value in vars(result).items() if name not in hidden}


def reply_as_json(reply: Reply | None) -> object:
    return list(reply) if isinstance(reply, tuple) else reply


def as_html(title: str, sentences: Iterable[str], rows: Sequence[Sequence[object]] = ()) -> str:
    """A title, a paragraph, and a table whose first row holds its headings."""
    # Its table of entities would add 2 ms to every lookup.
    from html import escape

    def row(cells: Sequence[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    text = f"<p><strong>{escape(title)}</strong><br>{escape(' '.join(sentences))}</p>"
    if len(rows) < 2:
        return text
    body = "".join(row(cells, "td") for cells in rows[1:])
    return f"{text}<table><thead>{row(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
