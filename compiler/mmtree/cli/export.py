"""`mmtree export`."""

import sys
from contextlib import nullcontext
from typing import Annotated, Any

import typer

from ..errors import BadInput
from ..formats.sources import load, open_source
from ..formats.targets import FORMATS, export, export_chunks, format_named
from ..tree import Unread, renamed
from .notes import showing_progress
from .options import NameOption, PaletteOption, TreeArgument, read_count


def command(
    source: TreeArgument,
    format: Annotated[
        str | None,
        typer.Option("--format", "-f", metavar="F", help=f"{', '.join(FORMATS)}.  [default: by FILE's suffix]"),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="Where to write.  [default: -, standard output]"),
    ] = None,
    name: NameOption = None,
    new_name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Give the tree this name in what is written.")
    ] = None,
    palette: PaletteOption = None,
    compact: Annotated[
        bool, typer.Option("--compact", help="Write a C header for the smallest chips: far smaller, but slower.")
    ] = False,
    depth: Annotated[str | None, typer.Option(metavar="N|all", help="Write only the first N guesses, in text.")] = None,
) -> None:
    """Write a tree in another format.

    A SQLite file gains the tree, or has the tree of that name replaced.

    \b
    Examples:
      mmtree export classic/minimax --format paths
      mmtree export classic/minimax -o solver.h
      mmtree export super/optimal --compact -o solver.h
      mmtree export classic/minimax -o trees.sqlite --as knuth
    """
    if output in (None, "-") and format is None:
        raise BadInput(f"add -o FILE, or --format with one of {', '.join(FORMATS)}")
    if output is None and not (named := format_named(format or "")).writer:
        raise BadInput(f"{named.name} is not text: add -o FILE.{named.name}")
    options: dict[str, Any] = {"palette": palette, "compact": compact, "depth": read_count(depth)}
    with showing_progress():
        if name is not None and not isinstance(open_source(source, name).nodes, Unread):
            raise BadInput(f"--name picks a tree of a SQLite file, which {source} is not: to rename the tree, use --as")
        tree = renamed(load(source, name), new_name)
        if output is not None and output != "-":
            export(tree, output, format=format, **options)
            return
    # Progress would be drawn into the text.
    with nullcontext() if sys.stdout.isatty() else showing_progress():
        sys.stdout.buffer.writelines(export_chunks(tree, format or "", **options))
