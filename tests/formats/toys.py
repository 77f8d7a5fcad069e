"""What the tests of C's hints share: a list of made-up words, and how to drive toy.c."""

import random
from functools import cache

from mmtree import Rules
from mmtree.formats.c import identifier
from tests.lookup.ports.tools import DRIVERS


@cache
def word_list(secrets, further_guesses):
    """A game like Wordle. Common letters come more often, so that its tree is as deep."""
    draw, letters, words = random.Random(0), "EAROTLISNCUYDHPMGBFKWVZXQJ", {}
    while len(words) < secrets + further_guesses:
        words["".join(draw.choices(letters, [0.88**rank for rank in range(26)], k=5))] = None
    return Rules(secrets=[*words][:secrets], guesses=[*words][secrets:], feedback="wordle")


def toy(tree, most_turns):
    """A compiler's arguments."""
    defines = f"-DOPEN=mmtree_open_{identifier(tree.name)}", f"-DPEGS={tree.rules.pegs}", f"-DMOST_TURNS={most_turns}"
    return "-std=c99", "-I.", *defines, DRIVERS / "toy.c"


def toy_input(games):
    """A game is a secret, then any guesses of the player's own."""
    return "".join("\0".join(game) + "\0\0" for game in games)
