"""`mmtree import`."""

from typing import Annotated

import typer

from ..formats.targets import check_target, store
from .notes import showing_progress
from .options import JsonOption, RuleFlags, rules_from, takes_flags
from .output import print_figures


@takes_flags
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A strategy as paths or JSON; - is standard input.")],
    rule_flags: RuleFlags,
    output: Annotated[str, typer.Option("-o", "--output", metavar="FILE", help="A .msgpack or .sqlite file.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The tree's name.  [default: GAME/FILE]")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Turn a strategy that was made elsewhere into a tree.

    FILE has one whole game a line, as in `1122=1,0 1344=0,1 3526=4,0` or `1122,1344,3526`. It can also be mmtree's own
    JSON export, which states its rules. A false or incomplete strategy is refused.

    \b
    Examples:
      mmtree import knuth.paths -o knuth.msgpack
      mmtree import - --game bulls-and-cows -o trees.sqlite --name mine
    """
    # It imports numpy, which `mmtree --help` should not wait for.
    from ..formats.importing import import_paths

    check_target(output, name)
    with showing_progress():
        tree = import_paths(file, rules_from(rule_flags) if rule_flags else None, name)
        saved = store(tree, output)
    print_figures(saved.tree, as_json, proved=False, path=saved.path)
