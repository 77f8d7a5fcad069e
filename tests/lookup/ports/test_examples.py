"""The examples of embedding.md. A block's first line names its file, and comments give what it prints."""

import re
import shlex
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tests.commands import mmtree
from tests.lookup.ports.tools import NPM, UNO, avr_sizes, run, run_on_avr, run_on_host, simulate
from tests.manual import page

PAGE = page("embedding.md")
EXAMPLES = {name: text for text, name in re.findall(r"^```\w+\n((?://|#) (\S+)\n.*?)^```", PAGE, re.S | re.M)}
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")

RUNNERS = {
    "main.c": lambda folder: run_on_host_and_uno(folder),
    "from_file.c": lambda folder: run_on_host("-std=c99", "from_file.c", cwd=folder),
    "main.mjs": lambda folder: run("node", "main.mjs", cwd=folder),
    "opponents.mjs": lambda folder: run("node", "opponents.mjs", cwd=folder),
    "lock.mjs": lambda folder: run("node", "lock.mjs", cwd=folder),
    "app.mjs": lambda folder: run_in_browser(folder),
    "game.ts": lambda folder: run_typescript(folder),
    "main.py": lambda folder: run(sys.executable, "-S", "main.py", cwd=folder),
    "board.py": lambda folder: run_on_board(folder),
    "board_words.py": lambda folder: run("micropython", "board_words.py", cwd=folder),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for name, text in EXAMPLES.items():
        (folder / name).write_text(text)
    for command in set(re.findall(r"^\$ mmtree (.* -o .*)", PAGE, re.M)):
        assert mmtree(shlex.split(command), folder).returncode == 0
    run(sys.executable, "runtimes.py", cwd=folder)
    return folder


def run_on_board(folder):
    run("mpy-cross", "core.py", cwd=folder)
    # MicroPython would prefer the source.
    (folder / "core.py").unlink()
    return run("micropython", "-X", "heapsize=16k", "board.py", cwd=folder)


def run_typescript(folder):
    # As in Vite's template.
    flags = "--strict --verbatimModuleSyntax --erasableSyntaxOnly --module esnext --moduleResolution bundler"
    run(NPM / "tsc", *flags.split(), "--skipLibCheck", "--outDir", "built", "game.ts", cwd=folder)
    (folder / "built" / "game.js").replace(folder / "compiled.mjs")
    return run("node", "compiled.mjs", cwd=folder)


def run_in_browser(folder):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    (folder / "index.html").write_text('<link rel="icon" href="data:,"><script type="module" src="app.mjs"></script>')
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, playwright.sync_playwright() as driver:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            tab = driver.chromium.launch(executable_path=chromium).new_page()
            with tab.expect_console_message() as message:
                tab.goto(f"http://127.0.0.1:{server.server_port}/")
            return message.value.text + "\n"
        finally:
            server.shutdown()


def run_on_host_and_uno(folder):
    printed = run_on_host("-std=c99", "main.c", cwd=folder)
    assert run_on_avr("-std=c99", "main.c", cwd=folder) == printed
    # It is the same program with a compact export.
    (compact := folder / "compact").mkdir()
    mmtree(["export", "classic/minimax", "--compact", "-o", "solver.h"], compact)
    assert run_on_avr("-std=c99", shutil.copy(folder / "main.c", compact), cwd=compact) == printed
    return printed


def test_no_example_is_left_out():
    assert EXAMPLES.keys() == {*RUNNERS, "runtimes.py", "worker.mjs", "mastermind.ino"}
    assert len(EXAMPLES) == len(re.findall("^```(c|cpp|js|ts|py|python)$", PAGE, re.M))


@pytest.mark.parametrize("name", RUNNERS)
def test_an_example_prints_what_its_comments_say(name, folder):
    printed = re.findall(r"  (?://|#) (.*\n)", EXAMPLES[name])
    assert printed and RUNNERS[name](folder) == "".join(printed)


def typed(keys):
    """A VCD file that sends keys to the UART, 0.1 s apart. The simulator stops at its last event."""
    head = "$timescale 1us $end\n$scope module logic $end\n$var wire 8 ! uar0_0 $end\n$enddefinitions $end\n"
    return head + "".join(f"#{step * 100_000}\nb{ord(key):08b} !\n" for step, key in enumerate(keys + "  ", 5))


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
    sources = [core / f"{name}.cpp" for name in ("main", "HardwareSerial", "HardwareSerial0", "Print", "abi")]
    run("avr-gcc", *flags, "-c", core / "wiring.c", core / "hooks.c", cwd=folder)
    objects = "mastermind.o", "wiring.o", "hooks.o"
    run("avr-g++", *cpp, *sources, *objects, "-Wl,--gc-sections", "-o", "sketch.elf", cwd=folder)
    assert avr_sizes("sketch.elf", folder)[1] < 256

    (folder / "keys.vcd").write_text(typed("1 0\n3,1\n01\n4 0\n"))
    printed = simulate("-i", "keys.vcd", "sketch.elf", cwd=folder).splitlines()
    assert printed == ["1122", "1344", "No secret fits", "1344", "3526", "1122"]
