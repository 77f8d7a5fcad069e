"""The feedback rules: how a guess is scored, which replies there are, and how they are spelled.

This file goes into the Python export, so it uses only what MicroPython has too.
"""

import gc

from .core import MICROPYTHON, all_replies, spell

if MICROPYTHON:
    # Loading a module leaves garbage, and what is made on top of that would break a small heap into useless gaps.
    gc.collect()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

try:
    # (black, white), a number of blacks, or a mark for each peg, as the feedback rule has it.
    Reply = tuple[int, int] | int | str
    Turn = tuple[str, Reply]
except TypeError:
    Reply = Turn = object  # type: ignore[assignment]


class Feedback:
    """A feedback rule, for codes of so many pegs. Its `replies` are in the order of their indexes, the `win` last."""

    name: str
    # What a reply says, to follow "A reply is".
    meaning: str
    # The plain spelling of a reply, to follow "GUESS=".
    form: str
    # A reply is (black, white), or it is text with a mark for each peg, or else it is a number of blacks.
    has_pairs = has_marks = False
    max_pegs = 32
    # Moving the pegs of the guess and of the secret in the same way leaves the reply as it is.
    pegs_alike = True
    # The reply that a guess earns against a secret of the same length.
    score: "Callable[[str, str], Reply]"
    # The blacks and the whites that a reply shows.
    key_pegs: "Callable[..., tuple[int, int]]"
    # Every reply in range, though a few of them can never be earned.
    _replies: "Callable[..., tuple[Reply, ...]]"

    def __init__(self, pegs: int):
        self.pegs = pegs
        self.replies = self._replies()
        self.win_index = len(self.replies) - 1
        self.win = self.replies[self.win_index]
        table = self.replies if isinstance(self.replies, tuple) else ()
        self._indexes = {key: index for index, reply in enumerate(table) for key in (reply, spell_reply(reply))}

    def in_words(self, reply: "Any") -> str:
        """Such as `1 black, 0 white`. Marks need no words."""
        return ""

    def summand(self, reply: "Any") -> int:
        """A number for a reply, which is the sum of those for what each symbol of the guess earns."""
        return self.index(reply)

    def __contains__(self, reply: Reply) -> bool:
        return self._find(spell_reply(reply)) is not None

    def index(self, reply: Reply) -> int:
        """The place in `replies` of a reply, or of its plain spelling in either case. Raises ValueError."""
        try:
            return self._indexes[reply]
        except (KeyError, TypeError):
            text = spell_reply(reply).upper()
        if (index := self._find(text)) is None:
            raise ValueError(f"{text} is not a {self.name} reply to {self.pegs} pegs")
        return index

    def _find(self, text: str) -> "int | None":
        return self._indexes.get(text)

    def read(self, text: Reply) -> Reply:
        """The rule's own value for a reply, or for its plain spelling. Raises ValueError."""
        return self.replies[self.index(text)]


class BlackWhite(Feedback):
    name = "black-white"
    meaning = "black for each peg in the right place, then white for each other peg that matches one left over"
    form = "BLACK,WHITE"
    has_pairs = True

    @staticmethod
    def score(guess: str, secret: str) -> "tuple[int, int]":
        black = BlackOnly.score(guess, secret)
        common = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
        return black, common - black

    def _replies(self) -> "tuple[Reply, ...]":
        return tuple(all_replies(self.pegs))

    def key_pegs(self, reply: "tuple[int, int]") -> "tuple[int, int]":
        return reply

    def in_words(self, reply: "tuple[int, int]") -> str:
        return f"{reply[0]} black, {reply[1]} white"

    def summand(self, reply: "tuple[int, int]") -> int:
        return reply[0] * (self.pegs + 1) + reply[1]


class BlackOnly(Feedback):
    name = "black-only"
    meaning = "the number of pegs in the right place"
    form = "BLACK"

    @staticmethod
    def score(guess: str, secret: str) -> int:
        return sum(ours == theirs for ours, theirs in zip(guess, secret))

    def _replies(self) -> "tuple[Reply, ...]":
        return tuple(range(self.pegs + 1))

    def key_pegs(self, reply: int) -> "tuple[int, int]":
        return reply, 0

    def in_words(self, reply: int) -> str:
        return f"{reply} in the right place"


class EachPeg(BlackWhite):
    name = "each-peg"
    meaning = "black for each peg in the right place, then white for each other peg that is anywhere in the secret"

    @staticmethod
    def score(guess: str, secret: str) -> "tuple[int, int]":
        black = BlackOnly.score(guess, secret)
        return black, sum(symbol in secret for symbol in guess) - black


class Wordle(Feedback):
    name = "wordle"
    meaning = "a mark for each peg: G in the right place, Y elsewhere in the secret, and - otherwise"
    form = "MARKS"
    has_marks = True
    max_pegs = 7
    pegs_alike = False

    @staticmethod
    def score(guess: str, secret: str) -> str:
        marks = ["G" if ours == theirs else "-" for ours, theirs in zip(guess, secret)]
        unmatched = [symbol for peg, symbol in enumerate(secret) if marks[peg] != "G"]
        for peg, symbol in enumerate(guess):
            if marks[peg] != "G" and symbol in unmatched:
                unmatched.remove(symbol)
                marks[peg] = "Y"
        return "".join(marks)

    def _replies(self) -> "tuple[Reply, ...]":
        marks: Any = _Marks(self.pegs)
        return marks if MICROPYTHON else tuple(marks)

    def _find(self, text: str) -> "int | None":
        if len(text) != self.pegs or text.strip("-YG"):
            return None
        return int(text.replace("-", "0").replace("Y", "1").replace("G", "2"), 3)

    def key_pegs(self, reply: str) -> "tuple[int, int]":
        return reply.count("G"), reply.count("Y")


class _Marks:
    """The wordle replies, each spelled as it is needed, since a table of them would fill a small heap."""

    def __init__(self, pegs: int):
        self._pegs, self._indexes = pegs, range(3**pegs)

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: int) -> str:
        return spell(self._indexes[index], "-YG", self._pegs)


FEEDBACK_RULES: "dict[str, type[Feedback]]" = {rule.name: rule for rule in (BlackWhite, BlackOnly, EachPeg, Wordle)}
_made: "dict[tuple[str, int], Feedback]" = {}


def feedback_for(name: str, pegs: int) -> Feedback:
    """The one object for a rule and a number of pegs."""
    if name not in FEEDBACK_RULES:
        raise ValueError(f"`feedback` is {name!r}, which is no feedback rule: choose from {', '.join(FEEDBACK_RULES)}")
    return _made.get((name, pegs)) or _made.setdefault((name, pegs), FEEDBACK_RULES[name](pegs))


def score(guess: str, secret: str, feedback: str = BlackWhite.name) -> Reply:
    """The reply that `guess` earns against `secret`, in either case. Raises ValueError if their lengths differ.

    score("1122", "1234")                       # (1, 1)
    score("1122", "1234", feedback="wordle")    # "G-Y-"
    """
    return score_in("", guess, secret, feedback)


def score_in(symbols: str, guess: str, secret: str, feedback: str) -> Reply:
    """As `score`, in a game with these symbols."""
    ours, theirs = _pegs(guess), _pegs(secret)
    if is_turkish(str(ours) + str(theirs)):
        symbols += "İ"
    ours, theirs = _upper_pegs(ours, symbols), _upper_pegs(theirs, symbols)
    if len(ours) != len(theirs):
        raise ValueError(f"{guess!r} and {secret!r} differ in length: give two codes of one game")
    return feedback_for(feedback, 1).score(ours, theirs)


def spell_code(code: object) -> str:
    """A code as text, from that, from a number, or from a sequence of symbols."""
    return code if isinstance(code, str) else "".join(_pegs(code))


def upper(text: str, symbols: str = "") -> str:
    """In capitals, a letter for a letter: an accent joins its letter, and ß stays one peg.

    Where a game's `symbols` have İ, that is the capital of i, and I is that of ı alone.
    """
    if "İ" in symbols:
        text = text.replace("i\u0307", "İ").replace("i", "İ")
    if len(text.encode("utf-8", "replace")) == len(text):
        return text.upper()
    text = text.replace("ẞ", "ß")
    if MICROPYTHON:
        # It knows the case of A to Z alone. Any other letter must be one of the game's, as the game has it.
        if (letter := max(set(text) - set(symbols) or " ")) > "\x7f":
            raise ValueError(f"the game has no {letter}: write in capitals, with each accent joined to its letter")
        return text.upper()
    from unicodedata import normalize

    text = normalize("NFC", text)
    if len(capitals := text.upper()) > len(text):
        capitals = "".join(each if each.upper()[1:] else each.upper() for each in text)
    return normalize("NFC", capitals)


def is_turkish(text: str) -> bool:
    """Whether the text shows an alphabet where ı and i are two letters."""
    return "ı" in text or "İ" in text or "I\u0307" in text


def _upper_pegs(pegs: "Any", symbols: str) -> "Any":
    return upper(pegs, symbols) if isinstance(pegs, str) else [upper(peg, symbols) for peg in pegs]


def _pegs(code: "Any") -> "Any":
    try:
        return code if isinstance(code, str) else list(map(str, code))
    except TypeError:
        return str(code)


def spell_reply(reply: Reply) -> str:
    """A reply in the plain spelling: `1,0`, `1` or `G-Y-`."""
    try:
        return reply if isinstance(reply, str) else ",".join(map(str, reply))  # type: ignore[arg-type]
    except TypeError:
        return str(reply)


def spell_turn(turn: Turn) -> str:
    """A turn in the plain spelling, such as `1122=1,0`."""
    return f"{turn[0]}={spell_reply(turn[1])}"


def spell_history(history: "Iterable[Turn]") -> str:
    return " ".join(map(spell_turn, history))
