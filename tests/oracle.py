"""Strategies written as plainly as the definitions, with nothing of mmtree's. A tree is its set of games."""

import functools
import itertools
import math
import random
from collections import Counter, defaultdict

import mmtree


def black_only(guess, secret):
    return sum([g == s for g, s in zip(guess, secret, strict=True)])


def black_white(guess, secret):
    black, unmatched = black_only(guess, secret), list(secret)
    for symbol in guess:
        if symbol in unmatched:
            unmatched.remove(symbol)
    return black, len(secret) - len(unmatched) - black


def each_peg(guess, secret):
    return black_only(guess, secret), sum(g != s and g in secret for g, s in zip(guess, secret, strict=True))


def wordle(guess, secret):
    """The k-th misplaced copy of a symbol is yellow if the secret has k unmatched copies."""
    missed = [peg for peg in range(len(guess)) if guess[peg] != secret[peg]]

    def mark(peg):
        copy = sum(guess[other] == guess[peg] for other in missed if other <= peg)
        return "Y" if copy <= sum(secret[other] == guess[peg] for other in missed) else "-"

    return "".join(mark(peg) if peg in missed else "G" for peg in range(len(guess)))


FEEDBACK = {"black-white": black_white, "black-only": black_only, "each-peg": each_peg, "wordle": wordle}


@functools.cache
def score(guess, secret, feedback="black-white"):
    return FEEDBACK[feedback](guess, secret)


def codes(rules, repeats):
    every = map("".join, itertools.product(rules.symbols + "_" * rules.blanks, repeat=rules.pegs))
    return [c for c in every if (repeats or len(set(c)) == len(c)) and not (rules.no_leading_zero and c[0] == "0")]


def secrets_and_guesses(rules):
    """Each in the order of their symbols."""
    if rules.secrets is None:
        return codes(rules, not rules.no_repeats), codes(rules, rules.guess_repeats or not rules.no_repeats)
    further = codes(rules, not rules.no_repeats) if rules.guesses == "all" else rules.guesses or []
    in_order = functools.partial(sorted, key=lambda code: list(map((rules.symbols + "_").index, code)))
    return in_order(rules.secrets), in_order({*rules.secrets, *further})


def fitting(rules, history):
    secrets, _ = secrets_and_guesses(rules)
    return [each for each in secrets if all(score(guess, each, rules.feedback) == reply for guess, reply in history)]


def split(guess, secrets, feedback="black-white"):
    parts = defaultdict(list)
    for secret in secrets:
        parts[score(guess, secret, feedback)].append(secret)
    return parts


def part_sizes(guess, secrets, feedback="black-white"):
    return Counter(score(guess, secret, feedback) for secret in secrets)


COSTS = {
    "minimax": max,
    # The product of nⁿ ranks as Σ n·log n does, in exact arithmetic.
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
    "expected-size": lambda sizes: sum(size * size for size in sizes),
    "most-parts": lambda sizes: -len(sizes),
}


def best(strategy, candidates, secrets, feedback="black-white"):
    """The guess of a one-step strategy."""
    if strategy == "simple" or len(secrets) == 1:
        return secrets[0]

    def rank(guess):
        sizes = sorted(map(len, split(guess, secrets, feedback).values()), reverse=True)
        return len(sizes) == 1, COSTS[strategy](sizes), guess not in secrets

    return min(candidates, key=rank)


@functools.cache
def keeps(guess, earlier, marks):
    marked = Counter(symbol for symbol, mark in zip(earlier, marks, strict=True) if mark != "-")
    return marked <= Counter(guess) and all(guess[peg] == earlier[peg] for peg, m in enumerate(marks) if m == "G")


def in_hard_mode(guesses, history):
    for earlier, marks in history:
        guesses = [guess for guess in guesses if keeps(guess, earlier, marks)]
    return list(guesses)


def games(rules, strategy, first=None, consistent=False, hard=False):
    secrets, guesses = secrets_and_guesses(rules)

    def choose(remaining, history=()):
        allowed = remaining if consistent else in_hard_mode(guesses, history) if hard else guesses
        return best(strategy, allowed, remaining, rules.feedback)

    def play(remaining, history, guess):
        for reply, part in split(guess, remaining, rules.feedback).items():
            game = (*history, (guess, reply))
            yield from [game] if part == [guess] else play(part, game, choose(part, game))

    return set(play(secrets, (), first or choose(secrets)))


def least_total(rules, first=None, consistent=False, max_guesses=None):
    """Every guess at every node, with no bounds and no symmetry. Infinite if no tree is short enough."""
    secrets, guesses = secrets_and_guesses(rules)

    def after(guess, remaining, turns):
        parts = split(guess, remaining, rules.feedback)
        return len(remaining) + sum(least(tuple(part), turns - 1) for part in parts.values() if part != [guess])

    @functools.cache
    def least(remaining, turns):
        candidates = remaining if consistent else guesses
        useful = [g for g in candidates if g in remaining or len(split(g, remaining, rules.feedback)) > 1]
        return min(after(guess, remaining, turns) for guess in useful) if turns else math.inf

    turns = max_guesses or math.inf
    return after(first, secrets, turns) if first else least(tuple(secrets), turns)


def games_of(tree):
    """An mmtree tree, in the same form."""

    def play(node, history):
        if node.could_be_secret:
            yield (*history, (node.guess, score(node.guess, node.guess, tree.rules.feedback)))
        for reply, child in node.children():
            yield from play(child, (*history, (node.guess, reply)))

    return set(play(tree.book.root(), ()))


def random_case(seed, least_guesses, most_guesses):
    """Rules of any kind with so many legal guesses, and options for a build."""
    chance = random.Random(seed)
    while True:
        try:
            rules = mmtree.Rules(
                pegs=chance.randint(1, 9),
                symbols="".join(chance.sample("0123456aBcDeFgH"[: chance.choice([7, 15])], chance.randint(1, 7))),
                no_repeats=chance.random() < 0.4,
                guess_repeats=chance.random() < 0.4,
                blanks=chance.random() < 0.25,
                no_leading_zero=chance.random() < 0.5,
            )
        except mmtree.Infeasible:
            continue
        if least_guesses <= rules.guess_count <= most_guesses:
            secrets, guesses = secrets_and_guesses(rules)
            consistent = chance.random() < 0.25
            first = chance.choice(secrets if consistent else guesses) if chance.random() < 0.35 else None
            return rules, {"first": first, "consistent": consistent}


def random_variant(seed, least_guesses, most_guesses):
    """As `random_case`, under any feedback rule, and more often than not with lists."""
    chance = random.Random(seed)
    while True:
        whole, _ = random_case(chance.random(), least_guesses, 4 * most_guesses)
        secrets, guesses = secrets_and_guesses(whole)
        changes = {"feedback": chance.choice(list(FEEDBACK))}
        if chance.random() < 0.6:
            changes["secrets"] = chance.sample(secrets, chance.randint(1, len(secrets)))
            changes["guesses"] = chance.choice([None, "all", chance.sample(guesses, len(guesses) // 4)])
        if whole.pegs > 7:
            continue
        rules = mmtree.Rules(**whole.arguments | changes)
        if least_guesses <= rules.guess_count <= most_guesses and not rules.is_plain:
            secrets, guesses = secrets_and_guesses(rules)
            consistent = chance.random() < 0.25
            first = chance.choice(secrets if consistent else guesses) if chance.random() < 0.35 else None
            return rules, {"first": first, "consistent": consistent}


def random_game(draw, turns, plain=True):
    """Small rules, and a history that some secret fits and that holds no win."""
    pegs, colors = draw.choice([(2, 6), (3, 4), (3, 3), (4, 3), (2, 3)])
    switches = {flag: draw.random() < 0.35 for flag in ("no_repeats", "guess_repeats", "no_leading_zero")}
    switches["no_repeats"] &= pegs <= colors
    symbols = "".join(draw.sample("012345"[:colors], colors))
    rules = mmtree.Rules(pegs=pegs, symbols=symbols, blanks=pegs < 4 and draw.random() < 0.2, **switches)
    if not plain:
        rules, _ = random_variant(draw.random(), 5, 80)
    secrets, guesses = secrets_and_guesses(rules)
    secret = draw.choice(secrets)
    played = draw.choices([guess for guess in guesses if guess != secret], k=turns)
    return rules, [(guess, score(guess, secret, rules.feedback)) for guess in played]
