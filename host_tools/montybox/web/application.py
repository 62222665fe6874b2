"""Serve the page on this computer alone."""

import socket
from collections.abc import Callable

from montybox.web.handouts import routes as handout_routes
from montybox.web.puzzles import routes as puzzle_routes
from montybox.web.puzzles.by_hand import GAMES_BY_HAND, GamesByHand
from montybox.web.reports import routes as report_routes
from montybox.web.server.listening import LOOPBACK, open_port, open_port_or_any, port_of
from montybox.web.server.serving import local_application, run_application
from montybox.web.server.workers import WORKERS
from montybox.web.site import SITE, Site, routes

USUAL_PORT = 8323
# The site's own routes come last, since one of them takes any address.
ROUTES = [*handout_routes.routes, *report_routes.routes, *puzzle_routes.routes, *routes]


def listen(port: int | None) -> socket.socket:
    """With no port named, it takes the usual one, or any that is free."""
    if port is None:
        return open_port_or_any(LOOPBACK, USUAL_PORT)
    return open_port(LOOPBACK, port)


def address_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{port_of(listener)}/"


async def serve(site: Site, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Answer requests, and keep the live games and their pages running, until cancelled."""
    application = local_application(listener, site.language)
    application[SITE] = site
    application[WORKERS] = site.workers
    application[GAMES_BY_HAND] = GamesByHand()
    application.add_routes(ROUTES)

    def when_ready() -> None:
        on_ready()
        site.workers.start(puzzle_routes.warm_up)

    loops = [*site.live.loops(), *(page.run for page in site.live_pages.values())]
    try:
        await run_application(application, listener, when_ready, loops)
    finally:
        site.close()
