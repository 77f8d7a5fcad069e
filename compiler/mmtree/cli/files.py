"""What `verify`, `export`, `import` and `analyze` say on standard error."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..progress import reporting_to
from ..tree import Tree
from .output import note
from .progress import ProgressLine


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show how far each stage of the work has come, if it takes a while."""
    with closing(ProgressLine()) as line, reporting_to(line):
        yield


def note_kept(kept: Tree, tree: Tree, path: str | None) -> None:
    note(f"note: {path} is left as it was: its tree, of {kept.total:,} guesses, is better than {tree.label}")
