"""A puzzle's answer, as the parts of its page."""

import threading
from collections.abc import Iterator, Mapping

from montybox.errors import MontyboxError
from montybox.languages.messages import gettext, listed
from montybox.puzzles.puzzle import PictureOutput, Puzzle
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.runner import Progress
from montybox.views.blocks import UNSURE, Picture, Verdict
from montybox.views.html import render, render_blocks
from montybox.web.puzzles.downloads import render_downloads
from montybox.web.puzzles.form import read_arguments, unknown_names
from montybox.web.server.query import Query, problem

LONGEST_NAME = 30
_drawing = threading.Lock()  # Matplotlib is not safe in two threads at once.


def answer_in_parts(
    puzzle: Puzzle, query: Query, is_narrow: bool, progress: Progress
) -> Iterator[dict[str, str]]:
    """HTML, by the id of the element that it goes in. The words come first, since pictures take longer."""
    try:
        arguments = read_arguments(puzzle, query)
        result = puzzle.solve(**arguments, progress=progress)
    except MontyboxError as error:
        yield problem_in_form(puzzle, error)
        return
    verdict, *working = result.page_blocks(explain=True)
    code = _python_code(*puzzle.in_python(arguments, result.seed))
    yield {
        "#verdict": render_blocks([verdict, *_note_on(unknown_names(puzzle, query))]),
        "#working": render_blocks(working),
        "#python": render("web/puzzles/python.html", code=code),
        **dict.fromkeys(["#picture", "#more-pictures", "#downloads"], ""),
    }
    pictures = [output for output in puzzle.outputs if isinstance(output, PictureOutput)]
    for part, some in (("#picture", pictures[:1]), ("#more-pictures", pictures[1:])):
        yield {part: "".join(_render_picture(each, result, is_narrow) for each in some)}
    with _drawing:
        downloads = render_downloads(puzzle, result, is_a_sweep="sweep" in arguments)
    yield {"#downloads": downloads}


def _note_on(unknown: list[str]) -> Iterator[Verdict]:
    if unknown:
        names = listed((name[:LONGEST_NAME] for name in unknown), most=3)
        yield Verdict(
            gettext("Ignored in the address, since this puzzle does not know it: {names}.", names=names),
            UNSURE,
        )


def problem_in_form(puzzle: Puzzle, error: MontyboxError) -> dict[str, str]:
    return problem(error, {argument.name: argument.label for argument in puzzle.arguments})


def _render_picture(output: PictureOutput, result: PuzzleResult, is_narrow: bool) -> str:
    from montybox.views.narrow import make_narrow
    from montybox.views.style import in_words

    with _drawing:
        figure = output.draw(result)
        description = in_words(figure)
        if is_narrow:
            make_narrow(figure)
        return render_blocks([Picture(description, lambda: figure)])


def _python_code(function: str, arguments: Mapping[str, object]) -> str:
    """A program that gives the same answer."""
    keywords = ", ".join(f"{name}={_python_literal(value)}" for name, value in arguments.items())
    return f"import montybox\nmontybox.show(montybox.{function}({keywords}), explain=True)"


def _python_literal(value: object) -> str:
    """A form gives only text, but nobody would write a whole number in quotes."""
    if isinstance(value, str) and value.isascii() and value.isdecimal():
        return str(int(value))
    return repr(value)
