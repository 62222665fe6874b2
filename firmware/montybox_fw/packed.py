"""Imports the firmware from one file. `montybox flash` installs this as the package's __init__.

littlefs gives every file at least a 4 kB block and every folder two. Packed, the firmware takes a third of
the blocks, which leaves room for tens of thousands more rounds.
"""

import gc
import io
import json
from binascii import crc32

import vfs

MOUNT = "/~fw"  # It is short, since every module keeps its whole path on the heap.
# Untidied, each module lands beyond the last one's scraps, and free memory ends up in small pieces. But to
# tidy before every one would add a third of a second to the start.
TIDY_AFTER_BYTES = 6000


class Pack:
    """A read-only file system.

    The pack is a line of JSON with each module's start and length, then the modules.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._untidied_bytes = 0
        with open(path, "rb") as pack:
            self._places = {_number_of(name): tuple(at) for name, at in json.loads(pack.readline()).items()}
            self._start = pack.tell()

    def mount(self, _read_only: bool, _format: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def ilistdir(self, _folder: str) -> object:
        return iter(())  # Tools that copy the whole board find the pack itself.

    def stat(self, path: str) -> tuple[int, ...]:
        if self._has(path):
            return (0x8000,) + (0,) * 9  # a file
        if path == "/" or self._has(path + "/__init__.mpy") or self._has(path + "/__init__.py"):
            return (0x4000,) + (0,) * 9  # a folder
        raise OSError(2)

    def open(self, path: str, _mode: str) -> io.BytesIO:
        start, length = self._places[_number_of(path)]
        self._untidied_bytes += length
        if self._untidied_bytes > TIDY_AFTER_BYTES:
            self._untidied_bytes = length
            gc.collect()
        with open(self._path, "rb") as pack:
            pack.seek(self._start + start)
            return io.BytesIO(pack.read(length))

    def _has(self, path: str) -> bool:
        return _number_of(path) in self._places


def _number_of(path: str) -> int:
    """The paths themselves would take 2 kB of the heap, and a number of 30 bits takes none."""
    return int(crc32(path.encode())) >> 2


# A package's __path__ says where its modules are looked for.
vfs.mount(Pack(globals()["__path__"] + "/modules.pack"), MOUNT)
globals()["__path__"] = MOUNT
