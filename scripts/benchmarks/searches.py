"""Proofs beside mmstrat's and the published optima, and lookahead beside the best published totals."""

import sys
from functools import partial
from pathlib import Path

from .timing import THREADS, hardware, medians, options, print_head, print_row, run_build, run_mmstrat

# Flags, the published least total, and mmstrat's name for the game if it is to be timed.
OPTIMA = [
    ("--game classic", 5625, "p4c6r"),  # Koyama and Lai 1993
    ("--colors 7", 11228, "p4c7r"),  # Ville 2013
    ("--game bulls-and-cows", 26274, "p4c10n"),  # mmstrat
    ("--colors 8", 20471, None),  # this and the next: arfst23/Mastermind
    ("--colors 8 --max-guesses 6", 20473, None),
]
# Flags, and the best published total that we found.
UNSOLVED = [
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
        beside = [f"{theirs[0].seconds:.2f} s", f"{theirs[0].seconds / ours.seconds:.1f}"] if theirs else ["-", "-"]
        print_row(f"`{flags}`", f"{published:,}", f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f}", *beside)


def lookaheads() -> None:
    print_head("`--strategy lookahead`", "total", "best published", "lower bound", "time", "MB")
    for flags, published in UNSOLVED:
        ours = run_build(f"{flags} --strategy lookahead")
        totals = (f"{total:,}" for total in (ours.figures["total"], published, ours.figures["lower_bound"]))
        print_row(f"`{flags}`", *totals, f"{ours.seconds:.0f} s", f"{ours.megabytes:.0f}")


def main() -> None:
    peer, runs, large = options(__doc__, 3, "lookahead on the unsolved games")
    print(f"{hardware()}; whole commands, {THREADS} threads on each side")
    if not peer:
        print("No --peer was given, so the totals are checked and the times stand alone.")
    proofs(peer, runs)
    if large:
        lookaheads()


if __name__ == "__main__":
    main()
