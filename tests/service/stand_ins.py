"""Jobs for the tests of the pool. Each process of a pool imports this file, so it imports little."""

import os
import time
from pathlib import Path


def spin():
    while True:
        pass


def die():
    os._exit(1)


def draw_until_the_gate_opens(tree, history, *view):
    """Stands in for a picture, and leaves its process's id beside the gate."""
    gate = Path(history[0])
    while not gate.exists():
        gate.with_name(str(os.getpid())).touch()
        time.sleep(0.01)
    return "{}"
