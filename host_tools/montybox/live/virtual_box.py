"""The virtual box, running in real time, with the page's buttons on its pins."""

import asyncio
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from montybox.actions.configure import Configured
from montybox.actions.envelope import put_envelope
from montybox.archive.box.log import BoxLog
from montybox.archive.collect import collect
from montybox.archive.database import Archive
from montybox.archive.rounds import StoredRound
from montybox.archive.sources import VIRTUAL
from montybox.device.changes import Changes, apply_changes
from montybox.device.feed import Status
from montybox.errors import MontyboxError, cause_of
from montybox.languages.messages import Text, joined, lazy_gettext, lazy_ngettext
from montybox.live.box import BUTTONS, FRAME_S, TOLD_OF_NO_LESSON, LiveBox
from montybox.live.orders import LESSON, SETTINGS, Order
from montybox.live.register import Register
from montybox.live.stopwatch import Stopwatch
from montybox.virtual.box import VirtualBox
from montybox.virtual.panel import PRESS_MS
from montybox_fw.drivers.shelf import BLOCK_BYTES, RESERVED_BYTES
from montybox_fw.games import phases, rules

LONGEST_FRAME_MS = 200
RETRY_S = 1


class LiveVirtualBox(LiveBox):
    def __init__(self, register: Register, folder: Path) -> None:
        super().__init__(register, folder)
        self.rounds_lost = 0  # They were shown, and the disk would not take them.
        self._box = VirtualBox(folder, keeps_time=True)
        self._clicked_until_ms = dict.fromkeys(BUTTONS, 0)
        self._disk_trouble: Text = ""
        self._log_trouble: Text = ""  # why its past rounds cannot be read
        self._retry_at = 0.0
        self._must_restart = False
        self._unlogged_before = self._count_unlogged()
        self._look_at_box()
        self._carry_out_orders()
        self._note_start()
        self.store_whole_log()

    async def run(self) -> None:
        box = self._box
        stopwatch = Stopwatch(box.step_ms, LONGEST_FRAME_MS)
        while True:
            for _ in range(stopwatch.steps_due()):
                box.hold(*self._buttons_down())
                box.run(box.step_ms)
            self._look_at_box()
            if self._is_ready():
                self._carry_out_orders()
            await asyncio.sleep(FRAME_S)

    def swings(self) -> Sequence[float]:
        return self._box.swings()

    def screen(self, status: Status) -> list[str | int]:
        return self._box.app.screen()

    def is_audible(self) -> bool:
        """The page is this box's buzzer, so it follows the box's setting."""
        return self._box.app.store.settings.is_on("sound")

    def change(self, changes: Changes) -> None:
        super().change(changes)
        if "wait" in changes:  # Someone who needs more time needs it for the round in play too.
            self._box.app.allow_time(str(changes["wait"]))

    def is_out_of_step(self) -> bool:
        """No other computer starts a lesson on this box, so with none running here it must be in none."""
        if self.register.current:
            return super().is_out_of_step()
        return self._told != TOLD_OF_NO_LESSON

    def store_whole_log(self) -> None:
        """Store any round in the box's log that the archive lacks."""

        def store_log(archive: Archive) -> Text:
            try:
                collect(BoxLog(self._box.files, self.id), archive)
            except (MontyboxError, OSError) as error:  # Pupils' rounds must not wait for this folder.
                return cause_of(error)
            return ""

        def note_stored(trouble: Text) -> None:
            self.times_log_read += 1
            self._log_trouble = trouble

        self.register.recorder.store(VIRTUAL, "whole log", store_log, note_stored)

    def _after_storing(self, stored: StoredRound, follows_on: bool) -> None:
        if not follows_on:
            self.store_whole_log()

    def _press(self, button: int) -> None:
        # A click can be over sooner than any finger, and would be taken for a bounce.
        self._clicked_until_ms[button] = self._box.circuit.ms + PRESS_MS // 2

    def _is_ready(self) -> bool:
        return self._box.app.status()["phase"] == phases.READY

    def _buttons_down(self) -> set[int]:
        """A door's button is dead while the round that it would start could not be filed rightly."""
        down = {button for button, ms in self._clicked_until_ms.items() if ms > self._box.circuit.ms}
        down.update(*self._held.values())
        doors_down = down.intersection(rules.DOORS)
        if doors_down and self._is_ready() and (self.is_held_up() or not self._check_for_room()):
            return down - doors_down
        return down

    def _check_for_room(self) -> bool:
        has_room = self._disk_takes_a_block()
        if has_room:
            self._disk_trouble = ""
        else:
            self._disk_trouble = lazy_gettext("The disk is full or read-only, so no round can start.")
        return has_room

    def _disk_takes_a_block(self) -> bool:
        folder = self._box.files.root
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(BLOCK_BYTES))
        except OSError:
            return False
        return self._box.app.board.flash.free_bytes() > RESERVED_BYTES + BLOCK_BYTES

    def _count_unlogged(self) -> int:
        """The firmware's own count of the rounds that it could not log."""
        _counter_id, count = self._box.app.store.memory.unlogged
        return count

    def _look_at_box(self) -> None:
        self._take_status(cast(Status, self._box.status()))
        self.configured = Configured(self._box.app.store.settings)
        newly_lost = self._count_unlogged() - self._unlogged_before
        if newly_lost > 0:
            self.rounds_lost += newly_lost
            self._unlogged_before += newly_lost
            self._must_restart = True  # Only then does the firmware look for room again.
        self.notice = joined(self._disk_trouble, self._log_trouble, self._losses())

    def _losses(self) -> Text:
        if not self.rounds_lost:
            return ""
        return lazy_ngettext(
            "{count} round could not be saved, and is lost: the disk was full or read-only.",
            "{count} rounds could not be saved, and are lost: the disk was full or read-only.",
            self.rounds_lost,
        )

    def _carry_out_orders(self) -> None:
        """Also see whether a disk that was full has room again."""
        orders = self.due()
        needs_restart = bool(orders) or self._must_restart
        if not (needs_restart or self._disk_trouble) or time.monotonic() < self._retry_at:
            return
        if not self._check_for_room():
            self._retry_later()
        elif needs_restart:
            self._write_orders(orders)
            self._must_restart = False
            self._box.restart()  # The firmware reads its files only when it starts.
            self._note_start()

    def _write_orders(self, orders: list[Order]) -> None:
        try:
            for order in orders:
                if not self._attempt(order, self._carry_out):
                    self._retry_later()
        except OSError as error:
            self._disk_trouble = lazy_gettext(
                "The change cannot be saved yet. {cause}", cause=cause_of(error)
            )
            self._retry_later()

    def _retry_later(self) -> None:
        self._retry_at = time.monotonic() + RETRY_S

    def _carry_out(self, order: Order) -> list[Text]:
        if order.kind == LESSON:
            lesson = self.register.running
            self._note_told(lesson, has_cleared_tally=self._box.tell_of_lesson(lesson))
        elif order.kind == SETTINGS:
            apply_changes(self._box.files, order.values)
        else:
            return [notice.what for notice in put_envelope(self._box.files, order.envelope())]
        return []

    def _note_start(self) -> None:
        self._unlogged_before = self._count_unlogged()
        self._note_envelope(self._box.app.store.envelope)
        self._look_at_box()
