"""A game: its secrets, its legal guesses and its feedback rule."""

import math
from binascii import crc32
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cached_property
from itertools import permutations, product
from typing import Any

from mmtree_lookup.core import spell
from mmtree_lookup.feedback import FEEDBACK_RULES, Feedback, Reply, feedback_for, is_turkish, score_in, upper

from ..errors import BadInput, Infeasible, whole_number
from .arguments import MAX_SYMBOLS, SYMBOLS, USUAL_PEGS, color_symbols, feedback_named, fit_lists, plain_name
from .lists import MAX_LISTED, CodeList, as_text, code_list, is_symbol

BLANK = "_"
ALL = "all"
USUAL_FEEDBACK = "black-white"
MAX_PEGS = 9
MAX_LEGAL_GUESSES = 2**24
MAX_LIST_PEGS = 20
MAX_LIST_SYMBOLS = 2**16 - 1
SHORT_LIST = 200

GAMES: dict[str, dict[str, Any]] = {
    "classic": {"pegs": 4, "colors": 6},
    "no-repeats": {"pegs": 4, "colors": 6, "no_repeats": True},
    "hit-and-blow": {"pegs": 4, "colors": 6, "no_repeats": True, "guess_repeats": True},
    "blanks": {"pegs": 4, "colors": 6, "blanks": True},
    "bulls-and-cows": {"pegs": 4, "colors": 10, "no_repeats": True},
    "super": {"pegs": 5, "colors": 8},
}
SWITCHES = ("no_repeats", "guess_repeats", "blanks", "no_leading_zero")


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
        pegs: int = USUAL_PEGS,
        colors: int | None = None,
        symbols: Iterable[str] | None = None,
        no_repeats: bool = False,
        guess_repeats: bool = False,
        blanks: bool = False,
        no_leading_zero: bool = False,
        feedback: str = USUAL_FEEDBACK,
        secrets: Iterable[str] | None = None,
        guesses: Iterable[str] | None = None,
    ):
        adds_all = _is_all(guesses)
        secret_list = None if secrets is None else code_list("secrets", secrets)
        guess_list = None if guesses is None or adds_all else code_list("guesses", guesses)
        lists = [each for each in (secret_list, guess_list) if each and each.rows]
        if secret_list and not secret_list.rows:
            raise BadInput("`secrets` is empty: list at least one code")
        if lists:
            has_both_is = is_turkish(str(symbols)) or any(each.is_turkish for each in lists)
            pegs = fit_lists(lists, "İ" if has_both_is else "", pegs)
        if secret_list and not adds_all and colors is None and symbols is None:
            occurring = set().union(*(each.symbols for each in lists))
            symbols, blanks = "".join(sorted(occurring - {BLANK})), blanks or BLANK in occurring
        symbols = color_symbols(colors, symbols, has_lists=bool(lists))
        # A switch with no effect is dropped, so that equal games have equal rules.
        vars(self).update(
            pegs=whole_number("pegs", pegs, 1),
            symbols=symbols,
            no_repeats=bool(no_repeats),
            guess_repeats=bool(guess_repeats and no_repeats),
            blanks=bool(blanks),
            no_leading_zero=bool(no_leading_zero and "0" in symbols),
            feedback=feedback_named(feedback),
        )
        self._check_size(*((MAX_LIST_PEGS, MAX_LIST_SYMBOLS) if lists else (MAX_PEGS, MAX_SYMBOLS)))
        if not secret_list or adds_all:
            self._check_codes(MAX_LISTED if lists else MAX_LEGAL_GUESSES)
        if lists:
            self._take_lists(secret_list, guess_list, adds_all)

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
        if "colors" in changes and "symbols" not in changes and changes["colors"] in range(1, MAX_SYMBOLS + 1):
            unused = "".join(symbol for symbol in SYMBOLS if symbol not in self.symbols.upper())
            changes["symbols"] = (self.symbols + unused)[: changes["colors"]]
        if self.secrets and "secrets" in changes:
            arguments = {"feedback": self.feedback}
        elif self.secrets and not _is_all(changes.get("guesses", ALL)):
            added = code_list("guesses", changes["guesses"])
            # Where the game has one I for both ı and i, so has what is added.
            has_both_is = "İ" in self.symbols or (added.is_turkish and "I" not in self.symbols)
            fit_lists([added] if added.rows else [], "İ" if has_both_is else "", self.pegs)
            changes["guesses"] = [*added.codes, *self.guess_codes()]
            changes.setdefault("symbols", self.symbols + "".join(sorted(added.symbols - {BLANK, *self.symbols})))
        return Rules(**arguments | changes)

    def __repr__(self) -> str:
        shown = {key: f"<{len(each):,} codes>" if isinstance(each, tuple) else repr(each) for key, each in self._given}
        return f"Rules({', '.join(map('='.join, shown.items()))})"

    def __getstate__(self) -> dict[str, Any]:
        """Without the cached properties."""
        return self.arguments

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that give these rules. `feedback` and the lists are left out where they are usual."""
        return dict(self._given)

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
        return self.symbols + BLANK * self.blanks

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
        for key, value in self._given:
            if key in ("feedback", "secrets", "guesses"):
                flags += [f"--{key}", value if isinstance(value, str) else f"{key}-{_digest(' '.join(value))}.txt"]
        return flags

    def legal_guess(self, code: str) -> str:
        """`code` in the rules' own case. Raises BadInput, naming the rule that it breaks."""
        code = as_text(code)
        capitals = upper(code, self.symbols)
        if strangers := [symbol for symbol in capitals if symbol not in self._in_own_case]:
            if self.secrets and self.guesses != ALL and len(code) == self.pegs and all(map(is_symbol, code)):
                raise _unlisted(capitals, self._listed_guesses)
            stranger = strangers[0] if strangers[0] in code else strangers[0].lower()
            raise BadInput(f"{code!r} holds {stranger!r}, but the symbols are {self.alphabet:.100}")
        guess = "".join(self._in_own_case[symbol] for symbol in capitals)
        if len(guess) != self.pegs:
            raise BadInput(f"{code!r} has {len(guess)} pegs, but the game has {self.pegs}")
        if not self.guesses_may_repeat and len(set(guess)) < self.pegs:
            raise BadInput(f"{guess} repeats a symbol, which this game forbids", advice=": `guess_repeats` lifts that")
        if self.no_leading_zero and guess[0] == "0":
            raise BadInput(
                f"{guess} starts with 0, which this game forbids", advice=": `no_leading_zero=False` lifts that"
            )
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

    @property
    def _given(self) -> list[tuple[str, Any]]:
        return [(each.name, value) for each in fields(self) if (value := getattr(self, each.name)) != each.default]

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
        return self._in_order([*(self.secrets or ()), *(self.guesses or ())])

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
        size = len(self.alphabet)
        codes: int = size**self.pegs if repeats else math.perm(size, self.pegs)
        return codes - codes // size * self.no_leading_zero

    def _all_codes(self, repeats: bool) -> tuple[str, ...]:
        codes = product(self.alphabet, repeat=self.pegs) if repeats else permutations(self.alphabet, self.pegs)
        return tuple("".join(code) for code in codes if not (self.no_leading_zero and code[0] == "0"))

    def _in_order(self, codes: Iterable[str]) -> tuple[str, ...]:
        places = {ord(symbol): place for place, symbol in enumerate(self.alphabet)}
        return tuple(sorted(codes, key=None if list(places) == sorted(places) else lambda code: code.translate(places)))

    def _check_size(self, most_pegs: int, most_symbols: int) -> None:
        if self.pegs > most_pegs:
            raise Infeasible(f"{self.pegs} pegs are past the limit of {most_pegs}", limit=most_pegs)
        if self.pegs > (most := FEEDBACK_RULES[self.feedback].max_pegs):
            raise Infeasible(f"{self.pegs} pegs are past the limit of {most} under {self.feedback}", limit=most)
        if len(self.alphabet) > most_symbols:
            what = f"{self.colors} colours" + " and the blank" * self.blanks
            raise Infeasible(f"{what} are past the limit of {most_symbols:,} symbols", limit=most_symbols)

    def _check_codes(self, most: int) -> None:
        """For rules whose secrets or guesses are all the codes that the switches allow."""
        if self.no_repeats and self.pegs > len(self.alphabet):
            raise Infeasible(
                f"no secret fills {self.pegs} pegs from {len(self.alphabet)} symbols without a repeat: add colours",
                advice=", or give `no_repeats=False`",
            )
        if not self.secret_count:
            raise Infeasible(
                "no secret exists, since every code starts with 0", advice=": give `no_leading_zero=False`"
            )
        if self.guess_count > most:
            raise Infeasible(
                f"{self.guess_count:,} legal guesses are past the limit of {most:,}: use fewer pegs or colours",
                limit=most,
            )

    def _take_lists(self, secret_list: CodeList | None, guess_list: CodeList | None, adds_all: bool) -> None:
        for each in filter(None, (secret_list, guess_list)):
            strangers = each.symbols - set(self.alphabet)
            remedy = "`blanks` allows it" if strangers == {BLANK} else "`symbols` can name others"
            if adds_all and len(strangers) ** self.pegs > MAX_LISTED:
                remedy = "too many codes are made of such symbols to allow all, so give `guesses` a list"
            each.refuse_symbols(strangers, f"but the symbols are {self.alphabet:.100}: {remedy}")
        if secret_list and self.no_repeats and not (adds_all and self.guess_repeats):
            fault = "repeats a symbol, despite `no_repeats`"
            secret_list.refuse(lambda code: len(set(code)) < self.pegs, lambda _: fault)
        if secret_list and self.no_leading_zero:
            secret_list.refuse(lambda code: code[0] == "0", lambda _: "starts with 0, despite `no_leading_zero`")

        secrets = set(secret_list.codes if secret_list else self.secret_codes())
        allowed = self.guess_codes() if adds_all or not secret_list else ()
        guesses = secrets.union(allowed, guess_list.codes if guess_list else ())
        if len(guesses) > MAX_LISTED:
            raise Infeasible(f"{len(guesses):,} legal guesses are past the limit of {MAX_LISTED:,}", limit=MAX_LISTED)
        # The switches say only what the lists don't, so that equal games have equal rules.
        state = vars(self)
        state.update(self._switches_of(secrets, guesses))
        if len(guesses) != self.guess_count:
            state.update(no_repeats=False, no_leading_zero=False, guesses=self._in_order(guesses - secrets) or None)
        elif len(secrets) == self.secret_count and self._needs_no_list():
            return
        elif secrets != guesses:
            state.update(no_repeats=not self.guesses_may_repeat, guesses=ALL)
        else:
            state.update(no_repeats=False, no_leading_zero=False)
        state.update(guess_repeats=False, secrets=self._in_order(secrets))

    def _switches_of(self, secrets: set[str], guesses: set[str]) -> dict[str, bool]:
        """The strictest switches that allow these codes."""
        no_repeats = self.pegs > 1 and all(len(set(code)) == self.pegs for code in secrets)
        return {
            "no_repeats": no_repeats,
            "guess_repeats": no_repeats and any(len(set(code)) < self.pegs for code in guesses),
            "no_leading_zero": "0" in self.symbols and all(code[0] != "0" for code in guesses),
        }

    def _needs_no_list(self) -> bool:
        return self.symbols.isascii() and self.pegs <= MAX_PEGS and len(self.alphabet) <= MAX_SYMBOLS


RULE_ARGUMENTS = ("colors", *(each.name for each in fields(Rules)))


def as_rules(game: Any) -> Rules:
    """A function that takes Rules also takes a game's name, or a tree for its rules. Raises BadInput."""
    rules = Rules.named(game) if isinstance(game, str) else getattr(game, "rules", game)
    if not isinstance(rules, Rules):
        raise BadInput(f"`rules` takes Rules, or a game's name such as 'classic', not {game!r:.60}")
    return rules


def score(guess: str, secret: str, feedback: str = USUAL_FEEDBACK) -> Reply:
    """The reply that `guess` earns against `secret`. Raises ValueError if their lengths differ.

    score("1122", "1234")                       # (1, 1)
    score("1122", "1234", feedback="wordle")    # "G-Y-"
    """
    return score_in("", guess, secret, feedback_named(feedback))


def _is_all(guesses: object) -> bool:
    return isinstance(guesses, str) and plain_name(guesses) == ALL


def _unlisted(guess: str, legal: Sequence[str]) -> BadInput:
    # A long list is near to any word, and slow to search.
    near = get_close_matches(guess, legal, n=1, cutoff=0.75) if len(legal) <= SHORT_LIST else []
    alike = f", though {near[0]} is" if near else ""
    return BadInput(f"{guess} is not in the game's list{alike}", advice=": `guesses` can add a list that has it")


def _digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
