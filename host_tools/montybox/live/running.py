"""Starts and stops what one command runs: its boxes, the lesson and the recorder."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from montybox.archive.database import ArchiveBusy, open_archive
from montybox.computer.paths import cache_folder
from montybox.errors import MontyboxError
from montybox.live.box import LiveBox
from montybox.live.real_box import LiveRealBox
from montybox.live.recorder import Recorder
from montybox.live.register import Register
from montybox.live.virtual_box import LiveVirtualBox
from montybox.virtual.box import folder_for
from montybox.virtual.claim import claim


@dataclass(frozen=True)
class Wanted:
    """Which kinds of box a command runs."""

    virtual: bool = False
    real: bool = False
    pupils: bool = False
    is_unattended: bool = False  # Nobody is there to pull the plays, or to answer a question.

    @property
    def only_watches(self) -> bool:
        return not (self.virtual or self.pupils or self.is_unattended)

    @property
    def is_only_for_class(self) -> bool:
        return self.pupils and not self.virtual


@dataclass
class Running:
    register: Register
    virtual: LiveVirtualBox | None = None
    real: LiveRealBox | None = None

    @property
    def boxes(self) -> list[LiveBox]:
        return [box for box in (self.virtual, self.real) if box]

    def loops(self) -> list[Callable[[], Coroutine[Any, Any, None]]]:
        """Each is to be run until the command stops."""
        return [self.register.recorder.run, self.register.run, *(box.run for box in self.boxes)]

    def finish(self) -> Counter[str]:
        """Store what is left, once the loops have stopped. Returns how many writes of each kind failed."""
        if self.virtual:
            self.virtual.store_whole_log()  # A round is logged before it shows, and so before it is heard.
        return self.register.recorder.finish()


@contextmanager
def running(wanted: Wanted, db: Path, device: str | None, label: str, refusal: str) -> Iterator[Running]:
    """A box is served by one command at a time. Any other that wants it meanwhile is told `refusal`."""
    with ExitStack() as claims:
        if label or not wanted.only_watches:
            _check_archive(db)
        virtual_folder = real_folder = None
        if wanted.virtual:
            virtual_folder = claims.enter_context(claim(folder_for(db), refusal))
        if wanted.real:
            try:
                real_folder = claims.enter_context(claim(_folder_of_real_box(device), refusal))
            except MontyboxError:
                if not wanted.is_only_for_class:  # A class can do without the real box.
                    raise
        register = Register(Recorder(db))
        claims.callback(register.close)
        register.open(label)
        if wanted.is_unattended:
            register.end_interrupted()  # Otherwise visitors' rounds would be saved as that class's.
        live = Running(register)
        if virtual_folder:
            live.virtual = LiveVirtualBox(register, virtual_folder)
        if real_folder:
            live.real = LiveRealBox(register, real_folder, device, is_collecting=not wanted.only_watches)
        yield live


def _check_archive(db: Path) -> None:
    """A file that is no archive is refused now. One that is only busy can take the plays later."""
    with suppress(ArchiveBusy), open_archive(db, create=True, wait_s=0):
        pass


def _folder_of_real_box(device: str | None) -> Path:
    """One for each --device. A port's name is hashed, since it may hold what a folder's name cannot."""
    port = (device or "auto").lower()
    return cache_folder() / f"mirror-{hashlib.sha256(os.fsencode(port)).hexdigest()[:12]}"
