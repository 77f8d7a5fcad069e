"""What a command says on standard error: notes, and the progress of long work."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ..progress import Progress, reporting_to

# Work that ends sooner than this says nothing.
QUIET_SECONDS = 1.0
TERMINAL_SECONDS = 0.2
LOG_SECONDS = 5.0


def note(line: str) -> None:
    _show(line + "\n")


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show how far each stage of the work has come, if it takes a while."""
    with closing(ProgressLine()) as line, reporting_to(line):
        yield


class ProgressLine:
    """One line that is redrawn in a terminal, and a new line now and then in a log."""

    def __init__(self) -> None:
        self._in_terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._stage, self._stage_started = "", self._started
        self._due = self._started + QUIET_SECONDS
        self._drawn = 0

    def __call__(self, progress: Progress, place: str = "") -> None:
        """`place` goes before the stage, and says which of several builds this is."""
        now, stage = time.monotonic(), place + progress.stage
        if stage != self._stage:
            self._stage, self._stage_started = stage, now if self._stage else self._stage_started
        if now < self._due:
            return
        # The longer the work, the fewer lines a log needs.
        self._due = now + (TERMINAL_SECONDS if self._in_terminal else max(LOG_SECONDS, (now - self._started) / 50))
        if self._in_terminal:
            columns = shutil.get_terminal_size().columns - 1
            line = (place + describe(progress, now - self._stage_started, columns - len(place)))[:columns]
            _show("\r" + line.ljust(self._drawn))
            self._drawn = len(line)
        else:
            _show(place + describe(progress, now - self._stage_started) + "\n")

    def close(self) -> None:
        if self._drawn:
            _show("\r" + " " * self._drawn + "\r")


def describe(progress: Progress, elapsed: float, columns: int = sys.maxsize) -> str:
    """`elapsed` is the time of this stage. Where the line is too long, whole phrases are left out."""
    done, left, about = progress.done, progress.seconds_left, "roughly"
    if progress.lower_bound is None and done >= 0.01:
        left, about = elapsed * (1 - done) / done, "about"
    pace = f"{done:.0%}" + (f", {about} {_duration(left)} left" if left else "")
    lines = [f"{progress.stage}: {pace}", pace]
    if progress.lower_bound is not None:
        best = "no tree yet" if progress.total is None else f"best {progress.total:,}"
        bounds = f"{best}, lower bound {progress.lower_bound:,}"
        lines[:0] = [f"{bounds}; {line}" for line in lines[: 2 if progress.total else 1]]
    return next((line for line in lines if len(line) <= columns), f"{done:.0%}")


def _duration(seconds: float) -> str:
    for unit, length, most in ("s", 1, 100), ("min", 60, 100), ("h", 3600, 100), ("days", 86_400, 1000):
        if seconds < most * length:
            return f"{max(1, seconds / length):.{int(unit == 'h')}f} {unit}"
    return f"{seconds / 31_557_600:,.0f} years"


def _show(text: str) -> None:
    # A terminal that has hung up must not cost a search its tree.
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)
