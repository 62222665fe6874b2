"""What one running command serves: its boxes, its archive, and the frame round every page."""

from typing import NamedTuple

from aiohttp import web

from montybox.archive.labels import LONGEST_LESSON_NAME
from montybox.languages.language import Language
from montybox.languages.messages import Text, lazy_gettext
from montybox.live.running import Running, Wanted
from montybox.puzzles import PUZZLES
from montybox.views.html import render
from montybox.web.classroom.projector import Projector
from montybox.web.game.box_page import BoxPage
from montybox.web.game.real_box_page import RealBoxPage
from montybox.web.reports.helper import Helpers
from montybox.web.reports.uploads import Uploads
from montybox.web.server.language import language_switch
from montybox.web.server.live_socket import LivePage, serve_live_page
from montybox.web.server.static_files import FILES, static_file
from montybox.web.server.workers import Workers

HOME, PLAY, BOX, CLASS, REPORTS = "home", "play", "box", "class", "reports"


class MenuEntry(NamedTuple):
    """A page in the menu."""

    title: Text
    pitch: Text  # what its card on the home page says


MENU = {
    PLAY: MenuEntry(
        lazy_gettext("Play"),
        lazy_gettext(
            "Three doors, one car and a host who knows. Should you stick or switch? No box is needed."
        ),
    ),
    BOX: MenuEntry(
        lazy_gettext("The box"),
        lazy_gettext("Show a real box on the projector, start a class on it, or set one up."),
    ),
    CLASS: MenuEntry(
        lazy_gettext("Whole class"),
        lazy_gettext("Everyone plays at once on a phone or a laptop, and the projector pools the results."),
    ),
    **{puzzle.name: MenuEntry(puzzle.title, puzzle.pitch) for puzzle in PUZZLES},
    REPORTS: MenuEntry(
        lazy_gettext("Reports"),
        lazy_gettext("Is switching better? Is it rigged? See what the plays show, or drop a spreadsheet in."),
    ),
}
# What each command runs, by the page that its bare address shows.
WANTED = {
    HOME: Wanted(virtual=True, real=True, pupils=True),
    PLAY: Wanted(virtual=True),
    BOX: Wanted(real=True),
    CLASS: Wanted(real=True, pupils=True),
}


class Site:
    def __init__(self, live: Running, front: str, language: Language | None, pupils_address: str) -> None:
        """`front` is the page that the bare address shows, and `language` is the command's --language."""
        self.live = live
        self.db = live.register.recorder.db
        self.front = front
        self.language = language
        self.live_pages: dict[str, LivePage] = {}
        if live.virtual:
            self.live_pages[PLAY] = BoxPage(live.virtual)
        if live.real:
            self.live_pages[BOX] = RealBoxPage(live.real)
        self.projector = Projector(live.register, pupils_address, live.real, language)
        if WANTED[front].pupils:
            self.live_pages[CLASS] = self.projector
            if front == CLASS:
                self.projector.whole_class.open_at_once()
            self.projector.listen_if_open()  # Now, so that the terminal can say where pupils join.
        self.uploads = Uploads()
        self.helpers = Helpers()
        self.workers = Workers()

    def page(self, template: str, here: str, status: int = 200, **values: object) -> web.Response:
        """`here` names the place that the page belongs to, for the frame's title and menu."""
        not_running = {PLAY, BOX, CLASS} - self.live_pages.keys()
        places = {name: place for name, place in MENU.items() if name not in not_running}
        text = render(template, places=places, language_switch=language_switch, here=here, **values)
        return web.Response(text=text, content_type="text/html", status=status)

    def not_found(self) -> web.Response:
        return self.page("web/missing.html", "", status=404)

    def close(self) -> None:
        self.workers.close()
        self.helpers.close()
        self.uploads.close()


SITE = web.AppKey("site", Site)
routes = web.RouteTableDef()


@routes.get("/live/{name}")
async def live_socket(request: web.Request) -> web.WebSocketResponse:
    page = request.app[SITE].live_pages.get(request.match_info["name"])
    if not page:
        raise web.HTTPNotFound
    return await serve_live_page(request, page)


@routes.get("/{name:.*}")
async def page_or_file(request: web.Request) -> web.Response:
    site = request.app[SITE]
    name = request.match_info["name"] or site.front
    if name == HOME:
        # Any live page tells of an interrupted class, but only this one of a box being plugged in.
        followed = BOX if BOX in site.live_pages else next(iter(site.live_pages))
        return site.page("web/home.html", HOME, followed=followed)
    if name in site.live_pages:
        template = "web/classroom/class.html" if name == CLASS else "web/game/game.html"
        return site.page(template, name, is_real=name == BOX, longest_name=LONGEST_LESSON_NAME)
    if name in FILES:
        return static_file(name)
    return site.not_found()
