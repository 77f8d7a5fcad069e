"""How long a hint takes: on 5x8 as a whole command and in an exported runtime, and on classic with a proof."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import mmtree
from mmtree.game import spell_reply
from mmtree.kernel import kernel_name

EMPTY = "import typer\n\ntyper.run(lambda: None)\n"
MMTREE = "from mmtree.cli import main\n\nmain()\n"
TREE = "super/minimax"
BASELINE = "empty Typer command"
ON_TREE = "5x8 on the tree, by catalogue name"

# Each driver prints the CPU seconds of its first hint, which finds nothing cached or compiled, and then the hint.
DRIVERS = {
    "main.py": """
import json, sys, time
from solver import book, hint
start = time.process_time()
answer = hint(book, sys.argv[1], max_guesses=json.loads(sys.argv[2]))
print(json.dumps([time.process_time() - start, answer]))
""",
    "main.mjs": """
import { book, hint } from "./solver.mjs";
const start = process.cpuUsage(), answer = hint(book, process.argv[2], { maxGuesses: JSON.parse(process.argv[3]) });
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify([(user + system) / 1e6, answer]));
""",
}
RUNTIMES = {"Node": ["node", "main.mjs"], "Python": [sys.executable, "main.py"]}
# They leave the most secrets of all, nearly the most for a full sample, and nearly the most for none.
HARD_HISTORIES = [("11111=0,0", None), ("11112=0,1", None), ("12345=0,0", None)]
# For each tree, histories with the `max_guesses` that is asked for.
RUNTIME_CASES: dict[str, list[tuple[str, int | None]]] = {
    TREE: [*HARD_HISTORIES],
    "super/entropy": [*HARD_HISTORIES],
    # The tree in other colours, a loose limit, a tight one, and one on which the search runs out of work.
    "super/optimal": [("55678=0,2", None), ("12345=0,2", 10), ("12345=0,2", 7), ("12345=0,2", 6)],
    # The tree's own limit: the second needs the widest search, and the third cannot hold.
    "classic/optimal-within-5": [("1356=0,2", None), ("1112=1,0", None), ("1111=0,0", None)],
}

# Knuth's example, a game from the worst opening, and a long one of poor guesses.
GAMES = [
    "1122=1,0 1344=0,1 3526=1,2 1462=1,1 3632=4,0",
    "1111=0,0 2345=0,2 3226=1,2 3632=4,0",
    "1234=1,1 1111=0,0 5555=0,0 2233=1,2 4444=0,0 6633=2,1 3623=2,2 3632=4,0",
]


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


def time_runtimes(runs: int) -> None:
    print(f"hint() in an export, CPU time, median of {runs} fresh processes, in ms")
    print(f"{'tree':26}{'history':11}{'limit':>6}{'remaining':>10}  {'source':10}{'sure':6}", end="")
    print("".join(f"{name:>8}" for name in RUNTIMES))
    for tree, cases in RUNTIME_CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            for name, source in DRIVERS.items():
                Path(folder, name).write_text(source)
                mmtree.export(tree, Path(folder, name.replace("main", "solver")))
            for history, limit in cases:
                asked = [[*each, history, json.dumps(limit)] for each in RUNTIMES.values()]
                rounds = [
                    [json.loads(subprocess.check_output(each, cwd=folder)) for each in asked] for _ in range(runs)
                ]
                (_, other), (_, answer) = rounds[0]
                if (answer["guess"], answer.get("sure_win")) != (other["guess"], other.get("sureWin")):
                    raise RuntimeError(f"the runtimes disagree after {history}")
                medians = (statistics.median(taken for taken, _ in times) for times in zip(*rounds, strict=True))
                print(f"{tree:26}{history:11}{limit or '':>6}{answer['remaining']:10,}  {answer['source']:10}", end="")
                figures = "".join(f"{median * 1000:8.1f}" for median in medians)
                print(f"{answer.get('sure_win', '')!s:6}{figures}", flush=True)


def time_commands(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cases = commands(Path(folder))
        # The cases take turns, so that a busy moment slows them alike. The first round only warms the caches.
        rounds = [{name: seconds(*case) for name, case in cases.items()} for _ in range(runs + 1)][1:]
    medians = {name: statistics.median(times[name] for times in rounds) for name in cases}
    print(f"mmtree next, whole command, median of {runs} runs, {kernel_name()} kernel")
    print(f"{'':36}{'ms':>6}{'× empty':>10}{'× on the tree':>15}")
    for name, median in medians.items():
        print(f"{name:36}{median * 1000:6.0f}{median / medians[BASELINE]:10.2f}{median / medians[ON_TREE]:15.2f}")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def time_searches(runs: int) -> None:
    """In this process, since starting Python would hide the differences. Each call has a cache of its own."""
    rules = mmtree.Rules()
    openings = mmtree.analyze(rules).guesses
    histories = [f"{each.guess}={spell_reply(reply)}" for each in openings for reply in each.replies]
    groups: dict[str, dict[str, Callable[[], object]]] = {
        "the whole proof": {"": partial(mmtree.build, rules, "optimal", jobs=1)},
        f"the slowest of {len(histories)} positions after one guess": {
            history: partial(mmtree.advise, rules, history, strategy="optimal", jobs=1) for history in histories
        },
        f"the slowest of {len(GAMES)} reviews": {
            game: partial(mmtree.analyze, rules, game, strategy="optimal", review=True, jobs=1) for game in GAMES
        },
    }
    cases = {name: work for group in groups.values() for name, work in group.items()}
    rounds = [{name: cpu_seconds(work) for name, work in cases.items()} for _ in range(runs)]
    medians = {name: statistics.median(times[name] for times in rounds) for name in cases}
    print(f"--strategy optimal on classic, CPU time on one thread, median of {runs} runs, {kernel_name()} kernel")
    print(f"{'':44}{'ms':>6}{'× the proof':>13}")
    for title, group in groups.items():
        slowest = max(group, key=medians.__getitem__)
        print(f"{title:44}{medians[slowest] * 1000:6.0f}{medians[slowest] / medians['']:13.2f}  {slowest}".rstrip())


def time_own_guesses(trees: list[str], games: int) -> None:
    """In each game the player makes three random guesses, and asks for the default hint after each."""
    print(f"default hints after guesses of one's own, CPU time on one thread, {games} games")
    print(f"{'':44}{'median, ms':>12}{'9 in 10':>9}{'slowest':>9}")
    for tree in map(mmtree.load, trees):
        chance, rules, times = random.Random(0), tree.rules, []
        legal = rules.guess_codes()
        for secret in chance.choices(rules.secret_codes(), k=games):
            guesses = [guess for guess in chance.choices(legal, k=3) if guess != secret]
            history = [(guess, rules.scoring.score(guess, secret)) for guess in guesses]
            for turns in range(1, len(history) + 1):
                times.append(1000 * cpu_seconds(partial(mmtree.advise, tree, history[:turns], jobs=1)))
        deciles = statistics.quantiles(times, n=10)
        print(f"{tree.name[-43:]:44}{deciles[4]:12.0f}{deciles[8]:9.0f}{max(times):9.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21, help="of each command; 0 leaves them out")
    parser.add_argument("--runtime-runs", type=int, default=3, help="of each hint in a runtime; 0 leaves them out")
    parser.add_argument("--search-runs", type=int, default=5, help="of each search on classic; 0 leaves them out")
    parser.add_argument("--games", type=int, default=100, help="of random guesses on each tree; 0 leaves them out")
    parser.add_argument("--trees", nargs="+", default=["bulls-and-cows/optimal", "super/optimal"], help="for those")
    arguments = parser.parse_args()
    if arguments.runs:
        time_commands(arguments.runs)
    if arguments.runtime_runs:
        time_runtimes(arguments.runtime_runs)
    if arguments.search_runs:
        time_searches(arguments.search_runs)
    if arguments.games:
        time_own_guesses(arguments.trees, arguments.games)


if __name__ == "__main__":
    main()
