"""How a build or a search is run. None of this changes a finished tree."""

import math
import os
import time
from contextlib import closing
from numbers import Real
from typing import NamedTuple

from ..errors import BadInput, whole_number
from ..game import Rules
from ..kernel import Kernel
from .workers import Threads, Workers

MAX_JOBS = 1024
MIB = 2**20
MIN_CACHE_SIZE, DEFAULT_CACHE_SIZE, MAX_CACHE_SIZE = 8, 256, 2**18


class Run(NamedTuple):
    """The fields are arguments of `build`."""

    time_limit: float | None = None
    checkpoint: str | os.PathLike[str] | None = None
    jobs: int | None = None
    scheduler: str | None = None
    cache_size: int | None = None

    def checked(self) -> "Run":
        """Raises BadInput."""
        time_limit, _, jobs, scheduler, cache_size = self
        if time_limit is not None and not (isinstance(time_limit, Real) and time_limit > 0):
            raise BadInput(f"`time_limit` must be more than 0 seconds, not {time_limit!r}")
        if jobs is not None and scheduler:
            raise BadInput("`jobs` counts threads on this machine, and `scheduler` uses its workers instead: drop one")
        return self._replace(
            jobs=None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS),
            cache_size=None if cache_size is None else whole_number("cache_size", cache_size, 1, MAX_CACHE_SIZE),
        )

    def refuse_search_options(self, strategy: str) -> None:
        """For a one-step strategy."""
        for argument in "time_limit", "checkpoint", "cache_size":
            if getattr(self, argument) is not None:
                raise BadInput(f"`{argument}` is for lookahead and optimal, and {strategy} takes no search")

    def deadline(self) -> float:
        """Counted from now."""
        return time.monotonic() + float(self.time_limit or math.inf)

    def cache_bytes(self, rules: Rules, one_opening: bool = False) -> int:
        if self.cache_size:
            return self.cache_size * MIB
        # A small game gets a small cache: touching fresh pages would cost more than its whole search.
        # Few replies make for deep searches even among few secrets, and so do thousands of openings.
        is_shallow = rules.is_plain or (rules.scoring.has_marks and one_opening)
        # The table of replies needs room too.
        most = DEFAULT_CACHE_SIZE if rules.is_plain else DEFAULT_CACHE_SIZE // 4
        return max(MIN_CACHE_SIZE * MIB, min(most * MIB, rules.secret_count ** (2 if is_shallow else 3)))

    def workers(self, kernel: Kernel) -> closing[Workers]:
        if self.scheduler is None:
            return closing(Threads(kernel, self.jobs))
        from .cluster import Cluster

        return closing(Cluster(kernel.rules, self.scheduler))
