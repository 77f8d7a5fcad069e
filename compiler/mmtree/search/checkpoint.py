"""A search's frontier in a file, so that it can be killed and resumed.

The file is a msgpack map of KIND (the version), `search` and `rules` (the flags and the game's name, which a resumed
search must match), `crc` (of `frontier`), and `frontier`, which is `bin` holding a map of:

    best, fallback              subtrees: the best of the passes that have ended, and one to write until there is one
    max_guesses                 nil while there is no limit, or the least is not yet known
    widths                      of the passes that are left, where nil tries every guess; nil before the first
    worst_case, narrow, proof   nil or a subproblem: the search for any tree within a limit, this pass, and the proof
    openings                    nil, or the only openings that this pass has left to try; it is written as nil
    effort                      the work of the passes that have ended, in about microseconds

A subproblem is a map of its `lower_bound`, its `best` subtree, whether that is `solved`, and whether it is `divided`
into a task a guess. Its present iteration has a `target`, and the guesses `tried`. It counts its `effort` in all, its
`earlier_effort` before this iteration, and the `last_effort` of the one before. Its `branches` are the guesses that
took more than one task, each as [guess, [rank, entry, subproblems]].

A subtree is [total, rank, outline], where the lower rank wins a tie, and a total of 2³⁰ stands for no tree. An outline
is as in kernel/interface.py, with the guess's number in the machine's byte order.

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

from ..errors import Infeasible
from ..game import Rules
from ..kernel import kernel_for
from ..kernel.interface import ENTRY, UNWINNABLE, entry, subtrees_of
from ..recipe import Recipe
from ..run import Run
from .frontier import INHERITED, Branch, Frontier, Subproblem, Subtree

KIND = "mmtree-checkpoint"
VERSION = 2
SAVE_SECONDS = 2
# A search that ends sooner than this leaves no file that nobody asked for.
AUTOSAVE_SECONDS = 10
SAVED_FIELDS = ("lower_bound", "solved", "divided", "target", "effort", "earlier_effort", "last_effort")
ROOTS = ("worst_case", "narrow", "proof")


def checkpoint_for(run: Run, rules: Rules, recipe: Recipe, task: str = "") -> "Checkpoint | None":
    if run.checkpoint is None:
        return None if run.autosaves is None else Checkpoint(run, rules, recipe, task)
    # Now, so that a search does not learn too late that it cannot be saved.
    with draft_for(run.checkpoint, "checkpoint"):
        return Checkpoint(run, rules, recipe, task)


class Checkpoint:
    """A file that nobody has asked for is started late, and announced."""

    def __init__(self, run: Run, rules: Rules, recipe: Recipe, task: str):
        self._rules, self._recipe = rules, recipe
        self._search = f"{shlex.join([*rules.flags, *recipe.flags])} {task}".rstrip()
        # The digits keep it apart from another search's file, and from any that a person would name.
        own = f"{rules.name}-{recipe.name}-{crc32(self._search.encode()):08x}.checkpoint"
        self._path = own if run.checkpoint is None else os.fspath(run.checkpoint)
        self._autosaves = run.autosaves if run.checkpoint is None else None
        is_late = run.checkpoint is None and not os.path.exists(own)
        self._due = self._start = time.monotonic() + (AUTOSAVE_SECONDS if is_late else 0)
        # Whether the last save worked, or None before the first.
        self.is_saved: bool | None = None

    def load(self) -> Frontier | None:
        """None if there is no file yet. Raises Infeasible for one that is not this search's."""
        if not os.path.exists(self._path) or not os.path.getsize(self._path):
            return None
        try:
            with open(self._path, "rb") as file:
                document = msgpack.unpackb(file.read())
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
            openings = fields.pop("openings")
            frontier = self._from_version_1(openings, **fields) if version == 1 else _read_frontier(fields)
            if openings is not None and frontier.widths:
                self._keep_to(openings, frontier)
        except Infeasible:
            raise
        except (ValueError, KeyError, TypeError, msgpack.UnpackException) as error:
            raise self._refusal("is not a checkpoint, or is damaged") from error
        self._announce(f"the search resumes from {self._path}: remove that to start afresh")
        return frontier

    def save(self, frontier: Frontier) -> None:
        """If the file cannot be written, it only warns: a search's tree is worth more than its checkpoint."""
        if (started := time.monotonic()) < self._start:
            return
        body = msgpack.packb(vars(frontier) | {"openings": None}, default=_plain)
        document = {KIND: VERSION, "search": self._search, "rules": self._rules.name, "crc": crc32(body)}
        try:
            write_atomically(self._path, [msgpack.packb(document | {"frontier": body})], "checkpoint")
            self.is_saved = True
            self._announce(f"the search is saved in {self._path}, from which the same command resumes")
        except OSError as error:
            if self.is_saved is not False:
                fault = f"the checkpoint {self._path} cannot be saved ({error.strerror}); the search goes on without it"
                warnings.warn(fault, RuntimeWarning, stacklevel=1)
            self.is_saved = False
        # A large file is saved less often, so that saving stays a small share of the time.
        self._due = started + min(30, max(SAVE_SECONDS, 100 * (time.monotonic() - started)))

    def save_if_due(self, frontier: Frontier) -> None:
        if time.monotonic() >= self._due:
            self.save(frontier)

    def _announce(self, news: str) -> None:
        if self._autosaves is not None and self._path not in self._autosaves:
            self._autosaves.add(self._path)
            warnings.warn(news, stacklevel=1)

    def _refusal(self, fault: str) -> Infeasible:
        return Infeasible(f"{self._path} {fault}: remove it, or give `checkpoint` another file")

    def _from_version_1(self, openings: Any, best: Any, widths: Any, parts: Any) -> Frontier:
        """Version 1 kept the best tree, the openings that a pass had left, and the parts of the first of them."""
        total, leader, first, subtrees = best
        tree = Subtree(total, INHERITED, b"".join([first, *(outline for _, _, outline in subtrees)]))
        frontier = Frontier(tree, max_guesses=self._recipe.max_guesses, widths=list(widths))
        if parts:
            slack = total - self._rules.secret_count - sum(part["lower_bound"] for part in parts)
            rank = INHERITED if openings[0] == leader else (0, -1)
            first = entry(openings[0], 0, 0, not self._rules.why_no_secret(self._rules.spell(openings[0])))
            branch = Branch(rank, first, [_part_of_version_1(slack, **part) for part in parts])
            _present_pass(frontier).branches[openings[0]] = branch
        return frontier

    def _keep_to(self, left: tuple[int, ...], frontier: Frontier) -> None:
        """Begin the pass's last iteration, in which all openings but these have been dealt with."""
        # It imports numpy, which most searches do without.
        from ..kernel.symmetry import openings

        root, best = _present_pass(frontier), frontier.best
        every = openings(self._rules, kernel_for(self._rules).secrets(), self._recipe.allowed).tolist()
        root.target, root.tried = min(UNWINNABLE, best.total + 1), set(every) - set(left)
        if best.guess is not None and best.guess not in left:
            parts = [Subproblem(each.total, each, solved=True) for each in map(Subtree.of, subtrees_of(best.outline))]
            root.branches[best.guess] = Branch(INHERITED, best.outline[: ENTRY.size], parts)


def _present_pass(frontier: Frontier) -> Subproblem:
    name = "narrow" if frontier.widths and frontier.widths[0] else "proof"
    root: Subproblem = getattr(frontier, name) or Subproblem(0, frontier.best, divided=True)
    setattr(frontier, name, root)
    return root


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
    fields.update(trees | roots, widths=None if fields["widths"] is None else list(fields["widths"]))
    return Frontier(**fields)


def _read_subproblem(best: Any, tried: Any, branches: Any, **fields: Any) -> Subproblem:
    problem = Subproblem(best=Subtree(*best), tried=set(tried), **fields)
    for guess, (rank, first, parts) in branches:
        problem.branches[guess] = Branch(rank, first, [_read_subproblem(**part) for part in parts])
    return problem
