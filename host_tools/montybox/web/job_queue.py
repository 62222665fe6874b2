"""A box's jobs take turns, each in a thread. What goes wrong in one is on show for a while."""

import threading
import time
from collections.abc import Callable

from montybox.device.pico import patience_s
from montybox.web.job import Job
from montybox.web.parts import Worded
from montybox.words import together

TROUBLE_S = 30


class JobQueue:
    """`publish` is given the HTML of the latest job that someone asked for."""

    def __init__(self, publish: Callable[[Worded], None]) -> None:
        self._publish = publish
        self._jobs: list[tuple[Job, threading.Thread]] = []
        self._asked: Job | None = None
        self._starting = threading.Lock()
        self._trouble, self._trouble_until = "", 0.0

    @property
    def is_busy(self) -> bool:
        return any(job.is_running for job, _ in self._jobs)

    @property
    def notice(self) -> str:
        if self._asked and self._asked.is_running:
            return together(self._asked.title, self._asked.news, between=". ")
        return self._trouble if time.monotonic() < self._trouble_until else ""

    def begin(self, title: str, work: Callable[[Job], str], is_asked_for: bool = True) -> bool:
        """A second job that someone asks for is dropped, since the first is on show. It gives False."""

        def run() -> None:
            for _, thread in earlier:
                thread.join()
            self._trouble = job.run(work) or together(*job.warnings)
            self._trouble_until = time.monotonic() + TROUBLE_S

        with self._starting:
            if self._asked and self._asked.is_running:
                return False
            earlier = [each for each in self._jobs if each[0].is_running]
            job = Job(title, self._publish if is_asked_for else lambda _: None)
            self._asked = job if is_asked_for else self._asked
            self._jobs = [*earlier, (job, threading.Thread(target=run, daemon=True))]
            self._jobs[-1][1].start()
        return True

    def answer(self, answer: str) -> None:
        if self._asked:
            self._asked.answer(answer)

    def stop(self) -> None:
        for job, _ in self._jobs:
            job.stop()

    def close(self) -> None:
        """A job that has stopped the game must be given time to start it again."""
        self.stop()
        for _, thread in self._jobs:
            thread.join(4 * patience_s())
