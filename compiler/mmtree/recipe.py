"""How a tree is made: a strategy and the options that change its guesses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from typing import Any

from mmtree_lookup.phrases import counted

from .errors import BadInput, whole_number
from .game import MAX_LEGAL_GUESSES, MAX_TURNS, Rules, plain_name
from .strategies import SCORING_STRATEGIES, Custom, Strategy

SEARCHES = ("lookahead", "optimal")
ONE_STEP_STRATEGIES = (*SCORING_STRATEGIES, "simple")
RANDOM = "random"
STRATEGIES = (*ONE_STEP_STRATEGIES, RANDOM, *SEARCHES)
# Trees of these two come from outside, so no command builds them again.
CUSTOM = "custom"
IMPORTED = "imported"
LEAST = "least"

MAX_EXHAUSTIVE = 2**20
# Other feedback and lists have a kernel that skips fewer guesses, so there the pairs of a guess and a secret count.
MAX_EXHAUSTIVE_PAIRS = 2**34
DEFAULT_SAMPLE = 100
DEFAULT_WIDTH = 4
MAX_WIDTH = 10_000


def default_sample(rules: Rules) -> int | None:
    """The sample of a game that is too large to try every guess unless told to, or else None."""
    pairs = 0 if rules.is_plain else rules.guess_count * rules.secret_count
    return DEFAULT_SAMPLE if rules.guess_count > MAX_EXHAUSTIVE or pairs > MAX_EXHAUSTIVE_PAIRS else None


def strategy_named(name: str) -> str:
    """The strategy's own name, from any ordinary spelling of it."""
    if not isinstance(name, str):
        raise BadInput(f"`strategy` must be a name such as 'entropy', not {name!r}")
    names = dict.fromkeys([*SCORING_STRATEGIES, *STRATEGIES])
    strategy = plain_name(name).replace("knuth", "minimax")
    if strategy not in names:
        raise BadInput(f"there is no strategy {name!r}: choose from {', '.join(names)}", argument="strategy")
    return strategy


class Allowed(Enum):
    """Which guesses may follow a history; the secrets that remain always may. The values are as in core/work.h."""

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


@dataclass(frozen=True)
class Recipe:
    """With the rules, all that decides a tree. The fields are arguments of `build`."""

    strategy: str
    first: str | None = None
    consistent: bool = False
    sample: int | None = None
    seed: int | None = None
    width: int | None = None
    max_guesses: int | None = None
    # No tree wins within fewer than `max_guesses`, which the search finds.
    least_max: bool = False
    # A user's function, which only the build itself has.
    custom: Custom | None = field(default=None, compare=False, repr=False)
    hard: bool = False

    @property
    def allowed(self) -> Allowed:
        return Allowed.CONSISTENT if self.consistent else Allowed.HARD if self.hard else Allowed.ALL_LEGAL

    def allowing(self, allowed: Allowed) -> "Recipe":
        return replace(self, consistent=allowed is Allowed.CONSISTENT, hard=allowed is Allowed.HARD)

    @property
    def constraints(self) -> str:
        """To follow "trees that". It is empty where there is none."""
        first = self.first and f"open with {self.first}"
        allowed = "guess only possible secrets" if self.consistent else self.hard and "keep to hard mode"
        limit = self.max_guesses and f"win within {counted(self.max_guesses, 'guess')}"
        return " and ".join(words for words in (first, allowed, limit) if words)

    @property
    def ranking(self) -> Strategy | None:
        """The strategy's object, if it ranks guesses by their parts."""
        return self.custom or SCORING_STRATEGIES.get(self.strategy)

    @property
    def is_one_step(self) -> bool:
        return bool(self.ranking) or self.strategy in ("simple", RANDOM)

    @property
    def draws(self) -> int:
        """How many secrets, and how many legal guesses, a node draws to choose from. With 0 it takes them all."""
        return 1 if self.strategy == RANDOM else self.sample or 0

    @property
    def options(self) -> dict[str, str | int]:
        """The fields that are set, the strategy among them."""
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        return {key: value for key, value in values.items() if value is not None and value is not False}

    @property
    def flags(self) -> list[str]:
        """The command-line arguments that give this recipe."""
        options = self.options
        if options.pop("least_max", False):
            options["max_guesses"] = LEAST
        return flag_words(options)

    @property
    def name(self) -> str:
        """Such as `entropy-sampled`. Variants differ in name, so that one does not overwrite another."""
        words = {
            self.custom.name if self.custom else "": self.custom and self.custom.name,
            f"first-{self.first}": self.first,
            "consistent": self.consistent,
            "hard": self.hard,
            "sampled" if self.sample == DEFAULT_SAMPLE else f"sampled-{self.sample}": self.sample,
            f"seed-{self.seed}": self.seed,
            f"width-{self.width}": self.width not in (None, DEFAULT_WIDTH),
            f"within-{LEAST if self.least_max else self.max_guesses}": self.least_max or self.max_guesses,
        }
        return "-".join([self.strategy, *(word for word, applies in words.items() if applies)])


def recipe_for(
    rules: Rules,
    strategy: str | Callable[[tuple[int, ...]], Any],
    first: str | None = None,
    consistent: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    exhaustive: bool = False,
    width: int | None = None,
    max_guesses: int | str | None = None,
    hard: bool = False,
) -> Recipe:
    """Check the options of a build against each other, and fill in the defaults. Raises BadInput."""
    allowed = Allowed.of(rules, consistent, hard)
    custom = _custom(strategy) if callable(strategy) else None
    strategy = CUSTOM if callable(strategy) else strategy_named(strategy)
    sample = None if sample is None else whole_number("sample", sample, 1, MAX_LEGAL_GUESSES)
    seed = None if seed is None else whole_number("seed", seed, 0, 2**64 - 1)
    width = None if width is None else whole_number("width", width, 1, MAX_WIDTH)
    least_max = isinstance(max_guesses, str) and plain_name(max_guesses) == LEAST
    if isinstance(max_guesses, str) and not least_max:
        raise BadInput(f"`max_guesses` must be a whole number from 1 to {MAX_TURNS}, or {LEAST}, not {max_guesses!r}")
    most = None if max_guesses is None or least_max else whole_number("max_guesses", max_guesses, 1, MAX_TURNS)
    if least_max and strategy not in SEARCHES:
        raise BadInput(f"`max_guesses={LEAST}` takes a search, not {strategy}: use `strategy=optimal`")
    if sample and exhaustive:
        raise BadInput("`sample` tries some guesses, and `exhaustive` all of them: drop one")
    if sample and strategy in SEARCHES:
        raise BadInput(f"`sample` is for the one-step strategies, not {strategy}: drop it")
    if width and strategy != "lookahead":
        raise BadInput(f"`width` is for `strategy=lookahead`, not {strategy}: drop it")
    if first is not None:
        first = rules.legal_guess(first)
        if not allowed.allows_misses and rules.why_no_secret(first):
            raise BadInput(f"`first={first}` cannot be the secret, so `consistent` forbids it: drop one")

    if not custom and strategy not in SCORING_STRATEGIES:
        sample = None  # `simple` and `random` score no guesses, so a sample would change nothing
    elif not sample and not exhaustive:
        sample = default_sample(rules)
    if strategy == "lookahead":
        width = width or DEFAULT_WIDTH
    seed = (seed or 0) if sample or strategy == RANDOM else None
    return Recipe(strategy, first, False, sample, seed, width, most, least_max, custom).allowing(allowed)


def flag_words(arguments: Mapping[str, Any]) -> list[str]:
    """The command-line arguments that give these keyword arguments. A list is given by its file."""
    words = []
    for name, value in arguments.items():
        if value is not None:
            flag = "--" + (name.removeprefix("no_") if value is False else name).replace("_", "-")
            words += [flag] if isinstance(value, bool) else [flag, str(getattr(value, "path", value))]
    return words


def _custom(function: Callable[[tuple[int, ...]], Any]) -> Custom:
    """Its name goes into the tree's, so that the trees of two functions can share a database."""
    name = getattr(function, "__name__", "")
    return Custom(plain_name(name).strip("-")[:40] if name.isidentifier() else "", function, "ranks lower")
