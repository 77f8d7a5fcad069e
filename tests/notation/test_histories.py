import random
import re

import numpy as np
import pytest

from mmtree import BadInput, Rules
from mmtree.game import spell_turn
from mmtree.notation.histories import read_history, turns_of

CLASSIC = Rules()
TWO_TURNS = [("1122", (1, 0)), ("1344", (0, 1))]


@pytest.mark.parametrize(
    "typed",
    [
        *["1122=1,0 1344=0,1", "1122 = 1,0 1344 = 0,1", "1122= 1, 0 1344 =0 ,1", "1122:1,0 1344:0,1"],
        *["1122: 1 0, 1344: 0 1", "1122 1,0 1344 0,1", "1122 10 1344 01", "1122 1 0 1344 0 1", "1122:1:0 1344:0:1"],
        *["1122=1,0;1344=0,1", "1122=1,0,1344=0,1", "1122=1,0, 1344=0,1,", "1122=1,0+1344=0,1", "1122=1,0 / 1344=0,1"],
        *["1122=1,0\r\n\r\n1344=0,1\r\n", "1122\t1\t0\n1344\t0\t1", "1122,1,0\n1344,0,1", "1122=1,0 | 1344=0,1"],
        *["1122 -> 1,0 1344 -> 0,1", "1122=>1-0 1344→0-1", "1122 - 1,0 1344 - 0,1", "1122/1/0 1344/0/1"],
        *["1122(1,0) 1344(0,1)", "[('1122', (1, 0)), ('1344', (0, 1))]", '[["1122", [1, 0]], ["1344", [0, 1]]]'],
        *["1 1 2 2 = 1 0 1 3 4 4 = 0 1", "1,1,2,2=1,0 1,3,4,4=0,1", "1-1-2-2=1-0 1-3-4-4=0-1"],
        *["[1, 1, 2, 2]=(1,0) [1, 3, 4, 4]=(0,1)", "1 1 2 2 1 0 1 3 4 4 0 1", "１１２２＝１，０　１３４４＝０，１"],
        *[
            "RRBB=B RGYY=W",
            "rrbb 1b0w rgyy 0b1w",
            "R R B B = B R G Y Y = W",
            "🔴🔴🔵🔵=● 🔴🟢🟡🟡=○",
            "🟥🟥🟦🟦 ⚫ 🟥🟩🟨🟨 ⚪",
        ],
        *["red red blue blue = 1 black red green yellow yellow = 1 white", "1122=1 bull 0 cows 1344=0 bulls 1 cow"],
        *["red red blue blue: 1 black, 0 white; red green yellow yellow: 1 white", "1122=1,0 then 1344=0,1"],
        *["1122=+1 -0 1344=+0 -1", "1122 +1 1344 -1", "1122=+1 1344=-1", "1122+1-0 1344-1+0", "1122=b:1 w:0 1344=w=1"],
    ],
)
def test_one_argument_or_many(typed):
    assert read_history([typed], CLASSIC) == TWO_TURNS
    assert read_history(typed.split(), CLASSIC) == TWO_TURNS


def test_only_unusual_turns_are_echoed():
    said = []
    read_history(["1122=1,0", "RGYY=1W", "３５２６=1,2"], CLASSIC, echo=said.append)
    assert said == [
        "read 'RGYY=1W' as 1344=0,1 (0 black, 1 white)",
        "read '3526=1,2' as 3526=1,2 (1 black, 2 white)",
    ]


@pytest.mark.parametrize("words", [[], [""], [" ", "\n"], ["[]"]])
def test_no_turns(words):
    assert read_history(words, CLASSIC) == []


@pytest.mark.parametrize(
    ("rules", "typed", "history"),
    [
        (CLASSIC, "1122=- 3344=none 5555=0", [("1122", (0, 0)), ("3344", (0, 0)), ("5555", (0, 0))]),
        (CLASSIC, "1122 - 3344 -", [("1122", (0, 0)), ("3344", (0, 0))]),
        (CLASSIC, "11 22 = 1,0", [("1122", (1, 0))]),
        (CLASSIC, "BBBB=BB", [("2222", (2, 0))]),
        (Rules(pegs=2), "12 10 34 01", [("12", (1, 0)), ("34", (0, 1))]),
        (Rules(pegs=1), "1=0 2=1,0", [("1", (0, 0)), ("2", (1, 0))]),
        (Rules.named("bulls-and-cows"), "0834=1A2B 0 1 2 3=0", [("0834", (1, 2)), ("0123", (0, 0))]),
        (Rules.named("blanks"), "__12=1,0 1_2_ 0 1", [("__12", (1, 0)), ("1_2_", (0, 1))]),
        (Rules.named("super"), "WWBBR=BWW ⚪⚪🔵🔵🔴=⚪", [("88221", (1, 2)), ("88221", (0, 1))]),
    ],
)
def test_other_games(rules, typed, history):
    assert read_history(typed.split(), rules) == history


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["1122"], "turn 1: 1122 has no reply"),
        (["1122="], "turn 1: 1122 has no reply"),
        (["1122", "1344"], "turn 1: 1122 has no reply"),
        (["1122=1,0", "1344"], "turn 2: 1344 has no reply"),
        (["1122=", "1344=0,1"], "turn 1: 1122 has no reply"),
        (["1122=2B", "1344=0,1"], "turn 1: .*'2B' could be 2,0 .* or 0,2"),
        (["1122=1,0 1344=2B"], "turn 2: .*'2B' could be 2,0 .* or 0,2"),
        (["1122=1", "1344=0,1"], "turn 1: .*could be 1,0 .* or 0,1"),
        (["1122=1,0,2"], "turn 1: cannot read '1,0,2' as a reply"),
        (["1122=0,1 344=0,1"], "turn 2: '344' has 3 pegs"),
        (["1122=0 1 344=0,1"], "turn 2: '344' has 3 pegs"),
        (["1122=0 1", "3 4 4=0,1"], "turn 2: '3 4 4' has 3 pegs"),
        (["1122=0,1 3 4 4=0,1"], "turn 2: '3 4 4' has 3 pegs"),
        (["11223=1,0"], "has 5 pegs"),
        (["1 1 2 2 3=1,0"], "has 5 pegs"),
        (["0011=1,0"], "symbols are 123456"),
        (["1122", "1,0", "0011", "1,0"], "turn 2: .*symbols are 123456"),
        (["=1,0"], "has 0 pegs"),
        (["1122=1 black 2 whte"], "cannot read .*whte"),
        (["1122=4,0", "1344=0,1"], "won the game on turn 1"),
        (["1122=1,0"] * 101, "limit of 100 turns"),
        (["1122 1 0"] * 101, "limit of 100 turns"),
        (["1 "] * 20_000, "limit"),
    ],
)
def test_refusals_name_the_turn_and_the_cause(words, message):
    with pytest.raises(BadInput, match=message):
        read_history(words, CLASSIC)


def test_two_ways_to_cut_are_both_shown():
    with pytest.raises(BadInput, match="could be") as refusal:
        read_history(["1 2 3 0 1 2 3 1 0"], Rules(pegs=3, colors=10))
    assert "123=0,0 123=1,0" in str(refusal.value) and "123=0,1 231=0,0" in str(refusal.value)


def test_the_longest_history_in_a_loose_spelling():
    assert read_history(["1122 0 1"] * 100, CLASSIC) == [("1122", (0, 1))] * 100


def test_text_that_can_be_cut_anywhere_is_given_up_on():
    with pytest.raises(BadInput, match="too many ways"):
        read_history(["b " * 9000], Rules(pegs=9))


def test_a_broken_rule_is_named():
    for typed in ["1122=1,0", "1122 1,0", "1234=0,2 R R B B=1,0"]:
        with pytest.raises(BadInput, match="guess_repeats"):
            read_history([typed], Rules.named("no-repeats"))


def test_any_mixture_of_spellings_is_read_rightly_or_called_ambiguous():
    draw = random.Random(7)
    names = dict(zip("123456", ["red", "blue", "green", "yellow", "purple", "orange"], strict=True))
    codes = ["".join, " ".join, ",".join, "-".join, lambda code: " ".join(map(names.get, code))]
    replies = ["{},{}", "{} {}", "{}-{}", "({},{})", "{}{}", "{}B{}W", "{}A{}B", "+{} -{}", "{} bulls {} cows"]
    read = 0
    for _ in range(200):
        history = [("".join(draw.choices("123456", k=4)), (draw.randrange(3), draw.randrange(3))) for _ in range(4)]
        text = draw.choice([" ", ", ", "; ", "\n"]).join(
            draw.choice(codes)(guess) + draw.choice(["=", " = ", ": ", " "]) + draw.choice(replies).format(*reply)
            for guess, reply in history
        )
        try:
            assert read_history(draw.choice([[text], text.split()]), CLASSIC) == history, text
            read += 1
        except BadInput as error:
            assert "the history could be" in str(error), text
    assert read > 190


@pytest.mark.parametrize(
    "history",
    [
        TWO_TURNS,
        dict(TWO_TURNS),
        [("1122", 1, 0), ["1344", [0, 1]]],
        [(np.str_("1122"), np.array([1, 0], np.uint8)), (np.array([1, 3, 4, 4]), (np.int64(0), np.int8(1)))],
        [(1122, (1, 0)), (["red", "green", "yellow", "yellow"], (0, 1))],
        [("RRBB", "1 black"), ("1344", ("0", "1"))],
        ["1122=1,0", ("1344", (0, 1))],
        zip(["1122", "1344"], [(1, 0), (0, 1)], strict=True),
    ],
)
def test_turns_as_python_values(history):
    assert repr(turns_of(history, CLASSIC)) == repr(TWO_TURNS)


@pytest.mark.parametrize(
    ("history", "message"),
    [
        (None, "a history is text or a list"),
        ([()], r"a turn is \(guess, reply\)"),
        ([1122], r"a turn is \(guess, reply\)"),
        ([("1122", 1)], "whole numbers"),
        ([("1122", 12)], "whole numbers"),
        ([("1122", (1.5, 0))], "whole numbers"),
        ([("1122", (-1, 0))], "whole numbers"),
        ([("1122", (1, 0, 2))], "whole numbers"),
        ([("1122=1,0 1344", (0, 1))], "holds '='"),
        ([("1192", (1, 0))], "symbols are 123456"),
    ],
)
def test_values_that_are_no_turns(history, message):
    with pytest.raises(BadInput, match=message):
        turns_of(history, CLASSIC)


def test_the_clues_of_a_puzzle_come_in_any_order():
    assert turns_of("1122=4,0 1234=1,1", CLASSIC, any_order=True) == [("1122", (4, 0)), ("1234", (1, 1))]


def spelled(typed, rules):
    """The plain spelling, which must not depend on whether the shell split the text."""
    history = read_history([typed], rules)
    assert read_history(typed.split(), rules) == history
    return " ".join(map(spell_turn, history))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1122=-", "1122=0,0"),
        ("1122=- 3345=1,1", "1122=0,0 3345=1,1"),
        ("1122=- 3345=+-", "1122=0,1 3345=1,1"),
        ("3345 -+ 1122 -", "3345=1,1 1122=0,1"),
        ("1122 -- 3345 + 1344 ---", "1122=0,2 3345=1,0 1344=0,3"),
        ("1122-- 3345+-", "1122=0,2 3345=1,1"),
        ("1122-1 3345+1", "1122=0,1 3345=1,0"),
        ("1122=---- 3345=BW--", "1122=0,0 3345=1,1"),
        ("1122=2B 3345=1A1B", "1122=0,2 3345=1,1"),
        ("1122=2B 3345=1B1W", "1122=2,0 3345=1,1"),
        ("1122=B 3345=1H1B", "1122=0,1 3345=1,1"),
        ("1122=○ 3345=○△", "1122=1,0 3345=1,1"),
        ("1122: 1 correct; 3345: 1 correct, 1 misplaced", "1122=1,0 3345=1,1"),
    ],
)
def test_one_history_has_one_notation(typed, plain):
    assert spelled(typed, CLASSIC) == plain


@pytest.mark.parametrize(
    "typed",
    [
        *["1122 --", "1122--", "1122=--", "1122 - -", "1122 ---", "1122: --", "1122 - +-", "1122-1", "1122 -- 3345 -"],
        *["1122=- 3345=+- 1344=BW", "1122=2B 3345=1A1B 1344=1B1W", "1122=-- 3345=1,1", "RRGG C:1 P:1"],
    ],
)
def test_a_reply_in_doubt_is_refused(typed):
    with pytest.raises(BadInput, match=r"turn 1: the reply .* could be \d,\d .* or \d,\d") as refusal:
        read_history([typed], CLASSIC)
    assert refusal.value.turn == 1


@pytest.mark.parametrize("typed", ["RRGG X:1 Y:1", "1122 B:1 Q:1", "1122=1 black, 2 gray", "1122 1 bull 2 hens 1344 0"])
def test_the_rest_of_a_reply_is_not_taken_for_a_turn(typed):
    with pytest.raises(BadInput, match="turn 1: cannot read"):
        read_history([typed], CLASSIC)


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "1. 1122 1,0\n2. 1344 0,1",
            "1) 1122 (1, 0)\n2) 1344 (0, 1)",
            "1: 1122 1:0\n2: 1344 0:1",
            "#1 RRBB B\n#2 RGYY W",
        ],
        *[
            "(1) 1122=1,0\n(2) 1344=0,1",
            "1.1122 1.0\n2.1344 0.1",
            "1\t1122\t1\t0\n2\t1344\t0\t1",
            "1,1122,1,0\n2,1344,0,1",
        ],
        *["Turn 1: 1122 -> 1B\nTurn 2: 1344 -> 1W", "Guess #1: 1 1 2 2 = 1,0\nGuess #2: 1 3 4 4 = 0,1"],
        *["3. 1122 1,0\n4. 1344 0,1", "01. 1122 1,0\n02. 1344 0,1", "1 - 1122 - 1,0\n2 - 1344 - 0,1"],
        *[
            "1. 🔴🔴🔵🔵 ⚫\n2. 🔴🟢🟡🟡 ⚪",
            "1. [1, 1, 2, 2] 1,0\n2. [1, 3, 4, 4] 0,1",
            " 1. 1122  1,0\r\n 2. 1344  0,1\r\n",
        ],
        *[
            "Guess: 1122 Feedback: 1 black\nGuess: 1344 Feedback: 1 white",
            "I tried 1122, got 1 bull, then 1344 gave 1 cow",
        ],
        *["guess,black,white\n1122,1,0\n1344,0,1", "Turn\tGuess\tBulls\tCows\r\n1\t1122\t1\t0\r\n2\t1344\t0\t1"],
        *["| # | Guess | Reply |\n|---|---|---|\n| 1 | 1122 | 1B |\n| 2 | 1344 | 1W |", "# Monday\n1122=1,0\n1344=0,1"],
        *["**1122** 1,0\n**1344** 0,1", "* 1122: 1,0\n* 1344: 0,1", "• 1122 1,0\n• 1344 0,1", "- 1122 1,0\n- 1344 0,1"],
    ],
)
def test_a_game_as_it_was_written_down(typed):
    assert read_history([typed], CLASSIC) == TWO_TURNS
    assert re.match(r"[-•|]|# |guess,|Turn\t", typed) or read_history(typed.split(), CLASSIC) == TWO_TURNS


@pytest.mark.parametrize(
    "words",
    [
        ["guess white black\n1122 1"],
        ["# guess white black\n1122 1 0"],
        ["1122,1,0\nguess,black,white\n1344,0,1"],
        ["guess,black,grey\n1122,1,0"],
        ["#", "Monday", "1122=1,0", "1344=0,1"],
        *([f"{cell},1,0\n1344,0,1"] for cell in ("#DIV/0!", "#N/A", "#NAME?")),
    ],
)
def test_other_columns_and_a_comment_without_an_end_are_not_misread(words):
    with pytest.raises(BadInput):
        read_history(words, CLASSIC)


@pytest.mark.parametrize(
    "typed",
    [
        "guess,white,black,time\n1122,0,1,10:02\n1344,1,0,10:03\n",
        "#,Guess,White,Black\n2,1344,1,\n1,1122,0,1\n3,,,",
        "Code game;;;\n2024-01-05\n\nTime;Code;Cows;Bulls\n10:02;RRBB;0;1\n# a pause\n10:03;RGYY;1;0",
        "#  Guess  White  Black\n1  1122  0  1\n2  1344  1  0",
        "Guess\t# Wrong place\t# Right place\n🔴🔴🔵🔵\t0\t1\n🔴🟢🟡🟡\t1\t0",
        'result,note,guess\n"1,0","hard, this",1122\n○,,1344',
        "guess black white\nred red blue blue 1 0\nred green yellow yellow 0 1",
        "# guess black white\n1122=1,0\n1344=0,1",
        "# my guess got little\n1122 1,0\n1344 0,1",
        "# guess, white, black\n1122, 0, 1\n1344, 1, 0",
        "guess,reply\n1122 1,0\n1344 0,1",
        "Guess RRBB Reply B\nGuess RGYY Reply W",
        "2 1344 0b 1w\n1 1122 1b 0w",
        "Turn 5: 1344 0,1\nTurn 4: 1122 1,0",
        "Clue 1. Code 1 1 2 2: 1,0\nClue 2. Code 1 3 4 4: 0,1",
    ],
)
def test_headings_and_numbers_give_the_order(typed):
    assert read_history([typed], CLASSIC) == TWO_TURNS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Monday\n1122 1,0", "cannot read 'Monday': write each turn as GUESS=BLACK,WHITE"),
        ("1122 1,0\nthat was all", "cannot read 'that was all' after '1122 1,0'"),
        ("guess,gears,tumblers\n1122,1,0", "A table needs the heading"),
        ("peg1,peg2,peg3,peg4,black,white\n1,1,2,2,1,0", "A table needs the heading"),
        ("1122: 3 gears and 2 tumblers", "as in 1,2"),
        ("guess,black,white\n1122,1,0\n1344,,", "turn 2: 1344 has no reply"),
    ],
)
def test_the_palette_is_not_blamed_for_what_is_no_colour(typed, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        read_history([typed], CLASSIC)
    assert "palette" not in str(refusal.value)


def test_the_number_of_a_turn_is_not_a_part_of_a_reply():
    assert spelled("1. 1122 0\n2. 1344 0 3.\n3. 3526 0 4", CLASSIC) == "1122=0,0 1344=0,3 3526=0,4"
    assert spelled("1) 1122 (0, 2) 2) 1344 (0, 3)", CLASSIC) == "1122=0,2 1344=0,3"
    assert spelled("1. 1 2 3 0", Rules(pegs=3, colors=10)) == "123=0,0"


def test_a_lock_puzzle():
    clues = """
        6 8 2 - One number is correct and well placed.
        6 1 4 - One number is correct but wrongly placed.
        2 0 6 - Two numbers are correct, but wrongly placed.
        7 3 8 - Nothing is correct.
        7 8 0 - One number is correct but in the wrong place.
    """
    assert spelled(clues, Rules(pegs=3, colors=10)) == "682=1,0 614=0,1 206=0,2 738=0,0 780=0,1"


TERMINAL = Rules(secrets=["five", "then", "have", "none"], feedback="black-only")
WORDLE = Rules(secrets=["crane", "guess", "score", "sloth"], feedback="wordle")


@pytest.mark.parametrize(
    ("rules", "typed", "plain"),
    [
        (Rules(pegs=5, colors=10, feedback="black-only"), "90342 ;2 correct\n70794 ;0 correct", "90342=2 70794=0"),
        (Rules(feedback="black-only"), "1122 1 1344-2 RRGG: none", "1122=1 1344=2 1133=0"),
        (TERMINAL, "FIVE=0/4 then 1 have: 2 correct none 0", "FIVE=0 THEN=1 HAVE=2 NONE=0"),
        (TERMINAL, ">FIVE\n>Entry denied.\n>Likeness=1\n>HAVE\n>Entry denied\n>2/4 correct.", "FIVE=1 HAVE=2"),
        (TERMINAL, ">THEN\n>Exact match!", "THEN=4"),
        (Rules(secrets=["cat", "and", "red"]), "cat 1 bull and 0,1 then red=0", "CAT=1,0 AND=0,1 RED=0,0"),
        (Rules(secrets=["слово", "буква"]), "слово: 1 бык", "СЛОВО=1,0"),
        (Rules(colors=10, feedback="wordle"), "1427=🟩🟨🟨⬛ 1234 ---- 5678 -y-g", "1427=GYY- 1234=---- 5678=-Y-G"),
        (Rules(feedback="wordle"), "1122=B-W- 1344=BBBB", "1122=G-Y- 1344=GGGG"),
        (WORDLE, "guess -y--g score: gy... crane - bbbbb", "GUESS=-Y--G SCORE=GY--- CRANE=-----"),
        (WORDLE, "crane⬛🟨⬛⬛🟩 sloth🟩🟩🟩🟩🟩", "CRANE=-Y--G SLOTH=GGGGG"),
        (WORDLE, "Wordle 1,234 2/6*\n\n⬛🟨⬛⬛🟩 >!CRANE!<\n🟩🟩🟩🟩🟩 ||sloth||", "CRANE=-Y--G SLOTH=GGGGG"),
        (WORDLE, "crane, sloth\nWordle 210 X/6\n⬜🟨⬜⬜🟩\n🟩🟩🟩⬜⬜", "CRANE=-Y--G SLOTH=GGG--"),
    ],
)
def test_words_and_the_other_feedback_rules(rules, typed, plain):
    assert spelled(typed, rules) == plain


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        (WORDLE, "Wordle 210 2/6\n⬜🟨⬜⬜🟩\n🟩🟩🟩🟩🟩", "do not say what was guessed"),
        (WORDLE, "crane -GY--G", "turn 1: cannot read '-GY--G'"),
        (WORDLE, "crane gy--g slate gy--g", "turn 2: SLATE is not"),
        (WORDLE, "crane", "CRANE has no reply: write it as CRANE=MARKS"),
        (TERMINAL, "five=1 have", "turn 2: HAVE has no reply"),
        (TERMINAL, "five=1,2", "turn 1: .*`feedback=black-white`"),
        (CLASSIC, "1122=2 1344=1", "turn 1: .*`feedback=black-only`"),
        (CLASSIC, "1122 GY-- 1344 G---", "turn 1: .*`feedback=wordle`"),
    ],
)
def test_refusals_under_each_feedback_rule(rules, typed, message):
    with pytest.raises(BadInput, match=message):
        read_history([typed], rules)


@pytest.mark.parametrize("feedback", ["black-white", "black-only", "wordle"])
def test_any_text_is_read_or_refused_in_one_line(feedback):
    draw, rules, read = random.Random(feedback), Rules(feedback=feedback), 0
    pieces = [
        "1122",
        "rrbb ",
        "=1,0 ",
        "=2 ",
        "=GY-- ",
        "1. ",
        "correct",
        "🟩🟨⬛⬜",
        "guess",
        *"012BW_ ,=:-+/(\n\x85İ#",
    ]
    for _ in range(400):
        try:
            history = read_history(
                ["".join([draw.choice(pieces[:3]), *draw.choices(pieces, k=draw.randint(1, 4))][draw.randrange(2) :])],
                rules,
            )
        except BadInput as error:
            assert str(error).isprintable()
        else:
            assert read_history(list(map(spell_turn, history)), rules) == history
            read += bool(history)
    assert read


@pytest.mark.parametrize(
    ("feedback", "text", "plain"),
    [
        ("black-only", "guess 0\nblack 0", "GUESS=0 BLACK=0"),
        ("black-only", "round 1 black 2/5", "ROUND=1 BLACK=2"),
        ("black-only", "guess 2. black 0.", "GUESS=2 BLACK=0"),
        ("black-only", "Guess 1: black 0", "BLACK=0"),
        ("black-only", "Round 1\nblack 0\nRound 2\nguess 3", "BLACK=0 GUESS=3"),
        ("black-white", "guess 1,0 black 0,2", "GUESS=1,0 BLACK=0,2"),
        ("black-white", "guess,black,white\rround,1,0\r", "ROUND=1,0"),
        ("wordle", "guess 1 black -Y---", "BLACK=-Y---"),
        ("wordle", "guess.BBYBB.black.BBYYB", "GUESS=--Y-- BLACK=--YY-"),
        ("wordle", "Wordle 1,000 🎉 3/6\n⬛⬛🟨⬛⬛ black", "BLACK=--Y--"),
    ],
)
def test_a_word_is_a_guess_unless_it_is_a_label(feedback, text, plain):
    rules = Rules(secrets=["guess", "round", "black"], feedback=feedback)
    assert read_history([text], rules) == read_history([plain], rules)
