import os
import re
import select
import shlex
import subprocess
import sys
import time

import pytest

from mmtree import score
from mmtree_lookup.palette import MARKS

# Knuth's tree against 3632.
GAME = {"1122": "1,0", "1344": "0,1", "3526": "1,2", "1462": "1,1", "3632": "4,0"}
SOLVED = "Solved in 5 guesses: the secret is 3632"


def lines(*typed):
    return "".join(line + "\n" for line in typed)


def guesses(said):
    return re.findall(r"Guess \d+: (\w+)", said)


def test_a_game_in_a_pipe(cli):
    said = cli("play", stdin=lines(*GAME.values())).stdout
    assert guesses(said) == list(GAME) and SOLVED in said and "\x1b" not in said
    assert "Guess 3: 3526  44 secrets fit, at most 7 will remain" in said
    assert "1462 cannot be the secret" in said


@pytest.mark.parametrize("ending", ["\r", "\r\n"])
def test_other_line_endings(cli, ending):
    assert SOLVED in cli("play", stdin=ending.join(GAME.values())).stdout


def test_typos_lose_nothing(cli):
    typed = [
        "\ufeff1B0W\r",
        "",
        "2B",
        "3,1",
        "wat",
        "1127",
        "1344=7",
        "[]",
        "fix",
        "help",
        "W",
        "board",
        "+1 -2",
        "●○",
        "win",
    ]
    said = cli("play", stdin=lines(*typed)).stdout
    assert guesses(said) == list(GAME) and SOLVED in said
    for complaint in ["could be 2,0", "cannot occur", "cannot read 'wat'", "symbols are 123456", "could be 7,0"]:
        assert complaint in said


@pytest.mark.parametrize(
    "own", [["3344", "0,1"], ["guess GGYY", "0,1"], ["3344=0,1"], ["green green yellow yellow 1 white"]]
)
def test_a_guess_of_ones_own(cli, own):
    said = cli("play", stdin=lines("1,1", *own, "quit", "4,0")).stdout
    assert re.search(r"Guess 3: \d+  52 secrets fit.*computed, with minimax", said)
    assert said.endswith("To go on: mmtree play classic/minimax 1122=1,1 3344=0,1\n")


def test_undo(cli):
    said = cli("play", stdin=lines("undo", "0,1", "6666", "undo", "undo", *GAME.values())).stdout
    assert "nothing to undo" in said and "Took back 6666." in said and "Took back 1122=0,1." in said
    assert SOLVED in said


def test_undo_after_a_refusal_takes_back_only_the_refused_reply(cli):
    said = cli("play", stdin=lines("1,0", "0,4", "undo")).stdout
    assert "Took back 1344=0,4." in said and said.endswith("classic/minimax 1122=1,0\n")


def test_an_earlier_reply_can_be_fixed(cli):
    said = cli("play", "classic", "1122=1,0 1344=0,1 3526=1,2", stdin=lines("3,0", "fix 2 0,2", "4,0")).stdout
    assert "turn 2 was 1344=0,2" in said and "Solved in 5 guesses" in said


def test_stopping_where_nothing_fits(cli):
    assert "no secret fits turn 1" in cli("play", stdin="1,3\n", status=3).stdout


def test_a_secret_is_played_through(cli):
    said = cli("play", "--secret", "green orange green blue").stdout
    assert re.findall(r"\d\. (\d+)  (\d,\d)", said) == list(GAME.items()) and SOLVED in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--secret", "1234", "--guess"], "drop --secret"),
        (["1356=1,1", "--secret", "3632"], "1356 would have earned 0,2, not 1,1"),
        (["hit-and-blow", "--secret", "1122"], "not the secret"),
        (["--turns", "3"], "add --guess"),
    ],
)
def test_wrong_usage(cli, arguments, message):
    assert message in cli("play", *arguments, status=2).stderr


@pytest.mark.parametrize(("game", "turns"), [("classic/entropy", 10), ("hit-and-blow/minimax", 8)])
def test_running_out_of_turns(cli, game, turns):
    said = cli("play", game, "--guess", "--seed", "1", stdin=lines("112", *["1122"] * 12)).stdout
    secret = re.search(r"Out of turns. The secret was (\d+)", said)[1]
    assert re.findall(r"\d\. 1122  (\d,\d)", said) == ["{},{}".format(*score("1122", secret))] * turns
    assert "has 3 pegs" in said and said.count("cannot be the secret: on turn 1") == turns - 1


def test_guesses_are_compared_with_the_best(cli):
    said = cli("play", "--guess", "--seed", "1", stdin=lines("1234", "quit")).stdout
    assert said.splitlines()[-1].split() == ["1", "1,296", "1234", "312", "3.057", "1122", "256", "2.885"]


def test_a_game_of_words_with_no_tree_is_resumed(cli, tmp_path):
    (tmp_path / "my words.txt").write_text("quit quiz quip grip trip")
    rules = "--feedback", "wordle", "--secrets", "my words.txt"
    said = cli("play", *rules, stdin=lines("quit", "--GY", "q")).stdout
    assert "from the list of 5" in said and "QUIT  5 secrets fit" in said
    resumed = cli(*shlex.split(said.partition("To go on: mmtree")[2]), stdin="🟩🟩🟩🟩\n").stdout
    assert "Solved in 2 guesses: the secret is TRIP" in resumed


def test_guessing_under_black_only(cli):
    said = cli(
        "play", "--guess", "--seed", 1, "--pegs", 3, "--feedback", "black-only", stdin=lines("123", "hint")
    ).stdout
    secret = re.search(r"The secret was (\d+)", said)[1]
    assert f" 1. 123  {score('123', secret, feedback='black-only')}" in said and "beside the best by entropy" in said


def test_a_hint_keeps_the_players_limit(cli):
    said = cli("play", "--guess", "--seed", 1, "--max-guesses", 5, stdin=lines("hint")).stdout
    assert "Try " in said and "no longer sure" not in said


def test_a_reply_that_another_rule_allows(cli):
    assert "the feedback rule is each-peg (--feedback each-peg)" in cli("play", stdin="3,1\n").stdout


def test_colours_come_out_once_they_have_gone_in(cli):
    before, after = cli("play", stdin=lines("red red blue blue", "1,0")).stdout.split("reply> 1,0")
    assert before.count("(red red blue blue)") == 1 and "(red green yellow yellow)" in after


class Terminal:
    """`mmtree play` on a pseudo-terminal that is its controlling one, so that Ctrl-C is a signal."""

    def __init__(self, arguments, env):
        fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self.keyboard, line = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mmtree", "play", *arguments],
            stdin=line,
            stdout=line,
            stderr=line,
            env={
                "TERM": "xterm-256color",
                "COLORTERM": "truecolor",
                "PYTHONUTF8": "1",
                "PYTHONPATH": os.pathsep.join(sys.path),
            }
            | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(line)

    def read(self, prompt=b"> "):
        """All that is shown up to the next prompt, or to the end."""
        shown = b""
        while not shown.endswith(prompt):
            assert select.select([self.keyboard], [], [], 60)[0], shown
            try:
                chunk = os.read(self.keyboard, 4096)
            except OSError:
                chunk = b""
            if not chunk:
                break
            shown += chunk
        assert b"Traceback" not in shown
        return shown.decode()

    def type(self, keys):
        os.write(self.keyboard, keys.encode())
        return self.read()


@pytest.fixture
def terminal():
    started = []

    def start(*arguments, **env):
        started.append(Terminal(arguments, env))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        os.close(each.keyboard)


def without_colors(shown):
    return re.sub(r"\x1b\[[0-9;]*m (\w) \x1b\[0m", r"\1", shown)


def test_a_terminal_gets_coloured_pegs(terminal):
    game = terminal("--palette", "a=#010203,b=#040506,green,yellow,pink,white")
    shown = game.read() + "".join(game.type(reply + "\r") for reply in GAME.values())
    assert "48;2;1;2;3m 1 " in shown and "48;2;4;5;6m 2 " in shown
    assert guesses(without_colors(shown)) == list(GAME) and SOLVED in without_colors(shown)
    assert game.process.wait() == 0


def test_a_terminal_gets_letter_tiles_in_the_colours_of_the_marks(terminal, tmp_path):
    (tmp_path / "words.txt").write_text("tan cat")
    shown = terminal("--feedback", "wordle", "--secrets", str(tmp_path / "words.txt"), "--secret", "TAN").read()
    fills = {mark: ";".join(map(str, bytes.fromhex(color.fill[1:]))) for mark, color in MARKS.items()}
    assert all(f"48;2;{fills[mark]}m {letter} " in shown for letter, mark in zip("CAT", "-GY", strict=True))


def test_no_color_and_the_end_of_input(terminal):
    game = terminal(NO_COLOR="1")
    shown = game.read() + game.type("1,2\x7f0\r") + game.type("\x04")
    assert not re.search(r"\x1b\[[0-9;]*m", shown) and guesses(shown) == ["1122", "1344"]
    assert "To go on: mmtree play classic/minimax 1122=1,0" in shown and game.process.wait() == 0


@pytest.mark.parametrize(
    ("arguments", "keys", "farewell"), [([], "1,0\r", "1122=1,0"), (["--guess"], "1122\r", "secret was")]
)
def test_ctrl_c(terminal, arguments, keys, farewell):
    game = terminal(*arguments)
    game.read()
    game.type(keys)
    # Python's readline misses a signal that comes between its prompt and its wait, as no finger could.
    time.sleep(0.5)
    assert farewell in game.type("\x03") and game.process.wait() == 130


def test_following_the_hints_wins(terminal):
    game = terminal("--guess", "--seed", "5", NO_COLOR="1")
    shown = game.read()
    while "You found it" not in shown:
        shown = game.type(re.search(r"Try (\d+)", game.type("hint\r"))[1] + "\r")
        assert "cannot be the secret" not in shown
    assert "beside the best by minimax" in shown and game.process.wait() == 0


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("guess crank drank", "guess=-----"),
        ("guess crank drank", "guess\n-----"),
        ("guess crank drank", "guess guess -----"),
        ("sissy crank drank", "sissy - - - - -"),
        ("fix cat cot", "fix ---"),
        ("try cup cub", "try: ⬛⬛⬛"),
    ],
)
def test_a_listed_word_that_is_also_a_command(cli, tmp_path, words, lines):
    (tmp_path / "words.txt").write_text(words)
    said = cli("play", "--feedback", "wordle", "--secrets", "words.txt", stdin=lines + "\n").stdout
    word = words.split()[0].upper()
    assert said.endswith(f" {word}={'-' * len(word)}\n") and "Sorry" not in said
