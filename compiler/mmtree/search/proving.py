"""`verify`, and with it the proof that no tree within a tree's recipe totals less."""

import os
from binascii import crc32
from dataclasses import replace
from typing import Any

from ..errors import Infeasible
from ..formats.sources import Source, as_tree
from ..kernel import Position, kernel_for
from ..kernel.interface import entry
from ..progress import Listener, reporting_to
from ..recipe import Recipe
from ..run import Run
from ..tree import Tree
from .checkpoint import checkpoint_for
from .frontier import Subtree
from .least_total import LeastTotal
from .workers import workers_for


class Unproved(Infeasible):
    """A tree with a `better_total` was found, or else the proof was cut short at a `lower_bound`."""

    def __init__(self, message: str, better_total: int | None = None, lower_bound: int | None = None):
        super().__init__(message)
        self.better_total, self.lower_bound = better_total, lower_bound


def verify(
    tree: Tree | Source,
    *,
    prove: bool = False,
    time_limit: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Listener | None = None,
    cache_size: int | None = None,
) -> dict[str, Any]:
    """Play every secret, and check all that the tree says of itself. Only `prove` checks that no tree totals less.

        verify("classic/optimal", prove=True)["total"]    # 5625

    Gives the tree's figures. Raises BadTree, or Infeasible if the proof finds a better tree or is cut short.
    """
    with reporting_to(progress):
        return verified(as_tree(tree), prove, Run(time_limit, checkpoint, cache_size, jobs, scheduler)).figures


def verified(tree: Tree, prove: bool, run: Run) -> Tree:
    """The tree, with what has been proved of it."""
    # It imports numpy, which `mmtree --help` should not wait for.
    from ..tree.verify import verify

    if not prove:
        run.refuse("time_limit checkpoint cache_size jobs scheduler", "is for the search of `prove`: add that")
    verify(tree)
    return _proved(tree, run) if prove else tree


def _proved(tree: Tree, run: Run) -> Tree:
    """Of the tree's recipe, only the constraints count."""
    rules, own, outline = tree.rules, tree.recipe, _outline(tree)
    recipe = Recipe("optimal", own.first and tree.packed.first, max_guesses=own.max_guesses, least_max=own.least_max)
    recipe, kernel, deadline = recipe.allowing(own.allowed), kernel_for(rules), run.deadline()
    # The checkpoint of a build, or of another tree's proof, would start from other totals.
    task = f"to prove {tree.total} of the tree {crc32(outline):08x}"
    saved = checkpoint_for(run, rules, recipe, task)
    with workers_for(run, kernel) as workers:
        search = LeastTotal(workers, kernel, Position(kernel.secrets()), recipe, run.cache_bytes(rules), saved)
        best, lower_bound, finished, _ = search.challenge(Subtree.of(outline), deadline)
    is_too_deep = own.least_max and best.max < tree.max
    if not (finished or is_too_deep or best.total < tree.total):
        remedy = "give it more time, and a `checkpoint` to resume from"
        if saved and saved.is_saved:
            remedy = "the same command goes on with it"
        fault = f"the proof of {tree.total:,} was cut short at a lower bound of {lower_bound:,}: {remedy}"
        raise Unproved(fault, lower_bound=lower_bound)
    run.remove_autosaves()
    if is_too_deep:
        raise Unproved(f"{tree.name} does not have the least max: a tree always wins within {best.max} guesses")
    if best.total < tree.total:
        fault = f"{tree.name} is not optimal: it totals {tree.total:,}, and another tree totals {best.total:,}"
        raise Unproved(fault, best.total, lower_bound)
    return replace(tree, lower_bound=tree.total, proved_optimal=True)


def _outline(tree: Tree) -> bytes:
    rules = tree.rules
    nodes = (([rules.scoring.index(reply) for _, reply in history], node) for history, node in tree.walk())
    return b"".join(
        entry(rules.number(node.guess), len(replies), replies[-1] if replies else 0, node.could_be_secret)
        for replies, node in sorted(nodes, key=lambda each: each[0])
    )
