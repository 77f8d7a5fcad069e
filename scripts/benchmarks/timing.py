"""Timing whole commands, for the benchmarks of builds and searches."""

import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from mmtree.kernel import kernel_name


class Run(NamedTuple):
    seconds: float
    megabytes: float = 0
    output: str = ""
    cpu_seconds: float = 0

    @property
    def figures(self) -> Any:
        return json.loads(self.output)


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    cpu = model[1] if model else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, {kernel_name()} kernel, Python {platform.python_version()}"


def run(*command: object, folder: str | None = None) -> Run:
    """Memory comes from GNU time, since a child of this process would start from this one's peak."""
    with tempfile.TemporaryDirectory() as scratch:
        usage = Path(scratch, "usage")
        start = time.perf_counter()
        words = ["time", "-f", "%M %U %S", "-o", str(usage), *map(str, command)]
        done = subprocess.run(words, cwd=folder or scratch, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{' '.join(words[5:])} failed: {done.stderr}")
        kilobytes, user, system = map(float, usage.read_text().split())
        return Run(seconds, kilobytes / 1024, done.stdout, user + system)


def run_mmtree(*arguments: object) -> Run:
    return run(sys.executable, "-m", "mmtree", *arguments, "--json")


def run_build(flags: str) -> Run:
    return run_mmtree("build", *flags.split(), "--jobs", 1)


def run_mmstrat(binary: Path, rules: str, strategy: str) -> Run:
    return run(binary.resolve(), "-r", rules, "-s", strategy, "-S", "-q", "-mt", 1)


def medians(cases: Mapping[str, Callable[[], Run]], runs: int) -> dict[str, Run]:
    """The cases take turns, so that a busy moment slows them alike."""
    rounds = [{name: case() for name, case in cases.items()} for _ in range(runs)]
    return {
        name: rounds[0][name]._replace(
            seconds=statistics.median(each[name].seconds for each in rounds),
            cpu_seconds=statistics.median(each[name].cpu_seconds for each in rounds),
        )
        for name in cases
    }


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))
