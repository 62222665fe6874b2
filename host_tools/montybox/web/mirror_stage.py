"""`montybox watch`: a physical box, as its live feed describes it."""

import asyncio
import threading
from contextlib import closing
from pathlib import Path

from montybox.device.mirror import follow_box
from montybox.virtual.panel import SWINGS
from montybox.web.stage import Message, Stage


class MirrorStage(Stage):
    def __init__(self, device: str | None, db: Path) -> None:
        super().__init__(db, playable=False)
        self._device = device
        self.parts["notice"] = "Looking for the box."

    async def run(self) -> None:
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._follow, stop)
        finally:
            stop.set()

    def obey(self, visitor: object, message: Message) -> None:
        """A mirror takes no orders."""

    def _follow(self, stop: threading.Event) -> None:
        with closing(follow_box(self._device)) as news:
            for item in news:
                if stop.is_set():
                    return
                if isinstance(item, str):
                    self.parts["notice"] = item
                elif item:
                    self.parts["notice"] = ""
                    self.show(item, [SWINGS.get(door, 0.0) for door in item["doors"]])
