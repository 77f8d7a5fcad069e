"""A guess after any history: the tree's while the game follows it, and a computed one once it has left.

hint(book, [("1356", (1, 1))]).guess                # "1126"
hint({"pegs": 3, "colors": 10}, "682=1,0").guess    # "132"
"""

import math
import sys

from .book import Book, read_turns
from .core import MAX_TURNS, MICROPYTHON, ImpossibleReply
from .feedback import BlackOnly, feedback_for, spell_turn, upper
from .rules import ALL, checked_rules, count_codes, in_order
from .symmetry import find_node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    from .book import History, Node
    from .feedback import Turn

# Past this many legal guesses, or pairs of one and a remaining secret, a hint tries a sample of the guesses.
MAX_GUESSES = 2**17
MAX_PAIRS = 2**23
# The sample is of so many secrets and so many legal guesses, or fewer if that would pass half of those pairs.
MAX_SAMPLE = 250
# Below its root the search first tries so many guesses in each position, and only if that finds no win all of them.
SEARCH_WIDTH = 8
# They come from a fixed sample of so many of the remaining secrets, and then of so many legal guesses.
SEARCH_SECRETS, SEARCH_GUESSES = 64, 2**15
# Work is counted in pairs of a guess and a secret, and each guess takes as long as so many pairs besides.
GUESS_WORK, MAX_WORK = 64, 10**8
# With more secrets than this, it would take seconds even where any play wins.
MAX_SECRETS = 2**15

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


def hint(
    book: "Book | Any",
    history: "History" = (),
    *,
    consistent: bool = False,
    hard: bool = False,
    max_guesses: "int | None" = None,
) -> Hint:
    """The next guess. With `consistent`, it is one that could be the secret. With `hard`, it keeps Wordle's hard mode.

    It keeps a win within `max_guesses` sure, or else within the tree's own limit, and `sure_win` says whether it could.
    Raises ImpossibleReply if no secret fits, with the `turn` from which none does, or as `secrets` does.
    """
    if max_guesses is not None and max_guesses not in range(1, MAX_TURNS + 1):
        raise ValueError(f"`max_guesses` is a whole number from 1 to {MAX_TURNS}, not {max_guesses!r}")
    book, game = _book_and_game(book)
    about: Any = book.about if book else {"recipe": {"strategy": "entropy"}}
    turns, recipe = game.turns(history), about["recipe"]
    if hard and not game.scoring.has_marks:
        raise ValueError(f"`hard` needs wordle feedback, not {game.scoring.name}: `consistent` works in any game")
    consistent, hard = consistent or recipe.get("consistent"), hard or recipe.get("hard")
    limit = max_guesses or recipe.get("max_guesses", 0)
    left = limit - len(turns)

    def answer(source: str, guess: "str | None", remaining: int, largest: int, wins: bool, sure: bool) -> Hint:
        found = Hint({"guess": guess, "remaining": remaining, "largest_part": largest, "could_be_secret": wins})
        sampled = bool(guess and recipe.get("sample"))
        found.update(source=source, turn=len(turns) + bool(guess), strategy=recipe.get("strategy"), sampled=sampled)
        found.update({"sure_win": sure} if limit else {})
        return found

    on_tree, tree_guess = find_node(book, turns) if book else None, None
    if on_tree:
        node, symmetry = on_tree
        if not node:
            return answer("solved", None, 1, 0, False, left >= 0)
        guess = symmetry.from_tree(node.guess)
        if node.could_be_secret or not (consistent or (hard and hard_mode_fault(guess, turns))):
            tree_guess = guess
            # The tree's later guesses are sure to be allowed only if it was built with these options.
            stays_allowed = recipe.get("consistent") or (not consistent and (not hard or recipe.get("hard")))
            is_shallow = 0 < len(about.get("distribution", ())) <= limit
            if not limit or (stays_allowed and (is_shallow or wins_within(node, left))):
                return answer("tree", guess, node.remaining, node.largest_part(), node.could_be_secret, True)
    remaining = game.fitting(turns)
    if not remaining:
        turn = next(turn for turn in range(1, len(turns) + 1) if not game.fitting(turns[:turn]))
        raise _impossible(turns[turn - 1], turn)
    if any(reply == game.scoring.win for _, reply in turns):
        return answer("solved", None, 1, 0, False, left >= 0)
    if MICROPYTHON:
        raise NotImplementedError("MicroPython offers no hint off the tree: play one of `secrets(book, history)`")

    splitter = Splitter(game, remaining)
    guesses, how = _rank_guesses(splitter, recipe, turns, consistent, hard)
    guesses = [tree_guess] + guesses if tree_guess else guesses
    sure = _first_in_time(guesses, splitter, turns, left, consistent, hard) if limit else None
    guess = sure or guesses[0]
    sizes, wins = splitter.split(guess)
    found = answer("tree", guess, len(remaining), max(sizes), wins, bool(sure))
    found.update({} if guess == tree_guess else dict(how, source="computed"))
    return found


def wins_within(node: "Node", left: int) -> bool:
    return left > 0 and all(wins_within(child, left - 1) for _, child in node.children())


def _rank_guesses(
    splitter: "Splitter", recipe: "Any", turns: "list[Turn]", consistent: bool, hard: bool
) -> "tuple[list[str], dict[str, Any]]":
    """The guesses that the strategy would play, best first, and how they were chosen."""
    game, remaining = splitter.game, splitter.remaining
    strategy, sample, seed = recipe.get("strategy"), recipe.get("sample"), recipe.get("seed", 0)
    if strategy not in COSTS and strategy not in ("simple", "random"):
        # A search for the least total is too slow without the kernel.
        strategy = "entropy"
    if strategy == "simple":
        guesses = remaining[:1]
    elif strategy == "random":
        guesses = game.draw(turns, remaining, 1, seed, consistent=True)
    elif len(remaining) <= (sample or MAX_PAIRS) and (perfect := splitter.telling_apart(remaining)):
        # No guess beats a secret that tells all the others apart.
        guesses = [perfect]
    else:
        legal, kept = remaining if consistent else game.guesses, turns if hard else []
        if not sample and len(legal) <= MAX_GUESSES:
            legal = _keeping_hard_mode(legal, kept)
        tried = min(len(legal), 2 * (sample or len(legal)))
        if tried > MAX_GUESSES or tried * len(remaining) > MAX_PAIRS:
            sample = max(1, min(MAX_SAMPLE, MAX_PAIRS // (4 * len(remaining))))
        if sample:
            legal = _keeping_hard_mode(game.draw(turns, remaining, sample, seed, consistent), kept)
        guesses = splitter.ranked(legal, strategy)
    return guesses, {"strategy": strategy, "sampled": bool(sample)}


def _first_in_time(
    guesses: "list[str]", root: "Splitter", turns: "list[Turn]", left: int, consistent: bool, hard: bool
) -> "str | None":
    """The first of these guesses that is sure to win in the turns left, or else another. None is no proof."""
    legal = _keeping_hard_mode(root.game.fixed_guesses(), turns) if hard and not consistent else []
    for width in SEARCH_WIDTH, None:
        search = _Search(root, left, consistent, hard, width)
        if sure := search.solve(root.remaining, legal, []):
            return next((each for each in guesses if each == sure or search.wins(each, root, legal, [])), sure)
    return None


class _Search:
    """What it tries in a position depends on that position alone, and at the root it tries no less. So the next turn's
    search repeats a part of this one's, with no more work: a sure win stays sure.

    A `path` holds the turns since the root, and `legal` the guesses that hard mode allowed before its last.
    """

    def __init__(self, root: "Splitter", left: int, consistent: bool, hard: bool, width: "int | None"):
        self._root, self._left, self._consistent, self._hard, self._width = root, left, consistent, hard, width
        self._known: dict[object, str | None] = {}
        self._work = 0 if len(root.remaining) <= MAX_SECRETS else MAX_WORK

    def afford(self, work: int) -> bool:
        self._work += work
        return self._work <= MAX_WORK

    def solve(self, remaining: "list[str]", legal: "list[str]", path: "list[Turn]") -> "str | None":
        """A guess that is sure to win in time, or None."""
        game, left = self._root.game, self._left - len(path)
        if len(remaining) <= left:
            return remaining[0]
        if len(remaining) > len(game.scoring.replies) ** (left - 1) or not self.afford(8 * len(legal)):
            return None
        if self._hard:
            legal = _keeping_hard_mode(legal, path[-1:])
        key = left, "".join(remaining), "".join(legal)
        if key in self._known:
            return self._known[key]
        splitter = Splitter(game, remaining) if path else self._root

        def first_of(guesses: "list[str]", tries: "int | None") -> "str | None":
            if not self.afford(len(guesses) * (len(remaining) + GUESS_WORK)):
                return None
            if left == 2:
                return splitter.telling_apart(guesses)
            # With no list, guesses that tie are mostly one guess renamed.
            ranked = splitter.ranked(guesses, "entropy", keeps_ties=game.has_lists and not self._width)
            return next((guess for guess in ranked[:tries] if self.wins(guess, splitter, legal, path)), None)

        # The secrets are quick to rank, and one of the best two will mostly do.
        guess = first_of(_sample(remaining, SEARCH_SECRETS), 2)
        if not guess and self.afford(0):
            others = remaining if self._consistent else legal if self._hard else game.fixed_guesses()
            guess = first_of(others, self._width if path else None)
        self._known[key] = guess
        return guess

    def wins(self, guess: str, splitter: "Splitter", legal: "list[str]", path: "list[Turn]") -> bool:
        score = splitter.game.scoring.score
        return self.afford(32 * (len(splitter.remaining) + GUESS_WORK)) and all(
            part[0] == guess or self.solve(part, legal, path + [(guess, score(guess, part[0]))])
            for part in splitter.parts(guess)
        )


def _hard_mode(turns: "Iterable[Sequence[Any]]") -> "Iterator[tuple[int, str, int, int, int]]":
    """What hard mode asks: after a turn, a letter must come from one peg up to another, at least so many times.

    Each green must stay in its place, and a letter must come at least as often as any one turn marked it.
    """
    for turn, (guess, marks) in enumerate(turns, 1):
        marked = [letter for letter, mark in zip(guess, marks) if mark != "-"]
        for peg, mark in enumerate(marks):
            if mark == "G":
                yield turn, guess[peg], peg, peg + 1, 1
        for letter in marked:
            yield turn, letter, 0, len(guess), marked.count(letter)


def _keeping_hard_mode(codes: "Any", turns: "list[Turn]") -> "Any":
    for _, letter, start, end, times in _hard_mode(turns):
        codes = [code for code in codes if code.count(letter, start, end) >= times]
    return codes


def hard_mode_fault(guess: str, turns: "Iterable[Sequence[Any]]") -> "str | None":
    """How a guess breaks Wordle's hard mode after turns of a guess and its marks, all in one case; or None."""
    for turn, letter, start, end, times in _hard_mode(turns):
        if guess[start:end].count(letter) < times:
            how = f" in place {end}" if end == start + 1 else f" {times} times" if times > 1 else ""
            return f"it must have {letter}{how}, as turn {turn} showed"
    return None


def fixed_log(number: int) -> int:
    """2²⁴·log₂, rounded at the primes, so that the logarithm of a product is exactly the sum, and ties stay ties."""
    factor = next((factor for factor in range(2, int(number**0.5) + 1) if not number % factor), None)
    return fixed_log(factor) + fixed_log(number // factor) if factor else rounded_log(number)


def rounded_log(prime: int) -> int:
    return round(2**24 * math.log2(prime))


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


class Splitter(dict):  # type: ignore[type-arg]
    """Scores a guess against all the remaining secrets at once.

    Under every feedback rule, each symbol of the guess earns its share of the reply whatever the other symbols are.
    The shares for all secrets are kept side by side in one long integer, so a guess takes one addition a symbol.
    It maps a symbol and its places in a guess to that integer.
    """

    def __init__(self, game: "_Game", remaining: "list[str]"):
        # MicroPython lacks these, and must still be able to import this file.
        from array import array
        from collections import Counter

        self._array, self._counter = array, Counter
        self.game, self.remaining = game, remaining
        self._win = game.scoring.summand(game.scoring.win)
        self._lane = "B" if self._win < 256 else "H"
        self._length = len(remaining) * array(self._lane).itemsize
        self._places = [_places_by_symbol(secret) for secret in remaining]
        self._columns: dict[str, list[int]] = {}

    def __missing__(self, key: "tuple[str, int]") -> int:
        symbol, ours = key
        if symbol not in self._columns:
            self._columns[symbol] = [places.get(symbol, 0) for places in self._places]
        column = self._columns[symbol]
        shares = {theirs: self.game.share(ours, theirs) for theirs in set(column)}
        self[key] = total = int.from_bytes(self._array(self._lane, map(shares.__getitem__, column)), sys.byteorder)
        return total

    def ranked(self, guesses: "Any", strategy: str, keeps_ties: bool = False) -> "list[str]":
        """Best first. Ties go to a guess that could be the secret, and then to the first, which alone is kept."""
        ties: dict[tuple[int, bool], list[str]] = {}
        for guess in guesses:
            sizes, wins = self.split(guess)
            ties.setdefault((COSTS[strategy](sizes), not wins), []).append(guess)
        return [guess for rank in sorted(ties) for guess in (ties[rank] if keeps_ties else ties[rank][:1])]

    def telling_apart(self, guesses: "list[str]") -> "str | None":
        """The first guess that tells all the secrets apart."""
        if len(self.remaining) > len(self.game.scoring.replies):
            return None
        return next((guess for guess in guesses if len(set(self._score(guess))) == len(self.remaining)), None)

    def parts(self, guess: str) -> "list[list[str]]":
        """The largest comes first."""
        parts: dict[int, list[str]] = {}
        for total, secret in zip(self._score(guess), self.remaining):
            parts.setdefault(total, []).append(secret)
        return sorted(parts.values(), key=len, reverse=True)

    def split(self, guess: str) -> "tuple[list[int], bool]":
        """The sizes of the guess's parts, and whether it could win."""
        parts = self._counter(self._score(guess))
        return list(parts.values()), self._win in parts

    def _score(self, guess: str) -> "Sequence[int]":
        """Each secret's reply, as a summand."""
        keys = self.game.keys.get(guess) or _places_by_symbol(guess).items()
        totals: bytes = sum(map(self.__getitem__, keys)).to_bytes(self._length, sys.byteorder)
        return totals if self._lane == "B" else self._array(self._lane, totals)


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
        self.length = count_codes(symbols, pegs, repeats, no_leading_zero)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, place: int) -> str:
        code, completions = "", self.length
        for _ in range(self._pegs):
            choices = self._choices(code)
            completions //= len(choices)
            code += choices[place // completions % len(choices)]
        return code

    def __iter__(self, start: str = "") -> "Iterator[str]":
        for symbol in self._choices(start):
            if len(start) + 1 == self._pegs:
                yield start + symbol
            else:
                yield from self.__iter__(start + symbol)

    def _choices(self, start: str) -> str:
        if not start:
            return self._leading
        return self._symbols if self._repeats else "".join(symbol for symbol in self._symbols if symbol not in start)


class _Game:
    """The secrets and the legal guesses of the rules that a Book gives, each in order."""

    def __init__(self, rules: "dict[str, Any]"):
        self._symbols = symbols = rules["symbols"] + "_" if rules["blanks"] else rules["symbols"]
        self.scoring = feedback_for(rules["feedback"], rules["pegs"])
        self.has_lists = bool(rules["secrets"] or rules["guesses"])
        self._ranks = {symbol: rank for rank, symbol in enumerate(symbols)}
        self._own_case = {upper(symbol, symbols): symbol for symbol in symbols}
        pegs, repeats, no_leading_zero = rules["pegs"], not rules["no_repeats"], rules["no_leading_zero"]
        self.secrets: Any = rules["secrets"] or _AllCodes(symbols, pegs, repeats, no_leading_zero)
        self.guesses: Any = _AllCodes(symbols, pegs, repeats or rules["guess_repeats"], no_leading_zero)
        if self.has_lists and rules["guesses"] != ALL:
            self.guesses = in_order(list(rules["secrets"] or self.guesses) + (rules["guesses"] or []), symbols)
        # The search scores its fixed guesses again and again, so each is kept as a splitter's keys.
        self.keys: dict[str, tuple[tuple[str, int], ...]] = {}
        self._shares: dict[tuple[int, int], int] = {}

    def fixed_guesses(self) -> "list[str]":
        if not self.keys:
            self.keys = {code: tuple(_places_by_symbol(code).items()) for code in _sample(self.guesses, SEARCH_GUESSES)}
        return list(self.keys)

    def share(self, ours: int, theirs: int) -> int:
        """What a symbol earns at these places of the guess and of the secret, where no other symbol matches."""
        if (ours, theirs) not in self._shares:
            pegs = range(self.scoring.pegs)
            guess = "".join("s" if ours >> peg & 1 else "a" for peg in pegs)
            secret = "".join("s" if theirs >> peg & 1 else "b" for peg in pegs)
            self._shares[ours, theirs] = self.scoring.summand(self.scoring.score(guess, secret))
        return self._shares[ours, theirs]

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
                raise _impossible((guess, reply), len(turns) + 1, f": {error}") from None
        return turns

    def fitting(self, turns: "list[Turn]") -> "list[str]":
        remaining, score, count = self.secrets, self.scoring.score, BlackOnly.score
        for guess, reply in turns:
            # Blacks are counted first, since that is quick and rules most secrets out.
            blacks = self.scoring.key_pegs(reply)[0]
            remaining = [each for each in remaining if count(guess, each) == blacks and score(guess, each) == reply]
        return list(remaining)

    def draw(self, turns: "list[Turn]", remaining: "list[str]", size: int, seed: int, consistent: bool) -> "list[str]":
        """The guesses that a sampled tree tries after these turns. docs/strategies.md defines them."""
        number = self._place if self.has_lists else self._number
        for_secrets, for_guesses = draw_states(
            seed, [(number(code), self.scoring.index(reply)) for code, reply in turns]
        )
        drawn = _sample(remaining, size, for_secrets)
        drawn += [] if consistent else _sample(self.guesses, size, for_guesses)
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
    if hasattr(book, "arguments"):
        return None, _Game(checked_rules(book.arguments, own=book.symbols))
    book = getattr(book, "book", book)
    if isinstance(book, dict):
        return None, _Game(checked_rules(book))
    if not isinstance(book, Book):
        raise TypeError(f"a hint needs a Book, such as `open` gives, or a dict of rules, not {book!r}")
    book.hint_cache = book.hint_cache or _Game(book.rules())
    return book, book.hint_cache


def _impossible(played: "Turn", turn: int, cause: str = "") -> ImpossibleReply:
    error = ImpossibleReply(f"no secret fits {spell_turn(played)} on turn {turn}{cause}")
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


def _sample(codes: "Any", size: int, state: int = 0) -> "list[str]":
    return list(codes) if len(codes) <= size else [codes[place] for place in draw_places(len(codes), size, state)]


def _splitmix(state: int) -> int:
    mixed = (state + _GOLDEN_GAMMA) & _MASK_64
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK_64
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK_64
    return mixed ^ mixed >> 31
