"""How a turn is scored and spelled. Playing from a tree needs none of this; pictures and the compiler do."""

from collections.abc import Iterable

Reply = tuple[int, int]
Turn = tuple[str, Reply]


def score(guess: str, secret: str) -> Reply:
    """The (black, white) that `guess` earns against `secret`. Raises ValueError if their lengths differ.

    score("1122", "1234")    # (1, 1)
    """
    if len(guess) != len(secret):
        raise ValueError(f"{guess!r} and {secret!r} differ in length: give two codes of one game")
    black = sum(ours == theirs for ours, theirs in zip(guess, secret, strict=True))
    common = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
    return black, common - black


def spell_turn(turn: Turn) -> str:
    """A turn in the plain spelling, `1122=1,0`."""
    guess, (black, white) = turn
    return f"{guess}={black},{white}"


def spell_history(history: Iterable[Turn]) -> str:
    return " ".join(map(spell_turn, history))
