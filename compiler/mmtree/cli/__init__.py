"""The `mmtree` command: one small module a verb, each with a function `command`."""

import gc


def main() -> None:
    # Imports make many objects and no garbage. Collecting among them would take a tenth of a short command.
    gc.disable()
    try:
        from .app import run

        run()
    except KeyboardInterrupt:
        # Typer does this for a command that runs, but not for one that is still being imported.
        raise SystemExit(130) from None
