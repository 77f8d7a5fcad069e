"""What a worker can be asked to do."""

from ..kernel import Codes, Kernel, Position
from ..kernel.interface import ANY_GUESS, Attempt, Candidate, Terms, branch
from ..recipe import Recipe

# A guess's entry in the outline, the positions that can follow it, and a lower bound for each.
Expansion = tuple[bytes, list[Position], list[int]]


def start(kernel: Kernel) -> Position:
    return Position(kernel.secrets())


def choose_and_branch(kernel: Kernel, position: Position, recipe: Recipe) -> tuple[bytes, list[Position]]:
    guess = kernel.rules.number(recipe.first) if recipe.first else kernel.choose(position, recipe)
    return branch(kernel, position, guess)


def grow(kernel: Kernel, positions: list[Position], recipe: Recipe) -> list[bytes]:
    return [kernel.grow(position, recipe) for position in positions]


def lower_bound(kernel: Kernel, position: Position, terms: Terms) -> int:
    return kernel.lower_bound(position, terms)


def promising(kernel: Kernel, position: Position, terms: Terms, limit: int) -> list[Candidate]:
    return kernel.promising(position, terms, limit)


def expand(kernel: Kernel, position: Position, terms: Terms, guess: int) -> Expansion:
    entry, positions = branch(kernel, position, guess)
    return entry, positions, [lower_bound(kernel, part, terms) for part in positions]


def refute(
    kernel: Kernel, position: Position, terms: Terms, guesses: Codes, limit: int, budget: int
) -> tuple[Attempt, Expansion | None]:
    """A guess that runs out of budget comes back expanded."""
    # The kernel has a rule of its own for a secret that tells all the others apart, so such a set is never divided.
    divisible = len(position.secrets) > len(kernel.rules.scoring.replies)
    attempt = kernel.refute(position, terms, guesses, limit, budget if divisible else 0)
    if attempt.out_of_budget and (guess := guesses[attempt.refuted]) != ANY_GUESS:
        return attempt, expand(kernel, position, terms, guess)
    return attempt, None
