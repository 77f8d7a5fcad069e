"""The arguments of `Rules`, each checked and put in its plain form."""

from collections import Counter
from collections.abc import Iterable

from mmtree_lookup.feedback import FEEDBACK_RULES, is_turkish, upper

from ..errors import BadInput, Infeasible, whole_number
from .lists import CodeList, as_text, is_symbol

SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_SYMBOLS = 36


class _Default(int):
    """A default that can be told from the same number given on purpose."""


USUAL_PEGS = _Default(4)


def plain_name(name: str) -> str:
    """The name of a game, a rule or a strategy, whatever its case and whatever joins its words."""
    return str(name).strip().lower().replace("_", "-").replace(" ", "-")


def feedback_named(name: str) -> str:
    """The feedback rule's own name, from any ordinary spelling of it."""
    if plain_name(name) not in FEEDBACK_RULES:
        choices = ", ".join(FEEDBACK_RULES)
        raise BadInput(f"there is no feedback rule {name!r}: choose from {choices}", argument="feedback")
    return plain_name(name)


def fit_lists(lists: list[CodeList], symbols: str, pegs: int) -> int:
    """Fit the lists to a game, and give the length of their codes. Raises BadInput for a code that cannot be one."""
    given = None if pegs is USUAL_PEGS else whole_number("pegs", pegs, 1)
    for each in lists:
        each.fit(symbols, given)
    pegs = given or Counter(map(len, lists[0].codes)).most_common(1)[0][0]
    line = next((row.line for row in lists[0].rows if row.cells[1:] and row.line > 1), None)
    if line and pegs == 1 and not given:
        advice = "write each code with nothing between its pegs, or give `pegs=1`"
        raise BadInput(f"{lists[0].name}, line {line}: every code would have one peg: {advice}", line=line)
    others = f"the others have {pegs}: `pegs` takes only the words of one length"
    if given:
        others = f"the game has {pegs}: a dictionary needs one code a line, and some of that length"
    for each in lists:
        each.refuse(lambda code: len(code) != pegs, lambda code: f"has {len(code)} pegs, but {others}")
        strangers = {symbol for symbol in each.symbols if not is_symbol(symbol) and symbol != "_"}
        each.refuse_symbols(strangers, "but a code is made of letters and digits")
    return pegs


def color_symbols(colors: int | None, given: Iterable[str] | None, has_lists: bool) -> str:
    colors = None if colors is None else whole_number("colors", colors, 1)
    if given is None:
        if colors and colors > MAX_SYMBOLS:
            raise Infeasible(f"{colors} colours are past the limit of {MAX_SYMBOLS} symbols", limit=MAX_SYMBOLS)
        return SYMBOLS[: colors or 6]
    if isinstance(given, set | frozenset) or not isinstance(given, Iterable):
        raise BadInput(f"`symbols` takes the symbols in order, as in 'RGBYOP', not {given!r}")
    given = list(given)
    if any(len(str(symbol)) != 1 for symbol in given):
        raise BadInput(f"`symbols` takes one letter or digit for each colour, as in 'RGBYOP', not {given!r:.100}")
    symbols = upper(as_text(given), "İ" * is_turkish(as_text(given))) if has_lists else as_text(given)
    if not (symbols and all(map(is_symbol, symbols)) and (has_lists or symbols.isascii())):
        letters = "letters" if has_lists else "letters A to Z"
        raise BadInput(f"`symbols` takes {letters} and digits with nothing between, as in RGBYOP, not {symbols!r}")
    if len(set(upper(symbols))) < len(symbols):
        raise BadInput(f"`symbols={symbols}` names a symbol twice; upper and lower case count as one")
    if colors is not None and colors != len(symbols):
        raise BadInput(f"`symbols={symbols}` gives {len(symbols)} colours, but `colors` says {colors}: drop `colors`")
    return symbols
