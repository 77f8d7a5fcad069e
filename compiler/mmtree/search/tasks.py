"""What a worker can be asked to do. Each result depends on the arguments alone."""

from ..errors import Infeasible
from ..kernel import Kernel, Position
from ..kernel.interface import Candidate, Searcher
from ..kernel.interface import branch as branch
from ..recipe import Recipe


def start(kernel: Kernel) -> Position:
    return Position(kernel.secrets())


def choose_and_branch(kernel: Kernel, position: Position, recipe: Recipe) -> tuple[bytes, list[Position]]:
    forced = None if position.history else recipe.first
    return branch(kernel, position, kernel.rules.number(forced) if forced else kernel.choose(position, recipe))


def grow(kernel: Kernel, position: Position, recipe: Recipe) -> tuple[bytes, list[Position]]:
    """As `choose_and_branch`, but to the end: the outline is the whole subtree's, and nothing is left."""
    return kernel.grow(position, recipe), []


def lower_bound(kernel: Kernel, position: Position, recipe: Recipe) -> int:
    return _searching(kernel).lower_bound(position, recipe)


def promising(kernel: Kernel, position: Position, recipe: Recipe, limit: int) -> list[Candidate]:
    return _searching(kernel).promising(position, recipe, limit)


def attempt(kernel: Kernel, position: Position, recipe: Recipe, limit: int, guess: int) -> bytes:
    return _searching(kernel).attempt(position, recipe, limit, guess)


def _searching(kernel: Kernel) -> Searcher:
    if not isinstance(kernel, Searcher):
        raise Infeasible("lookahead and optimal need the C kernel: install a C compiler, then install mmtree again")
    return kernel
