"""The files of an answer. Each link holds its file, so it is of this very run, which may have been long."""

import json
from base64 import b64encode
from typing import NamedTuple

from montybox.actions.solve import as_csv
from montybox.languages.messages import gettext
from montybox.puzzles.puzzle import Puzzle, TableOutput
from montybox.puzzles.results import PuzzleResult, as_dict, plot
from montybox.views.html import render


class Download(NamedTuple):
    title: str
    name: str
    address: str


def render_downloads(puzzle: Puzzle, result: PuzzleResult, is_a_sweep: bool) -> str:
    """Only a sweep's chart is offered, since drawing it for a file would slow every other answer down."""
    from montybox.views.style import render_figure

    def download(title: str, ending: str, content: bytes) -> Download:
        address = "data:application/octet-stream;base64," + b64encode(content).decode()
        return Download(
            title, f"montybox-{'sweep' if is_a_sweep else puzzle.name}-{result.seed}.{ending}", address
        )

    downloads = [
        download(gettext("Save for a spreadsheet"), "csv", as_csv(output, result))
        for output in puzzle.outputs
        if isinstance(output, TableOutput)
    ]
    if is_a_sweep:
        figure = plot(result)
        downloads += [
            download(gettext("Save the chart"), "png", render_figure(figure, "png")),
            download("SVG", "svg", render_figure(figure, "svg")),
            download("JSON", "json", json.dumps(as_dict(result)).encode()),
        ]
    return render("web/puzzles/downloads.html", downloads=downloads)
