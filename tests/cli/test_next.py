import gc
import io
import json
import re
import sys

import pytest

from mmtree.cli import app

TREE = "classic/minimax"
REMEDY = r"--(?:feedback|colors|symbols) [\w-]+|--[a-z][a-z-]+"


def test_the_first_line_is_the_guess(cli):
    done = cli("next", TREE, "1122=1,0", "1344=0,1")
    assert (done.stdout, done.stderr) == ("3526\n44 secrets fit, and at most 7 will remain.\n", "")


def test_json(cli):
    figures = json.loads(cli("next", TREE, "1122=0,3", "--json").stdout)
    keys = ["guess", "remaining", "largest_part", "could_be_secret", "source"]
    assert [figures[key] for key in keys] == ["1213", 16, 4, False, "tree"]


@pytest.mark.parametrize("suffix", ["msgpack", "sqlite"])
def test_a_file_on_and_off_its_tree(cli, suffix):
    cli("export", TREE, "--format", suffix, "-o", f"knuth.{suffix}")
    assert "1213 cannot be the secret" in cli("next", f"knuth.{suffix}", "1122=0,3").stdout
    said = cli("next", f"knuth.{suffix}", "1122=1,1", "3344=0,1", "--strategy", "entropy").stdout
    assert "52 secrets fit" in said and "computed, with entropy" in said


def test_a_win(cli):
    assert cli("next", TREE, "1122=4,0").stdout == "Solved on turn 1: the secret is 1122.\n"


@pytest.mark.parametrize(
    ("words", "reading"),
    [
        (["1122", "+1", "-2"], "1122=1,2"),
        (["1122", "-2+1"], "1122=1,2"),
        (["1122=+1", "-2"], "1122=1,2"),
        (["1122", "=", "-"], "1122=0,0"),
        (["1122", "->", "1", "2"], "1122=1,2"),
        (["--palette", "white,black,red,green,yellow,pink", "⚪⚪⚫⚫=●○○"], "1122=1,2"),
    ],
)
def test_unusual_spellings_are_echoed_beside_the_json(cli, words, reading):
    done = cli("next", TREE, *words, "--json")
    assert f"as {reading}" in done.stderr
    assert json.loads(done.stdout)["remaining"] == {"1122=1,2": 36, "1122=0,0": 256}[reading]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([TREE, "1122=2B"], "2,0 (2 black, 0 white) or 0,2"),
        ([TREE, "--jsno"], "no option --jsno"),
        (["--jsno", TREE], "no option --jsno"),
        (["--game", "wordle", "-hard"], "did you mean --hard?"),
        ([TREE, "-json"], "did you mean --json?"),
        (["no-repeats/minimax", "1122=1,0"], "--guess-repeats"),
        ([TREE, "1122=1,0", "--palette", "red"], "needs 6 colours"),
    ],
)
def test_wrong_usage(cli, arguments, message):
    done = cli("next", *arguments, status=2)
    assert message in done.stderr and not done.stdout


def test_nothing_fits(cli):
    done = cli("next", "bulls-and-cows/minimax", "1234=0,0 5678=0,1 7890=1,2", "--json", status=3)
    assert "no secret fits turn 2" in done.stderr and "repeats are allowed (--repeats): 20 secrets fit" in done.stderr
    assert json.loads(done.stdout)["turn"] == 2


def test_a_lookup_imports_nothing_heavy(cli):
    imports = cli("next", TREE, "1122=0,3", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "mmtree.coach.hints" in modules
    assert not modules & {"numpy", "rich", "sqlite3", "sqlite_utils", "mmtree.notation.parser"}


def test_dashes_that_the_shell_passes_as_options_are_replies(cli):
    assert "'--' could be 0,0" in cli("next", TREE, "1122", "--", status=2).stderr
    assert "as 1122=0,2" in cli("next", TREE, "1122", "--", "2344", "+-", "--json").stderr
    assert "as 1122=0,1" in cli("next", TREE, "--", "1122", "-1").stderr
    assert "positions were dropped, and --feedback wordle uses them" in cli("analyze", "1122", "-B-W").stderr


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", ("1122", 1296, "tree")),
        ("classic 1122=1,0", ("1344", 256, "tree")),
        ("1122 1,0", ("1344", 256, "tree")),
        ("classic/minimax --pegs 4 1122=1,0", ("1344", 256, "tree")),
        ("--strategy entropy", ("1234", 1296, "computed")),
        ("super --pegs 4 --colors 6", ("1122", 1296, "computed")),
        ("classic 1122=0,3 --consistent", ("2213", 16, "computed")),
        ("--pegs 3 --colors 10 682=1,0 614=0,1 206=0,2 738=0,0 780=0,1", ("042", 1, "computed")),
        ("--pegs 2 --colors 3 --feedback wordle 12 --", ("33", 1, "computed")),
    ],
)
def test_a_tree_or_rules_or_both(cli, arguments, expected):
    figures = json.loads(cli("next", "--json", *arguments.split()).stdout)
    assert (figures["guess"], figures["remaining"], figures["source"]) == expected


def test_a_listed_word_is_a_guess_and_no_game(cli):
    done = cli("next", "--secrets", "-", "--feedback", "black-only", "super", "3/5", stdin="super, sugar, tiger\n")
    assert done.stdout.startswith("SUGAR\nIt is the only secret")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("clasic 1122=1,0", 1, "no such file or catalogue tree"),
        ("knuth.msgpack 1122 1,0", 1, "no such file"),
        ("red red blue blu 1 0", 2, "'blu'"),
    ],
)
def test_a_first_word_that_is_neither_tree_nor_guess(cli, arguments, status, message):
    assert message in cli("next", *arguments.split(), status=status).stderr


def test_colours_come_out_as_they_went_in(cli):
    said = cli("next", TREE, "red red blue blue = 1,0").stdout
    assert said.splitlines()[:2] == ["1344", "In colours, 1344 is red green yellow yellow."]
    assert "is white white black black" in cli("next", "--palette", "white,black,red,green,yellow,pink").stdout


@pytest.mark.parametrize(
    "command",
    [
        "next no-repeats/minimax 1122=1,0",
        "next bulls-and-cows 1234=0,0 5678=0,1 7890=1,2",
        "analyze --no-repeats 1234=0,0",
        "next --pegs 2 --colors 10 --no-leading-zero 10=0,2",
        "next --pegs 2 --colors 10 --no-leading-zero 01=0,1",
        "next --pegs 4 --colors 3 --no-repeats",
        "next classic 1122=0,0 3344=0,0 5566=0,0",
        "play --pegs 2 --symbols BW BW=0,0",
        "next classic 1122=1,3",
        "next --feedback each-peg 1122=1,1 1234=4,0",
        "next classic 1122=G-Y-",
    ],
)
def test_every_remedy_works_on_that_very_command(command, monkeypatch, capsys):
    def run(*words):
        # A remedy takes the place of the flag that it contradicts.
        flags = [word[2:] for word in words if word.startswith("--")]
        kept = re.sub(rf" --(no-)?({'|'.join(flags)})( [^-][^ =]*)?(?= |$)", "", command)
        monkeypatch.setattr(sys, "argv", ["mmtree", *kept.split(), *words])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
        with pytest.raises(SystemExit) as ending:
            app.run()
        gc.unfreeze()
        return ending.value.code, capsys.readouterr()

    status, said = run()
    remedies = [remedy.split() for remedy in re.findall(REMEDY, said.err.split("error:")[1])]
    assert status and remedies
    if status == 3 and not command.startswith("play"):
        remedies += [each["flags"] for each in json.loads(run("--json")[1].out)["corrections"] if each["flags"]]
    for remedy in remedies:
        assert run(*remedy)[0] == 0, remedy


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("291=1,0 245=0,1", "--pegs 3 --colors 10"),
        ("--colors 10 291=1,0 245=0,1", "--pegs 3"),
        ("11223=1,0 34455=0,1", "--pegs 5"),
    ],
)
def test_guesses_of_another_size_name_their_flags(cli, arguments, remedy):
    assert cli("next", *arguments.split(), status=2).stderr.endswith(f"give {remedy}\n")
    cli("next", *arguments.split(), *remedy.split())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("next --game wordle", 2, "give --feedback wordle, and any words as --secrets"),
        ("next --secrets words --guesses all", 2, "give --guesses a list"),
        ("next --secrets words --feedback black-only SPEIS=2", 2, "not in the game's list, though SPIES is"),
        ("next --secrets words --feedback black-only SPIES=0 FRIED=0 TIRES=1", 3, "or else the list lacks the secret"),
        ("play --secrets words --feedback wordle", 0, "SOARE is not in the game's list"),
        ("stats tree.json", 1, "`mmtree import`"),
    ],
)
def test_a_beginners_mistake_is_named(cli, tmp_path, arguments, status, message):
    (tmp_path / "words").write_text("spies tries fried tires about lucky")
    (tmp_path / "tree.json").write_text('{"name": "classic/minimax"}')
    said = cli(*arguments.split(), status=status, stdin="soare\n")
    assert message in said.stdout + said.stderr


def test_the_answer_may_be_one_of_the_further_guesses(cli, tmp_path):
    (tmp_path / "secrets.csv").write_text("word,count\ncat,123\ndog,456\n")
    (tmp_path / "guesses.txt").write_text("cot cut")
    game = "--feedback", "wordle", "--secrets", "secrets.csv", "--guesses", "guesses.txt"
    too = "1 other legal guess fits too, in case the list lacks the answer: CUT."
    for command in "next", "analyze":
        note, error, *_ = cli(command, *game, "CAT=G-G", status=3).stderr.splitlines()
        assert note == "note: secrets.csv: left out the heading 'word count' and the numbers beside the words"
        assert error.startswith("error: no listed secret fits, but the legal guesses COT and CUT do")
        assert too in cli(command, *game, "DOG=---").stdout
    assert too in cli("play", *game, stdin="DOG=---\n").stdout
