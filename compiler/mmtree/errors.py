"""What can go wrong on the offline side. Each message names the cause and the remedy."""

from mmtree_lookup import BadTree as BadTree


class BadInput(ValueError):
    """A code, reply or option is malformed, or contradicts another. Exit status 2."""


class Infeasible(ValueError):
    """A well-formed request that cannot be met. Exit status 1."""
