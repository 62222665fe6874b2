"""Keep each open page in step with its stage, and pass on what its visitor does."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from montybox.web.parts import Message, changes_to
from montybox.web.site import SITE
from montybox.web.stage import FRAME_S, Live

LONGEST_MESSAGE = 2000
HEARTBEAT_S = 20  # A phone that has gone to sleep never says goodbye.
routes = web.RouteTableDef()


@routes.get("/live")
@routes.get("/live/{stage}")
async def converse(request: web.Request) -> web.WebSocketResponse:
    stages = request.app[SITE].stages
    if not (stage := stages.get(request.match_info.get("stage", next(iter(stages))))):
        raise web.HTTPNotFound
    page = await open_socket(request)
    sending = asyncio.create_task(_send_changes(page, stage))
    try:
        async for message in messages(page):
            stage.obey(id(page), message)
    finally:
        sending.cancel()
        stage.obey(id(page), {"held": []})  # A page that closes lets go of its buttons.
    return page


async def open_socket(request: web.Request, longest: int = LONGEST_MESSAGE) -> web.WebSocketResponse:
    page = web.WebSocketResponse(max_msg_size=longest, heartbeat=HEARTBEAT_S, compress=False)
    await page.prepare(request)
    return page


async def messages(page: web.WebSocketResponse, pause_s: float = 0) -> AsyncIterator[Message]:
    """Anything but a JSON object is dropped. With a pause after each, a flood slows only its sender."""
    async for received in page:
        try:
            message = json.loads(received.data) if received.type == WSMsgType.TEXT else None
        except (ValueError, RecursionError):
            message = None
        if isinstance(message, dict):
            yield message
        await asyncio.sleep(pause_s)


async def _send_changes(page: web.WebSocketResponse, stage: Live) -> None:
    sent: Message = {}
    with suppress(ConnectionError):
        while True:
            if changed := changes_to(sent, stage.parts):
                await page.send_json(changed)
            await asyncio.sleep(FRAME_S)
