"""Wordle trees as whole commands, beside alex1770/wordle. Each has one thread, and the times are CPU times."""

import argparse
import re
import sys
from functools import partial
from pathlib import Path

from .timing import Run, hardware, medians, print_head, print_row, run, run_mmtree

# Our flags, the peer's, and whether both must reach the same total. One guess a node is chosen otherwise by each.
CASES = [
    ("--strategy entropy", "-n1 -N1", False),
    ("--strategy optimal --first SALET", "-w salet", True),
    ("--strategy optimal --first SALET --hard --max-guesses 6", "-H -w salet", True),
    ("--strategy lookahead --width 10", "-n10", True),
]


def peer_total(done: Run) -> int:
    return int(re.findall(r"Best first guess score\s*=\s*(\d+)", done.output)[-1])


def compare(peer: Path | None, secrets: Path, guesses: Path, runs: int) -> None:
    rules = "--feedback", "wordle", "--secrets", secrets, "--guesses", guesses, "--jobs", 1
    print_head("`mmtree build`", "total", "time", "MB", "the peer", "total", "time", "MB", "ratio")
    for flags, peer_flags, same_total in CASES:
        cases = {"ours": partial(run_mmtree, "build", *rules, *flags.split())}
        if peer:
            cases["theirs"] = partial(run, peer.resolve(), "-a", guesses, "-h", secrets, *peer_flags.split())
        ours, *others = medians(cases, runs).values()
        total, beside = ours.figures["total"], ["-"] * 5
        if "optimal" in flags and not ours.figures["proved_optimal"]:
            sys.exit(f"{flags} proved nothing: {ours.output}")
        for theirs in others:
            if same_total and total != peer_total(theirs):
                sys.exit(f"{flags} totals {total:,}, and the peer's {peer_flags} totals {peer_total(theirs):,}")
            ratio = theirs.cpu_seconds / ours.cpu_seconds
            beside = [f"`{peer_flags}`", *cells(peer_total(theirs), theirs), f"{ratio:.1f}"]
        print_row(f"`{flags}`", *cells(total, ours), *beside)


def cells(total: int, done: Run) -> tuple[str, str, str]:
    return f"{total:,}", f"{done.cpu_seconds:.2f} s", f"{done.megabytes:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--secrets", type=Path, required=True, help="the answers, one a line, in lower case")
    parser.add_argument("--guesses", type=Path, required=True, help="every legal word, in the same form")
    parser.add_argument("--peer", type=Path, help="a binary of alex1770/wordle that is already built")
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of")
    arguments = parser.parse_args()
    print(hardware())
    compare(arguments.peer, arguments.secrets.resolve(), arguments.guesses.resolve(), arguments.runs)


if __name__ == "__main__":
    main()
