"""The guesses worth trying: one for each class of equivalent ones, among those that the mode allows.

Symbols that are ruled out act as one symbol. Symbols never played are interchangeable. And pegs can be rearranged in
any way that leaves the history as it was, unless replies mark each peg. A list has none of these symmetries.
"""

import random
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmtree_lookup.symmetry import Symmetry, first_symmetry

from ..game import Rules
from ..recipe import Allowed
from .interface import Codes, Position

Numbers = NDArray[np.integer[Any]]
# Codes, with a row for each peg.
Symbols = NDArray[np.unsignedinteger]
# A guess as indexes of symbols.
Row = tuple[int, ...]

RULED_OUT = -1
MAX_CODES_AT_ONCE = 2**22


def pegs_of(numbers: Numbers, rules: Rules) -> Symbols:
    if rules.has_lists:
        return np.frombuffer(rules.listed_symbols, "<u2").reshape(-1, rules.pegs)[numbers].T.copy()
    base = len(rules.alphabet)
    return np.array([(numbers // base**power % base).astype(np.uint8) for power in reversed(range(rules.pegs))])


def allowed_among(guesses: NDArray[Any], rules: Rules, position: Position, allowed: Allowed) -> NDArray[Any]:
    """Those of the legal guesses that are allowed at a position."""
    if not allowed.allows_misses:
        return np.intersect1d(guesses, position.secrets).astype(guesses.dtype)
    for guess, reply in position.history if allowed is Allowed.HARD else ():
        # Hard mode keeps each green in place, and as many of a symbol as were marked.
        turn = list(zip(map(rules.alphabet.index, rules.spell(guess)), str(rules.scoring.replies[reply]), strict=True))
        marked = [symbol for symbol, mark in turn if mark != "-"]
        codes = pegs_of(guesses, rules)
        keeps = [(codes == symbol).sum(axis=0) >= marked.count(symbol) for symbol in marked]
        keeps += [codes[peg] == symbol for peg, (symbol, mark) in enumerate(turn) if mark == "G"]
        guesses = guesses[np.all(keeps, axis=0)] if keeps else guesses
    return guesses


def class_leaders(
    rules: Rules, position: Position, possible: set[str], limit: int, allowed: Allowed = Allowed.ALL_LEGAL
) -> tuple[Numbers, bool]:
    """The first allowed guess of each class, and False. Past `limit` classes, a sample of them, and True.

    `possible` holds every symbol of the remaining secrets.
    """
    played = [rules.spell(guess) for guess, _ in position.history]
    classes = None if rules.has_lists else Classes(rules, played, possible)
    guesses, sampled = classes.firsts() if classes else (np.arange(rules.guess_count), False)
    guesses = allowed_among(guesses, rules, position, allowed)
    if not sampled and len(guesses) <= limit:
        return guesses, False
    could_win = np.asarray(position.secrets)[_draw(len(position.secrets), limit // 2)]
    could_win = classes.renamed(could_win) if classes else could_win
    return np.union1d(guesses[_draw(len(guesses), limit // 2)], could_win), True


def openings(rules: Rules, secrets: Codes, allowed: Allowed = Allowed.ALL_LEGAL) -> Numbers:
    """The first of each class of first guess."""
    return class_leaders(rules, Position(secrets), set(rules.alphabet), rules.guess_count, allowed)[0]


class Classes:
    """The classes of guesses after those `played`, where `possible` holds every symbol of the remaining secrets."""

    def __init__(self, rules: Rules, played: Sequence[str], possible: set[str]):
        self._rules = rules
        index = rules.alphabet.index
        special = {symbol for guess in played for symbol in guess} | ({"0"} if rules.no_leading_zero else set())
        unplayed = [index(symbol) for symbol in rules.alphabet if symbol in possible - special]
        # 0 comes last, since it may not be allowed to lead.
        out = sorted(
            (index(symbol) for symbol in set(rules.alphabet) - possible),
            key=lambda symbol: (rules.no_leading_zero and symbol == index("0"), symbol),
        )
        # Interchangeable symbols, and the names that they take in order of appearance.
        self._groups = [(unplayed, unplayed), (out, out[:1] if rules.guesses_may_repeat else out)]
        self._rows = {tuple(index(s) if s in possible else RULED_OUT for s in guess) for guess in played}
        if rules.no_leading_zero:
            self._rows.add((index("0"), *[RULED_OUT] * (rules.pegs - 1)))

    def firsts(self) -> tuple[Numbers, bool]:
        """The first guess of each class, and whether there were too many to list them all."""
        codes, sampled = self._codes()
        return self._first_in_orbit(codes) if self._rules.scoring.pegs_alike else self._numbers(codes), sampled

    def renamed(self, guesses: Numbers) -> Numbers:
        """For each guess, the first one that differs from it only in interchangeable symbols."""
        return self._numbers(self._renamed(pegs_of(guesses, self._rules)))

    def without_renamings(self, guesses: Numbers) -> Numbers:
        """The guesses that are not an earlier one with its interchangeable symbols renamed."""
        codes = pegs_of(guesses, self._rules)
        return np.asarray(guesses[(self._renamed(codes) == codes).all(axis=0)])

    def _codes(self) -> tuple[Symbols, bool]:
        """In order, the legal guesses that `_renamed` leaves alone; and whether some had to be left out."""
        base, sampled = len(self._rules.alphabet), False
        codes = np.zeros((0, 1), np.uint8)
        for peg in range(self._rules.pegs):
            if codes.shape[1] * base > MAX_CODES_AT_ONCE:
                codes, sampled = codes[:, _draw(codes.shape[1], MAX_CODES_AT_ONCE // base)], True
            last = np.tile(np.arange(base, dtype=np.uint8), codes.shape[1])
            codes = np.vstack([codes.repeat(base, axis=1), last])
            keep = self._renamed(codes)[peg] == last
            if not self._rules.guesses_may_repeat:
                keep &= (codes[:peg] != last).all(axis=0)
            if self._rules.no_leading_zero:
                keep &= codes[0] != self._rules.alphabet.index("0")
            codes = codes[:, keep]
        return codes, sampled

    def _renamed(self, codes: Symbols) -> Symbols:
        """The codes renamed, so that interchangeable symbols first appear in rising order."""
        renamed = codes.copy()
        for members, names in self._groups:
            brought_in = np.zeros(codes.shape[1], np.uint8)
            for peg, is_member in enumerate(np.isin(codes, members) if len(members) > 1 else []):
                name, is_new = np.array(names, np.uint8).take(brought_in, mode="clip"), is_member.copy()
                for earlier in range(peg):
                    again = codes[earlier] == codes[peg]
                    name = np.where(again, renamed[earlier], name)
                    is_new &= ~again
                renamed[peg] = np.where(is_member, name, renamed[peg])
                brought_in += is_new
        return renamed

    def _first_in_orbit(self, codes: Symbols) -> Numbers:
        numbers, own_place = self._numbers(codes), np.arange(codes.shape[1], dtype=np.int32)
        links = []
        for symmetry in _generators(self._rows, self._rules.pegs):
            images = self._numbers(self._renamed(self._moved(codes, symmetry)))
            places = numbers.searchsorted(images).clip(max=len(numbers) - 1).astype(np.int32)
            links.append(np.where(numbers[places] == images, places, own_place))
        # Each code takes the lowest label within reach, until none changes.
        labels, before = own_place, -own_place - 1
        while (labels != before).any():
            before = labels
            for link in links:
                labels = np.minimum(labels, labels[link])
            labels = labels[labels]
        return np.asarray(numbers[labels == own_place])

    def _moved(self, codes: Symbols, symmetry: Symmetry) -> Symbols:
        names = np.array([symmetry.names.get(symbol, symbol) for symbol in range(len(self._rules.alphabet))], np.uint8)
        return names[codes[list(symmetry.order)]]

    def _numbers(self, codes: Symbols) -> Numbers:
        return np.asarray(np.ravel_multi_index(tuple(codes), [len(self._rules.alphabet)] * len(codes)), np.int64)


def _draw(population: int, size: int) -> list[int]:
    """Rising places in a list, the same on every run."""
    return sorted(random.Random(0).sample(range(population), min(population, size)))


def _generators(rows: Collection[Row], pegs: int) -> Iterator[Symmetry]:
    """A few symmetries from which all others follow.

    With the pegs before it held still, each peg gets one symmetry for each later place that it can move to.
    """
    columns = list(enumerate([row[peg] for row in rows] for peg in range(pegs)))
    for peg, place in combinations(range(pegs), 2):
        ours, theirs = ([((min(at, peg), at == moved), column) for at, column in columns] for moved in (peg, place))
        if symmetry := first_symmetry(ours, theirs, [], {RULED_OUT: RULED_OUT}):
            yield symmetry
