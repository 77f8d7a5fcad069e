"""The kernel's C under other compilers, on other instruction sets, and under the sanitizers."""

import functools
import graphlib
import os
import platform
import re
import shutil
import sys
import sysconfig
from array import array
from pathlib import Path

import pytest

from mmtree import Rules
from mmtree.kernel import Position, kernel_for
from mmtree.kernel.interface import ANY_GUESS, UNWINNABLE, Constraints
from mmtree.kernel.search_tables import search_tables, small_size
from mmtree.recipe import ONE_STEP_STRATEGIES, Recipe
from tests.lookup.ports.tools import SANITIZERS, run

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "compiler/mmtree/kernel/c"
FILES = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".c", ".h", ".inc"))
SOURCES = [path for path in FILES if path.suffix == ".c"]
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wshadow", "-Werror", f"-I{FOLDER}"]
PYTHON = ["-isystem", sysconfig.get_path("include"), "-DPy_LIMITED_API=0x030B0000"]
ON_X86 = platform.machine() == "x86_64"

CASES = [
    *((Rules(), Recipe(strategy)) for strategy in ONE_STEP_STRATEGIES),
    (Rules(pegs=5, colors=5), Recipe("entropy")),
    (Rules(pegs=6, colors=4), Recipe("minimax")),
    (Rules(pegs=9, colors=2), Recipe("most-parts")),
    (Rules(pegs=3, colors=10, no_repeats=True, no_leading_zero=True), Recipe("expected-size")),
    (Rules(no_repeats=True, guess_repeats=True), Recipe("entropy", sample=70)),
    (Rules(colors=4), Recipe("optimal")),
    (Rules(colors=5), Recipe("lookahead", width=2)),
    (Rules(pegs=6, colors=3, feedback="wordle"), Recipe("entropy")),
    (Rules(pegs=3, colors=5, feedback="wordle"), Recipe("optimal")),
    (Rules(pegs=3, colors=5, feedback="wordle"), Recipe("optimal", hard=True)),
]


def driver(kernel):
    """What to compile for one width of vector."""
    shared = [path for path in SOURCES if path.parent != FOLDER]
    own = Path(__file__).with_name("driver.c"), FOLDER / f"kernel_{kernel}.c"
    return [f"-I{FOLDER}", f"-DKERNEL={kernel}_kernel", *own, *shared, "-lm", "-o", "driver"]


def case_for_driver(rules, recipe):
    zero = rules.alphabet.index("0") if rules.no_leading_zero else 255
    game = rules.pegs, rules.colors, int(not rules.no_repeats), int(rules.guesses_may_repeat), zero
    if recipe.is_one_step:
        costs = recipe.ranking.table(rules.secret_count)[: max(rules.secret_count, 255) + 1] if recipe.ranking else []
        method, tables = (int(bool(costs) and recipe.ranking.combine is max), recipe.sample or 0, 0), [costs, [], []]
    else:
        method, tables = (2, recipe.width or 0, small_size(rules, recipe.width or 0)), search_tables(rules, 1000)
    kind = 0 if rules.is_plain else len(rules.scoring.replies), recipe.allowed.value
    return " ".join(map(str, [*game, *kind, *method, *(each for table in tables for each in (len(table), *table))]))


@functools.cache
def installed_outline(rules, recipe):
    kernel = kernel_for(rules)
    root, constraints = Position(kernel.secrets()), Constraints(recipe.allowed, recipe.width, cache_bytes=2**16)
    if recipe.is_one_step:
        return kernel.grow(root, recipe)
    return kernel.refute(root, constraints, array("I", [ANY_GUESS]), UNWINNABLE, 0).outline


def assert_same_outlines(*command, cwd):
    output = run(*command, cwd=cwd, stdin="\n".join(case_for_driver(*case) for case in CASES))
    assert list(map(bytes.fromhex, output.split())) == [installed_outline(*case) for case in CASES]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_every_file_compiles_alone_and_without_warnings(tmp_path, compiler):
    run(compiler, *STRICT, *PYTHON, "-fsyntax-only", *SOURCES, cwd=tmp_path)
    others = [path for path in FILES if path.suffix != ".c"]
    for number, path in enumerate(others):
        (tmp_path / f"{number}.c").write_text(f'#include "{path}"\n')
    run(compiler, *STRICT, "-Wno-unused", "-fsyntax-only", *tmp_path.glob("*.c"), cwd=tmp_path)


def test_includes_point_one_way():
    """A header and its source count as one, and so do the files of a folder."""

    def included(path):
        names = re.findall(r'#include "(.*)"', path.read_text())
        return [path.with_name(name) if "/" not in name else FOLDER / name for name in names]

    for unit in (lambda path: path.with_suffix("")), (lambda path: path.parent):
        graph = graphlib.TopologicalSorter()
        for path in FILES:
            graph.add(unit(path), *{unit(other) for other in included(path)} - {unit(path)})
        assert len(list(graph.static_order())) >= 5


@pytest.mark.parametrize(("compiler", "kernel"), [("gcc", "scalar"), ("clang", "portable")])
def test_optimizing_gives_no_warnings_and_the_same_trees(tmp_path, compiler, kernel):
    run(compiler, *STRICT, "-O2", *driver(kernel), cwd=tmp_path)
    assert_same_outlines(tmp_path / "driver", cwd=tmp_path)


def test_arm_uses_neon_and_builds_the_same_trees(tmp_path):
    """Its loops are unrolled for each board, so this also looks for the warnings that only those give."""
    run("aarch64-linux-gnu-gcc", *STRICT, "-O2", "-static", *driver("portable"), cwd=tmp_path)
    code = run("aarch64-linux-gnu-objdump", "--disassemble=tally", "driver", cwd=tmp_path)
    assert "tbl\tv" in code and "add\tv" in code
    assert_same_outlines("qemu-aarch64", "driver", cwd=tmp_path)


if ON_X86:

    def test_avx512_in_emulation(tmp_path):
        """Few CPUs have it, so SIMDe stands in for its intrinsics. This run also looks for leaks."""
        if not Path("/usr/include/simde").exists():
            pytest.skip("SIMDe's headers are not installed")
        flags = "-O0", *SANITIZERS, "-w", "-Wno-psabi", "-DEMULATE_AVX512", "-DNO_UNROLLING"
        run("gcc", *flags, *driver("avx512"), cwd=tmp_path)
        assert_same_outlines(tmp_path / "driver", cwd=tmp_path)


@pytest.mark.timeout(900)
def test_the_kernels_tests_pass_under_sanitizers(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("preloading the sanitizers is set up for Linux")
    package = shutil.copytree(ROOT / "compiler/mmtree", tmp_path / "mmtree", ignore=shutil.ignore_patterns("*.so"))
    library = package / "kernel/_native.abi3.so"
    # Optimizing and unrolling add no access to memory, and would take most of this test's time.
    flags = "-O0", "-DNO_UNROLLING", f"-I{FOLDER}", *SANITIZERS, *PYTHON, "-shared", "-fPIC"
    run("gcc", *flags, *SOURCES, "-o", library, cwd=tmp_path)
    monkeypatch.setenv("LD_PRELOAD", run("gcc", "-print-file-name=libasan.so", cwd=tmp_path).strip())
    # Python keeps memory to its end on purpose.
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path))
    loaded = run(sys.executable, "-c", "from mmtree.kernel import _native; print(_native.__file__)", cwd=tmp_path)
    assert loaded.strip() == str(library)
    # Python is slow here too, so half the seeds must do. They still take in every strategy.
    # The tests that are named give the kernel nothing that the others do not.
    half = "not (5] or 6] or 7] or 8] or 9] or those_lists or forecast or logarithm or published_games or numpy)"
    tests = ["-k", half, "tests/kernel/test_agreement.py"]
    tests += ["tests/search/test_least_total.py", "tests/search/test_hard_mode.py"]
    assert " passed" in run(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, cwd=ROOT)
