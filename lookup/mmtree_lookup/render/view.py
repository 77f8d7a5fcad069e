"""Which turns of a tree a picture shows, and how long the games are that it leaves out."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..book import Node
from ..core import ImpossibleReply
from ..errors import BadInput, Infeasible
from ..feedback import Turn, score, spell_reply, spell_turn

# How many levels, or how many of each node's branches. None leaves it to the view.
Count = int | Literal["all"] | None

# A picture follows no more games than this, whatever the size of the tree.
MAX_GAMES = 40_000
# A node with more replies than this would not fit a screen, so it is cut down.
MAX_REPLIES, CUT_DOWN_TO = 20, 15


class TooLarge(Infeasible):
    """The view does not fit its width or page, or has more nodes than can be laid out in reasonable time.

    It has the `limit` on nodes and, if a smaller one would fit, that `depth`.
    """

    def __init__(self, *message: object, limit: int | None = None, depth: int | None = None):
        super().__init__(*message, limit=limit)
        self.depth = depth


@dataclass(eq=False)
class Step:
    """A node, the history that leads to it, and those of its children that are shown."""

    node: Node
    history: tuple[Turn, ...]
    children: list["Step"] = field(default_factory=list)
    # The children that share one row.
    rest: list["Step"] = field(default_factory=list)
    # In a picture of one game: whether this guess is made.
    played: bool = False
    # Where the branch is cut: the most guesses that can follow this one, if they were counted.
    more: int | None = None

    @property
    def reply(self) -> str:
        return spell_reply(self.history[-1][1]) if self.history else ""

    @property
    def is_cut(self) -> bool:
        return not (self.children or self.rest or self.played or is_leaf(self.node))

    def branches(self) -> list["Step"]:
        """All its children, shown or not, in the order in which their replies are spelled."""
        children = [] if is_leaf(self.node) else sorted(self.node.children(), key=lambda branch: branch[0])
        return [Step(child, (*self.history, (self.node.guess, reply))) for reply, child in children]

    def show(self, top: Count, played: str = "") -> None:
        """Show its `top` largest branches, and the one that is `played`."""
        branches = self.branches()
        if top is None and len(branches) > MAX_REPLIES:
            top = CUT_DOWN_TO
        largest = set(sorted(branches, key=lambda child: -child.node.remaining)[: None if top == "all" else top])
        for child in branches:
            (self.children if child in largest or child.reply == played else self.rest).append(child)

    def levels(self) -> Iterator[list["Step"]]:
        level = [self]
        while level:
            yield level
            level = [child for step in level for child in step.children]


def show_levels(root: Step, depth: Count, top: Count, max_nodes: int) -> bool:
    """Show `depth` levels, or all of them. False if `max_nodes` allows only fewer."""
    nodes = 1
    for number, level in enumerate(root.levels(), 1):
        if number == depth:
            break
        for step in level:
            step.show(top)
            nodes += len(step.children)
            if nodes > max_nodes:
                for each in level:
                    each.children, each.rest = [], []
                return False
    return True


def show_game(root: Step, secret: str, feedback: str, top: Count) -> None:
    """Show the game against `secret`, and the other replies at each turn."""
    for guess, reply in root.history:
        if (true := score(guess, secret, feedback)) != reply:
            raise BadInput(
                f"the secret {secret} gives {spell_turn((guess, true))}, "
                f"not {spell_turn((guess, reply))}: correct the history, or leave it out"
            )
    step = root
    try:
        while step.node.child(reply := spell_reply(score(step.node.guess, secret, feedback))):
            step.played = True
            step.show(top, reply)
            if top == 0:
                step.rest = []
            step = next(child for child in step.children if child.reply == reply)
    except ImpossibleReply:
        raise BadInput(f"{secret} is not a secret that this tree's rules allow: choose another") from None
    step.played = True


def measure_cuts(root: Step) -> int | None:
    """Count the guesses that can follow each cut. Gives the worst case of all games, unless they are too many."""
    steps = [each for level in root.levels() for step in level for each in (step, *step.rest)]
    games = 0
    for step in sorted((step for step in steps if step.is_cut), key=lambda step: step.node.remaining):
        games += step.node.remaining
        if games > MAX_GAMES:
            return None
        step.more = len(distribution([step.node])) - 1
    return max(len(step.history) + 1 + (step.more or 0) for step in steps)


def is_leaf(node: Node) -> bool:
    return node.remaining == 1 and node.could_be_secret


def distribution(nodes: Sequence[Node], stride: int = 1) -> list[float]:
    """How many of the nodes' secrets are found by their own guesses, by the next, and so on.

    Exact at `stride` 1. Otherwise the secrets are lined up in the tree's order, and one in `stride` is followed.
    """
    secrets = sum(node.remaining for node in nodes)
    games = math.ceil(secrets / stride)

    def followed_before(place: int) -> int:
        return (place * games + secrets // 2) // secrets

    found: Counter[int] = Counter()
    pending = [(nodes, 0, 0)]
    while pending:
        siblings, start, turn = pending.pop()
        for node in siblings:
            earlier = followed_before(start)
            if followed_before(start + node.remaining) > earlier:
                found[turn] += followed_before(start + node.could_be_secret) - earlier
                if not is_leaf(node):
                    pending.append(([child for _, child in node.children()], start + node.could_be_secret, turn + 1))
            start += node.remaining
    return [found[turn] * secrets / games for turn in range(len(found))]
