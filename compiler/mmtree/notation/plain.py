"""The plain grammar, in which a turn is `GUESS=REPLY` as mmtree prints it, and what every history must obey."""

from collections.abc import Sequence

from ..errors import BadInput
from ..game import MAX_TURNS, Rules, Turn, spell_turn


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


def check_length(turns: int) -> None:
    if turns > MAX_TURNS:
        raise BadInput(f"the history is past the limit of {MAX_TURNS} turns")
