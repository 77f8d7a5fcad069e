import json
import pickle
import random

import pytest

import mmtree
from mmtree import NothingFits, Rules, advise, analyze, score
from mmtree_lookup import ImpossibleReply
from tests import oracle


def failure(rules, history, ask=analyze):
    with pytest.raises(NothingFits) as caught:
        ask(rules, history)
    return caught.value


def test_one_mistyped_reply():
    error = failure(Rules(), "1122=1,0 1344=0,1 3526=1,2 1462=3,0")
    assert isinstance(error, ImpossibleReply)
    assert (error.turn, error.without_turn) == (4, [0, 1, 2, 7])
    assert {correction.turn for correction in error.corrections} == {None, 2, 3, 4}
    first = json.loads(json.dumps(error.as_json()))["corrections"][0]
    assert (first["kind"], first["turn"], first["reply"]) == ("swap", 4, [0, 3])
    assert "Turn 1 alone is not the mistake" in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize("reply", ["3,1", "0,5", "5,0", "2,3", "9,9"])
def test_a_reply_that_cannot_occur(reply):
    for guess in ("1122", "1234"):
        with pytest.raises(NothingFits, match=f"the reply {reply} cannot occur"):
            mmtree.advise(mmtree.load("classic/minimax"), f"{guess}={reply}")


def test_a_reply_that_only_other_guesses_can_earn():
    error = failure(Rules(), "1122=1,3")
    assert error.turn == 1 and "cannot occur" not in str(error)
    assert analyze(Rules(), "1234=1,3").remaining == 8


@pytest.mark.parametrize(
    ("rules", "history", "flags", "remaining"),
    [
        (Rules.named("bulls-and-cows"), "1234=0,0 5678=0,1 7890=1,2", "--pegs 4 --colors 10", 20),
        (Rules(pegs=2, colors=10, no_leading_zero=True), "10=0,2", "--pegs 2 --colors 10", 1),
        (Rules(), "1122=0 3344=0 5566=0", "--game blanks", 1),
        (Rules(), "1122=0 3344=0 5566=0", "--pegs 4 --colors 7", 1),
    ],
)
def test_other_rules(rules, history, flags, remaining):
    others = {" ".join(each.rules.flags): each.remaining for each in failure(rules, history).corrections if each.rules}
    assert others[flags] == remaining


def test_black_and_white_swapped_throughout():
    history = [(guess, score(guess, "3632")[::-1]) for guess in ["1122", "1344", "3526", "3633", "2363"]]
    assert [(each.kind, each.remaining) for each in failure(Rules(), history).corrections] == [("swap-all", 1)]


def test_a_game_that_scores_slot_by_slot_is_corrected():
    history = [("1223", (1, 1)), *((guess, score(guess, "3433")) for guess in ["3333", "4444", "3343", "4333"])]
    assert (1, (1, 0)) in [(each.turn, each.reply) for each in failure(Rules(), history).corrections]


def test_two_mistakes():
    error = failure(Rules(), "1111=0 1111=1,0 2222=0 2222=1,0")
    assert (error.turn, error.corrections) == (2, []) and "No single correction" in str(error)


def test_the_longest_history():
    draw = random.Random(1)
    guesses = ["".join(draw.choices("12345678", k=5)) for _ in range(100)]
    history = [(guess, score(guess, "81726")) for guess in guesses]
    true_reply, history[2] = history[2][1], (guesses[2], (0, 5))
    corrections = failure(Rules.named("super"), history).corrections
    assert [(each.turn, each.reply, each.remaining) for each in corrections] == [(3, true_reply, 1)]


@pytest.mark.parametrize("seed", range(50))
@pytest.mark.parametrize("ask", [analyze, advise])
def test_corrections_match_brute_force(seed, ask):
    draw = random.Random(seed)
    rules, history = oracle.random_game(draw, 4, plain=seed < 25)
    replies = rules.scoring.replies

    def changed(row, reply):
        return [*history[:row], (history[row][0], reply), *history[row + 1 :]]

    while oracle.fitting(rules, history):
        row = draw.randrange(4)
        history = changed(row, draw.choice(replies if row == 3 else replies[:-1]))
    error = failure(rules, history, ask)
    assert error.turn == min(turns for turns in range(5) if not oracle.fitting(rules, history[:turns]))
    assert error.without_turn == [len(oracle.fitting(rules, history[:row] + history[row + 1 :])) for row in range(4)]
    # A game ends at its win, but the clues of a puzzle go on.
    assert {(each.turn, each.reply): each.remaining for each in error.corrections if each.turn} == {
        (row + 1, reply): len(secrets)
        for row in range(4)
        for reply in (replies if row == 3 or ask is analyze else replies[:-1])
        if (secrets := oracle.fitting(rules, changed(row, reply)))
    }


def test_every_other_reply_is_offered():
    corrections = failure(Rules(pegs=2, symbols="BW"), "BW=0,0").corrections
    assert {each.reply: each.remaining for each in corrections if each.turn} == {(1, 0): 2, (2, 0): 1, (0, 2): 1}


@pytest.mark.parametrize(
    ("rules", "history", "feedback", "remaining"),
    [
        (Rules(), "1122=1,3 1234=4,0", "each-peg", 1),
        (Rules(feedback="each-peg"), "1122=1,1 1234=4,0", "black-white", 1),
        (Rules(), "1122=0,0 3344=0,0 5566=0,0", "black-only", 81),
        (Rules(secrets=["TOT", "TAB"]), "TOT=1,1", "each-peg", 1),
    ],
)
def test_another_feedback_rule_fits(rules, history, feedback, remaining):
    error = failure(rules, history)
    other = rules.modified(feedback=feedback)
    assert [each.remaining for each in error.corrections if each.rules == other] == [remaining]
    assert f"the feedback rule is {feedback}" in str(error) and "--feedback" not in str(error)


def test_a_game_that_gives_the_total_first():
    rules, played = Rules.named("bulls-and-cows"), ["1209", "1234", "5678"]
    assert analyze(rules, "1209=1,1").remaining == 720
    history = [(guess, (sum(score(guess, "1357")), score(guess, "1357")[0])) for guess in played]
    (repair,) = [each for each in failure(rules, history).corrections if each.kind == "total-first"]
    assert repair.text.endswith("1209=1,0 1234=1,1 5678=0,2")
    assert repair.remaining == len(oracle.fitting(rules, [(guess, score(guess, "1357")) for guess in played]))


def test_a_total_first_history_goes_on_after_what_looks_like_a_win():
    error = failure(Rules.named("bulls-and-cows"), "1209=4,0 2190=4,2", advise)
    repairs = {each.kind: each for each in error.corrections}
    assert repairs["total-first"].text.endswith("1209=0,4 2190=2,2")
    assert {each.turn for each in error.corrections} <= {None, 1}
    assert "1234 won the game on turn 1" in failure(Rules(), "1234=4,0 5551=1,1", advise).reason
    for history in "1122=4,0 1344=0,1", "1122=4,0 1234=1,1", "1122=4,0 1122=4,0":
        with pytest.raises(mmtree.BadInput, match="won the game on turn 1"):
            advise("classic", history)


@pytest.mark.parametrize(
    ("history", "feedback", "counts"),
    [
        ("1122=GYYY 1234=GGGG", "each-peg", "1122=1,3 1234=4,0"),
        ("2122=YYYY 1234=GGGG", "each-peg", "2122=0,4 1234=4,0"),
        ("5134=GGY- 1234=GGGG", "black-white", "5134=2,1 1234=4,0"),
        ("5534=GG-- 1234=GGGG", "black-only", "5534=2 1234=4"),
    ],
)
def test_marks_fit_under_another_feedback_rule(history, feedback, counts):
    assert f"the feedback rule is {feedback}, so it means {counts} " in str(failure(Rules(feedback="wordle"), history))
    assert advise(Rules(feedback=feedback), counts).source == "solved"


def test_a_misplaced_mark_is_no_sign_of_another_rule():
    assert not any(each.rules for each in failure(Rules(feedback="wordle"), "5134=Y-GG 1234=GGGG").corrections)


def test_the_text_names_only_the_nearest_marks():
    error = failure(Rules(feedback="wordle"), "1122=GYYY")
    replies = {oracle.score("1122", secret, "wordle") for secret in Rules().secret_codes()}
    assert {each.reply for each in error.corrections if each.turn} == replies
    line = str(error).splitlines()[-1]
    assert line.count(" or ") == 6 and f"or one of {len(replies) - 6} less alike: 1,296 secrets fit" in line
