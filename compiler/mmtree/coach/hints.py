"""The next guess: from the tree while the game follows it, and otherwise computed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mmtree_lookup.hints import hard_mode_fault
from mmtree_lookup.phrases import counted
from mmtree_lookup.symmetry import find_node

from ..errors import Infeasible, whole_number
from ..formats.sources import Source, as_tree
from ..game import GAMES, MAX_TURNS, Rules, Turn, plain_name, spell_reply
from ..notation.histories import History, checked, turns_of
from ..notation.text import Palette
from ..recipe import SEARCHES, STRATEGIES, Allowed, Recipe, recipe_for, strategy_named
from ..run import Run
from ..tree import CUT_SHORT, Tree
from .appraisal import as_html, fields_as_json
from .corrections import diagnose, other_orders
from .positions import may_follow, others_that_fit, position_after, shared_kernel, winning_turn

if TYPE_CHECKING:
    from .searcher import Searcher

USUAL_STRATEGY = "entropy"


@dataclass(frozen=True)
class Hint:
    """What to play on this `turn`, counted from 1. After a win, `guess` is None and `source` is `solved`."""

    guess: str | None
    remaining: int
    largest_part: int
    could_be_secret: bool
    source: str
    turn: int
    # What chose the guess: the tree's own strategy, or the one that computed it.
    strategy: str
    sampled: bool = False
    # For a guess that cannot be the secret: why not, and why it is played even so. For the last secret: the
    # further guesses that fit too.
    why: str | None = None
    # False if the search for this guess, or for its tree, was cut short.
    finished: bool = True
    # These are as in an Appraisal.
    total: int | None = None
    lower_bound: int | None = None
    proved_optimal: bool = False
    sure_win: bool | None = None
    # For the sentences: what the search kept to, as `Recipe.constraints`, and the limit on the guesses.
    _constraints: str = field(default="", repr=False, compare=False)
    _limit: int | None = field(default=None, repr=False, compare=False)

    @property
    def method(self) -> str:
        return f"sampled {self.strategy}" if self.sampled else self.strategy

    @property
    def standing(self) -> str | None:
        """A sentence on the total, after a search."""
        if not self.total or self.remaining == 1:
            return None
        claim = "proved optimal" if self.proved_optimal else f"with a lower bound of {self.lower_bound:,}"
        claim += f" among plays that {self._constraints}" if self._constraints else ""
        claim += ", as the tree's file claims" if self.source == "tree" else ""
        total = f"From here the total is {self.total:,} guesses, a mean of {self.total / self.remaining:.4f}"
        return f"{total}, {claim}." + ("" if self.finished else " The search was cut short.")

    @property
    def warning(self) -> str | None:
        lost = f"A win within {counted(self._limit or 0, 'guess')} is no longer sure"
        return f"{lost}, so this guess is the best without that limit." if self.sure_win is False else None

    @property
    def remarks(self) -> list[str]:
        """Sentences to follow the guess."""
        outlook = f"{self.remaining:,} secrets fit, and at most {self.largest_part:,} will remain."
        only = "It is the only listed secret that fits." if self.why else "It is the only secret that fits."
        remarks = [
            outlook if self.remaining > 1 else only,
            f"This guess was computed, with {self.method}." if self.source == "computed" else None,
            self.warning,
            self.standing,
            self.why,
            None if self.finished or self.total else CUT_SHORT,
        ]
        return [remark for remark in remarks if remark and self.guess]

    def as_json(self) -> dict[str, Any]:
        return fields_as_json(self, "_constraints", "_limit")

    def _repr_html_(self) -> str:
        return as_html(f"Turn {self.turn}: {self.guess}" if self.guess else f"Solved on turn {self.turn}", self.remarks)


@dataclass(frozen=True)
class Solver:
    """Where guesses come from: the tree, as far as a game follows it in any colours, and then its recipe."""

    rules: Rules
    recipe: Recipe
    tree: Tree | None = None
    # The rest is what the user asked for. The strategy computes guesses in place of the recipe's own.
    strategy: str | None = None
    run: Run = field(default_factory=Run)
    # It holds on top of the recipe's own.
    allowed: Allowed = Allowed.ALL_LEGAL
    # It holds in place of the recipe's own.
    max_guesses: int | None = None

    @classmethod
    def of(cls, source: Tree | Rules, strategy: str | None = None, like: Recipe | None = None) -> "Solver":
        """Without a tree, its hints are the guesses that a build would make, `like` that of another game."""
        strategy = None if strategy is None else strategy_named(strategy)
        if isinstance(source, Tree):
            return cls(source.rules, source.recipe, source, strategy)
        like = like or Recipe(USUAL_STRATEGY)
        own = like.strategy if like.strategy in STRATEGIES else USUAL_STRATEGY
        hard = like.hard and source.scoring.has_marks
        return cls(source, recipe_for(source, own, consistent=like.consistent, hard=hard), None, strategy)

    def given(self, run: Run, consistent: bool = False, hard: bool = False, max_guesses: Any = None) -> "Solver":
        """With these arguments of `advise`. Raises BadInput."""
        limit = None if max_guesses is None else whole_number("max_guesses", max_guesses, 1, MAX_TURNS)
        solver = replace(self, run=run, allowed=Allowed.of(self.rules, consistent, hard), max_guesses=limit)
        if not solver.may_search:
            run.refuse_search_options(solver.off_tree.strategy)
        return solver

    @property
    def limit(self) -> int | None:
        return self.max_guesses or self.recipe.max_guesses

    @property
    def searches_by_size(self) -> bool:
        """A searched tree goes on searching, as far as that is quick."""
        return not self.strategy and self.recipe.strategy in SEARCHES

    @property
    def may_search(self) -> bool:
        return self.searches_by_size or self.strategy in SEARCHES or bool(self.limit)

    @cached_property
    def searcher(self) -> "Searcher":
        """Its cache lasts from hint to hint."""
        # A lookup should not wait for the search to be imported.
        from .searcher import Searcher

        return Searcher(self.rules, self.run, self.tree)

    @cached_property
    def off_tree(self) -> Recipe:
        """What computes a guess, unless sizes choose a search: by default the tree's own if it is one-step."""
        recipe, strategy = self.recipe, self.strategy
        if strategy in SEARCHES:
            own = recipe_for(self.rules, strategy, width=recipe.width if strategy == recipe.strategy else None)
        elif recipe.is_one_step and strategy in (None, recipe.strategy):
            own = recipe
        else:
            own = recipe_for(self.rules, strategy or USUAL_STRATEGY, sample=recipe.sample, seed=recipe.seed)
        own = replace(own, first=None, max_guesses=self.limit)
        return own.allowing(self.allowed & recipe.allowed)

    def hint(self, history: Sequence[Turn], max_pairs: int | None = None, insist: bool = True) -> Hint:
        """Raises BadInput or NothingFits. With `insist`, it raises Infeasible where a win in time is no longer sure,
        if the limit or a search was asked for.

        Off the tree, it raises Infeasible rather than score more than `max_pairs` pairs of a guess and a secret, either
        to sift the secrets (turns × all secrets) or to choose (guesses tried × secrets remaining).
        """
        history = checked(history, self.rules, any_order=True)
        insist = insist and bool(self.max_guesses or self.strategy in SEARCHES)
        return self.look_up(history) or self._computed(history, max_pairs, insist)

    def look_up(self, history: list[Turn]) -> Hint | None:
        """The tree's hint, if it has one that may be played. The history must be `checked`."""
        tree = self.tree
        if not tree or self.strategy in SEARCHES or not (found := find_node(tree.book, history)):
            return None
        (node, symmetry), limit = found, self.limit
        if not node:
            return self._solved(history, tree.recipe.strategy)
        guess = symmetry.from_tree(node.guess)
        if not is_allowed(guess, node.could_be_secret, self.allowed, history):
            return None
        if limit and not may_follow(tree, node, len(history), self.allowed, limit):
            return None
        figures = guess, node.remaining, node.largest_part(), node.could_be_secret, "tree"
        return self._hint(history, tree.recipe, figures, finished=tree.finished, sure_win=bool(limit) or None)

    def _solved(self, history: list[Turn], strategy: str) -> Hint:
        limit, turn = self.limit, len(history)
        return Hint(None, 1, 0, False, "solved", turn, strategy, sure_win=turn <= limit if limit else None)

    def _computed(self, history: list[Turn], max_pairs: int | None, insist: bool) -> Hint:
        rules, recipe, kernel = self.rules, self.off_tree, shared_kernel(self.rules)
        _afford(len(history) * rules.secret_count, max_pairs)
        position = position_after(rules, history)
        # A game cannot go on after a win. But where replies give the total first, 4,0 is no win, and can be mended.
        if winning_turn(rules, history[:-1]) and (position.secrets or not any(other_orders(rules, history))):
            checked(history, rules)
        if not position.secrets:
            raise diagnose(rules, history)
        if winning_turn(rules, history):
            return self._solved(history, self.recipe.strategy if self.searches_by_size else recipe.strategy)
        remaining = len(position.secrets)
        tried = 1 if not recipe.ranking else remaining if recipe.consistent else rules.guess_count
        _afford(remaining * min(tried, 2 * (recipe.sample or tried)), max_pairs)
        source, searched = "computed", {}
        if self.may_search:
            if self.searches_by_size and self.searcher.is_quick_to_search(remaining):
                recipe = self.searcher.quick_search(position, recipe)
            self.searcher.start_clock()
            move = self.searcher.best(position, recipe, is_last=True, insist=insist)
            searched = move.figures | {"finished": move.finished, "_limit": recipe.max_guesses}
            guess, recipe, source = move.guess, move.recipe, move.source
        else:
            guess = kernel.choose(position, recipe)
        parts = kernel.split(position.secrets, guess)
        figures = rules.spell(guess), remaining, max(map(len, parts.values())), rules.scoring.win_index in parts, source
        return self._hint(history, recipe, figures, _constraints=recipe.constraints, **searched)

    def _hint(self, history: list[Turn], recipe: Recipe, figures: tuple[str, int, int, bool, str], **more: Any) -> Hint:
        """The `figures` are its first fields."""
        (guess, remaining, largest, could_be_secret, _), why = figures, None
        if not could_be_secret:
            leaves = f"It leaves at most {largest:,} of the {remaining:,} secrets"
            why = f"{why_not_secret(guess, self.rules, history)}. {leaves}, and {_merit(recipe, not history)}."
        elif remaining == 1:
            why = others_that_fit(self.rules, history)
        return Hint(*figures, len(history) + 1, recipe.strategy, bool(recipe.sample), why, **more)


def advise(
    tree: Tree | Rules | Source,
    history: History = (),
    *,
    strategy: str | None = None,
    palette: Palette = None,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: int | None = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    cache_size: int | None = None,
) -> Hint:
    """The next guess after any history, on the tree or off it, where `strategy` can replace the tree's own.

        advise(tree, "1122=1,1 3344=0,1").remaining              # 52
        advise("classic/minimax", [("1122", (1, 0))]).guess      # "1344"
        advise(Rules(pegs=3, colors=10), "682=1,0").source       # "computed"
        advise("classic", "1122=1,0", strategy="optimal").total  # 898

    Raises BadInput, Infeasible, or NothingFits with the corrections that would mend the history.
    """
    solver = Solver.of(tree if isinstance(tree, Rules) else as_tree(tree_meant_by(tree)), strategy)
    solver = solver.given(Run(time_limit, cache_size=cache_size, jobs=jobs), consistent, hard, max_guesses)
    return solver.hint(turns_of(history, solver.rules, palette, any_order=True))


def tree_meant_by(name: Any) -> Any:
    """A game's name stands for its minimax tree, unless a file has that name."""
    is_game = isinstance(name, str) and plain_name(name) in GAMES and not os.path.isfile(name)
    return f"{plain_name(name)}/minimax" if is_game else name


def is_allowed(guess: str, could_be_secret: bool, allowed: Allowed, history: Sequence[Turn]) -> bool:
    return could_be_secret or (allowed.allows_misses and not breach(guess, allowed, history))


def breach(guess: str, allowed: Allowed, history: Sequence[Turn]) -> str | None:
    """A sentence on how a guess breaks hard mode, if that is played and it does."""
    fault = allowed is Allowed.HARD and hard_mode_fault(guess, history)
    return f"{guess} breaks hard mode: {fault}." if fault else None


def contradicted_turn(code: str, rules: Rules, history: Sequence[Turn]) -> int | None:
    """The first turn, counted from 1, that rules the code out as the secret."""
    score = rules.scoring.score
    return next((turn for turn, (guess, reply) in enumerate(history, 1) if score(guess, code) != reply), None)


def why_not_secret(code: str, rules: Rules, history: Sequence[Turn]) -> str:
    """For a legal guess that is not among the remaining secrets."""
    turn = contradicted_turn(code, rules, history)
    if not turn:
        return f"{code} cannot be the secret, since {rules.why_no_secret(code)}"
    guess, reply = history[turn - 1]
    earned, given = map(spell_reply, (rules.scoring.score(guess, code), reply))
    return f"{code} cannot be the secret: on turn {turn}, {guess} would have earned {earned}, not {given}"


def _afford(pairs: int, max_pairs: int | None) -> None:
    if max_pairs is not None and pairs > max_pairs:
        raise Infeasible(
            f"this history is off the tree, and its hint could score {pairs:,} pairs of codes, past the limit of "
            f"{max_pairs:,}: play the tree's guesses, or ask `mmtree next`",
            limit=max_pairs,
        )


def _merit(recipe: Recipe, is_opening: bool) -> str:
    if is_opening and recipe.first:
        return "the tree was told to open with it"
    # Ties go to a guess that could be the secret, so one that cannot be it has beaten all of those outright.
    if recipe.ranking:
        guess = "sampled guess" if recipe.sample else "guess"
        return f"every {guess} that could be the secret {recipe.ranking.explanation}"
    if recipe.strategy in SEARCHES:
        return "the search found no guess that ends the game sooner on average"
    return f"the {recipe.strategy} strategy prefers that to a chance of winning now"
