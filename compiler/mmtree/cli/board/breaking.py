"""The computer guesses: a person's secret, or one that it is given to play through."""

import re
import shlex
from dataclasses import replace
from functools import cached_property
from typing import Any

from mmtree_lookup.phrases import counted

from ...coach.appraisal import appraise
from ...coach.corrections import NothingFits
from ...coach.hints import Solver, why_not_secret
from ...coach.positions import position_after
from ...errors import BadInput
from ...game import Reply, Rules, Turn, spell_turn, why_never
from ...notation.histories import read_history
from ...notation.replies import ReplyReader, readings_of
from ...notation.text import Ambiguous, tidy
from ..app import in_flags
from .screen import Screen, hint_from

HELP = """\
  REPLY            the reply to the guess shown, such as {0}
  guess CODE       play your own guess; or give it with its reply, as CODE={0}
  fix TURN REPLY   change the reply of an earlier turn
  undo, board, help, quit"""
PLAY = "guess|play|try"
OWN_GUESS = rf"(?i)(?:{PLAY})\b[\s:=]*(.*)"
FIX = r"(?i)fix\b\s*(?:(?:turn|row)\s*)?(?:([0-9]{1,3})[\s:=]+(.+))?.*"
LEFT_LIST = "No listed secret fits, so the game goes on among the other legal guesses that do."


class Breaker:
    """The computer breaks a secret that it is never shown. Its `history` always fits some secret of its `rules`.

    Once no listed secret fits, it `has_left_list`, and any legal guess may be the secret.
    """

    def __init__(self, solver: Solver, history: list[Turn]):
        self._solver = solver
        self.refused: Turn | None = None
        self._move_to(history)

    def reply(self, guess: str, reply: Reply) -> None:
        """Raises NothingFits, and then keeps the turn aside as `refused`, since the mistake may be an earlier one."""
        try:
            self._move_to([*self.history, (guess, reply)])
        except NothingFits:
            if not why_never(reply, self.rules.scoring):
                self.refused = guess, reply
            raise

    def fix(self, turn: int, reply: Reply) -> None:
        """Change the reply of one of `rows`, counted from 1. Raises NothingFits or BadInput, and changes nothing."""
        rows = self.rows
        rows[turn - 1] = rows[turn - 1][0], reply
        self._move_to(rows)

    def undo(self) -> None:
        self._move_to(self.rows[:-1])

    @property
    def rows(self) -> list[Turn]:
        """The board as the person sees it."""
        return [*self.history, self.refused] if self.refused else list(self.history)

    @cached_property
    def _beyond_list(self) -> Solver:
        rules = self._solver.rules
        arguments: dict[str, Any] = rules.arguments | {"secrets": rules.guess_codes(), "guesses": None}
        return replace(self._solver, rules=Rules.stored(arguments), tree=None)

    def _move_to(self, history: list[Turn]) -> None:
        try:
            self.hint, solver = hint_from(self._solver, history), self._solver
        except NothingFits as error:
            if not error.may_lack_answer:
                raise
            self.hint, solver = hint_from(self._beyond_list, history), self._beyond_list
        self.rules, self.has_left_list = solver.rules, solver is not self._solver
        self.history, self.refused = history, None


def play_through(screen: Screen, game: Breaker, secret: str) -> None:
    for number, turn in enumerate(game.history, 1):
        screen.say(screen.row(number, turn), "  (your guess)", screen.in_words(turn[0]))
    had_left_list = False
    while guess := game.hint.guess:
        if game.has_left_list and not had_left_list:
            screen.say(LEFT_LIST)
        hint, reply, had_left_list = game.hint, screen.rules.scoring.score(guess, secret), game.has_left_list
        outlook = _outlook(hint.remaining, hint.largest_part)
        screen.say(screen.row(hint.turn, (guess, reply)), "  ", outlook, screen.in_words(guess))
        for sentence in filter(None, [hint.warning, hint.standing]):
            screen.say("    ", sentence)
        game.reply(guess, reply)
    _announce(screen, game)


class Dialogue:
    """The person holds the secret and types the replies."""

    def __init__(self, screen: Screen, game: Breaker, resume: list[str]):
        self._screen, self._game, self._resume = screen, game, resume
        self._guess = ""
        self._replies = ReplyReader(screen.rules)

    def run(self) -> None:
        screen, game = self._screen, self._game
        screen.introduce("Think of")
        screen.say(f"Type the reply, as in {screen.example_reply}. Or type your own guess, help or quit.")
        screen.show_board(game.history)
        self._offer()
        try:
            while game.hint.guess and self._obey(screen.ask("reply> ")):
                pass
        finally:
            if not game.hint.guess:
                _announce(screen, game)
            elif game.history:
                # Not through the screen, which would break the command over lines.
                print("Stopped. To go on:", shlex.join([*self._resume, *map(spell_turn, game.history)]))

    def _obey(self, line: str) -> bool:
        """False to stop."""
        try:
            match self._screen.command(line):
                case "quit":
                    return False
                case "undo":
                    self._undo()
                case "board":
                    self._screen.show_board(self._game.history)
                    self._screen.say("Waiting for the reply to ", self._screen.code(self._guess))
                case "help" | "hint":
                    self._screen.say(HELP.format(self._screen.example_reply), "\n", self._screen.reply_rule)
                case _:
                    self._move(line)
        except BadInput as error:
            self._screen.apologize(error)
        except NothingFits as error:
            self._screen.apologize(error)
            self._screen.say("Type the reply again, or change an earlier one with: fix TURN REPLY")
        return True

    def _move(self, line: str) -> None:
        if self._plays_a_command_word(tidy(line)):
            self._own_guess(line)
        elif fix := re.fullmatch(FIX, tidy(line)):
            self._fix(fix[1], fix[2])
        elif own := re.fullmatch(OWN_GUESS, tidy(line)):
            self._own_guess(own[1])
        elif self._replies.is_guess(line, self._screen.palette):
            self._own_guess(line)
        else:
            try:
                reply = self._replies.read(line, self._echo)
            except BadInput as no_reply:
                self._own_guess(line, no_reply)
            else:
                self._reply(self._guess, reply)

    def _plays_a_command_word(self, line: str) -> bool:
        """In a game of words, GUESS or FIX is itself the guess if it stands alone or before a reply."""
        rules, word = self._screen.rules, re.fullmatch(rf"(?i)(fix|{PLAY})\b[\s:=]*(.*)", line)
        if not (word and rules.has_lists and len(word[1]) == rules.pegs):
            return False
        return not word[2] or (bool(readings_of(word[2], rules.scoring)) and not re.match(r"\d+\s+\S", word[2]))

    def _own_guess(self, text: str, no_reply: BadInput | None = None) -> None:
        screen, no_code = self._screen, None
        # Dashes may stand between pegs, but those after a code are its reply.
        if not re.search(r"\w\s+[-.·][-.·\s]*$", tidy(text)):
            try:
                self._adopt(screen.read_code(text))
                return
            except BadInput as error:
                no_code = error
        try:
            turns = read_history([text], screen.rules, screen.palette, self._echo)
        except BadInput as no_turn:
            # In a game of words, a word is likelier to be a guess than a reply.
            if no_code and screen.rules.has_lists and re.fullmatch(rf"[^\W\d]{{{screen.rules.pegs}}}", tidy(text)):
                raise no_code from None
            raise _likeliest(text, no_reply, no_code, no_turn) if no_code else no_turn from None
        if no_code and not turns:
            raise no_reply or no_code
        screen.notice([text], [guess for guess, _ in turns])
        for turn in turns:
            self._reply(*turn)

    def _adopt(self, guess: str) -> None:
        game = self._game
        self._guess, game.refused = guess, None
        (appraisal,) = appraise(game.rules, position_after(game.rules, game.history).secrets, [guess])
        self._show_guess(f"{_outlook(appraisal.remaining, appraisal.largest_part)} (your guess)")
        if not appraisal.could_be_secret:
            self._screen.say(f"{why_not_secret(guess, game.rules, game.history)}.")
        self._screen.point_out_breach(guess, game.history)

    def _reply(self, guess: str, reply: Reply) -> None:
        if guess != self._guess:
            self._adopt(guess)
        self._game.reply(guess, reply)
        self._offer()

    def _fix(self, turn: str | None, text: str) -> None:
        rows = len(self._game.rows)
        if not rows:
            raise BadInput("there is no turn to fix yet")
        if not turn or not 1 <= int(turn) <= rows:
            example = f"fix {rows} {self._screen.example_reply}"
            raise BadInput(f"fix takes a turn from 1 to {rows} and its reply, as in: {example}")
        self._game.fix(int(turn), self._replies.read(text, self._echo))
        self._screen.show_board(self._game.history)
        self._offer()

    def _undo(self) -> None:
        if self._guess != self._game.hint.guess:
            self._game.refused = None
            self._screen.say(f"Took back {self._guess}.")
        elif rows := self._game.rows:
            self._screen.say(f"Took back {spell_turn(rows[-1])}.")
            self._game.undo()
        else:
            raise BadInput("there is nothing to undo")
        self._offer()

    def _offer(self) -> None:
        hint = self._game.hint
        if hint.guess:
            if self._game.has_left_list:
                self._screen.say(f"\n{LEFT_LIST} If a reply was wrong, change it with: fix TURN REPLY")
            self._guess = hint.guess
            source = f" (computed, with {hint.method})" if hint.source == "computed" else ""
            self._show_guess(_outlook(hint.remaining, hint.largest_part) + source)
            for sentence in filter(None, [hint.warning, hint.standing, hint.why]):
                self._screen.say(sentence)

    def _echo(self, line: str) -> None:
        self._screen.say(in_flags(line))

    def _show_guess(self, remark: str) -> None:
        code, words = self._screen.code(self._guess), self._screen.in_words(self._guess)
        self._screen.say(f"\nGuess {len(self._game.history) + 1}: ", code, "  ", remark, words)


def _likeliest(text: str, no_reply: BadInput | None, no_code: BadInput, no_turn: BadInput) -> BadInput:
    """Of a line that is no reply, code or turn, the complaint that suits what it looks like."""
    if isinstance(no_reply, Ambiguous):
        return no_reply
    if re.search("[=:]", text):
        return no_turn
    looks_like_code = re.fullmatch(r"\W*(?:[0-9_]\W*){3,}", text) or isinstance(no_code, Ambiguous)
    return no_code if looks_like_code or not no_reply else no_reply


def _outlook(remaining: int, largest_part: int) -> str:
    if remaining == 1:
        return "1 secret fits"
    return f"{remaining:,} secrets fit, at most {largest_part:,} will remain"


def _announce(screen: Screen, game: Breaker) -> None:
    secret, unlisted = game.history[-1][0], ", which the list lacks" if game.has_left_list else ""
    solved = f"Solved in {counted(len(game.history), 'guess')}: the secret is "
    screen.say(solved, screen.code(secret), screen.in_words(secret), unlisted)
