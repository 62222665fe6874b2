"""Serve the kiosk's page. It knows of nothing else, so a page that is added elsewhere cannot be reached."""

import socket
from collections.abc import Callable

from aiohttp import web

from montybox.actions.user_interface import UserInterface
from montybox.languages.language import Language
from montybox.live.running import Running
from montybox.live.troubles import tell_of_troubles
from montybox.views.html import render
from montybox.web.kiosk.page import KioskPage
from montybox.web.server.live_socket import serve_to_watch_only
from montybox.web.server.serving import local_application, run_application
from montybox.web.server.static_files import static_file

KIOSKS_FILES = (
    "site.css",
    "box.css",
    "game.css",
    "kiosk.css",
    "kiosk.js",
    "dom.js",
    "live.js",
    "box.js",
    "goat.svg",
    "car.svg",
)


async def serve_kiosk(
    live: Running,
    listener: socket.socket,
    language: Language | None,
    staff: UserInterface,
    on_ready: Callable[[], object],
) -> None:
    """Until cancelled. Whatever goes wrong is told to the `staff`, and not to visitors."""
    box = live.real
    assert box, "A kiosk is run with a real box."
    page = KioskPage(box)

    async def live_socket(request: web.Request) -> web.WebSocketResponse:
        return await serve_to_watch_only(request, page.parts)

    application = local_application(listener, language)
    application.add_routes([web.get("/", _page), web.get("/live/kiosk", live_socket)])
    application.add_routes(web.get(f"/{name}", _file) for name in KIOSKS_FILES)
    loops = [*live.loops(), page.run, lambda: tell_of_troubles(box, staff)]
    await run_application(application, listener, on_ready, loops)


async def _page(request: web.Request) -> web.Response:
    return web.Response(text=render("web/kiosk/kiosk.html"), content_type="text/html")


async def _file(request: web.Request) -> web.Response:
    return static_file(request.path.removeprefix("/"))
