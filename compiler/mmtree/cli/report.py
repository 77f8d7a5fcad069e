"""One tree's figures, as `build`, `verify` and `import` print them."""

from typing import Any

from ..recipe import IMPORTED
from ..tree import Tree
from .output import print_json


def print_figures(tree: Tree, as_json: bool, **more: Any) -> None:
    """`more` adds lines, or keys, such as the path that was written."""
    figures = tree.figures
    if as_json:
        print_json(figures | more)
        return
    lines = {
        "tree": f"{tree.name} ({_method(tree)})",
        "secrets": f"{figures['secrets']:,}",
        "first guess": figures["first"],
        "total": f"{tree.total:,} guesses{_standing(tree)}",
        "mean": f"{figures['mean']:.4f}",
        "max": figures["max"],
        "distribution": " ".join(map(str, tree.distribution)),
    }
    for label, value in (lines | more).items():
        print(f"{label:<14}{value}")


def _method(tree: Tree) -> str:
    recipe = tree.recipe
    if recipe.strategy == IMPORTED:
        return IMPORTED
    if recipe.sample:
        return f"sampled, {recipe.sample} a node, seed {recipe.seed}"
    method = f"exhaustive, width {recipe.width}" if recipe.width else "exhaustive"
    return method if tree.finished else f"{method}, cut short"


def _standing(tree: Tree) -> str:
    if tree.lower_bound is None:
        return ""
    recipe = tree.recipe
    constraints = {
        f"open with {recipe.first}": recipe.first,
        "guess only possible secrets": recipe.consistent,
        f"win within {recipe.max_guesses} guesses": recipe.max_guesses,
    }
    binding = " and ".join(words for words, applies in constraints.items() if applies)
    claim = "proved optimal" if tree.proved_optimal else f"lower bound {tree.lower_bound:,}"
    return f", {claim}" + (f" among trees that {binding}" if binding else "")
