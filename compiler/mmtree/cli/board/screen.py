"""Pegs and prompts: coloured in a terminal, and plain text in a pipe or under NO_COLOR."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from mmtree_lookup.palette import MARKS, TILE, Color, colors, is_tiled
from mmtree_lookup.phrases import counted

from ...coach.hints import Hint, Solver, breach
from ...errors import BadInput
from ...game import Reply, Rules, Turn, spell_reply
from ...notation.codes import color_names, names_colors, read_code
from ...notation.text import tidy
from ...recipe import Allowed
from ..app import in_flags
from ..notes import showing_progress

SQUARES = str.maketrans("GY-", "🟩🟨⬛")
COMMANDS = {
    "quit": ("quit", "q", "exit", "stop", "give up"),
    "undo": ("undo", "u", "back"),
    "help": ("help", "?"),
    "hint": ("hint", "h"),
    "board": ("board", "history"),
}


class Screen:
    def __init__(self, rules: Rules, palette: str | None, allowed: Allowed):
        self.rules = rules
        self.palette = palette
        self._allowed = allowed
        self._speaks_of_colors = palette is not None
        self._tiled = palette is None and is_tiled(rules.alphabet, rules.has_lists)
        self._colors = dict.fromkeys(rules.alphabet, TILE) if self._tiled else colors(rules.alphabet, palette)
        self._console = Console(highlight=False)
        self._colored = bool(self._console.color_system) and not self._console.no_color

    @property
    def reply_rule(self) -> str:
        return f"A reply is {self.rules.scoring.meaning}."

    @property
    def example_reply(self) -> str:
        """What one peg in the right place earns."""
        return spell_reply(self.rules.scoring.score("A" * self.rules.pegs, "A".ljust(self.rules.pegs, "B")))

    def introduce(self, opening: str) -> None:
        """Say what a secret may be, and what a reply is."""
        rules = self.rules
        if rules.has_lists:
            self.say(f"{opening} a secret from the list of {rules.secret_count:,}.")
        else:
            limits = " without repeats" if rules.no_repeats else ""
            limits += ", not starting with 0" if rules.no_leading_zero else ""
            self.say(f"{opening} a secret of {counted(rules.pegs, 'peg')}{limits}, from")
            pegs = [Text.assemble(self._peg(symbol), " ", color.name) for symbol, color in self._colors.items()]
            self.say(Text("  " if self._colored else ", ").join(pegs))
        self.say(self.reply_rule)
        if self._allowed is Allowed.HARD:
            self.say("Hard mode: each guess keeps every green in its place, and uses every yellow.")

    def point_out_breach(self, guess: str, history: Sequence[Turn], indent: str = "") -> None:
        if sentence := breach(guess, self._allowed, history):
            self.say(indent, sentence)

    def apologize(self, error: Exception) -> None:
        self.say(f"Sorry: {in_flags(error)}")

    def say(self, *parts: str | Text) -> None:
        self._console.print(Text.assemble(*parts), soft_wrap=not self._console.is_terminal)

    def ask(self, prompt: str) -> str:
        """The next line that holds anything. Raises EOFError."""
        while True:
            line = ""
            try:
                # Not `input`, which sits on a Ctrl-C that comes just as the prompt appears.
                print(prompt, end="", flush=True)
                line = sys.stdin.readline()
            finally:
                if not line:
                    print()
            if not line:
                raise EOFError
            if not sys.stdin.isatty():
                print("".join(filter(str.isprintable, line.expandtabs(1))))
            if line.strip():
                return line

    def command(self, line: str) -> str | None:
        """The command that a line gives, if any. A word that is a legal guess is no command."""
        word = " ".join(tidy(line).lower().split())
        with suppress(BadInput):
            self.rules.legal_guess(word)
            return None
        return next((name for name, words in COMMANDS.items() if word.strip(":/.!\"'") in words), None)

    def read_code(self, text: str) -> str:
        code = read_code(text, self.rules, self.palette, self.say)
        self.notice([text], [code])
        return code

    def notice(self, words: Sequence[str], codes: Sequence[str]) -> None:
        """Once a person has typed a code in colours, codes are given back in colours too."""
        self._speaks_of_colors |= names_colors(words, self.rules, codes)

    def in_words(self, code: str) -> str:
        return f" ({color_names(code, self.rules, self.palette)})" if self._speaks_of_colors else ""

    def code(self, code: str) -> Text:
        return Text.assemble(*map(self._peg, code))

    def row(self, number: int, turn: Turn) -> Text:
        guess, reply = turn
        code, drawn = self.code(guess), self._key_pegs(reply)
        if self._tiled and self.rules.scoring.has_marks:
            code, drawn = Text.assemble(*map(self._peg, guess, map(MARKS.get, spell_reply(reply)))), ""
        return Text.assemble(f"{number:>2}. ", code, f"  {drawn}{spell_reply(reply)}")

    def show_board(self, rows: Iterable[Turn]) -> None:
        for number, turn in enumerate(rows, 1):
            self.say(self.row(number, turn))

    def _peg(self, symbol: str, color: Color | None = None) -> Text:
        color = color or self._colors[symbol]
        return Text(f" {symbol} ", f"{color.ink} on {color.fill}") if self._colored else Text(symbol)

    def _key_pegs(self, reply: Reply) -> str:
        if not self._colored or self._console.options.ascii_only:
            return ""
        if self.rules.scoring.has_marks:
            return spell_reply(reply).translate(SQUARES) + " "
        black, white = self.rules.scoring.key_pegs(reply)
        return ("●" * black + "○" * white).ljust(self.rules.pegs, "·") + " "


def hint_from(solver: Solver, history: list[Turn]) -> Hint:
    """A game goes on even if a win in time is no longer sure."""
    with showing_progress():
        return solver.hint(history, insist=False)
