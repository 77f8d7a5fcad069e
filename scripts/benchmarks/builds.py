"""One-step builds, beside mmstrat or else beside mmtree's own scalar path. The times are CPU times on one thread."""

import argparse
import os
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import mmtree
from mmtree.kernel import NUMPY, kernel_name, kernel_names

from .timing import Run, hardware, medians, print_head, print_row, run_build, run_mmstrat

MMSTRAT_NAMES = {"minimax": "minmax", "entropy": "entropy", "expected-size": "minavg", "most-parts": "parts"}
MMSTRAT_GAMES = {"super": "p5c8r", "bulls-and-cows": "p4c10n"}


def build(game: str, strategy: str, kernel: str = "") -> Run:
    with patch.dict(os.environ, MMTREE_KERNEL=kernel or kernel_name()):
        start = time.process_time()
        mmtree.build(game, strategy, jobs=1)
        return Run(0, cpu_seconds=time.process_time() - start)


def baseline(peer: Path | None, game: str, strategy: str) -> Run:
    return run_mmstrat(peer, MMSTRAT_GAMES[game], MMSTRAT_NAMES[strategy]) if peer else build(game, strategy, "scalar")


def compare_strategies(peer: Path | None, runs: int) -> None:
    times = "mmstrat" if peer else "`scalar`", "`build()`", "ratio", "whole command", "ratio"
    print_head("game", "strategy", *times, "MB, ours / theirs")
    for game, strategy in [*(("super", name) for name in MMSTRAT_NAMES), ("bulls-and-cows", "minimax")]:
        cases = {
            "theirs": partial(baseline, peer, game, strategy),
            "ours": partial(build, game, strategy),
            "command": partial(run_build, f"--game {game} --strategy {strategy}"),
        }
        theirs, ours, command = medians(cases, runs).values()
        cells = [f"{theirs.cpu_seconds:.2f} s"]
        for run in ours, command:
            cells += [f"{run.cpu_seconds:.3f} s", f"{theirs.cpu_seconds / run.cpu_seconds:.1f}"]
        memory = f"{command.megabytes:.0f} / " + (f"{theirs.megabytes:.0f}" if peer else "-")
        print_row(f"`{game}`", strategy, *cells, memory)


def compare_kernels(runs: int) -> None:
    results = medians(
        {name: partial(build, "super", "minimax", name) for name in kernel_names() if name != NUMPY}, runs
    )
    print_head("kernel", *(f"`{name}`" for name in results))
    speeds = (results["scalar"].cpu_seconds / result.cpu_seconds for result in results.values())
    print_row("speed on 5×8 minimax", *(f"{speed:.0f}" for speed in speeds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="an mmstrat binary that is already built")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the median of")
    arguments = parser.parse_args()
    print(hardware())
    compare_strategies(arguments.peer, arguments.runs)
    compare_kernels(arguments.runs)


if __name__ == "__main__":
    main()
