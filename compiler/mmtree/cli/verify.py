"""`mmtree verify`."""

from dataclasses import replace
from typing import Annotated

import typer

from ..errors import BadInput, Infeasible
from ..formats import load, verify
from ..search.run import Run
from ..tree import Tree
from .app import in_flags
from .interruptions import interruptible
from .notes import showing_progress
from .options import (
    CacheSizeOption,
    CheckpointOption,
    JobsOption,
    JsonOption,
    NameOption,
    SchedulerOption,
    TimeLimitOption,
    TreeArgument,
)
from .output import print_json
from .report import print_figures

REPLAYED = "every game was replayed, and every secret is found"


def command(
    source: TreeArgument,
    name: NameOption = None,
    prove: Annotated[bool, typer.Option("--prove", help="Also prove that no tree totals less.")] = False,
    time_limit: TimeLimitOption = None,
    checkpoint: CheckpointOption = None,
    cache_size: CacheSizeOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play every secret through a tree, and check its guesses and figures.

    The scoring shares no code with the builder's. Only --prove repeats a proof of optimality, among the trees that
    the recipe allows. The exit status is 1 if the tree is unsound, or if --prove finds a better one or is cut short.

    \b
    Examples:
      mmtree verify classic/optimal --prove
      mmtree verify trees.sqlite --name classic/entropy
    """
    run = Run(time_limit, checkpoint, jobs, scheduler, cache_size).checked()
    if not prove and (given := [argument for argument, value in run._asdict().items() if value is not None]):
        raise BadInput(f"`{given[0]}` is for the search of --prove: add that")
    with showing_progress():
        tree = load(source, name)
        verify(tree)
    if prove:
        tree = _proved(tree, run, as_json)
    checked = {"verified": True, "proof_repeated": prove} if as_json else {"verified": _what_was_checked(tree, prove)}
    print_figures(tree, as_json, proved=prove, **checked)


def _proved(tree: Tree, run: Run, as_json: bool) -> Tree:
    from ..search.proving import Unproved, prove

    try:
        with interruptible(), showing_progress():
            prove(tree, run)
    except Infeasible as failure:
        if as_json and isinstance(failure, Unproved):
            figures = {"total": tree.total, "better_total": failure.better_total, "lower_bound": failure.lower_bound}
            print_json({"error": in_flags(failure), "verified": True, "proof_repeated": False} | figures)
        raise
    return replace(tree, lower_bound=tree.total, proved_optimal=True)


def _what_was_checked(tree: Tree, proved: bool) -> str:
    if proved:
        trees = "such tree" if tree.recipe.constraints else "tree"
        return f"{REPLAYED}; a search has proved that no {trees} totals less"
    if tree.lower_bound is None:
        return REPLAYED
    claim = ("optimality" if tree.proved_optimal else "the lower bound") + " and the least max" * tree.recipe.least_max
    return f"{REPLAYED}; the proof of {claim} was not repeated" + (": --prove does that" if tree.proved_optimal else "")
