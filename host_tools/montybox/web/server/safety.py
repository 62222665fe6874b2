"""Keep other web sites out. Any of them can make a visitor's browser call on this computer's ports."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from montybox.web.server.listening import LOOPBACK

POLICY = "Content-Security-Policy"
SAFETY_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    """A response may bring a policy of its own."""
    # To an older Safari, 'self' does not take in a socket to the same address.
    own_socket = f"ws://{request.host}" if _HOST.fullmatch(request.host) else ""
    policy = (
        f"default-src 'self'; connect-src 'self' {own_socket}; img-src 'self' data:; frame-ancestors 'none'"
    )
    response.headers.setdefault(POLICY, policy)
    response.headers.update(SAFETY_HEADERS)


def is_from_another_site(request: web.Request) -> bool:
    """A browser names the site whose script is calling, and no script can hide that."""
    own_site = f"http://{request.headers.get('Host', '')}"
    return request.headers.get("Origin", own_site) != own_site


def own_pages_only(port: int) -> Middleware:
    """It also refuses any host name but this computer's, since a site can point its own name at this port."""
    suffix = "" if port == 80 else f":{port}"  # A browser leaves out HTTP's usual port.
    own_host = LOOPBACK + suffix

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_for_us = request.headers.get("Host") in (own_host, "localhost" + suffix)
        if not is_for_us or is_from_another_site(request) or _is_embedded_elsewhere(request):
            raise web.HTTPForbidden(text=f"Open http://{own_host}/ on this computer.")
        return await handler(request)

    return middleware


def _is_embedded_elsewhere(request: web.Request) -> bool:
    """A picture or a script on another site names no origin. A link from one to a page is welcome."""
    if request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site"):
        return False
    return request.headers.get("Sec-Fetch-Dest") != "document" or request.path.startswith("/download")
