"""How a build or a search is run. None of this changes a finished tree."""

import math
import os
import time
from dataclasses import dataclass
from numbers import Real

from .errors import BadInput, whole_number
from .game import Rules

MAX_JOBS = 1024
MIB = 2**20
DEFAULT_CACHE_SIZE, MAX_CACHE_SIZE = 256, 2**18


@dataclass(frozen=True)
class Run:
    """The fields are arguments of `build`, but for the last. Raises BadInput."""

    time_limit: float | None = None
    checkpoint: str | os.PathLike[str] | None = None
    cache_size: int | None = None
    jobs: int | None = None
    scheduler: str | None = None
    # Given a set, a long search with no `checkpoint` starts one by itself, and adds the file's name here.
    autosaves: set[str] | None = None

    def __post_init__(self) -> None:
        if self.time_limit is not None and not (isinstance(self.time_limit, Real) and self.time_limit > 0):
            raise BadInput(f"`time_limit` must be more than 0 seconds, not {self.time_limit!r}")
        if self.jobs is not None and self.scheduler:
            raise BadInput("`jobs` counts threads on this machine, and `scheduler` uses its workers instead: drop one")
        for argument, most in ("jobs", MAX_JOBS), ("cache_size", MAX_CACHE_SIZE):
            if (value := getattr(self, argument)) is not None:
                vars(self)[argument] = whole_number(argument, value, 1, most)

    def refuse(self, arguments: str, reason: str) -> None:
        """Raise BadInput if one of these is given. The reason follows its name."""
        for argument in arguments.split():
            if getattr(self, argument) is not None:
                raise BadInput(f"`{argument}` {reason}")

    def refuse_search_options(self, strategy: str) -> None:
        """For a one-step strategy."""
        self.refuse("time_limit checkpoint cache_size", f"is for lookahead and optimal, and {strategy} takes no search")

    def deadline(self) -> float:
        """Counted from now."""
        return time.monotonic() + float(self.time_limit or math.inf)

    def cache_bytes(self, rules: Rules) -> int:
        """The most that it may grow to. Beyond black and white pegs, a table of replies needs room too."""
        return (self.cache_size or (DEFAULT_CACHE_SIZE if rules.is_plain else DEFAULT_CACHE_SIZE // 4)) * MIB

    def remove_autosaves(self) -> None:
        """For when the result is safe."""
        for path in filter(os.path.exists, self.autosaves or ()):
            os.remove(path)
