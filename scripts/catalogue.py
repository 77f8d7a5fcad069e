"""Rebuild the catalogue in trees/.

python scripts/catalogue.py                        the trees that take seconds
python scripts/catalogue.py --slow                 the long searches too, which take hours
python scripts/catalogue.py --sqlite all.sqlite    and put every tree in one database
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import mmtree
from mmtree.game import GAMES
from mmtree.recipe import DEFAULT_SAMPLE, ONE_STEP_STRATEGIES
from mmtree.strategies import SCORING_STRATEGIES

FOLDER = Path(__file__).parents[1] / "trees" / "mmtree_trees"


class Entry(NamedTuple):
    name: str
    options: dict[str, Any]
    slow: bool = False

    def build(self) -> mmtree.Tree:
        rules = mmtree.Rules.named(self.name.partition("/")[0])
        return replace(mmtree.build(rules, **self.options), name=self.name)


ENTRIES = [
    *(Entry(f"{game}/{strategy}", {"strategy": strategy}) for game in GAMES for strategy in ONE_STEP_STRATEGIES),
    *(Entry(f"super/{s}-sampled", {"strategy": s, "sample": DEFAULT_SAMPLE}) for s in SCORING_STRATEGIES),
    *(Entry(f"{game}/optimal", {"strategy": "optimal"}) for game in ("classic", "no-repeats", "hit-and-blow")),
    *(Entry(f"{game}/optimal", {"strategy": "optimal"}, slow=True) for game in ("blanks", "bulls-and-cows")),
    Entry("classic/optimal-within-5", {"strategy": "optimal", "max_guesses": 5}),
    Entry("super/lookahead", {"strategy": "lookahead", "first": "11223", "width": 64}, slow=True),
    Entry("super/optimal", {"strategy": "optimal"}, slow=True),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slow", action="store_true", help="rebuild the long searches too")
    parser.add_argument("--sqlite", metavar="FILE", help="also put every tree in this database")
    arguments = parser.parse_args()
    for entry in ENTRIES:
        path = FOLDER / f"{entry.name}.msgpack"
        if arguments.slow or not entry.slow or not path.exists():
            path.parent.mkdir(exist_ok=True)
            mmtree.save(entry.build(), path)
        tree = mmtree.load(path)
        mmtree.verify(tree)
        if arguments.sqlite:
            mmtree.save(tree, arguments.sqlite)
        print(f"{tree.name:<32}{tree.total:>9,}", flush=True)


if __name__ == "__main__":
    main()
