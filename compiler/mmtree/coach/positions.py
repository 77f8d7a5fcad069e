"""The secrets that fit a history."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

from mmtree_lookup import Node
from mmtree_lookup.hints import wins_within

from ..game import ALL, Rules, Turn
from ..kernel import Codes, Kernel, Position, kernel_for
from ..recipe import Allowed
from ..tree import Tree

MAX_NAMED = 6


@lru_cache(maxsize=8)
def shared_kernel(rules: Rules) -> Kernel:
    """A game or a server asks about the same rules again and again."""
    return kernel_for(rules)


def numbered(rules: Rules, history: Sequence[Turn]) -> tuple[tuple[int, int], ...]:
    """The history as kernels take it. A reply out of range gets the index -1, which no part has."""
    scoring = rules.scoring
    return tuple((rules.number(guess), scoring.index(reply) if reply in scoring else -1) for guess, reply in history)


def narrow(kernel: Kernel, secrets: Codes, turns: Sequence[tuple[int, int]]) -> Codes:
    """Those of the secrets that fit the numbered turns."""
    for guess, reply in turns:
        if not secrets:
            break
        secrets = kernel.split(secrets, guess).get(reply, array("I"))
    return secrets


def position_after(rules: Rules, history: Sequence[Turn]) -> Position:
    """It has no secrets if none fits."""
    kernel, turns = shared_kernel(rules), numbered(rules, history)
    return Position(narrow(kernel, kernel.secrets(), turns), turns)


def may_follow(tree: Tree, node: Node, turns: int, allowed: Allowed, limit: int | None) -> bool:
    """Whether all of the tree below a node, which comes after so many turns, is allowed and wins within the limit."""
    in_time = not limit or tree.max <= limit or wins_within(node, limit - turns)
    return in_time and tree.recipe.allowed & allowed is tree.recipe.allowed


def fitting_guesses(rules: Rules, history: Sequence[Turn]) -> list[str]:
    """Those of a list of further guesses that fit. A game's answer may well be one of them."""
    if rules.guesses in (None, ALL):
        return []
    fitting = narrow(shared_kernel(rules), array("I", range(rules.guess_count)), numbered(rules, history))
    return [guess for guess in map(rules.spell, fitting) if rules.why_no_secret(guess)]


def others_that_fit(rules: Rules, history: Sequence[Turn]) -> str | None:
    """A sentence for when one secret is left, if further guesses fit too."""
    if not (others := fitting_guesses(rules, history)):
        return None
    fit = f"{len(others):,} other legal guesses fit" if others[1:] else "1 other legal guess fits"
    return f"{fit} too, in case the list lacks the answer: {in_prose(others)}."


def in_prose(codes: list[str]) -> str:
    *most, last = codes if len(codes) <= MAX_NAMED else [*codes[:MAX_NAMED], f"{len(codes) - MAX_NAMED:,} more"]
    return f"{', '.join(most)} and {last}" if most else last


def winning_turn(rules: Rules, history: Sequence[Turn]) -> int | None:
    """Counted from 1."""
    return next((turn for turn, (_, reply) in enumerate(history, 1) if reply == rules.scoring.win), None)
