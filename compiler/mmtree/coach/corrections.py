"""When no secret fits: where the history broke, and the single changes that would mend it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import ne
from typing import Any

from mmtree_lookup import ImpossibleReply
from mmtree_lookup.feedback import EachPeg, spell_history

from ..errors import BadInput, Infeasible
from ..game import FEEDBACK_RULES, SYMBOLS, Feedback, Reply, Rules, Turn, spell_reply, spell_turn, why_never
from ..recipe import flag_words
from .appraisal import reply_as_json
from .positions import fitting_guesses, in_prose, narrow, numbered, position_after, shared_kernel, winning_turn

# Other rules are tried while they have at most this many secrets, or twice those of the game.
MAX_OTHER_SECRETS = 2**20
MAX_TURNS_CLEARED = 5
# A guess can earn hundreds of rows of marks, so the text names only the nearest.
MAX_MARKS_NAMED = 6


@dataclass(frozen=True)
class Correction:
    """One change after which `remaining` secrets fit.

    Its `kind` is `swap` or `reply`, with the `turn` and its new `reply`; `swap-all` or `total-first`; or `rules`, with
    the `rules`.
    """

    kind: str
    text: str
    remaining: int
    turn: int | None = None
    reply: Reply | None = None
    rules: Rules | None = None
    # The argument of `Rules` that changes, and its new value.
    change: tuple[str, Any] | None = None

    @property
    def flags(self) -> list[str] | None:
        """They give the new rules alone, or beside the tree or the lists of the old ones."""
        if not (self.rules and self.change):
            return None
        change = flag_words(dict([self.change]))
        # The files of lists are not known here, so their flags are left as they were.
        flags = [] if self.rules.has_lists else self.rules.flags
        return flags if change[0] in flags else [*flags, *change]

    def as_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("kind", "text", "remaining", "turn", "flags")}
        return fields | {"reply": reply_as_json(self.reply)}


class NothingFits(ImpossibleReply):
    """No secret fits the history, from `turn` on. Turns count from 1, and the likeliest `corrections` come first.

    `without_turn` says, for each turn, how many secrets fit all the others.
    """

    _has_marks = False
    may_lack_answer = False

    def __init__(self, reason: str, turn: int, corrections: list[Correction], without_turn: list[int]):
        super().__init__(reason, turn, corrections, without_turn)
        self.reason = reason
        self.turn = turn
        self.corrections = corrections
        self.without_turn = without_turn

    def __str__(self) -> str:
        if not self.corrections and self.may_lack_answer:
            return self.reason
        if not self.corrections:
            return f"{self.reason}\nNo single correction mends it: check every guess and reply, and the rules."
        otherwise = "Or else a reply is wrong. " if self.may_lack_answer else ""
        lines = [self.reason, f"{otherwise}Any one of these would mend it:"]
        for _, group in groupby(self.corrections, lambda each: each.turn if each.kind == "reply" else each.text):
            first, *rest = alike = list(group)
            replies = [spell_reply(each.reply) for each in rest if each.reply is not None]
            if self._has_marks and len(replies) > MAX_MARKS_NAMED:
                replies[MAX_MARKS_NAMED - 1 :] = [f"one of {len(alike) - MAX_MARKS_NAMED} less alike"]
            others = "".join(f" or {reply}" for reply in replies)
            how = " (`{}={}`)".format(*first.change) if first.change else ""
            remaining = sum(each.remaining for each in alike)
            fit = "secret fits" if remaining == 1 else "secrets fit"
            lines.append(f"  {first.text}{others}{how}: {remaining:,} {fit}")
        cleared = [str(turn) for turn, fitting in enumerate(self.without_turn[: self.turn], 1) if not fitting]
        if any(self.without_turn) and 0 < len(cleared) <= MAX_TURNS_CLEARED:
            lines.append(f"Turn {' or '.join(cleared)} alone is not the mistake.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        return {
            "error": self.reason,
            "remaining": 0,
            "turn": self.turn,
            "corrections": [correction.as_json() for correction in self.corrections],
            "without_turn": self.without_turn,
        }


def diagnose(rules: Rules, history: Sequence[Turn], any_order: bool = False) -> NothingFits:
    """The error for a history that no secret fits. Unless the turns come in `any_order`, only the last can win."""
    others = _other_replies(rules, history)
    without_turn = [sum(replies.values()) for replies in others]
    corrections = [*_new_replies(rules, history, others, any_order), *other_orders(rules, history, any_order)]
    if won := not any_order and winning_turn(rules, history[:-1]):
        corrections = [each for each in corrections if each.turn in (None, won)]
    else:
        corrections += [*_looser_rules(rules, history), *_other_feedback(rules, history)]
    corrections.sort(key=lambda correction: correction.kind == "reply")
    turn = len(others)
    reason = f"no secret fits turn {turn}, {spell_turn(history[turn - 1])}"
    if unlisted := fitting_guesses(rules, history):
        they_do = f"guesses {in_prose(unlisted)} do" if unlisted[1:] else f"guess {unlisted[0]} does"
        reason = f"no listed secret fits, but the legal {they_do}: the list may lack the answer"
    elif never := why_never(history[turn - 1][1], rules.scoring):
        reason += f": {never}"
    elif turn == 1:
        reason += ": that guess cannot earn that reply"
    elif won and won < turn:
        reason += f", since {history[won - 1][0]} won the game on turn {won}"
    else:
        reason += ", together with the turns before it"
    if rules.has_lists and not (unlisted or never or won):
        reason += " (or else the list lacks the secret)"
    error = NothingFits(reason, turn, corrections, without_turn + [0] * (len(history) - turn))
    error._has_marks, error.may_lack_answer = rules.scoring.has_marks, bool(unlisted)
    return error


def _other_replies(rules: Rules, history: Sequence[Turn]) -> list[dict[Reply, int]]:
    """For each turn up to the first that nothing fits: the replies that fit all other turns, and how many secrets."""
    kernel, turns = shared_kernel(rules), numbered(rules, history)
    secrets = kernel.secrets()
    others = []
    for turn, (guess, given) in enumerate(turns, 1):
        parts = kernel.split(secrets, guess)
        fitting = {reply: len(narrow(kernel, part, turns[turn:])) for reply, part in parts.items() if reply != given}
        others.append({rules.scoring.replies[reply]: count for reply, count in fitting.items() if count})
        if given not in parts:
            break
        secrets = parts[given]
    return others


def _new_replies(
    rules: Rules, history: Sequence[Turn], others: list[dict[Reply, int]], any_order: bool
) -> Iterator[Correction]:
    scoring = rules.scoring
    for turn, ((guess, given), replies) in enumerate(zip(history, others, strict=False), 1):
        for reply, remaining in sorted(replies.items(), key=lambda other: _distance(other[0], given, scoring)):
            text = f"turn {turn} was {spell_turn((guess, reply))}"
            if reply == scoring.win and turn < len(history) and not any_order:
                continue
            if scoring.has_pairs and reply == scoring.key_pegs(given)[::-1]:
                yield Correction("swap", f"{text}, with black and white swapped", remaining, turn, reply)
            else:
                yield Correction("reply", text, remaining, turn, reply)


def _distance(reply: Reply, other: Reply, scoring: Feedback) -> int:
    """How many key pegs must be added, removed or recoloured, or how many marks changed."""
    if scoring.has_marks:
        return sum(map(ne, spell_reply(reply), spell_reply(other)))
    (black, white), (other_black, other_white) = map(scoring.key_pegs, (reply, other))
    return max(abs(black - other_black), abs(white - other_white), abs(black + white - other_black - other_white))


def other_orders(rules: Rules, history: Sequence[Turn], any_order: bool = False) -> Iterator[Correction]:
    """Games differ in what the two numbers of a reply mean."""
    if not rules.scoring.has_pairs:
        return
    pairs = [(guess, rules.scoring.key_pegs(reply)) for guess, reply in history]
    swapped: list[Turn] = [(guess, (white, black)) for guess, (black, white) in pairs]
    total_first: list[Turn] = [(guess, (black, total - black)) for guess, (total, black) in pairs]
    readings = [
        ("total-first", f"each reply gives the total first, so it means {spell_history(total_first)}", total_first)
    ]
    # With only one turn to swap, that turn has its own correction.
    if sum(map(ne, swapped, pairs)) > 1:
        readings.insert(0, ("swap-all", "black and white are swapped on every turn", swapped))
    for kind, text, turns in readings:
        ends_early = not any_order and winning_turn(rules, turns[:-1])
        if not ends_early and (secrets := position_after(rules, turns).secrets):
            yield Correction(kind, text, len(secrets))


def _looser_rules(rules: Rules, history: Sequence[Turn]) -> Iterator[Correction]:
    if rules.has_lists:
        return
    unused = next((symbol for symbol in SYMBOLS if symbol not in rules.symbols.upper()), "")
    more = ("colors", rules.colors + 1) if SYMBOLS.startswith(rules.symbols) else ("symbols", rules.symbols + unused)
    changes = {
        "repeats are allowed": ("no_repeats", False),
        "the secret may start with 0": ("no_leading_zero", False),
        "the secret may hold blanks": ("blanks", True),
        "the game has one more colour": more,
    }
    for text, change in changes.items():
        yield from _if_it_fits(rules, change, history, text)


def _other_feedback(rules: Rules, history: Sequence[Turn]) -> Iterator[Correction]:
    scoring = rules.scoring
    # A lone count says nothing of white pegs.
    if not (scoring.has_pairs or scoring.has_marks):
        return
    marks = [spell_reply(reply) for _, reply in history if scoring.has_marks]
    pairs = [(guess, scoring.key_pegs(reply)) for guess, reply in history]
    # Replies with no white peg may come from a game that has none.
    blacks = [(guess, black) for guess, (black, white) in pairs if not white]
    # Marks without their positions fit almost any typo. So they must be laid out as key pegs are, or else come from
    # a game that marks each copy of a symbol.
    are_key_pegs = all(re.fullmatch("G*Y*-*", reply) for reply in marks)
    has_copies = any(len(set(guess)) < rules.pegs for guess, _ in history)
    if not (are_key_pegs or has_copies):
        return
    for name in FEEDBACK_RULES if are_key_pegs else [EachPeg.name]:
        turns = pairs if FEEDBACK_RULES[name].has_pairs else blacks
        if len(turns) == len(history) and not FEEDBACK_RULES[name].has_marks:
            text = f"the feedback rule is {name}" + (f", so it means {spell_history(turns)}" if marks else "")
            yield from _if_it_fits(rules, ("feedback", name), turns, text)


def _if_it_fits(rules: Rules, change: tuple[str, Any], history: Sequence[Turn], text: str) -> Iterator[Correction]:
    """A change is passed over if it makes no difference, or a game too large to try."""
    with suppress(BadInput, Infeasible):
        other = rules.modified(**dict([change]))
        is_worth_trying = other != rules and other.secret_count <= max(MAX_OTHER_SECRETS, 2 * rules.secret_count)
        if is_worth_trying and (secrets := position_after(other, history).secrets):
            yield Correction("rules", text, len(secrets), rules=other, change=change)
