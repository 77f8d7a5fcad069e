"""All that the text of a reply could mean, in each notation of the vocabulary."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..game import Feedback, Reply
from .text import BRACKETS, tidy
from .vocabulary import EVERY, FILLER, HOLES, NONE, NOTATIONS, NUMBERS, ONE, WIN, Notation

NO_BRACKETS = str.maketrans(dict.fromkeys(BRACKETS + "<>*!", " "))
MARKS = {"black": "G", "white": "Y", "miss": "-"}

Pair = tuple[int, int]


class Reading(NamedTuple):
    reply: Reply
    # None for what every notation shares, such as a pair of numbers.
    notation: str | None = None
    is_doubtful: bool = False


Readings = tuple[Reading, ...]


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
