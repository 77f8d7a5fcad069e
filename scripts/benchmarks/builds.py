"""One-step builds, beside mmstrat or else beside mmtree's own scalar path."""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest.mock import patch

import mmtree
from mmtree.kernel import kernel_name, kernel_names
from mmtree_lookup import Node

from .timing import THREADS, Run, hardware, medians, print_head, print_row, run_build, run_mmstrat

MMSTRAT_NAMES = {"minimax": "minmax", "entropy": "entropy", "expected-size": "minavg", "most-parts": "parts"}


def build(rules: mmtree.Rules, strategy: str, jobs: int = THREADS, kernel: str = "") -> Run:
    with patch.dict(os.environ, MMTREE_KERNEL=kernel or kernel_name()):
        start = time.perf_counter()
        mmtree.build(rules, strategy, jobs=jobs)
        return Run(time.perf_counter() - start)


def baseline(peer: Path | None, rules: mmtree.Rules, strategy: str, threads: int = THREADS) -> Run:
    if peer:
        return run_mmstrat(peer, f"p{rules.pegs}c{rules.colors}r", MMSTRAT_NAMES[strategy], threads)
    return build(rules, strategy, threads, "scalar")


def pairs(node: Node, guesses: int) -> int:
    """The pairs that a search with no short cuts would score. mmtree rules most of them out unscored."""
    return node.remaining * guesses + sum(pairs(child, guesses) for _, child in node.children() if child.remaining > 2)


def compare_strategies(peer: Path | None, runs: int) -> None:
    rules = mmtree.Rules.named("super")
    times = "baseline", "`build()`", "ratio", "whole command", "ratio"
    print_head("5×8", *times, "pairs a second", "MB, ours / theirs")
    for strategy in MMSTRAT_NAMES:
        cases = {
            "theirs": partial(baseline, peer, rules, strategy),
            "ours": partial(build, rules, strategy),
            "command": partial(run_build, f"--game super --strategy {strategy}"),
        }
        theirs, ours, command = medians(cases, runs).values()
        rate = pairs(mmtree.build(rules, strategy).book.root(), rules.guess_count) / ours.seconds
        print_row(
            strategy,
            f"{theirs.seconds:.2f} s",
            *(
                cell
                for run in (ours, command)
                for cell in (f"{run.seconds:.3f} s", f"{theirs.seconds / run.seconds:.1f}")
            ),
            f"{rate / 1e9:.0f} billion",
            f"{command.megabytes:.0f} / " + (f"{theirs.megabytes:.0f}" if peer else "-"),
        )


def separate_builds(rules: mmtree.Rules, strategy: str) -> Run:
    """A whole build on each thread. They share nothing, so this shows the most that the machine can give."""
    start = time.perf_counter()
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda _: mmtree.build(rules, strategy, jobs=1), range(THREADS)))
    return Run((time.perf_counter() - start) / THREADS)


def compare_threads(runs: int) -> None:
    rules = mmtree.Rules(pegs=5, colors=10)
    print_head("5×10, `build()`", "1 thread", f"{THREADS} threads", "ratio", "ratio for separate builds")
    for strategy in MMSTRAT_NAMES:
        cases = {str(jobs): partial(build, rules, strategy, jobs) for jobs in (1, THREADS)}
        results = medians({**cases, "separate": partial(separate_builds, rules, strategy)}, runs)
        alone, together, separate = (run.seconds for run in results.values())
        print_row(strategy, f"{alone:.3f} s", f"{together:.3f} s", f"{alone / together:.2f}", f"{alone / separate:.2f}")


def compare_kernels(peer: Path | None, runs: int) -> None:
    rules = mmtree.Rules.named("super")
    cases = {name: partial(build, rules, "minimax", 1, name) for name in kernel_names() if name != "numpy"}
    results = medians({"baseline": partial(baseline, peer, rules, "minimax", 1), **cases}, runs)
    print_head("5×8 minimax, one thread", "time", "ratio")
    for name, result in results.items():
        print_row(name, f"{result.seconds:.3f} s", f"{results['baseline'].seconds / result.seconds:.1f}")


def compare_small_game(peer: Path, runs: int) -> None:
    cases = {
        "theirs": partial(run_mmstrat, peer, "p4c10n", "minmax"),
        "ours": partial(build, mmtree.Rules.named("bulls-and-cows"), "minimax"),
        "command": partial(run_build, "--game bulls-and-cows --strategy minimax"),
    }
    print_head("small game", "baseline", "`build()`", "whole command")
    print_row("Bulls and Cows, minimax", *(f"{run.seconds:.3f} s" for run in medians(cases, runs).values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="an mmstrat binary that is already built")
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of")
    arguments = parser.parse_args()
    peer, runs = arguments.peer, arguments.runs
    print(f"{hardware()}; {THREADS} threads on each side")
    print(
        "The baseline is "
        + ("mmstrat, as a whole command." if peer else "our own scalar path, as no --peer was given.")
    )
    compare_strategies(peer, runs)
    # The ratio is small beside the noise of a short run, so it needs more of them.
    compare_threads(4 * runs)
    compare_kernels(peer, runs)
    if peer:
        compare_small_game(peer, runs)


if __name__ == "__main__":
    main()
