"""The hot loops: C sources, the same in NumPy, and one typed interface over both."""

import os
from importlib.util import find_spec

from ..errors import Infeasible
from ..game import Rules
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
