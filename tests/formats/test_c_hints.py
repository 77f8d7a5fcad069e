"""Exported headers score, find a secret that fits, and play every kind of game, on the host and on an Uno."""

import json
import random

import pytest

import mmtree
from mmtree import Rules
from mmtree.formats.c import identifier
from tests import oracle
from tests.formats.trees import VARIANTS, built
from tests.lookup.ports.tools import DRIVERS, PORTS, WARNINGS, run, run_on_avr, run_on_host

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
        line += f"{oracle.fitting(tree.rules, history)[0]} {node.remaining} {node.guess} {black},{white}{marks};"
        history.append((node.guess, reply))
    return line + "win\n"


def replayer(trees, secrets_each, folder):
    """The arguments that compile a program to play so many games on each tree, and what it must print."""
    trees = sorted(trees, key=lambda tree: tree.rules.is_plain)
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
    return ["-std=c99", f"-DMOST_TURNS={max(tree.max for tree in trees)}", DRIVERS / "replay.c"], expected


def test_every_kind_of_game_in_one_program(tmp_path):
    variants = [oracle.random_variant(seed, 20, 200)[0] for seed in range(12)]
    trees = {built(rules).name: built(rules) for rules in RULES + variants}
    arguments, expected = replayer(trees.values(), 8, tmp_path)
    assert run_on_host(*arguments, cwd=tmp_path) == expected


@pytest.mark.parametrize("games", [RULES[:2], RULES[1:]], ids=["version 1 alone", "both versions"])
def test_on_an_uno(games, tmp_path):
    arguments, expected = replayer(map(built, games), 3, tmp_path)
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
        }
        mmtree_turn typed = {"A1", 0, 2, ""};
        assert(mmtree_first_secret(&game, &typed, 1, secret) == MMTREE_GUESS && !strcmp(secret, "1a"));
        turns[0] = typed, turns[1] = mmtree_score(&game, "22", "21");
        assert(mmtree_first_secret(&game, turns, 2, secret) == MMTREE_IMPOSSIBLE);
        mmtree_open(&game, NULL, 0);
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
    for flag, remedy in ("-includeplain.h", "include its header before"), ("-DMMTREE_MAX_CODE_BYTES=9", "12 bytes"):
        assert remedy in run("gcc", "-fsyntax-only", flag, "-xc", "words.h", cwd=tmp_path, succeeds=False)


@pytest.mark.parametrize(
    "compiler", ["gcc -std=c99 -O3", "g++ -xc++ -std=c++98 -O2", "clang -std=c99 -O3", "clang++ -xc++"]
)
@pytest.mark.parametrize("runtime", ["mmtree.h", "mmtree2.h"])
def test_they_compile_cleanly_and_call_no_library(compiler, runtime, tmp_path):
    (tmp_path / "use.c").write_text(f"""
        #include "{runtime}"
        #include "mmtree_hints.h"
        int use(mmtree_cursor *game, const uint8_t *bytes, mmtree_turn *turns, char *code);
        int use(mmtree_cursor *game, const uint8_t *bytes, mmtree_turn *turns, char *code) {{
            mmtree_open(game, bytes, 999);
            mmtree_reply(game, mmtree_score(game, code, code + 9).black, 0);
            return mmtree_first_secret(game, turns, 3, code);
        }}\n""")
    run(*compiler.split(), *WARNINGS, "-fno-stack-protector", f"-I{PORTS}", "-c", "use.c", cwd=tmp_path)
    # A compiler may call these by itself, to copy a struct.
    assert set(run("nm", "-j", "--undefined-only", "use.o", cwd=tmp_path).split()) <= {"memcpy", "memset", "memmove"}
