import pytest

from mmtree import BadInput, Rules
from mmtree.notation.replies import ReplyReader

CLASSIC = Rules()
ONE_BLACK_TWO_WHITE = [
    *["1,2", "1 2", "1-2", "1/2", "(1,2)", "12", "1B2W", "2W1B", "BWW", "1 black 2 white", "●○○", "1A2B", "1H2B"],
    *["1 hit 2 blows", "1 bull 2 cows", "1B2C", "+1 -2", "+1-2", "1, 2", "[1, 2]", "1 - 2", "1:2", "1.2", "1–2"],
    *["１，２", "（１，２）", "1b 2w", "1B, 2W", "1b/2w", "1B-2W", "b1w2", "W2 B1", "b=1 w=2", "black: 1, white: 2"],
    *["wbw", "B W W", "BWW-", "BWW.", "black white white", "2 whites, 1 black", "One black and two whites."],
    *[
        "1 black peg, 2 white pegs",
        "○●○",
        "● ○ ○",
        "●○○·",
        "⚫⚪⚪",
        "⚫️⚪️⚪️",
        "⬛⬜⬜",
        "1● 2○",
        "2B1A",
        "1a 2b",
        "１Ａ２Ｂ",
    ],
    *["2 blows 1 hit", "2C1B", "2 cows, 1 bull", "BCC", "1 red 2 white", "1R2W", "1S2B", "1 strike 2 balls"],
    *["1 exact, 2 misplaced", "-2 +1", "-2+1", "+ 1 - 2", "+1, −2", "1+ 2-", "+--", "+ - -"],
]


def read_reply(text, rules, echo=None):
    return ReplyReader(rules).read(text, echo)


@pytest.mark.parametrize("typed", ONE_BLACK_TWO_WHITE)
def test_spellings_are_read_and_echoed(typed):
    said = []
    assert read_reply(typed, CLASSIC, said.append) == (1, 2)
    assert [line.partition(" as ")[2] for line in said] == ["1,2 (1 black, 2 white)"] * (typed != "1,2")


@pytest.mark.parametrize(
    ("reply", "spellings"),
    [
        ((0, 0), ["0", "none", "-", "None", "–", "00", "0B", "0A0B", "nothing", "no pegs", "zero", "0 black 0 white"]),
        ((2, 0), ["2 black", "BB", "2A", "2H", "2 bulls", "+2", "++", "●●", "2B0W", "2 blacks, no whites", "BB--"]),
        ((0, 2), ["2W", "WW", "2C", "2 blows", "-2", "○○", "0A2B", "02"]),
        ((4, 0), ["4,0", "BBBB", "4A", "win", "Correct!"]),
    ],
)
def test_replies_with_one_side(reply, spellings):
    assert [read_reply(typed, CLASSIC) for typed in spellings] == [reply] * len(spellings)


@pytest.mark.parametrize("typed", ["2B", "2b", "2 B", "b2", "2"])
def test_a_lone_count_shows_both_readings(typed):
    with pytest.raises(BadInput, match=r"2,0 \(2 black, 0 white\) or 0,2 \(0 black, 2 white\)"):
        read_reply(typed, CLASSIC)


@pytest.mark.parametrize(
    "typed",
    [
        *["", "123", "1,2,3", "1,", "1B2B", "1B 2 black", "1A2W", "1 black 2 cows", "1 black 2", "1B2W1B", "-1-2"],
        *["-1,2", "1+2", "10,0", "XOO", "h", "yes", "--", "----", "1 black white", "🟩🟨🟨⬛", "B+", "..", "()"],
    ],
)
def test_what_has_no_one_reading_is_refused(typed):
    with pytest.raises(BadInput):
        read_reply(typed, CLASSIC)


LOCK = Rules(pegs=3, colors=10)
WORDINGS = {
    (1, 0): """1 well placed|one correct and in the right place|One number is correct and well placed.
        |One digit is right and in its place|1 correct, right position|one number is correct and correctly placed
        |1 in place|only one is in the correct spot|Fermi|1S|1 strike|1EAT|1 dead|1 bien placé|R|1 fija|1 бык
        |1 right colour, right place|1S 2O|1 exact match|+|○××
        |1 correct and in the right position, 2 wrong|A digit is right and it’s placed correctly|1 green""",
    (0, 1): """1 correct, wrong position|one correct but misplaced|One number is correct but wrongly placed
        |one number is correct but wrong placed|One digit is right but in the wrong place|1 out of place|Pico
        |1 correct but not in the right position|one is correct, but in a different position|1 ball|1BITE|1 cow
        |1 correct but not well placed|one correct but incorrectly placed|1 injured|1 mal placé|1 pica|1볼|△
        |exactly one number is in the code, but it isn't in the right place|one is right but placed wrongly
        |1 right color wrong spot|one correct, in another place|1 correct, none in place|1 near miss
        |one correct, but elsewhere""",
    (0, 2): """Two numbers are correct but wrongly placed|two digits are right but both are in the wrong place
        |2 correct but in wrong positions|Pico Pico|two are correct, but neither is in the right place|0EAT-2BITE""",
    (0, 3): "all correct but misplaced|all three are in the wrong place|Pico, Pico, Pico!",
    (0, 0): """all wrong|nothing is correct|Bagels|out|Nothing is correct.|All digits are wrong|no numbers are correct
        |none of the digits are right|no match|3 out|3O|0S 0B 3O|everything is wrong|아웃|낫싱|...|all 3 are incorrect
        |0 correct|0EAT 0BITE|no bulls, no cows""",
    (1, 1): """1EAT-1BITE|1E1B|Pico Fermi|1S 1B 1O|RW|1 eat 1 bite|Fermi Pico Bagels|FP|1F1P|1 fermi, 1 pico|hit blow
        |1ヒット1ブロー|1イート1バイト|1스트라이크 1볼|1볼 1스트라이크
        |1 бык и 1 корова|1Б1К|1 toro y 1 vaca|1 fama 1 toque
        |a bull and a cow|1 full, 1 partial|1G 1Y
        |1 dead 1 wounded|1 noir et 1 blanc|1 schwarz, 1 weiß|🔴⚪|🐂🐄|○△|1 correct, 1 misplaced|1 hit 1 pseudo-hit
        |1 well placed, 1 misplaced|2 correct, 1 in the right place|two are correct but only one is well placed
        |Two numbers are correct, one is well placed and the other is wrongly placed|Bulls: 1, Cows: 1|BWx
        |right place: 1, wrong place: 1|2 correct numbers and 1 correct location|You have 1 bull and 1 cow.
        |1 right colour right place, 1 right colour wrong place|2 correct, of which 1 is in place""",
    (3, 0): "all correct|You got it!|Fermi Fermi Fermi|3S|3EAT|RRR|all in the right place|3 well placed",
}


@pytest.mark.parametrize("reply", WORDINGS, ids=str)
def test_the_wordings_of_many_games(reply):
    wordings = [typed.strip() for typed in WORDINGS[reply].split("|")]
    assert {typed: read_reply(typed, LOCK) for typed in wordings} == dict.fromkeys(wordings, reply)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("C:1 P:1", "could be 1,1 .* or 1,0"),
        ("2 right colour, 1 right place", "could be 1,1 .* or 1,2"),
        ("1 well placed, 1 correct", "could be 1,0 .* or 1,1"),
        ("XOO", "could be 1,2 .* or 2,1"),
        ("two correct but one misplaced", "cannot read"),
        ("3 correct, 1 well placed, 1 misplaced", "cannot read"),
        ("not all correct", "cannot read"),
        ("1 wrong", "cannot read"),
        ("1S 1O", "cannot read"),
        ("2S 2B 1O", "cannot read"),
        ("2", "could be 2,0 .* or 0,2 .*`feedback=black-only`"),
        ("2 correct", "could be 2,0 .* or 0,2 .*`feedback=black-only`"),
        ("2/4", "`feedback=black-only`"),
        ("GY-G", "`feedback=wordle`"),
        ("🟩🟨🟨⬛", "`feedback=wordle`"),
    ],
)
def test_what_could_be_misread_is_refused(typed, message):
    with pytest.raises(BadInput, match=message):
        read_reply(typed, CLASSIC)


@pytest.mark.parametrize(("typed", "has_note"), [("B-W-", True), ("WB..", True), ("BW--", False), ("WB", False)])
def test_dropped_positions_are_noted(typed, has_note):
    said = []
    assert read_reply(typed, CLASSIC, said.append) == (1, 1)
    assert ("positions were dropped, and `feedback=wordle`" in said[0]) == has_note


BLACK_ONLY = Rules(pegs=5, feedback="black-only")
WORDLE = Rules(pegs=5, feedback="wordle")
LONG_WORDS = ["abcdefghijklmnop", "bcdefghijklmnopa"]


@pytest.mark.parametrize(
    ("rules", "reply", "wordings"),
    [
        (BLACK_ONLY, 2, "2|2/5|2 correct|2/5 correct.|2 of 5|2 out of 5|two|Likeness=2|2 right|2 matches|BB|●●|2B|2,0"),
        (BLACK_ONLY, 2, "two digits are correct|2 in the right place|2 bulls|(2)|２|+2|2 correct, 3 wrong"),
        (BLACK_ONLY, 0, "0|0/5|none|nothing is correct|all wrong|-"),
        (BLACK_ONLY, 5, "5|5/5|win|Exact match!|all correct"),
        (
            WORDLE,
            "GY--G",
            "GY--G|gybbg|🟩🟨⬛⬜🟩|GYXXG|gy..g|GY__G|G Y - - G|g,y,b,b,g|21002|🟧🟦⬛⬛🟧|BW--B|🟥🟡🟦🟦🟥",
        ),
        (
            WORDLE,
            "GY--G",
            "green yellow grey gray green|💚💛🖤🤍💚|🟩🟪⬛️⬛️🟩|🟩🟧⬜⬜🟩|cpaac|gywwg|GY00G|gy-bg|2 1 0 0 2",
        ),
        (WORDLE, "GY--G", ":large_green_square::large_yellow_square::black_large_square::white_large_square:🟩"),
        (WORDLE, "-----", "-----|bbbbb|⬛⬛⬛⬛⬛|⬛⬜⬛⬜⬛|.....|xxxxx|00000|none|all grey|wwwww"),
        (WORDLE, "GGGGG", "ggggg|win|all green|🟧🟧🟧🟧🟧|22222"),
        (WORDLE, "G-Y--", "B-W--|●·○··"),
        (Rules(feedback="each-peg"), (3, 1), "3,1|3B1W|BBBW"),
        (Rules(secrets=LONG_WORDS), (12, 3), "12,3|12 3|12B3W|12 bulls, 3 cows"),
        (Rules(secrets=LONG_WORDS, feedback="black-only"), 12, "12|12/16|12 correct"),
    ],
)
def test_the_other_feedback_rules(rules, reply, wordings):
    wordings = wordings.split("|")
    assert {typed: read_reply(typed, rules) for typed in wordings} == dict.fromkeys(wordings, reply)


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        *[(BLACK_ONLY, typed, "`feedback=black-white`") for typed in ["1,2", "1B2W", "1 misplaced", "21"]],
        *[(BLACK_ONLY, typed, "cannot read") for typed in ["2/4", "2/0", "0/4", "yes"]],
        *[(WORDLE, typed, "give 5 marks") for typed in ["GY-G", "GY--G-", "GY?-G", "🟦🟦🟦🟦🟦"]],
        (WORDLE, "1,2", "`feedback=black-white`"),
    ],
)
def test_refusals_under_the_other_rules(rules, typed, message):
    with pytest.raises(BadInput, match=message):
        read_reply(typed, rules)


def test_earlier_replies_show_the_notation():
    reader = ReplyReader(CLASSIC)
    assert [reader.read(typed) for typed in ["-", "+-", "-", "--", "1A1B", "BB"]] == [
        *[(0, 0), (1, 1), (0, 1), (0, 2), (1, 1), (0, 2)]
    ]


def test_a_line_that_could_be_a_guess_is_one_until_its_notation_is_in_use():
    reader = ReplyReader(CLASSIC)
    reader.read("W")
    assert [reader.is_guess(line, None) for line in ["RRRR", "PPPP", "BBBB", "RRWW"]] == [True, True, False, False]
    reader.read("RW")
    assert not reader.is_guess("RRRR", None)
    assert ReplyReader(WORDLE).is_guess("11221", None) and not ReplyReader(WORDLE).is_guess("GGYYG", None)
