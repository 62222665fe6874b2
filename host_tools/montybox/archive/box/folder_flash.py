"""A folder on the PC that stands in for a box's flash."""

import hashlib
import shutil
import stat
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any


def as_ilistdir(sizes: dict[str, int]) -> list[tuple[str, int, int, int]]:
    """A folder's files as littlefs lists them: by name, with a mode, an inode and the size."""
    return [(name, stat.S_IFREG, 0, size) for name, size in sorted(sizes.items())]


class FolderFlash:
    """The same calls as a Pico's files offer, so that one piece of code reads both."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def sizes(self, folder: str) -> dict[str, int]:
        return {file.name: file.stat().st_size for file in self._path(folder).glob("*") if file.is_file()}

    def read(self, path: str) -> bytes | None:
        return self._path(path).read_bytes() if self._path(path).is_file() else None

    def digest(self, path: str) -> bytes | None:
        content = self.read(path)
        return None if content is None else hashlib.sha256(content).digest()

    def replace(self, path: str, content: bytes) -> None:
        self._path(path).parent.mkdir(exist_ok=True)
        self._path(path + ".new").write_bytes(content)
        self._path(path + ".new").replace(self._path(path))

    def open(self, path: str, mode: str) -> IO[Any]:
        return self._path(path).open(mode)

    def os_module(self) -> SimpleNamespace:
        """What the firmware uses of MicroPython's `os`."""
        return SimpleNamespace(
            ilistdir=lambda folder: as_ilistdir(self.sizes(folder)),
            stat=lambda path: self._path(path).stat(),
            statvfs=self._statvfs,
            mkdir=lambda folder: self._path(folder).mkdir(),
            rename=lambda old, new: self._path(old).replace(self._path(new)),
            remove=lambda path: self._path(path).unlink(),
        )

    def _statvfs(self, path: str) -> tuple[int, ...]:
        """The two sizes of a block, and then how many blocks there are and how many are free."""
        usage = shutil.disk_usage(self._path(path))
        return 1, 1, usage.total, usage.free

    def _path(self, path: str) -> Path:
        self.root.mkdir(parents=True, exist_ok=True)  # even if someone deletes it during play
        return self.root / path.lstrip("/")
