"""After a game: each guess beside the best that could have been played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..game import Rules, Turn
from ..kernel import Position
from ..recipe import Recipe
from ..strategies import SCORING_STRATEGIES
from .appraisal import Appraisal
from .hints import off_tree_recipe
from .positions import appraise, numbered, shared_kernel


class Comparison(NamedTuple):
    """`best` is `played` itself where no guess was better."""

    played: Appraisal
    best: Appraisal


def judging_recipe(rules: Rules, recipe: Recipe) -> Recipe:
    """What judges a person's guesses: the tree's strategy if it scores them, and with every legal guess allowed."""
    own = off_tree_recipe(rules, recipe)
    judge = own if own.ranking else off_tree_recipe(rules, recipe, "entropy")
    return replace(judge, consistent=False)


def review(rules: Rules, recipe: Recipe, history: Sequence[Turn]) -> Iterator[Comparison]:
    """For a history that some secret fits, and a recipe from `judging_recipe`."""
    kernel, strategy = shared_kernel(rules), SCORING_STRATEGIES[recipe.strategy]
    position = Position(kernel.secrets())
    for guess, reply in numbered(rules, history):
        numbers = guess, kernel.choose(position, recipe)
        played, best = (appraise(rules, position.secrets, rules.spell(number)) for number in numbers)
        yield Comparison(played, min(played, best, key=lambda appraisal: appraisal.rank(strategy)))
        position = position.after(guess, reply, kernel.split(position.secrets, guess)[reply])
