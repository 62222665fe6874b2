"""What one running command serves: its boxes, its archive, and the frame round every page."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from montybox.languages.language import Language
from montybox.puzzles import PUZZLES
from montybox.views.html import render
from montybox.web.language import language_switch
from montybox.web.stage import Live
from montybox.web.static_files import FILES, static_file
from montybox.web.uploads import Uploads
from montybox.words import say, told

HOME, PLAY, BOX, CLASS, REPORTS = "home", "play", "box", "class", "reports"
PLACES = {
    PLAY: (
        told("Play"),
        told("Three doors, one car and a host who knows. Should you stick or switch? No box is needed."),
    ),
    BOX: (told("The box"), told("Show a real box on the projector, start a class on it, or set one up.")),
    CLASS: (
        told("Whole class"),
        told("Everyone plays at once on a phone or a laptop, and the projector pools the results."),
    ),
    **{puzzle.name: (puzzle.title, puzzle.pitch) for puzzle in PUZZLES},
    REPORTS: (
        told("Reports"),
        told("Is switching better? Is it rigged? See what the plays show, or drop a spreadsheet in."),
    ),
}
WORKERS = 6
Value = TypeVar("Value")


class Site:
    """`front` is what the bare address shows, and `language` is the command's --language."""

    def __init__(self, db: Path, stages: dict[str, Live], front: str, language: Language | None) -> None:
        self.db, self.stages, self.front, self.language = db, stages, front, language
        self.uploads = Uploads()
        # The stages have threads of their own, so that no number of long questions can hold up a game.
        self.workers = ThreadPoolExecutor(WORKERS)

    async def work(self, job: Callable[[], Value]) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self.workers, copy_context().run, job)

    def page(self, template: str, here: str, status: int = 200, **values: object) -> web.Response:
        places = {
            name: (say(title), say(pitch))
            for name, (title, pitch) in PLACES.items()
            if name in self.stages or name not in (PLAY, BOX, CLASS)
        }
        text = render(
            f"web/pages/{template}.html", places=places, language_switch=language_switch, here=here, **values
        )
        return web.Response(text=text, content_type="text/html", status=status)

    def close(self) -> None:
        self.workers.shutdown(wait=False, cancel_futures=True)
        self.uploads.close()


SITE = web.AppKey("site", Site)
routes = web.RouteTableDef()


@routes.get("/{name:.*}")
async def page_or_file(request: web.Request) -> web.Response:
    site = request.app[SITE]
    name = request.match_info["name"].removesuffix("index.html") or site.front
    if name == HOME:
        return site.page("home", HOME)
    if name in site.stages:
        return site.page("class" if name == CLASS else "game", name, is_real=name == BOX)
    return static_file(name) if name in FILES else site.page("missing", "", status=404)
