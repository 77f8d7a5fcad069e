"""Read a reply in any of the game's notations, and say how it was read."""

import re
from collections.abc import Iterable

from mmtree_lookup.feedback import FEEDBACK_RULES, feedback_for

from ..errors import BadInput
from ..game import Feedback, Reply, Rules, spell_reply
from .codes import read_code
from .readings import Readings, likely_replies, readings_of
from .text import Ambiguous, Echo, Palette, quoted, tidy
from .vocabulary import USUAL

# How to give a reply of each form.
HOW_TO_REPLY = {
    "BLACK,WHITE": "give black, then white, as in 1,2 or 1B2W",
    "BLACK": "give the number of pegs in the right place, as in 1 or 1/{pegs}",
    "MARKS": "give {pegs} marks, one a peg: G in the right place, Y in the wrong place, and - otherwise",
}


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
