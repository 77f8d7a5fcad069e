"""Run the real compilers, simulators and interpreters. A test skips where its tool is absent."""

import re
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

DRIVERS = Path(__file__).parent / "drivers"
RUNTIME = Path(str(files("mmtree_lookup")))
PORTS = RUNTIME / "ports"

WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"]
SANITIZERS = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
UNO = ["-mmcu=atmega328p", "-Os"]


def run(tool, *arguments, cwd, succeeds=True, stdin=""):
    """The tool's standard output, then its standard error."""
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on the PATH")
    command = [str(word) for word in (tool, *arguments)]
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, text=True, timeout=300)
    assert (done.returncode == 0) == succeeds, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout + done.stderr


def run_on_host(*arguments, cwd, compiler="gcc"):
    """Compile C sources under the sanitizers, and run them."""
    run(compiler, *WARNINGS, *SANITIZERS, "-I.", f"-I{PORTS}", *arguments, "-o", "program", cwd=cwd)
    return run(cwd / "program", cwd=cwd)


def run_on_uno(*arguments, cwd):
    """As `run_on_host`, on a simulated ATmega328P."""
    run("avr-gcc", *UNO, *WARNINGS, "-I.", f"-I{PORTS}", *arguments, DRIVERS / "uart.c", "-o", "uno.elf", cwd=cwd)
    return simulate("uno.elf", cwd=cwd)


def simulate(*arguments, cwd):
    """What the firmware wrote to its UART: simavr shows each line in green, and its line ends as dots."""
    log = run("simavr", "-m", "atmega328p", "-f", "16000000", *arguments, cwd=cwd)
    return "".join(line + "\n" for line in re.findall(r"\x1b\[32m(.*?)\.{1,2}\n", log))


def avr_sizes(binary, cwd):
    """Bytes of flash, and of static RAM."""
    text, data, bss = map(int, run("avr-size", binary, cwd=cwd).splitlines()[1].split()[:3])
    return text + data, data + bss
