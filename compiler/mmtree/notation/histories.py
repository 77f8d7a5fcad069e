"""Read the turns of a game so far, from text or from Python values."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from ..errors import BadInput
from ..game import MAX_TURNS, Reply, Rules, Turn, spell_turn
from .codes import read_code
from .text import Echo, Palette, check_length

# What the Python API takes: text as on the command line, or (guess, reply) pairs.
History: TypeAlias = str | Iterable[str | tuple[str, Reply]]


def read_history(
    words: Sequence[str], rules: Rules, palette: Palette = None, echo: Echo = None, any_order: bool = False
) -> list[Turn]:
    """The turns in these words, however they are spelled and wherever the shell split them.

    `echo` is told how each unusual turn was read. Raises BadInput. Whether a reply can occur is for `hint` to say.

        read_history(["RRBB", "=", "1B", "0W", "1344:0,1"], Rules())    # [("1122", (1, 0)), ("1344", (0, 1))]
    """
    words = [words] if isinstance(words, str) else words
    turns = plain_history(" ".join(words), rules)
    if turns is None or palette is not None:
        # Compiling the parser's patterns takes longer than a whole lookup.
        from .parser import parse

        turns = parse(words, rules, palette, echo)
    return checked(turns, rules, any_order)


def turns_of(history: History, rules: Rules, palette: Palette = None, any_order: bool = False) -> list[Turn]:
    """As `read_history`, for all that the Python API takes."""
    if isinstance(history, bytes) or not isinstance(history, Iterable):
        raise BadInput(f"a history is text or a list of (guess, reply), not {history!r:.60}")
    given = [history] if isinstance(history, str) else history.items() if isinstance(history, Mapping) else history
    turns = [turn if isinstance(turn, str) else _pair(turn, rules, palette) for turn in given]
    pairs = [turn for turn in turns if not isinstance(turn, str)]
    if len(pairs) == len(turns):
        return checked(pairs, rules, any_order)
    words = [turn if isinstance(turn, str) else spell_turn(turn) for turn in turns]
    return read_history(words, rules, palette, any_order=any_order)


def plain_turn(word: str, rules: Rules) -> Turn:
    """Read a turn such as `1122=1,0`, in either case. Raises BadInput."""
    guess, _, reply = word.partition("=")
    try:
        return rules.legal_guess(guess[:40]), rules.scoring.read(reply)
    except ValueError as error:
        if isinstance(error, BadInput) and reply.upper() in rules.scoring:
            raise
        example = spell_turn(("GUESS", rules.scoring.replies[1]))
        raise BadInput(f"{word[:30]!r} is not a turn of {rules.feedback}: write {example} in UTF-8") from None


def plain_history(text: str, rules: Rules) -> list[Turn] | None:
    """The turns of a history that is spelled exactly as mmtree would spell it, or else None."""
    words = text.split()
    try:
        turns = [plain_turn(word, rules) for word in words[: MAX_TURNS + 1]]
    except BadInput:
        return None
    return turns if all(spell_turn(turn) == word for turn, word in zip(turns, words, strict=False)) else None


def checked(history: Sequence[Turn], rules: Rules, any_order: bool = False) -> list[Turn]:
    """The history in the rules' own case. Raises BadInput if no game could hold these guesses.

    The clues of a puzzle come in `any_order`, so there the win need not be last.
    """
    check_length(len(history))
    for row, (guess, reply) in enumerate(history[:-1], 1):
        if reply == rules.scoring.win and not any_order:
            raise BadInput(f"{guess} won the game on turn {row}: drop the turns after it, or correct its reply")
    return [(rules.legal_guess(guess), reply) for guess, reply in history]


def _pair(turn: Any, rules: Rules, palette: Palette) -> Turn | str:
    """A turn that is given as values. It becomes text only if its reply is text, which its neighbours may explain."""
    guess, *rest = _items(turn) or [None]
    values = _items(rest[0]) if len(rest) == 1 else rest
    if not values:
        raise BadInput(f"a turn is (guess, reply), as in ('1122', (1, 0)), not {turn!r:.60}")
    code = " ".join(map(str, _items(guess)))
    if palette is not None or len(code) != rules.pegs or code.strip(rules.alphabet):
        code = read_code(code, rules, palette)
    scoring, win = rules.scoring, rules.scoring.win
    if scoring.has_marks or all(isinstance(value, str) for value in values):
        return f"{code}={' '.join(map(str, values))}"
    if len(values) != len(_items(win)) or not all(isinstance(value, Integral) and int(value) >= 0 for value in values):
        raise BadInput(f"the reply in {turn!r:.60} must be in whole numbers, as {win} is under {rules.feedback}")
    return code, (int(values[0]), int(values[1])) if scoring.has_pairs else int(values[0])


def _items(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
