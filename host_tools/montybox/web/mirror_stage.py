"""A physical box, as its live feed describes it, and the jobs that the page can do with it."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from montybox.actions.calibrate import calibrate
from montybox.actions.check import check
from montybox.actions.configure import configure
from montybox.actions.envelope import load_envelope
from montybox.actions.flash import Blank, flash
from montybox.config import TALLY, Changes
from montybox.device.feed import Status
from montybox.device.mirror import BUSY, follow_box
from montybox.device.pico import patience_s
from montybox.errors import MontyboxError
from montybox.web.collector import Collector
from montybox.web.history import History
from montybox.web.job import Job
from montybox.web.job_queue import JobQueue
from montybox.web.parts import Message
from montybox.web.stage import Stage
from montybox.words import together, told, told_n
from montybox_fw.formats import feed
from montybox_fw.formats.envelope import Envelope
from montybox_fw.games import phases

POLL_S = 0.1
OUTDATED = told(
    "This box has older firmware. Put the game on it again, under Set up, to play it from this page."
)


class MirrorStage(Stage):
    def __init__(self, device: str | None, db: Path, notebook: Path, collects: bool) -> None:
        super().__init__(History(db, notebook), playable=False)
        self._device, self._db = device, db
        self._collector = Collector(device, db, collects)
        self._orders: deque[bytes] = deque(maxlen=8)
        self._status: Status | None = None
        self._is_lent = False  # to another command, or to a job
        self._jobs = JobQueue(lambda html: self.parts.update({"#job": html}))
        self.parts |= {"notice": told("Looking for the box."), "present": False}

    async def run(self) -> None:
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._follow, stop)
        finally:
            stop.set()
            self._jobs.close()

    def obey(self, visitor: object, message: Message) -> None:
        jobs = {
            "flash": (told("Putting the game on the box"), self._flash),
            "check": (told("Checking the box"), self._check),
            "calibrate": (told("Setting the doors"), self._calibrate),
            "pull": (told("Fetching the plays"), self._pull),
            "settings": (told("Reading the settings"), lambda job: self._configure(job, {})),
        }
        match message:
            case {"job": "stop"}:
                self._jobs.stop()
            case {"job": str(name)} if name in jobs:
                self._begin(*jobs[name])
            case {"answer": str(answer)}:
                self._jobs.answer(answer)
            case _:
                super().obey(visitor, message)

    def press(self, button: int) -> None:
        self._orders.append(b"%d" % button)

    def change(self, changes: Changes) -> None:
        self._begin(told("Changing the settings"), lambda job: self._configure(job, changes))

    def start_class(self, label: str) -> None:
        def start(job: Job) -> str:
            self._pull(job)  # What was played before belongs to the class before.
            self._collector.start_class(label)
            self._status, self._is_lent = None, True
            self._between_rounds(job)
            return self._configure(job, {TALLY: "clear"})

        self._begin(told("Starting the class"), start)

    def seal(self, drawn: Envelope) -> None:
        def load(job: Job) -> str:
            try:
                load_envelope(self._device, drawn, job)
            except MontyboxError as error:
                self.show_envelope(self.envelope, error.notice.what)
                raise
            self.show_envelope(drawn, together(*job.warnings))
            return told("Envelope {id} is sealed.", id=drawn.id)

        if not self._begin(told("Sealing the envelope"), load):
            self.show_envelope(self.envelope, told("The box is busy. Try again in a moment."))

    def _follow(self, stop: threading.Event) -> None:
        with closing(follow_box(self._device, self._orders)) as news:
            for item in news:
                if stop.is_set():
                    return
                if isinstance(item, str):
                    self._lose(item)
                elif item:
                    self._take(item)

    def _lose(self, reason: str) -> None:
        self._status, self._is_lent = None, reason is BUSY
        self.parts |= {"notice": self._jobs.notice or reason, "present": False}
        self.redraw_from_archive()
        if not (self._is_lent or self._jobs.is_busy):
            self._collector.lose_box()

    def _take(self, status: Status) -> None:
        self._status = status
        self._collector.take(status)
        if self.label != self._collector.label:
            self.show_label(self._collector.label)
        self.show(status, (), playable=bool(status.get("remote")))
        outdated = OUTDATED if self._collector.is_on and "last" not in status else ""
        self.parts |= {"notice": self._jobs.notice or outdated, "present": True}
        if not self._jobs.is_busy and self._collector.is_due():
            self._begin(told("Fetching the plays"), self._pull, is_asked_for=False)

    def _begin(self, title: str, work: Callable[[Job], str], is_asked_for: bool = True) -> bool:
        def between_rounds(job: Job) -> str:
            self._between_rounds(job)
            try:
                return work(job)
            finally:
                self._status, self._is_lent = None, True  # What was heard before the job no longer holds.
                self.redraw_from_archive()

        return self._jobs.begin(title, between_rounds, is_asked_for)

    def _between_rounds(self, job: Job) -> None:
        """Return once the box has promised to start no round. Older firmware can only be seen to be idle."""
        deadline = time.monotonic() + patience_s()
        while not self._status and self._is_lent and time.monotonic() < deadline:
            job.check_for_stop()
            time.sleep(POLL_S)
        while (status := self._status) and not (
            status["phase"] == phases.READY and status.get("paused", True)
        ):
            job.tell(told("Waiting for this round to end."))
            self._orders.append(feed.PAUSE)
            time.sleep(POLL_S)

    def _pull(self, job: Job) -> str:
        pulled = self._collector.pull(job)
        self.show_settings(pulled.settings, pulled.name or "", pulled.language)
        return told_n("Fetched {count} new round.", "Fetched {count} new rounds.", pulled.stored.new)

    def _configure(self, job: Job, changes: Changes) -> str:
        box = configure(self._device, changes, job)
        self.show_settings(box.settings, box.name, box.language)
        self.show_applied(changes)
        return told("The box has the new settings.") if changes else told("The settings are read.")

    def _flash(self, job: Job) -> str:
        flash(self._device, job, self._db.parent, Blank())
        self._collector.lose_box()
        return told("The game is on the box, and running. Press a door button.")

    def _check(self, job: Job) -> str:
        faults = check(self._device, job, lambda found: job.note(found.verdict, found.what), hands_on=True)
        if not faults:
            return told("No fault found.")
        return told_n(
            "{count} fault found. Fix it, and check again.",
            "{count} faults found. Fix them, and check again.",
            faults,
        )

    def _calibrate(self, job: Job) -> str:
        calibrate(self._device, job, job.adjust)
        return told("The doors' positions are saved on the box.")
