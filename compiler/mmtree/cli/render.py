"""`mmtree render`."""

import re
import sys
from typing import Annotated

import typer

from mmtree_lookup.render import draw
from mmtree_lookup.render.trees import UNSET

from ..errors import BadInput
from ..formats import open_source
from ..formats.pictures import drawing
from ..game import Turn, spell_turn
from ..notation.codes import read_secret
from .notes import note
from .options import HistoryArgument, NameOption, TreeArgument
from .typed import TAKES_REPLIES, PaletteOption, history_from, read_depth, refuse_options

CONTEXT = TAKES_REPLIES


def command(
    tree: TreeArgument,
    history: HistoryArgument = None,
    depth: Annotated[str | None, typer.Option(metavar="N|all", help="How many levels to draw.  [default: 2]")] = None,
    secret: Annotated[str | None, typer.Option(metavar="CODE", help="Draw the game against this secret.")] = None,
    overview: Annotated[bool, typer.Option("--overview", help="Draw the shape of a whole tree of any size.")] = False,
    sheet: Annotated[bool, typer.Option("--sheet", help="Draw one page to play from, as deep as fits.")] = False,
    palette: PaletteOption = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A title in place of the tree's name.")] = None,
    name: NameOption = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="A .svg, .png, .pdf or .dot file, or - to print SVG."),
    ] = None,
) -> None:
    """Draw a tree, or the part of it that follows HISTORY.

    Without -o, writes an SVG file named for the tree and the view. Prints the file's path.

    \b
    Examples:
      mmtree render classic/minimax -o knuth.svg
      mmtree render classic/minimax 1122=1,0 --depth 3
      mmtree render classic/minimax --secret 3632 -o game.png
      mmtree render super/minimax --overview
      mmtree render classic/minimax --sheet -o knuth.pdf
    """
    if (depth is not None or sheet) + (secret is not None) + overview > 1:
        raise BadInput(f"{'--sheet' if sheet else '--depth'}, --secret and --overview are different views: choose one")
    levels = UNSET if depth is None else read_depth(depth)
    refuse_options(tree)
    opened = open_source(tree, name)
    turns = history_from(history, opened.rules, palette)
    secret = None if secret is None else read_secret(secret, opened.rules, palette, note)
    title = title or opened.name
    view = f"depth-{levels}" if depth else f"secret-{secret}" if secret else "overview" * overview
    output = output or _file_name(opened.name, turns, "sheet " * sheet + view)
    with drawing():
        picture = draw(
            opened.book,
            turns,
            depth=levels,
            secret=secret,
            overview=overview,
            sheet=sheet,
            palette=palette,
            title=title,
        )
        if output == "-":
            sys.stdout.buffer.write(picture.to_bytes("svg"))
        else:
            picture.save(output)
            print(output)


def _file_name(name: str, turns: list[Turn], view: str) -> str:
    # Without its misses, one wordle reply would take the file of another.
    history = [spell_turn(turn).replace("-", "_") for turn in turns[:6]]
    words = re.findall(r"\w+", " ".join([name[:50], *history, view]))
    return ("-".join(words) or "tree") + ".svg"
