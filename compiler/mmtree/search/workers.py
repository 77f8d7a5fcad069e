"""The seam between a search and the threads, or machines, that run its tasks."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import Empty, SimpleQueue
from typing import Any

from ..errors import Infeasible
from ..kernel import Kernel

# A function whose first argument is the kernel. It must be importable, so that another machine can run it.
Task = Callable[..., Any]

TICK_SECONDS = 0.1


class OutOfTime(Exception):
    """The deadline has passed."""


class Workers:
    """Runs tasks, and hands each result to a callback on the caller's thread."""

    def __init__(self, count: int):
        self.count = count
        self.running = 0
        self.deadline = float("inf")
        self._finished: SimpleQueue[tuple[Future[Any], Callable[[Any], None]]] = SimpleQueue()

    @property
    def idle(self) -> bool:
        """Whether some worker has no task."""
        return self.running < self.count

    def submit(self, then: Callable[[Any], None], task: Task, *arguments: Any) -> None:
        self.running += 1
        self._start(task, arguments).add_done_callback(lambda future: self._finished.put((future, then)))

    def collect(self) -> None:
        """Take one result. Returns after a moment even without one, so that the caller can report progress."""
        if time.monotonic() > self.deadline:
            raise OutOfTime
        try:
            future, then = self._finished.get(timeout=TICK_SECONDS)
        except Empty:
            self._check_health()
            return
        self.running -= 1
        then(self._result(future))

    def wait(self) -> None:
        while self.running:
            self.collect()

    def call(self, task: Task, *arguments: Any) -> Any:
        """A task's result, once all tasks have ended."""
        results: list[Any] = []
        self.submit(results.append, task, *arguments)
        self.wait()
        return results[0]

    def close(self) -> None:
        """Stop whatever still runs."""
        raise NotImplementedError

    def _start(self, task: Task, arguments: tuple[Any, ...]) -> Future[Any]:
        raise NotImplementedError

    def _result(self, future: Future[Any]) -> Any:
        return future.result()

    def _check_health(self) -> None:
        """Raise if no result can come any more."""


class Threads(Workers):
    """Workers on this machine. The kernel lets go of the GIL, and the caller's thread stays free for Ctrl-C."""

    def __init__(self, kernel: Kernel, count: int | None):
        super().__init__(count or _usable_cores())
        self._kernel = kernel
        self._pool = ThreadPoolExecutor(self.count, "mmtree")

    def close(self) -> None:
        self._kernel.stop()
        self._pool.shutdown(cancel_futures=True)
        self._kernel.stop(False)

    def _start(self, task: Task, arguments: tuple[Any, ...]) -> Future[Any]:
        try:
            return self._pool.submit(task, self._kernel, *arguments)
        except RuntimeError as error:
            raise Infeasible(f"this machine cannot start {self.count} threads: try fewer `jobs`") from error


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
