"""A page for each puzzle, made from its declaration. Its address holds its question."""

from functools import partial
from importlib import import_module

from aiohttp import web
from markupsafe import Markup

from montybox import languages
from montybox.errors import MontyboxError
from montybox.puzzles import PUZZLES
from montybox.puzzles.puzzle import Puzzle
from montybox.views.html import render
from montybox.web.puzzles.answer import answer_in_parts, problem_in_form
from montybox.web.puzzles.by_hand import GAMES_BY_HAND
from montybox.web.puzzles.drawing import pictures_of
from montybox.web.puzzles.form import example_of, form_values, read_arguments
from montybox.web.server.query import Query, read_query
from montybox.web.server.streaming import stream
from montybox.web.site import SITE

BY_NAME = {puzzle.name: puzzle for puzzle in PUZZLES}
# In a route, this matches any puzzle's name and calls it "name".
ANY_PUZZLE = "{name:" + "|".join(BY_NAME) + "}"
routes = web.RouteTableDef()


@routes.get(f"/{ANY_PUZZLE}")
async def form(request: web.Request) -> web.Response:
    puzzle, query = _puzzle_and_query(request)
    return request.app[SITE].page(
        "web/puzzles/puzzle.html",
        puzzle.name,
        puzzle=puzzle,
        values=form_values(puzzle, query),
        example_of=example_of,
        has_picture=bool(pictures_of(puzzle)),
        background=list(puzzle.background()),
    )


@routes.post(f"/answer/{ANY_PUZZLE}")
async def answer(request: web.Request) -> web.StreamResponse:
    puzzle, query = _puzzle_and_query(request)
    is_narrow = request.headers.get("Narrow-Pictures") == "true"
    return await stream(request, partial(answer_in_parts, puzzle, query, is_narrow))


@routes.post(f"/by-hand/{ANY_PUZZLE}")
async def by_hand(request: web.Request) -> web.Response:
    puzzle, query = _puzzle_and_query(request)
    start, move = puzzle.by_hand(), await request.post()
    if start is None:
        raise web.HTTPNotFound
    try:
        game = request.app[GAMES_BY_HAND].carry_on(
            str(move.get("tab")), start(**read_arguments(puzzle, query))
        )
    except MontyboxError as error:
        return web.json_response(
            {"#hand": Markup("<p>{}</p>").format(problem_in_form(puzzle, error)["problem"])}
        )
    game.press(str(move.get("key")))
    return web.json_response({"#hand": render("web/puzzles/scene.html", scene=game.scene())})


def warm_up() -> None:
    """Load the languages, NumPy and Matplotlib before the first question needs them."""
    languages.usable()
    import_module("montybox.puzzles.score_plot")


def _puzzle_and_query(request: web.Request) -> tuple[Puzzle, Query]:
    return BY_NAME[request.match_info["name"]], read_query(request.rel_url.raw_query_string)
