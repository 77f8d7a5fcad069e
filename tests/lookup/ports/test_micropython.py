"""The runtime, unchanged, on MicroPython."""

import random
import shutil
import string

import pytest

import mmtree
from tests.lookup.crafted import flip
from tests.lookup.ports.games import driver_arguments, minimax, tally
from tests.lookup.ports.tools import DRIVERS, RUNTIME, run


def play(game, heap, folder, tree=None, succeeds=True, stride=1):
    (folder / "tree.msgpack").write_bytes(tree or minimax(game).to_bytes())
    run("mpy-cross", "-s", "play.py", "-o", "play.mpy", DRIVERS / "play.py", cwd=folder)
    script = f"import core, play; play.play(core.open('tree.msgpack'), *{[*driver_arguments(game), stride]})"
    return run("micropython", "-X", f"heapsize={heap}", "-c", script, cwd=folder, succeeds=succeeds)


@pytest.fixture
def board(tmp_path):
    run("mpy-cross", "-s", "core.py", "-o", "core.mpy", RUNTIME / "core.py", cwd=tmp_path)
    return tmp_path


@pytest.mark.parametrize(("game", "stride"), [("classic", 1), ("bulls-and-cows", 1), ("super", 11)])
def test_precompiled_it_plays_in_16_kb(game, stride, board):
    assert play(game, "16k", board, stride=stride) == tally(game, stride)


def test_as_source_it_plays_every_secret_in_56_kb(tmp_path):
    shutil.copy(RUNTIME / "core.py", tmp_path)
    assert play("classic", "56k", tmp_path) == tally("classic")


def test_a_damaged_block_is_found_when_it_is_read(board):
    damaged = flip(minimax("classic").to_bytes(), 3000)
    assert "BadTree: the tree is damaged" in play("classic", "16k", board, damaged, succeeds=False)


WORDLE = """
from runtime import book, feedback
game, total = book.open("tree.msgpack").cursor(), 0
for line in open("secrets.txt"):
    game.start()
    while guess := game.guess():
        game.reply(feedback.score(guess, line.strip(), "wordle"))
        total += 1
print(total)
"""
SMALL_LETTERS = """
from runtime import feedback
for letter in open("letters.txt").read():
    try:
        print(letter, feedback.score_in("ЖƘ", letter, "Ж", "wordle"))
    except ValueError:
        pass
"""


@pytest.fixture
def word_board(tmp_path):
    (tmp_path / "runtime").mkdir()
    for module in "core", "book", "feedback", "description":
        run("mpy-cross", "-s", f"{module}.py", "-o", f"runtime/{module}.mpy", RUNTIME / f"{module}.py", cwd=tmp_path)
    return tmp_path


def test_a_game_of_words_plays_in_40_kb(word_board):
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase + "aeiost" * 3, k=5)) for _ in range(600)]
    tree = mmtree.build(mmtree.Rules(secrets=words, feedback="wordle"))
    mmtree.save(tree, word_board / "tree.msgpack")
    (word_board / "secrets.txt").write_text("\n".join(tree.rules.secrets))
    assert run("micropython", "-X", "heapsize=40k", "-c", WORDLE, cwd=word_board) == f"{tree.total}\n"


def test_past_a_to_z_it_takes_only_the_letters_of_the_game(word_board):
    small = [letter for letter in map(chr, range(128, 0x20000)) if letter.upper() != letter]
    (word_board / "letters.txt").write_text("".join([*small, "aƘЖ"]), "utf-8")
    assert run("micropython", "-c", SMALL_LETTERS, cwd=word_board) == "a -\nƘ -\nЖ G\n"


THREADS = """
import _thread, time, core
book, results = core.open("tree.msgpack"), []
def play():
    return [book.next_guess([("1122", (1, white % 3))]) for white in range(100)]
def work():
    guesses = None
    try:
        guesses = play()
    finally:
        results.append(guesses)
for _ in range(3):
    _thread.start_new_thread(work, ())
while len(results) < 3:
    time.sleep(0.01)
print(results == [play()] * 3)
"""


def test_threads_share_a_book(board):
    (board / "tree.msgpack").write_bytes(minimax("classic").to_bytes())
    assert run("micropython", "-X", "heapsize=32M", "-c", THREADS, cwd=board) == "True\n"
