"""A sweep's picture: exact chances as lines, and simulated shares as dots with their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from montybox.languages import spoken
from montybox.languages.messages import gettext
from montybox.languages.numbers import round_number
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.sweeps import phrases
from montybox.puzzles.monty.sweeps.axis import CHANCES, Axis
from montybox.puzzles.monty.sweeps.between import exact_between
from montybox.puzzles.monty.sweeps.result import SweepResult, arguments_at
from montybox.puzzles.monty.sweeps.series import MIXED, Series, series_of, worth_showing
from montybox.puzzles.score import SimulatedScore
from montybox.puzzles.score_plot import HIGHEST_ZOOMED_TOP
from montybox.views.style import (
    FURTHER_LOOKS,
    LABEL_SIZE,
    LINE_WIDTH,
    SLIDE,
    STICK,
    SWITCH,
    Look,
    PercentTicks,
    add_legend,
    add_subtitle,
    axes_for,
    figure_of,
    looks_in_order,
    new_figure,
    style_axes,
)

MOST_LINES = 6
MOST_PANELS = 4
LOOKS_OF_SERIES = (STICK, SWITCH, *FURTHER_LOOKS)
MOST_TICKS = 12
MANY_POINTS = 40
CAPTION_LETTERS = 115
LETTERS_OF_NAMES = 100  # that fit side by side under a chart of full width


class Strand(NamedTuple):
    """The points that differ only in the value along the bottom. A grid has several strands."""

    name: str
    points: dict[Any, MontyResult]  # by their place along the bottom
    solved: dict[Any, MontyResult]  # the same, and games between them that were not played


class Line(NamedTuple):
    """One score along one strand."""

    strand: Strand
    key: str  # of the score's series
    look: Look


def draw(sweep: SweepResult, given: Axes | None) -> Figure:
    across, *other = _across_and_other(sweep.axes)
    series = worth_showing(series_of(sweep.points))
    strands, notes = _strands(sweep, across, other)
    if other:
        panels = _draw_grid(sweep, given, across, strands, series)
    else:
        panels = [axes_for(phrases.title_of(sweep), given, SLIDE)]
        pairs = zip(series, LOOKS_OF_SERIES, strict=False)
        _draw_lines(
            panels[0],
            across,
            [Line(strands[0], each.key, replace(look, name=each.name)) for each, look in pairs],
        )
        _set_up(panels[0], across, gettext("Share won"), 1)
    _zoom(panels, series)
    add_legend(panels[0], columns=2 if len(panels[0].get_legend_handles_labels()[1]) == 4 else 3)
    figure = figure_of(panels[0])
    if given is None:
        _add_caption(figure, sweep, notes)
    return figure


def _across_and_other(axes: Sequence[Axis]) -> list[Axis]:
    """The first goes along the bottom, unless only the second is of numbers, or it would crowd the lines."""
    first, *rest = axes
    for second in rest:
        is_crowded = len(second.values) > max(MOST_LINES, len(first.values))
        if second.is_of_numbers and (is_crowded or not first.is_of_numbers):
            return [second, first]
    return list(axes)


def _strands(sweep: SweepResult, across: Axis, other: Sequence[Axis]) -> tuple[list[Strand], list[str]]:
    """And a note, if there are too many to draw."""
    names = _names(across)
    by_name: dict[str, dict[Any, MontyResult]] = {}
    rest_by_name = {}
    for point, at in zip(sweep.points, sweep.at, strict=True):
        rest = {axis.name: at[axis.name] for axis in other}
        value, name = at[across.name], phrases.point_name(rest)
        place = value if across.is_of_numbers else names.index(phrases.value_text(across.name, value))
        by_name.setdefault(name, {})[place] = point
        rest_by_name[name] = rest
    drawn = list(by_name)
    notes = []
    if len(drawn) > MOST_LINES:
        notes.append(gettext("{drawn} of the {count} lines are drawn.", drawn=MOST_LINES, count=len(drawn)))
        drawn = [drawn[round(place)] for place in np.linspace(0, len(drawn) - 1, MOST_LINES)]
    strands = []
    for name in drawn:
        between = exact_between(across.name, by_name[name], arguments_at(rest_by_name[name], sweep.fixed))
        strands.append(Strand(name, by_name[name], dict(sorted({**between, **by_name[name]}.items()))))
    return strands, notes


def _draw_grid(
    sweep: SweepResult, given: Axes | None, across: Axis, strands: list[Strand], series: list[Series]
) -> list[Axes]:
    """A panel for each score. Given axes have room for one: the mixed player's, or else switching."""
    title = phrases.title_of(sweep)
    if given is None:
        series = series[:MOST_PANELS]
        figure = new_figure(title, SLIDE)
        panels = list(figure.subplots(1, len(series), sharex=True, sharey=True))
    else:
        series = [next((each for each in series if each.key == MIXED), series[1])]
        panels = [axes_for(title, given)]
    for axes, each in zip(panels, series, strict=True):
        pairs = zip(strands, looks_in_order(len(strands)), strict=True)
        _draw_lines(
            axes, across, [Line(strand, each.key, replace(look, name=strand.name)) for strand, look in pairs]
        )
        if given is None:
            _set_up(axes, across, gettext("Share won") if axes is panels[0] else "", len(panels))
            axes.set_title(fill(each.name, 80 // len(panels)), fontsize=LABEL_SIZE, fontweight="bold")
        else:
            _set_up(axes, across, gettext("Share won: {name}", name=each.name), 1)
    return panels


def _draw_lines(axes: Axes, across: Axis, lines: Sequence[Line]) -> None:
    for place, line in enumerate(lines):
        if across.is_of_numbers:
            _draw_line(axes, line, is_joined=len(line.strand.solved) > 1, shift=0, width=0.2)
        else:  # Nothing lies between two hosts, so each gets short lines of its own, side by side.
            width = 0.8 / len(lines)
            _draw_line(axes, line, is_joined=False, shift=(place + 0.5) * width - 0.4, width=width)


def _draw_line(axes: Axes, line: Line, is_joined: bool, shift: float, width: float) -> None:
    look, exact = line.look, _scores(line.strand.solved, line.key)
    places = np.array(list(exact), np.float64) + shift
    chances = [float(score.exact) for score in exact.values()]
    stroke: dict[str, Any] = {"color": look.colour, "linestyle": look.line, "linewidth": LINE_WIDTH / 1.3}
    if is_joined:
        axes.plot(places, chances, **stroke)
    else:
        axes.hlines(chances, places - width / 2, places + width / 2, **stroke)

    played = {place: score for place, score in _scores(line.strand.points, line.key).items() if score.played}
    rates = np.array([score.rate for score in played.values()], np.float64)
    low, high = np.array([score.interval for score in played.values()]).reshape(-1, 2).T
    size = 3.5 if len(played) > MANY_POINTS else 7
    axes.errorbar(
        np.array(list(played), np.float64) + shift, rates, [rates - low, high - rates], linestyle="none",
        color=look.colour, marker=look.marker, markersize=size, elinewidth=1.2, capsize=size, zorder=3,
    )  # fmt: skip
    # The legend shows the line and its dot as one.
    axes.plot([], [], label=str(look.name), marker=look.marker, markersize=7, **stroke)


def _scores(points: Mapping[Any, MontyResult], key: str) -> dict[Any, SimulatedScore]:
    scores = next((each.scores for each in series_of(list(points.values())) if each.key == key), [])
    return {place: score for place, score in zip(points, scores, strict=False) if score}


def _names(across: Axis) -> list[str]:
    return list(dict.fromkeys(phrases.value_text(across.name, value) for value in across.values))


def _set_up(axes: Axes, across: Axis, y_label: str, panels: int) -> None:
    ticks = MOST_TICKS // panels
    if not across.is_of_numbers:
        names = _names(across)
        is_crowded = max(map(len, names)) * len(names) * panels > LETTERS_OF_NAMES
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if is_crowded else {}
        axes.set_xticks(range(len(names)), names, parse_math=False, **slant)
    elif across.name in CHANCES:
        axes.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: spoken().number(f"{value:g}")))
    else:
        if _grows_by_factors(across.values):
            axes.set_xscale("log")
            are_few = len(across.values) * panels <= MOST_TICKS
            axes.xaxis.set_major_locator(
                FixedLocator(across.values) if are_few else LogLocator(numticks=ticks)
            )
            axes.xaxis.set_minor_formatter(NullFormatter())
        else:
            axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
    x_label = fill(phrases.meaning_of(across.name), 90 // panels)
    if axes.get_xscale() == "log":
        x_label = gettext("{label} (logarithmic scale)", label=x_label)
    axes.yaxis.set_major_formatter(PercentTicks())
    style_axes(axes, x_label, y_label)


def _grows_by_factors(values: Sequence[int]) -> bool:
    """As 10, 100 and 1,000 do. On an even scale, most of them would stand at the left edge."""
    return min(values) > 0 and median(values) <= max(values) / 5


def _zoom(panels: Sequence[Axes], series: Sequence[Series]) -> None:
    """On the full scale, rare wins would all lie along the bottom edge."""
    scores = [score for each in series for score in each.scores if score]
    highest = max(max(float(score.exact), score.interval[1] if score.interval else 0) for score in scores)
    top = 1.1 * highest if 0 < highest < HIGHEST_ZOOMED_TOP else 1
    for axes in panels:
        axes.set_ylim(-0.03 * top, 1.03 * top)


def _add_caption(figure: Figure, sweep: SweepResult, notes: list[str]) -> None:
    """It stands between the title and the panels, in a strip of its own that the layout leaves free."""
    key = gettext("Lines are exact. Dots are simulated, with bars for their 95% intervals.")
    left_out = [phrases.how_many_left_out(sweep, 3)] if sweep.left_out else []
    lines = [
        " ".join(phrases.what_stays(sweep)),
        " ".join([key, *phrases.how_much(sweep), *notes, *left_out]),
    ]
    add_subtitle(figure, "\n".join(fill(line, CAPTION_LETTERS) for line in lines))
