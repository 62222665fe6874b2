"""The files of an answer. Each link holds its file, so it is of this very run, which may have been long."""

import json
from typing import NamedTuple

from montybox.actions.solve import as_csv
from montybox.languages.messages import gettext
from montybox.puzzles.puzzle import Puzzle, TableOutput
from montybox.puzzles.results import PuzzleResult, as_dict
from montybox.views.data_address import DOWNLOAD, data_address
from montybox.views.html import render
from montybox.web.puzzles.drawing import Drawing


class Download(NamedTuple):
    title: str
    name: str
    address: str


def render_downloads(puzzle: Puzzle, result: PuzzleResult, sweep_chart: Drawing | None) -> str:
    """Only a sweep's chart is offered, since making its PNG would slow every other answer down."""
    name = f"montybox-{'sweep' if sweep_chart else puzzle.name}-{result.seed}"

    def download(title: str, ending: str, content: bytes) -> Download:
        return Download(title, f"{name}.{ending}", data_address(DOWNLOAD, content))

    downloads = [
        download(gettext("Save for a spreadsheet"), "csv", as_csv(output, result))
        for output in puzzle.outputs
        if isinstance(output, TableOutput)
    ]
    if sweep_chart:
        downloads += [
            download(gettext("Save the chart"), "png", sweep_chart.png()),
            download("SVG", "svg", sweep_chart.svg),
            download("JSON", "json", json.dumps(as_dict(result)).encode()),
        ]
    return render("web/puzzles/downloads.html", downloads=downloads)
