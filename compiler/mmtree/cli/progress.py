"""Show a long build's progress on standard error."""

import shutil
import sys
import time

from ..search import Progress

# A build that ends sooner than this says nothing.
QUIET_SECONDS = 1.0
TERMINAL_SECONDS = 0.2
LOG_SECONDS = 5.0


class ProgressLine:
    """One line that is redrawn in a terminal, and a new line now and then in a log."""

    def __init__(self) -> None:
        self._in_terminal = sys.stderr.isatty()
        self._stage, self._stage_started = "", time.monotonic()
        self._due = self._stage_started + QUIET_SECONDS
        self._drawn = 0

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        if progress.stage != self._stage:
            self._stage, self._stage_started = progress.stage, now if self._stage else self._stage_started
        if now < self._due:
            return
        self._due = now + (TERMINAL_SECONDS if self._in_terminal else LOG_SECONDS)
        line = describe(progress, now - self._stage_started)
        if self._in_terminal:
            line = line[: shutil.get_terminal_size().columns - 1]
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn = len(line)
        else:
            print(line, file=sys.stderr)

    def close(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn, end="\r", file=sys.stderr, flush=True)


def describe(progress: Progress, elapsed: float) -> str:
    words = f"{progress.stage}: {progress.done:.0%}"
    if 0.01 <= progress.done < 1:
        words += f", about {_duration(elapsed * (1 - progress.done) / progress.done)} left"
    if progress.lower_bound is None:
        return words
    best = "no tree yet" if progress.total is None else f"best {progress.total:,}"
    return f"{best}, lower bound {progress.lower_bound:,}; {words}"


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(1, seconds):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
