"""The seam between a search and the threads, or machines, that run its tasks."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any

from mmtree_lookup.phrases import how_to_install

from .. import __version__
from ..errors import BadInput, Infeasible
from ..game import Rules
from ..kernel import Kernel, Stopped, kernel_for
from ..run import Run

# A function whose first argument is the kernel. It must be importable, so that another machine can run it.
Task = Callable[..., Any]

TICK_SECONDS = 0.1
CONNECT_SECONDS = 5
# Long enough for a worker that was killed to be started again.
NO_WORKER_SECONDS = 20
# A client that is killed never releases its kernel, so each worker keeps only the newest few.
KERNELS_KEPT = 2

_kernels: dict[str, Kernel] = {}
# Builds that have ended. Their tasks may still be in a worker's queue.
_released: deque[str] = deque(maxlen=100)
_kernels_lock = Lock()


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
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        super().__init__(count or cores or 1)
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


class Cluster(Workers):
    """Workers on a Dask cluster. It runs again the tasks of one that dies, which give the same results anywhere."""

    def __init__(self, rules: Rules, address: str):
        try:
            from distributed import Client
        except ImportError as error:
            raise Infeasible(f"`scheduler` needs Dask: {how_to_install('cluster')}") from error
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise Infeasible(f"no Dask scheduler answers at {address}: start one with `dask scheduler`") from error
        except ValueError as error:
            raise BadInput(f"`scheduler` takes an address such as tcp://host:8786, not {address!r}") from error
        self._address = address
        self._build = os.urandom(16).hex(), __version__, rules
        self._last_seen = time.monotonic()
        try:
            while not (threads := self._count_threads()):
                time.sleep(0.2)
            self._check_versions()
        except BaseException:
            self._client.close()
            raise
        super().__init__(threads)
        self._executor = self._client.get_executor(pure=False)

    def close(self) -> None:
        if self._client.status == "running":
            self._client.run(_release, self._build[0], on_error="ignore")
        self._client.close()

    def _start(self, task: Task, arguments: tuple[Any, ...]) -> Future[Any]:
        # Dask would walk into a tuple of arguments, and take what it finds for tasks and keys.
        future: Future[Any] = self._executor.submit(partial(_run, *self._build, task, arguments))
        return future

    def _result(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except (Infeasible, MemoryError):
            raise
        except Exception as error:
            raise Infeasible(f"the cluster at {self._address} failed a task: {error!r}") from error

    def _check_health(self) -> None:
        if time.monotonic() - self._last_seen > 1:
            self.count = self._count_threads() or self.count

    def _count_threads(self) -> int:
        if self._client.status != "running":
            raise Infeasible(f"the Dask scheduler at {self._address} is gone: start it again")
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        paused = [address for address, worker in workers.items() if worker["status"] == "paused"]
        threads = sum(worker["nthreads"] for worker in workers.values() if worker["status"] == "running")
        # Dask need not take its tasks from a paused worker, so they may never end.
        if threads and not (paused and any(self._client.processing(paused).values())):
            self._last_seen = time.monotonic()
        elif time.monotonic() - self._last_seen > NO_WORKER_SECONDS:
            if paused:
                remedy = "start it again with a higher --memory-limit, or give a smaller `cache_size`"
                raise Infeasible(f"Dask has paused the worker at {paused[0]} for lack of memory: {remedy}")
            raise Infeasible(f"the scheduler has no workers: start some with `dask worker {self._address}`")
        return int(threads)

    def _check_versions(self) -> None:
        # Defined here so that it travels whole, and runs where mmtree is missing.
        def installed_version() -> str | None:
            try:
                return str(__import__("mmtree").__version__)
            except ImportError:
                return None

        for worker, version in self._client.run(installed_version, on_error="ignore").items():
            _require_version(f"the worker at {worker}", version, __version__)


def workers_for(run: Run, kernel: Kernel) -> closing[Workers]:
    return closing(Threads(kernel, run.jobs) if run.scheduler is None else Cluster(kernel.rules, run.scheduler))


def _run(build: str, version: str, rules: Rules, task: Task, arguments: tuple[Any, ...]) -> Any:
    # A worker may have joined since the build began.
    _require_version("a worker", __version__, version)
    with _kernels_lock:
        if build in _released:
            raise Stopped
        kernel = _kernels[build] = _kernels.pop(build) if build in _kernels else kernel_for(rules)
        if len(_kernels) > KERNELS_KEPT:
            del _kernels[next(iter(_kernels))]
    return task(kernel, *arguments)


def _release(build: str) -> None:
    with _kernels_lock:
        _released.append(build)
        if kernel := _kernels.pop(build, None):
            kernel.stop()


def _require_version(who: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"mmtree {theirs}" if theirs else "no mmtree"
        raise Infeasible(f"{who} has {has}, but this is mmtree {ours}: install the same version on every machine")
