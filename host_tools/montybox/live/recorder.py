"""Stores rounds, votes and lessons as they happen. What it is given waits, in order, until it is stored.

A real box's past rounds do not wait here: the box keeps them until a pull has stored them.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from montybox.archive.database import Archive, open_archive
from montybox.errors import MontyboxError, cause_of
from montybox.languages.messages import Text

WAIT_S = 1  # for a busy archive. It is short so that Ctrl-C is, and the write is tried again.
MOST_WAITING = 1000
Returned = TypeVar("Returned")


class _Write(NamedTuple):
    kind: str
    write: Callable[[Archive], Any]
    then: Callable[[Any], object]


class Recorder:
    def __init__(self, db: Path) -> None:
        self.db = db
        self.trouble: Text = ""  # why nothing can be stored just now
        self._waiting: dict[Hashable, _Write] = {}
        self._has_work = asyncio.Event()

    @property
    def is_overloaded(self) -> bool:
        """The disk has been full for days. Rounds that a box has logged should then be left to it."""
        return bool(self.trouble) and len(self._waiting) >= MOST_WAITING

    def store(
        self,
        kind: str,
        key: Hashable,
        write: Callable[[Archive], Returned],
        then: Callable[[Returned], object] = lambda _: None,
    ) -> None:
        """`write` runs in another thread, perhaps more than once. `then` gets its result once it is stored.

        It takes the place of any write of the same `kind` and `key` that is still waiting.
        """
        self._waiting[kind, key] = _Write(kind, write, then)
        self._has_work.set()

    async def run(self) -> None:
        """Everything that is waiting shares one write to the disk."""
        # A thread of its own, so that no long simulation can hold up a result.
        with ThreadPoolExecutor(1) as thread:
            while True:
                await self._has_work.wait()
                self._has_work.clear()
                batch = dict(self._waiting)
                try:
                    results = await asyncio.wrap_future(thread.submit(self._write, batch))
                except (MontyboxError, OSError) as error:
                    self.trouble = cause_of(error)
                    await asyncio.sleep(WAIT_S)
                    self._has_work.set()
                    continue
                self.trouble = ""
                for (key, written), result in zip(batch.items(), results, strict=True):
                    if self._waiting[key] is written:  # Otherwise a newer one has taken its place.
                        del self._waiting[key]
                        written.then(result)

    def finish(self) -> Counter[str]:
        """Try one last time. Returns how many writes of each kind could not be stored."""
        try:
            if self._waiting:
                self._write(self._waiting)
        except (MontyboxError, OSError) as error:
            self.trouble = cause_of(error)
            return Counter(write.kind for write in self._waiting.values())
        return Counter()

    def _write(self, batch: dict[Hashable, _Write]) -> list[Any]:
        with open_archive(self.db, create=True, wait_s=WAIT_S) as archive, archive.transaction():
            return [each.write(archive) for each in batch.values()]
