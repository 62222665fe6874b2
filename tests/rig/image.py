"""A flash image, opened on the PC with littlefs. Write to it only while its Pico is off."""

import hashlib
from contextlib import contextmanager
from pathlib import PurePosixPath

from littlefs import LittleFS, LittleFSError, UserContext

from montybox.archive.box.log import BoxLog

BLOCK_BYTES = 4096
PICO_BLOCKS, PICO_W_BLOCKS = 352, 212


def _pointer_bytes(index):
    """A block starts with a pointer back for each power of two that divides its index."""
    return 4 * (index & -index).bit_length()


class Image:
    """Offers the calls of `BoxFiles`, so that the product's own code can collect from it."""

    def __init__(self, path):
        self.path = path

    @contextmanager
    def mounted(self):
        before = self.path.read_bytes()
        flash = UserContext(len(before))
        flash.buffer[:] = before
        geometry = {"block_size": BLOCK_BYTES, "block_count": len(before) // BLOCK_BYTES}
        littlefs = LittleFS(flash, mount=False, read_size=32, prog_size=256, cache_size=1024, **geometry)
        if before.count(0xFF) == len(before):
            littlefs.format()
        littlefs.mount()
        yield littlefs
        if flash.buffer != before:
            self.path.write_bytes(flash.buffer)

    def free_bytes(self):
        with self.mounted() as littlefs:
            return (littlefs.block_count - littlefs.used_block_count) * BLOCK_BYTES

    def sizes(self, folder):
        with self.mounted() as littlefs:
            try:
                return {
                    file.name: file.size for file in littlefs.scandir(folder) if file.type == file.TYPE_REG
                }
            except LittleFSError:
                return {}

    def read(self, path):
        with self.mounted() as littlefs:
            try:
                with littlefs.open(path, "rb") as file:
                    return file.read()
            except FileNotFoundError:
                return None

    def digest(self, path):
        return hashlib.sha256(self.read(path)).digest()

    def remove(self, path):
        with self.mounted() as littlefs:
            littlefs.remove(path, recursive=True)

    def kill_block(self, path, index):
        """Erase a file's block, counted from its start. False for a file so small that it has none."""
        content, flash = self.read(path), bytearray(self.path.read_bytes())
        start = sum(BLOCK_BYTES - _pointer_bytes(earlier) for earlier in range(index))
        text = content[start : start + BLOCK_BYTES - _pointer_bytes(index)]
        # Appending leaves older copies of a block behind, and none of them holds the whole text.
        places = [
            at
            for at in range(0, len(flash), BLOCK_BYTES)
            if flash.startswith(text, at + _pointer_bytes(index))
        ]
        for at in places if text else ():
            flash[at : at + BLOCK_BYTES] = b"\xff" * BLOCK_BYTES
        self.path.write_bytes(flash)
        return bool(text and places)

    def replace(self, path, content):
        with self.mounted() as littlefs:
            if "/" in path:
                littlefs.makedirs(str(PurePosixPath(path).parent), exist_ok=True)
            with littlefs.open(path, "wb") as file:
                file.write(content)

    def everything(self):
        contents = {}
        with self.mounted() as littlefs:
            for folder, _, names in littlefs.walk("/"):
                for name in names:
                    with littlefs.open(f"{folder}/{name}", "rb") as file:
                        contents[f"{folder}/{name}".lstrip("/")] = file.read()
        return contents

    def rounds(self):
        log = BoxLog(self)
        segments = list(map(log.segment, log.files))
        assert not any(segment.damaged for segment in segments)
        return [played for segment in segments for played in segment.rounds]
