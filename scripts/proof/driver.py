"""Replay a tree, and show that no strategy totals less, with a program that shares no code with mmtree's search.

It exits 0 if so, 1 if some strategy totals less, and 2 if it cannot check the tree. If it is stopped, the same command
goes on from there.
"""

import argparse
import csv
import functools
import hashlib
import os
import sys
import threading
import time
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

import mmtree_lookup
from mmtree_lookup import BadTree, Book, Node

from .game import Game, History, spell, split
from .prover import BUILD, FOLDER, Prover

CATALOGUE = FOLDER.parents[1] / "trees" / "mmtree_trees"
# What has been confirmed of 5 pegs and 8 colours. Unless it is given as the checkpoint, it only says what to aim for.
CONFIRMED = FOLDER / "confirmed.csv"
COLUMNS = ["game", "history", "secrets", "at_least", "cpu_seconds"]


@dataclass(frozen=True)
class Bound:
    secrets: int
    at_least: int
    # Only a position that was asked for is timed. The others are steps on the way to one.
    seconds: float | None = None


def read_bounds(path: Path, game: Game) -> dict[History, Bound]:
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))
    if rows[:1] != [COLUMNS] or any(len(row) != len(COLUMNS) or row[0] != str(game) for row in rows[1:]):
        raise ValueError(f"{path} is not a checkpoint of {game}")
    return {
        game.read_history(history): Bound(int(secrets), int(at_least), float(seconds) if seconds else None)
        for _, history, secrets, at_least, seconds in rows[1:]
    }


class Check:
    """Proves the parts of a position one by one. That only fills the cache: the verdict is the last call's alone."""

    def __init__(self, game: Game, secrets: list[str], jobs: int, checkpoint: Path):
        self.game, self.secrets, self.checkpoint = game, secrets, checkpoint
        self.bounds = read_bounds(checkpoint, game) if checkpoint.exists() else {}
        self.lock = threading.RLock()
        self.clock = time.process_time()
        self.prover = Prover(game, len(secrets), jobs, self.note)
        if self.bounds:
            print(f"taking {len(self.bounds):,} bounds on trust from {checkpoint}")
        for history, bound in self.bounds.items():
            self.prover.known(history, trusted=bound.at_least)

    def note(self, history: History, secrets: int, at_least: int, seconds: float | None = None) -> None:
        with self.lock:
            old = self.bounds.get(history, Bound(secrets, 0))
            seconds = old.seconds if seconds is None else seconds + (old.seconds or 0)
            self.bounds[history] = Bound(secrets, max(at_least, old.at_least), seconds)

    def charge(self) -> None:
        """Adds the CPU time since the last charge to the position in hand."""
        with self.lock:
            last, self.clock = self.clock, time.process_time()
            if self.prover.history in self.bounds:
                self.note(self.prover.history, self.bounds[self.prover.history].secrets, 0, self.clock - last)

    def save(self) -> None:
        partial = self.checkpoint.with_name(f"{self.checkpoint.name}.{os.getpid()}")
        with self.lock, partial.open("w", newline="", encoding="utf-8") as file:
            self.charge()
            table = csv.writer(file, lineterminator="\n")
            table.writerow(COLUMNS)
            for history, bound in sorted(self.bounds.items()):
                seconds = "" if bound.seconds is None else f"{bound.seconds:.1f}"
                table.writerow([self.game, spell(history), bound.secrets, bound.at_least, seconds])
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self.checkpoint)

    def settle(self, history: History, secrets: int, need: int) -> int:
        lower = self.prover.known(history)
        if lower >= need:
            self.note(history, secrets, lower, 0)
            return lower
        self.note(history, secrets, 0, 0)
        lower = self.prover.prove(history, secrets, need)
        with self.lock:
            self.note(history, secrets, lower)
            self.charge()
            for step, bound in list(self.bounds.items()):
                if bound.seconds is None and step[: len(history)] == history:
                    del self.bounds[step]
            seconds = self.bounds[history].seconds or 0
        if seconds >= 1:
            print(f"{spell(history) or 'in all'}: {secrets:,} secrets total {lower:,} or more ({seconds:,.0f} s)")
        return lower

    def openings(self, root: Node, total: int) -> int:
        """Raises each opening to the tree's total, the smallest parts first. Returns a lower total if it meets one."""
        game, prover = self.game, self.prover
        try:
            aims = {history: bound.at_least for history, bound in read_bounds(CONFIRMED, game).items()}
        except ValueError:
            aims = {}
        # Openings whose symbols repeat alike are the same but for a renaming.
        patterns: dict[object, str] = {}
        for guess in [root.guess, *map(game.code, sorted(prover.guesses((), every=True)))]:
            zeros = guess.count("0") if game.no_leading_zero else 0
            lead = guess.count(guess[0]) if game.no_leading_zero else 0
            patterns.setdefault((zeros, lead, *sorted(map(guess.count, guess))), guess)
        parts: dict[History, list[str]] = {
            ((guess, reply),): part for guess in patterns.values() for reply, part in split(guess, self.secrets).items()
        }
        # The tree's own small parts go first, since most trees are refuted there.
        left = sorted(parts, key=lambda part: max(len(parts[part]), 0 if part[0][0] == root.guess else 1000))
        likely = functools.cache(lambda history: aims.get(history) or prover.estimate(history))
        lacking = dict.fromkeys(patterns.values(), total - len(self.secrets))
        while left:
            history, size = left[0], len(parts[left[0]])
            [(guess, reply)] = history
            if guess == root.guess:
                need = game.replay(root.child(*reply), parts[history])
            elif history in self.bounds and self.bounds[history].at_least:
                need = 0  # An earlier run went as far as it could.
            else:
                # What the likely totals have to spare goes mostly to the large parts, which cost most.
                rest = [other for other in left if other[0][0] == guess]
                slack = sum(likely(other) for other in rest) - lacking[guess]
                need = likely(history) - int(slack * (size**2 / sum(len(parts[other]) ** 2 for other in rest)))
            lower = self.settle(left.pop(0), size, need)
            if guess == root.guess and lower < need:
                return total - need + lower
            lacking[guess] -= lower
        return total

    def run(self, history: History, node: Node, total: int) -> int:
        """The tree's total if it is the least, and otherwise a lower one."""
        if not history and self.prover.known(()) < total and (lower := self.openings(node, total)) < total:
            return lower
        return self.settle(history, len(self.secrets), total)


def watch(check: Check, history: History, node: Node, total: int) -> int:
    """Runs the check on a thread with a deep stack, while this one saves it and shows its progress."""
    result: Future[int] = Future()

    def run() -> None:
        try:
            result.set_result(check.run(history, node, total))
        except BaseException as error:
            result.set_exception(error)

    check.save()
    threading.Thread(target=run, daemon=True).start()
    prover, saves = check.prover, 0
    try:
        while not wait([result], timeout=min(1 + saves, 10)).done:
            check.save()
            saves += 1
            if sys.stderr.isatty() or saves % 6 == 0:
                begun = prover.listed - len(prover.waiting)
                print(f"{spell(prover.history) or 'in all'}: at guess {begun:,} of {prover.listed:,}", file=sys.stderr)
    finally:
        check.save()
    return result.result()


def constraints(book: Book) -> list[str]:
    """What the file says that its search was held to. This only explains a verdict."""
    try:
        recipe = book.about["recipe"]
        flags = {"--" + name.replace("_", "-"): recipe.get(name) for name in ("first", "consistent", "max_guesses")}
    except (BadTree, LookupError, AttributeError):
        return []
    return [flag if value is True else f"{flag} {value}" for flag, value in flags.items() if value]


def check_tree(tree: str, text: str, jobs: int, checkpoint: Path | None) -> int:
    listed = CATALOGUE / f"{tree}.msgpack"
    book = mmtree_lookup.open(str(listed) if listed.exists() and not Path(tree).exists() else tree)
    game = Game.of(book)
    history, node, secrets = game.read_history(text), book.root(), game.secrets()
    for guess, reply in history:
        if guess != node.guess:
            raise ValueError(f"the tree plays {node.guess}, not {guess}")
        secrets = split(guess, secrets).get(reply, [])
        if not secrets or not (child := node.child(*reply)):
            raise ValueError(f"no secret is left to find after {spell(history)}")
        node = child
    total = game.replay(node, secrets)
    print(f"{game}: the tree finds {len(secrets):,} secrets in {total:,} guesses")

    # Unless one is named, a checkpoint serves one command under one version of the C, and goes when that ends.
    sources = [file.read_bytes() for file in sorted(FOLDER.glob("*.c"))]
    name = hashlib.sha256(repr([game, history, total, sources]).encode()).hexdigest()[:16]
    check = Check(game, secrets, jobs, checkpoint or BUILD / f"{name}.csv")
    least = watch(check, history, node, total)
    if not checkpoint:
        check.checkpoint.unlink(missing_ok=True)

    if least > total:
        raise ValueError(f"the bound of {least:,} is false, since the tree totals less: is the checkpoint damaged?")
    if least == total:
        print(f"confirmed: no strategy totals less than {total:,}")
        return 0
    print(f"refuted: a strategy totals {least:,}")
    if flags := constraints(book):
        print(f"That is among all strategies. The tree was built with {' '.join(flags)}, which may explain it.")
    return 1


def main() -> None:
    parser = argparse.ArgumentParser("scripts/check-proof", description=__doc__)
    parser.add_argument("tree", metavar="TREE", help="a .msgpack file, or a name in the catalogue")
    parser.add_argument("history", metavar="HISTORY", nargs="*", help="check only from here on, such as 11234=0,4")
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count(), metavar="N", help="threads to use")
    parser.add_argument("--checkpoint", type=Path, metavar="FILE.csv", help="trust the bounds in it, and add to them")
    given = parser.parse_args()
    try:
        status = check_tree(given.tree, " ".join(given.history), max(given.jobs or 1, 1), given.checkpoint)
    except Exception as error:
        # Python would exit with 1, which here means a refutation.
        parser.exit(2, f"error: {str(error) or type(error).__name__}\n")
    except KeyboardInterrupt:
        print("stopped: the same command goes on from here", file=sys.stderr)
        # The threads are still in C, and would outlive the cache.
        os._exit(130)
    sys.exit(status)


if __name__ == "__main__":
    main()
