"""One-step trees whose every guess is known. A comment names who has published the same total."""

import hashlib

import pytest

import mmtree
from mmtree import Rules
from tests.oracle import games_of

CLASSIC = Rules()
NO_REPEATS = Rules(no_repeats=True)
HIT_AND_BLOW = Rules(no_repeats=True, guess_repeats=True)
BLANKS = Rules(blanks=True)
SEVEN_COLORS = Rules(colors=7)
BULLS_AND_COWS = Rules(colors=10, no_repeats=True)
NUMBERS = Rules(colors=10, no_repeats=True, no_leading_zero=True)
NUMBERS_FROM_ZERO = Rules(symbols="0123456789", no_repeats=True, no_leading_zero=True)
SUPER = Rules(pegs=5, colors=8)

# The digests, of the sorted games, come from an independent solver with exact arithmetic.
KNOWN = [
    (CLASSIC, "minimax", {}, 5801, "9dda9287c2ce24e9"),  # Knuth 1977, guess for guess
    (CLASSIC, "entropy", {}, 5722, "8ac0e0b5a0d069df"),  # Kooi 2005
    (CLASSIC, "expected-size", {}, 5696, "d23c1aabe3e7069a"),  # Kooi 2005
    (CLASSIC, "most-parts", {}, 5668, "9eaaa5a97ff63b0a"),  # Kooi 2005
    (CLASSIC, "simple", {}, 7471, "d8a9a7ad432cf2bb"),  # Kooi 2005
    (NO_REPEATS, "minimax", {}, 1490, "34b6e4e1d5b6f188"),
    (NO_REPEATS, "entropy", {}, 1450, "1dcc9f19c732045c"),
    (NO_REPEATS, "expected-size", {}, 1459, "6ddcfb37d169574b"),
    (NO_REPEATS, "most-parts", {}, 1457, "b8c9101c29a2858b"),
    (NO_REPEATS, "simple", {}, 1493, "9d10854b1dbf9f26"),
    (SEVEN_COLORS, "minimax", {}, 11613, "8a4365ba94209d75"),
    (SEVEN_COLORS, "entropy", {}, 11378, "805c312e0ddab798"),
    (SEVEN_COLORS, "expected-size", {}, 11409, "fe3d2840d30ff448"),
    (SEVEN_COLORS, "most-parts", {}, 11388, "0df48074a807111e"),
    (SEVEN_COLORS, "simple", {}, 15548, "2a465af093ee98cb"),
    (BULLS_AND_COWS, "minimax", {}, 27139, "4eb839dd7b1346c6"),  # mmstrat
    (BULLS_AND_COWS, "entropy", {}, 26424, "7b206bc0682cdb12"),
    (BULLS_AND_COWS, "expected-size", {}, 26551, "0d3b50d2ced243a9"),  # mmstrat
    (BULLS_AND_COWS, "most-parts", {}, 26751, "b2ec350b59e6a582"),  # mmstrat
    (BULLS_AND_COWS, "simple", {}, 28024, "0668d1515c757809"),  # mmstrat
    (SUPER, "minimax", {}, 183966, "eb8a24b64a2b95ae"),
    (SUPER, "entropy", {}, 179863, "7975bce0ccebcb2a"),
    (SUPER, "expected-size", {}, 180287, "0116f0308fec854b"),  # mmstrat
    (SUPER, "most-parts", {}, 181834, "de062f3ffe457f13"),  # mmstrat; mikemag/Mastermind
    (SUPER, "simple", {}, 250116, "4e3041e8ae3cfbf1"),
    (SUPER, "minimax", {"first": "11223"}, 183775, "11b5b0c6537c70ce"),  # mikemag/Mastermind
    (CLASSIC, "minimax", {"consistent": True}, 5828, "f14dc7f192aeb4ce"),
    (CLASSIC, "entropy", {"consistent": True}, 5786, "9e2e2d9d48efac6b"),
    (CLASSIC, "expected-size", {"consistent": True}, 5722, "5334e803a1137d50"),
    (HIT_AND_BLOW, "minimax", {}, 1485, "bb1d8c0834c54203"),
    (HIT_AND_BLOW, "entropy", {}, 1440, "901ee53366676dcc"),
    (HIT_AND_BLOW, "expected-size", {}, 1453, "1cbbed97c1f80e3e"),
    (NUMBERS, "minimax", {}, 23903, "2c0f7dbf7698cca8"),
    (NUMBERS_FROM_ZERO, "minimax", {}, 23924, "0576d552897175c3"),
    (BLANKS, "minimax", {}, 11613, "28200d95774e3c73"),
]


@pytest.mark.parametrize(("rules", "strategy", "options", "total", "digest"), KNOWN)
def test_guess_for_guess(rules, strategy, options, total, digest):
    tree = mmtree.build(rules, strategy, **options)
    lines = sorted(" ".join(f"{guess}={black},{white}" for guess, (black, white) in game) for game in games_of(tree))
    assert (tree.total, hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]) == (total, digest)


def test_knuth_by_name():
    assert mmtree.build(CLASSIC, "knuth").distribution == [1, 6, 62, 533, 694]


@pytest.mark.parametrize("strategy", ["minimax", "entropy", "expected-size", "most-parts"])
def test_a_sample_of_100_is_within_one_percent(strategy):
    sampled = mmtree.build(SUPER, strategy, sample=100)
    assert mmtree.verify(sampled)["secrets"] == 32768
    assert sampled.figures["sampled"]
    assert sampled.total <= 1.01 * mmtree.build(SUPER, strategy).total


def test_the_seed_decides_a_sampled_tree():
    same, again, other = (
        mmtree.build(CLASSIC, sample=20, seed=seed, jobs=jobs) for seed, jobs in [(7, 1), (7, 5), (8, 1)]
    )
    assert same.to_bytes() == again.to_bytes()
    assert games_of(same) != games_of(other)
