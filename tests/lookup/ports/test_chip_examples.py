"""The examples of chips.md."""

import shutil
import sys

import pytest

from mmtree import load
from tests.commands import mmtree
from tests.lookup.ports.examples import Examples
from tests.lookup.ports.tools import ARDUINO, UNO, avr_sizes, run, run_on_avr, run_on_host, simulate

EXAMPLES = Examples("chips.md")

RUNNERS = {
    "main.c": lambda folder: run_on_host_and_uno(folder),
    "from_file.c": lambda folder: run_on_host("-std=c99", "from_file.c", cwd=folder),
    "board.py": lambda folder: run_on_board(folder),
    "board_words.py": lambda folder: run("micropython", "board_words.py", cwd=folder),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = EXAMPLES.write(tmp_path_factory.mktemp("examples"))
    run(sys.executable, "runtimes.py", cwd=folder)
    return folder


def run_on_board(folder):
    run("mpy-cross", "core.py", cwd=folder)
    # MicroPython would prefer the source.
    (folder / "core.py").unlink()
    return run("micropython", "-X", "heapsize=16k", "board.py", cwd=folder)


def run_on_host_and_uno(folder):
    printed = run_on_host("-std=c99", "main.c", cwd=folder)
    assert run_on_avr("-std=c99", "main.c", cwd=folder) == printed
    # It is the same program with a compact export.
    (compact := folder / "compact").mkdir()
    mmtree(["export", "classic/minimax", "--compact", "-o", "solver.h"], compact)
    assert run_on_avr("-std=c99", shutil.copy(folder / "main.c", compact), cwd=compact) == printed
    return printed


def test_no_example_is_left_out():
    assert EXAMPLES.files.keys() == {*RUNNERS, "runtimes.py", "mastermind.ino"}


@pytest.mark.parametrize("name", RUNNERS)
def test_an_example_prints_what_its_comments_say(name, folder):
    assert RUNNERS[name](folder) == EXAMPLES.printed(name)


def typed(keys):
    """A VCD file that sends keys to the UART, 20 ms apart. The simulator stops at its last event."""
    head = "$timescale 1us $end\n$scope module logic $end\n$var wire 8 ! uar0_0 $end\n$enddefinitions $end\n"
    return head + "".join(f"#{step * 20_000}\nb{ord(key):08b} !\n" for step, key in enumerate(keys + " " * 10, 10))


def test_the_sketch_plays_on_an_uno(folder):
    if not ARDUINO.exists():
        pytest.skip("Debian's arduino-core-avr is not installed")
    core = ARDUINO / "cores" / "arduino"
    # As the Arduino IDE builds a sketch, with the parts of its core that this one needs.
    flags = [*UNO, "-flto", "-DF_CPU=16000000L", f"-I{core}", f"-I{ARDUINO / 'variants' / 'standard'}"]
    flags += ["-ffunction-sections", "-fdata-sections"]
    cpp = [*flags, "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"]
    run(
        "avr-g++",
        *cpp,
        "-Wall",
        "-Wextra",
        "-Werror",
        "-include",
        "Arduino.h",
        "-c",
        "-xc++",
        "mastermind.ino",
        cwd=folder,
    )
    sources = [core / f"{name}.cpp" for name in ("main", "HardwareSerial", "HardwareSerial0", "Print", "Stream", "abi")]
    run("avr-gcc", *flags, "-c", core / "wiring.c", core / "hooks.c", cwd=folder)
    objects = "mastermind.o", "wiring.o", "hooks.o"
    run("avr-g++", *cpp, *sources, *objects, "-Wl,--gc-sections", "-o", "sketch.elf", cwd=folder)
    assert avr_sizes("sketch.elf", folder)[1] < 512

    # A reply, a wrong one, a guess of one's own, undo, a reply, and the win.
    (folder / "keys.vcd").write_text(typed("1,0\n3,1\n1356=0,2\r\nu\n0,1\n4,0\n"))
    printed = simulate("-i", "keys.vcd", "sketch.elf", cwd=folder).splitlines()
    hint = printed.pop(4)
    assert printed == ["1122", "1344", "No secret fits, so that turn is undone", "1344", "1344", "3526", "1122"]
    assert hint in load("classic/minimax").secrets("1122=1,0 1356=0,2")
