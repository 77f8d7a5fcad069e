"""How long work says where it is. It passes through many functions, so the listener is kept aside."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

REPORTS_A_STAGE = 500


class Progress(NamedTuple):
    """`done` is the fraction of this `stage` that is behind. A search also has its best `total` and `lower_bound`."""

    stage: str
    done: float
    total: int | None = None
    lower_bound: int | None = None


class Forecast(Progress):
    """A search adds the time left of its stage. It is a class apart, so that a Progress still unpacks into four."""

    seconds_left: float | None = None

    @property
    def all_done(self) -> float:
        """Released programs read it."""
        return self.done


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda _: None)


def listener() -> Listener:
    return _listener.get()


def report(progress: Progress) -> None:
    listener()(progress)


@contextmanager
def reporting_to(new: Listener) -> Iterator[None]:
    token = _listener.set(new)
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
