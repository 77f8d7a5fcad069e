"""`mmtree stats`."""

import glob
import os
import re
from fnmatch import fnmatchcase
from typing import Annotated

import typer

from mmtree_lookup import render

from .. import catalogue
from ..errors import BadInput
from ..formats.sources import open_all, open_catalogue
from ..tree import Tree
from .options import JsonOption
from .output import FormatOption, Rows, fixed, print_json, print_table, refuse_both
from .render import BareOption, FitOption, ThemeOption

WILDCARD = r"[*?[]"


def command(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="TREE...", help="Files, catalogue names, or patterns such as 'classic/*'."),
    ],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Which trees of a SQLite file: a name or a pattern.")
    ] = None,
    table_format: FormatOption = "text",
    chart: Annotated[
        str | None, typer.Option("--chart", metavar="FILE", help="Also draw the distributions, as in chart.svg.")
    ] = None,
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="The chart's title.")] = None,
    label: Annotated[
        list[str] | None, typer.Option("--label", metavar="TEXT", help="A tree's name in the chart: one for each tree.")
    ] = None,
    fit: FitOption = None,
    bare: BareOption = False,
    theme: ThemeOption = "light",
    as_json: JsonOption = False,
) -> None:
    """Set the figures of several trees side by side.

    They include how many secrets each finds on each guess. A SQLite file stands for all its trees, unless --name
    picks some.

    \b
    Examples:
      mmtree stats classic/minimax classic/entropy
      mmtree stats 'classic/*' --format markdown
      mmtree stats trees.sqlite --chart chart.svg --title "My trees"
    """
    refuse_both(table_format, as_json)
    if chart is None and (title, label, fit, bare, theme) != (None, None, None, False, "light"):
        raise BadInput("--title, --label, --fit, --bare and --theme are for a chart: add --chart FILE")
    trees = [tree for source in sources for tree in _matching(source, name)]
    labels = _distinct([tree.label for tree in trees])
    if chart is not None:
        if label and len(label) != len(trees):
            raise BadInput(f"--label names one tree: give it once for each of {', '.join(labels)}")
        named = dict(zip(_distinct(label) if label else labels, trees, strict=True))
        render.chart(named, title=title, fit=fit, bare=bare, theme=theme).save(chart)
    if as_json:
        print_json([tree.figures for tree in trees])
    else:
        print_table(_rows(labels, trees), table_format)


def _matching(source: str, name: str | None) -> list[Tree]:
    """A pattern stands for the catalogue's trees that match it, or if none does, for the files."""
    if os.path.exists(source) or not re.search(WILDCARD, source):
        return _named(source, name)
    if trees := [tree for tree in open_catalogue() if fnmatchcase(tree.name, catalogue.own_spelling(source))]:
        return trees
    if paths := sorted(glob.glob(source)):
        return [tree for path in paths for tree in _named(path, name)]
    raise FileNotFoundError(f"no file or catalogue tree matches {source}: check the path, or see `mmtree list`")


def _named(source: str, name: str | None) -> list[Tree]:
    if name is None or not re.search(WILDCARD, name):
        return open_all(source, name)
    trees = open_all(source)
    exact = [tree for tree in trees if tree.name == name]
    return exact or [tree for tree in trees if fnmatchcase(tree.name, name)] or open_all(source, name)


def _distinct(names: list[str]) -> list[str]:
    """Two files can hold trees of one name."""
    numbers = [names[:place].count(name) + 1 for place, name in enumerate(names)]
    return [name if number == 1 else f"{name} ({number})" for name, number in zip(names, numbers, strict=True)]


def _rows(labels: list[str], trees: list[Tree]) -> Rows:
    """A row a tree, so that any number of trees fits the width of a terminal."""
    turns = max(tree.max for tree in trees)
    headings = ["tree", "first", "secrets", "total", "mean", "max", *(f"on {turn + 1}" for turn in range(turns))]
    rows = []
    for label, tree in zip(labels, trees, strict=True):
        figures = tree.nodes.first, tree.rules.secret_count, tree.total, fixed(tree.mean, 4), tree.max
        rows.append([label, *figures, *tree.distribution, *[None] * (turns - tree.max)])
    return [headings, *rows]
