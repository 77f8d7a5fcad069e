"""How a long build says where it is."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """`done` is the fraction of this `stage` that is behind. A search also has its best `total` and `lower_bound`."""

    stage: str
    done: float
    total: int | None = None
    lower_bound: int | None = None


Report = Callable[[Progress], None]
