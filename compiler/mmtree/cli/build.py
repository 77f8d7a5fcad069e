"""`mmtree build`."""

import os
from contextlib import closing
from typing import Annotated, Any

import typer

from ..errors import BadInput, Infeasible
from ..formats import check_target, save
from ..formats.targets import renamed
from ..game import Rules
from ..kernel import NUMPY, kernel_name
from ..recipe import DEFAULT_WIDTH, STRATEGIES, recipe_for
from ..search import build
from ..search.building import SearchFailed
from ..tree import Tree
from .app import in_flags
from .interruptions import interruptible
from .notes import ProgressLine, note, showing_progress
from .options import (
    CacheSizeOption,
    CheckpointOption,
    ConsistentOption,
    HardOption,
    JobsOption,
    JsonOption,
    MaxGuessesOption,
    SchedulerOption,
    TimeLimitOption,
    number_or_word,
    takes_rules,
    usual_strategy,
)
from .output import print_json
from .report import note_kept, print_figures

HELP_HEADINGS = {"game": "The game", "strategy": "The strategy", "time_limit": "Long searches", "output": "The output"}


@takes_rules
def command(
    rules: Rules,
    strategy: Annotated[
        list[str] | None, typer.Option(metavar="S", help=f"{', '.join(STRATEGIES)}.  [default: entropy]")
    ] = None,
    first: Annotated[str | None, typer.Option(metavar="CODE", help="Open with this guess.")] = None,
    try_openings: Annotated[
        bool, typer.Option("--try-openings", help="Build from each class of first guess, and keep the best.")
    ] = False,
    consistent: ConsistentOption = False,
    hard: HardOption = False,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Weigh only N secrets and N legal guesses at each node.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="K", help="Seed the draws of a sample, or of random.  [default: 0]")
    ] = None,
    exhaustive: Annotated[
        bool, typer.Option("--exhaustive", help="Weigh every guess, even past 1,048,576 legal guesses.")
    ] = False,
    width: Annotated[
        int | None,
        typer.Option(metavar="W", help=f"Guesses that lookahead searches at each node.  [default: {DEFAULT_WIDTH}]"),
    ] = None,
    max_guesses: MaxGuessesOption = None,
    time_limit: TimeLimitOption = None,
    checkpoint: CheckpointOption = None,
    cache_size: CacheSizeOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="FILE", help="A .msgpack or .sqlite file.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The tree's name.  [default: GAME/STRATEGY]")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Compile a strategy into a tree, and save it.

    Without -o, the file is named for the rules and the strategy, such as classic-entropy.msgpack.

    \b
    Examples:
      mmtree build --strategy entropy --colors 6 --pegs 4
      mmtree build --game super --strategy minimax --sample 100 -o trees.sqlite
      mmtree build --strategy optimal --max-guesses least
    """
    if strategy and strategy[1:]:
        given = " and ".join(strategy)
        raise BadInput(
            f"--strategy is repeated ({given}), but a tree has one: build each, or compare with `mmtree table`"
        )
    most = number_or_word(max_guesses)
    chosen = strategy[0] if strategy else usual_strategy(most)
    if first is not None:
        # The reader is slow to import, and most builds do without it.
        from ..notation.codes import read_code

        first = read_code(first, rules, echo=note)
    options: dict[str, Any] = {"first": first, "consistent": consistent, "sample": sample, "seed": seed}
    options |= {"exhaustive": exhaustive, "width": width, "max_guesses": most, "hard": hard}
    # Before the work, so that a long search is not lost to a typo.
    path = output or f"{rules.name}-{recipe_for(rules, chosen, **options).name}.msgpack"
    check_target(path, name)
    if checkpoint and _same_file(checkpoint, path):
        raise BadInput(f"the checkpoint and the tree would be the same file, {path}: give --checkpoint or -o another")
    if kernel_name() == NUMPY:
        note("note: building on the slow NumPy path; mmtree is far quicker if installed with GCC, Clang or MinGW-w64")
    options |= {"time_limit": time_limit, "checkpoint": checkpoint, "cache_size": cache_size}
    options |= {"jobs": jobs, "scheduler": scheduler, "try_openings": try_openings}

    def write(tree: Tree) -> None:
        # With --try-openings, the tree's name says which opening won.
        target = output or tree.name.replace("/", "-") + ".msgpack"
        tree = renamed(tree, name)
        with showing_progress():
            kept = save(tree, target)
        if kept:
            note_kept(kept, tree, target)
        print_figures(kept or tree, as_json, path=target)

    with interruptible():
        try:
            with closing(ProgressLine()) as progress:
                tree = build(rules, chosen, **options, progress=progress)
        except Infeasible as refusal:
            if isinstance(refusal, SearchFailed) and refusal.tree:
                write(refusal.tree)
            elif as_json:
                print_json({"error": in_flags(refusal), "proved": refusal.proved})
            raise
        write(tree)


def _same_file(one: str, other: str) -> bool:
    both_exist = os.path.exists(one) and os.path.exists(other)
    return os.path.samefile(one, other) if both_exist else os.path.realpath(one) == os.path.realpath(other)
