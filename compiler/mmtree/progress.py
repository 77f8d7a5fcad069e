"""How long work says where it is. It passes through many functions, so the listener is kept aside."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from .errors import BadInput

REPORTS_A_STAGE = 500


@dataclass(frozen=True)
class Progress:
    """`done` is the fraction of this `stage` that is behind. A search also has its best `total` and `lower_bound`."""

    stage: str
    done: float
    total: int | None = None
    lower_bound: int | None = None
    # A forecast for the stage, where its pace says nothing yet, or is far from even, as in a search.
    seconds_left: float | None = None


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda _: None)


def listener() -> Listener:
    return _listener.get()


def report(progress: Progress) -> None:
    listener()(progress)


@contextmanager
def reporting_to(new: Listener | None) -> Iterator[None]:
    """With None, the listener stays. Raises BadInput."""
    if new is not None and not callable(new):
        raise BadInput(f"`progress` must be a function that takes a Progress, not {new!r}")
    token = _listener.set(new or listener())
    try:
        yield
    finally:
        _listener.reset(token)


class Stage:
    """A part of the work, such as `writing`, which ends when it has advanced by `total`."""

    def __init__(self, name: str, total: int):
        self._name, self._total = name, total
        self._done = self._due = 0

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._done >= self._due:
            self._due = self._done + self._total // REPORTS_A_STAGE
            report(Progress(self._name, min(1, self._done / self._total)))
