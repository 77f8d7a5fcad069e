"""A game: its secrets, its legal guesses and its feedback rule."""

from binascii import crc32
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cached_property
from itertools import permutations, product
from typing import Any

from mmtree_lookup import rules as check
from mmtree_lookup.core import spell
from mmtree_lookup.feedback import FEEDBACK_RULES, Feedback, Reply, feedback_for, score_in, spell_reply, upper
from mmtree_lookup.rules import ALL, BLANK, SWITCHES, SYMBOLS, USUAL_FEEDBACK, in_order, is_all, plain_name

from ..errors import BadInput, Infeasible
from .lists import Column, as_text, code_list

RULE_ARGUMENTS = (*check.RULE_NAMES, "column")
SHORT_LIST = 200

GAMES: dict[str, dict[str, Any]] = {
    "classic": {"pegs": 4, "colors": 6},
    "no-repeats": {"pegs": 4, "colors": 6, "no_repeats": True},
    "hit-and-blow": {"pegs": 4, "colors": 6, "no_repeats": True, "guess_repeats": True},
    "blanks": {"pegs": 4, "colors": 6, "blanks": True},
    "bulls-and-cows": {"pegs": 4, "colors": 10, "no_repeats": True},
    "super": {"pegs": 5, "colors": 8},
}


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """Which codes may be secrets, which may be guesses, and how a guess is scored.

        Rules(pegs=4, colors=10, no_repeats=True) == Rules.named("bulls-and-cows")
        Rules(secrets=["cat", "cot", "dog"], feedback="wordle").pegs == 3

    Raises BadInput for malformed rules, and Infeasible for rules past a limit or with no secret.
    """

    pegs: int
    symbols: str
    no_repeats: bool
    guess_repeats: bool
    blanks: bool
    no_leading_zero: bool
    feedback: str = USUAL_FEEDBACK
    # In order, or None for every code that the switches allow.
    secrets: tuple[str, ...] | None = None
    # The legal guesses beyond a list of secrets: in order, or ALL for every code that the switches allow.
    guesses: tuple[str, ...] | str | None = None

    def __init__(
        self,
        *,
        pegs: int | None = None,
        colors: int | None = None,
        symbols: Iterable[str] | None = None,
        no_repeats: bool = False,
        guess_repeats: bool = False,
        blanks: bool = False,
        no_leading_zero: bool = False,
        feedback: str = USUAL_FEEDBACK,
        secrets: Iterable[str] | None = None,
        guesses: Iterable[str] | None = None,
        column: Column = None,
    ):
        self._set(_checked({name: value for name, value in locals().items() if name in RULE_ARGUMENTS}))

    @classmethod
    def stored(cls, arguments: dict[str, Any]) -> "Rules":
        """The rules of a stored tree, whose codes keep their case on any Python. Raises ValueError."""
        return cls.__new__(cls)._set(check.checked_rules(arguments, own=str(arguments.get("symbols", ""))))

    @classmethod
    def named(cls, game: str, **changes: Any) -> "Rules":
        """A named game, with any argument of `Rules` changed."""
        arguments = GAMES.get(plain_name(game))
        if arguments is None:
            if plain_name(game) in FEEDBACK_RULES:
                fault = f"{game} is a feedback rule, not a game: give `feedback={game}`, and any words as `secrets`"
                raise BadInput(fault, argument="game")
            raise BadInput(f"there is no game {game!r}: choose from {', '.join(GAMES)}", argument="game")
        if "symbols" in changes:
            changes.setdefault("colors", None)
        return cls(**arguments | changes)

    def modified(self, **changes: Any) -> "Rules":
        """These rules with any argument changed. `colors` keeps what symbols it can, and `guesses` adds to a list."""
        arguments = self.arguments
        if "colors" in changes and "symbols" not in changes and changes["colors"] in range(1, check.MAX_SYMBOLS + 1):
            unused = "".join(symbol for symbol in SYMBOLS if symbol not in self.symbols.upper())
            changes["symbols"] = (self.symbols + unused)[: changes["colors"]]
        if "secrets" in changes:
            return Rules(**({"feedback": self.feedback} if self.secrets else arguments) | changes)
        if self.secrets and not is_all(changes.get("guesses", ALL)):
            lists = {"secrets": self.secrets[:1], "guesses": changes["guesses"], "column": changes.pop("column", None)}
            added = _checked(lists | {"pegs": self.pegs}, self.symbols)
            changes["guesses"] = [*(added["guesses"] or ()), *self.guess_codes()]
            changes.setdefault("symbols", "".join(dict.fromkeys(self.symbols + added["symbols"])))
        return Rules.__new__(Rules)._set(_checked(arguments | changes, self.symbols if self.secrets else ""))

    def __repr__(self) -> str:
        given = self.arguments.items()
        shown = {key: f"<{len(each):,} codes>" if isinstance(each, tuple) else repr(each) for key, each in given}
        return f"Rules({', '.join(map('='.join, shown.items()))})"

    def __getstate__(self) -> dict[str, Any]:
        """Without the cached properties."""
        return self.arguments

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that give these rules. `feedback` and the lists are left out where they are usual."""
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}

    @property
    def scoring(self) -> Feedback:
        """The feedback rule's object: its replies, the win, and how it scores."""
        return feedback_for(self.feedback, self.pegs)

    @property
    def has_lists(self) -> bool:
        return self.secrets is not None

    @property
    def is_plain(self) -> bool:
        """Whether this is a black-and-white game over all the codes that the switches allow."""
        return self.feedback == USUAL_FEEDBACK and not self.has_lists

    @property
    def colors(self) -> int:
        return len(self.symbols)

    @property
    def alphabet(self) -> str:
        """All that a peg can be, in order: the colours' symbols, then the blank."""
        return self.symbols + BLANK if self.blanks else self.symbols

    @property
    def guesses_may_repeat(self) -> bool:
        return self.guess_repeats or not self.no_repeats

    @property
    def secret_count(self) -> int:
        return len(self.secrets) if self.secrets else self._count_codes(repeats=not self.no_repeats)

    @property
    def guess_count(self) -> int:
        if self.secrets and self.guesses != ALL:
            return len(self.secrets) + len(self.guesses or ())
        return self._count_codes(self.guesses_may_repeat)

    def secret_codes(self) -> Sequence[str]:
        """Every secret, in order."""
        return self.secrets or self._all_codes(repeats=not self.no_repeats)

    def guess_codes(self) -> Sequence[str]:
        """Every legal guess, in order."""
        return self._listed_guesses if self.secrets else self._all_codes(self.guesses_may_repeat)

    @property
    def name(self) -> str:
        """The game's name, or one such as `5x10-no-repeats` or `classic-wordle` that is safe in a file name."""
        feedback = [] if self.feedback == USUAL_FEEDBACK else [self.feedback]
        if self.secrets:
            return "-".join([f"list-{self.secret_count}", *feedback, _digest(repr(self.arguments))])
        own_symbols = [] if self._has_default_symbols() else [self.symbols]
        codes = [self._game] if self._game else [f"{self.pegs}x{self.colors}", *own_symbols, *self._switches()]
        return "-".join([*codes, *feedback])

    @property
    def flags(self) -> list[str]:
        """The command-line arguments that give these rules. A list's file is named for a checksum of its codes."""
        colors = ["--colors", str(self.colors)] if self._has_default_symbols() else ["--symbols", self.symbols]
        switches = [f"--{switch}" for switch in self._switches()]
        flags = ["--game", self._game] if self._game else ["--pegs", str(self.pegs), *colors, *switches]
        for key, value in self.arguments.items():
            if key in ("feedback", "secrets", "guesses"):
                flags += [f"--{key}", value if isinstance(value, str) else f"{key}-{_digest(' '.join(value))}.txt"]
        return flags

    def legal_guess(self, code: str) -> str:
        """`code` in the rules' own case. Raises BadInput, naming the rule that it breaks."""
        code = as_text(code)
        capitals = upper(code, self.symbols)
        if strangers := [symbol for symbol in capitals if symbol not in self._in_own_case]:
            if self.secrets and self.guesses != ALL and len(code) == self.pegs and capitals.isalnum():
                raise _unlisted(capitals, self._listed_guesses)
            stranger = strangers[0] if strangers[0] in code else strangers[0].lower()
            raise BadInput(f"{code!r} holds {stranger!r}, but the symbols are {self.alphabet:.100}")
        guess = "".join(self._in_own_case[symbol] for symbol in capitals)
        if len(guess) != self.pegs:
            raise BadInput(f"{code!r} has {len(guess)} pegs, but the game has {self.pegs}")
        if not self.guesses_may_repeat and len(set(guess)) < self.pegs:
            raise BadInput(f"{guess} repeats a symbol, which this game forbids", advice=": `guess_repeats` lifts that")
        if self.no_leading_zero and guess[0] == "0":
            advice = ": `no_leading_zero=False` lifts that"
            raise BadInput(f"{guess} starts with 0, which this game forbids", advice=advice)
        if self.secrets and guess not in self._ranks:
            raise _unlisted(guess, self._listed_guesses)
        return guess

    def why_no_secret(self, guess: str) -> str | None:
        """Why a legal guess is not one of the game's secrets, or None if it is."""
        if self.secrets:
            return None if guess in self._secret_set else "it is not in the list of secrets"
        return "it repeats a symbol" if self.no_repeats and len(set(guess)) < self.pegs else None

    def number(self, code: str) -> int:
        """A number that sorts as the code does: its digits in the base of the alphabet, or its rank in the lists."""
        if self.secrets:
            return self._ranks[code]
        number, alphabet = 0, self.alphabet
        for symbol in code:
            number = number * len(alphabet) + alphabet.index(symbol)
        return number

    def spell(self, number: int) -> str:
        return self._listed_guesses[number] if self.secrets else spell(number, self.alphabet, self.pegs)

    @cached_property
    def listed_symbols(self) -> bytes:
        """For kernels: the legal guesses, each peg as its place in the alphabet, in two bytes, the low one first."""
        places = {ord(symbol): place for place, symbol in enumerate(self.alphabet)}
        return "".join(self.guess_codes()).translate(places).encode("utf-16-le", "surrogatepass")

    @cached_property
    def _game(self) -> str | None:
        """The named game that has these codes."""
        codes = {key: getattr(self, key) for key in ("pegs", "colors", *SWITCHES) if getattr(self, key)}
        names = (name for name, game in GAMES.items() if game == codes)
        return next(names, None) if self._has_default_symbols() and not self.secrets else None

    @cached_property
    def _in_own_case(self) -> dict[str, str]:
        return {upper(symbol): symbol for symbol in self.alphabet}

    @cached_property
    def _listed_guesses(self) -> tuple[str, ...]:
        if self.guesses == ALL:
            return self._all_codes(self.guesses_may_repeat)
        return tuple(in_order([*(self.secrets or ()), *(self.guesses or ())], self.alphabet))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {code: rank for rank, code in enumerate(self._listed_guesses)}

    @cached_property
    def _secret_set(self) -> frozenset[str]:
        return frozenset(self.secrets or ())

    def _has_default_symbols(self) -> bool:
        return SYMBOLS.startswith(self.symbols)

    def _switches(self) -> list[str]:
        return [switch.replace("_", "-") for switch in SWITCHES if getattr(self, switch)]

    def _count_codes(self, repeats: bool) -> int:
        return check.count_codes(self.alphabet, self.pegs, repeats, self.no_leading_zero)

    def _all_codes(self, repeats: bool) -> tuple[str, ...]:
        codes = product(self.alphabet, repeat=self.pegs) if repeats else permutations(self.alphabet, self.pegs)
        return tuple("".join(code) for code in codes if not (self.no_leading_zero and code[0] == "0"))

    def _set(self, rules: dict[str, Any]) -> "Rules":
        """Take checked rules. What has no effect is dropped, so that equal games have equal rules."""
        state = vars(self)
        state.update(rules, secrets=None, guesses=None, guess_repeats=rules["guess_repeats"] and rules["no_repeats"])
        state.update(no_leading_zero=self.no_leading_zero and "0" in self.symbols)
        if not (rules["secrets"] or rules["guesses"]) and self._needs_no_list():
            return self
        secrets = rules["secrets"] or self.secret_codes()
        allowed = self.guess_codes() if rules["guesses"] == ALL or not rules["secrets"] else ()
        guesses = {*secrets, *allowed, *(() if rules["guesses"] == ALL else rules["guesses"] or ())}
        # The strictest switches that allow these codes. They may say all that the lists do.
        no_repeats = self.pegs > 1 and all(len(set(code)) == self.pegs for code in secrets)
        state.update(
            no_repeats=no_repeats,
            guess_repeats=no_repeats and any(len(set(code)) < self.pegs for code in guesses),
            no_leading_zero="0" in self.symbols and all(code[0] != "0" for code in guesses),
        )
        if len(guesses) != self.guess_count:
            further = in_order(guesses.difference(secrets), self.alphabet) if allowed else rules["guesses"]
            state.update(no_repeats=False, no_leading_zero=False, guesses=tuple(further or ()) or None)
        elif len(secrets) == self.secret_count and self._needs_no_list():
            return self
        elif len(secrets) < len(guesses):
            state.update(no_repeats=not self.guesses_may_repeat, guesses=ALL)
        else:
            state.update(no_repeats=False, no_leading_zero=False)
        state.update(guess_repeats=False, secrets=tuple(secrets))
        return self

    def _needs_no_list(self) -> bool:
        return self.symbols.isascii() and self.pegs <= check.MAX_PEGS and len(self.alphabet) <= check.MAX_SYMBOLS


def as_rules(game: Any) -> Rules:
    """A function that takes Rules also takes a game's name, or a tree for its rules. Raises BadInput."""
    rules = Rules.named(game) if isinstance(game, str) else getattr(game, "rules", game)
    if not isinstance(rules, Rules):
        raise BadInput(f"`rules` takes Rules, or a game's name such as 'classic', not {game!r:.60}")
    return rules


def score(guess: str, secret: str, feedback: str = USUAL_FEEDBACK) -> Reply:
    """The reply that `guess` earns against `secret`. Raises BadInput.

    score("1122", "1234")                       # (1, 1)
    score("1122", "1234", feedback="wordle")    # "G-Y-"
    """
    try:
        return score_in("", guess, secret, plain_name(feedback))
    except ValueError as error:
        raise BadInput(str(error)) from None


def why_never(reply: Reply, scoring: Feedback) -> str | None:
    """Why no guess earns this reply against any secret, if none does."""
    never, pegs = f"the reply {spell_reply(reply)} cannot occur", scoring.pegs
    if reply not in scoring:
        if scoring.has_pairs:
            return f"{never}: black and white add up to between 0 and {pegs}"
        return f"{never}: replies run from {scoring.replies[0]} to {scoring.win}"
    # If any guess earns a white for its one wrong peg, this one does.
    nearly = scoring.score("A" * pegs, "B".rjust(pegs, "A"))
    if scoring.key_pegs(reply) == (pegs - 1, 1) != scoring.key_pegs(nearly):
        return f"{never}: with {pegs - 1} in place, the last peg has nowhere else to go"
    return None


def _checked(arguments: dict[str, Any], own: str = "") -> dict[str, Any]:
    """Read the lists among the arguments of `Rules`, and check it all. Raises BadInput or Infeasible."""
    column, pegs = arguments.pop("column", None), arguments.get("pegs")
    names = ["secrets"] if is_all(arguments.get("guesses")) else ["secrets", "guesses"]
    lists = {name: code_list(name, arguments[name], column) for name in names if arguments.get(name) is not None}
    if column is not None and not any(each.has_column for each in lists.values()):
        raise BadInput(f"`column` is {column!r}, but no list of `secrets` or `guesses` has such a column or key")
    codes = {name: each.codes(pegs) for name, each in lists.items()}
    try:
        return check.checked_rules(arguments | codes, own)
    except check.BadListed as error:
        fault, code = error.args
        raise next(each.refusal(each.lines[code], fault) for each in lists.values() if code in each.lines) from None
    except check.NoGame as error:
        raise Infeasible(str(error), limit=error.limit) from None
    except ValueError as error:
        raise BadInput(str(error)) from None


def _unlisted(guess: str, legal: Sequence[str]) -> BadInput:
    # A long list is near to any word, and slow to search.
    near = get_close_matches(guess, legal, n=1, cutoff=0.75) if len(legal) <= SHORT_LIST else []
    alike = f", though {near[0]} is" if near else ""
    return BadInput(f"{guess} is not in the game's list{alike}", advice=": `guesses` can add a list that has it")


def _digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
