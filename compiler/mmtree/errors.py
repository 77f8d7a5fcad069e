"""What can go wrong on the offline side: the runtime's errors, and ways to word them."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mmtree_lookup import BadTree
from mmtree_lookup.errors import ARGUMENT, BadInput, Infeasible, Refusal, check_count


def without_advice(error: object, arguments: Iterable[str]) -> str:
    """The message, for someone who cannot give these arguments."""
    if isinstance(error, Refusal) and any(f"`{argument}" in error.advice for argument in arguments):
        return str(error).removesuffix(error.advice)
    return str(error)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Make a BadTree say where the tree came from."""
    try:
        yield
    except BadTree as error:
        raise BadTree(f"{source}: {error}") from error


def whole_number(argument: str, value: Any, least: int, most: int | None = None) -> int:
    """The `int` of any kind of integer within the range, NumPy's included. Raises BadInput."""
    with suppress(TypeError):
        number = operator.index(value)
        if least <= number and (most is None or number <= most):
            return int(number)
    span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise BadInput(f"`{argument}` must be a whole number {span}, not {value!r}")
