"""`mmtree stats`."""

from collections import Counter
from itertools import zip_longest
from typing import Annotated, Any

import typer

from ..formats import open_all
from .options import JsonOption, NameOption
from .output import print_json, print_table


def command(
    sources: Annotated[
        list[str], typer.Argument(metavar="TREE...", help="Files, or catalogue names such as classic/minimax.")
    ],
    name: NameOption = None,
    chart: Annotated[
        str | None, typer.Option("--chart", metavar="FILE", help="Also draw the distributions, as in chart.svg.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Set the figures of several trees side by side.

    They include how many secrets each finds on each guess. A SQLite file stands for all its trees, unless --name
    picks one.

    \b
    Examples:
      mmtree stats classic/minimax classic/entropy
      mmtree stats trees.sqlite --chart chart.svg
    """
    trees = [tree.figures for source in sources for tree in open_all(source, name)]
    labels = _labels([tree["name"] for tree in trees])
    if chart is not None:
        from mmtree_lookup import render

        from ..formats.pictures import drawing

        distributions = {label: tree["distribution"] for label, tree in zip(labels, trees, strict=True)}
        with drawing():
            render.chart(distributions).save(chart)
    if as_json:
        print_json(trees)
    else:
        print_table(_rows(labels, trees))


def _labels(names: list[str]) -> list[str]:
    """Two files can hold trees of one name."""
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return labels


def _rows(labels: list[str], trees: list[dict[str, Any]]) -> list[list[str]]:
    """A row a tree, so that any number of trees fits the width of a terminal."""
    turns = range(1, max(tree["max"] for tree in trees) + 1)
    rows = [["tree", "first", "secrets", "total", "mean", "max", *(f"on {turn}" for turn in turns)]]
    for label, tree in zip(labels, trees, strict=True):
        found = ["" if count is None else f"{count:,}" for _, count in zip_longest(turns, tree["distribution"])]
        figures = f"{tree['secrets']:,}", f"{tree['total']:,}", f"{tree['mean']:.4f}", str(tree["max"])
        rows.append([label, tree["first"], *figures, *found])
    return rows
