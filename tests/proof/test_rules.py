"""proof.c agrees with a brute force, whatever its advice, and no longer does if any of its rules is broken."""

import functools
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts.proof.game import Game
from scripts.proof.prover import FOLDER, macros
from tests import oracle

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler is installed")

PLAIN = Game(3, "1234", True, True, False)
NO_ZERO = Game(2, "01234", True, True, True)
CLASSIC = Game(4, "123456", True, True, False)
GAMES = [
    PLAIN,
    NO_ZERO,
    Game(1, "12345", True, True, False),
    Game(5, "12", True, True, False),
    Game(3, "0123", False, False, True),
    Game(3, "1234", False, True, False),
]


@functools.cache
def cases(game):
    """Histories, each with its least total."""
    if game == CLASSIC:
        # The whole game's is from Koyama and Lai 1993, and that of 4 pegs and 5 colours from mmstrat.
        return [([], 5625), ([("1111", (0, 0))], 2463)]
    guesses = Game(game.pegs, game.symbols, game.guesses_repeat, game.guesses_repeat, game.no_leading_zero).secrets()

    @functools.cache
    def least(secrets):
        splits = {frozenset(tuple(p) for p in oracle.split(g, secrets).values() if p != [g]) for g in guesses}
        return len(secrets) + min(sum(map(least, parts)) for parts in splits if secrets not in parts)

    draw, found = random.Random(1), []
    for turns in [2] * 60 + [1] * 30 + [0]:
        secret = draw.choice(game.secrets())
        history = [(guess, oracle.score(guess, secret)) for guess in draw.choices(guesses, k=turns)]
        fitting = tuple(each for each in game.secrets() if all(oracle.score(g, each) == r for g, r in history))
        found.append((history, least(fitting)))
    return found


def wrong_answers(folder, game, flags, change=None):
    """Asks for each least total, and for more, which must give the least total too."""
    source = (FOLDER / "proof.c").read_text()
    if change:
        assert source.count(change[0]) == 1
        source = source.replace(*change)
    (folder / "proof.c").write_text(source)
    shutil.copy(FOLDER / "advice.c", folder)
    harness = Path(__file__).with_name("harness.c")
    subprocess.run(["cc", *flags, *macros(game), "-I.", harness, "-o", "prove", "-lm"], cwd=folder, check=True)
    asked = [(history, total, total + more) for history, total in cases(game) for more in (0, 1, 5)]
    # Random advice needs many chances.
    asked *= 100 if flags is WILD else 1
    lines = "".join(
        f"{need} {len(history)} {' '.join(f'{game.number(guess)} {b} {w}' for guess, (b, w) in history)}\n"
        for history, _, need in asked
    )
    run = subprocess.run([folder / "prove"], input=lines, text=True, stdout=subprocess.PIPE, check=True, timeout=60)
    return [case for case, answer in zip(asked, run.stdout.split(), strict=True) if int(answer) != case[1]]


# The flags that choose the advice. WILD bounds the bytes of its false renamings.
REAL, WILD = ["-O1", "-DLANES=16"], ["-O1", "-DLANES=16", "-DWILD=3"]


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("flags", [REAL, WILD], ids=["real advice", "random advice"])
def test_it_agrees_with_a_brute_force(tmp_path, game, flags):
    assert wrong_answers(tmp_path, game, flags) == []


def test_it_finds_the_published_totals(tmp_path):
    assert wrong_answers(tmp_path, CLASSIC, REAL) == []


def test_no_advice_takes_it_out_of_bounds(tmp_path, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    flags = ["-DLANES=64", "-DWILD=256", "-fsanitize=address,undefined", "-fno-sanitize=vla-bound"]
    assert wrong_answers(tmp_path, NO_ZERO, [*flags, "-fno-sanitize-recover=all"]) == []


BREAKS = {
    "counting": (PLAIN, REAL, "found *= k)", "found *= MAX(k - 1, 2))"),
    "counting in lanes, turn 2": (PLAIN, REAL, "second = sets * k", "second = sets * (k - 1)"),
    "counting in lanes, turn 3": (PLAIN, REAL, "third = sets * k * k", "third = sets * k"),
    "a class's replies": (PLAIN, REAL, "c < PEGS ? c + 1 : PEGS", "c < PEGS ? MAX(c, 1) : PEGS"),
    "the last class's replies": (PLAIN, REAL, "c + 1 : PEGS;", "c + 1 : PEGS - 1;"),
    "the cap": (PLAIN, REAL, "some_over[set->parts - 1]", "some_over[MIN(set->parts - (set->parts < 3), 8)]"),
    "a multiset's win": (PLAIN, REAL, " - (size[PEGS][l] > 0)", ""),
    "a guess's win": (PLAIN, REAL, "total = set->size, count", "total = set->size + 1, count"),
    "three secrets taken as exact": (CLASSIC, REAL, "if (size > 2)", "if (size > 3)"),
    "a part's cap": (CLASSIC, REAL, "MIN(size, class[c].parts)", "MIN(size, class[0].parts)"),
    "every multiset": (PLAIN, REAL, "int from = 0; from < multisets", "int from = 8; from < multisets"),
    "every arrangement": (PLAIN, REAL, "first[m], first[m + 1], symmetry", "first[m], first[m] + 1, symmetry"),
    "a bound taken as exact": (PLAIN, WILD, "exact = best < need", "exact = best <= need"),
    "a renaming of colours": (PLAIN, WILD, " && colors == (1ull << COLORS) - 1", ""),
    "an order of pegs": (PLAIN, WILD, "pegs == (1ull << PEGS) - 1 && ", ""),
    "the leading zero": (NO_ZERO, WILD, "if (NO_LEADING_ZERO && (renaming", "if (false && (renaming"),
    "a symmetry keeps the set": (PLAIN, WILD, " && key_of(set, &symmetry[i]) == key_of(set, NULL)", ""),
    "the cache's key": (CLASSIC, REAL, "if (entry->key == key)", "if (entry->size == set->size)"),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_broken_rule_gives_a_wrong_total(tmp_path, name):
    game, flags, *change = BREAKS[name]
    assert wrong_answers(tmp_path, game, flags, change)
