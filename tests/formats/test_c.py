import re
from itertools import product

import pytest

import mmtree
from mmtree.formats.c import identifier
from tests.formats.hostile import NAMES, tiny
from tests.lookup.ports.games import GAMES, SMALL_GAMES, driver_arguments, minimax, tally
from tests.lookup.ports.tools import ARDUINO, DRIVERS, PORTS, UNO, WARNINGS, avr_sizes, run, run_on_avr, run_on_host


def player(game, folder):
    mmtree.export(minimax(game), folder / "solver.h", format="c")
    symbols, pegs, no_repeats = driver_arguments(game)
    opener = f"mmtree_open_{game.replace('-', '_')}_minimax"
    return (
        f"-DOPEN={opener}",
        f'-DSYMBOLS="{symbols}"',
        f"-DPEGS={pegs}",
        f"-DNO_REPEATS={no_repeats}",
        DRIVERS / "play.c",
    )


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_every_secret(game, tmp_path):
    assert run_on_host("-std=c99", *player(game, tmp_path), cwd=tmp_path) == tally(game)


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_it_plays_every_secret_on_an_uno(game, tmp_path):
    assert run_on_avr("-std=c99", *player(game, tmp_path), cwd=tmp_path) == tally(game)


def compile_for_avr(game, chip, folder, *flags, succeeds=True):
    mmtree.export(minimax(game), folder / "solver.h", format="c")
    opener = f"mmtree_open_{identifier(minimax(game).name)}"
    (folder / "use.cpp").write_text(f'#include "solver.h"\nint use(mmtree_cursor *game) {{ return {opener}(game); }}\n')
    return run("avr-g++", f"-mmcu={chip}", "-Os", *WARNINGS, *flags, "-c", "use.cpp", cwd=folder, succeeds=succeeds)


def test_the_tree_stays_in_flash(tmp_path):
    compile_for_avr("bulls-and-cows", "atmega328p", tmp_path)
    flash, _ = avr_sizes("use.o", tmp_path)
    assert flash > len(minimax("bulls-and-cows").to_bytes())
    # An AVR copies .rodata to RAM too.
    sections = run("avr-size", "-A", "use.o", cwd=tmp_path)
    assert not re.search(r"^\.(data|bss|rodata)\S* +[1-9]", sections, re.MULTILINE)


@pytest.mark.parametrize(
    ("game", "chip", "flags"),
    [
        ("super", "atmega328p", []),
        ("super", "atmega2560", []),
        ("bulls-and-cows", "atmega168", []),
        ("classic", "attiny45", []),
        ("classic", "atmega328p", ["-DMMTREE_MAX_BYTES=5000"]),
    ],
)
def test_a_tree_too_large_for_the_target_does_not_compile(game, chip, flags, tmp_path):
    errors = compile_for_avr(game, chip, tmp_path, *flags, succeeds=False)
    assert f"takes {minimax(game).size:,} bytes, too many for this target: export it with --compact" in errors
    # No AVR holds a larger array than an Uno does.
    assert ("a larger chip" in errors) == (game != "super")


def test_trees_past_64_kb_open_on_an_atmega2560(tmp_path):
    names = [f"bulls-and-cows/{strategy}" for strategy in ("minimax", "entropy", "most-parts", "simple", "optimal")]
    trees = [tiny(pegs=4, no_repeats=True, colors=8, feedback="each-peg"), *map(mmtree.load, names)]
    assert sum(len(tree.to_bytes()) for tree in trees) > 100_000
    for number, tree in enumerate(trees):
        mmtree.export(tree, tmp_path / f"{number}.h")
    for first in 0, 1:
        includes = "".join(f'#include "{number}.h"\n' for number in range(first, len(trees)))
        calls = "".join(f"mmtree_open_{identifier(tree.name)}(&game); show(&game);" for tree in trees[first:])
        (tmp_path / "main.c").write_text(f"""{includes}
            #include <stdio.h>
            static void show(mmtree_cursor *game) {{
                mmtree_reply(game, 1, 0);
                printf_P(PSTR("%s\\n"), mmtree_guess(game));
            }}
            int main(void) {{ mmtree_cursor game; {calls} }}
        """)
        guesses = run_on_avr("-std=c99", "main.c", cwd=tmp_path, chip="atmega2560").split()
        assert guesses == [tree.book.cursor().reply(1, 0) for tree in trees[first:]]


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_two_trees_live_in_two_source_files(compiler, tmp_path):
    mmtree.export(minimax("classic"), tmp_path / "classic.h", format="c")
    mmtree.export(tiny(pegs=3), tmp_path / "tiny.h", format="c")
    includes = "".join(f'#include "{name}.h"\n' for name in ["classic", "tiny", "classic", "mmtree"])
    (tmp_path / "other.c").write_text(includes + "void begin(mmtree_cursor *game) { mmtree_open_tiny(game); }\n")
    (tmp_path / "main.c").write_text(f"""{includes}
        #include <stdio.h>
        void begin(mmtree_cursor *game);
        int main(void) {{
            mmtree_cursor classic, tiny;
            mmtree_open_classic_minimax(&classic);
            begin(&tiny);
            mmtree_reply(&classic, 1, 0);
            mmtree_reply(&tiny, 0, 0);
            printf("%s %s", mmtree_guess(&classic), mmtree_guess(&tiny));
        }}
    """)
    assert run_on_host("main.c", "other.c", cwd=tmp_path, compiler=compiler) == "1344 222"


def test_two_trees_of_one_name_are_not_mistaken_for_each_other(tmp_path):
    mmtree.export(tiny(pegs=2), tmp_path / "a.h", format="c")
    mmtree.export(tiny(pegs=3), tmp_path / "b.h", format="c")
    errors = run("gcc", "-fsyntax-only", "-include", "a.h", "-xc", "b.h", cwd=tmp_path, succeeds=False)
    assert "redefinition" in errors


# The lines of mmtree 0.2's exports that a later header can see, or that can see one.
OLDER = {
    "usual": "#ifndef MMTREE_H\n#define MMTREE_H\n#endif\n",
    "compact": "#ifndef MMTREE_H\n#define MMTREE_COMPACT_ 0x1234\n#endif\n",
}
OLDER_TREE = "#ifdef MMTREE_HIGH_FLASH_\nconst char bytes[2] MMTREE_HIGH_FLASH_ = {0};\n#endif\n"


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("older", OLDER)
def test_an_older_export_beside_a_new_one_is_a_compile_error(older, compact, tmp_path):
    mmtree.export(tiny(), tmp_path / "new.h", compact=compact)
    (tmp_path / "old.h").write_text(OLDER[older] + OLDER_TREE)
    for first, second in ("old.h", "new.h"), ("new.h", "old.h"):
        errors = run("gcc", "-fsyntax-only", "-include", first, "-xc", second, cwd=tmp_path, succeeds=False)
        assert "older mmtree: export its tree again" in re.search("error: .*", errors)[0]


ARDUINO_FLAGS = [
    *UNO,
    "-DF_CPU=16000000L",
    f"-I{ARDUINO}/cores/arduino",
    f"-I{ARDUINO}/variants/standard",
    "-DMMTREE_ANY_GAME",
]
QT_KEYWORDS = ["-Dslots=", "-Dsignals=public", "-Demit=", "-Dforeach=for", "-Dforever=for(;;)"]


@pytest.mark.parametrize(
    "compiler",
    [
        ["g++", "-xc++", *QT_KEYWORDS],
        ["avr-g++", "-xc++", *ARDUINO_FLAGS, "-include", "Arduino.h"],
        ["x86_64-w64-mingw32-gcc", "-xc", "-Dsmall=char", "-include", "windows.h"],
    ],
    ids=["Qt", "Arduino", "Windows"],
)
def test_every_header_compiles_after_the_usual_macros(compiler, tmp_path):
    if "avr-g++" in compiler and not ARDUINO.exists():
        pytest.skip("Debian's arduino-core-avr is not installed")
    trees = tiny(), tiny("words", pegs=4, colors=None, secrets=["ёлка", "мама"], feedback="wordle")
    for tree, compact in product(trees, [False, True]):
        mmtree.export(tree, tmp_path / f"{tree.name}-{compact}.h", compact=compact)
        (tmp_path / f"{tree.name}-{compact}.c").write_text(f'#include "{tree.name}-{compact}.h"\n')
    run(*compiler, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", *tmp_path.glob("*.c"), cwd=tmp_path)


def test_identifiers():
    assert identifier("classic/minimax") == "classic_minimax"
    assert identifier("4x6-RGBYOP/most-parts") == "4x6_RGBYOP_most_parts"
    names = [*NAMES, "木", "森", "a木", "a森", "-", "+", "x" * 50 + "1", "x" * 50 + "2", "x" * 30 + "/" + "y" * 30]
    assert len(set(map(identifier, names))) == len(names)
    assert all(re.fullmatch("[A-Za-z0-9]+(_[A-Za-z0-9]+)*", identifier(name)) for name in names)
    assert max(len("mmtree_open_" + identifier(name)) for name in names) <= 63


def test_a_hostile_name_stays_text(tmp_path):
    for number, name in enumerate(NAMES):
        mmtree.export(tiny(name), tmp_path / f"{number}.h", format="c")
    includes = "".join(f'#include "{number}.h"\n' for number in range(len(NAMES)))
    calls = "".join(f"mmtree_open_{identifier(name)}(&game); puts(mmtree_guess(&game));\n" for name in NAMES)
    (tmp_path / "main.c").write_text(
        f"{includes}#include <stdio.h>\nint main(void) {{ mmtree_cursor game; {calls} }}\n"
    )
    assert run_on_host("-std=c99", "main.c", cwd=tmp_path) == "11\n" * len(NAMES)


@pytest.mark.parametrize("rules", [{"colors": 1}, {}, {"feedback": "wordle"}, {"feedback": "black-only"}])
def test_the_example_at_its_head_is_true(rules, tmp_path):
    mmtree.export(tiny(**rules), tmp_path / "solver.h", format="c")
    header = (tmp_path / "solver.h").read_text()
    assert (PORTS / "mmtree.h").read_text() in header
    example = "\n".join(re.findall(r"^ \*     (.*)", header.partition("*/")[0], re.MULTILINE))
    example = re.sub(r'(.*); +// (".*")', r"passed += !strcmp(\1, \2);", example)
    example = re.sub(r"(.*); +// (.*)", r"passed += \1 == \2;", example)
    (tmp_path / "main.c").write_text(f"""
        #include <stdio.h>
        #include <string.h>
        #include "solver.h"
        int main(void) {{ int passed = 0; {example} printf("%d", passed); }}
    """)
    assert run_on_host("main.c", cwd=tmp_path) == "3"
