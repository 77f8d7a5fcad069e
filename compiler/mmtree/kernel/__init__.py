"""The hot loops: C sources, the same in NumPy, and one typed interface over both."""

import os
from importlib.util import find_spec

from ..errors import Infeasible
from ..game import Rules
from ..recipe import Recipe
from .interface import Codes, Kernel, Position, Stopped

NUMPY = "numpy"


def kernel_names() -> list[str]:
    """The kernels that run on this machine, fastest first."""
    if not find_spec("._native", __name__):
        return [NUMPY]
    from . import _native

    return [*(name for name, runs_here in _native.kernels().items() if runs_here), NUMPY]


def kernel_name() -> str:
    """The kernel that builds use: the fastest, or the one that MMTREE_KERNEL names."""
    names = kernel_names()
    name = os.environ.get("MMTREE_KERNEL", "").lower() or names[0]
    if name not in names:
        raise Infeasible(f"MMTREE_KERNEL={name} does not run here: choose from {', '.join(names)}")
    return name


def kernel_for(rules: Rules) -> Kernel:
    if (name := kernel_name()) == NUMPY:
        from .numpy_search import NumpySearcher

        return NumpySearcher(rules)
    from .native import NativeKernel

    return NativeKernel(rules, name)


def seconds_for(rules: Rules, recipe: Recipe) -> float:
    """Roughly how long one thread takes to grow a one-step strategy's whole tree."""
    guesses = min(rules.guess_count, 2 * (recipe.sample or rules.guess_count)) if recipe.ranking else 1
    if not recipe.allowed.allows_misses:
        # The guesses dwindle with the secrets, so only the first nodes count.
        guesses = min(guesses, rules.secret_count // 100 + 1)
    pairs, name = rules.secret_count * guesses, kernel_name()
    if name == NUMPY:
        return pairs / 1e7
    if recipe.custom or recipe.sample:
        return pairs / (4e7 if recipe.sample or not rules.is_plain else 3e8)
    is_product = rules.feedback in ("black-only", "each-peg") and rules.guesses_may_repeat and not rules.has_lists
    return pairs / (5e10 if rules.is_plain else 3e9 if is_product else 3e8) * (20 if name == "scalar" else 1)
