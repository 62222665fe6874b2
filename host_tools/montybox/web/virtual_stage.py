"""The virtual box, running in real time, with the page's buttons on its pins."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from montybox.actions.envelope import put_envelope
from montybox.archive.lessons import Lesson
from montybox.config import ENVELOPE, TALLY, Changes, apply_changes
from montybox.device.feed import Status
from montybox.errors import MontyboxError, cause_of
from montybox.virtual.box import VirtualBox
from montybox.virtual.panel import PRESS_MS
from montybox.web.history import History
from montybox.web.parts import Message
from montybox.web.stage import BUTTONS, FRAME_S, Stage
from montybox.words import together, told
from montybox_fw.formats.envelope import Envelope
from montybox_fw.games import phases

IN_PLAY = (phases.EARLY, phases.PICK, phases.HOST, phases.OFFER, phases.REVEAL)
LONGEST_FRAME_MS = 200  # A laptop that has slept does not replay the night.
ARCHIVE_WAIT_S = 1  # Short, so that Ctrl-C is. The box keeps its plays, and they are offered again.


class VirtualStage(Stage):
    def __init__(self, box: VirtualBox, db: Path, label: str = "") -> None:
        super().__init__(History(db), playable=True, label=label)
        self._box, self._db = box, db
        self._held_until_ms = dict.fromkeys(BUTTONS, 0)
        self._changes: list[Changes] = []
        self._next_label: str | None = None
        self._next_envelope: Envelope | None = None
        self._trouble = ""
        self._tell(label)
        box.restart()
        self.is_archived = False
        self._archive()
        self.show_settings(box.app.store.settings)

    async def run(self) -> None:
        archiving = asyncio.create_task(self._archive_each_round())
        try:
            await self._keep_time()
        finally:
            archiving.cancel()
            self._archive()

    def press(self, button: int) -> None:
        # A click can be over sooner than any finger, and would be taken for a bounce.
        self._held_until_ms[button] = self._box.circuit.ms + PRESS_MS // 2

    def change(self, changes: Changes) -> None:
        """A longer wait is wanted at once. The rest restarts the box, so it waits for the round to end."""
        self._changes.append(changes)
        if ENVELOPE in changes:
            self._next_envelope = None
        if "wait" in changes:
            self._box.app.allow_time(str(changes["wait"]))

    def start_class(self, label: str) -> None:
        self._next_label = label
        self.change({TALLY: "clear"})

    def seal(self, drawn: Envelope) -> None:
        self._next_envelope = drawn
        self.change({})

    def view_of(self, status: Status, swings: Sequence[float]) -> Message:
        """This box's display speaks the language of each page that shows it."""
        return super().view_of({**status, "screen": self._box.app.screen()}, swings)

    def _tell(self, label: str) -> None:
        self._box.tell_of_lesson(Lesson(secrets.token_hex(4), label, 0, 0) if label else None)

    def _apply_changes(self) -> None:
        if self._next_label is not None:
            self._tell(self._next_label)
            self.show_label(self._next_label)
        try:
            for changes in self._changes:
                self.show_settings(apply_changes(self._box.files, changes))
                self.show_applied(changes)
            if self._next_envelope:
                warnings = put_envelope(self._box.files, self._next_envelope)
                self.show_envelope(self._next_envelope, together(*(each.what for each in warnings)))
        except (MontyboxError, OSError) as error:
            self._trouble = told("The change could not be saved. {cause}", cause=cause_of(error))
        self._box.restart()
        self._changes, self._next_label, self._next_envelope = [], None, None

    async def _keep_time(self) -> None:
        box, owed_ms, then = self._box, 0.0, time.monotonic()
        while True:
            now = time.monotonic()
            owed_ms, then = min(owed_ms + (now - then) * 1000, LONGEST_FRAME_MS), now
            while owed_ms >= 0:
                clicked = {button for button, ms in self._held_until_ms.items() if ms > box.circuit.ms}
                box.hold(*clicked.union(*self._held.values()))
                box.run(box.step_ms)
                owed_ms -= box.step_ms
            if self._changes and box.app.status()["phase"] not in IN_PLAY:
                self._apply_changes()
            self.parts["notice"] = (
                told("That will happen when this round ends.") if self._changes else self._trouble
            )
            self.show(cast(Status, box.app.status()), box.swings(), box.app.store.settings.is_on("sound"))
            await asyncio.sleep(FRAME_S)

    async def _archive_each_round(self) -> None:
        archived = self._rounds_ended()
        while True:
            if archived != self._rounds_ended() or not self.is_archived:
                archived = self._rounds_ended()
                await asyncio.to_thread(self._archive)  # The archive may be busy with a pull.
            await asyncio.sleep(FRAME_S if self.is_archived else ARCHIVE_WAIT_S)

    def _rounds_ended(self) -> int:
        store = self._box.app.store
        return store.log.next_seq + store.memory.unlogged[1]

    def _archive(self) -> None:
        try:
            unlogged = self._box.archive_plays(self._db).unlogged
            self.is_archived = True
            self._trouble = told("Plays are being lost: the disk is full or read-only.") if unlogged else ""
        except (MontyboxError, OSError) as error:
            self.is_archived = False
            self._trouble = told(
                "The virtual box keeps its plays until the archive can take them. {cause}",
                cause=cause_of(error),
            )
