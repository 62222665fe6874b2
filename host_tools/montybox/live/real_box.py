"""A box at the end of a USB cable, through unplugging, swapping and other commands' visits.

Each round is stored from the live feed as it ends, and the box is told so, which frees its log.
The game is stopped only between rounds: to change something, or to fetch rounds that were not heard.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from montybox.actions.configure import configure_stopped, read_configured
from montybox.actions.envelope import seal_stopped
from montybox.actions.pull import pull_stopped
from montybox.actions.user_interface import UserInterface
from montybox.actions.visiting import visiting
from montybox.archive.box.lesson import tell_of_lesson
from montybox.archive.database import Archive, open_archive
from montybox.archive.rounds import StoredRound
from montybox.device.box import Box
from montybox.device.feed import OldFirmware, Status
from montybox.device.mirror import BUSY, follow_box
from montybox.device.pico import LinkLost
from montybox.device.ports import NoBoard
from montybox.device.settings import read_envelope
from montybox.errors import MontyboxError, Notice, cause_of
from montybox.languages.messages import Text, joined, lazy_gettext, lazy_ngettext
from montybox.live.box import LiveBox
from montybox.live.job import STOPPED, Job
from montybox.live.orders import LESSON, SETTINGS, Order
from montybox.live.register import Register
from montybox_fw.formats import feed
from montybox_fw.formats.envelope import Envelope
from montybox_fw.games import phases

QUIET_S = 1  # before a fetch that nobody has asked for
NEARLY_FULL = 75  # per cent of the log, at which a fetch no longer waits for a quiet moment
FULL = 100
RETRY_S = 60
WARNINGS_S = 30  # how long the page shows them
ARCHIVE_WAIT_S = 2  # The game is stopped meanwhile.
Returned = TypeVar("Returned")


class _Unattended(UserInterface):
    """For a visit that nobody watches."""

    def __init__(self) -> None:
        self.warnings: list[Text] = []
        self.must_stop = False

    def warn(self, notice: Notice) -> None:
        self.warnings.append(notice.what)

    def track(self, job: Text, steps: list[Any]) -> Iterable[Any]:
        for step in steps:
            if self.must_stop:
                raise MontyboxError(STOPPED)
            yield step


class LiveRealBox(LiveBox):
    def __init__(self, register: Register, folder: Path, device: str | None, is_collecting: bool) -> None:
        super().__init__(register, folder)
        self.device = device
        self.is_collecting = is_collecting
        self.notice = lazy_gettext("Looking for the box.")
        self.has_old_firmware = False  # when it was last heard
        self._jobs: list[Job] = []
        self._job_in_hand: Job | None = None
        self._to_send: deque[bytes] = deque(maxlen=8)
        self._is_behind = True  # The box may hold rounds that the archive lacks.
        self._idle_since = 0.0
        self._fetched_at = -math.inf
        # After a failure, the game is not stopped again for the same reason until these times.
        self._retry_orders_at = 0.0
        self._retry_fetch_at = 0.0
        self._warnings: Text = ""  # from the latest visit that nobody watched
        self._warnings_until = 0.0
        self._was_just_told = False  # of the lesson
        self._ui = _Unattended()
        self._envelope_on_box: Envelope | None = None  # as a visit has just read it
        self._thread = ThreadPoolExecutor(1)  # All use of the port blocks, and so is done there.

    async def run(self) -> None:
        try:
            while True:
                await self._follow_until_wanted()
                await self._work()
        finally:
            self._ui.must_stop = True
            for job in self._jobs:
                job.stop()
            self._thread.shutdown()  # A visit that has stopped the game must start it again.

    def is_playable(self) -> bool:
        return self.status is not None and self.status["remote"] and super().is_playable()

    def add_job(self, job: Job) -> None:
        """It is run when no round is in play, and then has the port to itself."""
        self._jobs.append(job)

    def stop_job(self, job: Job) -> None:
        job.stop()
        if job in self._jobs and job is not self._job_in_hand:
            self._jobs.remove(job)
            job.run()  # It only says that it was stopped.

    def expect_new_box(self) -> None:
        """It may have been played, or be another box, since it was last heard."""
        self._is_behind = True
        self._was_just_told = False
        self._retry_orders_at = self._retry_fetch_at = 0.0

    def visit(self, ui: UserInterface, *, fetch: bool, orders: Sequence[Order] = ()) -> int:
        """Stop the game, and read its settings. Returns how many new rounds were fetched. It blocks."""
        new_rounds = 0
        with ExitStack() as stack:
            archive = None
            if fetch:  # It is opened first, so that the game is not stopped for an archive that is unusable.
                db = self.register.recorder.db
                archive = stack.enter_context(open_archive(db, create=True, wait_s=ARCHIVE_WAIT_S))
            box = stack.enter_context(visiting(self.device, ui))
            if archive:
                new_rounds = self._fetch(box, archive, ui)
            for order in orders:
                # Boxes may have been swapped, or the order cancelled, since it was found to be due.
                is_due = order.is_for(box.id) and order in self.orders.waiting
                if is_due and not self._attempt(order, partial(self._carry_out, box)):
                    self._retry_orders_at = time.monotonic() + RETRY_S
            self.lesson_names[box.log.lesson.id] = unquote(box.log.lesson.name)
            self.configured = read_configured(box)
            self._envelope_on_box = read_envelope(box.files)
        return new_rounds

    def _press(self, button: int) -> None:
        would_start_round = self.status is not None and self.status["phase"] in phases.AWAITING_A_PLAYER
        if not (would_start_round and self.is_held_up()):
            self._to_send.append(str(button).encode())

    def _ask(self, order: Order) -> None:
        super()._ask(order)
        self._retry_orders_at = 0.0

    # Following the live feed

    async def _follow_until_wanted(self) -> None:
        """Returns once there is work, and no round is in play or can begin."""
        news = follow_box(self.device, self._to_send)
        try:
            while True:
                heard = await self._in_thread(lambda: next(news))
                if isinstance(heard, OldFirmware):
                    self._lose(heard.notice.what)
                    self.has_old_firmware = True
                    if self._jobs and heard.is_between_rounds:
                        return
                elif isinstance(heard, Text):
                    self._lose(heard)
                    # A job can run on a box that is not heard: it may be the flash that the box needs.
                    if self._jobs and heard is not BUSY:
                        return
                elif heard:
                    self._hear(heard)
                    if self._has_work():
                        self._ask_to_pause()
                        if heard["paused"]:
                            return
        finally:
            self._thread.submit(news.close)

    def _hear(self, status: Status) -> None:
        now = time.monotonic()
        self.has_old_firmware = False
        if status["box"] != self.id:
            self.expect_new_box()
            self._told = self.configured = None
        if status["phase"] != phases.READY or not self.status:
            self._idle_since = now
        if self._was_just_told and status["lesson"] != self._lesson_on_box:
            self._retry_orders_at = now + RETRY_S  # Otherwise its game would be stopped again and again.
        self._was_just_told = False
        # `watch` leaves rounds for `pull --label`, unless they have a class or would soon be lost.
        if self.register.running or status["full"] >= NEARLY_FULL:
            self.is_collecting = True
        self._take_status(status)
        if status["full"] == FULL and now > self._fetched_at + RETRY_S:
            self._is_behind = True  # A pull counts what went unlogged, and mends a dead block.
        self.notice = self._warnings if now < self._warnings_until else ""

    def _lose(self, reason: Text) -> None:
        self.status = None
        self.notice = reason
        if reason is BUSY:
            self.times_log_read += 1  # The other command may be a pull.
        else:
            self.expect_new_box()

    def _after_storing(self, stored: StoredRound, follows_on: bool) -> None:
        if not follows_on:
            self._is_behind = True
        if not self._is_behind and self.status and self.status["log"] == stored.log:
            self._to_send.append(feed.held_order(stored.seq))

    def _ask_to_pause(self) -> None:
        """Ask the box to start no round. Its status says `paused` once it is between rounds."""
        if feed.PAUSE not in self._to_send:
            self._to_send.append(feed.PAUSE)

    # Stopping the game

    def _has_work(self) -> bool:
        return bool(self._jobs or self._orders_to_try() or self._is_time_to_fetch())

    def _orders_to_try(self) -> list[Order]:
        if not self.status or time.monotonic() < self._retry_orders_at:
            return []
        return self.due()

    def _is_time_to_fetch(self) -> bool:
        is_urgent = self.status is not None and self.status["full"] >= NEARLY_FULL
        is_quiet = time.monotonic() - self._idle_since > QUIET_S
        return self._needs_fetch() and (is_urgent or is_quiet)

    def _needs_fetch(self) -> bool:
        can_fetch = time.monotonic() >= self._retry_fetch_at and not self.register.recorder.trouble
        return self.is_collecting and self._is_behind and can_fetch

    async def _work(self) -> None:
        """Do one piece of work. The box is heard again before the next, since much may have changed."""
        orders = self._orders_to_try()
        self.status = None
        if self._jobs and not orders:
            await self._run_job(self._jobs[0])
        else:
            await self._visit_unattended(orders)
        if self._envelope_on_box:
            self._note_envelope(self._envelope_on_box)
            self._envelope_on_box = None

    async def _run_job(self, job: Job) -> None:
        self._job_in_hand = job
        self.notice = job.title
        await self._in_thread(job.run)
        self._jobs.remove(job)

    async def _visit_unattended(self, orders: list[Order]) -> None:
        self.notice = lazy_gettext("Changing the box") if orders else lazy_gettext("Fetching the plays")
        ui = self._ui = _Unattended()
        fetch = self._needs_fetch()
        try:
            await self._in_thread(lambda: self.visit(ui, fetch=fetch, orders=orders))
        except (NoBoard, LinkLost):
            self.expect_new_box()  # Everything is still waiting when it is back.
        except (MontyboxError, OSError) as error:
            ui.warnings.append(cause_of(error))
            if fetch:  # The orders are then tried without it.
                self._retry_fetch_at = time.monotonic() + RETRY_S
            else:
                self._retry_orders_at = time.monotonic() + RETRY_S
        self._warnings = joined(*ui.warnings)
        self._warnings_until = time.monotonic() + WARNINGS_S

    def _fetch(self, box: Box, archive: Archive, ui: UserInterface) -> int:
        stored = pull_stopped(box, archive, "", ui).stored
        unlabelled = stored.labels[""]
        if self.register.running and unlabelled:
            ui.warn(_have_no_class(unlabelled))
        self._is_behind = False
        self._fetched_at = time.monotonic()
        self.times_log_read += 1
        return stored.new

    def _carry_out(self, box: Box, order: Order) -> list[Text]:
        ui = _Unattended()
        if order.kind == LESSON:
            lesson = self.register.running
            clock_s, _ticks_ms = box.clocks()
            self._note_told(lesson, has_cleared_tally=tell_of_lesson(box.log, lesson, clock_s))
            self._was_just_told = True
        elif order.kind == SETTINGS:
            configure_stopped(box, order.values)
        else:
            seal_stopped(box, order.envelope(), ui)
        return ui.warnings

    async def _in_thread(self, work: Callable[[], Returned]) -> Returned:
        return await asyncio.wrap_future(self._thread.submit(work))


def _have_no_class(rounds: int) -> Notice:
    return Notice(
        lazy_ngettext(
            "{count} round that the box played away from this page has no class. Name it under Reports.",
            "{count} rounds that the box played away from this page have no class. Name them under Reports.",
            rounds,
        )
    )
