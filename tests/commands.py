"""Run `mmtree` in a process of its own, without paying each time to start Python and its libraries."""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# None of mmtree is among them, so each command still imports all that it needs, in its own order.
LIBRARIES = ["graphviz", "msgpack", "numpy", "rich.console", "sqlite_utils", "typer", __name__]


def mmtree(arguments, cwd, stdin="", env=None):
    """As `subprocess.run`. Python reads some variables as it starts, so with an `env` it is started afresh."""
    command = [sys.executable, "-m", "mmtree", *map(str, arguments)]
    if env or os.name != "posix":
        options = {"capture_output": True, "encoding": "utf-8", "env": os.environ | (env or {})}
        return subprocess.run(command, cwd=cwd, input=stdin, **options)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(LIBRARIES)
    (reads, typing), (output, prints), (errors, complains) = (context.Pipe(duplex=False) for _ in range(3))
    process = context.Process(target=_main, args=(command[2:], cwd, dict(os.environ), [reads, prints, complains]))
    with reads, prints, complains:
        process.start()
    with ThreadPoolExecutor() as threads:
        try:
            threads.submit(_write, typing, stdin)
            texts = list(threads.map(_read, [output, errors]))
            process.join()
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.exitcode, *texts)


def _main(arguments, cwd, environment, pipes):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, pipe in enumerate(pipes):
        with pipe:
            os.dup2(pipe.fileno(), number)
    sys.argv = arguments
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
    try:
        runpy.run_module("mmtree", run_name="__main__", alter_sys=True)
    finally:
        atexit._run_exitfuncs()


def _write(pipe, text):
    with suppress(BrokenPipeError), pipe, open(pipe.fileno(), "w", encoding="utf-8", closefd=False) as file:
        file.write(text)


def _read(pipe):
    with pipe, open(pipe.fileno(), encoding="utf-8", closefd=False) as file:
        return file.read()
