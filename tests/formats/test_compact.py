"""A compact header plays the very tree that the usual runtime does, and fits the smallest chips."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

import mmtree
from mmtree import BadInput, Rules, catalogue
from mmtree.formats.c import identifier
from mmtree.formats.targets import export_chunks
from mmtree.game import GAMES, MAX_TURNS
from tests import oracle
from tests.formats.hostile import NAMES, tiny
from tests.formats.trees import ODD_RULES, VARIANTS, built, dawdler
from tests.lookup.ports.tools import DRIVERS, PORTS, WARNINGS, avr_sizes, run, run_on_host


@cache
def header(tree):
    return b"".join(export_chunks(tree, "c", compact=True)).decode()


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    return tmp_path_factory.mktemp("tools")


@cache
def compiled(folder, driver, *flags):
    run("gcc", "-O2", f"-I{PORTS}", DRIVERS / f"{driver}.c", *flags, "-o", driver, cwd=folder)
    return folder / driver


def compare(trees, stride, tools, folder, *flags):
    trees = sorted(trees, key=lambda tree: -tree.max)
    (folder / "solver.h").write_text("".join(map(header, trees)))
    calls = ""
    for number, tree in enumerate(trees):
        mmtree.save(tree, folder / f"{number}.msgpack")
        calls += f'compare(mmtree_open_{identifier(tree.name)}, "{number}.msgpack");'
    defines = f"-DPEGS={trees[0].rules.pegs}", f"-DSTRIDE={stride}", f"-DCOMPARISONS={calls}"
    usual = compiled(tools, "usual", "-c")
    printed = run_on_host("-std=c99", *flags, *defines, DRIVERS / "compare.c", usual, cwd=folder)
    assert printed == "".join(f"{tree.rules.secret_count} {tree.total}\n" for tree in trees)


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_every_secret_of_the_catalogue(game, tools, tmp_path):
    # A tree of super takes seconds, so three must do.
    wanted = f"{game}/(minimax|simple|optimal)" if game == "super" else f"{game}/.*"
    trees = [mmtree.load(name) for name in catalogue.names() if re.fullmatch(wanted, name)]
    compare(trees, trees[0].rules.secret_count // 30, tools, tmp_path, "-O2")


def careless(rules, seed):
    """An imported tree whose guesses often cannot win, tell nothing, or are a late one of many secrets."""
    draw, legal = random.Random(seed), rules.guess_codes()

    def lines(secrets, start):
        guess = draw.choice(draw.choice([legal, secrets, secrets[:1]]))
        for reply, part in oracle.split(guess, secrets).items():
            turns = f"{start}{guess}={reply[0]},{reply[1]} "
            yield from [turns] if reply[0] == rules.pegs else lines(part, turns)

    return mmtree.import_paths(lines(rules.secret_codes(), ""), rules, name=f"careless {seed}")


@pytest.mark.parametrize(
    "rules", [*ODD_RULES, Rules(pegs=5, symbols="a0Pz", no_leading_zero=True)], ids=lambda rules: rules.name
)
def test_it_plays_odd_games_and_imported_trees(rules, tools, tmp_path):
    trees = [built(rules), built(rules, "simple"), careless(rules, 1), careless(rules, 2)]
    compare(trees, 1 + rules.secret_count // 50, tools, tmp_path)


def test_it_plays_the_deepest_tree(tools, tmp_path):
    compare([dawdler(MAX_TURNS)], 1, tools, tmp_path)


# Flash and RAM are as avr-libc's headers give them. Of all the turns of 5x8, those two secrets have the slowest.
@pytest.mark.parametrize(
    ("name", "most_data", "chip", "flash", "ram", "secrets"),
    [
        ("classic/minimax", 400, "attiny25", 2048, 128, []),
        ("classic/optimal", 400, "attiny25", 2048, 128, []),
        ("bulls-and-cows/optimal", 1100, "attiny45", 4096, 256, []),
        ("super/optimal", 6800, "attiny85", 8192, 512, ["77281", "78723"]),
    ],
)
def test_it_plays_on_a_small_chip(name, most_data, chip, flash, ram, secrets, tools, tmp_path):
    tree = mmtree.load(name)
    (tmp_path / "solver.h").write_text(header(tree))
    flags = f"-mmcu={chip}", "-Os", "-std=c99", *WARNINGS, "-I.", f"-DOPEN=mmtree_open_{identifier(name)}"
    run("avr-gcc", *flags, DRIVERS / "device.c", "-o", "device", cwd=tmp_path)
    secrets = [*secrets, *random.Random(0).sample(tree.rules.secret_codes(), 200)]
    simulator = compiled(tools, "chip", "-lsimavr")
    printed = run(simulator, chip, "device", cwd=tmp_path, stdin="\0".join(secrets) + "\0")
    *games, figures = printed.partition("start\n")[2].splitlines()

    first = tree.book.root().guess
    hints = {oracle.score(first, secret): secret for secret in reversed(tree.rules.secret_codes())}
    for secret, played in zip(secrets, games, strict=True):
        game, guesses = tree.book.cursor(), [first]
        while guess := game.reply(oracle.score(guesses[-1], secret)):
            guesses.append(guess)
        assert played.split() == [first, hints[oracle.score(first, secret)], *guesses[1:]]

    data = int(re.search(r"#if (\d+) > MMTREE_MAX_BYTES", header(tree))[1])
    (program, static), (stack, cycles) = avr_sizes("device", tmp_path), map(int, figures.split())
    print(f"{data} bytes of data, {program} of flash, {static} + {stack} of RAM; at most {cycles} cycles a turn")
    assert data <= most_data and program <= flash and static + stack < ram and cycles <= 8_000_000


def test_it_scores_and_finds_a_secret_as_the_usual_header_does(tmp_path):
    tree = built(Rules(pegs=3, symbols="0aB1", blanks=True, no_repeats=True, no_leading_zero=True))
    (tmp_path / "main.c").write_text(rf"""
        #include <limits.h>
        #include <stdio.h>
        #include "solver.h"
        int main(void) {{
            const char *texts[] = {{"a1B", "A1b", "aaa", "0_a", "B_0", "1_A", "", "a1", "a1B0", "a1c", "a\x11_",
                                   "a1\x7f", "a\xc3\xa9"}};
            mmtree_cursor game;
            mmtree_code secret;
            mmtree_turn turns[] = {{{{"b_1", 0, 2, ""}}, {{"", 0, 0, ""}}}};
            mmtree_open_{identifier(tree.name)}(&game);
            for (int pair = 0; pair < 13 * 13; pair++) {{
                turns[1] = mmtree_score(&game, texts[pair / 13], texts[pair % 13]);
                printf("%s %d,%d%s", turns[1].guess, turns[1].black, turns[1].white, turns[1].marks);
                for (size_t count = 0; count < 3; count++) {{
                    int result = mmtree_first_secret(&game, turns + 2 - count, count, secret);
                    printf(" %d %s", result, secret);
                }}
                printf(" %d\n", mmtree_reply(&game, pair % 2 ? INT_MIN : 256, pair % 3 ? INT_MAX : 1));
            }}
        }}""")
    printed = []
    for compact in False, True:
        mmtree.export(tree, tmp_path / "solver.h", compact=compact)
        printed.append(run_on_host("main.c", cwd=tmp_path, compiler="g++").splitlines())
    assert printed[0] == printed[1] and printed[0][1] == "a1B 3,0 0 a0B 0 a1B 0 a1B 2"


@pytest.mark.parametrize(
    "compiler",
    ["gcc -std=c99 -O3", "g++ -xc++ -std=c++98 -O2", "clang -std=c99 -O3", "clang++ -xc++ -std=c++20", "avr-g++ -Os"],
)
@pytest.mark.parametrize("pegs", [1, 5])
def test_it_compiles_cleanly_and_calls_no_library(compiler, pegs, tmp_path):
    (tmp_path / "use.c").write_text(f"""{header(tiny(pegs=pegs, colors=2))}
        uint32_t use(mmtree_cursor *game, mmtree_turn *turns, char *code, int white) {{
            mmtree_open_tiny(game);
            mmtree_reply(game, mmtree_score(game, code, code + 9).black, white);
            return mmtree_first_secret(game, turns, 3, code) + mmtree_remaining(game);
        }}\n""")
    target = "-mmcu=atmega2560" if "avr" in compiler else "-fno-stack-protector"
    run(*compiler.split(), *WARNINGS, target, "-c", "use.c", cwd=tmp_path)
    # A compiler may call these by itself, to copy a struct.
    called = set(run("nm", "-j", "--undefined-only", "use.o", cwd=tmp_path).split())
    assert called <= {"memcpy", "memset", "memmove"}


def test_headers_that_cannot_share_a_cursor_are_a_compile_error(tmp_path):
    shallow, deep = tiny(), replace(careless(tiny().rules, 1), name=NAMES[0])
    mmtree.export(deep, tmp_path / "usual.h")
    for name, tree in {"shallow": shallow, "deep": deep, "other": tiny("other", no_repeats=True)}.items():
        mmtree.export(tree, tmp_path / f"{name}.h", compact=True)
    for first, second, error in [
        ("deep", "shallow", ""),
        ("deep", "deep", ""),
        ("shallow", "deep", "include its header before"),
        ("deep", "other", "different games"),
        ("usual", "deep", "a source file of its own"),
        ("deep", "usual", "a source file of its own"),
    ]:
        command = "gcc", "-fsyntax-only", f"-include{first}.h", "-xc", f"{second}.h"
        assert error in run(*command, cwd=tmp_path, succeeds=not error)


def test_what_it_cannot_hold_is_refused_and_nothing_is_written(tmp_path):
    for tree, name, reason in [
        (built(VARIANTS[0]), "solver.h", "has black-only feedback"),
        (built(VARIANTS[2]), "solver.h", "has a list of codes"),
        (tiny(), "solver.mjs", "is for C headers, not for js"),
        (tiny(), "trees.sqlite", "is for C headers, not for sqlite"),
    ]:
        with pytest.raises(BadInput, match=reason):
            mmtree.export(tree, tmp_path / name, compact=True)
    assert not list(tmp_path.iterdir())


def test_the_command(cli, tmp_path):
    cli("export", "classic/optimal", "--compact", "-o", "solver.h")
    written = (tmp_path / "solver.h").read_text()
    assert (
        written == header(mmtree.load("classic/optimal")) == cli("export", "classic/optimal", "--compact", "-fc").stdout
    )
    assert "--compact is for C headers" in cli("export", "classic/optimal", "--compact", "-fjson", status=2).stderr
