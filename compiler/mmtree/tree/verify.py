"""Replay every secret through a tree. It scores by itself, so that it can disagree with the kernels and the runtime."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mmtree_lookup.hints import hard_mode_fault

from ..game import MAX_TURNS, Rules
from ..progress import Stage
from .tree import Tree
from .unpacking import TOO_DEEP, Numbers, Reader, unsound

Flags = NDArray[np.bool_]
Pegs = NDArray[np.unsignedinteger[Any]]
Counts = NDArray[np.integer[Any]]

SECRETS_AT_ONCE = 1 << 16
REPLY_BITS = 16


def verify(tree: Tree) -> dict[str, Any]:
    """Gives the tree's figures. Raises BadTree."""
    codes = _Listed(tree.rules, tree.packed.listed) if tree.rules.has_lists else _Numbered(tree.rules)
    replay, secrets = _Replay(tree, codes), codes.secrets()
    waiting = [_Batch(1, np.array([0]), np.array([len(secrets)]), secrets)]
    while waiting:
        waiting += replay.play(waiting.pop()).pieces()
    if replay.reader.bytes_left:
        raise unsound("it has nodes that no secret reaches")
    _check_claims(tree, [replay.found[turn] for turn in range(1, max(+replay.found) + 1)])
    if tree.recipe.hard:
        _check_hard_mode(tree)
    return tree.figures


class _Numbered:
    """The codes of a game with no list. Each is its number."""

    def __init__(self, rules: Rules):
        self._rules = rules

    def spell(self, code: int) -> str:
        return self._rules.spell(code)

    def secrets(self) -> Numbers:
        """Codes grow a peg at a time, each with a bit for every symbol that may not come next."""
        rules, base = self._rules, len(self._rules.alphabet)
        codes, used = np.zeros(1, np.int64), np.zeros(1, np.int64)
        for peg in range(rules.pegs):
            barred = used | 1 << rules.alphabet.index("0") if rules.no_leading_zero and not peg else used
            stems, symbols = np.nonzero(np.stack([barred >> symbol & 1 == 0 for symbol in range(base)], axis=1))
            codes = codes[stems] * base + symbols
            used = used[stems] | 1 << symbols if rules.no_repeats else np.zeros(len(codes), np.int64)
        return codes

    def pegs(self, codes: Numbers) -> Pegs:
        pegs, rest = np.empty((self._rules.pegs, len(codes)), np.uint8), codes.astype(np.uint32)
        base = np.uint32(len(self._rules.alphabet))
        for peg in reversed(range(self._rules.pegs)):
            # NumPy vectorises division by a constant, but not the remainder.
            above = rest // base
            pegs[peg], rest = rest - above * base, above
        return pegs

    def are_legal(self, guesses: Numbers) -> Flags:
        rules, pegs = self._rules, self.pegs(guesses)
        legal: Flags = guesses < len(rules.alphabet) ** rules.pegs
        if not rules.guesses_may_repeat:
            legal &= np.diff(np.sort(pegs, axis=0), axis=0).all(axis=0)
        if rules.no_leading_zero:
            legal &= pegs[0] != rules.alphabet.index("0")
        return legal


class _Listed(_Numbered):
    """The codes of a game with lists. Each is its place in the tree's own list."""

    def __init__(self, rules: Rules, listed: tuple[str, ...]):
        super().__init__(rules)
        if listed[: rules.secret_count] != rules.secrets or len(set(listed)) < len(listed):
            raise unsound("its list does not start with the secrets in order, or holds a code twice")
        self._listed, legal = listed, set(rules.guess_codes())
        self._pegs = np.frombuffer("".join(listed).encode("utf-32-le"), "<u4").reshape(-1, rules.pegs).T
        # The last flag stands for every place past the list.
        self._legal = np.array([*(code in legal for code in listed), False])

    def spell(self, code: int) -> str:
        return self._listed[code]

    def secrets(self) -> Numbers:
        return np.arange(self._rules.secret_count)

    def pegs(self, codes: Numbers) -> Pegs:
        return self._pegs.take(codes, axis=1)

    def are_legal(self, guesses: Numbers) -> Flags:
        return self._legal.take(guesses, mode="clip")


class _Batch(NamedTuple):
    """Nodes of one turn: where they are, how many secrets reach each, and those secrets, node by node."""

    turn: int
    places: Numbers
    sizes: Numbers
    secrets: Numbers

    def pieces(self) -> Iterator["_Batch"]:
        """The same nodes, in batches that fit the cache as far as whole nodes can."""
        starts = np.cumsum(self.sizes) - self.sizes
        cuts = _run_starts(starts // SECRETS_AT_ONCE)
        for first, end in pairwise([*cuts, len(starts)]):
            secrets = self.secrets[starts[first] : starts[end - 1] + self.sizes[end - 1]]
            yield _Batch(self.turn, self.places[first:end], self.sizes[first:end], secrets)


class _Replay:
    def __init__(self, tree: Tree, codes: _Numbered):
        self._codes = codes
        self._score, self._win = SCORERS[tree.rules.feedback], tree.rules.scoring.win_index
        self._allowed = tree.recipe.allowed
        self.reader = Reader(tree.rules, tree.packed)
        self._stage = Stage("verifying", tree.total or 1)
        self.found: Counter[int] = Counter()

    def play(self, batch: _Batch) -> _Batch:
        """Check one turn of some nodes, and give the inner nodes below them."""
        turn, places, sizes, secrets = batch
        if turn > MAX_TURNS:
            raise unsound(TOO_DEEP)

        def require(sound: Flags, fault: str) -> None:
            if not sound.all():
                secret = self._codes.spell(int(batch.secrets[sizes[: sound.argmin()].sum()]))
                raise unsound(f"on turn {turn} against the secret {secret}, {fault}")

        nodes = self.reader.read(places)
        require(self._codes.are_legal(nodes.codes), "the guess breaks the rules")
        require(nodes.remaining == sizes, "the count of remaining secrets is wrong")

        def count(owners: Numbers) -> Numbers:
            return np.bincount(owners, minlength=len(places))

        secrets, owners, replies, part_sizes = self._split(nodes.codes, sizes, secrets)
        # The win has no branch.
        goes_on = replies != self._win
        wins, fault = count(owners[~goes_on]), "the replies listed are not those that occur"
        require((nodes.wins == wins) & (count(nodes.owners) == count(owners[goes_on])), fault)
        require(count(nodes.owners[nodes.replies != replies[goes_on]]) == 0, fault)
        if not self._allowed.allows_misses:
            require(wins == 1, "the guess cannot be the secret, though the tree claims to be consistent")

        is_leaf, targets = nodes.slots & 1 == 1, nodes.slots >> 1
        finds_its_secret = (part_sizes[goes_on] == 1) & (targets == secrets[np.cumsum(part_sizes) - 1][goes_on])
        sound_slots = np.where(is_leaf, finds_its_secret, targets > 0)
        require(count(nodes.owners[~sound_slots]) == 0, "a branch does not find its secrets")

        self.found.update({turn: int(wins.sum()), turn + 1: int(is_leaf.sum())})
        self._stage.advance(int(is_leaf.sum()))
        is_inner = goes_on.copy()
        is_inner[goes_on] = ~is_leaf
        below = (places[nodes.owners] + targets)[~is_leaf]
        return _Batch(turn + 1, below, part_sizes[is_inner], secrets[np.repeat(is_inner, part_sizes)])

    def _split(self, guesses: Numbers, sizes: Numbers, secrets: Numbers) -> tuple[Numbers, ...]:
        """The secrets in order of node, then reply; and each part's node, reply and size."""
        keys = np.repeat(np.arange(len(sizes)), sizes)
        for start in range(0, len(keys), SECRETS_AT_ONCE):
            span = slice(start, start + SECRETS_AT_ONCE)
            replies = self._score(self._codes.pegs(guesses[keys[span]]), self._codes.pegs(secrets[span]))
            keys[span] = keys[span] << REPLY_BITS | replies
            self._stage.advance(len(replies))
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        starts = _run_starts(keys)
        owners, replies = keys[starts] >> REPLY_BITS, keys[starts] % (1 << REPLY_BITS)
        return secrets[order], owners, replies, np.diff(starts, append=len(keys))


def _check_claims(tree: Tree, distribution: list[int]) -> None:
    recipe, first, turns = tree.recipe, tree.packed.first, len(distribution)
    bound = tree.total if tree.lower_bound is None else tree.lower_bound
    if turns > MAX_TURNS:
        raise unsound(TOO_DEEP)
    if distribution != tree.distribution:
        raise unsound(f"it claims the distribution {tree.distribution}, but plays {distribution}")
    if recipe.first is not None and recipe.first.upper() != first.upper():
        raise unsound(f"it claims to open with {recipe.first!r}, but plays {first}")
    if recipe.max_guesses is not None and turns > recipe.max_guesses:
        raise unsound(f"it claims to win within {recipe.max_guesses} guesses, but takes {turns}")
    if recipe.least_max and turns != recipe.max_guesses:
        raise unsound(f"it claims that the hardest secret needs {recipe.max_guesses} guesses, but takes {turns}")
    if bound > tree.total or (tree.proved_optimal and bound < tree.total):
        raise unsound(f"its lower bound of {bound:,} does not fit its total of {tree.total:,}")


def _check_hard_mode(tree: Tree) -> None:
    if not tree.rules.scoring.has_marks:
        raise unsound(f"it claims to keep to hard mode, which {tree.rules.feedback} feedback does not have")
    for history, node in tree.walk():
        if not node.could_be_secret and (fault := hard_mode_fault(node.guess, history)):
            raise unsound(f"it claims hard mode, but on turn {len(history) + 1} plays {node.guess}: {fault}")


def _run_starts(rising: Numbers) -> Numbers:
    return np.flatnonzero(np.diff(rising, prepend=-1))


# The feedback rules. Codes come with a row for each peg, and each rule gives the index of each pair's reply.


def _black_only(guesses: Pegs, secrets: Pegs) -> Counts:
    return _times(guesses == secrets)


def _black_white(guesses: Pegs, secrets: Pegs) -> Counts:
    """The nth use of a symbol in the guess scores if the secret holds it n times."""
    scores = [_times(guesses[:peg] == symbols) < _times(secrets == symbols) for peg, symbols in enumerate(guesses)]
    return _pair_index(_black_only(guesses, secrets), _times(np.array(scores)))


def _each_peg(guesses: Pegs, secrets: Pegs) -> Counts:
    scores = [(secrets == symbols).any(axis=0) for symbols in guesses]
    return _pair_index(_black_only(guesses, secrets), _times(np.array(scores)))


def _wordle(guesses: Pegs, secrets: Pegs) -> Counts:
    """Among the pegs that are not green, the nth use of a symbol is yellow if the secret holds it n times."""
    missed = guesses != secrets
    index = np.zeros(guesses.shape[1], np.int64)
    for peg, symbols in enumerate(guesses):
        yellow = _times((guesses[:peg] == symbols) & missed[:peg]) < _times((secrets == symbols) & missed)
        index = 3 * index + np.where(missed[peg], yellow, 2)
    return index


SCORERS: dict[str, Callable[[Pegs, Pegs], Counts]] = {
    "black-white": _black_white,
    "black-only": _black_only,
    "each-peg": _each_peg,
    "wordle": _wordle,
}


def _times(flags: Flags) -> Counts:
    return np.asarray(flags.sum(axis=0, dtype=np.uint8))


def _pair_index(black: Counts, black_and_white: Counts) -> Counts:
    common = black_and_white.astype(np.uint16)
    return np.asarray((common * (common + 1) >> 1) + black)
