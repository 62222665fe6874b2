"""The virtual box: the unmodified firmware, running on CPython with a fake Pico under it."""

import builtins
import os
import re
import time
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any

from montybox.plays.archive import ID_LETTERS, VIRTUAL, Stored, open_archive
from montybox.plays.collect import collect
from montybox.virtual.circuit import Circuit, machine_module, time_module
from montybox.virtual.folder import FolderFlash
from montybox.virtual.panel import Panel
from montybox_fw.app import STEP_MS, App

ID_FILE = "box-id.txt"


def folder_for(db: Path) -> Path:
    """Each archive has a virtual box of its own, whose flash lies beside it."""
    return db.with_name(f"{db.name}-virtual-box")


class VirtualBox(Panel):
    def __init__(
        self,
        folder: Path,
        source: str = VIRTUAL,
        step_ms: int = STEP_MS,
        urandom: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.files = FolderFlash(folder)
        if not re.fullmatch(rb"[0-9a-f]{16}\s*", self.files.read(ID_FILE) or b""):
            self.files.replace(ID_FILE, os.urandom(8).hex().encode())
        self.circuit = Circuit((self.files.read(ID_FILE) or b"").decode().strip())
        self.id = ID_LETTERS[source] + self.circuit.serial_number
        self.step_ms = step_ms
        self._urandom = urandom
        self.restart()

    def restart(self) -> None:
        board = self._load_board()["Board"]()
        board.id = self.id
        self.app = App(board)

    def run(self, ms: int) -> None:
        for _ in range(-(-ms // self.step_ms)):
            self.app.step(self.app.board.wait(self.step_ms))

    def archive_plays(self, db: Path, label: str = "") -> Stored:
        log, first, last, uptime, _ = self.app.this_boot()
        with open_archive(db, create=True) as archive:
            boot = (log, first, last, round(time.time()) - uptime)
            return collect(self.files, archive, self.id, label, [boot])

    def _load_board(self) -> dict[str, Any]:
        """Run board.py with imports of its own, so that the rest of this program keeps the real ones."""
        unplugged = SimpleNamespace(register=lambda *_: None, ipoll=lambda _: ())
        fakes: dict[str, Any] = {
            "machine": machine_module(self.circuit),
            "time": time_module(self.circuit),
            "os": self.files.os_module(),
            "select": SimpleNamespace(poll=lambda: unplugged, POLLIN=1, POLLOUT=4),
            "micropython": SimpleNamespace(kbd_intr=lambda _: None),
            # No display is fitted. The page shows the rows that would be drawn on one.
            "framebuf": SimpleNamespace(FrameBuffer=lambda *_: None, MONO_VLSB=0),
        }
        fakes["os"].urandom = self._urandom

        def import_fake(name: str, *arguments: Any) -> Any:
            return fakes[name] if name in fakes else __import__(name, *arguments)

        own_builtins = {**vars(builtins), "__import__": import_fake, "open": self.files.open}
        module = {"__name__": "montybox_fw.board", "__package__": "montybox_fw", "__builtins__": own_builtins}
        exec(_board_code(), module)
        return module


@cache
def _board_code() -> CodeType:
    source = files("montybox_fw") / "board.py"
    return compile(source.read_bytes(), str(source), "exec")
