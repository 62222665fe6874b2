"""A flash image, opened on the PC with littlefs. Write to it only while its Pico is off."""

from contextlib import contextmanager
from pathlib import PurePosixPath

from littlefs import LittleFS, LittleFSError, UserContext

from montybox.plays.collect import segment_sizes
from montybox.plays.logfile import read_segment

BLOCK_BYTES = 4096
PICO_BLOCKS, PICO_W_BLOCKS = 352, 212


class Image:
    """Offers the three calls of `BoxFiles`, so that the product's own code can collect from it."""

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
        segments = [read_segment(path, self.read(path)) for path in segment_sizes(self)]
        assert not any(segment.damaged for segment in segments)
        return [played for segment in segments for played in segment.rounds]
