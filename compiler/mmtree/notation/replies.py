"""Read a reply in any of the game's notations, and say how it was read."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from mmtree_lookup.feedback import FEEDBACK_RULES, feedback_for

from ..errors import BadInput
from ..game import Feedback, Reply, Rules, spell_reply
from .codes import read_code
from .text import BRACKETS, Ambiguous, Echo, Palette, quoted, tidy
from .vocabulary import EVERY, FILLER, HOLES, NONE, NOTATIONS, NUMBERS, ONE, USUAL, WIN, Notation

# How to give a reply of each form.
HOW_TO_REPLY = {
    "BLACK,WHITE": "give black, then white, as in 1,2 or 1B2W",
    "BLACK": "give the number of pegs in the right place, as in 1 or 1/{pegs}",
    "MARKS": "give {pegs} marks, one a peg: G in the right place, Y in the wrong place, and - otherwise",
}
NO_BRACKETS = str.maketrans(dict.fromkeys(BRACKETS + "<>*!", " "))
MARKS = {"black": "G", "white": "Y", "miss": "-"}

Pair = tuple[int, int]


class Reading(NamedTuple):
    reply: Reply
    # None for what every notation shares, such as a pair of numbers.
    notation: str | None = None
    is_doubtful: bool = False


Readings = tuple[Reading, ...]


class ReplyReader:
    """Reads the replies of one game as they are typed. The earlier ones show which notation a later one is in."""

    def __init__(self, rules: Rules):
        self._rules = rules
        self._feedback = rules.scoring
        self._earlier: list[Readings] = []

    def is_guess(self, text: str, palette: Palette) -> bool:
        """Whether a line is the player's own guess, though it could be a reply, as `RRRR` could."""
        # A reply such as `W` is in several notations, and shows none of them.
        used = [notations for notations in map(_notations, self._earlier) if len(notations) == 1]
        if _notations(readings_of(text, self._feedback)) & {None, *USUAL}.union(*used):
            return False
        try:
            return bool(read_code(text, self._rules, palette))
        except BadInput:
            return False

    def read(self, text: str, echo: Echo = None) -> Reply:
        readings = readings_of(text, self._feedback)
        # The earlier replies settle what marks mean. A count that is in doubt is simply asked for again.
        reply = choose(text, readings, [] if re.search(r"\d", text) else self._earlier, self._feedback)
        self._earlier.append(readings)
        if echo and text.strip() != spell_reply(reply):
            echo(f"read {quoted(text)} as {spell_reply(reply)}{explained(text, reply, self._feedback)}")
        return reply


def choose(typed: str, readings: Readings, others: Iterable[Readings], feedback: Feedback) -> Reply:
    """The one reply that is meant. Of several, it is the one in the notation of the other turns. Raises BadInput."""
    how = HOW_TO_REPLY[feedback.form].format(pegs=feedback.pegs)
    if not readings:
        raise BadInput(f"cannot read {quoted(typed)} as a reply: {how}", advice=_other_rule(typed, feedback))
    chosen: list[Reply] = []
    for other in others:
        if _shows_notation(other, feedback):
            notations = _notations(other)
            alike = {reading.reply for reading in readings if reading.notation in notations}
            chosen += alike if len(alike) == 1 else []
    replies = list(dict.fromkeys(chosen)) or likely_replies(readings)
    if len(replies) > 1:
        both = " or ".join(spell_reply(reply) + _in_words(reply, feedback) for reply in replies)
        how = "give both numbers" if feedback.has_pairs else how
        is_number = not feedback.has_pairs or all(0 in feedback.key_pegs(reply) for reply in replies)
        pointer = _other_rule(typed, feedback) if is_number and re.search(r"\w", typed) else ""
        raise Ambiguous(f"the reply {quoted(typed)} could be {both}: {how}", advice=pointer)
    return replies[0]


def explained(typed: str, reply: Reply, feedback: Feedback) -> str:
    """What follows a reply's plain spelling in an echo."""
    marks = [] if feedback.has_marks else _under("wordle", typed, feedback)
    # Key pegs that are laid out black first, then white, carry no positions.
    if any(re.search("-[GY]|YG", str(each)) for each in marks) and not re.search(r"\d", typed):
        return f"{_in_words(reply, feedback)}; the positions were dropped, and `feedback=wordle` uses them"
    return _in_words(reply, feedback)


def _notations(readings: Readings) -> set[str | None]:
    return {reading.notation for reading in readings if not reading.is_doubtful}


def _shows_notation(readings: Readings, feedback: Feedback) -> bool:
    """Not `-` or `BB`, which are only taken in their usual sense. `B-W-` has marks enough to tell."""
    reply, *rivals = likely_replies(readings)
    is_mixed = feedback.has_marks and len(set(spell_reply(reply))) > 1
    return not rivals and (is_mixed or all(reading.reply == reply for reading in readings))


def _in_words(reply: Reply, feedback: Feedback) -> str:
    words = feedback.in_words(reply)
    return words and f" ({words})"


def _other_rule(typed: str, feedback: Feedback) -> str:
    """A pointer to the first rule with another form of reply under which the text reads."""
    for name, rule in FEEDBACK_RULES.items():
        if rule.form != feedback.form and len(_under(name, tidy(typed), feedback)) == 1:
            return f". If a reply in this game is {rule.meaning}, use `feedback={name}`"
    return ""


def _under(name: str, typed: str, feedback: Feedback) -> list[Reply]:
    if feedback.pegs > FEEDBACK_RULES[name].max_pegs:
        return []
    other = feedback_for(name, feedback.pegs)
    return [reply for reply in likely_replies(readings_of(typed, other)) if reply in other]


@lru_cache(maxsize=4096)
def readings_of(typed: str, feedback: Feedback) -> Readings:
    """The readings under a feedback rule. There are none unless one of them is not doubtful."""
    text = re.sub(r"(?<=[a-z])'(s|re)\b", "", tidy(typed).lower().replace('"', "'").replace("n't", " not"))
    text = " ".join(text.translate(NO_BRACKETS).split()).strip(" ,/")
    if re.fullmatch(rf"(?:{WIN})\.?", text):
        return (Reading(feedback.win),)
    if feedback.has_marks:
        readings = list(_as_marks(text, feedback.pegs))
    elif feedback.has_pairs:
        readings = [Reading(*reading) for reading in _as_pair(text, feedback.pegs)]
    else:
        readings = list(_as_number(text, feedback.pegs))
    return tuple(readings) if likely_replies(tuple(readings)) else ()


def likely_replies(readings: Readings) -> list[Reply]:
    return list(dict.fromkeys(reading.reply for reading in readings if not reading.is_doubtful))


def _as_marks(text: str, pegs: int) -> Iterator[Reading]:
    if re.fullmatch(f"{NONE}|all wrong", text):
        yield Reading("-" * pegs)
    if alike := re.fullmatch(r"all (\w+)", text):
        text = " ".join([alike[1]] * pegs)
    for notation in NOTATIONS:
        if notation.is_ordered and len(roles := _drawn(text, notation)) == pegs:
            yield Reading("".join(MARKS[role] for role in roles), notation.name, _is_doubtful(text, notation))


def _as_number(text: str, pegs: int) -> Iterator[Reading]:
    """`2`, `2/5`, or any other wording that counts no white peg."""
    text = re.sub(rf"(?<=\d) ?(?:/|(?:out )?of) ?{pegs}\b", " ", text).strip()
    if text.isdecimal() and len(text) <= len(str(pegs)):
        yield Reading(int(text))
    elif not re.fullmatch(r"\d+ ?[-/:;.|]? ?\d+\W*", text):
        for (black, white), notation, is_doubtful in _as_pair(text, pegs):
            if not white:
                yield Reading(black, notation, is_doubtful)


def _as_pair(typed: str, pegs: int) -> Iterator[tuple[Pair, str | None, bool]]:
    sentence = _in_figures(typed, pegs)
    text = re.sub(r"(?<=\w) ?[.,;]+$", "", " ".join(re.sub(rf"(?<![a-z])(?:{FILLER})\b", " ", sentence).split()))
    count = "([0-9])" if pegs < 10 else r"\b([0-9]{1,2})\b"
    if pair := re.fullmatch(rf"{count} ?(?:[-,/:;.|] ?)?{count}", text):
        # More than a whole code cannot be meant: `2/5` is two out of five.
        if not re.fullmatch(rf"[1-9]\d? ?/ ?{pegs}", text):
            yield (int(pair[1]), int(pair[2])), None, False
        return
    parts = re.split("([0-9]+)", text)
    labels, figures = [re.sub(r"[\s,;:=/&|×.]", "", part) for part in parts[::2]], parts[1::2]
    if figures:
        # Each label stands before its figure, or each one after it, with no separator between the two.
        is_apart = re.search(r"[,;|] ?\d" if labels[0] else r"\d ?[-,;:/|=]+ ?[^\W\d]", sentence)
        if labels.pop(-1 if labels[0] else 0) or is_apart or max(map(len, figures)) > len(str(pegs)):
            return
    for notation in NOTATIONS:
        if not notation.is_ordered:
            pairs = _from_counts(labels, figures, notation, pegs) if figures else _from_drawing(text, notation, pegs)
            yield from ((pair, notation.name, _is_doubtful(sentence, notation)) for pair in pairs)


def _in_figures(text: str, pegs: int) -> str:
    text = re.sub("[a-z]+", lambda word: str(NUMBERS.index(word[0])) if word[0] in NUMBERS else word[0], text)
    text = re.sub(rf"\b(?:{NONE})\b|∅", "0", text)
    text = re.sub(rf"^(?:{EVERY})\b(?! \d)", str(pegs), text)
    return re.sub(rf"\b(?:{ONE})\b", "1", text)


def _from_counts(labels: list[str], figures: list[str], notation: Notation, pegs: int) -> list[Pair]:
    """`1B2W`, `black: 1, white: 2` or `+1 -2`."""
    # A number that stands alone does not say where its pegs are, so it is a total.
    roles = ["total"] if labels == [""] and notation.total else [_role(label, notation) for label in labels]
    if None in roles or len(set(roles)) < len(roles):
        return []
    counts = dict(zip(roles, map(int, figures), strict=True))
    black, white, total, miss = map(counts.get, ("black", "white", "total", "miss"))
    if total is None:
        pairs = [(black or 0, white or 0)]
    elif black is None:
        pairs = [(total, 0), (0, total)] if white is None else []
    else:
        pairs = [(black, total - black)] if total >= black and white in (None, total - black) else []
        # In "1 in place, 2 correct", the two may be other pegs than the one.
        if roles == ["black", "total"]:
            pairs.append((black, total))
    if miss is None:
        return pairs
    # Where a side is left out, it is known to be zero only if the misses make up the rest.
    least = pegs if black is None or white is None else 0
    return [pair for pair in pairs if least <= sum(pair) + miss <= pegs]


def _from_drawing(text: str, notation: Notation, pegs: int) -> list[Pair]:
    """One mark a peg, as in `BWW`, `●○○·`, `Pico Fermi` or `+--`."""
    roles = _drawn(text, notation)
    black, white = roles.count("black"), roles.count("white")
    is_punctuation = not text.strip("._· ") and len(roles) != pegs
    return [(black, white)] if roles and black + white <= max(9, pegs) and not is_punctuation else []


def _drawn(text: str, notation: Notation) -> list[str]:
    """The role of each mark, or none unless all are of this notation."""
    roles = []
    for word in re.findall(r"[^\W\d_]+|[^\s,/]", text):
        for mark in [word] if _role(word, notation) else word:
            role = _role(mark, notation) or ("miss" if mark in HOLES else None)
            if role not in MARKS:
                return []
            roles.append(role)
    return roles


def _role(label: str, notation: Notation) -> str | None:
    roles = _roles(notation)
    # A dash or a plus sign beside a word only joins it to the next, as in `1EAT-1BITE`.
    word = label.replace("-", "").replace("+", "")
    return roles.get(label) or roles.get(word) or roles.get(word.removesuffix("s") if len(word) > 3 else word)


@cache
def _roles(notation: Notation) -> dict[str, str]:
    return {label: role for role in ("total", *MARKS) for label in getattr(notation, role).split()}


def _is_doubtful(text: str, notation: Notation) -> bool:
    return bool(re.search(notation.doubtful, text))
