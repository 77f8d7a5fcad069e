"""Each feedback rule in NumPy. Codes come as symbols, a row a peg, and replies go as indexes, a row a guess."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.unsignedinteger]
Counts = NDArray[np.uint8]
Replies = NDArray[np.unsignedinteger]


def black_only(guesses: Symbols, secrets: Symbols) -> Replies:
    return _count(np.equal.outer(ours, theirs) for ours, theirs in zip(guesses, secrets, strict=True))


def black_white(guesses: Symbols, secrets: Symbols) -> Replies:
    earlier = ((guesses[:peg] == ours).sum(axis=0, dtype=np.uint8)[:, None] for peg, ours in enumerate(guesses))
    common = _count(map(np.greater, _copies(guesses, secrets), earlier))
    return _reply_index(common, black_only(guesses, secrets))


def each_peg(guesses: Symbols, secrets: Symbols) -> Replies:
    common = _count(copies > 0 for copies in _copies(guesses, secrets))
    return _reply_index(common, black_only(guesses, secrets))


def wordle(guesses: Symbols, secrets: Symbols) -> Replies:
    greens = list(map(np.equal.outer, guesses, secrets))
    replies = np.zeros(greens[0].shape, np.uint16)
    for peg, copies in enumerate(_copies(guesses, secrets)):
        # The same symbol uses up a copy at each earlier peg, and at each later one that is green.
        for other, same in enumerate(guesses == guesses[peg]):
            if other != peg and same.any():
                copies[same] -= (copies[same] > 0) & (other < peg or greens[other][same])
        replies = 3 * replies + greens[peg] + (greens[peg] | (copies > 0))
    return replies


SCORERS: dict[str, Callable[[Symbols, Symbols], Replies]] = {
    "black-white": black_white,
    "black-only": black_only,
    "each-peg": each_peg,
    "wordle": wordle,
}


def keeps_hints(guesses: Symbols, played: list[int], reply: int) -> NDArray[np.bool_]:
    """Which guesses hard mode allows after a turn, given as its symbols and the index of its reply."""
    marks = [reply // 3**power % 3 for power in reversed(range(len(played)))]
    marked = [symbol for symbol, mark in zip(played, marks, strict=True) if mark]
    keeps = np.ones(guesses.shape[1], bool)
    for peg, (symbol, mark) in enumerate(zip(played, marks, strict=True)):
        keeps &= (guesses == symbol).sum(axis=0) >= marked.count(symbol)
        keeps &= (guesses[peg] == symbol) | (mark < 2)
    return keeps


def _copies(guesses: Symbols, secrets: Symbols) -> Iterator[Counts]:
    """For each peg, how many times each secret holds each guess's symbol there."""
    symbols, places = np.unique(guesses, return_inverse=True)
    counts = _count(np.equal.outer(symbols, theirs) for theirs in secrets)
    return (counts[place] for place in places.reshape(guesses.shape))


def _count(truths: Iterator[NDArray[np.bool_]]) -> Counts:
    count = next(truths).view(np.uint8)
    for truth in truths:
        count += truth.view(np.uint8)
    return count


def _reply_index(common: Counts, black: Replies) -> Replies:
    # Halving the even factor first keeps the product within a byte.
    index: Replies = (common | 1) * ((common + 1) >> 1) + black
    return index
