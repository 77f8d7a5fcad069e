"""`mmtree build`."""

from pathlib import Path
from typing import Annotated

import typer

from ..formats import save
from ..rules import Rules
from ..search import build
from .options import JsonOption, takes_rules
from .report import print_figures


@takes_rules
def command(
    rules: Rules,
    strategy: Annotated[str, typer.Option()] = "entropy",
    output: Annotated[Path | None, typer.Option("-o", "--output")] = None,
    as_json: JsonOption = False,
) -> None:
    """Compile a strategy into a tree, and save it.

    \b
    Examples:
      mmtree build --strategy entropy --colors 6 --pegs 4
    """
    tree = build(rules, strategy)
    output = output or Path(tree.name.replace("/", "-") + ".msgpack")
    save(tree, output)
    print_figures(tree, as_json, path=str(output))
