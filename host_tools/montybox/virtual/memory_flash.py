"""A box's flash held in memory, so that hundreds can run at once."""

import io
from collections.abc import Callable
from functools import partial
from posixpath import basename, dirname
from types import SimpleNamespace
from typing import IO, Any

from montybox.archive.box.folder_flash import FolderFlash, as_ilistdir

CAPACITY = 2**20


class MemoryFlash(FolderFlash):
    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}

    def sizes(self, folder: str) -> dict[str, int]:
        return {
            basename(path): len(content) for path, content in self._files.items() if dirname(path) == folder
        }

    def read(self, path: str) -> bytes | None:
        return self._files.get(path)

    def replace(self, path: str, content: bytes) -> None:
        self._files[path] = content

    def open(self, path: str, mode: str) -> IO[Any]:
        if mode == "rb":
            return io.BytesIO(self._content(path))
        start = self._files.get(path, b"") if mode == "ab" else b""
        return _Writer(start, partial(self.replace, path))

    def os_module(self) -> SimpleNamespace:
        """What the firmware uses of MicroPython's `os`. A folder is only a part of its files' paths."""
        return SimpleNamespace(
            ilistdir=lambda folder: as_ilistdir(self.sizes(folder)),
            stat=self._stat,
            statvfs=self._statvfs,
            mkdir=lambda _folder: None,
            rename=lambda old, new: self.replace(new, self._remove(old)),
            remove=self._remove,
        )

    def _stat(self, path: str) -> tuple[int, ...]:
        """The firmware reads only the size, which comes seventh."""
        return (0, 0, 0, 0, 0, 0, len(self._content(path)))

    def _statvfs(self, _path: str) -> tuple[int, ...]:
        """The size of a block, twice, then how many there are, and how many are free."""
        used = sum(len(content) for content in self._files.values())
        return (1, 1, CAPACITY, CAPACITY - used)

    def _remove(self, path: str) -> bytes:
        content = self._content(path)
        del self._files[path]
        return content

    def _content(self, path: str) -> bytes:
        if path not in self._files:
            raise FileNotFoundError(path)
        return self._files[path]


class _Writer(io.BytesIO):
    """A file that is open for writing, after `start`. It hands all that it holds to `save` at each write."""

    def __init__(self, start: bytes, save: Callable[[bytes], None]) -> None:
        super().__init__(start)
        self.seek(0, io.SEEK_END)
        self._save = save

    def write(self, content: Any) -> int:
        written = super().write(content)
        self._save(self.getvalue())
        return written
