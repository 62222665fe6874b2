"""Keep a live page up to date over its socket, and pass on what its visitor does."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Protocol

from aiohttp import web

from montybox.live.box import FRAME_S
from montybox.web.server.parts import Json, Parts
from montybox.web.server.sockets import messages, open_socket


class LivePage(Protocol):
    """A page that is the same for all of its visitors, but for their languages."""

    parts: Parts

    async def run(self) -> None:
        """Keep `parts` up to date, until cancelled."""

    def obey(self, visitor: object, message: Json) -> None:
        """Act on a message from one open tab. One that makes no sense is ignored."""

    def forget(self, visitor: object) -> None:
        """That tab has closed."""


async def serve_live_page(request: web.Request, page: LivePage) -> web.WebSocketResponse:
    socket = await open_socket(request)
    visitor = object()
    try:
        await converse(socket, _every_frame(page.parts), lambda message: page.obey(visitor, message))
    finally:
        page.forget(visitor)
    return socket


async def serve_to_watch_only(request: web.Request, parts: Parts) -> web.WebSocketResponse:
    """Whatever the visitor sends is dropped."""
    socket = await open_socket(request)
    await converse(socket, _every_frame(parts), obey=lambda _message: None)
    return socket


async def converse(
    socket: web.WebSocketResponse,
    updates: AsyncIterator[Parts],
    obey: Callable[[Json], None],
    pause_s: float = 0,
) -> None:
    """Send what has changed at each of the `updates`, until they end or the visitor leaves."""
    sending = asyncio.create_task(_send_changes(socket, updates))
    try:
        async for message in messages(socket, pause_s):
            obey(message)
    finally:
        sending.cancel()


async def _send_changes(socket: web.WebSocketResponse, updates: AsyncIterator[Parts]) -> None:
    sent: Json = {}
    with suppress(ConnectionError):
        async for parts in updates:
            latest = parts.in_spoken_language()
            changed = {name: part for name, part in latest.items() if name not in sent or part != sent[name]}
            sent = latest
            if changed:
                await socket.send_json(changed)
        await socket.close()


async def _every_frame(parts: Parts) -> AsyncIterator[Parts]:
    while True:
        yield parts
        await asyncio.sleep(FRAME_S)
