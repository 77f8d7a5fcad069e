"""The Tree: what is known of a strategy, and the Book that plays it."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from mmtree_lookup import BadTree, Book, Node, from_bytes

from ..errors import BadInput
from ..game import MAX_TURNS, Rules, Turn
from ..notation.histories import turns_of
from ..recipe import CUSTOM, IMPORTED, Recipe, default_sample
from . import document
from .layout import Packed

# For the heading of an export, where a name must stay as it is.
CUT_SHORT = "The search for this tree was cut short: a longer one may find a better tree."


class Unread(NamedTuple):
    """Nodes that stay in their database until all of them are needed. A lookup needs only a few."""

    book: Book
    read: Callable[[], Packed]
    size: int
    first: str
    distribution: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Tree:
    """A whole strategy. Get one from `mmtree.build` or `mmtree.load`, and play it through `book`."""

    name: str
    rules: Rules
    recipe: Recipe
    nodes: Packed | Unread
    # No tree of these rules, under the recipe's constraints, has a smaller total.
    lower_bound: int | None = None
    proved_optimal: bool = False
    # False if a time limit or a signal ended the search, so that the recipe would give another tree.
    finished: bool = True
    # After `try_openings`, the total from each first guess, or None if that gave no tree. Files do not keep it.
    openings: dict[str, int | None] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tree":
        """Read the bytes of a .msgpack file. Raises BadTree."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise BadInput(f"from_bytes takes bytes, not a {type(data).__name__}: `mmtree.load` takes a path")
        book = from_bytes(data := bytes(data))
        return cls.described(book, *document.decode(book, data))

    @classmethod
    def described(cls, book: Book, rules: Rules, nodes: Packed | Unread) -> "Tree":
        """The tree that a file holds. Raises BadTree."""
        # Checksums catch damage. This catches, cheaply, a false description with true checksums.
        counts_agree = book.root().remaining == sum(nodes.distribution) == rules.secret_count
        if not counts_agree or len(nodes.distribution) > MAX_TURNS:
            raise BadTree("the tree's description does not fit its rules or its nodes: build it again")
        tree = cls(rules=rules, nodes=nodes, **cls.fields_from(book.about))
        vars(tree)["book"] = book
        return tree

    @staticmethod
    def fields_from(about: dict[str, Any]) -> dict[str, Any]:
        """The inverse of `about`."""
        recipe = {key: _printable(about["recipe"][key]) for key in document.RECIPE_TYPES if key in about["recipe"]}
        fields = {key: _printable(about[key]) for key in ("name", "lower_bound", "proved_optimal", "finished")}
        return fields | {"recipe": Recipe(**recipe)}

    def __repr__(self) -> str:
        return f"<Tree {self.label}: total {self.total:,}, mean {self.mean:.4f}, max {self.max}>"

    def _repr_html_(self) -> str:
        """In Jupyter, its figures and its first two turns."""
        # A lookup should not wait for these.
        from base64 import b64encode
        from html import escape

        from mmtree_lookup.render import draw

        cells = {
            "first guess": self.nodes.first,
            "secrets": f"{self.rules.secret_count:,}",
            "total": f"{self.total:,}, proved optimal" if self.proved_optimal else f"{self.total:,}",
            "mean": f"{self.mean:.4f}",
            "max": str(self.max),
        } | {f"on {turn}": f"{found:,}" for turn, found in enumerate(self.distribution, 1)}
        head = "".join(f"<th>{name}</th>" for name in cells)
        row = "".join(f"<td>{escape(value)}</td>" for value in cells.values())
        table = f"<table><caption>{escape(self.label)}</caption><tr>{head}</tr><tr>{row}</tr></table>"
        # As an image, the picture's styles and ids stay out of the notebook.
        svg = b64encode(draw(self.book).to_bytes("svg")).decode()
        return f'{table}<img alt="The first two turns" src="data:image/svg+xml;base64,{svg}">'

    def walk(self) -> Iterator[tuple[tuple[Turn, ...], Node]]:
        """Every node with the history that leads to it, parents first."""
        return walk(self.book.root())

    def secrets(self, history: str | Iterable[Turn] = ()) -> list[str]:
        """The secrets that fit a history, in order. It may leave the tree, or be text. Raises BadInput."""
        turns, score = turns_of(history, self.rules), self.rules.scoring.score
        node, depth = self.book.root(), 0
        # As far as the history follows the tree, the secrets are those of a subtree.
        for guess, reply in turns:
            if guess != node.guess or not (child := dict(node.children()).get(reply)):
                break
            node, depth = child, depth + 1
        below = (each.guess for _, each in walk(node) if each.could_be_secret)
        secrets = sorted(below, key=self.rules.number) if depth else self.rules.secret_codes()
        return [secret for secret in secrets if all(score(guess, secret) == reply for guess, reply in turns[depth:])]

    def to_bytes(self) -> bytes:
        """The bytes of its .msgpack file."""
        return document.encode(self.rules, self.packed, self.about)

    def loaded(self) -> "Tree":
        """The same tree, which no longer needs its database. Raises BadTree."""
        return replace(self, nodes=self.packed) if isinstance(self.nodes, Unread) else self

    def outranks(self, other: "Tree") -> bool:
        """Whether `other` was cut short, and should not replace this tree."""
        if other.finished or self.rules != other.rules:
            return False
        # A lower total is no better if it breaks what this tree keeps to.
        if self.recipe != other.recipe and self.recipe.constraints not in ("", other.recipe.constraints):
            return True
        ours, theirs = ((tree.total, not tree.finished, -(tree.lower_bound or 0)) for tree in (self, other))
        return ours < theirs

    @property
    def label(self) -> str:
        """Its name as people should see it, which tells if its search was cut short."""
        return self.name if self.finished else f"{self.name} (cut short)"

    @cached_property
    def packed(self) -> Packed:
        return self.nodes.read() if isinstance(self.nodes, Unread) else self.nodes

    @cached_property
    def book(self) -> Book:
        return self.nodes.book if isinstance(self.nodes, Unread) else from_bytes(self.to_bytes())

    @property
    def size(self) -> int:
        """Its bytes as a .msgpack file."""
        return self.nodes.size if isinstance(self.nodes, Unread) else len(self.to_bytes())

    @property
    def distribution(self) -> list[int]:
        """How many secrets are found on guess 1, 2, and so on."""
        return list(self.nodes.distribution)

    @property
    def total(self) -> int:
        """Guesses summed over all secrets, the winning guess included."""
        return sum(guesses * secrets for guesses, secrets in enumerate(self.distribution, 1))

    @property
    def mean(self) -> float:
        """Guesses a secret, on average."""
        return self.total / self.rules.secret_count

    @property
    def max(self) -> int:
        """The most guesses that any secret takes."""
        return len(self.nodes.distribution)

    @property
    def command(self) -> str | None:
        """The command that builds this tree again, if one does. A tree does not know the files of its lists."""
        if self.recipe.strategy in (CUSTOM, IMPORTED) or self.rules.has_lists or not self.finished:
            return None
        exhaustive = self.recipe.ranking and default_sample(self.rules)
        flags = ["--exhaustive"] if exhaustive and not self.recipe.sample else []
        return shlex.join(["mmtree", "build", *self.rules.flags, *self.recipe.flags, *flags])

    @property
    def about(self) -> dict[str, Any]:
        """The description that files store beside the nodes."""
        return {
            "name": self.name,
            "recipe": self.recipe.options,
            "command": self.command,
            "distribution": self.distribution,
            "lower_bound": self.lower_bound,
            "proved_optimal": self.proved_optimal,
            "finished": self.finished,
        }

    @property
    def figures(self) -> dict[str, Any]:
        """What `build`, `verify` and `stats` report with --json."""
        return {
            "name": self.name,
            "game": self.rules.name,
            "strategy": self.recipe.strategy,
            "secrets": self.rules.secret_count,
            "total": self.total,
            "mean": self.mean,
            "max": self.max,
            "first": self.nodes.first,
            "sampled": self.recipe.sample is not None,
        } | self.about


def renamed(tree: Tree, name: str | None) -> Tree:
    return tree if name is None else replace(tree, name=check_name(name))


def check_name(name: str) -> str:
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise BadInput(f"a tree's name is one line of printable text, not {name!r:.80}")
    return name


def _printable(value: Any) -> Any:
    """A stored tree opens whatever its name is, but sends no escape codes to a terminal."""
    return repr(value) if isinstance(value, str) and not value.isprintable() else value


def walk(top: Node) -> Iterator[tuple[tuple[Turn, ...], Node]]:
    waiting: list[tuple[tuple[Turn, ...], Node]] = [((), top)]
    while waiting:
        history, node = waiting.pop()
        yield history, node
        waiting += [((*history, (node.guess, reply)), child) for reply, child in reversed(node.children())]
