"""`mmtree build`."""

import os
from typing import Annotated

import typer

from ..errors import BadInput, Infeasible
from ..formats.targets import check_target, store
from ..kernel import NUMPY, kernel_name
from ..recipe import STRATEGIES, recipe_for
from ..run import Run
from ..search.building import SearchFailed, build_tree
from ..tree import Tree, renamed
from .app import in_flags
from .notes import note, showing_progress
from .options import RECIPE_FLAGS, Flags, JsonOption, RuleFlags, RunFlags, rules_from, takes_flags, usual_strategy
from .output import print_figures, print_json

HELP_HEADINGS = {"game": "The game", "strategy": "The strategy", "time_limit": "Long searches", "output": "The output"}


@takes_flags
def command(
    *,
    rule_flags: RuleFlags,
    strategy: Annotated[
        str | None, typer.Option(metavar="S", help=f"{', '.join(STRATEGIES)}.  [default: entropy]")
    ] = None,
    try_openings: Annotated[
        bool, typer.Option("--try-openings", help="Build from each class of first guess, and keep the best.")
    ] = False,
    recipe_flags: Annotated[Flags, " ".join(RECIPE_FLAGS)],
    run_flags: RunFlags,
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
    rules, run = rules_from(rule_flags), Run(**run_flags, autosaves=set())
    if "first" in recipe_flags:
        # The reader is slow to import, and most builds do without it.
        from ..notation.codes import read_code

        recipe_flags["first"] = read_code(recipe_flags["first"], rules, echo=note)
    recipe = recipe_for(rules, strategy or usual_strategy(recipe_flags), **recipe_flags)
    # Before the work, so that a long search is not lost to a typo.
    check_target(path := output or f"{rules.name}-{recipe.name}.msgpack", name)
    if run.checkpoint and os.path.realpath(run.checkpoint) == os.path.realpath(path):
        raise BadInput(f"the checkpoint and the tree would be the same file, {path}: give --checkpoint or -o another")
    if kernel_name() == NUMPY:
        note("note: building on the slow NumPy path; mmtree is far quicker if installed with GCC, Clang or MinGW-w64")

    def write(tree: Tree) -> None:
        # With --try-openings, the tree's name says which opening won.
        with showing_progress():
            saved = store(renamed(tree, name), output or tree.name.replace("/", "-") + ".msgpack")
        if tree.finished:
            run.remove_autosaves()
        print_figures(saved.tree, as_json, path=saved.path)

    try:
        with showing_progress():
            tree = build_tree(rules, recipe, run, try_openings)
    except Infeasible as refusal:
        if refusal.proved:
            run.remove_autosaves()
        if isinstance(refusal, SearchFailed) and refusal.tree:
            write(refusal.tree)
        elif as_json:
            print_json({"error": in_flags(refusal), "proved": refusal.proved})
        raise
    write(tree)
