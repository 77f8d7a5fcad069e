"""A game in progress, from either side of the board."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..game import Reply, Rules, Turn, why_never
from ..game.allowed import Allowed
from .appraisal import Appraisal
from .corrections import NothingFits
from .hints import Hint, Solver
from .positions import appraise, position_after, shared_kernel

USUAL_TURNS = 10
TURNS = {"hit-and-blow": 8}

Adviser = Callable[[Solver, list[Turn]], Hint]


class Breaker:
    """The computer breaks a secret that it is never shown. Its `history` always fits some secret of its `rules`.

    Once no listed secret fits, it `has_left_list`, and any legal guess may be the secret.
    """

    def __init__(self, solver: Solver, adviser: Adviser, history: list[Turn]):
        self._solver, self._adviser = solver, adviser
        self.refused: Turn | None = None
        self._move_to(history)

    def reply(self, guess: str, reply: Reply) -> None:
        """Raises NothingFits, and then keeps the turn aside as `refused`, since the mistake may be an earlier one."""
        try:
            self._move_to([*self.history, (guess, reply)])
        except NothingFits:
            if not why_never(reply, self.rules.scoring):
                self.refused = guess, reply
            raise

    def fix(self, turn: int, reply: Reply) -> None:
        """Change the reply of one of `rows`, counted from 1. Raises NothingFits or BadInput, and changes nothing."""
        rows = self.rows
        rows[turn - 1] = rows[turn - 1][0], reply
        self._move_to(rows)

    def undo(self) -> None:
        self._move_to(self.rows[:-1])

    def appraise(self, guess: str) -> Appraisal:
        return appraise(self.rules, position_after(self.rules, self.history).secrets, guess)

    @property
    def rows(self) -> list[Turn]:
        """The board as the person sees it."""
        return [*self.history, self.refused] if self.refused else list(self.history)

    @cached_property
    def _beyond_list(self) -> Solver:
        rules = self._solver.rules
        arguments: dict[str, Any] = rules.arguments | {"secrets": rules.guess_codes(), "guesses": None}
        return replace(self._solver, rules=Rules.stored(arguments), tree=None)

    def _move_to(self, history: list[Turn]) -> None:
        try:
            self.hint, solver = self._adviser(self._solver, history), self._solver
        except NothingFits as error:
            if not error.may_lack_answer:
                raise
            self.hint, solver = self._adviser(self._beyond_list, history), self._beyond_list
        self.rules, self.has_left_list = solver.rules, solver is not self._solver
        self.history, self.refused = history, None


class Maker:
    """The computer holds a secret, and a person has so many `turns` to find it."""

    def __init__(self, solver: Solver, adviser: Adviser, turns: int | None = None, seed: int | None = None):
        self._rules, self._adviser = solver.rules, adviser
        # Its hints could be the secret, whatever the tree would play or promise.
        self._solver = replace(
            solver, recipe=replace(solver.recipe, max_guesses=None), tree=None, allowed=Allowed.CONSISTENT
        )
        self.turns = turns or TURNS.get(self._rules.name, USUAL_TURNS)
        self.secret = self._rules.spell(random.Random(seed).choice(shared_kernel(self._rules).secrets()))
        self.history: list[Turn] = []

    @property
    def won(self) -> bool:
        return any(guess == self.secret for guess, _ in self.history)

    @property
    def over(self) -> bool:
        return self.won or len(self.history) == self.turns

    @property
    def remaining(self) -> int:
        return len(position_after(self._rules, self.history).secrets)

    def guess(self, code: str) -> None:
        self.history.append((code, self._rules.scoring.score(code, self.secret)))

    def hint(self) -> Hint:
        return self._adviser(self._solver, self.history)
