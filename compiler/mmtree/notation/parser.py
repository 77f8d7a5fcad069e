"""Parse freely typed text into turns.

Spaces, commas and dashes can stand inside a code, inside a reply, or between them, so no one character ends a turn.
Every parse is tried instead, and the text is accepted only if they all give the same turns.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from ..errors import BadInput
from ..game import Reply, Rules, Turn, spell_reply, spell_turn
from .codes import WORD, CodeReader, NoCode
from .pasted import bare_turns, from_table, without_comments
from .replies import Readings, choose, explained, likely_replies, readings_of
from .text import BRACKETS, Ambiguous, Echo, Palette, check_length, quoted, tidy
from .vocabulary import GUESS_WORDS, REPLY_WORDS

PADDING = rf"\s,;|<>*!{re.escape(BRACKETS)}"
GAP = rf"[{PADDING}]*+"
TOKEN = re.compile(rf"\w+|[^{PADDING}]")
ARROW = re.compile(r"(?<![-+=:])-{1,2}>|={1,2}>|==|:=")
MARKER = re.compile(rf"{GAP}[=:]")
BEFORE_REPLY = [
    re.compile(rf"{GAP}[=:]?{GAP}"),
    re.compile(rf"(?i){GAP}[-=:]?{GAP}(?:{REPLY_WORDS})\b\.?{GAP}[=:]?{GAP}"),
    # A dash that touches a drawn `+` or `-` is a part of that reply.
    re.compile(rf"{GAP}(?:/|--(?=\s)|-(?![-+](?!\d))){GAP}"),
]
BEFORE_GUESS = re.compile(rf"(?:(?<=\w)[+&./])?{GAP}(?:(?<=\s)[/&]{GAP})?")
INTRODUCTION = re.compile(rf"(?i)(?:(?:{GUESS_WORDS})\b[{PADDING}=:]*){{1,3}}")
# Not `white:1`, which is half of a reply.
WHOLE_TURN = re.compile(r"(?![A-Za-z]+[=:][0-9]\W*$)[^=:]*[^\s=:]\s*[=:]\s*[^\s=:]")
MAX_REPLY_TOKENS = 32
MAX_SPAN = 200
MAX_STARTS = 600


class ParsedTurn(NamedTuple):
    """A turn whose reply may still have several readings, with its places in the text."""

    guess: str
    readings: Readings
    start: int
    reply_start: int
    end: int

    @property
    def meaning(self) -> str:
        replies = sorted(map(spell_reply, likely_replies(self.readings)))
        return f"{self.guess}={replies[0] if len(replies) == 1 else '(' + ' or '.join(replies) + ')'}"


Parse = tuple[ParsedTurn, ...]


def parse(words: Sequence[str], rules: Rules, palette: Palette, echo: Echo) -> list[Turn]:
    table = from_table(tidy("\n".join(words), rules.alphabet), rules)
    parser = _Parser(bare_turns(_joined([table] if table else words, rules), rules), CodeReader(rules, palette))
    turns = parser.parse()
    history = [(turn.guess, parser.reply(row, turns)) for row, turn in enumerate(turns)]
    typed_plainly = set(" ".join(words).split())
    for turn, (guess, reply) in zip(turns, history, strict=True):
        typed, plain = parser.typed(turn), spell_turn((guess, reply))
        if echo and not (typed == plain and plain in typed_plainly):
            echo(f"read {quoted(typed)} as {plain}{explained(parser.typed_reply(turn), reply, rules.scoring)}")
    return history


def _joined(words: Sequence[str], rules: Rules) -> str:
    """A line ends between two arguments that each hold a whole turn, so that neither takes a part of the other."""
    text, whole_before = "", False
    for word in words:
        word = ARROW.sub("=", without_comments(re.sub("\r\n?", "\n", tidy(word, rules.alphabet))))
        whole = bool(WHOLE_TURN.match(word[:MAX_SPAN]))
        text += ("\n" if whole and whole_before else " ") + word
        whole_before = whole
    return tidy(text, rules.alphabet)


class _Parser:
    def __init__(self, text: str, codes: CodeReader):
        self._text = text
        self._codes = codes
        self._pegs = codes.rules.pegs
        self._feedback = codes.rules.scoring
        self._advice = f"write each turn as GUESS={self._feedback.form}"

    def parse(self) -> Parse:
        # For each place where a turn could start, up to two different parses of all that lies before it.
        waiting: dict[int, list[Parse]] = {self._next_guess(0): [()]}
        for _ in range(MAX_STARTS):
            start = min(waiting)
            parses = waiting.pop(start)
            if start == len(self._text):
                return self._the_only(parses)
            check_length(len(parses[0]))
            for turn in self._turns(start):
                rivals = waiting.setdefault(self._next_guess(turn.end), [])
                for before in parses:
                    if not rivals or (len(rivals) == 1 and _difference(rivals[0], (*before, turn))):
                        rivals.append((*before, turn))
            if not waiting:
                raise self._complaint(start, parses[0])
        raise BadInput(f"the history can be divided into turns in too many ways: {self._advice}")

    def reply(self, row: int, turns: Parse) -> Reply:
        """The reply on a row, counted from 0, in the notation of the other turns."""
        others = (turn.readings for turn in turns if turn is not turns[row])
        with _on_turn(row + 1):
            return choose(self.typed_reply(turns[row]), turns[row].readings, others, self._feedback)

    def typed(self, turn: ParsedTurn) -> str:
        """The text of a turn, with the brackets that open and close it."""
        before, after = self._text[: turn.start].rstrip("([{\"'"), self._text[turn.end :].lstrip(")]}\"'")
        return self._text.removeprefix(before).removesuffix(after)

    def typed_reply(self, turn: ParsedTurn) -> str:
        return self._text[turn.reply_start : turn.end]

    def _turns(self, start: int) -> Iterator[ParsedTurn]:
        for guess, code_end in self._guesses(start):
            # Where a dash may or may not belong to the reply, the reply has the readings of both.
            by_end: dict[int, ParsedTurn] = {}
            for reply_start in self._reply_starts(code_end):
                for end in self._reply_ends(reply_start):
                    if readings := self._readings(code_end, reply_start, end):
                        turn = by_end.get(end, ParsedTurn(guess, (), start, reply_start, end))
                        by_end[end] = turn._replace(readings=turn.readings + readings)
            yield from by_end.values()

    def _readings(self, code_end: int, start: int, end: int) -> Readings:
        typed, gap = self._text[start:end], self._text[code_end:start]
        # In `CRANE -GY--G` the first dash is a mark too many, and no separator.
        if re.search(r"\s-\Z", gap) and self._feedback.has_marks:
            return ()
        readings = readings_of(typed, self._feedback)
        # If half of a pair could be a reply, any run of digits would have many parses. `1122-1` is in doubt, though.
        is_half = len(likely_replies(readings)) > 1 and not re.search(r"[^\d\s.,;]", typed)
        return () if is_half and gap != "-" else readings

    def _guesses(self, start: int) -> Iterator[tuple[str, int]]:
        # In a game of words, THEN and GUESS can be guesses too.
        for first in dict.fromkeys([start, _skip(INTRODUCTION, self._text, start)]):
            for end in self._ends(first, 2 * self._pegs):
                typed = self._text[first:end]
                groups = self._groups(typed)
                if typed[-1] in "=:" or len(groups) > self._pegs + 1:
                    break
                # In even groups only, or `1122=0,1 344=0,1` would mend its short guess with half of a reply.
                is_even = len(groups) == 1 or (sum(groups) == self._pegs and len(set(groups)) == 1)
                if is_even and re.fullmatch(WORD, typed[-1]):
                    with suppress(BadInput):
                        yield self._codes.read(typed), end

    def _groups(self, typed: str) -> list[int]:
        """How many pegs each word holds."""
        return [len(self._codes.pegs(word)) for word in self._codes.words(typed)]

    def _reply_starts(self, code_end: int) -> list[int]:
        return sorted({gap.end() for pattern in BEFORE_REPLY if (gap := pattern.match(self._text, code_end))})

    def _reply_ends(self, start: int) -> Iterator[int]:
        """Where a reply could stop: at the end, before a clear gap, or at a comma before a guess in one piece."""
        for end in self._ends(start, MAX_REPLY_TOKENS):
            following = self._next_guess(end)
            gap = self._text[end:following]
            if following == len(self._text) or gap.strip(",.+&/"):
                yield end
            elif gap and self._pegs > 1:
                word = TOKEN.match(self._text, following)
                if word and self._groups(word[0]) == [self._pegs]:
                    yield end

    def _ends(self, start: int, limit: int) -> Iterator[int]:
        """The ends of the next few tokens on this line."""
        for token in islice(TOKEN.finditer(self._text, start), limit):
            if token.end() - start > MAX_SPAN or "\n" in self._text[start : token.end()]:
                return
            yield token.end()

    def _next_guess(self, place: int) -> int:
        return _skip(BEFORE_GUESS, self._text, place)

    def _the_only(self, parses: list[Parse]) -> Parse:
        if len(parses) > 1:
            row = min(_difference(*parses), *map(len, parses))
            one, other = (" ".join(turn.meaning for turn in each[row - 1 : row + 2]) for each in parses)
            raise Ambiguous(f"from turn {row}, the history could be {one} or {other}: {self._advice}", turn=row)
        return parses[0]

    def _complaint(self, start: int, before: Parse) -> BadInput:
        """What is wrong at the furthest place that any parse reached."""
        row, line, advice = len(before) + 1, self._line(start), self._advice
        try:
            if before and not self._resembles_turn(before[-1].end, start):
                with _on_turn(row - 1):
                    self._refuse_reply(before[-1].reply_start)
            with _on_turn(row):
                self._refuse_turn(start, is_first=not before)
        except NoCode:
            advice += f", where the symbols are {self._codes.rules.alphabet}"
        except BadInput as error:
            return error
        if not before and re.match(r"(?i)(?=.*(guess|black|reply))[^=:\n]*\n", self._text):
            advice += ". A table needs the heading guess, and reply, or black and white"
        after = f" after {quoted(self.typed(before[-1]))}" if before else ""
        return BadInput(f"cannot read {quoted(line)}{after}: {advice}", turn=row)

    def _resembles_turn(self, last_end: int, start: int) -> bool:
        """Whether the text at `start` is a faulty turn, and not the rest of the reply before it."""
        head, *marked = re.split("[=:]", self._line(start))
        first, *rest = self._groups(head) or [0]
        if re.search("[\n;]", self._text[last_end:start]) or re.match(r"\d\d", head):
            return True
        return first >= max(2, self._pegs - 1) or (bool(marked) and abs(first + sum(rest) - self._pegs) <= 1)

    def _refuse_turn(self, start: int, is_first: bool) -> None:
        guess, code_end = next(self._guesses(start), (None, start))
        line = self._line(start)
        head, *marked = re.split("[=:]", line)
        word = re.split(r"[\s=:]", line)[0]
        pegs = sum(self._groups(word))
        if marked and not (guess and pegs > 1):
            self._codes.read(word if pegs >= self._pegs > 1 else head)
        elif not guess and (is_first or pegs >= self._pegs - 1):
            self._codes.read(word if pegs > 1 else line)
        if not guess:
            return
        reply_start = self._reply_starts(code_end)[0]
        if reply_start == len(self._text) or self._starts_turn(reply_start):
            raise BadInput(f"{guess} has no reply: write it as {guess}={self._feedback.form}")
        self._refuse_reply(reply_start)

    def _refuse_reply(self, start: int) -> None:
        ends = (end for end in self._reply_ends(start) if self._starts_turn(self._next_guess(end)))
        typed = self._text[start : next(ends, start + len(self._line(start)))]
        choose(typed, readings_of(typed, self._feedback), [], self._feedback)

    def _starts_turn(self, place: int) -> bool:
        return any(
            MARKER.match(self._text, end) or not re.search(r"\W", self._text[place:end])
            for _, end in self._guesses(place)
        )

    def _line(self, start: int) -> str:
        return self._text[start:].splitlines()[0]


@contextmanager
def _on_turn(row: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        error.args, error.turn = (f"turn {row}: {error}",), row
        raise


def _skip(gap: re.Pattern[str], text: str, place: int) -> int:
    skipped = gap.match(text, place)
    return skipped.end() if skipped else place


def _difference(one: Parse, other: Parse) -> int:
    """The first row at which two parses differ, or 0."""
    rows = enumerate(zip_longest(one, other), 1)
    return next((row for row, (a, b) in rows if a is not b and not (a and b and a.meaning == b.meaning)), 0)
