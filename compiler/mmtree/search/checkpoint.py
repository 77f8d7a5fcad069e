"""A search's frontier in a file, so that it can be killed and resumed.

The file is a msgpack map of KIND (the version), `search` and `rules` (the flags and the game's name, which a resumed
search must match), `crc` (of `frontier`), and `frontier`, which is `bin` holding a map of:

    best, fallback              subtrees: the best of the passes that have ended, and one to write until there is one
    max_guesses                 nil while there is no limit, or the least is not yet known
    widths                      of the passes that are left, where nil tries every guess; nil before the first
    worst_case, narrow, proof   nil or a subproblem: the search for any tree within a limit, this pass, and the proof
    openings                    nil, or the only openings that this pass has left to try
    effort                      the work of the passes that have ended, in about microseconds

A subproblem is a map of its `lower_bound`, its `best` subtree, whether that is `solved`, and whether it is `divided`
into a task a guess. Its present step has a `target`, and the guesses `tried`. It counts its `effort` in all, its
`earlier_effort` before this step, and the `last_effort` of the step before. Its `branches` are the guesses that took
more than one task, each as [guess, [rank, entry, subproblems]].

A subtree is [total, rank, outline], where the lower rank wins a tie, and a total of 2³⁰ stands for no tree. An outline
is as in kernel/outline.py, with the guess's number in the machine's byte order.

In version 1, `best` is [total, opening, entry, subtrees]. Its `parts`, one for each reply to the first of `openings`,
have a `lower_bound`, a `best` subtree, the guesses `tried`, and whether they are `done`.
"""

import os
import shlex
import time
import warnings
from binascii import crc32
from typing import Any

import msgpack

from mmtree_lookup.atomic import draft_for, write_atomically
from mmtree_lookup.files import open_plain

from ..errors import Infeasible
from ..game import Rules
from ..kernel.interface import UNWINNABLE
from ..kernel.outline import entry
from ..recipe import Recipe
from .frontier import INHERITED, Branch, Frontier, Subproblem, Subtree

KIND = "mmtree-checkpoint"
VERSION = 2
SAVE_SECONDS = 2
SAVED_FIELDS = ("lower_bound", "solved", "divided", "target", "effort", "earlier_effort", "last_effort")
ROOTS = ("worst_case", "narrow", "proof")


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], rules: Rules, recipe: Recipe, task: str = ""):
        self._path, self._rules, self._recipe = os.fspath(path), rules, recipe
        self._search = f"{shlex.join([*rules.flags, *recipe.flags])} {task}".rstrip()
        self._due = 0.0
        self._failing = False
        # Now, so that a search does not learn too late that it cannot be saved.
        with draft_for(path):
            pass

    def load(self) -> Frontier | None:
        """None if there is no file yet. Raises Infeasible for one that is not this search's."""
        if not os.path.exists(self._path) or not os.path.getsize(self._path):
            return None
        if not (file := open_plain(self._path)):
            raise self._refusal("is a database, not a checkpoint")
        try:
            with file:
                document = msgpack.unpackb(file.readall())
            version = document[KIND]
            if version not in (1, VERSION):
                raise self._refusal(f"has format version {version}, which needs a newer mmtree")
            if document["crc"] != crc32(document["frontier"]):
                raise self._refusal("is damaged")
            if document["search"] != self._search:
                raise self._refusal(f"belongs to another search ({document['search']})")
            if document.get("rules", self._rules.name) != self._rules.name:
                raise self._refusal("belongs to a search with other lists")
            fields = msgpack.unpackb(document["frontier"], use_list=False)
            return self._from_version_1(**fields) if version == 1 else _read_frontier(fields)
        except Infeasible:
            raise
        except (ValueError, KeyError, TypeError, msgpack.UnpackException) as error:
            raise self._refusal("is not a checkpoint, or is damaged") from error

    def save(self, frontier: Frontier) -> None:
        """If the file cannot be written, it only warns: a search's tree is worth more than its checkpoint."""
        started = time.monotonic()
        body = msgpack.packb(vars(frontier), default=_plain)
        document = {KIND: VERSION, "search": self._search, "rules": self._rules.name, "crc": crc32(body)}
        try:
            write_atomically(self._path, [msgpack.packb(document | {"frontier": body})])
            self._failing = False
        except OSError as error:
            if not self._failing:
                fault = f"the checkpoint {self._path} cannot be saved ({error.strerror}); the search goes on without it"
                warnings.warn(fault, RuntimeWarning, stacklevel=1)
            self._failing = True
        # A large file is saved less often, so that saving stays a small share of the time.
        self._due = started + min(30, max(SAVE_SECONDS, 100 * (time.monotonic() - started)))

    def save_if_due(self, frontier: Frontier) -> None:
        if time.monotonic() >= self._due:
            self.save(frontier)

    def _refusal(self, fault: str) -> Infeasible:
        return Infeasible(f"{self._path} {fault}: give `checkpoint` another file")

    def _from_version_1(self, best: Any, widths: Any, openings: Any, parts: Any) -> Frontier:
        """Version 1 kept the best tree, the openings that a pass had left, and the parts of the first of them."""
        total, leader, first, subtrees = best
        tree = Subtree(total, INHERITED, b"".join([first, *(outline for _, _, outline in subtrees)]))
        frontier = Frontier(tree, max_guesses=self._recipe.max_guesses, widths=list(widths))
        frontier.openings = None if openings is None else list(openings)
        if parts:
            root = Subproblem(0, tree, divided=True)
            slack = total - self._rules.secret_count - sum(part["lower_bound"] for part in parts)
            rank = INHERITED if openings[0] == leader else (0, -1)
            first = entry(openings[0], 0, 0, not self._rules.why_no_secret(self._rules.spell(openings[0])))
            root.branches[openings[0]] = Branch(rank, first, [_part_of_version_1(slack, **part) for part in parts])
            setattr(frontier, "narrow" if widths[0] else "proof", root)
        return frontier


def _part_of_version_1(slack: int, lower_bound: int, best: Any, tried: Any, done: bool) -> Subproblem:
    subtree = Subtree(*best)
    part = Subproblem(lower_bound, subtree, solved=done and subtree.total <= lower_bound < UNWINNABLE)
    if tried and not done and slack >= 0:
        # Those guesses were tried with a limit no lower than this target gives them.
        part.divided, part.tried = True, set(tried) - {-1}
        part.target = min(subtree.total, lower_bound + slack) + 1
    return part


def _plain(value: object) -> object:
    if isinstance(value, Branch):
        return value.rank, value.entry, value.parts
    assert isinstance(value, Subproblem)
    fields = {name: getattr(value, name) for name in SAVED_FIELDS}
    return fields | {"best": value.best, "tried": sorted(value.tried), "branches": list(value.branches.items())}


def _read_frontier(fields: dict[str, Any]) -> Frontier:
    trees = {name: Subtree(*fields[name]) for name in ("best", "fallback")}
    roots = {name: fields[name] and _read_subproblem(**fields[name]) for name in ROOTS}
    lists = {name: None if fields[name] is None else list(fields[name]) for name in ("widths", "openings")}
    fields.update(trees | roots | lists)
    return Frontier(**fields)


def _read_subproblem(best: Any, tried: Any, branches: Any, **fields: Any) -> Subproblem:
    problem = Subproblem(best=Subtree(*best), tried=set(tried), **fields)
    for guess, (rank, first, parts) in branches:
        problem.branches[guess] = Branch(rank, first, [_read_subproblem(**part) for part in parts])
    return problem
