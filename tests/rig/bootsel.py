"""A folder that stands for a Pico's BOOTSEL drive, made-up UF2 files, and a server for them on loopback."""

import struct
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

RP2040, RP2350, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF57


def make_uf2(board="Pico", family=RP2040, program="MicroPython v1.26.1"):
    """It has a real file's framing and names, and no program."""
    payload = bytes(250) + f"{program} on 2025-09-11; Raspberry Pi {board} with RP2".encode() + bytes(40_000)
    pieces = [payload[start : start + 256] for start in range(0, len(payload), 256)]
    blocks = [(0, 2, ABSOLUTE, b"")] * (family == RP2350)
    blocks += [(number, len(pieces), family, piece) for number, piece in enumerate(pieces)]
    return b"".join(
        struct.pack(
            "<8I476sI", 0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + 256 * block[0], 256, *block, 0x0AB16F30
        )
        for block in blocks
    )


@contextmanager
def bootsel_drive(folder, on_install=lambda: None, name="RPI-RP2"):
    """`on_install` is called once a file has been copied there, as a Pico then restarts."""
    folder.mkdir(parents=True)
    (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {name}\n")
    removed = threading.Event()

    def watch():
        while not removed.wait(0.05):
            if any(folder.glob("*.uf2")):
                return on_install()
        return None

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield folder
    finally:
        removed.set()
        watcher.join()


@contextmanager
def serving(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
