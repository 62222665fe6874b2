"""Open a socket to a page, and read its messages."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from montybox.web.server.parts import Json

LONGEST_MESSAGE = 2000
HEARTBEAT_S = 20  # A phone that has gone to sleep never says goodbye.
# A page cannot see the heartbeat, so live.js asks for a sign of life with a message of its own.
PING, PONG = {"ping": True}, {"pong": True}


async def open_socket(request: web.Request, longest: int = LONGEST_MESSAGE) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=longest, heartbeat=HEARTBEAT_S, compress=False)
    try:
        await socket.prepare(request)
    except ConnectionError:  # The visitor has gone already. aiohttp would print any other error.
        raise web.HTTPBadRequest from None
    return socket


async def messages(socket: web.WebSocketResponse, pause_s: float = 0) -> AsyncIterator[Json]:
    """Anything but a JSON object is dropped. With a pause after each, a flood slows only its sender."""
    async for received in socket:
        try:
            message = json.loads(received.data) if received.type == WSMsgType.TEXT else None
        except (ValueError, RecursionError):
            message = None
        if message == PING:
            with suppress(ConnectionError):
                await socket.send_json(PONG)
        elif isinstance(message, dict):
            yield message
        await asyncio.sleep(pause_s)
