"""The `mmtree` command: one small module a verb, each with a function `command`."""

import gc


def main() -> None:
    # Imports make many objects and no garbage. Collecting among them would take a tenth of a short command.
    gc.disable()
    from .app import run

    run()
