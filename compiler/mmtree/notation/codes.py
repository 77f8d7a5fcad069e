"""Read a code as a person types it: a word, symbols, colours' names or initials, or emoji."""

import re
from collections.abc import Sequence
from contextlib import suppress

from mmtree_lookup.palette import colors
from mmtree_lookup.phrases import counted

from ..errors import BadInput
from ..game import BLANK, MAX_LEGAL_GUESSES, SYMBOLS, Rules, upper
from .text import BRACKETS, Ambiguous, Echo, Palette, quoted, tidy

WORD = rf"[^\s,;./|·\-{re.escape(BRACKETS)}]+"
EMOJI = {
    "red": "🔴🟥❤",
    "blue": "🔵🟦💙",
    "green": "🟢🟩💚",
    "yellow": "🟡🟨💛",
    "purple": "🟣🟪💜",
    "orange": "🟠🟧🧡",
    "cyan": "🩵",
    "white": "⚪⬜🤍",
    "black": "⚫⬛🖤",
    "brown": "🟤🟫🤎",
    "pink": "🩷",
    "grey": "🩶",
}
EMOJI_NAMES = {emoji: name for name, family in EMOJI.items() for emoji in family}
COLOR_INITIALS = "rbgypocwknmltvis"
SYNONYMS = [("purple", "violet"), ("grey", "gray"), ("cyan", "aqua"), ("blank", "empty", "hole")]


class NoCode(BadInput):
    """The text is nothing like a code, of symbols or of colours."""


def read_code(text: str, rules: Rules, palette: Palette = None, echo: Echo = None) -> str:
    """A legal guess, from any ordinary spelling. `echo` is told how an unusual one was read. Raises BadInput.

    read_code("red red blue blue", Rules())    # "1122"
    """
    code = CodeReader(rules, palette).read(tidy(text, rules.alphabet))
    if echo and code != text.strip():
        echo(f"read {quoted(text)} as {code}")
    return code


def read_secret(text: str, rules: Rules, palette: Palette = None, echo: Echo = None) -> str:
    """As `read_code`, for a code that the rules allow as the secret."""
    code = read_code(text, rules, palette, echo)
    if reason := rules.why_no_secret(code):
        raise BadInput(f"{code} can be a guess but not the secret, since {reason}")
    return code


def color_names(code: str, rules: Rules, palette: Palette = None) -> str:
    """A code in the names of its colours, such as `red green yellow yellow`."""
    board = colors(rules.alphabet, palette)
    return (", " if any(" " in color.name for color in board.values()) else " ").join(board[peg].name for peg in code)


def names_colors(words: Sequence[str], rules: Rules, codes: Sequence[str]) -> bool:
    """Whether any of the codes that were read from these words was typed in colours, and not in symbols."""
    symbols = upper("".join(re.findall(WORD, tidy(" ".join(words), rules.alphabet))), rules.symbols)
    return any(upper(code) not in symbols for code in codes)


class CodeReader:
    """Reads tidy text, for one board."""

    def __init__(self, rules: Rules, palette: Palette):
        self.rules = rules
        self._own = {symbol.lower(): symbol for symbol in rules.alphabet}
        # Other alphabets, and longer ones, are only ever those of words.
        board = colors(rules.alphabet, palette) if set(upper(rules.symbols)) <= set(SYMBOLS) else {}
        named = {symbol: color.name for symbol, color in board.items() if color.name[0].isalpha() and symbol != BLANK}
        self._colors = {symbol: "".join(re.findall(WORD, name)) for symbol, name in named.items()}
        self._phrases = {name: self._colors[symbol] for symbol, name in named.items() if name != self._colors[symbol]}
        self._named = {name: symbol for symbol, name in self._colors.items()} | {"blank": BLANK}
        for names in SYNONYMS:
            if known := next((name for name in names if name in self._named), None):
                self._named = dict.fromkeys(names, self._named[known]) | self._named
        self._name = "|".join(map(re.escape, sorted({*self._named, *EMOJI}, key=len, reverse=True)))

    def read(self, text: str) -> str:
        words = self.words(text)
        pegs = [peg for word in words for peg in self.pegs(word)]
        if self._is_word(pegs):
            return self.rules.legal_guess("".join(re.findall(WORD, text)))
        self._refuse_numbered_colors(words)
        # The tree's own symbols win, even where they happen to spell a colour.
        if all(character in self._own for word in words for character in word):
            with suppress(BadInput):
                return self.rules.legal_guess("".join(words))
        code = "".join(self._symbol(peg, word, text) for word in words for peg in self.pegs(word))
        if len(code) != self.rules.pegs:
            raise BadInput(f"{quoted(text)} has {counted(len(code), 'peg')}, but the game has {self.rules.pegs}")
        # "2 red 2 blue" is not 2122, and the O of "O834" is hardly orange.
        if any(map(str.isdigit, pegs)) and any(
            peg not in self._own and symbol != BLANK for peg, symbol in zip(pegs, code, strict=True)
        ):
            raise BadInput(f"{quoted(text)} mixes digits and colours: give every peg as a symbol, or as a colour")
        return self.rules.legal_guess(code)

    def words(self, text: str) -> list[str]:
        """What stands between the separators, in lower case. A name such as `light blue` is one word."""
        # The lower case of İ would be two characters.
        text = text.replace("İ", "i").lower()
        for phrase, name in self._phrases.items():
            text = text.replace(phrase, name)
        return re.findall(WORD, text)

    def pegs(self, word: str) -> list[str]:
        """A lower-case word, divided into names if it is all names, and otherwise into characters."""
        names: list[str] = re.findall(self._name, word)
        return names if "".join(names) == word else [EMOJI_NAMES.get(character, character) for character in word]

    def _is_word(self, pegs: list[str]) -> bool:
        """In a list of words, TEAL is a word and not a colour, and the R of ROAD is not red."""
        are_names = len(pegs) == self.rules.pegs and all(len(peg) > 1 for peg in pegs)
        return self.rules.has_lists and not self.rules.symbols.isdigit() and not are_names

    def _symbol(self, peg: str, word: str, text: str) -> str:
        if symbol := self._own.get(peg) or self._named.get(peg):
            return symbol
        matches = {symbol: name for symbol, name in self._colors.items() if name[0] == peg}
        if len(matches) > 1:
            readings = " or ".join(f"{name} ({symbol})" for symbol, name in matches.items())
            raise Ambiguous(f"{peg.upper()} in {quoted(text)} could be {readings}: give the name or the symbol")
        if not matches:
            stranger = word if word.isalpha() and word != text.lower() else peg.upper() if len(peg) == 1 else peg
            raise self._foreign(f"{quoted(text)} holds {quoted(stranger)}", peg, text)
        return next(iter(matches))

    def _foreign(self, fault: str, peg: str, text: str) -> BadInput:
        """A code with a foreign symbol often belongs to another game than the default."""
        rules = self.rules
        fault += f", but the symbols are {rules.alphabet}"
        if peg.isdigit():
            can_grow = SYMBOLS.startswith(rules.symbols) and (10 + rules.blanks) ** rules.pegs <= MAX_LEGAL_GUESSES
            fits = text.isdigit() and len(text) == rules.pegs and can_grow and not rules.has_lists
            return BadInput(fault, advice=": `colors=10` allows every digit" if fits else "")
        if text.isalpha() and not (rules.is_plain or rules.has_lists):
            return BadInput(fault, advice=": `secrets` takes a list of words")
        words, names = self.words(text), {color.name for color in colors(SYMBOLS).values()} | {*self._named, *EMOJI}
        are_names = [word in names or names.issuperset(self.pegs(word)) for word in words[: rules.pegs]]
        is_colors = sum(are_names) * 2 > len(are_names) and len(are_names) in (1, rules.pegs)
        if is_colors or re.fullmatch(f"[{COLOR_INITIALS}]{{{rules.pegs}}}", "".join(words)):
            return BadInput(f"{fault} ({', '.join(self._colors.values())})", advice=": `palette` names other colours")
        return NoCode(fault)

    def _refuse_numbered_colors(self, words: list[str]) -> None:
        """Among separated pegs, `10` may be the tenth colour as well as two pegs."""
        for word in words if len(words) > 1 else []:
            if re.fullmatch("[1-3][0-9]", word) and int(word) <= self.rules.colors:
                raise Ambiguous(
                    f"{word} could be the pegs {word[0]} and {word[1]}, or colour {word}, whose symbol is "
                    f"{self.rules.symbols[int(word) - 1]}: give one symbol a peg, from {self.rules.alphabet}"
                )
