"""The next guess: from the tree while the game follows it, and otherwise computed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from mmtree_lookup import Book, ImpossibleReply, OffTree
from mmtree_lookup.hints import hard_mode_fault

from ..errors import Infeasible
from ..formats.sources import Source, as_tree
from ..game import GAMES, Rules, Turn, plain_name, spell_reply
from ..game.allowed import Allowed
from ..notation.histories import History, turns_of
from ..notation.plain import checked
from ..notation.text import Palette
from ..recipe import SEARCHES, Recipe, recipe_for, strategy_named
from ..tree.tree import CUT_SHORT, Tree
from .appraisal import Totals
from .corrections import diagnose, other_orders
from .notebook import as_html
from .positions import others_that_fit, position_after, shared_kernel, winning_turn

if TYPE_CHECKING:
    from ..search.positions import Searcher

USUAL_STRATEGY = "entropy"


class _Fields(NamedTuple):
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


class Hint(_Fields, Totals):
    """What to play on this `turn`, counted from 1. After a win, `guess` is None and `source` is `solved`."""

    # What the search had to keep to, as `Recipe.constraints`.
    _constraints = ""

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
    def remarks(self) -> list[str]:
        """Sentences to follow the guess."""
        outlook = f"{self.remaining:,} secrets fit, and at most {self.largest_part:,} will remain."
        only = "It is the only listed secret that fits." if self.why else "It is the only secret that fits."
        remarks = [
            outlook if self.remaining > 1 else only,
            f"This guess was computed, with {self.method}." if self.source == "computed" else None,
            self.standing,
            self.why,
            None if self.finished or self.total else CUT_SHORT,
        ]
        return [remark for remark in remarks if remark and self.guess]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | self._totals()

    def _repr_html_(self) -> str:
        return as_html(f"Turn {self.turn}: {self.guess}" if self.guess else f"Solved on turn {self.turn}", self.remarks)


class Solver(NamedTuple):
    """Where guesses come from: a tree's book if there is one, and otherwise the recipe."""

    book: Book | None
    rules: Rules
    recipe: Recipe
    # It computes guesses in place of the recipe's own.
    strategy: str | None = None
    finished: bool = True
    # The tree, if it can answer for a search.
    optimal: Tree | None = None
    # It holds on top of the recipe's own.
    allowed: Allowed = Allowed.ALL_LEGAL
    # A `strategy` that searches needs one. Its cache lasts from hint to hint.
    searcher: "Searcher | None" = None

    @classmethod
    def of(cls, tree: Tree, strategy: str | None = None) -> "Solver":
        optimal = tree if tree.proved_optimal and tree.recipe.strategy == "optimal" else None
        return cls(tree.book, tree.rules, tree.recipe, strategy, tree.finished, optimal)

    @classmethod
    def treeless(cls, rules: Rules, strategy: str | None, recipe: Recipe | None = None) -> "Solver":
        """Its hints are the guesses of the tree that a build would make."""
        own, has_marks = recipe or Recipe(USUAL_STRATEGY), rules.scoring.has_marks
        recipe = recipe_for(rules, own.strategy, consistent=own.consistent, hard=own.hard and has_marks)
        return cls(None, rules, recipe, strategy)

    def for_analysis(self, strategy: str) -> "Solver":
        """Of a tree it keeps the rules, hard mode, and what is proved."""
        recipe = Recipe(strategy, hard=self.recipe.hard)
        return self.treeless(self.rules, strategy, recipe)._replace(optimal=self.optimal)

    def given(self, consistent: bool = False, hard: bool = False, **run_options: Any) -> "Solver":
        """With these arguments of `advise`. Raises BadInput."""
        solver, strategy = self._replace(allowed=Allowed.of(self.rules, consistent, hard)), self.off_tree.strategy
        if strategy not in SEARCHES and all(value is None for value in run_options.values()):
            return solver
        # A lookup should not wait for the search to be imported.
        from ..search.positions import Searcher
        from ..search.run import Run

        run = Run(**run_options).checked()
        if strategy in SEARCHES:
            return solver._replace(searcher=Searcher(self.rules, run, self.optimal))
        run.refuse_search_options(strategy)
        return solver

    @property
    def off_tree(self) -> Recipe:
        """By default the tree's own, if it is one-step. Otherwise entropy, or minimax where guesses are limited."""
        recipe, strategy = self.recipe, None if self.strategy is None else strategy_named(self.strategy)
        if strategy in SEARCHES:
            width = recipe.width if strategy == recipe.strategy else None
            own = recipe_for(self.rules, strategy, width=width, max_guesses=recipe.max_guesses)
        elif recipe.is_one_step and strategy in (None, recipe.strategy):
            own = replace(recipe, first=None, max_guesses=None)
        else:
            strategy = strategy or ("minimax" if recipe.max_guesses else USUAL_STRATEGY)
            own = recipe_for(self.rules, strategy, sample=recipe.sample, seed=recipe.seed)
        return own.allowing(self.allowed & recipe.allowed)

    def hint(self, history: Sequence[Turn], max_pairs: int | None = None) -> Hint:
        """Raises BadInput or NothingFits, and Infeasible if a search finds no play within the tree's `max_guesses`.

        Off the tree, it raises Infeasible rather than score more than `max_pairs` pairs of a guess and a secret, either
        to sift the secrets (turns × all secrets) or to choose (guesses weighed × secrets remaining).
        """
        rules, recipe, off_tree = self.rules, self.recipe, self.off_tree
        history = checked(history, rules, any_order=True)
        if self.book and not self.searcher:
            with suppress(OffTree, ImpossibleReply):
                node = self.book.node(history)
                if not node:
                    return _solved(history, recipe)
                if is_allowed(node.guess, node.could_be_secret, self.allowed, history):
                    figures = node.guess, node.remaining, node.largest_part(), node.could_be_secret
                    hint = Hint(*figures, "tree", len(history) + 1, recipe.strategy, finished=self.finished)
                    return _explained(hint, rules, history, recipe)
        return _computed(rules, off_tree, history, max_pairs, self.searcher)


def advise(
    tree: Tree | Rules | Source,
    history: History = (),
    *,
    strategy: str | None = None,
    palette: Palette = None,
    consistent: bool = False,
    hard: bool = False,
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
    if isinstance(tree, Rules):
        solver = Solver.treeless(tree, strategy)
    else:
        solver = Solver.of(as_tree(tree_meant_by(tree)), strategy)
    solver = solver.given(consistent, hard, time_limit=time_limit, jobs=jobs, cache_size=cache_size)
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


def _computed(
    rules: Rules, recipe: Recipe, history: list[Turn], max_pairs: int | None, searcher: "Searcher | None"
) -> Hint:
    _afford(len(history) * rules.secret_count, max_pairs)
    position = position_after(rules, history)
    # A game cannot go on after a win. But where replies give the total first, 4,0 is no win, and that can be mended.
    if winning_turn(rules, history[:-1]) and (position.secrets or not any(other_orders(rules, history))):
        checked(history, rules)
    if not position.secrets:
        raise diagnose(rules, history)
    if winning_turn(rules, history):
        return _solved(history, recipe)
    remaining = len(position.secrets)
    weighed = 1 if not recipe.ranking else remaining if recipe.consistent else rules.guess_count
    _afford(remaining * min(weighed, 2 * (recipe.sample or weighed)), max_pairs)
    kernel, line = shared_kernel(rules), None
    if searcher:
        searcher.start_clock()
        line = searcher.best(position, recipe, is_last=True)
    guess = line.guess if line else kernel.choose(position, recipe)
    parts = kernel.split(position.secrets, guess)
    figures = rules.spell(guess), remaining, max(map(len, parts.values())), rules.scoring.win_index in parts
    source, strategy = (
        ("tree", "optimal") if searcher and searcher.look_up(position, recipe) else ("computed", recipe.strategy)
    )
    hint = Hint(*figures, source, len(history) + 1, strategy, finished=not line or line.finished)
    hint = _explained(hint, rules, history, recipe)
    return hint._with_totals(line.total, line.lower_bound) if line else hint


def _afford(pairs: int, max_pairs: int | None) -> None:
    if max_pairs is not None and pairs > max_pairs:
        raise Infeasible(
            f"this history is off the tree, and its hint could score {pairs:,} pairs of codes, past the limit of "
            f"{max_pairs:,}: play the tree's guesses, or ask `mmtree next`",
            limit=max_pairs,
        )


def _solved(history: list[Turn], recipe: Recipe) -> Hint:
    return Hint(None, 1, 0, False, "solved", len(history), recipe.strategy)


def _explained(hint: Hint, rules: Rules, history: list[Turn], recipe: Recipe) -> Hint:
    why = None
    if hint.guess and not hint.could_be_secret:
        leaves = f"It leaves at most {hint.largest_part:,} of the {hint.remaining:,} secrets"
        why = f"{why_not_secret(hint.guess, rules, history)}. {leaves}, and {_merit(recipe, is_opening=not history)}."
    elif hint.remaining == 1:
        why = others_that_fit(rules, history)
    hint = hint._replace(sampled=bool(recipe.sample), why=why)
    hint._constraints = recipe.constraints
    return hint


def _merit(recipe: Recipe, is_opening: bool) -> str:
    if is_opening and recipe.first:
        return "the tree was told to open with it"
    # Ties go to a guess that could be the secret, so one that cannot be it has beaten all of those outright.
    if recipe.ranking:
        return f"every {'sampled ' * bool(recipe.sample)}guess that could be the secret {recipe.ranking.explanation}"
    if recipe.strategy in SEARCHES:
        return "the search found no guess that ends the game sooner on average"
    return f"the {recipe.strategy} strategy prefers that to a chance of winning now"
