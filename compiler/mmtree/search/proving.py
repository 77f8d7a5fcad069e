"""Repeat a proof: show that no tree within a tree's recipe totals less."""

from binascii import crc32

from ..errors import Infeasible
from ..kernel import kernel_for
from ..kernel.outline import entry
from ..recipe import Recipe
from ..tree import Tree
from . import tasks
from .checkpoint import Checkpoint
from .frontier import Subtree
from .least_total import LeastTotal
from .run import Run


class Unproved(Infeasible):
    """A tree with a `better_total` was found, or else the proof was cut short at a `lower_bound`."""

    def __init__(self, message: str, better_total: int | None = None, lower_bound: int | None = None):
        super().__init__(message)
        self.better_total, self.lower_bound = better_total, lower_bound


def prove(tree: Tree, run: Run) -> None:
    """For a tree that is verified. Of its recipe, only the constraints count. Raises Unproved or Infeasible."""
    rules, own, outline = tree.rules, tree.recipe, _outline(tree)
    recipe = Recipe("optimal", own.first and tree.packed.first, max_guesses=own.max_guesses, least_max=own.least_max)
    recipe, kernel, deadline = recipe.allowing(own.allowed), kernel_for(rules), run.deadline()
    # The checkpoint of a build, or of another tree's proof, would start from other totals.
    task = f"to prove {tree.total} of the tree {crc32(outline):08x}"
    saved = None if run.checkpoint is None else Checkpoint(run.checkpoint, rules, recipe, task)
    with run.workers(kernel) as workers:
        search = LeastTotal(workers, kernel, tasks.start(kernel), recipe, run.cache_bytes(rules), saved)
        best, lower_bound, finished, _ = search.challenge(Subtree.of(outline), deadline)
    if best.max < tree.max and own.least_max:
        raise Unproved(f"{tree.name} does not have the least max: a tree always wins within {best.max} guesses")
    if best.total < tree.total:
        fault = f"{tree.name} is not optimal: it totals {tree.total:,}, and another tree totals {best.total:,}"
        raise Unproved(fault, best.total, lower_bound)
    if not finished:
        remedy = "the same command goes on with it" if saved else "give it more time, and a `checkpoint` to resume from"
        fault = f"the proof of {tree.total:,} was cut short at a lower bound of {lower_bound:,}: {remedy}"
        raise Unproved(fault, lower_bound=lower_bound)


def _outline(tree: Tree) -> bytes:
    rules = tree.rules
    nodes = (([rules.scoring.index(reply) for _, reply in history], node) for history, node in tree.walk())
    return b"".join(
        entry(rules.number(node.guess), len(replies), replies[-1] if replies else 0, node.could_be_secret)
        for replies, node in sorted(nodes, key=lambda each: each[0])
    )
