"""One look for every plot: large enough to project, and readable without colour.

Nothing here touches pyplot or leaves Matplotlib's settings changed, so plots are safe in a notebook.
Axes that a user hands in may be one small panel of many, so they keep the user's sizes, and get no caption.
"""

import io
import warnings
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from textwrap import fill
from typing import Any, Literal

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.text import Text as FigureText
from matplotlib.ticker import MaxNLocator, PercentFormatter

from montybox.computer.paths import expand_home, replacing, require_folder_for
from montybox.computer.versions import made_with, versions
from montybox.errors import InputError
from montybox.languages import spoken
from montybox.languages.messages import Text, lazy_gettext

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
TITLE_SIZE, LABEL_SIZE, TEXT_SIZE = 19, 15, 13
LINE_WIDTH = 2.6
SLIDE = (12.8, 7.2)  # inches, in the shape of a wide screen
PANEL_TITLE_LETTERS_AN_INCH = 11
INK, GREY, FAINT = "#1A1A1A", "#666666", "#DDDDDD"


@dataclass(frozen=True)
class Look:
    """How one series is drawn. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

    name: Text
    colour: str
    line: Literal["-", "--", "-.", ":"]
    marker: str
    hatch: str


STICK = Look(lazy_gettext("Stick"), "#D55E00", "--", "s", "//")
SWITCH = Look(lazy_gettext("Switch"), "#0072B2", "-", "o", "")
THIRD = Look("", "#007A5A", "-.", "^", "..")
# By the name that each score has in JSON.
LOOK_OF_SCORE = {
    "stick": STICK,
    "switch": SWITCH,
    "mixed": replace(THIRD, name=lazy_gettext("Sometimes switch")),
}
# For several plans or series on one chart.
LOOKS_OF_SERIES = (STICK, SWITCH, THIRD, Look("", "#A8508A", ":", "D", ""), Look("", INK, "-", "x", ""))
# For values in an order. They run from light to dark, and none has the colour of sticking or switching.
_IN_ORDER = (
    Look("", "#C99700", "-", "o", ""),
    Look("", "#8FA31E", ":", "P", ""),
    Look("", "#3F9B4B", "--", "s", ""),
    Look("", "#008C8C", "-.", "^", ""),
    Look("", "#A8508A", ":", "D", ""),
    Look("", "#7A3B1E", "-.", "*", ""),
    Look("", "#4B3A8F", "--", "v", ""),
    Look("", INK, "-", "X", ""),
)


def looks_in_order(count: int) -> list[Look]:
    """Up to eight, as far apart as they can be."""
    last = len(_IN_ORDER) - 1
    return [_IN_ORDER[round(place * last / max(count - 1, 1))] for place in range(count)]


class PercentTicks(PercentFormatter):
    """Shares as the language writes them. Matplotlib chooses how many places they need."""

    def __init__(self) -> None:
        super().__init__(xmax=1, symbol="")

    def __call__(self, share: float, place: int | None = None) -> str:
        return spoken().percent.format(spoken().number(super().__call__(share, place)))


def whole_number_ticks(most_steps: int = 10) -> MaxNLocator:
    """For an axis of things that are counted, even where there is only one."""
    return MaxNLocator(most_steps, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


class OwnFigure(Figure):
    """One that Montybox has made. Its files say so, and one result always gives the same bytes."""

    def savefig(self, fname: Any, **options: Any) -> None:
        ending = Path(str(fname)).suffix.removeprefix(".")
        kind = (options.get("format") or ending or rcParams["savefig.format"]).lower()
        software = made_with(versions())
        metadata = {
            "svg": {"Creator": software, "Date": None},
            "pdf": {"Creator": software, "CreationDate": None},
            "png": {"Software": software},
        }
        if kind in metadata:
            options.setdefault("metadata", metadata[kind])
        # A layout starts from where the last one left the axes, so a second file would differ from the first.
        for axes in self.axes:
            if self.get_constrained_layout() and axes.get_in_layout() and (place := axes.get_subplotspec()):
                axes.set_subplotspec(place)
        with rc_context({"svg.hashsalt": "montybox"}):  # Otherwise the ids in an SVG are random.
            super().savefig(fname, **options)

    def _repr_png_(self) -> bytes:
        """A notebook shows a plain Figure as a picture only once pyplot has been used."""
        return render_figure(self, "png")


def new_figure(title: str = "", size: tuple[float, float] = (11, 6.5)) -> Figure:
    figure = OwnFigure(figsize=size, dpi=130, layout="constrained", facecolor="white")
    if title:
        figure.suptitle(title, fontsize=TITLE_SIZE, fontweight="bold", color=INK, parse_math=False)
    return figure


def add_subtitle(figure: Figure, text: str) -> None:
    """Under the title of a figure, across all of its panels."""
    # Matplotlib leaves room only for the title. So that gains empty lines, on which the subtitle is written.
    empty_lines = ceil((text.count("\n") + 1) * TEXT_SIZE / TITLE_SIZE)
    title = figure.suptitle(
        figure.get_suptitle() + "\n" * empty_lines, fontsize=TITLE_SIZE, fontweight="bold"
    )
    subtitle = Annotation(text, (0.5, 0), (0, 5), xycoords=title, textcoords="offset points")
    subtitle.set(ha="center", va="bottom", size=TEXT_SIZE, color=INK, parse_math=False)
    figure.add_artist(subtitle)


def axes_for(title: str, given: Axes | None, size: tuple[float, float] = (11, 6.5)) -> Axes:
    """The axes that the user has `given`, or else those of a new figure."""
    if given is None:
        return new_figure(title, size).subplots()
    if not isinstance(given, Axes):
        raise InputError(f"ax must be one Matplotlib Axes, not {type(given).__name__}.")
    inches = given.bbox.width / given.figure.dpi
    given.set_title(fill(title, max(20, round(inches * PANEL_TITLE_LETTERS_AN_INCH))), parse_math=False)
    return given


def figure_of(axes: Axes) -> Figure:
    return axes.figure.figure  # The axes may be in a subfigure.


def _are_the_users(axes: Axes) -> bool:
    return not isinstance(figure_of(axes), OwnFigure)


def style_axes(axes: Axes, x_label: str, y_label: str, title: str = "") -> None:
    if _are_the_users(axes):
        axes.set_xlabel(x_label, parse_math=False)
        axes.set_ylabel(y_label, parse_math=False)
        return
    axes.set_xlabel(x_label, fontsize=LABEL_SIZE, color=INK, parse_math=False)
    axes.set_ylabel(y_label, fontsize=LABEL_SIZE, color=INK, parse_math=False)
    axes.set_title(title, fontsize=TEXT_SIZE, color=INK, parse_math=False)
    axes.tick_params(labelsize=TEXT_SIZE, colors=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=FAINT, linewidth=0.8)
    axes.set_axisbelow(True)


def add_legend(axes: Axes, columns: int = 2) -> None:
    """Put the legend of `axes` under the whole figure, where it can hide no data."""
    if _are_the_users(axes):
        legend = axes.legend(loc="best", fontsize="x-small", handlelength=3)
    else:
        legend = axes.figure.legend(
            *axes.get_legend_handles_labels(),
            loc="outside lower center",
            ncols=columns,
            fontsize=TEXT_SIZE,
            frameon=False,
            handlelength=3,
        )
    for text in legend.get_texts():
        text.set_parse_math(False)


def in_words(figure: Figure) -> str:
    """For someone who cannot see it: its titles, and then its legends, which hold the results."""
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    legends = [legend for part in (figure, *figure.subfigs) for legend in part.legends]
    entries = [text.get_text() for legend in legends for text in legend.get_texts()]
    return " ".join(" ".join(text.split()).rstrip(".") + "." for text in (*titles, *entries) if text.strip())


def render_figure(figure: Figure, kind: str) -> bytes:
    """The figure as the bytes of a file of one of FORMATS. No text in it is read as mathematics."""
    for text in figure.findobj(FigureText):
        text.set_parse_math(False)
    picture = io.BytesIO()
    with warnings.catch_warnings():
        # A label in a script that the font lacks is drawn as boxes, which says as much as the warning.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(picture, format=kind)
    return picture.getvalue()


def picture_format(path: Path) -> str:
    """The format that `path` asks for. Call it before a long job, to refuse a bad path at once."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(f"Cannot tell what kind of picture {path} is. End its name with .png, .svg or .pdf.")
    require_folder_for(path)
    return kind


def save_figure(figure: Figure, path: str | Path) -> None:
    path = expand_home(path)
    picture = render_figure(figure, picture_format(path))
    with replacing(path) as draft:
        draft.write_bytes(picture)
