"""Answer a form's question as a stream of JSON lines, so that it can show progress and be cancelled."""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from aiohttp import web

from montybox.puzzles.runner import Progress
from montybox.web.server.parts import Json
from montybox.web.server.workers import WORKERS

PROGRESS_S = 0.2


class _Stream:
    def __init__(self) -> None:
        self.response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        self.has_ended = threading.Event()
        self._share_done = 0.0

    def note_progress(self, done: int, total: int) -> bool:
        """The work calls this from its thread, and stops if it returns true."""
        self._share_done = done / total
        return self.has_ended.is_set()

    async def send_when_ready(self, work: Awaitable[Json | None]) -> bool:
        """Send the progress until the work is done, and then its reply. False if it had none."""
        working = asyncio.ensure_future(work)
        try:
            await asyncio.wait([working], timeout=PROGRESS_S)
            while not working.done():
                await self._send({"progress": self._share_done})
                await asyncio.wait([working], timeout=PROGRESS_S)
        finally:
            working.cancel()
        reply = working.result()
        if reply:
            await self._send(reply)
        return reply is not None

    async def _send(self, reply: Json) -> None:
        await self.response.write(json.dumps(reply).encode() + b"\n")


async def stream(request: web.Request, answer: Callable[[Progress], Iterator[Json]]) -> web.StreamResponse:
    """Send each reply that `answer` yields, which it does in a worker's thread.

    If the page hangs up, the work is told to stop at its next report of progress.
    """
    sender = _Stream()
    replies = answer(sender.note_progress)
    try:
        with suppress(ConnectionError):
            await sender.response.prepare(request)
            has_more = True
            while has_more:
                has_more = await sender.send_when_ready(request.app[WORKERS].run(lambda: next(replies, None)))
    finally:
        sender.has_ended.set()
    return sender.response


async def stream_one(request: web.Request, answer: Callable[[], Awaitable[Json]]) -> web.StreamResponse:
    """For work that has one reply, and cannot say how far it has got."""
    sender = _Stream()
    with suppress(ConnectionError):
        await sender.response.prepare(request)
        await sender.send_when_ready(answer())
    return sender.response
