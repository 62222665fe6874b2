"""Keep each open page in step with its stage, and pass on what its visitor does."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from montybox.web.site import SITE
from montybox.web.stage import FRAME_S, Message, Stage

LONGEST_MESSAGE = 2000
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


async def open_socket(request: web.Request) -> web.WebSocketResponse:
    page = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE)
    await page.prepare(request)
    return page


async def messages(page: web.WebSocketResponse) -> AsyncIterator[Message]:
    """Anything but a JSON object is dropped."""
    async for received in page:
        try:
            message = json.loads(received.data) if received.type == WSMsgType.TEXT else None
        except (ValueError, RecursionError):
            continue
        if isinstance(message, dict):
            yield message


async def _send_changes(page: web.WebSocketResponse, stage: Stage) -> None:
    sent: Message = {}
    with suppress(ConnectionError):
        while True:
            if changed := {name: part for name, part in dict(stage.parts).items() if sent.get(name) != part}:
                sent.update(changed)
                await page.send_json(changed)
            await asyncio.sleep(FRAME_S)
