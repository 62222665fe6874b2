"""A page for each puzzle, made from its declaration. Its address holds its question."""

import threading
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module

from aiohttp import web

from montybox import languages
from montybox.errors import MontyboxError
from montybox.puzzles import PUZZLES
from montybox.puzzles.puzzle import PictureOutput, Puzzle
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.runner import Progress
from montybox.puzzles.scene import ByHand
from montybox.views.blocks import Picture, Section
from montybox.views.html import render, render_blocks
from montybox.web.puzzles.downloads import render_downloads
from montybox.web.puzzles.form import field_texts, read_arguments
from montybox.web.server.query import Query, problem, read_query
from montybox.web.server.sockets import messages, open_socket
from montybox.web.server.streaming import stream
from montybox.web.site import SITE

BY_NAME = {puzzle.name: puzzle for puzzle in PUZZLES}
# In a route, this matches any puzzle's name and calls it "name".
ANY_PUZZLE = "{name:" + "|".join(BY_NAME) + "}"
_drawing = threading.Lock()  # Matplotlib is not safe in two threads at once.
routes = web.RouteTableDef()


@routes.get(f"/{ANY_PUZZLE}")
async def form(request: web.Request) -> web.Response:
    puzzle, query = _puzzle_and_query(request)
    # A field that must be filled in starts with its example, so that the page opens with an answer.
    examples = {argument.name: argument.example for argument in puzzle.arguments if argument.required}
    return request.app[SITE].page(
        "web/puzzles/puzzle.html",
        puzzle.name,
        puzzle=puzzle,
        values=examples | field_texts(puzzle, query),
        background=list(puzzle.background()),
    )


@routes.post(f"/answer/{ANY_PUZZLE}")
async def answer(request: web.Request) -> web.StreamResponse:
    puzzle, query = _puzzle_and_query(request)
    return await stream(request, partial(_answer_in_parts, puzzle, query))


@routes.get(f"/by-hand/{ANY_PUZZLE}")
async def by_hand(request: web.Request) -> web.WebSocketResponse:
    """The game is kept here, so that the browser cannot know where the car is."""
    puzzle, query = _puzzle_and_query(request)
    socket = await open_socket(request)
    game = _start_by_hand(puzzle, query)
    if game is None:
        await socket.close()
        return socket
    await socket.send_json(_scene_of(game))
    async for message in messages(socket):
        game.press(str(message.get("key")))
        await socket.send_json(_scene_of(game))
    return socket


def warm_up() -> None:
    """Load the languages, NumPy and Matplotlib before the first question needs them."""
    languages.usable()
    import_module("montybox.puzzles.score_plot")


def _puzzle_and_query(request: web.Request) -> tuple[Puzzle, Query]:
    return BY_NAME[request.match_info["name"]], read_query(request.rel_url.raw_query_string)


def _start_by_hand(puzzle: Puzzle, query: Query) -> ByHand | None:
    start = puzzle.by_hand()
    if start is None:
        return None
    try:
        return start(**field_texts(puzzle, query))
    except MontyboxError:
        return None  # The form's own answer says what is wrong.


def _scene_of(game: ByHand) -> dict[str, str]:
    return {"#hand": render("web/puzzles/scene.html", scene=game.scene())}


def _answer_in_parts(puzzle: Puzzle, query: Query, progress: Progress) -> Iterator[dict[str, str]]:
    """HTML, by the id of the element that it goes in. The words come first, since pictures take longer."""
    try:
        arguments = read_arguments(puzzle, query)
        result = puzzle.solve(**arguments, progress=progress)
    except MontyboxError as error:
        yield problem(error, {argument.name: argument.label for argument in puzzle.arguments})
        return
    code = _python_code(*puzzle.in_python(arguments, result.seed))
    yield {
        "#answer": render_blocks(result.page_blocks(explain=True)),
        "#python": render("web/puzzles/python.html", code=code),
        "#downloads": "",
        "#below-pictures": render_blocks(result.below_pictures()),
    }
    yield {"#pictures": _render_pictures(puzzle, result)}
    if "sweep" in arguments:
        with _drawing:
            downloads = render_downloads(puzzle, result)
        yield {"#downloads": downloads}


def _render_pictures(puzzle: Puzzle, result: PuzzleResult) -> str:
    sections = []
    for output in puzzle.outputs:
        if isinstance(output, PictureOutput):
            title = str(output.title)
            sections.append(Section(title, [Picture(title, partial(output.draw, result))]))
    with _drawing:
        return render_blocks(sections)


def _python_code(function: str, arguments: Mapping[str, object]) -> str:
    """A program that gives the same answer."""
    keywords = ", ".join(f"{name}={_python_literal(value)}" for name, value in arguments.items())
    return f"import montybox\nmontybox.show(montybox.{function}({keywords}), explain=True)"


def _python_literal(value: object) -> str:
    """A form gives only text, but nobody would write a whole number in quotes."""
    if isinstance(value, str) and value.isascii() and value.isdecimal():
        return str(int(value))
    return repr(value)
