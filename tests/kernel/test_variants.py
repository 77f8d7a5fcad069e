"""The kernels for other feedback rules and for lists."""

import random
from array import array

import pytest

import mmtree
from mmtree import Rules
from mmtree.kernel import Position, kernel_for
from mmtree.recipe import Recipe
from mmtree.strategies import SCORING_STRATEGIES
from mmtree_lookup.feedback import FEEDBACK_RULES
from tests import oracle


def one_outline(each_kernel, rules, recipe):
    kernels = [kernel_for(rules) for _ in each_kernel()]
    (outline,) = {kernel.grow(Position(kernel.secrets()), recipe) for kernel in kernels}
    return outline


def words(seed, count, letters, length):
    chance = random.Random(seed)
    return ["".join(chance.choices(letters, k=length)) for _ in range(count)]


@pytest.mark.parametrize("seed", range(16))
def test_kernels_agree_on_sets_too_large_to_screen(each_kernel, seed):
    rules, options = oracle.random_variant(seed, 300, 900)
    sample = {"sample": 1 + 3 * seed, "seed": seed} if seed % 3 == 0 else {}
    one_outline(each_kernel, rules, Recipe(list(SCORING_STRATEGIES)[seed % 4], None, options["consistent"], **sample))


@pytest.mark.parametrize("feedback", FEEDBACK_RULES)
@pytest.mark.parametrize("letters", ["AB", "АБВГДЕЖ", "".join(map(chr, range(0x4E00, 0x5000)))], ids=len)
def test_the_longest_words_in_any_alphabet(each_kernel, feedback, letters):
    rules = Rules(secrets=words(1, 90, letters, 7 if feedback == "wordle" else 20), feedback=feedback)
    secrets, guesses = rules.secret_codes(), rules.guess_codes()[::9]
    expected = [
        [len(oracle.split(g, secrets, feedback)[reply]) for reply in rules.scoring.replies] for g in guesses[:2]
    ]
    for _ in each_kernel():
        kernel = kernel_for(rules)
        assert kernel.part_sizes(kernel.secrets(), array("I", map(rules.number, guesses[:2]))) == expected
        for guess in guesses:
            parts = kernel.split(kernel.secrets(), rules.number(guess))
            spelled = {rules.scoring.replies[reply]: list(map(rules.spell, part)) for reply, part in parts.items()}
            assert spelled == oracle.split(guess, secrets, feedback)
    one_outline(each_kernel, rules, Recipe("entropy"))


def test_a_game_of_more_than_a_hundred_turns_is_refused(each_kernel):
    def disjoint(count):
        return Rules(secrets=[chr(0x4E00 + index) for index in range(count)])

    one_outline(each_kernel, disjoint(100), Recipe("minimax"))
    for _ in each_kernel():
        with pytest.raises(mmtree.Infeasible, match="more than 100 guesses"):
            mmtree.build(disjoint(101), "minimax")
