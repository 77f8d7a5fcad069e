"""The table of `analyze --review`, which also ends `play --guess`."""

from ..coach.hints import Solver
from ..coach.review import judging_recipe, review_of, review_rows
from ..game import Turn
from .notes import showing_progress
from .output import TableFormat, fixed, print_table


def print_review(solver: Solver, history: list[Turn], table_format: TableFormat = "text") -> None:
    recipe = judging_recipe(solver)
    with showing_progress():
        rows = review_rows(review_of(solver, history), recipe.strategy, fixed)
    if table_format == "text":
        print(f"Your guesses beside the best by {'sampled ' * bool(recipe.sample)}{recipe.strategy}")
    print_table(rows, table_format)
