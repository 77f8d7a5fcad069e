"""The one check of a game's rules, for the compiler and for hints. It uses only what MicroPython has too."""

from .feedback import feedback_for, is_turkish, spell_code, upper

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
BLANK = "_"
ALL = "all"
USUAL_FEEDBACK = "black-white"
SWITCHES = ("no_repeats", "guess_repeats", "blanks", "no_leading_zero")
RULE_NAMES = ("pegs", "colors", "symbols") + SWITCHES + ("feedback", "secrets", "guesses")
# French and Portuguese have ç only before a, o and u.
TURKISH_SIGNS = ("ş", "ğ", "çe", "çi", "çö", "çü", "üç")
MAX_PEGS, MAX_SYMBOLS, MAX_LEGAL_GUESSES = 9, 36, 2**24
MAX_LIST_PEGS, MAX_LIST_SYMBOLS, MAX_LISTED = 20, 2**16 - 1, 2**18


class BadListed(ValueError):
    """A listed code is at fault. Its arguments are the message, and the code as it was given."""

    def __str__(self) -> str:
        return str(self.args[0])


class NoGame(ValueError):
    """The rules are well formed, but leave no secret, or are past a `limit`."""

    limit: "int | None" = None


def checked_rules(given: "dict[str, Any]", own: str = "") -> "dict[str, Any]":
    """Whole rules, as a Book gives them, from those that differ from the classic game's. Raises ValueError.

    The symbols of a stored game are its `own`. They keep their case, whatever this Python's Unicode says of them.
    """
    for name in set(given) - set(RULE_NAMES):
        raise ValueError(f"there is no rule {name!r}: choose from {', '.join(RULE_NAMES)}")
    rules: dict[str, Any] = {name: bool(given.get(name)) for name in SWITCHES}
    feedback = feedback_for(plain_name(given.get("feedback") or USUAL_FEEDBACK), 1)
    pegs, colors, symbols = _number(given, "pegs"), _number(given, "colors"), _given_symbols(given.get("symbols"))
    adds_all = is_all(given.get("guesses"))
    secrets = _given_codes(given, "secrets", pegs, own)
    guesses = [] if adds_all else _given_codes(given, "guesses", pegs, own)
    if given.get("secrets") is not None and not secrets:
        raise ValueError("`secrets` is empty: list at least one code")

    # Each listed code as it was given, and in capitals.
    listed: dict[str, str] = {}
    if typed := secrets + guesses:
        own = own or ("İ" if is_turkish(symbols or "") or _is_turkish_list(typed) else "")
        listed = dict(zip(typed, _in_capitals(typed, own)))
        symbols = symbols and "".join(_in_capitals(symbols, own))
        if secrets and not (adds_all or colors or symbols):
            # With İ among the symbols, a typed i is never taken for the list's ı.
            occurring = set("".join(listed.values()) + own)
            symbols = "".join(sorted(symbol for symbol in occurring if _is_symbol(symbol, own)))
            rules["blanks"] = rules["blanks"] or BLANK in occurring
        lengths = [len(listed[code]) for code in secrets or guesses]
        pegs = pegs or max(sorted(set(lengths), key=lengths.index), key=lengths.count)
    pegs, symbols = pegs or 4, _color_symbols(colors, symbols, bool(listed), own)
    alphabet = symbols + BLANK if rules["blanks"] else symbols
    if feedback.max_pegs < MAX_PEGS:
        _limit(pegs, feedback.max_pegs, "pegs", f" under {feedback.name}")
    _limit(pegs, MAX_LIST_PEGS if listed else MAX_PEGS, "pegs")
    _limit(len(alphabet), MAX_LIST_SYMBOLS if listed else MAX_SYMBOLS, "symbols")

    _check_listed(listed, pegs, bool(given.get("pegs")), alphabet, adds_all)
    repeats, no_zero = rules["guess_repeats"] or not rules["no_repeats"], rules["no_leading_zero"]
    for code in secrets if rules["no_repeats"] or no_zero else ():
        if fault := _broken_switch(listed[code], repeats if adds_all else not rules["no_repeats"], no_zero):
            raise BadListed(f"{listed[code]!r} {fault}", code)

    secrets = in_order({listed[code] for code in secrets}, alphabet)
    # With no list of secrets, every code that the switches allow is legal already.
    further = {listed[code] for code in guesses if secrets or _broken_switch(listed[code], repeats, no_zero)}
    guesses = in_order(further - set(secrets), alphabet)
    if not (secrets or count_codes(alphabet, pegs, not rules["no_repeats"], no_zero)):
        remedy = "`no_repeats=False`" if rules["no_repeats"] and pegs > 1 else "`no_leading_zero=False`"
        raise NoGame(f"no secret fills {pegs} pegs from the symbols {alphabet}: add colours, or give {remedy}")
    count = len(secrets) if secrets and not adds_all else count_codes(alphabet, pegs, repeats, no_zero)
    remedy = "" if secrets and not adds_all else ": use fewer pegs or colours"
    _limit(count + len(guesses), MAX_LISTED if listed else MAX_LEGAL_GUESSES, "legal guesses", remedy)
    rules.update(pegs=pegs, symbols=symbols, feedback=feedback.name, secrets=secrets or None)
    rules["guesses"] = ALL if secrets and adds_all else guesses or None
    return rules


def plain_name(name: str) -> str:
    """The name of a game, a rule or a strategy, whatever its case and whatever joins its words."""
    return str(name).strip().lower().replace("_", "-").replace(" ", "-")


def is_all(guesses: object) -> bool:
    return isinstance(guesses, str) and plain_name(guesses) == ALL


def count_codes(alphabet: str, pegs: int, repeats: bool, no_leading_zero: bool) -> int:
    count = len(alphabet.replace("0", "") if no_leading_zero else alphabet)
    for peg in range(1, pegs):
        count *= len(alphabet) if repeats else len(alphabet) - peg
    return count


def in_order(codes: "Iterable[str]", alphabet: str) -> "list[str]":
    places = {symbol: chr(place) for place, symbol in enumerate(alphabet)}
    is_sorted = sorted(alphabet) == list(alphabet)
    return sorted(codes) if is_sorted else sorted(codes, key=lambda code: "".join([places[peg] for peg in code]))


def of_length(codes: "list[str]", pegs: "int | None", own: str = "") -> "list[str]":
    """Of a dictionary, which has words of several lengths, only those of so many pegs. Any other list stays whole."""
    capitals = _in_capitals(codes, own) if pegs else []
    if len(set(map(len, capitals))) < 2:
        return codes
    strangers = {symbol for symbol in set("".join(capitals)) if not _is_symbol(symbol, own)} - {BLANK}
    return [code for code, word in zip(codes, capitals) if len(word) == pegs and strangers.isdisjoint(word)] or codes


def _number(given: "dict[str, Any]", name: str) -> "int | None":
    value = given.get(name)
    # NumPy's integers are no `int`.
    if value is not None and not ((isinstance(value, int) or hasattr(value, "__index__")) and value > 0):
        raise ValueError(f"`{name}` must be a whole number of 1 or more, not {value!r}")
    return value and int(value)


def _given_symbols(given: "Any") -> "str | None":
    if given is None:
        return None
    symbols = [] if isinstance(given, (set, frozenset, int)) else list(map(str, given))
    if set(map(len, symbols)) != {1}:
        raise ValueError(f"`symbols` takes one letter or digit for each colour, in order, as in RGBYOP, not {given!r}")
    return "".join(symbols)


def _given_codes(given: "dict[str, Any]", name: str, pegs: "int | None", own: str) -> "list[str]":
    codes = given.get(name)
    if isinstance(codes, (str, bytes, int)) or hasattr(codes, "__fspath__"):
        raise ValueError(f"`{name}` takes a list of codes, not text or a path")
    # The lines of a file come with their endings.
    trimmed = (spell_code(code).lstrip("\ufeff").strip() for code in (() if codes is None else codes))
    return of_length(list(filter(None, trimmed)), pegs, own)


def _is_turkish_list(codes: "list[str]") -> bool:
    """Whether ı and i are two letters. One word with ı or İ is a stray among others, and so are a few among many."""
    if not is_turkish("".join(codes)):
        return False
    marked = set(filter(is_turkish, codes))
    others = {code for code in codes if "i" in code or "I" in code} - marked
    if len(marked) * 10 <= len(others):
        return False
    # Other signs are a second word spelled as in Turkish, or two words that would become one.
    words = {code for code in codes if any(sign in code.lower() for sign in TURKISH_SIGNS)} | marked
    return len(words) > 1 or not others or _in_capitals(marked, "")[0] in _in_capitals(others, "")


def _in_capitals(codes: "Iterable[str]", own: str) -> "list[str]":
    text = upper("\n".join([code.replace("\n", " ") for code in codes]), own)
    for symbol in own:
        if (capital := upper(symbol)) != symbol:
            text = text.replace(capital, symbol)
    return (text if "İ" in own else text.replace("İ", "I")).split("\n")


def _is_symbol(character: str, own: str) -> bool:
    """A digit, or a letter of any alphabet. Many alphabets write their vowels as marks."""
    if character < "\x80":
        return character.isalpha() or character.isdigit()
    from unicodedata import category

    # A stored letter may be newer than this Python.
    return category(character)[0] in "LMN" or (category(character) == "Cn" and character in own)


def _check_listed(listed: "dict[str, str]", pegs: int, pegs_given: bool, alphabet: str, adds_all: bool) -> None:
    strangers = set("".join(listed.values())) - set(alphabet)
    for typed, code in listed.items():
        if len(code) != pegs:
            others = "the game has {}" if pegs_given else "the others have {}: `pegs` takes the words of one length"
            raise BadListed(f"{code[:40]!r} has {len(code)} pegs, but {others.format(pegs)}", typed)
        if strangers and (stranger := min(strangers.intersection(code) or [""])):
            remedy = "`blanks` allows it" if stranger == BLANK else "`symbols` can name others"
            if adds_all and len(strangers) ** pegs > MAX_LISTED:
                remedy = "too many codes are made of such symbols to allow all, so give `guesses` a list"
            is_symbol = stranger == BLANK or _is_symbol(stranger, "")
            reason = f"the symbols are {alphabet[:100]}: {remedy}" if is_symbol else "a code has letters and digits"
            raise BadListed(f"{code!r} holds {stranger!r}, but {reason}", typed)


def _color_symbols(colors: "int | None", symbols: "str | None", has_lists: bool, own: str) -> str:
    if not symbols:
        _limit(colors or 6, MAX_SYMBOLS, "colours")
        return SYMBOLS[: colors or 6]
    if not all((has_lists or symbol < "\x80") and _is_symbol(symbol, own) for symbol in symbols):
        letters = "letters" if has_lists else "letters A to Z"
        raise ValueError(f"`symbols` takes {letters} and digits with nothing between, as in RGBYOP, not {symbols!r}")
    if len({upper(symbol) for symbol in symbols}) < len(symbols):
        raise ValueError(f"`symbols={symbols}` names a symbol twice; upper and lower case count as one")
    if colors not in (None, len(symbols)):
        raise ValueError(f"`symbols={symbols}` gives {len(symbols)} colours, but `colors` says {colors}: drop `colors`")
    return symbols


def _broken_switch(code: str, repeats: bool, no_leading_zero: bool) -> "str | None":
    if not repeats and len(set(code)) < len(code):
        return "repeats a symbol, despite `no_repeats`"
    return "starts with 0, despite `no_leading_zero`" if no_leading_zero and code[0] == "0" else None


def _limit(count: int, most: int, what: str, ending: str = "") -> None:
    if count > most:
        error = NoGame(f"{count:,} {what} are past the limit of {most:,}{ending}")
        error.limit = most
        raise error
