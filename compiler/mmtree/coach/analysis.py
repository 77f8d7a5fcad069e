"""All that can be said about a point in a game."""

import math
import os
from array import array
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from mmtree_lookup.feedback import spell_history
from mmtree_lookup.phrases import counted

from ..errors import whole_number
from ..formats.sources import Source, load
from ..game import Reply, Rules, Turn, as_rules, as_text, spell_turn, why_never
from ..kernel import Codes, Position
from ..kernel.search_tables import capacity
from ..kernel.symmetry import Numbers, class_leaders, openings, pegs_of
from ..notation.codes import read_code
from ..notation.histories import History, turns_of
from ..notation.text import Palette
from ..progress import Stage
from ..recipe import SEARCHES
from ..run import Run
from ..strategies import SCORING_STRATEGIES
from ..tree import Tree
from .appraisal import Appraisal, appraise, as_html, reply_as_json, table_of
from .corrections import diagnose
from .hints import USUAL_STRATEGY, Solver, contradicted_turn
from .positions import others_that_fit, position_after, shared_kernel, winning_turn
from .review import Comparison, for_analysis, review_of, review_rows

MAX_SHOWN = 60
# Past this many pairs of a guess and a secret, or this many classes, the guesses are sampled.
MAX_PAIRS = 2**30
MAX_CLASSES = 2**18
PAIRS_AT_ONCE = 2**26
SIZES_AT_ONCE = 2**18


class Bounds(NamedTuple):
    """Two lower bounds on the guesses that the worst case needs, the winning one included."""

    information: int
    counting: int

    @classmethod
    def of(cls, secrets: int, replies: int) -> "Bounds":
        information = next(guesses for guesses in count(1) if replies**guesses >= secrets)
        return cls(information, next(guesses for guesses in count(1) if capacity(guesses, replies - 1) >= secrets))


@dataclass(frozen=True)
class Analysis:
    """What `analyze` found."""

    rules: Rules
    history: list[Turn]
    remaining: int
    # None where more than MAX_SHOWN remain.
    remaining_secrets: list[str] | None
    # For each peg, the symbols that it can be.
    positions: list[str]
    # For each symbol, the fewest and the most times that the secret can hold it.
    counts: dict[str, tuple[int, int]]
    # All that the game has, whatever the history.
    possible_replies: list[Reply]
    lower_bounds: Bounds
    # The best by `strategy`, in order, then any that another strategy prefers.
    guesses: list[Appraisal]
    strategy: str
    # For each strategy, its guess.
    choices: dict[str, str]
    # How many classes of guesses were scored: all of them, unless `sampled`.
    classes: int
    sampled: bool
    tried: list[Appraisal]
    review: list[Comparison] | None

    @property
    def solved(self) -> bool:
        return bool(winning_turn(self.rules, self.history))

    @property
    def bits(self) -> float:
        """The information that is still needed."""
        return math.log2(self.remaining)

    @property
    def bits_per_turn(self) -> float:
        """The most information that a reply can yield."""
        return math.log2(len(self.possible_replies))

    def as_json(self) -> dict[str, Any]:
        as_they_are = "solved remaining remaining_secrets bits bits_per_turn positions strategy choices classes sampled"
        return {
            "game": self.rules.name,
            "history": [spell_turn(turn) for turn in self.history],
            **{name: getattr(self, name) for name in as_they_are.split()},
            "possible_replies": [reply_as_json(reply) for reply in self.possible_replies],
            "counts": {symbol: {"min": fewest, "max": most} for symbol, (fewest, most) in self.counts.items()},
            "lower_bounds": self.lower_bounds._asdict(),
            "guesses": [guess.as_json() for guess in self.guesses],
            "tried": [
                tried.as_json() | {"ruled_out_by": contradicted_turn(tried.guess, self.rules, self.history)}
                for tried in self.tried
            ],
        } | ({} if self.review is None else {"review": [turn.as_json() for turn in self.review]})

    def rows(self, rounded: Callable[[float, int], Any]) -> list[list[Any]]:
        """The table of the review if there is one, or else of the guesses and those tried. The headings come first."""
        if self.review:
            return review_rows(self.review, self.strategy, rounded)
        return table_of([guess.cells(rounded) for guess in [*self.guesses, *self.tried]])

    def _repr_html_(self) -> str:
        listed = f": {' '.join(self.remaining_secrets)}" if self.remaining_secrets else ""
        sentences = [f"{counted(self.remaining, 'secret')} left{listed}."]
        if self.remaining == 1 and (others := others_that_fit(self.rules, self.history)):
            sentences.append(others)
        if self.review:
            sentences.append(f"Each guess beside the best by {'total' if self.review[0].total else self.strategy}:")
        elif self.guesses:
            among, then = " in a sample" if self.sampled else "", ", then those tried" if self.tried else ""
            sentences.append(f"The best guesses{among} by {self.strategy}{then}:")
        return as_html(f"{self.rules.name} {spell_history(self.history)}".strip(), sentences, self.rows(round))


def analyze(
    rules: Rules | Tree | Source,
    history: History = (),
    *,
    tries: str | Iterable[str] = (),
    strategy: str | None = None,
    top: int = 10,
    palette: Palette = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    review: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    cache_size: int | None = None,
) -> Analysis:
    """What remains after a history, the `top` guesses by a `strategy`, and how the codes in `tries` would fare.

        analyze(Rules(), "1122=0,3").choices["minimax"]           # "1213"
        analyze("classic", tries="1234").tried[0].largest_part    # 312

    The usual strategy is entropy, but a searched tree's `review` goes by totals.
    The turns may come in any order, as the clues of a puzzle do, unless they are for a `review` of each guess.
    Raises BadInput or NothingFits.
    """
    names_a_tree = isinstance(rules, os.PathLike) or (isinstance(rules, str) and not set(rules).isdisjoint("./"))
    source = load(rules) if names_a_tree else rules  # type: ignore[arg-type]
    solver = for_analysis(Solver.of(source if isinstance(source, Tree) else as_rules(source)), strategy, review)
    solver = solver.given(Run(time_limit, cache_size=cache_size, jobs=jobs), consistent, hard, max_guesses)
    turns = turns_of(history, solver.rules, palette, any_order=True)
    tries = () if tries is None else [tries] if isinstance(tries, str | Integral) else tries
    codes = [read_code(as_text(code), solver.rules, palette) for code in tries]
    return analysis_of(solver, turns, codes, whole_number("top", top, 1), review)


def analysis_of(solver: Solver, turns: list[Turn], tries: list[str], top: int, review: bool) -> Analysis:
    rules, strategy = solver.rules, solver.strategy or USUAL_STRATEGY
    position = position_after(rules, turns)
    if not (secrets := position.secrets):
        raise diagnose(rules, turns, any_order=True)
    comparisons = review_of(solver, turns) if review else None
    positions, counts = _certainties(rules, np.asarray(secrets))
    replies = possible_replies(rules)
    if winning_turn(rules, turns):
        candidates, sampled, bounds = np.asarray(secrets)[:0], False, Bounds(0, 0)
    else:
        limit = min(MAX_CLASSES, MAX_PAIRS // len(secrets))
        candidates, sampled = class_leaders(rules, position, set("".join(positions)), limit, solver.off_tree.allowed)
        bounds = Bounds.of(len(secrets), len(replies))
    ranking, listed = (USUAL_STRATEGY, 0) if strategy in SEARCHES else (strategy, top)
    shown, best = _best(rules, secrets, candidates, ranking, listed)
    if shown and (strategy in SEARCHES or solver.max_guesses):
        classes = range(rules.guess_count) if sampled else set(candidates.tolist())
        guesses, tried = _searched(solver, position, classes, top, shown, tries, review)
        best[strategy] = guesses[0].guess
    else:
        guesses, tried = list(appraise(rules, secrets, shown)), list(appraise(rules, secrets, tries))
    return Analysis(
        rules=rules,
        history=turns,
        remaining=len(secrets),
        remaining_secrets=[rules.spell(secret) for secret in secrets] if len(secrets) <= MAX_SHOWN else None,
        positions=positions,
        counts=counts,
        possible_replies=replies,
        lower_bounds=bounds,
        guesses=guesses,
        strategy=strategy,
        choices=best,
        classes=len(candidates),
        sampled=sampled,
        tried=tried,
        review=comparisons,
    )


def possible_replies(rules: Rules) -> list[Reply]:
    """Every reply that some legal guess earns against some secret. In a game too large to try, all that might be."""
    secrets, scoring = shared_kernel(rules).secrets(), rules.scoring
    firsts = openings(rules, secrets)
    conceivable = [reply for reply in scoring.replies if not why_never(reply, scoring)]
    if not rules.is_plain and len(firsts) * len(secrets) > MAX_PAIRS:
        return conceivable
    unseen = set(conceivable)
    for sizes in _part_sizes(rules, secrets, firsts.tolist(), "listing the replies"):
        unseen -= {scoring.replies[index] for index in np.flatnonzero(sizes.any(axis=0))}
        if not unseen:
            break
    return [reply for reply in conceivable if reply not in unseen]


def _certainties(rules: Rules, secrets: Numbers) -> tuple[list[str], dict[str, tuple[int, int]]]:
    pegs = pegs_of(secrets, rules)
    positions, counts = [""] * rules.pegs, {}
    for index, symbol in enumerate(rules.alphabet):
        is_there = pegs == index
        for peg in np.flatnonzero(is_there.any(axis=1)):
            positions[peg] += symbol
        times = is_there.sum(axis=0, dtype=np.uint8)
        counts[symbol] = int(times.min()), int(times.max())
    return positions, counts


def _best(rules: Rules, secrets: Codes, candidates: Numbers, by: str, top: int) -> tuple[list[str], dict[str, str]]:
    """The `top` guesses `by` a strategy, then any that another prefers; and each strategy's choice."""
    if not len(candidates):
        return [], {}
    # The same sizes come up in batch after batch.
    cached = {name: (cache(each.cost), each.combine) for name, each in SCORING_STRATEGIES.items()}
    batches = [
        {name: _costs(sizes, *each) for name, each in cached.items()}
        for sizes in _part_sizes(rules, secrets, candidates.tolist())
    ]
    cannot_win = ~np.isin(candidates, secrets)
    ranked = {
        name: candidates[np.lexsort((cannot_win, np.concatenate([costs[name] for costs in batches])))]
        for name in SCORING_STRATEGIES
    }
    choices = {name: rules.spell(int(guesses[0])) for name, guesses in ranked.items()}
    return list(dict.fromkeys([*map(rules.spell, ranked[by][:top].tolist()), *choices.values()])), choices


def _searched(
    solver: Solver, position: Position, among: Container[int], top: int, also: list[str], tries: list[str], review: bool
) -> tuple[list[Appraisal], list[Appraisal]]:
    """The `top` guesses and those to list `also`, in order; and the `tries`. Each gets what a search finds of it."""
    rules, recipe, searcher = solver.rules, solver.off_tree, solver.searcher
    if review and searcher.may_take_hours(position, recipe):
        recipe = searcher.quick_search(position, recipe)
    search_from = cache(lambda code: searcher.best(position, recipe, [rules.number(code)]))
    # Under a time limit, the earlier searches have more of it.
    best = searcher.best(position, recipe, insist=not review)
    for code in tries:
        search_from(code)
    ranked = islice(searcher.ranked(position, recipe, among, best), 0 if recipe.is_one_step else top - 1)
    moves = {rules.spell(move.guess): move for move in [best, *ranked]}

    def appraised(code: str) -> Appraisal:
        return (moves.get(code) or search_from(code)).appraisal(rules, position)

    listed = map(appraised, dict.fromkeys([*moves, *also]))
    return sorted(listed, key=lambda each: each.rank(recipe.ranking)), list(map(appraised, tries))


def _costs(sizes: Numbers, cost: Callable[[int], int], combine: object) -> Numbers:
    """The builder's own cost of each guess, for part sizes with a row a guess."""
    of_part = np.bincount(sizes.ravel())
    occurring = np.flatnonzero(of_part)
    of_part[occurring] = [size and cost(size) for size in occurring.tolist()]
    return np.asarray(of_part[sizes].max(axis=1) if combine is max else of_part[sizes].sum(axis=1))


def _part_sizes(rules: Rules, secrets: Codes, guesses: list[int], work: str = "scoring guesses") -> Iterator[Numbers]:
    """A row a guess, in batches that bound the memory and let Ctrl-C through."""
    batch = max(64, min(SIZES_AT_ONCE // len(rules.scoring.replies), PAIRS_AT_ONCE // len(secrets)))
    stage = Stage(work, len(guesses))
    for start in range(0, len(guesses), batch):
        yield np.array(shared_kernel(rules).part_sizes(secrets, array("I", guesses[start : start + batch])), np.int64)
        stage.advance(batch)
