"""`mmtree verify`."""

from typing import Annotated

import typer

from ..formats.sources import load
from ..run import Run
from ..search.proving import Unproved, verified
from ..tree import Tree
from .app import in_flags
from .notes import showing_progress
from .options import JsonOption, NameOption, RunFlags, TreeArgument, takes_flags
from .output import print_figures, print_json

REPLAYED = "every game was replayed, and every secret is found"


@takes_flags
def command(
    source: TreeArgument,
    name: NameOption = None,
    prove: Annotated[bool, typer.Option("--prove", help="Also prove that no tree totals less.")] = False,
    *,
    run_flags: RunFlags,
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
    run = Run(**run_flags, autosaves=set())
    try:
        with showing_progress():
            tree = load(source, name)
            tree = verified(tree, prove, run)
    except Unproved as failure:
        if as_json:
            figures = {"total": tree.total, "better_total": failure.better_total, "lower_bound": failure.lower_bound}
            print_json({"error": in_flags(failure), "verified": True, "proof_repeated": False} | figures)
        raise
    checked = {"verified": True, "proof_repeated": prove} if as_json else {"verified": _what_was_checked(tree, prove)}
    print_figures(tree, as_json, proved=prove, **checked)


def _what_was_checked(tree: Tree, proved: bool) -> str:
    if proved:
        trees = "such tree" if tree.recipe.constraints else "tree"
        return f"{REPLAYED}; a search has proved that no {trees} totals less"
    if tree.lower_bound is None:
        return REPLAYED
    claim = "optimality" if tree.proved_optimal else "the lower bound"
    claim += " and the least max" if tree.recipe.least_max else ""
    return f"{REPLAYED}; the proof of {claim} was not repeated" + (": --prove does that" if tree.proved_optimal else "")
