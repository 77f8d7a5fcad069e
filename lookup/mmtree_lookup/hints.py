"""A guess after any history: the tree's while the game follows it, and a computed one once it has left.

hint(book, [("1356", (1, 1))]).guess                # "1126"
hint({"pegs": 3, "colors": 10}, "682=1,0").guess    # "132"
"""

import math
import sys

from .book import Book, read_turns
from .core import ImpossibleReply, OffTree
from .feedback import feedback_for, is_turkish, spell_code, spell_reply, upper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    from .book import History
    from .feedback import Feedback, Turn

# Past this many legal guesses, or pairs of one and a remaining secret, a hint weighs a sample of the guesses.
MAX_GUESSES = 2**17
MAX_PAIRS = 2**23
# The sample is of so many secrets and so many legal guesses, or fewer if that would pass half of those pairs.
MAX_SAMPLE = 250

_SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_RULE_NAMES = "pegs colors symbols blanks no_repeats guess_repeats no_leading_zero feedback secrets guesses"
# As in the compiler.
_MAX_PEGS, _MAX_LIST_PEGS, _MAX_CODES = 9, 20, 2**24

LOG_ONE = 2**24
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_MASK_64 = 2**64 - 1


class Hint(dict):  # type: ignore[type-arg]
    """What to play. Its keys, and its attributes, are those of `mmtree next --json`, less `why` and `finished`."""

    def __getattr__(self, name: str) -> "Any":
        if name not in self:
            raise AttributeError(name)
        return self[name]


def secrets(book: "Book | Any", history: "History" = ()) -> "list[str]":
    """The secrets that fit a history, in order. In place of a book, a dict can give the arguments of `mmtree.Rules`.

    Raises ValueError for bad rules, or a guess that they forbid.
    """
    _, game = _book_and_game(book)
    return game.fitting(game.turns(history))


def hint(book: "Book | Any", history: "History" = (), *, consistent: bool = False, hard: bool = False) -> Hint:
    """The next guess. With `consistent`, it is one that could be the secret. With `hard`, it keeps Wordle's hard mode.

    Raises ImpossibleReply if no secret fits, with the `turn` from which none does, or ValueError as `secrets` does.
    """
    book, game = _book_and_game(book)
    recipe: Any = book.about["recipe"] if book else {"strategy": "entropy"}
    turns, strategy, sample = game.turns(history), recipe.get("strategy"), recipe.get("sample")
    if hard and not game.scoring.has_marks:
        raise ValueError(f"`hard` needs wordle feedback, not {game.scoring.name}: `consistent` works in any game")
    hard = hard or recipe.get("hard", False)

    def allowed(guesses: "Any") -> "Any":
        return [guess for guess in guesses if not hard_mode_fault(guess, turns)] if hard else guesses

    def answer(source: str, guess: "str | None", remaining: int, largest: int, wins: bool) -> Hint:
        figures = {"guess": guess, "remaining": remaining, "largest_part": largest, "could_be_secret": wins}
        turn, sampled = len(turns) + bool(guess), bool(guess and sample)
        return Hint(dict(figures, source=source, turn=turn, strategy=strategy, sampled=sampled))

    try:
        node = book.node(turns) if book else None
        if book and not node:
            return answer("solved", None, 1, 0, False)
        if node and (node.could_be_secret or (not consistent and allowed([node.guess]))):
            return answer("tree", node.guess, node.remaining, node.largest_part(), node.could_be_secret)
    except (OffTree, ImpossibleReply):
        pass
    remaining = game.fitting(turns)
    if not remaining:
        raise game.nothing_fits(turns)
    if any(reply == game.scoring.win for _, reply in turns):
        return answer("solved", None, 1, 0, False)

    if strategy not in COSTS and strategy not in ("simple", "random"):
        # A search is too slow for a hint.
        strategy = "minimax" if recipe.get("max_guesses") else "entropy"
    splitter, seed = _Splitter(game.scoring, remaining), recipe.get("seed", 0)
    if strategy == "simple":
        guesses = remaining[:1]
    elif strategy == "random":
        guesses = game.draw(turns, remaining, 1, seed, consistent=True)
    else:
        consistent = consistent or recipe.get("consistent", False)
        # No guess beats a secret that tells all the others apart.
        guesses = []
        if len(remaining) <= min(len(game.scoring.replies), sample or MAX_PAIRS):
            guesses = [code for code in remaining if len(splitter.split(code)[0]) == len(remaining)][:1]
        if not guesses:
            legal = remaining if consistent else game.guesses
            if not sample and len(legal) <= MAX_GUESSES:
                legal = allowed(legal)
            weighed = min(len(legal), 2 * (sample or len(legal)))
            if weighed > MAX_GUESSES or weighed * len(remaining) > MAX_PAIRS:
                sample = max(1, min(MAX_SAMPLE, MAX_PAIRS // (4 * len(remaining))))
            guesses = allowed(game.draw(turns, remaining, sample, seed, consistent)) if sample else legal
    guess = splitter.best(guesses, COSTS.get(strategy, max))
    sizes, wins = splitter.split(guess)
    return answer("computed", guess, len(remaining), max(sizes), wins)


def hard_mode_fault(guess: str, turns: "Iterable[Sequence[Any]]") -> "str | None":
    """How a guess breaks Wordle's hard mode after turns of a guess and its marks, all in one case; or None.

    Each green must stay in its place, and a letter must come at least as often as any one turn marked it.
    """
    for turn, (earlier, marks) in enumerate(turns, 1):
        marked = [letter for letter, mark in zip(earlier, marks) if mark != "-"]
        for peg, mark in enumerate(marks):
            if mark == "G" and guess[peg] != earlier[peg]:
                return f"it must have {earlier[peg]} in place {peg + 1}, as turn {turn} showed"
        for letter in marked:
            if guess.count(letter) < marked.count(letter):
                times = f" {marked.count(letter)} times" if marked.count(letter) > 1 else ""
                return f"it must have {letter}{times}, as turn {turn} showed"
    return None


def fixed_log(number: int) -> int:
    """2²⁴·log₂, rounded at the primes, so that the logarithm of a product is exactly the sum, and ties stay ties."""
    factor = next((factor for factor in range(2, int(number**0.5) + 1) if not number % factor), None)
    return fixed_log(factor) + fixed_log(number // factor) if factor else rounded_log(number)


def rounded_log(prime: int) -> int:
    return round(LOG_ONE * math.log2(prime))


class _EntropyCosts(dict):  # type: ignore[type-arg]
    def __missing__(self, size: int) -> int:
        self[size] = cost = size * fixed_log(size)
        return cost


_entropy_costs = _EntropyCosts()

# What each strategy makes least, from the sizes of a guess's parts.
COSTS: "dict[str, Callable[[list[int]], int]]" = {
    "minimax": max,
    "entropy": lambda sizes: sum(map(_entropy_costs.__getitem__, sizes)),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


class _Splitter:
    """Scores a guess against all the remaining secrets at once.

    Under every feedback rule, each symbol of the guess earns its share of the reply whatever the other symbols are.
    The shares for all secrets are kept side by side in one long integer, so a guess takes one addition a symbol.
    """

    def __init__(self, scoring: "Feedback", remaining: "list[str]"):
        # MicroPython lacks these, and must still be able to import this file.
        from array import array
        from collections import Counter

        self._array, self._counter = array, Counter
        self._scoring, self._count = scoring, len(remaining)
        self._win = scoring.summand(scoring.win)
        self._lane = "B" if self._win < 256 else "H"
        self._length = self._count * array(self._lane).itemsize
        self._places = [_places_by_symbol(secret) for secret in remaining]
        self._columns: dict[str, list[int]] = {}
        self._shares: dict[tuple[str, int], int] = {}
        self._scored: dict[tuple[int, int], int] = {}

    def best(self, guesses: "Iterable[str]", cost: "Callable[[list[int]], int]") -> str:
        """Ties go to a guess that could be the secret, and then to the first."""

        def rank(guess: str) -> "tuple[int, bool]":
            sizes, wins = self.split(guess)
            return cost(sizes), not wins

        return min(guesses, key=rank)

    def split(self, guess: str) -> "tuple[list[int], bool]":
        """The sizes of the guess's parts, and whether it could win."""
        total = 0
        for key in _places_by_symbol(guess).items():
            if key not in self._shares:
                self._shares[key] = self._shares_of(*key)
            total += self._shares[key]
        parts = self._counter(self._array(self._lane, total.to_bytes(self._length, sys.byteorder)))
        return list(parts.values()), self._win in parts

    def _shares_of(self, symbol: str, ours: int) -> int:
        if symbol not in self._columns:
            self._columns[symbol] = [places.get(symbol, 0) for places in self._places]
        column = self._columns[symbol]
        shares = {theirs: self._share(ours, theirs) for theirs in set(column)}
        return int.from_bytes(self._array(self._lane, map(shares.__getitem__, column)), sys.byteorder)

    def _share(self, ours: int, theirs: int) -> int:
        """What a symbol earns at these places of the guess and of the secret, where no other symbol matches."""
        if (ours, theirs) not in self._scored:
            pegs = range(self._scoring.pegs)
            guess = "".join("s" if ours >> peg & 1 else "a" for peg in pegs)
            secret = "".join("s" if theirs >> peg & 1 else "b" for peg in pegs)
            self._scored[ours, theirs] = self._scoring.summand(self._scoring.score(guess, secret))
        return self._scored[ours, theirs]


def _places_by_symbol(code: str) -> "dict[str, int]":
    """For each symbol, a bit for each peg that holds it."""
    places: dict[str, int] = {}
    for peg, symbol in enumerate(code):
        places[symbol] = places.get(symbol, 0) | 1 << peg
    return places


class _AllCodes:
    """Every code that the rules allow, in order, as a sequence that stores none of them."""

    def __init__(self, symbols: str, pegs: int, repeats: bool, no_leading_zero: bool):
        self._symbols, self._pegs, self._repeats = symbols, pegs, repeats
        self._leading = symbols.replace("0", "") if no_leading_zero else symbols
        self.length = len(self._leading)
        for peg in range(1, pegs):
            self.length *= len(symbols) - (0 if repeats else peg)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, place: int) -> str:
        code, completions = "", self.length
        for _ in range(self._pegs):
            choices = self._choices(code)
            completions //= len(choices)
            code += choices[place // completions % len(choices)]
        return code

    def __iter__(self) -> "Iterator[str]":
        return self._starting_with("")

    def _starting_with(self, start: str) -> "Iterator[str]":
        for symbol in self._choices(start):
            if len(start) + 1 == self._pegs:
                yield start + symbol
            else:
                yield from self._starting_with(start + symbol)

    def _choices(self, start: str) -> str:
        if not start:
            return self._leading
        return self._symbols if self._repeats else "".join(symbol for symbol in self._symbols if symbol not in start)


class _Game:
    """The secrets and the legal guesses of the rules that a Book gives, each in order."""

    def __init__(self, rules: "dict[str, Any]"):
        self._symbols = symbols = rules["symbols"] + "_" * rules["blanks"]
        self.scoring = feedback_for(rules["feedback"], rules["pegs"])
        self._has_lists = bool(rules["secrets"])
        self._ranks = {symbol: rank for rank, symbol in enumerate(symbols)}
        self._own_case = {upper(symbol, symbols): symbol for symbol in symbols}
        pegs, repeats, no_leading_zero = rules["pegs"], not rules["no_repeats"], rules["no_leading_zero"]
        self.secrets: Any = rules["secrets"] or _AllCodes(symbols, pegs, repeats, no_leading_zero)
        self.guesses: Any = _AllCodes(symbols, pegs, repeats or rules["guess_repeats"], no_leading_zero)
        if self._has_lists and rules["guesses"] != "all":
            self.guesses = sorted(rules["secrets"] + (rules["guesses"] or []), key=self._number)

    def turns(self, history: "History") -> "list[Turn]":
        """The history with its guesses in the game's own case, and its replies as `score` gives them."""
        turns = []
        for typed, reply in read_turns(history):
            guess = "".join(self._own_case.get(symbol, " ") for symbol in upper(typed, self._symbols))
            if len(guess) != self.scoring.pegs or " " in guess:
                raise ValueError(f"{typed} is not a code: write {self.scoring.pegs} of the symbols {self._symbols}")
            if self.guesses[self._place(guess)] != guess:
                raise ValueError(f"{guess} is not a legal guess in this game")
            try:
                turns.append((guess, self.scoring.read(reply)))
            except ValueError as error:
                raise _impossible(f"{guess}={spell_reply(reply)} here: {error}", len(turns) + 1) from None
        return turns

    def fitting(self, turns: "list[Turn]") -> "list[str]":
        remaining, score = self.secrets, self.scoring.score
        for guess, reply in turns:
            remaining = [secret for secret in remaining if score(guess, secret) == reply]
        return list(remaining)

    def nothing_fits(self, turns: "list[Turn]") -> ImpossibleReply:
        turn = next(turn for turn in range(1, len(turns) + 1) if not self.fitting(turns[:turn]))
        guess, reply = turns[turn - 1]
        return _impossible(f"{guess}={spell_reply(reply)} on turn {turn}", turn)

    def draw(self, turns: "list[Turn]", remaining: "list[str]", size: int, seed: int, consistent: bool) -> "list[str]":
        """The guesses that a sampled tree weighs after these turns. docs/strategies.md defines them."""
        number = self._place if self._has_lists else self._number
        for_secrets, for_guesses = draw_states(
            seed, [(number(code), self.scoring.index(reply)) for code, reply in turns]
        )
        drawn = [remaining[place] for place in draw_places(len(remaining), size, for_secrets)]
        if not consistent:
            drawn += [self.guesses[place] for place in draw_places(len(self.guesses), size, for_guesses)]
        return sorted(drawn, key=self._number)

    def _number(self, code: str) -> int:
        number = 0
        for symbol in code:
            number = number * len(self._ranks) + self._ranks[symbol]
        return number

    def _place(self, code: str) -> int:
        """Where a code stands among the legal guesses, if it is one."""
        low, high, number = 0, len(self.guesses) - 1, self._number(code)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self._number(self.guesses[middle]) < number else (low, middle)
        return low


def _book_and_game(book: "Any") -> "tuple[Book | None, _Game]":
    # The compiler's Tree holds a book, and its Rules their arguments.
    book = getattr(book, "book", getattr(book, "arguments", book))
    if isinstance(book, dict):
        return None, _Game(_full_rules(book))
    if not isinstance(book, Book):
        raise TypeError(f"a hint needs a Book, such as `open` gives, or a dict of rules, not {book!r}")
    book.hint_cache = book.hint_cache or _Game(book.rules())
    return book, book.hint_cache


def _full_rules(given: "dict[str, Any]") -> "Any":
    """Rules as a Book gives them, from those that differ from the classic game's. Raises ValueError."""

    def require(sound: object, fault: str) -> None:
        if not sound:
            raise ValueError(fault)

    rules: Any = {name: given.get(name) for name in _RULE_NAMES.split()}
    for name in given:
        require(name in rules, f"there is no rule {name!r}: choose from {', '.join(_RULE_NAMES.split())}")
    pegs, colors, symbols, blanks = rules["pegs"], rules["colors"], rules["symbols"], bool(rules["blanks"])
    require(colors is None or colors in range(1, 37), f"`colors` is from 1 to 36, not {colors!r}")
    require(symbols is None or isinstance(symbols, str), f"`symbols` is text such as 'RGBYOP', not {symbols!r}")
    adds_all = rules["guesses"] == "all"
    lists = rules["secrets"], None if adds_all else rules["guesses"]
    is_text = any(isinstance(each, str) or hasattr(each, "__fspath__") for each in lists)
    require(not is_text, "`secrets` and `guesses` are lists of codes, not text or a path")
    # The lines of a file come with their endings.
    trimmed = ([spell_code(code).lstrip("\ufeff").strip() for code in each or ()] for each in lists)
    listed, extra = (list(filter(None, each)) for each in trimmed)
    require(listed or (lists[0] is None and not extra), "`secrets` must list at least one code")
    if listed:
        cased = "İ" * is_turkish("".join(listed + extra))
        listed, extra = ([upper(code, cased) for code in each] for each in (listed, extra))
        occurring, symbols = set("".join(listed + extra)), symbols and upper(symbols, cased)
        if not (symbols or colors or adds_all):
            symbols, blanks = "".join(sorted(occurring - {"_"})), blanks or "_" in occurring
    symbols = _SYMBOLS[: int(colors or 6)] if symbols is None else symbols
    alphabet, pegs = symbols + "_" * blanks, (len(listed[0]) if listed else 4) if pegs is None else pegs
    require(len(set(upper(alphabet, alphabet))) == len(alphabet), f"`symbols` names a symbol twice: {symbols}")
    require(colors in (None, len(symbols)), f"`symbols` gives {len(symbols)} colours, but `colors` says {colors}")
    rules.update({"symbols": symbols, "blanks": blanks, "feedback": rules["feedback"] or "black-white"})
    most = min(feedback_for(rules["feedback"], 1).max_pegs, _MAX_LIST_PEGS if listed else _MAX_PEGS)
    require(pegs in range(1, most + 1), f"`pegs` is from 1 to {most}, not {pegs!r}")
    rules["pegs"] = pegs = int(pegs)
    if adds_all or not listed:
        repeats, zero = not rules["no_repeats"], rules["no_leading_zero"]
        require(_AllCodes(alphabet, pegs, repeats, zero).length > 0, "no code keeps these rules: add colours")
        count = _AllCodes(alphabet, pegs, repeats or rules["guess_repeats"], zero).length
        require(count <= _MAX_CODES, f"{count} legal guesses are past the limit of {_MAX_CODES}")
    for code in listed + extra:
        require(len(code) == pegs and set(code) <= set(alphabet), f"{code} is not {pegs} of the symbols {alphabet}")
    rules["secrets"] = sorted(set(listed), key=lambda code: [alphabet.index(symbol) for symbol in code])
    rules["guesses"] = "all" if adds_all else list(set(extra) - set(listed))
    return rules


def _impossible(what: str, turn: int) -> ImpossibleReply:
    error = ImpossibleReply(f"no secret fits {what}")
    error.turn = turn  # type: ignore[attr-defined]
    return error


def draw_states(seed: int, history: "Iterable[Sequence[int]]") -> "tuple[int, int]":
    """Where the draws of secrets and of guesses start, after turns of a guess's number and a reply's index."""
    state = _splitmix(seed)
    for guess, reply in history:
        state = _splitmix(state ^ (guess << 8 | reply))
    return state, _splitmix(state)


def draw_places(length: int, size: int, state: int) -> "list[int]":
    """One place from each of `size` equal stretches of a list, so that none comes twice."""
    if length <= size:
        return list(range(length))
    edges = [length * stretch // size for stretch in range(size + 1)]
    return [edges[i] + _splitmix(state + i * _GOLDEN_GAMMA) % (edges[i + 1] - edges[i]) for i in range(size)]


def _splitmix(state: int) -> int:
    mixed = (state + _GOLDEN_GAMMA) & _MASK_64
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK_64
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK_64
    return mixed ^ mixed >> 31
