"""`mmtree list`."""

from typing import Annotated

import typer

from ..formats.sources import open_all, open_catalogue
from .options import JsonOption
from .output import fixed, print_json, print_table


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE.sqlite]", help="List this file's trees.", show_default=False)
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the prebuilt trees, or those of a SQLite file.

    Mean and max count guesses. Size is a tree's bytes as a .msgpack file.

    \b
    Examples:
      mmtree list
      mmtree list trees.sqlite
    """
    trees = open_catalogue() if file is None else open_all(file)
    if as_json:
        print_json([tree.figures | {"size": tree.size} for tree in trees])
        return
    rows = [(tree.label, fixed(tree.mean, 4), len(tree.distribution), tree.size) for tree in trees]
    print_table([["name", "mean", "max", "size"], *rows])
