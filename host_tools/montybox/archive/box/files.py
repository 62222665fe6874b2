"""The files of a box, as the code that serves both the real and the virtual box sees them."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext

# Goes through the steps of a long job, and may show the progress.
Track = Callable[[list[Any]], Iterable[Any]]


class Unreadable(MontyboxError):
    """A file has a dead block. `salvaged` is what can still be read, with newlines in place of the rest."""

    def __init__(self, path: str, salvaged: bytes) -> None:
        super().__init__(
            lazy_gettext("A block of the box's flash has failed, in {path}.", path=path),
            "Run `montybox flash`.",
        )
        self.salvaged = salvaged


class BoxFiles(Protocol):
    """A box's flash."""

    def sizes(self, folder: str) -> dict[str, int]:
        """The size in bytes of each file in a folder, by name."""

    def read(self, path: str) -> bytes | None:
        """None only for a file that is not there. It may raise Unreadable."""

    def digest(self, path: str) -> bytes | None:
        """The SHA-256 of a file, or None if it cannot be read whole."""

    def replace(self, path: str, content: bytes) -> None:
        """Write a whole file, so that a power cut leaves either the old one or the new."""


def too_new(file_name: str) -> MontyboxError:
    return MontyboxError(
        lazy_gettext(
            "The box's {name} is from a newer Montybox, and is untouched. Upgrade Montybox.", name=file_name
        )
    )


def salvage(files: BoxFiles, path: str) -> bytes | None:
    """A file, or as much of it as a dead block has left."""
    try:
        return files.read(path)
    except Unreadable as damage:
        return damage.salvaged
