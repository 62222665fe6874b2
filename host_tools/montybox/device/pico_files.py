"""The files on a Pico whose program is stopped. Whatever is copied either way is checked by its SHA-256.

mpremote has calls for this, but they take an error of the port for a missing file, and a full disk for a
lost link. So these run a few lines of their own on the board.
"""

import hashlib
from collections.abc import Iterator
from posixpath import dirname

from montybox.archive.box.files import Track, Unreadable
from montybox.device.pico import BoardError, Pico
from montybox.languages.messages import lazy_gettext

CHUNK_BYTES = 1024
_FOLDER_BIT = 0x4000  # in the mode that os.stat and os.ilistdir give
# The errors 2 and 20 say that there is no such file, and that a folder on its path is a file.
_KIND = """
import os
try:
    print("folder" if os.stat({!r})[0] & 0x4000 else "file")
except OSError as error:
    if error.errno not in (2, 20):
        raise
"""
_DIGEST = """
import hashlib
def digest(path):
    total = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while piece := file.read(1024):
                total.update(piece)
    except OSError:
        return None
    return total.digest()
"""
# littlefs starts a block's text at a multiple of four bytes, so steps of four lose nothing that can be read.
_SALVAGE = """
def salvage(path, start, length):
    try:
        with open(path, "rb") as file:
            file.seek(start)
            return file.read(length)
    except OSError:
        if length == 4:
            return b"\\n" * 4
        return b"".join(salvage(path, start + at, 4) for at in range(0, length, 4))
"""
_REMOVE = """
import os
def remove(path):
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
"""


class PicoFiles:
    def __init__(self, pico: Pico) -> None:
        self._pico = pico

    def exists(self, path: str) -> bool:
        return self._kind(path) != ""

    def is_file(self, path: str) -> bool:
        return self._kind(path) == "file"

    def is_folder(self, path: str) -> bool:
        return self._kind(path) == "folder"

    def sizes(self, folder: str) -> dict[str, int]:
        """The size of each file in a folder, by its name."""
        return {name: size for name, size in self._entries(folder) if size is not None}

    def walk(self, folder: str = "") -> Iterator[str]:
        """The path of every file in a folder, or in a folder within it."""
        for name, size in self._entries(folder or "/"):
            path = f"{folder}/{name}".lstrip("/")
            if size is None:
                yield from self.walk(path)
            else:
                yield path

    def digest(self, path: str) -> bytes | None:
        """The SHA-256 of a file, or None if it cannot be read whole."""
        digest: bytes | None = self._pico.ask(f"digest({path!r})", first=_DIGEST)
        return digest

    def with_dead_blocks(self) -> list[str]:
        """The path of every file that cannot be read whole. While there is one, littlefs writes nothing."""
        return [path for path in self.walk() if self.digest(path) is None]

    def read(self, path: str) -> bytes | None:
        if not self.is_file(path):
            return None
        digest = self.digest(path)
        size = self._pico.ask(f"os.stat({path!r})[6]", first="import os")
        step = 4 * CHUNK_BYTES if digest else CHUNK_BYTES  # Reading round a dead block is slow.
        self._pico.run(_SALVAGE)
        pieces = [self._pico.ask(f"salvage({path!r}, {start}, {step})") for start in range(0, size, step)]
        content = b"".join(pieces)
        if not digest:
            raise Unreadable(path, content)
        _verify(path, content, digest)
        return content

    def write(self, path: str, content: bytes, track: Track = iter) -> None:
        self._pico.run(f"f = open({path!r}, 'wb')")
        for start in track(list(range(0, len(content), CHUNK_BYTES))):
            self._pico.run(f"f.write({content[start : start + CHUNK_BYTES]!r})")
        self._pico.run("f.close()")
        _verify(path, content, self.digest(path))

    def replace(self, path: str, content: bytes) -> None:
        """Write aside and rename, so that a power cut leaves the old file or the new."""
        if dirname(path):
            self.make_folder(dirname(path))
        self.write(path + ".new", content)
        self.rename(path + ".new", path)

    def rename(self, old: str, new: str) -> None:
        self._pico.run(f"import os; os.rename({old!r}, {new!r})")

    def make_folder(self, path: str) -> None:
        if not self.exists(path):
            self._pico.run(f"import os; os.mkdir({path!r})")

    def remove(self, path: str) -> None:
        """A file, or a folder with all that is in it, if it is there."""
        if self.exists(path):
            self._pico.run(f"{_REMOVE}\nremove({path!r})")

    def _kind(self, path: str) -> str:
        """The word "file" or "folder", or "" if nothing is there."""
        return self._pico.run(_KIND.format(path)).decode(errors="replace").strip()

    def _entries(self, folder: str) -> list[tuple[str, int | None]]:
        """Names and sizes. A folder has no size."""
        if not self.is_folder(folder):
            return []
        entries: list[tuple[str, int | None]] = []
        for name, mode, *more in self._pico.ask_each(f"os.ilistdir({folder!r})", first="import os"):
            if mode & _FOLDER_BIT:
                entries.append((name, None))
            else:
                _inode, size = more
                entries.append((name, size))
        return entries


def _verify(path: str, content: bytes, digest: bytes | None) -> None:
    if digest != hashlib.sha256(content).digest():
        raise BoardError(
            lazy_gettext(
                "{path} differs between the box and this computer. Try again, with another cable.", path=path
            )
        )
