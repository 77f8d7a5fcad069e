"""Every word and mark that a reply can be typed in. To read another tradition, add a row to NOTATIONS.

Labels are in lower case, with spaces between them. A label of several words is written without its spaces and its
FILLER, and a plural in `s` needs no entry.
"""

from itertools import product
from typing import NamedTuple


class Notation(NamedTuple):
    """One tradition's labels for a peg in the right place, in the wrong place, and not in the secret."""

    name: str
    black: str
    white: str
    miss: str = ""
    # The labels of black and white together, as in "2 correct, 1 of them well placed".
    total: str = ""
    # A pattern for replies that usually mean something else. Another turn in this notation is needed to read them so.
    doubtful: str = "(?!)"
    # Whether it gives a mark to each peg in order, as the wordle rule does.
    is_ordered: bool = False


def _phrases(*choices: str) -> str:
    """Each way to take one word from each of the choices, where `?` stands for no word."""
    return " ".join(map("".join, product(*map(str.split, choices)))).replace("?", "") + " "


_RIGHT = "right correct good well correctly rightly proper properly exact same bien"
_BADLY = "wrong incorrect bad wrongly incorrectly badly"
_WRONG = f"{_BADLY} different another mal out not {_phrases('not', _RIGHT)}"
_PLACE = "place placed position positioned spot slot location order placé colocado"
_COLOR = "color colors colour colours"
_CORRECT = _phrases(f"{_COLOR} ?", "correct right good") + _phrases("correct right good", _COLOR)
_IN_PLACE = _phrases(f"{_CORRECT} ?", f"exact {_phrases(f'{_RIGHT} ?', _PLACE)} {_phrases(_PLACE, _RIGHT)}")
_ELSEWHERE = _phrases(
    f"{_CORRECT} ?", f"misplaced displaced elsewhere {_phrases(_WRONG, _PLACE)} {_phrases(_PLACE, _BADLY)}"
)
_NEAR = f"partial partialmatch near nearmiss close almost inexact imperfect indirect pseudohit present {_ELSEWHERE}"
_BY_COLOR = f"c {_COLOR} {_phrases(_COLOR, 'right correct')} {_phrases('right correct', _COLOR)}"
_LETTERS_ONLY = r"^[abehos\W]+$"
_NO_COUNT = r"^\D*$"
_ONE_COUNT = r"^\D*\d?\D*$"
_DARK = "⬛ ⬜ ⚫ ⚪ 🖤 🤍 🔲 🔳 ◼ ◻"

NOTATIONS = [
    Notation("black and white", "b k black ● ⬤ ⚫ ⬛ ■ 黑 黒", "w white ○ ◯ ⚪ ⬜ □ 白", miss="x blank empty"),
    Notation("black and white in French", "noir noire", "blanc blanche"),
    Notation("black and white in German", "schwarz schwarze", "weiß weiße weiss weisse"),
    Notation("black and white in Spanish", "negro negra", "blanco blanca"),
    Notation("red and white", "r red 🔴", "w white ⚪", miss="blank empty"),
    Notation("bulls and cows", "b bull 🐂", "c cow 🐄 🐮"),
    Notation("bulls and cows in Russian", "б бык быка быков", "к корова коровы коров"),
    Notation("toros y vacas", "toro taureau taureaux", "vaca vache"),
    Notation("picas y fijas", "fija fama muerto", "pica toque herido"),
    Notation("dead and wounded", "dead killed", "wounded injured"),
    Notation("A and B", "a", "b", doubtful=_LETTERS_ONLY),
    Notation("hit and blow", "h hit ヒット", "b blow ブロ", doubtful=_LETTERS_ONLY),
    Notation("eat and bite", "e eat イト", "b bite バイト", doubtful=_LETTERS_ONLY),
    Notation("baseball", "s strike 스 스트라이크", "b ball 볼", miss="o out 아웃 낫싱", doubtful=_LETTERS_ONLY),
    Notation("Bagels", "f fermi", "p pico pica", miss="bagel nano"),
    Notation("plus and minus", "+", "-", doubtful=r"^-(\s+\d+)?$"),
    Notation("circle and triangle", "○ ◯ 〇 ⭕", "△ 🔺", miss="× ✕ ❌", doubtful="^(?!.*[△🔺×✕❌]).*[○◯]"),
    # Without counts these are marks in order, or the colours of a guess.
    Notation("greens and yellows", "g green 🟩", "y yellow 🟨", miss="grey gray ⬛ ⬜", doubtful=_NO_COUNT),
    Notation("X and O", "x", "o", doubtful=r"\d"),
    Notation("O and X", "o", "x", doubtful=r"\d"),
    # In "2 correct but 1 misplaced", the second number is a part of the first.
    Notation(
        "right and near",
        f"exact exactmatch perfect full fullmatch direct hit {_CORRECT}",
        _NEAR,
        doubtful=rf"\b(but|of)\b|{_NO_COUNT}",
    ),
    Notation(
        "sentences",
        _IN_PLACE,
        _NEAR,
        miss=f"wrong incorrect absent miss notcorrect {_phrases(_COLOR, 'wrong')}",
        total=f"match matches matching common total likeness {_CORRECT}",
        doubtful=_NO_COUNT,
    ),
    # Programs disagree on whether the count of colours includes the pegs in place, and on what C and P stand for.
    Notation("place and colour", f"p {_IN_PLACE}", _BY_COLOR, doubtful=_ONE_COUNT),
    Notation("place and all colours", f"p {_IN_PLACE}", "", total=_BY_COLOR, doubtful=_ONE_COUNT),
    Notation("correct and present", "c", "p", doubtful=_ONE_COUNT),
    # B and W are grey where they stand alone or beside G and Y. Mixed with each other or with holes, they are key pegs.
    Notation(
        "green and yellow",
        "g green 🟩 🟢 💚",
        "y yellow 🟨 🟡 💛 🟪",
        miss=f"b w x n r 0 grey gray black white red 🟥 🔴 {_DARK}",
        doubtful=r"^(?!(\w+|.)(\s*\1)*$)(black|white|[-bw⚫⚪_.·,\s])+$",
        is_ordered=True,
    ),
    Notation(
        "key pegs", "b black ● ⚫", "w white ○ ⚪", doubtful=r"^(\w|black|white|[⚫⚪])(\s*\1)*$", is_ordered=True
    ),
    Notation("green and orange", "g green 🟩", "orange 🟧", f"b x {_DARK}", doubtful="^[^g🟩]*$", is_ordered=True),
    Notation("high contrast", "orange 🟧", "blue 🟦", miss=f"grey gray black {_DARK}", is_ordered=True),
    Notation("Motus", "🟥", "🟡", miss="🟦", is_ordered=True),
    Notation("digits", "2", "1", miss="0", is_ordered=True),
    Notation("correct, present and absent", "c correct", "p present misplaced", miss="a absent", is_ordered=True),
]

# In a dialogue, a line that could be a guess or a reply is a reply only in these notations, or in one already used.
USUAL = {"black and white", "bulls and cows", "green and yellow"}
# An empty hole, in any notation that has no other use for the mark.
HOLES = "-_.·"
NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NONE = "no|none|nothing|neither|nil|nada|なし|∅"
ONE = r"(the other|another)(?! (\d|place|position|spot))|(?<!\d )an?(?= (number|digit|peg|bull|cow|black|white))"
EVERY = "all|every|everything"
WIN = "win|won|solved|correct|bingo|(you )?(win|won|got it)|all (correct|right)|exact match|홈런|정답|正解"
# Words that say nothing. Only a noun can end a reply, so that a guess such as HAVE is not lost in the one before it.
FILLER = (
    r"(peg|pin|number|digit|letter|symbol|value|character|code|combination|secret)s?|"
    r"a(?= (wrong|different|right|correct))|(and|et|y|und|и|but|only|both|all"
    r"|also|is|are|was|were|has|have|you|there|the|in|at|on|of|its|their|it|them|which|other|just|exactly)(?=\W+[^\s.])"
)
# What can stand before a guess, before the number of a turn, and before a reply.
GUESS_WORDS = "then|and|next|code|combination|(i )?(guess|guessed|try|tried|play|played)"
TURN_WORDS = "turn|guess|row|try|round|attempt|move|step|clue|hint"
REPLY_WORDS = "feedback|reply|result|response|answer|clue|hint|score[sd]?|gives|gave|gets|got|entry denied"
