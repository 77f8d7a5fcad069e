"""The tree, renamed: a game that is the tree's in other colours, or with its pegs in another order, is on the tree."""

from .core import ImpossibleReply

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from .book import Book, Node
    from .feedback import Turn


class Symmetry:
    """The game's peg `p` is the tree's peg `order[p]`, and the tree's symbol `s` is the game's `names.get(s, s)`."""

    def __init__(self, order: "Sequence[int]", names: "dict[Any, Any]"):
        self.order, self.names = order, names

    def from_tree(self, code: str) -> str:
        return "".join(self.names.get(code[peg], code[peg]) for peg in self.order)


def find_node(book: "Book", turns: "Iterable[Turn]") -> "tuple[Node | None, Symmetry] | None":
    """The node after these turns, which is None after a win, and the symmetry; or None if they are off the tree.

    The guesses must be legal, and in the game's own case. Of the symmetries that fit, it takes the one whose order of
    pegs sorts first, and pairs the symbols that no guess holds in order. Raises BadTree.
    """
    node: Node | None = book.root()
    ours, theirs = [], []
    # A symmetry keeps every reply, so the replies alone say which guesses of the tree to match.
    for guess, reply in turns:
        if not node:
            return None
        ours.append(guess)
        theirs.append(node.guess)
        try:
            node = node.child(reply)
        except ImpossibleReply:
            return None
    if ours == theirs:
        return node, Symmetry(range(book.pegs), {})
    if book.has_list:
        return None
    names = {"0": "0"} if book.rules()["no_leading_zero"] and "0" in book.symbols else {}
    fixed_pegs = len(names) if book._scoring.pegs_alike else book.pegs
    symmetry = first_symmetry(_columns(ours, fixed_pegs), _columns(theirs, fixed_pegs), [], names)
    if not symmetry:
        return None
    unnamed = [symbol for symbol in book.symbols if symbol not in symmetry.names]
    symmetry.names.update(zip(unnamed, [symbol for symbol in book.symbols if symbol not in symmetry.names.values()]))
    return node, symmetry


def _columns(guesses: "list[str]", fixed_pegs: int) -> "list[tuple[object, Sequence[str]]]":
    """For each peg, what no symmetry changes about it, and its symbol on each turn."""
    columns = list(zip(*guesses))
    # For each symbol, the turns on which each peg holds it.
    shapes = {
        symbol: sorted([each == symbol for each in column] for column in columns) for symbol in set("".join(guesses))
    }
    return [
        ((min(peg, fixed_pegs), [shapes[symbol] for symbol in column]), column) for peg, column in enumerate(columns)
    ]


def first_symmetry(ours: "Any", theirs: "Any", order: "list[int]", names: "dict[Any, Any]") -> "Symmetry | None":
    """It starts with this order and these names, and matches columns as `_columns` gives them."""
    # Without this test, nine pegs that nearly fit would be tried in every order.
    if not order and sorted(shape for shape, _ in ours) != sorted(shape for shape, _ in theirs):
        return None
    if len(order) == len(ours):
        return Symmetry(order, names)
    shape, column = ours[len(order)]
    for peg, (their_shape, their_column) in enumerate(theirs):
        if peg not in order and shape == their_shape:
            more = dict(names)
            fits = all(more.setdefault(symbol, name) == name for symbol, name in zip(their_column, column))
            if fits and len(set(more.values())) == len(more):
                symmetry = first_symmetry(ours, theirs, order + [peg], more)
                if symmetry:
                    return symmetry
    return None
