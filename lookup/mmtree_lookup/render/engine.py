"""Run Graphviz: the system's `dot` if there is one, else the one inside pygraphviz."""

import html
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

from .shapes import printable

WAYS_TO_GET_ONE = (
    'run `pip install ".[render]"` in the mmtree folder, or put `dot` on the PATH '
    "(`apt install graphviz`, `brew install graphviz`, `winget install graphviz`)"
)
# pygraphviz holds the GIL and is not thread-safe. In a process of its own it blocks no thread, and Ctrl-C stops it.
PYGRAPHVIZ = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""
PDF_DATE = re.compile(rb"/(Creation|Mod)Date \(D:[^)]*\)")


class GraphvizError(OSError):
    """Graphviz is needed, and is missing or does not work."""


def literal(text: str) -> str:
    """Graphviz reads backslashes, entities and a string in angle brackets as markup."""
    return html.escape(printable(text)).replace("\\", "\\\\")


def run_dot(source: str, format: str) -> bytes:
    """What `dot -Tformat` makes of the source. The same source gives the same bytes."""
    if dot := shutil.which("dot"):
        command = [dot, f"-T{format}"]
    elif find_spec("pygraphviz"):
        command = [sys.executable, "-P", "-c", PYGRAPHVIZ, format]
    else:
        raise GraphvizError(f"this picture needs Graphviz: {WAYS_TO_GET_ONE}")
    # A new Graphviz compresses a PDF's date, but takes it from this variable. An old one writes the time in the clear,
    # at a length that depends on the zone.
    undated = os.environ | {"SOURCE_DATE_EPOCH": "0", "TZ": "UTC0"}
    done = subprocess.run(command, input=source.encode(), capture_output=True, env=undated)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_line if last_line and done.returncode > 0 else f"exit status {done.returncode}"
        raise GraphvizError(f"Graphviz failed ({cause})\nTo get one that works, {WAYS_TO_GET_ONE}")
    # Spaces keep the file's offsets true.
    return PDF_DATE.sub(lambda date: b" " * len(date[0]), done.stdout) if format == "pdf" else done.stdout
