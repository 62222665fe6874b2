"""A puzzle's answer, as the parts of its page."""

from collections.abc import Iterator, Mapping

from montybox.errors import MontyboxError
from montybox.languages.messages import gettext, listed
from montybox.puzzles.puzzle import Puzzle
from montybox.puzzles.runner import Progress
from montybox.views.blocks import UNSURE, Verdict
from montybox.views.html import render, render_blocks
from montybox.web.puzzles.downloads import render_downloads
from montybox.web.puzzles.drawing import Drawing, pictures_of
from montybox.web.puzzles.form import read_arguments, unknown_names
from montybox.web.server.query import Query, problem

LONGEST_NAME = 30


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
    sweep_chart = None
    if pictures := pictures_of(puzzle):
        main, *others = pictures
        chart = Drawing(main, result, is_narrow)
        yield {"#picture": chart.html()}
        yield {"#more-pictures": "".join(Drawing(each, result, is_narrow).html() for each in others)}
        if "sweep" in arguments:  # A file is never laid out for a phone.
            sweep_chart = Drawing(main, result, is_narrow=False) if is_narrow else chart
    yield {"#downloads": render_downloads(puzzle, result, sweep_chart)}


def _note_on(unknown: list[str]) -> Iterator[Verdict]:
    if unknown:
        names = listed((name[:LONGEST_NAME] for name in unknown), most=3)
        yield Verdict(
            gettext("Ignored in the address, since this puzzle does not know it: {names}.", names=names),
            UNSURE,
        )


def problem_in_form(puzzle: Puzzle, error: MontyboxError) -> dict[str, str]:
    return problem(error, {argument.name: argument.label for argument in puzzle.arguments})


def _python_code(function: str, arguments: Mapping[str, object]) -> str:
    """A program that gives the same answer."""
    keywords = ", ".join(f"{name}={_python_literal(value)}" for name, value in arguments.items())
    return f"import montybox\nmontybox.show(montybox.{function}({keywords}), explain=True)"


def _python_literal(value: object) -> str:
    """A form gives only text, but nobody would write a whole number in quotes."""
    if isinstance(value, str) and value.isascii() and value.isdecimal():
        return str(int(value))
    return repr(value)
