"""Redraw every picture in docs/pictures/, or in the folder given."""

import sys
from functools import partial
from pathlib import Path

from mmtree import Rules, build, load
from mmtree.strategies import SCORING_STRATEGIES
from mmtree_lookup import render

WORDS = "cart, crab, dart, drab, grab, part, star, tarp, trap"


def pictures() -> dict[str, render.Picture]:
    draw, chart = partial(render.draw, theme="auto"), partial(render.chart, theme="auto")
    knuth, title = load("classic/minimax").book, "Knuth's strategy for Mastermind"
    trees = {strategy: load(f"classic/{strategy}") for strategy in SCORING_STRATEGIES}
    drawn = {
        "knuth": draw(knuth, title=title),
        "knuth-sheet": draw(knuth, sheet=True, title=title),
        "knuth-subtree": draw(knuth, [("1122", (1, 0)), ("1344", (0, 1))], depth="all", title=title),
        "knuth-game": draw(knuth, secret="3632", title=title),
        "knuth-board": draw(knuth, secret="3632", top=0, fit="85mm", bare=True),
        "super-overview": draw(load("super/minimax").book, overview=True, title="super/minimax"),
        "words": draw(build(Rules(secrets=WORDS, feedback="wordle")).book, title="Nine words"),
        "strategies": chart({tree.name: tree.distribution for tree in trees.values()}),
    }
    for strategy, tree in trees.items():
        drawn[f"{strategy}-overview"] = draw(tree.book, overview=True, title=tree.name)
    return drawn


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures().items():
        picture.save(folder / f"{name}.svg")
        print(folder / f"{name}.svg")
