"""Build a tree from each class of first guess, and keep the best."""

from collections.abc import Callable
from dataclasses import replace

from ..errors import Infeasible
from ..game import Rules
from ..kernel import kernel_for
from ..kernel.symmetry import openings
from ..progress import Progress, listener, reporting_to
from ..recipe import Recipe
from ..tree import Tree


def best_of_openings(rules: Rules, recipe: Recipe, build: Callable[[Recipe], Tree]) -> Tree:
    """The tree with the least total, and then the least maximum. Its `openings` has the totals of all."""
    guesses = list(map(rules.spell, openings(rules, kernel_for(rules).secrets(), recipe.allowed).tolist()))
    report = listener()
    totals: dict[str, int | None] = {}
    best: Tree | None = None
    proved = True

    def tell(progress: Progress) -> None:
        share = progress.done if recipe.is_one_step else 0
        report(Progress(f"trying {len(guesses):,} openings", (len(totals) + share) / len(guesses)))

    for guess in guesses:
        try:
            with reporting_to(tell):
                tree = build(replace(recipe, first=guess))
        except Infeasible as refusal:
            if not recipe.max_guesses:
                raise
            totals[guess], proved = None, proved and refusal.proved
            continue
        if not tree.finished and best:
            break
        totals[guess] = tree.total
        if not best or (tree.total, len(tree.distribution)) < (best.total, len(best.distribution)):
            best = tree
        if not tree.finished:
            break
    if not best:
        claim = "this is proved for every tree" if proved else "it is not proved that no other tree does"
        wins = f"always wins within {recipe.max_guesses} guesses"
        raise Infeasible(f"under {recipe.strategy}, no opening gives a tree that {wins}; {claim}", proved=proved)
    return replace(best, openings=totals)
