"""Only one command at a time may use a box's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from montybox.errors import MontyboxError


@contextmanager
def claim(folder: Path, sign: str) -> Iterator[Path]:
    """A second command that wants it is refused with the words of `sign`."""
    folder.mkdir(parents=True, exist_ok=True)
    lock, board = FileLock(folder / "in-use.lock", blocking=False), folder / "address.txt"
    try:
        lock.acquire()
    except Timeout:
        raise MontyboxError(board.read_text("utf-8")) from None
    try:
        board.write_text(sign, "utf-8")
        yield folder
    finally:
        lock.release()
