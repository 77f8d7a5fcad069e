"""Jobs for the tests of the pool. Each process of a pool imports this file, so it imports little."""

import os
import subprocess
import sys
import time
from pathlib import Path


def spin():
    while True:
        pass


def die():
    os._exit(1)


def draw_until_the_gate_opens(tree, history, *view):
    """Stands in for a picture: it runs a program, as Graphviz is run, and leaves that program's id beside the gate."""
    gate = Path(history[0])
    if not gate.exists():
        with subprocess.Popen([sys.executable, "-Sc", "import time; time.sleep(600)"]) as program:
            gate.with_name(str(program.pid)).touch()
            while not gate.exists():
                time.sleep(0.01)
            program.kill()
    return "{}"
