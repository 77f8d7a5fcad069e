"""The rules, and the replay that gives a tree's total. The runtime only reads the tree: every reply is scored here."""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass

from mmtree_lookup import Book, Node

Reply = tuple[int, int]
History = tuple[tuple[str, Reply], ...]


def score(guess: str, secret: str) -> Reply:
    black = sum(map(str.__eq__, guess, secret))
    return black, sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess)) - black


def split(guess: str, secrets: list[str]) -> dict[Reply, list[str]]:
    """The parts that a guess leaves, but for the win."""
    parts = defaultdict(list)
    for secret in secrets:
        if secret != guess:
            parts[score(guess, secret)].append(secret)
    return parts


def spell(history: History) -> str:
    return " ".join(f"{guess}={black},{white}" for guess, (black, white) in history)


@dataclass(frozen=True)
class Game:
    pegs: int
    symbols: str
    secrets_repeat: bool
    guesses_repeat: bool
    no_leading_zero: bool

    @classmethod
    def of(cls, book: Book) -> "Game":
        rules = book.rules()
        if rules["feedback"] != "black-white" or rules["secrets"] is not None:
            raise ValueError("only a game with black and white pegs and no list can be checked")
        if book.pegs > 9 or len(book.symbols) > 36 or len(book.symbols) ** book.pegs >= 2**31:
            raise ValueError("the game has too many pegs or symbols to be checked")
        no_leading_zero = rules["no_leading_zero"] and "0" in book.symbols
        # proof.c takes the zero as its first colour.
        symbols = "0" + book.symbols.replace("0", "") if no_leading_zero else book.symbols
        repeats = not rules["no_repeats"]
        return cls(book.pegs, symbols, repeats, repeats or rules["guess_repeats"], no_leading_zero)

    def __str__(self) -> str:
        words = [f"{self.pegs} of {self.symbols}"]
        if not self.secrets_repeat:
            words.append("repeated only in guesses" if self.guesses_repeat else "not repeated")
        if self.no_leading_zero:
            words.append("with no leading zero")
        return " ".join(words)

    def allows(self, code: str, repeats: bool) -> bool:
        if len(code) != self.pegs or not set(code) <= set(self.symbols) or (self.no_leading_zero and code[0] == "0"):
            return False
        return repeats or len(set(code)) == self.pegs

    def secrets(self) -> list[str]:
        if self.secrets_repeat:
            codes = map("".join, itertools.product(self.symbols, repeat=self.pegs))
        else:
            codes = map("".join, itertools.permutations(self.symbols, self.pegs))
        return [code for code in codes if self.allows(code, self.secrets_repeat)]

    def number(self, code: str) -> int:
        return sum(self.symbols.index(symbol) * len(self.symbols) ** place for place, symbol in enumerate(code[::-1]))

    def code(self, number: int) -> str:
        colors = len(self.symbols)
        return "".join(self.symbols[number // colors**place % colors] for place in reversed(range(self.pegs)))

    def read_history(self, text: str) -> History:
        turns = []
        cased = {symbol.lower(): symbol for symbol in self.symbols}
        for turn in text.split():
            match = re.fullmatch(r"(.+)=([0-9]),([0-9])", turn)
            if not match:
                raise ValueError(f"write each turn as GUESS=BLACK,WHITE, not as {turn}")
            guess = "".join(cased.get(symbol.lower(), symbol) for symbol in match[1])
            if not self.allows(guess, self.guesses_repeat):
                raise ValueError(f"{guess} is not a legal guess in {self}")
            turns.append((guess, (int(match[2]), int(match[3]))))
        return tuple(turns)

    def replay(self, node: Node | None, secrets: list[str]) -> int:
        """The guesses that it takes to find every one of the secrets."""
        if node is None or not self.allows(node.guess, self.guesses_repeat):
            raise ValueError(f"the tree does not find {secrets[0]} by legal guesses")
        parts = split(node.guess, secrets)
        return len(secrets) + sum(self.replay(node.child(*reply), part) for reply, part in parts.items())
