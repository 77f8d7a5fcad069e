"""How a tree is made: a strategy and the options that change its guesses."""

from dataclasses import asdict, dataclass

from .errors import BadInput

SCORING_STRATEGIES = ("minimax", "entropy", "expected-size", "most-parts")
ONE_STEP_STRATEGIES = (*SCORING_STRATEGIES, "simple")
STRATEGIES = (*ONE_STEP_STRATEGIES, "lookahead", "optimal")
IMPORTED = "imported"

# Past this many legal guesses, builds are sampled unless told otherwise.
MAX_EXHAUSTIVE = 2**20
DEFAULT_SAMPLE = 100
DEFAULT_WIDTH = 4


def strategy_named(name: str) -> str:
    """The strategy's own name, from any ordinary spelling of it."""
    strategy = name.strip().lower().replace("_", "-").replace(" ", "-")
    strategy = "minimax" if strategy == "knuth" else strategy
    if strategy not in STRATEGIES:
        raise BadInput(f"there is no strategy {name!r}: choose from {', '.join(STRATEGIES)}")
    return strategy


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

    @property
    def options(self) -> dict[str, str | int]:
        """The fields that are set, the strategy among them."""
        return {key: value for key, value in asdict(self).items() if value is not None and value is not False}

    @property
    def flags(self) -> list[str]:
        """The command-line arguments that give this recipe."""
        flags = []
        for key, value in self.options.items():
            flags += ["--" + key.replace("_", "-")] + ([] if value is True else [str(value)])
        return flags

    @property
    def name(self) -> str:
        """Such as `entropy-sampled`. Variants differ in name, so that one does not overwrite another."""
        words = {
            f"first-{self.first}": self.first,
            "consistent": self.consistent,
            "sampled" if self.sample == DEFAULT_SAMPLE else f"sampled-{self.sample}": self.sample,
            f"seed-{self.seed}": self.seed,
            f"width-{self.width}": self.width not in (None, DEFAULT_WIDTH),
            f"within-{self.max_guesses}": self.max_guesses,
        }
        return "-".join([self.strategy, *(word for word, applies in words.items() if applies)])
