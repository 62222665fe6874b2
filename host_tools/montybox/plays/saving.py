"""Write a file whole or not at all, so that a failure never costs the one that was there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from montybox.errors import MontyboxError


@contextmanager
def replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    draft = path.with_name(f".montybox-{os.getpid()}.part")
    try:
        try:
            # A file name that is not valid Unicode can reach the page as a label.
            with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MontyboxError(
            f"Cannot save {path}: {error.strerror}. Close it if it is open, or choose another name."
        ) from error
