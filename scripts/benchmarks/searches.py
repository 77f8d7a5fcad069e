"""Proofs beside mmstrat's and the published optima, and lookahead beside the best published totals."""

import argparse
import sys
from functools import partial
from pathlib import Path

from .timing import hardware, medians, print_head, print_row, run_build, run_mmstrat

# Flags, the published least total, and mmstrat's name for the game if it is to be timed.
OPTIMA = [
    ("--game classic", 5625, "p4c6r"),  # Koyama and Lai 1993
    ("--colors 7", 11228, "p4c7r"),  # Ville 2013
    ("--game bulls-and-cows", 26274, None),  # mmstrat, in several minutes
    ("--colors 8", 20471, None),  # this and the next: arfst23/Mastermind
    ("--colors 8 --max-guesses 6", 20473, None),
]
# Flags, and the best published total that we found.
LARGE = [
    ("--pegs 5 --colors 8", 179_274),  # supermastermind/playonline
    ("--pegs 6 --colors 6 --width 2", 242_465),  # mmstrat
    ("--pegs 5 --colors 10 --width 2", 610_748),  # this and the next: mikemag/Mastermind
    ("--pegs 6 --colors 8 --width 1", 1_560_667),
]


def proofs(peer: Path | None, runs: int) -> None:
    print_head("`--strategy optimal`", "total", "time", "MB", "mmstrat", "ratio")
    for flags, published, game in OPTIMA:
        cases = {"ours": partial(run_build, f"{flags} --strategy optimal")}
        if peer and game:
            cases["theirs"] = partial(run_mmstrat, peer, game, "optimal")
        ours, *theirs = medians(cases, runs).values()
        if (ours.figures["total"], ours.figures["proved_optimal"]) != (published, True):
            sys.exit(f"{flags} should be proved to total {published}: {ours.output}")
        beside = (
            [f"{theirs[0].cpu_seconds:.2f} s", f"{theirs[0].cpu_seconds / ours.cpu_seconds:.1f}"]
            if theirs
            else ["-", "-"]
        )
        print_row(f"`{flags}`", f"{published:,}", f"{ours.cpu_seconds:.2f} s", f"{ours.megabytes:.0f}", *beside)


def lookaheads() -> None:
    print_head("`--strategy lookahead`", "total", "best published", "lower bound", "time", "MB")
    for flags, published in LARGE:
        ours = run_build(f"{flags} --strategy lookahead")
        totals = (f"{total:,}" for total in (ours.figures["total"], published, ours.figures["lower_bound"]))
        print_row(f"`{flags}`", *totals, f"{ours.cpu_seconds:.1f} s", f"{ours.megabytes:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="an mmstrat binary that is already built")
    parser.add_argument("--runs", type=int, default=3, help="how many runs of a proof to take the median of")
    parser.add_argument("--large", action="store_true", help="add lookahead on large games, which takes minutes")
    arguments = parser.parse_args()
    print(f"{hardware()}; CPU times on one thread")
    proofs(arguments.peer, arguments.runs)
    if arguments.large:
        lookaheads()


if __name__ == "__main__":
    main()
