"""Write a file so that a kill or a full disk leaves the earlier one whole."""

import os
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], chunks: Iterable[bytes]) -> None:
    target = Path(path).resolve()
    draft = target.with_name(f".mmtree-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
