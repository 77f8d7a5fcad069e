"""How long the whole `mmtree next` command takes, on the tree and off it, beside a Typer command that does nothing."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mmtree
from mmtree.kernel import kernel_name

EMPTY = "import typer\n\ntyper.run(lambda: None)\n"
MMTREE = "from mmtree.cli import main\n\nmain()\n"
TREE = "super/minimax"
BASELINE = "empty Typer command"
ON_TREE = "5x8 on the tree, by catalogue name"


def commands(folder: Path) -> dict[str, tuple[list[str], str | None]]:
    """Each case's command, and the source that its answer must name."""
    empty, script, file = folder / "empty.py", folder / "script.py", folder / "tree.msgpack"
    empty.write_text(EMPTY)
    script.write_text(MMTREE)
    tree = mmtree.load(TREE)
    mmtree.save(tree, file)
    opening = f"{tree.book.root().guess}=1,1"

    def ask(*arguments: str) -> list[str]:
        return [sys.executable, str(script), "next", *arguments, "--json"]

    return {
        BASELINE: ([sys.executable, str(empty)], None),
        ON_TREE: (ask(TREE, opening), "tree"),
        "5x8 on the tree, from a file": (ask(str(file), opening), "tree"),
        "5x8 off the tree, another opening": (ask(TREE, "12345=0,2"), "computed"),
        "5x8 off the tree, a poor opening": (ask(TREE, "11111=0,0"), "computed"),
        "5x8 off the tree, two turns": (ask(TREE, "11112=0,0", "33445=0,1"), "computed"),
        "5x8 off the tree, little symmetry": (ask(TREE, "12345=0,2", "23167=0,2"), "computed"),
    }


def seconds(command: list[str], source: str | None) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    elapsed = time.perf_counter() - start
    if source and json.loads(done.stdout)["source"] != source:
        raise RuntimeError(f"{command} did not answer from {source!r}")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        cases = commands(Path(folder))
        # The cases take turns, so that a busy moment slows them alike. The first round only warms the caches.
        rounds = [{name: seconds(*case) for name, case in cases.items()} for _ in range(runs + 1)][1:]
    medians = {name: statistics.median(times[name] for times in rounds) for name in cases}
    print(f"mmtree next, whole command, median of {runs} runs, {kernel_name()} kernel")
    print(f"{'':36}{'ms':>6}{'× empty':>10}{'× on the tree':>15}")
    for name, median in medians.items():
        print(f"{name:36}{median * 1000:6.0f}{median / medians[BASELINE]:10.2f}{median / medians[ON_TREE]:15.2f}")


if __name__ == "__main__":
    main()
