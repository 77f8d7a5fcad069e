"""One tree's figures, as `build`, `verify` and `import` print them."""

from typing import Any

from ..recipe import IMPORTED, RANDOM
from ..tree import Tree
from .output import fixed, print_json, print_table

OPENINGS_SHOWN = 30


def print_figures(tree: Tree, as_json: bool, proved: bool = True, **more: Any) -> None:
    """`more` adds lines, or keys, such as the path that was written. Unless `proved`, a proof is the file's claim."""
    figures = tree.figures
    if as_json:
        print_json(figures | more | ({"openings": tree.openings} if tree.openings else {}))
        return
    if tree.openings:
        _print_openings(tree.openings, figures["secrets"])
    least = "proved least" if proved else "which the file claims is the least"
    lines = {
        "tree": f"{tree.name} ({_method(tree)})",
        "secrets": f"{figures['secrets']:,}",
        "first guess": figures["first"],
        "total": f"{tree.total:,} guesses{_standing(tree, proved)}",
        "mean": f"{figures['mean']:.4f}",
        "max": f"{tree.max}, {least}" if tree.recipe.least_max else tree.max,
        "distribution": " ".join(map(str, tree.distribution)),
    }
    for label, value in (lines | more).items():
        print(f"{label:<14}{value}")


def _print_openings(totals: dict[str, int | None], secrets: int) -> None:
    ranked = sorted(totals.items(), key=lambda opening: (opening[1] is None, opening[1]))
    rows = (
        (guess, total, fixed(total / secrets, 4)) if total else (guess, "no tree", "")
        for guess, total in ranked[:OPENINGS_SHOWN]
    )
    print_table([("opening", "total", "mean"), *rows])
    if ranked[OPENINGS_SHOWN:]:
        print(f"and {len(ranked) - OPENINGS_SHOWN:,} more, which --json lists")
    print()


def _method(tree: Tree) -> str:
    recipe = tree.recipe
    if recipe.strategy == IMPORTED:
        return IMPORTED
    if recipe.strategy == RANDOM:
        return f"seed {recipe.seed}"
    if recipe.sample:
        return f"sampled, {recipe.sample} a node, seed {recipe.seed}"
    method = f"exhaustive, width {recipe.width}" if recipe.width else "exhaustive"
    return method if tree.finished else f"{method}, cut short"


def _standing(tree: Tree, proved: bool) -> str:
    if tree.lower_bound is None:
        return ""
    binding = tree.recipe.constraints
    claim = "proved optimal" if tree.proved_optimal else f"lower bound {tree.lower_bound:,}"
    if not proved:
        claim = "which the file claims is optimal" if tree.proved_optimal else f"with a claimed {claim}"
    return f", {claim}" + (f" among trees that {binding}" if binding else "")
