"""`build`: check the options, pick the workers and the search, and pack the result."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..errors import BadInput, Infeasible
from ..game import Rules, as_rules
from ..kernel import Position, kernel_for
from ..progress import Listener, Progress, listener, report, reporting_to
from ..recipe import Recipe, recipe_for
from ..run import Run
from ..tree import Tree
from ..tree.layout import pack
from .one_step import Growth, seconds_for
from .workers import workers_for

# A longer build is slow to reach 1%, so its progress starts with a forecast.
LONG_BUILD_SECONDS = 600


class SearchFailed(Infeasible):
    """A search could not go on. It has its best `tree` so far."""

    def __init__(self, message: str, tree: Tree | None = None):
        super().__init__(message)
        self.tree = tree


def build(
    rules: Rules | str,
    strategy: str | Callable[[tuple[int, ...]], Any] = "entropy",
    *,
    first: str | None = None,
    consistent: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    exhaustive: bool = False,
    width: int | None = None,
    max_guesses: int | str | None = None,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Listener | None = None,
    try_openings: bool = False,
    cache_size: int | None = None,
    hard: bool = False,
) -> Tree:
    """Compile a strategy into a tree. The arguments are the flags of `mmtree build`.

        build(Rules(pegs=4, colors=6), "minimax").total    # 5801

    `strategy` may also be any function of a guess's part sizes. The guess with the least value is played.
    `progress` is called with a `Progress` as the build goes. A `lookahead` or `optimal` search that meets its
    time limit, or Ctrl-C, returns its best tree so far. Raises BadInput or Infeasible.
    """
    rules = as_rules(rules)
    recipe = recipe_for(rules, strategy, first, consistent, sample, seed, exhaustive, width, max_guesses, hard)
    with reporting_to(progress):
        return build_tree(rules, recipe, Run(time_limit, checkpoint, cache_size, jobs, scheduler), try_openings)


def build_tree(rules: Rules, recipe: Recipe, run: Run, try_openings: bool = False) -> Tree:
    if recipe.is_one_step:
        run.refuse_search_options(recipe.strategy)
    return _best_of_openings(rules, recipe, run) if try_openings else _build(rules, recipe, run)


def _build(rules: Rules, recipe: Recipe, run: Run) -> Tree:
    name, deadline = f"{rules.name}/{recipe.name}", run.deadline()
    kernel = kernel_for(rules)
    root = Position(kernel.secrets())
    if recipe.is_one_step:
        with workers_for(run, kernel) as workers:
            seconds = seconds_for(rules, recipe) / workers.count
            start = Progress("building", 0, seconds_left=seconds if seconds > LONG_BUILD_SECONDS else None)
            outline = Growth(workers, kernel, root, recipe).run(lambda done: report(replace(start, done=done)))
        tree = Tree(name, rules, replace(recipe, custom=None), pack(rules, outline))
        if recipe.max_guesses and tree.max > recipe.max_guesses:
            raise Infeasible(
                f"the {recipe.strategy} tree needs {tree.max} guesses, not {recipe.max_guesses}; "
                "it is not proved that no tree does better: try `strategy=lookahead` or `strategy=optimal`"
            )
        return tree

    from .checkpoint import checkpoint_for
    from .least_total import LeastTotal, Outcome

    def tree_of(outcome: Outcome) -> Tree:
        proved = outcome.finished and recipe.strategy == "optimal"
        facts = pack(rules, outcome.best.outline), outcome.lower_bound, proved, outcome.finished
        return Tree(name, rules, replace(recipe, max_guesses=outcome.max_guesses), *facts)

    saved = checkpoint_for(run, rules, recipe)
    with workers_for(run, kernel) as workers:
        search = LeastTotal(workers, kernel, root, recipe, run.cache_bytes(rules), saved)
        try:
            return tree_of(search.run(deadline))
        except (Infeasible, MemoryError) as error:
            # The cluster or the memory gave out. That need not cost the caller the best tree.
            if outcome := search.outcome():
                raise SearchFailed(str(error) or "out of memory", tree_of(outcome)) from error
            raise


def _best_of_openings(rules: Rules, recipe: Recipe, run: Run) -> Tree:
    """The tree with the least total, and then the least maximum. Its `openings` has the totals of all."""
    reason = "is for one tree, and `try_openings` builds one from each opening: drop either"
    run.refuse("time_limit checkpoint", reason)
    if recipe.first:
        raise BadInput(f"`first` {reason}")
    if recipe.least_max:
        raise BadInput("`max_guesses=least` tries every opening already: drop `try_openings`")
    # It imports numpy, which most builds do without.
    from ..kernel.symmetry import openings

    guesses = openings(rules, kernel_for(rules).secrets(), recipe.allowed).tolist()
    totals: dict[str, int | None] = {}
    best: Tree | None = None
    proved, outer = True, listener()

    def tell(progress: Progress) -> None:
        share = progress.done if recipe.is_one_step else 0
        outer(Progress(f"trying {len(guesses):,} openings", (len(totals) + share) / len(guesses)))

    for guess in map(rules.spell, guesses):
        try:
            with reporting_to(tell):
                tree = _build(rules, replace(recipe, first=guess), run)
        except Infeasible as refusal:
            if not recipe.max_guesses:
                raise
            totals[guess], proved = None, proved and refusal.proved
            continue
        if tree.finished or not best:
            totals[guess] = tree.total
            best = tree if not best or (tree.total, tree.max) < (best.total, best.max) else best
        if not tree.finished:
            # The best tree may be a finished one, but the work is not done, so its checkpoints must stay.
            if run.autosaves:
                run.autosaves.clear()
            break
    if not best:
        claim = "this is proved for every tree" if proved else "it is not proved that no other tree does"
        wins = f"always wins within {recipe.max_guesses} guesses"
        raise Infeasible(f"under {recipe.strategy}, no opening gives a tree that {wins}; {claim}", proved=proved)
    return replace(best, openings=totals)
