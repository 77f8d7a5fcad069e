"""Rebuild the catalogue in trees/.

python scripts/catalogue.py                        the trees that take seconds
python scripts/catalogue.py --slow                 the long searches too
python scripts/catalogue.py --sqlite all.sqlite    and put every tree in one database
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import mmtree
from mmtree.recipe import DEFAULT_SAMPLE, ONE_STEP_STRATEGIES, SCORING_STRATEGIES
from mmtree.rules import GAMES

FOLDER = Path(__file__).parents[1] / "trees" / "mmtree_trees"


class Entry(NamedTuple):
    game: str
    name: str
    options: dict[str, Any]
    slow: bool = False

    @property
    def path(self) -> Path:
        return FOLDER / self.game / f"{self.name}.msgpack"

    def build(self) -> mmtree.Tree:
        return mmtree.build(mmtree.Rules.named(self.game), **self.options)


ENTRIES = [
    *(Entry(game, strategy, {"strategy": strategy}) for game in GAMES for strategy in ONE_STEP_STRATEGIES),
    *(Entry("super", f"{s}-sampled", {"strategy": s, "sample": DEFAULT_SAMPLE}) for s in SCORING_STRATEGIES),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slow", action="store_true", help="rebuild the long searches too")
    parser.add_argument("--sqlite", metavar="FILE", help="also put every tree in this database")
    arguments = parser.parse_args()
    for entry in ENTRIES:
        if arguments.slow or not entry.slow:
            entry.path.parent.mkdir(exist_ok=True)
            mmtree.save(entry.build(), entry.path, name=f"{entry.game}/{entry.name}")
        tree = mmtree.load(entry.path)
        mmtree.verify(tree)
        if arguments.sqlite:
            mmtree.save(tree, arguments.sqlite)
        print(f"{tree.name:<32}{tree.total:>9,}", flush=True)


if __name__ == "__main__":
    main()
