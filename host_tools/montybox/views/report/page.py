"""The report as one HTML page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from matplotlib.figure import Figure

from montybox.paths import replacing
from montybox.plays.analysis import Report
from montybox.views.report.audit_words import audit_answer
from montybox.views.report.chapters import chapter, title, won
from montybox.views.report.origins import origin_lines, warning_lines
from montybox.views.style import render_figure

# A picture takes a good part of a second, and a museum may have run hundreds of mysteries.
ILLUSTRATED_GROUPS = 12


class Extra(NamedTuple):
    """A section that follows the plays, such as a large simulation."""

    heading: str
    paragraph: str
    figure: Figure


def write_page(report: Report, path: Path, extras: Sequence[Extra] = ()) -> None:
    page = render_page(report, extras)
    with replacing(path) as draft:
        # A file name that is not valid Unicode can reach the page as a label.
        draft.write_bytes(page.encode(errors="replace"))


def render_page(report: Report, extras: Sequence[Extra] = ()) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters |= {"image": _image, "kind": lambda block: type(block).__name__}
    template = jinja.from_string(files(__package__).joinpath("page.html.jinja").read_text("utf-8"))
    return template.render(
        chapters=[chapter(group) for group in report.groups],
        overview=[
            (title(group), won(group.tally.stick), won(group.tally.switch), audit_answer(group).tone)
            for group in report.groups
        ],
        illustrated=ILLUSTRATED_GROUPS,
        extras=extras,
        origins=origin_lines(report),
        warnings=warning_lines(report.origins, report.warnings),
    )


def _image(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + b64encode(render_figure(figure, "svg")).decode()
