"""Run slow jobs where they cannot hold up lookups.

The pool is of processes: a busy thread would keep the GIL from the event loop for 5 ms at every read and write.
"""

import _thread
import asyncio
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from ..errors import Infeasible
from .shelf import Shelf

PROCESSES = 2
MAX_JOBS = 32
MAX_SECONDS = 10

Result = TypeVar("Result")


class Busy(Exception):
    """The pool cannot take the job now, but may soon."""


class Pool:
    """Its processes start with the first jobs, so a server that only looks up has none."""

    def __init__(self, shelf: Shelf, seconds: float = MAX_SECONDS):
        self._shelf = shelf
        self._seconds = seconds
        self._jobs = 0
        self._executor = self._new_executor()

    async def run(self, job: Callable[..., Result], tree: str, *arguments: Any) -> Result:
        """`job(shelf[tree], *arguments)`. Raises what it raises, Busy, or Infeasible if it runs out of time."""
        if self._jobs >= MAX_JOBS:
            raise Busy(f"{MAX_JOBS} slow requests are in hand, which is the limit: try again shortly")
        executor = self._executor
        self._jobs += 1
        try:
            # To submit can mean to start a process, and to wait while it reads the shelf.
            future = await asyncio.to_thread(executor.submit, _run_in_time, self._seconds, job, tree, arguments)
            result: Result = await asyncio.wrap_future(future)
        except BrokenProcessPool:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise Busy("the process that had this request was stopped: try again") from None
        finally:
            self._jobs -= 1
        return result

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _start, (self._shelf,))


# What follows runs in the pool's processes.

_shelf = Shelf()
_deadline = math.inf


def _start(shelf: Shelf) -> None:
    _shelf.update(shelf)
    signal.signal(signal.SIGINT, _stop_if_late)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def _run_in_time(seconds: float, job: Callable[..., Any], tree: str, arguments: tuple[Any, ...]) -> Any:
    global _deadline
    _deadline = time.monotonic() + seconds
    # A little late, so that a coarse clock also finds the deadline past.
    alarm = threading.Timer(seconds + 0.05, _thread.interrupt_main)
    alarm.start()
    try:
        return job(_shelf[tree], *arguments)
    except KeyboardInterrupt:
        raise Infeasible(f"the work is past the limit of {seconds} seconds: ask the `mmtree` command instead") from None
    finally:
        _deadline = math.inf
        alarm.cancel()


def _stop_if_late(*_: object) -> None:
    """Ctrl-C comes here too, and is left to the server, which lets the jobs in hand finish."""
    if time.monotonic() >= _deadline:
        raise KeyboardInterrupt


def _exit_with_server() -> None:
    """A server that is killed cannot close its pool."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
