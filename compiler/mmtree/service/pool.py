"""Run slow jobs where they cannot hold up lookups, and stop those that nobody waits for.

The pool is of processes: a busy thread would keep the GIL from the event loop, and could not be stopped.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from ..errors import Infeasible

MAX_JOBS = 32
MAX_SECONDS = 10

Result = TypeVar("Result")


class Busy(Exception):
    """The pool cannot take the job now, but may soon."""


class Pool:
    """Its processes start with the first job, so a server that only looks up has none."""

    def __init__(self, processes: int, niceness: int, seconds: float = MAX_SECONDS):
        self._processes, self._niceness, self._seconds = processes, niceness, seconds
        self._jobs = 0
        # Jobs wait here, since Pebble would start even a cancelled one, and then replace its process.
        self._free = asyncio.Semaphore(processes)
        self._pool: ProcessPool | None = None

    async def run(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """`job(*arguments)`. Raises what it raises, Busy, or Infeasible if it runs out of time. Cancelling stops it."""
        if self._jobs >= MAX_JOBS:
            raise Busy(f"{MAX_JOBS} such requests are running or waiting, which is the limit: try again shortly")
        self._jobs += 1
        try:
            async with self._free:
                return await asyncio.wrap_future(self._active().schedule(job, arguments, timeout=self._seconds))
        except TimeoutError:
            limit = f"the limit of {self._seconds} seconds"
            raise Infeasible(f"the work is past {limit}: ask the `mmtree` command instead") from None
        except (ProcessExpired, BrokenExecutor):
            raise Busy("the process that had this request was stopped: try again") from None
        finally:
            self._jobs -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
        # This frees its semaphores. After SIGTERM no finalizer runs, so Python would report them as leaked.
        self._pool = None

    def _active(self) -> ProcessPool:
        # Pebble gives a pool up if one of its processes is killed while idle.
        if not (self._pool and self._pool.active):
            self.close()
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(self._processes, initializer=_prepare, initargs=[self._niceness], context=spawn)
        return self._pool


def when_parent_dies(then: Callable[[], object]) -> None:
    """A parent that is killed cannot stop its children, so each watches for that."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            then()

        threading.Thread(target=watch, daemon=True).start()


def _prepare(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    # Pebble's handler would wait for a call of the kernel to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    when_parent_dies(lambda: os._exit(0))
