"""Run the real compilers, simulators and interpreters. A test skips where its tool is absent or incomplete."""

import re
import shutil
import subprocess
import tempfile
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

DRIVERS = Path(__file__).parent / "drivers"
RUNTIME = Path(str(files("mmtree_lookup")))
PORTS = RUNTIME / "ports"
# .ci/run puts the bundlers and a recent TypeScript here.
NPM = Path(__file__).parents[3] / ".tools/node_modules/.bin"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")

WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror"]
SANITIZERS = ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
UNO = ["-mmcu=atmega328p", "-Os"]

# For each tool, commands that use what the tests need of it and nothing of ours. They run among TRIAL_FILES.
TRIALS = {
    "node": [["node", "trial.mjs"]],
    "tsc": [["tsc", "--noEmit", "--target", "es2022", "trial.mts"]],
    "mpy-cross": [["mpy-cross", "trial.py", "-o", "compiled.mpy"]],
    "micropython": [["micropython", "trial.py"]],
    "simavr": [["avr-gcc", *UNO, "halt.c", "-o", "halt"], ["simavr", "-m", "atmega328p", "-f", "16000000", "halt"]],
    "qemu-aarch64": [["aarch64-linux-gnu-gcc", "-static", "trial.c", "-o", "arm"], ["qemu-aarch64", "arm"]],
}
TRIAL_FILES = {
    "trial.c": '#include <math.h>\n#include <stdio.h>\nint main(void) { return puts("") < 0; }\n',
    "fuzzer.c": "int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return 0; }\n",
    "halt.c": 'int main(void) { __asm__("cli\\nsleep"); }\n',
    "trial.mjs": "class A { #a = [atob(''), BigInt(1)].at(0); }\nnew A();\n",
    "trial.mts": "export const a = [1].at(0);\n",
    "trial.py": "import _thread, json\nfrom binascii import crc32\n",
}


def _run(command, cwd, stdin=""):
    texts = {"encoding": "utf-8", "errors": "replace"}
    return subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, timeout=300, **texts)


def skip_if_incomplete(tool, *arguments):
    """Skip if the tool also fails on a trivial input: it then lacks a part, such as a library or a sanitizer."""
    trials = TRIALS.get(tool, [])
    if tool == "micropython" and shutil.which("mpy-cross"):
        # Each release of MicroPython reads only the bytecode of its own compiler.
        trials = [*trials, *TRIALS["mpy-cross"], ["micropython", "-c", "import compiled"]]
    if re.search(r"(gcc|g\+\+|clang|clang\+\+)$", tool):
        flags = [flag for flag in arguments if re.match("-(fsanitize=|mmcu=|static$|xc|flto$)", flag)]
        if "-isystem" in arguments:
            flags += ["-isystem", arguments[arguments.index("-isystem") + 1], "-include", "Python.h"]
        if "-lsimavr" in arguments:
            flags += ["-include", "simavr/sim_elf.h"]
        source = "fuzzer.c" if any("fuzzer" in flag for flag in flags) else "trial.c"
        trials = [[tool, *flags, source, "-lm", "-o", "trial"]]
    elif "/" in tool:
        # A sanitizer can link, and still fail to start under a tracer or in a small address space.
        trials = [["gcc", *SANITIZERS, "trial.c", "-o", "trial"], ["./trial"]] if _is_sanitized(tool) else []
    if complaint := _first_failure(tuple(map(tuple, trials))):
        pytest.skip(complaint)


def _is_sanitized(program):
    return Path(program).stat().st_size < 2**26 and b"__asan_init" in Path(program).read_bytes()


@cache
def _first_failure(commands):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in TRIAL_FILES.items():
            Path(folder, name).write_text(text)
        for command in commands:
            if (command[0].startswith("./") or shutil.which(command[0])) and (done := _run(command, folder)).returncode:
                return f"`{' '.join(command)}` fails, so the tool is incomplete: {(done.stderr + done.stdout)[:300]}"
    return None


def run(tool, *arguments, cwd, succeeds=True, stdin=""):
    """The tool's standard output, then its standard error."""
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not on the PATH")
    command = [str(word) for word in (tool, *arguments)]
    done = _run(command, cwd, stdin)
    if done.returncode:
        skip_if_incomplete(*command)
    assert (done.returncode == 0) == succeeds, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout + done.stderr


def run_on_host(*arguments, cwd, compiler="gcc"):
    """Compile C sources under the sanitizers, and run them."""
    run(compiler, *WARNINGS, *SANITIZERS, "-I.", f"-I{PORTS}", *arguments, "-o", "program", cwd=cwd)
    return run(cwd / "program", cwd=cwd)


def run_on_avr(*arguments, cwd, chip="atmega328p"):
    """As `run_on_host`, on a simulated chip: by default, an Uno's."""
    flags = f"-mmcu={chip}", "-Os", *WARNINGS, "-I.", f"-I{PORTS}"
    run("avr-gcc", *flags, *arguments, DRIVERS / "uart.c", "-o", "avr.elf", cwd=cwd)
    return simulate("avr.elf", cwd=cwd, chip=chip)


def simulate(*arguments, cwd, chip="atmega328p"):
    """What the firmware wrote to its UART: simavr shows each line in green, and its line ends as dots."""
    log = run("simavr", "-m", chip, "-f", "16000000", *arguments, cwd=cwd)
    return "".join(line + "\n" for line in re.findall(r"\x1b\[32m(.*?)\.{1,2}\n", log))


def avr_sizes(binary, cwd):
    """Bytes of flash, and of static RAM."""
    text, data, bss = map(int, run("avr-size", binary, cwd=cwd).splitlines()[1].split()[:3])
    return text + data, data + bss
