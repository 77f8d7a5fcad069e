"""Which of the legal guesses are allowed after a history."""

from enum import Enum

from ..errors import BadInput
from .rules import Rules


class Allowed(Enum):
    """The secrets that remain are always allowed. The values are those of the kernel's core/work.h."""

    ALL_LEGAL = 0
    # Only the secrets that remain.
    CONSISTENT = 1
    # Wordle's hard mode: only the guesses that keep every green, and every symbol that was marked.
    HARD = 2

    @classmethod
    def of(cls, rules: Rules, consistent: bool = False, hard: bool = False) -> "Allowed":
        """From the arguments of those names. Of both, `consistent` is the stricter. Raises BadInput."""
        if hard and not rules.scoring.has_marks:
            raise BadInput(f"`hard` is for `feedback=wordle`, not {rules.feedback}: `consistent` works in any game")
        return cls.CONSISTENT if consistent else cls.HARD if hard else cls.ALL_LEGAL

    def __and__(self, other: "Allowed") -> "Allowed":
        """What both allow, which is the stricter."""
        return self if self is Allowed.CONSISTENT or other is Allowed.ALL_LEGAL else other

    @property
    def allows_misses(self) -> bool:
        """Whether a guess that cannot win may be played."""
        return self is not Allowed.CONSISTENT

    @property
    def in_words(self) -> str:
        """To follow "trees that". It is empty where there is no constraint."""
        return ["", "guess only possible secrets", "keep to hard mode"][self.value]
