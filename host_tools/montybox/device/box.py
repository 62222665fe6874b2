"""A box whose game has been stopped, so that a command can work on it."""

from contextlib import suppress
from dataclasses import dataclass

from montybox.archive.box.log import BoxLog
from montybox.device.install import is_installed
from montybox.device.pico import BoardError, Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.settings import read_settings
from montybox.errors import MontyboxError, Notice
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import memory
from montybox_fw.formats.settings import Settings

OLD_FIRMWARE = Notice(
    lazy_gettext("The firmware is outdated or damaged. Flashing the box keeps its log."),
    "Run `montybox flash`.",
)


@dataclass
class Box:
    pico: Pico
    files: PicoFiles
    id: str
    micropython: str  # its version
    log: BoxLog
    running: bool = False  # Whether the game started again. It is known once the visit is over.
    battery_clock_was_lost: bool = False

    def is_installed(self) -> bool:
        return is_installed(self.files)

    def release(self) -> str:
        """The number that its firmware gives, or "" if it gives none, as before 2.0.0."""
        with suppress(BoardError):
            return str(self.pico.ask("NUMBER", "from montybox_fw.release import NUMBER"))
        return ""

    def has_old_firmware(self) -> bool:
        """Older firmware cannot read today's wiring. Damaged firmware may seem old too."""
        try:
            self.pico.run("from montybox_fw.formats.wiring import pins_in")
        except BoardError:
            return True
        return False

    def accepts(self, key: str, value: object) -> bool:
        """Whether its own firmware has this setting, and takes this value for it."""
        with suppress(BoardError):  # Old or damaged firmware cannot say.
            is_sound = f"{key!r} in defaults() and not fault_in({key!r}, {value!r})"
            return bool(
                self.pico.ask(is_sound, "from montybox_fw.formats.settings import defaults, fault_in")
            )
        return False

    def settings(self) -> Settings:
        return read_settings(self.files, self.accepts)

    def require_firmware(self) -> None:
        if not self.is_installed():
            raise MontyboxError(
                lazy_gettext(
                    "The Pico on {port} has no Montybox on it. Flash it first.", port=self.pico.port
                ),
                "Run `montybox flash`.",
            )

    def require_new_firmware(self) -> None:
        """A box with old firmware can only be pulled and flashed."""
        self.require_firmware()
        if self.has_old_firmware():
            raise MontyboxError(*OLD_FIRMWARE)

    def save_memory(self) -> None:
        with suppress(BoardError):  # A flash that is too full for this must still be pulled.
            self.files.replace(memory.FILE, self.log.memory.text())

    def clocks(self) -> tuple[int, int]:
        """The box's own time in seconds, and its count of milliseconds."""
        clock_s, ticks_ms = self.pico.ask("(time.time(), time.ticks_ms())", first="import time")
        return clock_s, ticks_ms
