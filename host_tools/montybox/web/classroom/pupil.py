"""One pupil's box, which runs the unmodified firmware here, so that the car never reaches a browser early."""

import asyncio
from typing import cast

from montybox.archive.rounds import Row
from montybox.archive.sources import CLASS
from montybox.device.feed import Status
from montybox.languages import speaking
from montybox.languages.language import ENGLISH, Language
from montybox.virtual.box import ID_FILE, VirtualBox
from montybox.virtual.memory_flash import MemoryFlash
from montybox.web.box_view import box_view
from montybox.web.game_view import recount
from montybox.web.parts import Message
from montybox_fw.formats import record, settings
from montybox_fw.games import phases

STEP_MS = 40  # Coarser than a Pico's, and as long as a servo's ramp allows.
PRESS_MS = 2 * STEP_MS  # The firmware wants two readings of a button.


class Pupil:
    def __init__(self, number: int, serial_number: str, chosen: settings.Settings) -> None:
        self.number = number
        self.parts: Message = {}
        self.changed = asyncio.Event()
        self.line: object = None  # the connection that is this pupil's now
        self.is_removed = False
        self._language = ENGLISH
        self.rounds = 0  # of the game that is set
        # A round that has ended. Until the archive has it, the box stands still and shows nothing new.
        self.unstored: Row | None = None
        flash = MemoryFlash()
        flash.replace(ID_FILE, serial_number.encode())
        flash.replace(settings.FILE, chosen.text())
        self._box = VirtualBox(flash, CLASS, STEP_MS, keeps_time=True)
        self.id, self._mode = self._box.id, chosen.mode()
        self._logged = ""
        self._shown: object = None
        self.show({"#last": ""})

    @property
    def is_between_rounds(self) -> bool:
        return self._box.app.status()["phase"] in (phases.READY, phases.CLOSING)

    @property
    def is_choosing(self) -> bool:
        return self._box.app.status()["phase"] in (phases.PICK, phases.OFFER)

    def set_game(self, chosen: settings.Settings) -> None:
        self._box.app.store.clear_score()
        self._box.files.replace(settings.FILE, chosen.text())
        self._box.restart()
        self._mode, self.rounds, self._logged, self._shown = chosen.mode(), 0, "", None
        self.show({"#last": ""})

    def speak(self, language: Language) -> None:
        self._language, self._shown = language, None
        self.run(0)

    def press(self, button: int) -> None:
        if not self.unstored:
            self._box.press(button, ms=PRESS_MS)
            self.run(0)

    def run(self, ms: int) -> None:
        if self.unstored:
            return
        self._box.run(ms)
        log = self._box.app.store.log
        if log.last_line != self._logged:
            self._logged = log.last_line
            self.unstored = Row.of(record.decode(log.last_line), self.id, log.id)
            self.rounds += 1
            return
        status = cast(Status, self._box.app.status())
        if (now := (status["rule"], status["phase"], *status["doors"])) != self._shown:
            self._shown = now
            # Blinking would take a message for every blink of every pupil's lamps.
            status["lamps"] *= status["phase"] not in (phases.READY, phases.VOID)
            last = status.get("last")
            # Made now, since by the time that it is sent the box may hold a result that is not yet stored.
            with speaking(self._language):
                parts: Message = {"box": box_view({**status, "screen": self._box.app.screen()})}
                self.show(parts | ({"#last": recount(record.decode(last), self._mode)} if last else {}))

    def show(self, parts: Message) -> None:
        if any(self.parts.get(name) != part for name, part in parts.items()):
            self.parts |= parts
            self.changed.set()
