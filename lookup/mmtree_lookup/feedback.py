"""The feedback rules: how a guess is scored, which replies there are, and how they are spelled.

This file goes into the Python export, so it uses only what MicroPython has too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

try:
    # (black, white), a number of blacks, or a mark for each peg, as the feedback rule has it.
    Reply = tuple[int, int] | int | str
    Turn = tuple[str, Reply]
except TypeError:
    Reply = Turn = object  # type: ignore[assignment]

# MicroPython knows the case of A to Z alone, so it refuses other small letters, and accents that are typed apart.
# Each run of them is its first, its last, and the step between two.
_SMALL_LETTERS = "àÿ1 āķ2 ĺň2 ŋŷ2 źž2 ơơ1 ưư1 ǎǜ2 ǟȳ2 ɐ\u036f1 άώ1 аџ1 ѡҿ2 ӂӎ2 ӑԯ2 աֆ1 ა\u11ff1 ḁỿ2 \u3099\u309a1"


class Feedback:
    """A feedback rule, for codes of so many pegs. Its `replies` are in the order of their indexes, the `win` last."""

    name: str
    # For a heading.
    title: str
    # What a reply says, to follow "A reply is".
    meaning: str
    # The plain spelling of a reply, to follow "GUESS=".
    form: str
    # A reply is (black, white), or it is text with a mark for each peg, or else it is a number of blacks.
    has_pairs = has_marks = False
    max_pegs = 32
    # Moving the pegs of the guess and of the secret in the same way leaves the reply as it is.
    pegs_alike = True

    def __init__(self, pegs: int):
        self.pegs = pegs
        self.replies = tuple(self._replies())
        self.win = self.replies[-1]
        self.win_index = len(self.replies) - 1
        self._indexes = {key: index for index, reply in enumerate(self.replies) for key in (reply, spell_reply(reply))}

    @staticmethod
    def score(guess: str, secret: str) -> Reply:
        """The reply that `guess` earns against a secret of the same length."""
        raise NotImplementedError

    def _replies(self) -> "Iterable[Reply]":
        """Every reply in range, though a few of them can never be earned."""
        raise NotImplementedError

    def key_pegs(self, reply: "Any") -> "tuple[int, int]":
        """The blacks and the whites that a reply shows."""
        raise NotImplementedError

    def in_words(self, reply: "Any") -> str:
        """Such as `1 black, 0 white`. Marks need no words."""
        return ""

    def summand(self, reply: "Any") -> int:
        """A number for a reply, which is the sum of those for what each symbol of the guess earns."""
        return self.index(reply)

    def __contains__(self, reply: Reply) -> bool:
        return spell_reply(reply) in self._indexes

    def index(self, reply: Reply) -> int:
        """The place in `replies` of a reply, or of its plain spelling in either case. Raises ValueError."""
        try:
            return self._indexes[reply]
        except (KeyError, TypeError):
            text = spell_reply(reply).upper()
        if text in self._indexes:
            return self._indexes[text]
        raise ValueError(f"{text} is not a {self.name} reply to {self.pegs} pegs")

    def read(self, text: Reply) -> Reply:
        """The rule's own value for a reply, or for its plain spelling. Raises ValueError."""
        return self.replies[self.index(text)]


class BlackWhite(Feedback):
    name = "black-white"
    title = "black and white pegs"
    meaning = "black for each peg in the right place, then white for each other peg that matches one left over"
    form = "BLACK,WHITE"
    has_pairs = True

    @staticmethod
    def score(guess: str, secret: str) -> "tuple[int, int]":
        black = BlackOnly.score(guess, secret)
        common = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
        return black, common - black

    def _replies(self) -> "Iterable[Reply]":
        return ((black, common - black) for common in range(self.pegs + 1) for black in range(common + 1))

    def key_pegs(self, reply: "tuple[int, int]") -> "tuple[int, int]":
        return reply

    def in_words(self, reply: "tuple[int, int]") -> str:
        return f"{reply[0]} black, {reply[1]} white"

    def summand(self, reply: "tuple[int, int]") -> int:
        return reply[0] * (self.pegs + 1) + reply[1]


class BlackOnly(Feedback):
    name = "black-only"
    title = "black pegs only"
    meaning = "the number of pegs in the right place"
    form = "BLACK"

    @staticmethod
    def score(guess: str, secret: str) -> int:
        return sum(ours == theirs for ours, theirs in zip(guess, secret))

    def _replies(self) -> "Iterable[Reply]":
        return range(self.pegs + 1)

    def key_pegs(self, reply: int) -> "tuple[int, int]":
        return reply, 0

    def in_words(self, reply: int) -> str:
        return f"{reply} in the right place"


class EachPeg(BlackWhite):
    name = "each-peg"
    title = "a key peg for each peg that matches"
    meaning = "black for each peg in the right place, then white for each other peg that is anywhere in the secret"

    @staticmethod
    def score(guess: str, secret: str) -> "tuple[int, int]":
        black = BlackOnly.score(guess, secret)
        return black, sum(symbol in secret for symbol in guess) - black


class Wordle(Feedback):
    name = "wordle"
    title = "Wordle marks"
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

    def _replies(self) -> "Iterable[Reply]":
        replies = [""]
        for _ in range(self.pegs):
            replies = [marks + mark for marks in replies for mark in "-YG"]
        return replies

    def key_pegs(self, reply: str) -> "tuple[int, int]":
        return reply.count("G"), reply.count("Y")


FEEDBACK_RULES: "dict[str, type[Feedback]]" = {
    BlackWhite.name: BlackWhite,
    BlackOnly.name: BlackOnly,
    EachPeg.name: EachPeg,
    Wordle.name: Wordle,
}


_made: "dict[tuple[str, int], Feedback]" = {}


def feedback_for(name: str, pegs: int) -> Feedback:
    """The one object for a rule and a number of pegs."""
    return _made.get((name, pegs)) or _made.setdefault((name, pegs), _rule(name)(pegs))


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
    return _rule(feedback).score(ours, theirs)


def spell_code(code: object) -> str:
    """A code as text, from that, from a number, or from a sequence of symbols."""
    return "".join(_pegs(code))


def upper(text: str, symbols: str = "") -> str:
    """In capitals, a letter for a letter: an accent joins its letter, and ß stays one peg.

    Where a game's `symbols` have İ, that is the capital of i, and I is that of ı alone.
    """
    if "İ" in symbols:
        text = text.replace("i\u0307", "İ").replace("i", "İ")
    if len(text.encode("utf-8", "replace")) == len(text):
        return text.upper()
    text = text.replace("ẞ", "ß")
    try:
        from unicodedata import normalize
    except ImportError:
        for first, last, step in _SMALL_LETTERS.split():  # type: ignore[str-unpack]
            if any(ord(each) in range(ord(first), ord(last) + 1, int(step)) for each in set(text) - set(symbols)):
                raise ValueError(f"write {text} in capitals, with each accent joined to its letter") from None
        return text.upper()
    return normalize("NFC", "".join(each if each.upper()[1:] else each.upper() for each in normalize("NFC", text)))


def is_turkish(text: str) -> bool:
    """Whether the text shows an alphabet where ı and i are two letters."""
    return "ı" in text or "İ" in text or "I\u0307" in text


def _upper_pegs(pegs: "Any", symbols: str) -> "Any":
    return upper(pegs, symbols) if isinstance(pegs, str) else [upper(peg, symbols) for peg in pegs]


def _pegs(code: "Any") -> "Any":
    try:
        return code if isinstance(code, str) else [str(peg) for peg in code]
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


def _rule(name: str) -> "type[Feedback]":
    if name not in FEEDBACK_RULES:
        raise ValueError(f"`feedback` is {name!r}, which is no feedback rule: choose from {', '.join(FEEDBACK_RULES)}")
    return FEEDBACK_RULES[name]
