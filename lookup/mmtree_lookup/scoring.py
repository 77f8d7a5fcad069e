"""How a guess is scored. Playing from a tree needs none of this; pictures and the compiler do."""


def score(guess: str, secret: str) -> tuple[int, int]:
    """The (black, white) that `guess` earns against `secret`.

    score("1122", "1234")    # (1, 1)
    """
    black = sum(ours == theirs for ours, theirs in zip(guess, secret, strict=True))
    common = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
    return black, common - black
