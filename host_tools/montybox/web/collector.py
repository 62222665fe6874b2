"""Keeps the archive up to date with a real box, while its game runs.

Each round is stored from the live feed as it ends. The game is stopped for a pull only when a box is plugged
in, or a round has been missed, and then only while nobody is playing.
"""

import time
from pathlib import Path

from montybox.actions.face import Face
from montybox.actions.pull import Pulled, pull, store_live
from montybox.device.feed import Status
from montybox.errors import MontyboxError
from montybox_fw.games import phases

IDLE_S = 1
# Older firmware cannot promise to start no round, so it is left until people have surely walked away.
OLDER_IDLE_S = 15
RETRY_S = 60
# A box that was away for longer may have been played by another class, so its class is over.
LESSON_S = 30 * 60


class Collector:
    def __init__(self, device: str | None, db: Path, is_on: bool) -> None:
        self.is_on = is_on
        self._device, self._db = device, db
        self._labels: dict[str, str] = {}  # by box, since a class is started on one box
        self._heard_at: dict[str, float] = {}
        self._box = ""
        self._seen: object = None
        self._is_behind = True
        self._due_at = self._retry_at = 0.0

    @property
    def label(self) -> str:
        return self._labels.get(self._box, "")

    def start_class(self, label: str) -> None:
        self._labels[self._box], self.is_on = label, True

    def lose_box(self) -> None:
        self._is_behind, self._seen, self._retry_at = True, None, 0.0

    def take(self, status: Status) -> None:
        is_older, self._box = "last" not in status, status["box"]
        if time.time() - self._heard_at.get(self._box, time.time()) > LESSON_S:
            self._labels.pop(self._box, None)
        self._heard_at[self._box] = time.time()
        if status["phase"] != phases.READY or self._seen is None:
            self._due_at = time.monotonic() + (OLDER_IDLE_S if is_older else IDLE_S)
        if (seen := status.get("last", status["score"])) != self._seen:
            self._seen = seen
            if self.is_on and not self._is_behind:
                self._is_behind = is_older or not self._store(status)

    def is_due(self) -> bool:
        return self.is_on and self._is_behind and time.monotonic() > max(self._due_at, self._retry_at)

    def pull(self, face: Face) -> Pulled:
        self._retry_at = time.monotonic() + RETRY_S
        pulled = pull(self._device, self._db, self.label, face)
        self._box, self._is_behind, self._retry_at = pulled.box, False, 0.0
        return pulled

    def _store(self, status: Status) -> bool:
        """Whether the archive is now up to date."""
        try:
            return store_live(status, self._db, self.label)
        except (MontyboxError, OSError):
            return False  # The pull that follows says why.
