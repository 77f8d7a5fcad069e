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
from mmtree_lookup.feedback import spell_reply
from tests import oracle
from tests.formats.hostile import NAMES, tiny
from tests.formats.toys import toy, toy_input, word_list
from tests.formats.trees import ODD_RULES, VARIANTS, built, dawdler
from tests.lookup.ports.tools import DRIVERS, PORTS, WARNINGS, avr_sizes, run, run_on_host

# Flash and RAM, as avr-libc's headers give them.
CHIPS = {"attiny25": (2048, 128), "attiny45": (4096, 256), "attiny85": (8192, 512)}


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
    pegs, marks = trees[0].rules.pegs, 3 ** trees[0].rules.pegs if trees[0].rules.scoring.has_marks else 1
    defines = f"-DPEGS={pegs}", f"-DMARKS={marks}", f"-DSTRIDE={stride}", f"-DCOMPARISONS={calls}"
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
        for reply, part in oracle.split(guess, secrets, rules.feedback).items():
            turns = f"{start}{guess}={spell_reply(reply)} "
            yield from [turns] if reply == rules.scoring.win else lines(part, turns)

    return mmtree.import_paths(lines(rules.secret_codes(), ""), rules, name=f"careless {seed}")


@pytest.mark.parametrize(
    "rules", [*ODD_RULES, Rules(pegs=5, symbols="a0Pz", no_leading_zero=True)], ids=lambda rules: rules.name
)
def test_it_plays_odd_games_and_imported_trees(rules, tools, tmp_path):
    trees = [built(rules), built(rules, "simple"), careless(rules, 1), careless(rules, 2)]
    compare(trees, 1 + rules.secret_count // 50, tools, tmp_path)


@pytest.mark.parametrize(
    "rules", [*VARIANTS, Rules(pegs=5, colors=3, feedback="each-peg", blanks=True)], ids=lambda rules: rules.name
)
def test_it_plays_lists_and_other_feedback_rules(rules, tools, tmp_path):
    compare([built(rules), careless(rules, 1)], 1 + rules.secret_count // 20, tools, tmp_path)


@cache
def wordle(hard):
    """As large as the original."""
    return mmtree.build(word_list(2315, 10657), "entropy", hard=hard)


def test_it_plays_every_word_of_a_wordle(tools, tmp_path):
    compare([wordle(False), wordle(True)], 500, tools, tmp_path, "-O2")


def test_it_plays_the_deepest_tree(tools, tmp_path):
    compare([dawdler(MAX_TURNS)], 1, tools, tmp_path)


def on_chip(chip, tree, arguments, stdin, tools, folder):
    """The lines that a program writes, its bytes of flash and of RAM, and the most cycles before a guess."""
    (folder / "solver.h").write_text(header(tree))
    run("avr-gcc", f"-mmcu={chip}", "-Os", *WARNINGS, *arguments, "-o", "device", cwd=folder)
    printed = run(compiled(tools, "chip", "-lsimavr"), chip, "device", cwd=folder, stdin=stdin)
    *lines, figures = printed.partition("start\n")[2].splitlines()
    (flash, static), (stack, cycles) = avr_sizes("device", folder), map(int, figures.split())
    print(f"{data_bytes(tree)} bytes of data, {flash} of flash, {static + stack} of RAM; at most {cycles} cycles")
    return [line.split() for line in lines], flash, static + stack, cycles


def data_bytes(tree):
    return int(re.search(r"#if (\d+) > MMTREE_MAX_BYTES", header(tree))[1])


def guesses_for(tree, secret):
    node, guesses = tree.book.root(), []
    while node:
        guesses.append(node.guess)
        node = dict(node.children()).get(oracle.score(node.guess, secret, tree.rules.feedback))
    return guesses


# Of all the turns of 5x8, 17872 has the slowest.
@pytest.mark.parametrize(
    ("name", "most_data", "chip", "secrets"),
    [
        ("classic/minimax", 400, "attiny25", []),
        ("classic/optimal", 400, "attiny25", []),
        ("bulls-and-cows/optimal", 1100, "attiny45", []),
        ("super/optimal", 6800, "attiny85", ["17872"]),
    ],
)
def test_it_plays_on_a_small_chip(name, most_data, chip, secrets, tools, tmp_path):
    tree = mmtree.load(name)
    secrets = [*secrets, *random.Random(0).sample(tree.rules.secret_codes(), 200)]
    arguments = "-std=c99", "-I.", f"-DOPEN=mmtree_open_{identifier(name)}", DRIVERS / "device.c"
    games, flash, ram, cycles = on_chip(chip, tree, arguments, "\0".join(secrets) + "\0", tools, tmp_path)

    first = tree.book.root().guess
    firsts = {oracle.score(first, secret): secret for secret in reversed(tree.rules.secret_codes())}
    for secret, played in zip(secrets, games, strict=True):
        assert played == [first, firsts[oracle.score(first, secret)], *guesses_for(tree, secret)[1:]]
    assert data_bytes(tree) <= most_data and flash <= CHIPS[chip][0] and ram < CHIPS[chip][1] and cycles <= 5_000_000


# The slowest hint that we found follows the tree down its slowest branch, and then leaves it.
@pytest.mark.parametrize(
    ("name", "chip", "opening", "slowest"),
    [
        ("classic/optimal", "attiny45", "1356", ["5446", "1123", "4456", "1123"]),
        ("super/optimal", "attiny85", "12345", ["17872", "11234", "15256", "42275", "38262", "11234"]),
    ],
)
def test_it_hints_on_a_small_chip(name, chip, opening, slowest, tools, tmp_path):
    tree = mmtree.load(name)
    games = [slowest, *((secret, opening) for secret in random.Random(0).sample(tree.rules.secret_codes(), 8))]
    played, flash, ram, cycles = on_chip(chip, tree, toy(tree, 10), toy_input(games), tools, tmp_path)
    assert [guesses[-1] for guesses in played] == [secret for secret, *_ in games]
    assert flash <= CHIPS[chip][0] and ram < CHIPS[chip][1] and cycles <= 16_000_000


def test_it_counts_on_a_small_chip(tools, tmp_path):
    """These replies to the first guess leave the most secrets."""
    (tmp_path / "main.c").write_text(r"""
        #include "solver.h"
        int main(void) {
            for (mmtree_cursor game;;) {
                mmtree_open_super_optimal(&game);
                mmtree_reply(&game, GPIOR1 - '0', 1);
                for (uint32_t left = mmtree_remaining(&game); left; left /= 10)
                    GPIOR1 = (uint8_t)('0' + left % 10);
                GPIOR1 = '\n';
            }
        }""")
    tree = mmtree.load("super/optimal")
    counts, _, _, cycles = on_chip("attiny85", tree, ["-std=c99", "main.c"], "01", tools, tmp_path)
    assert counts == [[str(tree.book.root().child(black, 1).remaining)[::-1]] for black in (0, 1)]
    assert cycles <= 10_000_000


@pytest.mark.parametrize("hard", [False, True])
def test_a_wordle_leaves_8_kb_of_an_uno_to_the_app(hard, tools, tmp_path):
    tree = wordle(hard)
    secrets = random.Random(hard).sample(tree.rules.secrets, 101)
    # The last is played by hints, from a word that is in no list.
    games = [*([secret] for secret in secrets[:-1]), [secrets[-1], "CRANE"]]
    played, flash, ram, _ = on_chip("atmega328p", tree, toy(tree, 10), toy_input(games), tools, tmp_path)
    assert played[:-1] == [guesses_for(tree, secret) for secret in secrets[:-1]] and played[-1][-1] == secrets[-1]
    # The boot loader takes 512 bytes.
    assert flash <= 32768 - 512 - 8192 and ram < 512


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
@pytest.mark.parametrize(
    "rules", [Rules(pegs=1, colors=2), Rules(pegs=5, colors=2), VARIANTS[3]], ids=["1", "5", "words"]
)
def test_it_compiles_cleanly_and_calls_no_library(compiler, rules, tmp_path):
    (tmp_path / "use.c").write_text(f"""{header(replace(built(rules), name="tiny"))}
        uint32_t use(mmtree_cursor *game, mmtree_turn *turns, char *code, int white) {{
            mmtree_open_tiny(game);
            mmtree_reply(game, mmtree_score(game, code, code + 9).black, white);
            mmtree_hint(game, turns, (size_t)mmtree_count(game, turns, 2), code);
            mmtree_reply_marks(game, code);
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
        ("deep", "other", "a source file of its own"),
        ("usual", "deep", "a source file of its own"),
        ("deep", "usual", "a source file of its own"),
    ]:
        command = "gcc", "-fsyntax-only", f"-include{first}.h", "-xc", f"{second}.h"
        assert error in run(*command, cwd=tmp_path, succeeds=not error)


def test_it_is_refused_for_other_formats_and_nothing_is_written(tmp_path):
    for name, format in ("solver.mjs", "js"), ("trees.sqlite", "sqlite"):
        with pytest.raises(BadInput, match=f"is for C headers, not for {format}"):
            mmtree.export(tiny(), tmp_path / name, compact=True)
    assert not list(tmp_path.iterdir())


def test_the_command(cli, tmp_path):
    cli("export", "classic/optimal", "--compact", "-o", "solver.h")
    written = (tmp_path / "solver.h").read_text()
    assert (
        written == header(mmtree.load("classic/optimal")) == cli("export", "classic/optimal", "--compact", "-fc").stdout
    )
    assert "--compact is for C headers" in cli("export", "classic/optimal", "--compact", "-fjson", status=2).stderr
