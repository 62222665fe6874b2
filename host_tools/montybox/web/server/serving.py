"""Run an application that only this computer can reach."""

import asyncio
import socket
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from aiohttp import web

from montybox.languages.language import Language
from montybox.web.server.language import in_their_language
from montybox.web.server.listening import port_of
from montybox.web.server.safety import add_safety_headers, own_pages_only

LONGEST_ADDRESS = 2**16  # It may name every column of many tables.


def local_application(listener: socket.socket, language: Language | None) -> web.Application:
    """It has no routes yet. `language` is the command's --language."""
    application = web.Application(
        middlewares=[own_pages_only(port_of(listener)), in_their_language(language)]
    )
    application.on_response_prepare.append(add_safety_headers)
    return application


async def run_application(
    application: web.Application,
    listener: socket.socket,
    on_ready: Callable[[], object],
    loops: Iterable[Callable[[], Coroutine[Any, Any, None]]],
) -> None:
    """Answer requests, and keep the `loops` running, until cancelled."""
    runner = web.AppRunner(
        application,
        access_log=None,
        shutdown_timeout=0.2,
        handler_cancellation=True,
        max_line_size=LONGEST_ADDRESS,
        max_field_size=LONGEST_ADDRESS,
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        on_ready()
        async with asyncio.TaskGroup() as running:
            for loop in loops:
                running.create_task(loop())
    finally:
        await runner.cleanup()
