"""Results go to standard output, which a pipe gets as a terminal does, and notes to standard error."""

import sys
from collections.abc import Sequence


def note(line: str) -> None:
    print(line, file=sys.stderr)


def print_json(value: object) -> None:
    # A lookup without --json should not wait for it.
    import json

    print(json.dumps(value))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        print("  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())
