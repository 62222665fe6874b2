"""What code that serves both the real and the virtual box is given."""

from collections.abc import Callable, Iterable
from typing import Protocol

# Goes through a list of names, and may show the progress.
Track = Callable[[list[str]], Iterable[str]]


class BoxFiles(Protocol):
    """A box's flash. `read` gives None only for a file that is not there."""

    def sizes(self, folder: str) -> dict[str, int]: ...

    def read(self, path: str) -> bytes | None: ...

    def replace(self, path: str, content: bytes) -> None: ...
