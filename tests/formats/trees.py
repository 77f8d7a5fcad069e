"""Small trees, sound and unsound, for the tests of files."""

import os
import sqlite3
from contextlib import closing
from functools import cache
from unittest.mock import patch

import mmtree
from mmtree import Rules, Tree
from mmtree.kernel.interface import entry
from mmtree.recipe import Recipe
from mmtree.tree.layout import pack
from mmtree_lookup import ImpossibleReply
from mmtree_lookup.core import all_replies

ODD_RULES = [
    Rules(pegs=1, colors=1),
    Rules(pegs=1, colors=36),
    Rules(pegs=9, colors=2),
    Rules(pegs=3, symbols="rGb", blanks=True),
    Rules(pegs=3, symbols="0123", no_repeats=True, no_leading_zero=True),
    Rules(pegs=3, colors=4, no_repeats=True, guess_repeats=True, blanks=True),
]
VARIANTS = [
    Rules(pegs=3, colors=3, feedback="black-only"),
    Rules(pegs=3, symbols="rGb", blanks=True, feedback="each-peg"),
    Rules(secrets=["1122", "1234", "2143", "6651"], guesses="all", colors=6),
    Rules(secrets=["ёлка", "мама", "рама", "λόγο", "麻雀牌山"], guesses=["лама"], feedback="wordle"),
    Rules(secrets=["abcdefg", "gfedcba", "abcdgfe", "gabcdef", "zzzzzza"], feedback="wordle"),
    Rules(secrets=["abcdefghijklmnopqrst", "tsrqponmlkjihgfedcba", "abcdefghijtsrqponmlk"]),
    Rules(secrets=["all"], feedback="black-only"),
    Rules(secrets=["ale"], guesses=["all"]),
]


@cache
def built(rules, strategy="minimax"):
    return mmtree.build(rules, strategy)


def tiny():
    return built(Rules(pegs=2, colors=3))


def from_steps(rules, steps):
    """A tree with true checksums, from (guess, turns before it, index of the reply that leads to it, wins)."""
    outline = b"".join(entry(rules.number(guess), *rest) for guess, *rest in steps)
    # The C packer refuses what is past a limit.
    with patch.dict(os.environ, MMTREE_KERNEL="numpy"):
        return Tree("crafted", rules, Recipe("imported"), pack(rules, outline))


def dawdler(turns):
    """It plays 1 again and again, and finds the secret 2 on the last of its turns."""
    again = [("1", depth, 0, depth == 0) for depth in range(turns - 1)]
    return from_steps(Rules(pegs=1, colors=2), [*again, ("2", turns - 1, 0, True)])


def answers(book, history=()):
    """What the book says to every reply at every point."""
    node = book.node(history)
    said = {history: (node.guess, node.remaining, node.could_be_secret)}
    for reply in all_replies(book.pegs)[:-1]:
        longer = (*history, (node.guess, reply))
        try:
            said |= answers(book, longer)
        except ImpossibleReply:
            said[longer] = None
    return said


def sql(path, *statements):
    """The rows of the last statement."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]
