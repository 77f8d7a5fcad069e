"""The hot loops: C sources, their NumPy twin, and one typed interface over both."""

from ..rules import Rules
from .interface import Codes, Kernel, Position, Stopped

__all__ = ["Codes", "Kernel", "Position", "Stopped", "kernel_for", "kernel_name"]


def kernel_name() -> str:
    """The kernel that builds will use."""
    return "numpy"


def kernel_for(rules: Rules) -> Kernel:
    from .twin import TwinKernel

    return TwinKernel(rules)
