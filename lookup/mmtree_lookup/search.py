"""A small search for play that is sure to win in time, by which hints keep a limit on the guesses.

What it tries in a position depends on that position alone, and at the root it tries no less. So the next turn's search
repeats a part of this one's, with no more work: a sure win stays sure.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .feedback import Turn
    from .hints import Splitter

# Below the root it first tries so many guesses in each position, and only if that finds no win all of them.
SEARCH_WIDTH = 8
# They come from a fixed sample of so many of the remaining secrets, and then of so many legal guesses.
SEARCH_SECRETS, SEARCH_GUESSES = 64, 2**15
# Work is counted in pairs of a guess and a secret, and each guess takes as long as so many pairs besides.
GUESS_WORK, MAX_WORK = 64, 10**8
# With more secrets than this, it would take seconds even where any play wins.
MAX_SECRETS = 2**15


def first_in_time(
    guesses: "list[str]", root: "Splitter", turns: "list[Turn]", left: int, consistent: bool, hard: bool
) -> "tuple[str | None, bool]":
    """The first of these guesses that is sure to win in the turns left, or else another, or None.

    With it comes whether a pass ended before its work ran out. None is no proof even then: it tries only some guesses.
    """
    game, is_finished = root.game, False
    legal = game.keeping_hard_mode(game.fixed_guesses(SEARCH_GUESSES), turns) if hard and not consistent else []
    for width in SEARCH_WIDTH, None:
        search = _Search(root, left, consistent, hard, width)
        if sure := search.solve(root.remaining, legal, []):
            return next((each for each in guesses if each == sure or search.wins(each, root, legal, [])), sure), True
        is_finished = is_finished or search.afford(0)
    return None, is_finished


class _Search:
    """A `path` holds the turns since the root, and `legal` the guesses that hard mode allowed before its last."""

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
            legal = game.keeping_hard_mode(legal, path[-1:])
        key = left, "".join(remaining), "".join(legal)
        if key in self._known:
            return self._known[key]
        splitter = type(self._root)(game, remaining) if path else self._root

        def first_of(guesses: "list[str]", tries: "int | None") -> "str | None":
            if not self.afford(len(guesses) * (len(remaining) + GUESS_WORK)):
                return None
            if left == 2:
                return splitter.telling_apart(guesses)
            # With no list, guesses that tie are mostly one guess renamed.
            ranked = splitter.ranked(guesses, "entropy", keeps_ties=game.has_lists and not self._width)
            return next((guess for guess in ranked[:tries] if self.wins(guess, splitter, legal, path)), None)

        # The secrets are quick to rank, and one of the best two will mostly do.
        guess = first_of(game.sample(remaining, SEARCH_SECRETS), 2)
        if not guess and self.afford(0):
            others = remaining if self._consistent else legal if self._hard else game.fixed_guesses(SEARCH_GUESSES)
            guess = first_of(others, self._width if path else None)
        self._known[key] = guess
        return guess

    def wins(self, guess: str, splitter: "Splitter", legal: "list[str]", path: "list[Turn]") -> bool:
        score = splitter.game.scoring.score
        return self.afford(32 * (len(splitter.remaining) + GUESS_WORK)) and all(
            part[0] == guess or self.solve(part, legal, path + [(guess, score(guess, part[0]))])
            for part in splitter.parts(guess)
        )
