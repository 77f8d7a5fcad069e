"""Compiles proof.c with its advice, and runs it on every core."""

import contextlib
import ctypes
import hashlib
import math
import mmap
import os
import platform
import shlex
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .game import Game, History

FOLDER = Path(__file__).parent
BUILD = FOLDER.parents[1] / "build" / "check-proof"
Turn = ctypes.c_int * 3
NextNumber = ctypes.CFUNCTYPE(ctypes.c_int)
OnBound = ctypes.CFUNCTYPE(None, ctypes.POINTER(Turn), ctypes.c_int, ctypes.c_int, ctypes.c_int)
# A position with fewer secrets is over before its guesses are handed out.
SHARED = 200


def guess_count(game: Game) -> int:
    colors = len(game.symbols)
    return int(colors**game.pegs) if game.guesses_repeat else math.perm(colors, game.pegs)


def macros(game: Game) -> list[str]:
    colors = len(game.symbols)
    values = {
        "PEGS": game.pegs,
        "COLORS": colors,
        "SECRETS_REPEAT": int(game.secrets_repeat),
        "GUESSES_REPEAT": int(game.guesses_repeat),
        "NO_LEADING_ZERO": int(game.no_leading_zero),
        "CODES": guess_count(game),
        "MULTISETS": math.comb(colors + game.pegs - 1 if game.guesses_repeat else colors, game.pegs),
    }
    return [f"-D{name}={value}" for name, value in values.items()]


def compiled(game: Game) -> Path:
    """The library for this game and this machine. It is kept, since a small proof takes less time than compiling."""
    command = [*shlex.split(os.environ.get("CC", "cc")), "-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
    # Clang warns of each loop that it chooses not to unroll.
    command += ["-Wno-pass-failed", *macros(game), str(FOLDER / "advice.c"), "-lm"]
    sources = [(FOLDER / name).read_text("utf-8") for name in ("proof.c", "advice.c")]
    library = BUILD / f"{hashlib.sha256(repr([command, sources, platform.uname()]).encode()).hexdigest()[:16]}.so"
    if not library.exists():
        BUILD.mkdir(parents=True, exist_ok=True)
        partial = library.with_suffix(f".{os.getpid()}")
        subprocess.run([*command, "-o", partial], check=True)
        partial.replace(library)
    return library


class Prover:
    """`on_bound` hears of each large set that is bounded on the way: its history, its size and its bound."""

    def __init__(self, game: Game, secrets: int, jobs: int, on_bound: Callable[[History, int, int], None]):
        self.game, self.jobs, self.on_bound = game, jobs, on_bound
        self.library = compiled(game)
        self.c = ctypes.CDLL(str(self.library))
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        self.cache = mmap.mmap(-1, min(2**22 + 8 * secrets**2, memory // 3), mmap.MAP_PRIVATE)
        if hasattr(mmap, "MADV_HUGEPAGE") and Path("/sys/kernel/mm/transparent_hugepage").exists():
            self.cache.madvise(mmap.MADV_HUGEPAGE)
        self.c.set_up.restype = ctypes.c_bool
        if not self.c.set_up(ctypes.byref(ctypes.c_char.from_buffer(self.cache)), ctypes.c_size_t(len(self.cache))):
            raise OSError("the game's codes could not be listed")
        # The search keeps its sets on the stack.
        threading.stack_size((256 + secrets // 4096) * 2**20)
        self.callbacks = {"next_number": NextNumber(self._next_number), "on_bound": OnBound(self._on_bound)}
        for name, callback in self.callbacks.items():
            ctypes.c_void_p.in_dll(self.c, name).value = ctypes.cast(callback, ctypes.c_void_p).value
        self.history: History = ()
        self.waiting: list[int] = []
        self.listed = 0

    def known(self, history: History, trusted: int = 0) -> int:
        """The bound that takes no search."""
        return int(self.c.prove(*self._turns(history), 0, trusted))

    def estimate(self, history: History) -> int:
        return int(self.c.estimate(*self._turns(history)))

    def guesses(self, history: History, every: bool) -> list[int]:
        numbers = (ctypes.c_int * (guess_count(self.game) + 32))()
        return list(dict.fromkeys(numbers[: self.c.list_guesses(*self._turns(history), every, numbers)]))

    def prove(self, history: History, secrets: int, need: int) -> int:
        """A lower bound on the least total, which is the least total itself if it is below `need`.

        Each thread makes the whole proof. They first share out the guesses, so each finds the others' in the cache.
        """
        self.history, self.waiting = history, self.guesses(history, secrets >= SHARED)[::-1]
        self.listed, bounds = len(self.waiting), []
        self.barrier = threading.Barrier(self.jobs if secrets >= SHARED else 1)

        def work() -> None:
            bounds.append(self.c.prove(*self._turns(history), need, 0))
            self.barrier.abort()

        threads = [threading.Thread(target=work, daemon=True) for _ in range(self.barrier.parties)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        return int(bounds[0])

    def _turns(self, history: History) -> tuple[Any, int]:
        return (Turn * len(history))(*(Turn(self.game.number(guess), *reply) for guess, reply in history)), len(history)

    def _next_number(self) -> int:
        try:
            return self.waiting.pop()
        except IndexError:
            with contextlib.suppress(threading.BrokenBarrierError):
                self.barrier.wait()
            return -1

    def _on_bound(self, turns: Any, count: int, secrets: int, lower: int) -> None:
        further = tuple((self.game.code(number), (black, white)) for number, black, white in turns[:count])
        self.on_bound(self.history + further, secrets, lower)
