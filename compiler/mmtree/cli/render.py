"""`mmtree render`."""

import re
import sys
from typing import Annotated, Any

import typer

from mmtree_lookup.render import draw
from mmtree_lookup.render.style import Theme

from ..errors import BadInput
from ..formats.sources import open_source
from ..game import Turn, spell_turn
from ..notation.codes import read_secret
from ..recipe import flag_words
from .notes import note
from .options import HistoryArgument, NameOption, PaletteOption, TreeArgument, read_count
from .request import history_from, refuse_options

FitOption = Annotated[
    str | None, typer.Option("--fit", metavar="WIDTH", help="Lay the picture out for a width: 85mm, 3.3in or 600px.")
]
BareOption = Annotated[bool, typer.Option("--bare", help="Leave out the heading, the frame and the ground.")]
ThemeOption = Annotated[Theme, typer.Option("--theme", help="With auto, an SVG follows the page that shows it.")]


def command(
    tree: TreeArgument,
    history: HistoryArgument = None,
    depth: Annotated[str | None, typer.Option(metavar="N|all", help="How many levels to draw.  [default: 2]")] = None,
    secret: Annotated[str | None, typer.Option(metavar="CODE", help="Draw the game against this secret.")] = None,
    overview: Annotated[bool, typer.Option("--overview", help="Draw the shape of a whole tree of any size.")] = False,
    sheet: Annotated[bool, typer.Option("--sheet", help="Draw one page to play from, as deep as fits.")] = False,
    top: Annotated[
        str | None, typer.Option(metavar="N|all", help="Draw each node's N largest branches. 0 draws a --secret alone.")
    ] = None,
    fit: FitOption = None,
    bare: BareOption = False,
    theme: ThemeOption = "light",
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
      mmtree render classic/minimax --fit 85mm --bare -o figure.pdf
      mmtree render classic/minimax --sheet -o knuth.pdf
    """
    if (depth is not None or sheet) + (secret is not None) + overview > 1:
        raise BadInput(f"{'--sheet' if sheet else '--depth'}, --secret and --overview are different views: choose one")
    levels, branches = read_count(depth), read_count(top)
    refuse_options(tree)
    opened = open_source(tree, name)
    turns = history_from(history, opened.rules, palette)
    secret = None if secret is None else read_secret(secret, opened.rules, palette, note)
    view: dict[str, Any] = {"sheet": sheet, "depth": levels, "secret": secret, "overview": overview, "top": branches}
    view |= {"fit": fit, "bare": bare, "theme": theme}
    output = output or _file_name(opened.name, turns, view)
    picture = draw(opened.book, turns, palette=palette, title=opened.name if title is None else title, **view)
    if output == "-":
        sys.stdout.buffer.write(picture.to_bytes("svg"))
    else:
        picture.save(output)
        print(output)


def _file_name(name: str, turns: list[Turn], view: dict[str, Any]) -> str:
    """Pictures of different views have files of their own."""
    flags = flag_words({flag: value for flag, value in view.items() if value is not False and value != "light"})
    # Without its misses, one wordle reply would take the file of another.
    history = [spell_turn(turn).replace("-", "_") for turn in turns[:6]]
    words = re.findall(r"\w+", " ".join([name[:50], *history, *flags]))
    return ("-".join(words) or "tree") + ".svg"
