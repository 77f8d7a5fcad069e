"""`mmtree verify`."""

from ..formats import load
from .options import JsonOption, NameOption, TreeArgument
from .report import print_figures


def command(source: TreeArgument, name: NameOption = None, as_json: JsonOption = False) -> None:
    """Play every secret through a tree, and check all that it claims.

    The scoring shares no code with the builder's. An unsound tree exits with status 1.

    \b
    Examples:
      mmtree verify classic/minimax
      mmtree verify trees.sqlite --name classic/entropy
    """
    # It imports numpy, which `mmtree --help` should not wait for.
    from ..tree.verify import verify

    tree = load(source, name)
    verify(tree)
    print_figures(tree, as_json, verified=True if as_json else "every secret is found")
