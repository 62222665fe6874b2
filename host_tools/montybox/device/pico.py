"""A Pico at the end of a serial port, through mpremote. Every wait has a time-out."""

import ast
import hashlib
import io
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from montybox.device.feed import FeedReader, Status
from montybox.device.ports import INSTALL_MICROPYTHON, NoBoard, why_unopened
from montybox.errors import InputError, MontyboxError

HANDOVER_S = 2  # `watch` lets go of the port within this time.
CHUNK_BYTES = 1024
SOFT_RESET = b"\x04"
FULL_DISK = "OSError: 28"
_EXISTS = """
import os
try:
    os.stat({!r})
    print("there")
except OSError as error:
    if error.errno != 2:
        raise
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


class LinkLost(MontyboxError):
    """The board stopped answering, and may be in any state."""


class BoardError(MontyboxError):
    """The board answered, with an exception."""


def patience_s() -> float:
    text = os.environ.get("MONTYBOX_TIMEOUT", "10")
    with suppress(ValueError):
        if 0 < float(text) <= 3600:
            return float(text)
    raise InputError(f"MONTYBOX_TIMEOUT must be a number of seconds up to 3600, not {text}.")


class Pico:
    def __init__(self, port: str, wait_s: float = HANDOVER_S) -> None:
        self.port = port
        self._patience_s = patience_s()
        deadline = time.monotonic() + wait_s
        while True:
            try:
                self._transport = SerialTransport(port, timeout=self._patience_s)
                break
            except (TransportError, ValueError, re.error):
                reason = why_unopened(port)
                if isinstance(reason, NoBoard) or time.monotonic() >= deadline:
                    raise reason from None
                time.sleep(0.1)
        self._transport.serial.write_timeout = self._patience_s
        self._feed = FeedReader()

    def close(self) -> None:
        with suppress(OSError):
            self._transport.serial.close()

    def stop(self) -> None:
        """Stop the running program, and leave its variables."""
        for _ in range(2):  # The first Ctrl-C can be lost in a board that is just starting.
            with suppress(LinkLost), self._talking():
                self._transport.enter_raw_repl(soft_reset=False, timeout_overall=self._patience_s / 2)
                return
        raise LinkLost(
            f"{self.port} does not answer as MicroPython does. Unplug the box, plug it in and try again. "
            f"If it stays silent, it may have no MicroPython. {INSTALL_MICROPYTHON}"
        )

    def forget(self) -> None:
        """Clear whatever the stopped program left in memory, its timers included."""
        try:
            with self._talking():
                self._transport.enter_raw_repl(soft_reset=True, timeout_overall=self._patience_s)
        except LinkLost:
            self.stop()  # Someone's boot.py, which runs even now, may never end.

    def start(self) -> None:
        """Run main.py. Unlike a hard reset, this keeps the clock and the USB connection."""
        with self._talking():
            self._transport.exit_raw_repl()
            self._transport.read_until(1, b">>> ", timeout_overall=self._patience_s)
            self._transport.serial.write(SOFT_RESET)
            self._transport.read_until(1, b"soft reboot\r\n", timeout_overall=self._patience_s)

    def poll_status(self) -> Status | None:
        """Ask the running game how it stands, and return its latest answer, if one has come."""
        with self._talking():
            return self._feed.poll(self._transport.serial)

    def run(self, code: str) -> bytes:
        with self._talking():
            printed, error = self._transport.exec_raw(code, timeout=self._patience_s)
        if error:
            last_line = error.decode(errors="replace").strip().splitlines()[-1]
            if last_line == FULL_DISK:
                raise BoardError("The box's flash is full. Remove any files that are not Montybox's.")
            raise BoardError(f"The box reported {last_line}. Run `montybox flash` to repair its firmware.")
        return bytes(printed)

    def ask(self, expression: str) -> Any:
        printed = self.run(f"print(repr({expression}))")
        with self._talking():
            return ast.literal_eval(printed.decode().strip())

    def exists(self, path: str) -> bool:
        # Not fs_exists, which takes an error of the port for a missing file.
        return b"there" in self.run(_EXISTS.format(path))

    def sizes(self, folder: str) -> dict[str, int]:
        if not self.exists(folder):
            return {}
        with self._talking():
            entries = self._transport.fs_listdir(folder)
        return {entry.name: entry.st_size for entry in entries if not stat.S_ISDIR(entry.st_mode)}

    def digest(self, path: str) -> bytes:
        with self._talking():
            return bytes(self._transport.fs_hashfile(path, "sha256", CHUNK_BYTES))

    def read(self, path: str) -> bytes | None:
        if not self.exists(path):
            return None
        with self._talking():
            content = bytes(self._transport.fs_readfile(path, 4 * CHUNK_BYTES))
        self._verify(path, content)
        return content

    def write(self, path: str, content: bytes) -> None:
        # Not fs_writefile, which reports a full disk as it does a lost link.
        self.run(f"f = open({path!r}, 'wb')")
        for start in range(0, len(content), CHUNK_BYTES):
            self.run(f"f.write({content[start : start + CHUNK_BYTES]!r})")
        self.run("f.close()")
        self._verify(path, content)

    def replace(self, path: str, content: bytes) -> None:
        self.write(path + ".new", content)
        self.rename(path + ".new", path)

    def rename(self, old: str, new: str) -> None:
        self.run(f"import os; os.rename({old!r}, {new!r})")

    def make_folder(self, path: str) -> None:
        if not self.exists(path):
            self.run(f"import os; os.mkdir({path!r})")

    def remove(self, path: str) -> None:
        """A file, or a folder with all that is in it, if it is there."""
        if self.exists(path):
            self.run(f"{_REMOVE}\nremove({path!r})")

    def _verify(self, path: str, content: bytes) -> None:
        if self.digest(path) != hashlib.sha256(content).digest():
            raise BoardError(
                f"{path} differs between the box and this computer. Try again, with another cable."
            )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints whatever it did not expect.
                yield
        except MontyboxError:
            raise
        except Exception as error:  # A dying link raises anything from termios.error to SyntaxError.
            raise LinkLost(
                f"The box on {self.port} stopped answering. No play is lost. "
                "Unplug it and plug it in again to start the game, then repeat the command."
            ) from error
