"""Large builds, hard positions and big files, beside a GPU's published times, and an earlier release if one is given.

The earlier release must give the same tree, or the same guess and total.
"""

import argparse
import hashlib
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import mmtree

from .timing import Run, hardware, medians, print_head, print_row, run

THREADS = 2
# The game, strategy and opening of mikemag/Mastermind, its seconds on an RTX 4090, and its total where that is ours
# too. Its entropy breaks ties otherwise.
GPU = [
    ("5×8", "entropy", None, 0.018, None),
    ("6×8", "entropy", "112233", 0.42, None),
    ("7×7", "entropy", "1122334", 3.0, None),
    ("7×8", "entropy", "1122334", 14.5, None),
    ("5×15", "minimax", "11234", 3.4, 5_856_117),
    ("6×10", "minimax", "112345", 4.0, 6_737_187),
    ("6×12", "minimax", "112345", 23.6, 21_946_721),
    ("8×5", "minimax", "11122334", 1.0, 2_281_524),
    ("8×6", "minimax", "11122334", 14.9, 10_658_126),
]
BUILDS = {
    "8×5 minimax": "--pegs 8 --colors 5 --strategy minimax --first 11122334",
    "8×6 minimax": "--pegs 8 --colors 6 --strategy minimax --first 11122334 --exhaustive",
    "8×5": "--pegs 8 --colors 5",
    "9×4": "--pegs 9 --colors 4",
    "5×8, `black-only`": "--game super --feedback black-only",
    "5×8, `each-peg`": "--game super --feedback each-peg",
    "5×8, `wordle`": "--game super --feedback wordle",
    "5×6, proved": "--pegs 5 --colors 6 --strategy optimal",
}
HARD_POSITIONS = ["11234=3,0", "32658=1,1 43141=1,1", "12345=0,2 11667=1,1"]

TREE = "tree.msgpack"
BUILD_BY_A_FUNCTION = f"import mmtree; mmtree.save(mmtree.build('super', max, jobs=1), {TREE!r})"
# As a whole command, 5×8 would mostly time Python's start.
BUILD_5X8 = f"""
import statistics, timeit, mmtree
print(statistics.median(timeit.repeat(lambda: mmtree.build("super", jobs={THREADS}), number=1, repeat=11)))
mmtree.save(mmtree.build("super"), {TREE!r})
"""


def command(*words: object) -> list[object]:
    return ["-m", "mmtree", *words]


class Comparison:
    """Each side works in a folder of its own. Ours comes first."""

    def __init__(self, baseline: Path | None, scratch: Path, runs: int):
        self._scratch, self._runs = scratch, runs
        self._pythons = {"ours": [sys.executable]}
        if baseline:
            # Without -I, the baseline could import this checkout through PYTHONPATH.
            self._pythons["baseline"] = [str(baseline.absolute()), "-I"]
        for side in self._pythons:
            (scratch / side).mkdir()

    def measure(self, words: Sequence[object], file: str | None = TREE) -> tuple[int, list[Run]]:
        """The total, and each side's run. With no file, the result is what it prints."""
        results = set()

        def run_once(side: str) -> Run:
            done = run(*self._pythons[side], *words, folder=str(self._scratch / side))
            if file:
                tree = mmtree.load(self._scratch / side / file).loaded()
                results.add((tree.total, hashlib.sha256(tree.packed.nodes).hexdigest()))
                (self._scratch / side / file).unlink()
            else:
                results.add((done.figures["total"], done.figures.get("guess")))
            return done

        runs = medians({side: partial(run_once, side) for side in self._pythons}, self._runs)
        if len(results) > 1:
            sys.exit(f"the results of {words} differ: {results}")
        return results.pop()[0], list(runs.values())

    def head(self, *titles: str) -> None:
        beside = ["baseline", "ratio", "MB"] if "baseline" in self._pythons else []
        print_head(*titles, "CPU time", "MB", *beside)

    def row(self, title: str, words: Sequence[object], file: str | None = TREE) -> None:
        total, runs = self.measure(words, file)
        print_row(title, f"{total:,}", *costs(*runs))

    def uses(self) -> None:
        self.head("on one thread", "total")
        for title, flags in BUILDS.items():
            self.row(title, command("build", *flags.split(), "--jobs", 1, "-o", TREE))
        self.row("5×8, Python's `max` as the strategy", ["-c", BUILD_BY_A_FUNCTION])
        for history in HARD_POSITIONS:
            words = command("next", "super", *history.split(), "--strategy", "optimal", "--jobs", 1, "--json")
            self.row(f"5×8, proved after `{history}`", words, None)

    def gpu(self) -> None:
        self.head("game", "strategy", "total", "the GPU", "ours", "ratio")
        for game, strategy, opening, published, published_total in GPU:
            pegs, colors = game.split("×")
            flags = f"--pegs {pegs} --colors {colors} --strategy {strategy} --first {opening} --exhaustive".split()
            words = command("build", *flags, "--jobs", THREADS, "-o", TREE) if opening else ["-c", BUILD_5X8]
            total, runs = self.measure(words)
            if published_total not in (None, total):
                sys.exit(f"{game} should total {published_total:,}, not {total:,}")
            seconds = runs[0].seconds if opening else float(runs[0].output)
            times = f"{published} s", f"{seconds:.3g} s", f"{published / seconds:.1f}"
            title = f"{strategy} from {opening}" if opening else f"{strategy}, as `build()`"
            print_row(game, title, f"{total:,}", *times, *(costs(*runs) if opening else []))

    def files(self) -> None:
        tree = mmtree.build(mmtree.Rules(pegs=6, colors=8), "entropy")
        mmtree.save(tree, packed := self._scratch / "source.msgpack")
        mmtree.save(tree, database := self._scratch / "source.sqlite")
        mmtree.export(tree, paths := self._scratch / "source.paths")
        self.head("the 6×8 entropy tree", "total")
        self.row("`export` to SQLite", command("export", packed, "-o", "tree.sqlite"), "tree.sqlite")
        self.row("`verify` from SQLite", command("verify", database, "--json"), None)
        self.row("`import` from `paths`", command("import", paths, "--pegs", 6, "--colors", 8, "-o", TREE))


def costs(ours: Run, theirs: Run | None = None) -> list[str]:
    cells = [f"{ours.cpu_seconds:.3g} s", f"{ours.megabytes:.0f}"]
    if theirs:
        ratio = theirs.cpu_seconds / ours.cpu_seconds
        cells += [f"{theirs.cpu_seconds:.3g} s", f"{ratio:.1f}", f"{theirs.megabytes:.0f}"]
    return cells


def main() -> None:
    tables = {"uses": Comparison.uses, "gpu": Comparison.gpu, "files": Comparison.files}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="the Python in which an earlier release is installed")
    parser.add_argument("--work", nargs="+", choices=tables, default=["uses"], help="each takes up to a few minutes")
    parser.add_argument("--runs", type=int, default=1, help="how many runs to take the median of")
    arguments = parser.parse_args()
    print(f"{hardware()}; {THREADS} threads, unless a table says otherwise")
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(arguments.baseline, Path(scratch), arguments.runs)
        for work in arguments.work:
            tables[work](comparison)


if __name__ == "__main__":
    main()
