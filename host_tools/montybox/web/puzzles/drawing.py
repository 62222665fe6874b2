"""A picture of a puzzle's result, drawn once for the page and for any file of it."""

import threading

from montybox.puzzles.puzzle import PictureOutput, Puzzle
from montybox.puzzles.results import PuzzleResult
from montybox.views.data_address import SVG, data_address
from montybox.views.html import render

_matplotlib = threading.Lock()  # It is not safe in two threads at once.


def pictures_of(puzzle: Puzzle) -> list[PictureOutput]:
    """The first is its main chart."""
    return [output for output in puzzle.outputs if isinstance(output, PictureOutput)]


class Drawing:
    def __init__(self, output: PictureOutput, result: PuzzleResult, is_narrow: bool) -> None:
        from montybox.views.narrow import make_narrow
        from montybox.views.style import in_words, render_figure

        with _matplotlib:
            self._figure = output.draw(result)
            self._description = in_words(self._figure)
            if is_narrow:
                make_narrow(self._figure)
            self.svg = render_figure(self._figure, "svg")

    def html(self) -> str:
        address = data_address(SVG, self.svg)
        return render("web/puzzles/drawing.html", description=self._description, address=address)

    def png(self) -> bytes:
        from montybox.views.style import render_figure

        with _matplotlib:
            return render_figure(self._figure, "png")
