"""Exported headers score, count, hint, and play every kind of game, on the host and on an Uno."""

import json
import random

import pytest

import mmtree
from mmtree import Rules
from mmtree.formats.c import identifier
from tests import oracle
from tests.formats.toys import toy, toy_input, word_list
from tests.formats.trees import VARIANTS, built
from tests.lookup.ports.tools import DRIVERS, PORTS, SANITIZERS, WARNINGS, run, run_on_avr, run_on_host

RULES = [
    Rules.named("classic"),
    Rules(pegs=3, symbols="0aB1", blanks=True, no_repeats=True, no_leading_zero=True),
    *VARIANTS,
]


def expected_game(tree, secret):
    history, line = [], ""
    while node := tree.book.node(history):
        reply = oracle.score(node.guess, secret, tree.rules.feedback)
        black, white = tree.rules.scoring.key_pegs(reply)
        marks = reply if isinstance(reply, str) else ""
        fitting = oracle.fitting(tree.rules, history)
        line += f"{len(fitting)} {node.guess} {fitting[0]} {node.remaining} {node.guess} {black},{white}{marks};"
        history.append((node.guess, reply))
    return line + "win\n"


def replayer(trees, secrets_each, folder):
    """The arguments that compile a program to play so many games on each tree, and what it must print."""
    calls, expected = [], ""
    for number, tree in enumerate(trees):
        mmtree.export(tree, folder / f"{number}.h")
        secrets = tree.rules.secret_codes()
        calls.append(f"mmtree_open_{identifier(tree.name)}(&game);")
        for secret in random.Random(0).sample(secrets, min(len(secrets), secrets_each)):
            calls.append(f"play({json.dumps(secret, ensure_ascii=False)});")
            expected += expected_game(tree, secret)
    (folder / "solver.h").write_text("".join(f'#include "{number}.h"\n' for number in range(len(trees))))
    (folder / "games.h").write_text("\n".join(calls) + "\n", "utf-8")
    flags = [] if all(tree.rules.is_plain for tree in trees) else ["-DMMTREE_ANY_GAME"]
    return ["-std=c99", *flags, f"-DMOST_TURNS={max(tree.max for tree in trees)}", DRIVERS / "replay.c"], expected


def test_every_kind_of_game_in_one_program(tmp_path):
    variants = [oracle.random_variant(seed, 20, 200)[0] for seed in range(12)]
    trees = {built(rules).name: built(rules) for rules in RULES + variants}
    arguments, expected = replayer(trees.values(), 8, tmp_path)
    arguments.remove("-DMMTREE_ANY_GAME")
    assert run_on_host(*arguments, cwd=tmp_path) == expected


@pytest.mark.parametrize("games", [RULES[:2], RULES[1:]], ids=["version 1 alone", "both versions"])
def test_on_an_uno(games, tmp_path):
    arguments, expected = replayer([*map(built, games)], 3, tmp_path)
    # The simulator shows each byte past ASCII as it is, but breaks its lines at 256 bytes.
    assert run_on_avr(*arguments, cwd=tmp_path).replace("\n", "") == expected.replace("\n", "")


def check(rules, body, folder, *flags):
    tree = built(rules)
    mmtree.export(tree, folder / "solver.h")
    (folder / "main.c").write_text(
        f"""#include <assert.h>
        #include <limits.h>
        #include <string.h>
        #include "solver.h"
        int main(void) {{
            mmtree_cursor game;
            mmtree_code secret;
            mmtree_turn turns[2];
            mmtree_open_{identifier(tree.name)}(&game);
            {body}
        }}""",
        "utf-8",
    )
    assert run_on_host(*flags, "main.c", cwd=folder, compiler="g++") == ""


def test_what_is_no_code_has_no_score_and_fits_no_secret(tmp_path):
    body = """
        const char *strays[] = {"", "1", "123", "1c", "1\\xc3\\xa9"};
        for (int stray = 0; stray < 5; stray++) {
            turns[0] = mmtree_score(&game, strays[stray], "12");
            assert(turns[0].black == -1 && !*turns[0].guess && mmtree_score(&game, "12", strays[stray]).white == -1);
            assert(mmtree_first_secret(&game, turns, 1, secret) == MMTREE_IMPOSSIBLE && !*secret);
            *secret = 'x';
            assert(mmtree_hint(&game, turns, 1, secret) == MMTREE_IMPOSSIBLE && !*secret);
            assert(!mmtree_count(&game, turns, 1));
        }
        mmtree_turn typed = {"A1", 0, 2, ""};
        assert(mmtree_first_secret(&game, &typed, 1, secret) == MMTREE_GUESS && !strcmp(secret, "1a"));
        turns[0] = typed, turns[1] = mmtree_score(&game, "22", "21");
        assert(mmtree_first_secret(&game, turns, 2, secret) == MMTREE_IMPOSSIBLE);
        assert(mmtree_hint(&game, turns, 2, secret) == MMTREE_IMPOSSIBLE && !mmtree_count(&game, turns, 2));
        mmtree_open(&game, NULL, 0);
        assert(mmtree_hint(&game, turns, 1, secret) == MMTREE_BAD_TREE && !mmtree_count(&game, turns, 0));
        assert(mmtree_first_secret(&game, turns, 0, secret) == MMTREE_BAD_TREE);
        assert(mmtree_score(&game, "12", "12").black == -1);
    """
    check(Rules(pegs=2, symbols="12a"), body, tmp_path)


def test_a_reply_of_another_shape_is_impossible(tmp_path):
    body = """
        const char *strays[] = {"", "G", "GYY", "GYY--", "GYYX", "YYYY"};
        for (int stray = 0; stray < 6; stray++)
            assert(mmtree_reply_marks(&game, strays[stray]) == MMTREE_IMPOSSIBLE);
        assert(mmtree_reply(&game, 4, 0) == MMTREE_IMPOSSIBLE);
        assert(mmtree_reply(&game, INT_MAX, INT_MIN) == MMTREE_IMPOSSIBLE);
        assert(mmtree_reply_marks(&game, "gyy-") == MMTREE_GUESS && !strcmp(mmtree_guess(&game), "CRAB"));
        mmtree_turn typed = {"cart", 0, 0, "gyy-"};
        turns[0] = typed;
        assert(mmtree_first_secret(&game, turns, 1, secret) == MMTREE_GUESS && !strcmp(secret, "CRAB"));
    """
    check(Rules(secrets=["cart", "crab"], feedback="wordle"), body, tmp_path)


def test_misuse_is_a_compile_error_that_names_the_remedy(tmp_path):
    mmtree.export(built(Rules(pegs=2)), tmp_path / "plain.h")
    mmtree.export(built(VARIANTS[3]), tmp_path / "words.h")
    for command, remedy in [
        ("avr-gcc -mmcu=atmega328p -includeplain.h", "define MMTREE_ANY_GAME"),
        ("gcc -DMMTREE_MAX_CODE_BYTES=9", "12 bytes"),
    ]:
        assert remedy in run(*command.split(), "-fsyntax-only", "-xc", "words.h", cwd=tmp_path, succeeds=False)


def own_games(rules, count):
    """Secrets, each with the one or two guesses that a player opens with."""
    draw = random.Random(0)
    secrets, guesses = rules.secret_codes(), rules.guess_codes()
    return [(draw.choice(secrets), *draw.choices(guesses, k=draw.choice([1, 2]))) for _ in range(count)]


@pytest.mark.parametrize(
    "rules",
    [*RULES[:6], Rules(pegs=4, colors=5, feedback="wordle"), word_list(300, 100)],
    ids=lambda rules: rules.name,
)
def test_both_exports_hint_alike_and_as_the_oracle_would(rules, tmp_path):
    tree, games, printed = built(rules), own_games(rules, 12), []
    for compact in False, True:
        mmtree.export(tree, tmp_path / "solver.h", compact=compact)
        run("gcc", *WARNINGS, *SANITIZERS, *toy(tree, 20), "-o", "toy", cwd=tmp_path)
        printed.append(run(tmp_path / "toy", cwd=tmp_path, stdin=toy_input(games)))
    assert printed[0] == printed[1]
    for (secret, *own), line in zip(games, printed[0].splitlines(), strict=True):
        history = [(guess, oracle.score(guess, secret, rules.feedback)) for guess in line.split()]
        assert history[-1][0] == secret
        for turn in range(len(own), len(history)):
            hint, fitting = history[turn][0], oracle.fitting(rules, history[:turn])
            if guess := tree_guess(tree, history[:turn]):
                assert hint == guess
            elif len(fitting) <= 16:
                assert hint == max(fitting, key=lambda code: len(oracle.split(code, fitting, rules.feedback)))
            else:
                assert hint in fitting


def tree_guess(tree, history):
    node = tree.book.root()
    for guess, reply in history:
        node = dict(node.children()).get(reply) if node and node.guess == guess else None
    return node and node.guess


@pytest.mark.parametrize(
    ("name", "opening", "mean"), [("classic/optimal", "1356", 4.52), ("super/simple", "12345", 5.7)]
)
def test_the_hints_win_quickly(name, opening, mean, tmp_path):
    tree = mmtree.load(name)
    mmtree.export(tree, tmp_path / "solver.h", compact=True)
    defines = f"-DOPEN=mmtree_open_{identifier(name)}", f'-DOPENING="{opening}"'
    run("gcc", "-O2", "-I.", *defines, DRIVERS / "hints.c", "-o", "hints", cwd=tmp_path)
    total = int(run(tmp_path / "hints", cwd=tmp_path, stdin=" ".join(tree.rules.secret_codes())))
    print(f"{total / tree.rules.secret_count:.3f} guesses on average")
    assert mean - 0.2 < total / tree.rules.secret_count <= mean


@pytest.mark.parametrize(
    "compiler", ["gcc -std=c99 -O3", "g++ -xc++ -std=c++98 -O2", "clang -std=c99 -O3", "clang++ -xc++"]
)
def test_they_compile_cleanly_and_call_no_library(compiler, tmp_path):
    (tmp_path / "use.c").write_text("""
        #include "mmtree.h"
        #include "mmtree_hints.h"
        int use(mmtree_cursor *game, const uint8_t *bytes, mmtree_turn *turns, char *code);
        int use(mmtree_cursor *game, const uint8_t *bytes, mmtree_turn *turns, char *code) {
            mmtree_open(game, bytes, 999);
            mmtree_reply(game, mmtree_score(game, code, code + 9).black, 0);
            mmtree_hint(game, turns, mmtree_count(game, turns, 2), code);
            return mmtree_first_secret(game, turns, 3, code);
        }\n""")
    run(*compiler.split(), *WARNINGS, "-fno-stack-protector", f"-I{PORTS}", "-c", "use.c", cwd=tmp_path)
    # A compiler may call these by itself, to copy a struct.
    assert set(run("nm", "-j", "--undefined-only", "use.o", cwd=tmp_path).split()) <= {"memcpy", "memset", "memmove"}
