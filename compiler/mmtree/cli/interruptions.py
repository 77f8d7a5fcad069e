"""Let a search end as it does at Ctrl-C, whoever asks it to."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


class Terminated(KeyboardInterrupt):
    def __init__(self, number: int):
        self.status = 128 + number


@contextmanager
def interruptible() -> Iterator[None]:
    """The first SIGTERM or SIGHUP acts as Ctrl-C. Later ones are ignored, so that the tree gets saved."""

    def interrupt(number: int, _: object) -> None:
        for each in handled:
            signal.signal(each, signal.SIG_IGN)
        raise Terminated(number)

    # One that is ignored already, as under nohup, stays so.
    handled = [each for each in SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    for each in handled:
        signal.signal(each, interrupt)
    try:
        yield
    except Terminated as stop:
        raise SystemExit(stop.status) from None
