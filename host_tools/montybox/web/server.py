"""Serve the page on this computer alone, and keep each open copy of it in step with the stage."""

import asyncio
import errno
import json
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any

from aiohttp import WSMsgType, web

from montybox.errors import MontyboxError
from montybox.web.simulation import SIZES, simulate_rule
from montybox.web.stage import FRAME_S, Message, Stage

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8323
LONGEST_MESSAGE = 1000
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            # Windows reports a caller who has already hung up in ways for which asyncio prints a traceback.
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def listen(port: int | None) -> socket.socket:
    """With no port named, the usual one, or any that is free."""
    try:
        return _Listener(
            fileno=socket.create_server((LOOPBACK, USUAL_PORT if port is None else port)).detach()
        )
    except OSError as error:
        if port is None:
            return listen(0)
        raise MontyboxError(
            f"Port {port} is in use or not allowed. Choose another, or leave out --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


async def serve(stage: Stage, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Until cancelled."""
    runner = web.AppRunner(
        _application(stage, listener.getsockname()[1]), access_log=None, shutdown_timeout=0.2
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        on_ready()
        await stage.run()
    finally:
        await runner.cleanup()


def _application(stage: Stage, port: int) -> web.Application:
    hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]
    folders = (files("montybox.web") / "static", files("montybox") / "art")
    # Not by the system's table of types, which on Windows can call JavaScript plain text.
    served = {file.name: file for folder in folders for file in folder.iterdir() if _kind(file.name) in TYPES}

    @web.middleware
    async def own_page_only(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Any web site can make a browser call on this port, but not under our name."""
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text=f"Open http://{hosts[0]}/ on this computer.")
        return await handler(request)

    async def send_file(request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in served:
            raise web.HTTPNotFound
        body = served[name].read_bytes()
        return web.Response(body=body, content_type=TYPES[_kind(name)], charset="utf-8", headers=HEADERS)

    async def converse(request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE)
        await page.prepare(request)
        await _converse(stage, page)
        return page

    application = web.Application(middlewares=[own_page_only])
    application.add_routes([web.get("/live", converse), web.get("/{name:[^/]*}", send_file)])
    return application


async def _converse(stage: Stage, page: web.WebSocketResponse) -> None:
    own_parts: Message = {}
    sending = asyncio.create_task(_send_changes(page, lambda: {**stage.parts, **own_parts}))
    try:
        async with asyncio.TaskGroup() as simulations:
            async for received in page:
                message = _parse(received.data) if received.type == WSMsgType.TEXT else {}
                if message.get("simulate") in SIZES and (rule := stage.rule_to_simulate()):
                    simulations.create_task(_simulate(own_parts, rule, int(message["simulate"])))
                else:
                    stage.obey(id(page), message)
    finally:
        sending.cancel()
        stage.obey(id(page), {"held": []})  # A page that closes lets go of its buttons.


async def _simulate(parts: Message, rule: str, trials: int) -> None:
    parts["simulation"] = await asyncio.to_thread(simulate_rule, rule, trials)


async def _send_changes(page: web.WebSocketResponse, current: Callable[[], Message]) -> None:
    sent: Message = {}
    with suppress(ConnectionError):
        while True:
            if changed := {name: part for name, part in current().items() if sent.get(name) != part}:
                sent.update(changed)
                await page.send_json(changed)
            await asyncio.sleep(FRAME_S)


def _parse(text: str) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    return {}


def _kind(name: str) -> str:
    return name.rpartition(".")[2]
