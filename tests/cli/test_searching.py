"""`next`, `play` and `analyze` with a search, and in hard mode."""

import csv
import json

import pytest

import mmtree

OPTIMAL = "--strategy", "optimal"
WORDS = "--feedback", "wordle", "--secrets", "words.txt"


@pytest.fixture
def words(tmp_path):
    """After BAT=-GG, only CHM tells the rest apart, and hard mode forbids it."""
    (tmp_path / "words.txt").write_text("bat cat hat mat rat chm")


def test_a_piece_of_a_proof(cli):
    found = json.loads(cli("next", "super", "11234=0,4", *OPTIMAL, "--json").stdout)
    assert [found[key] for key in ("remaining", "total", "lower_bound", "proved_optimal")] == [429, 1605, 1605, True]


def test_a_search_that_is_cut_short_says_so(cli):
    said = cli("next", "super", "11234=0,2", *OPTIMAL, "--time-limit", 0.01).stdout
    assert "with a lower bound of" in said and "cut short" in said and "proved" not in said


def test_the_limit_of_a_tree_stops_a_hint_but_not_a_game(cli):
    arguments = "classic/optimal-within-5", "1111=0,0", *OPTIMAL, "-j", 1
    assert "no plays from here that win within 5 guesses" in cli("next", *arguments, status=1).stderr
    done = cli("play", *arguments)
    assert "without that limit" in done.stdout and "the total is 2,463 guesses" in done.stdout
    assert "To go on: mmtree play --jobs 1 --strategy optimal classic/optimal-within-5 1111=0,0" in done.stdout


def test_a_review_as_csv(cli):
    said = cli("analyze", "1122=1,0", "1344=0,1", "1122=1,0", "--review", *OPTIMAL, "--format", "csv").stdout
    rows = [
        [row[key] for key in ("total", "best total", "cost", "contradicts")]
        for row in csv.DictReader(said.splitlines())
    ]
    assert rows == [["5702", "5625", "0.0594", ""], ["903", "898", "0.0195", ""], ["162", "118", "1.0000", "turn 1"]]


@pytest.mark.parametrize("strategy", ["minimax", "optimal"])
def test_a_game_ends_with_its_review(cli, strategy):
    flags = "--colors", 4, "--strategy", strategy
    played = cli("play", *flags, "--guess", "--seed", 3, stdin="1122\n1111\n").stdout
    secret = played.partition("The secret was ")[2][:4]
    history = ["{}={},{}".format(guess, *mmtree.score(guess, secret)) for guess in ("1122", "1111")]
    review = cli("analyze", *flags, *history, "--review").stdout
    assert len(review.splitlines()) == 4 and played.endswith(review)


def test_a_review_takes_what_an_optimal_tree_has_proved(cli):
    done = cli("analyze", "super/optimal", "11234=0,2", "25363=1,1", "--review", *OPTIMAL, "--format", "csv")
    rows = [(row["best"], row["best total"], row["proved"]) for row in csv.DictReader(done.stdout.splitlines())]
    assert rows == [("11234", "178292", "yes"), ("25363", "33151", "yes")] and not done.stderr
    # Under other constraints, its totals are not the least.
    assert mmtree.analyze("classic/optimal-within-5", strategy="optimal", top=1).guesses[0].total == 5625
    assert mmtree.analyze("classic/optimal", strategy="optimal", top=1, consistent=True).guesses[0].total == 5660


def test_a_history_in_a_file_is_pointed_out(cli, tmp_path):
    (tmp_path / "game.txt").write_text("1122=1,0")
    assert '"$(cat game.txt)"' in cli("next", "classic", "game.txt", status=2).stderr


def test_a_review_does_not_start_a_proof_of_hours(monkeypatch):
    monkeypatch.setattr("mmtree.coach.searcher.SLOW_PROOF_PAIRS", 10**6)
    monkeypatch.setattr("mmtree.coach.searcher.QUICK_PROOF", 10**8)
    with pytest.warns(UserWarning, match="turn 1 may take hours"):
        review = mmtree.analyze("classic", "1122=1,0 3632=4,0", strategy="optimal", review=True).review
    assert [turn.proved_optimal for turn in review] == [False, True]
    with pytest.warns(UserWarning, match="1,296 secrets may take hours"):
        assert mmtree.advise("classic", strategy="optimal").total == 5625


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("analyze --review", "give them"),
        ("analyze 1122=1,0 --review --try 1234", "ask for each apart"),
        ("analyze 1122=1,0 --review --strategy simple", "no score"),
        ("play --cache-size 8", "--cache-size is for lookahead and optimal"),
        *((f"{verb} --hard", "--consistent works in any game") for verb in ("next", "play", "analyze")),
    ],
)
def test_refusals(cli, arguments, fault):
    assert fault in cli(*arguments.split(), status=2).stderr


def test_hard_mode_by_flag_or_by_tree(cli, words):
    def guess(*arguments):
        found = json.loads(cli(*arguments, "BAT=-GG", "--json").stdout)
        return found.get("guess") or found["guesses"][0]["guess"]

    cli("build", *WORDS, "--first", "BAT", "-o", "easy.msgpack")
    cli("build", *WORDS, "--first", "RAT", "--hard", "-o", "hard.msgpack")
    for verb in "next", "analyze":
        assert guess(verb, "easy.msgpack") == "CHM"
        assert guess(verb, "easy.msgpack", "--hard") == guess(verb, "hard.msgpack") == "CAT"
    assert guess("next", "hard.msgpack", *OPTIMAL) == "CAT"


def test_a_guess_that_breaks_hard_mode_is_played_and_pointed_out(cli, words):
    breach = "CHM breaks hard mode: it must have A in place 2, as turn 1 showed."
    done = cli("next", *WORDS, "--hard", "BAT=-GG", "CHM=---")
    assert done.stdout.startswith("RAT\n") and done.stderr == f"note: on turn 2, {breach}\n"
    assert breach in cli("analyze", *WORDS, "--hard", "BAT=-GG", "--try", "CHM").stdout
    said = cli("play", *WORDS, "--hard", "BAT=-GG", stdin="CHM=---\n").stdout
    assert breach in said and "Guess 3: RAT" in said and "--hard BAT=-GG CHM=---" in said
    assert breach in cli("play", *WORDS, "--hard", "--guess", "--seed", 0, stdin="BAT\nCHM\n").stdout
    assert "hard mode" not in cli("play", *WORDS, "BAT=-GG", stdin="CHM=---\n").stdout


def test_a_limit_needs_no_tree(cli):
    kept = json.loads(cli("next", "--pegs", 4, "1234=1,1", "--max-guesses", 5, "--json").stdout)
    assert kept["sure_win"] and kept["remaining"] == 252
    assert "this is proved" in cli("next", "1111=0,0", "--max-guesses", 5, status=1).stderr
    said = cli("play", "1111", "--secret", 2345, "--max-guesses", 5).stdout
    assert "1111  0,0  (your guess)" in said and "A win within 5 guesses is no longer sure" in said and "Solved" in said
    assert "no longer sure" in cli("next", "classic/optimal-within-5", "1111=0,0").stdout
    rows = cli("analyze", "1111=0,0", "2233=1,0", "--review", "--max-guesses", 5, "--format", "csv").stdout
    assert [row["sure win"] for row in csv.DictReader(rows.splitlines())] == ["no", "no"]


def test_a_searched_tree_is_reviewed_by_totals(cli):
    said = cli("analyze", "classic/optimal", "1234=1,1", "--review").stdout
    assert said.startswith("Your guesses beside the best by total") and "5,673  1123       5,625" in said


def test_an_answer_that_the_list_lacks_is_played_to_the_end(cli, words, tmp_path):
    (tmp_path / "more.txt").write_text("oat vat eat dog")
    game = *WORDS, "--guesses", "more.txt"
    history = "BAT=-GG", "CHM=---", "RAT=-GG"
    assert "the list may lack the answer" in cli("next", *game, *history, status=3).stderr
    said = cli("play", *game, *history, stdin="VAT=-GG\nOAT=GGG\n").stdout
    assert "No listed secret fits" in said and "3 secrets fit" in said and "OAT, which the list lacks" in said
    assert "DOG, which the list lacks" in cli("play", *game, "--secret", "dog").stdout
    assert "Sorry: no secret fits" in cli("play", *game, *history, stdin="VAT=YYY\n", status=3).stdout


@pytest.mark.parametrize("guesses", [["1122", "1356"], ["1122, 1356"], ["red", "red", "blue", "blue", "1356"]])
def test_guesses_against_a_secret_in_any_spelling(cli, guesses):
    said = cli("play", "classic/optimal", *guesses, "--secret", 3632).stdout
    assert "1. 1122  1,0  (your guess)" in said and "2. 1356  0,2  (your guess)" in said and "Solved" in said


def test_a_bad_secret_is_not_blamed_on_the_guesses(cli):
    assert "'3639' holds '9'" in cli("play", "classic/optimal", 1356, "--secret", 3639, status=2).stderr
