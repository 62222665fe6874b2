"""A sweep's picture: exact chances as lines, and simulated shares as dots with their intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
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
from montybox.puzzles.monty.sweeps import phrases
from montybox.puzzles.monty.sweeps.axis import CHANCES, Axis
from montybox.puzzles.monty.sweeps.result import SweepResult
from montybox.puzzles.monty.sweeps.series import Series, series_of, spread_of, worth_showing
from montybox.puzzles.monty.sweeps.strands import (
    Strand,
    across_and_other,
    some_coincide,
    strands_of,
)
from montybox.puzzles.score import SimulatedScore
from montybox.puzzles.score_plot import HIGHEST_ZOOMED_TOP
from montybox.views.style import (
    FAINT,
    LABEL_SIZE,
    LINE_WIDTH,
    LOOKS_OF_SERIES,
    SLIDE,
    Look,
    PercentTicks,
    add_legend,
    add_subtitle,
    axes_for,
    figure_of,
    looks_in_order,
    new_figure,
    style_axes,
    whole_number_ticks,
)
from montybox_fw.games import rules

MOST_PANELS = 4
MOST_TICKS = 12
MANY_POINTS = 40
CAPTION_LETTERS = 115
LETTERS_OF_NAMES = 100  # that fit side by side under a chart of full width


class Line(NamedTuple):
    """One score along one strand."""

    strand: Strand
    key: str  # of the score's series
    look: Look

    @property
    def scores(self) -> dict[Any, SimulatedScore]:
        return self.strand.scores.get(self.key, {})


class Panel(NamedTuple):
    name: str  # of its one score in a grid, and otherwise empty
    lines: list[Line]


def draw(sweep: SweepResult, given: Axes | None) -> Figure:
    across, other = across_and_other(sweep.axes)
    series = worth_showing(series_of(sweep.points))
    strands, notes = strands_of(sweep, across, other)
    if not other:
        panels = [_panel_of_scores(strands[0], series)]
    elif given is None:
        panels = [_panel_of_strands(strands, each) for each in series[:MOST_PANELS]]
    else:  # Given axes have room for one score: that which changes most, sticking aside.
        panels = [_panel_of_strands(strands, max(series[1:], key=_range_of))]

    if given is None:
        all_axes = _side_by_side(phrases.title_of(sweep), panels)
        y_label = gettext("Share won")
    else:
        all_axes = [axes_for(phrases.title_of(sweep), given)]
        y_label = gettext("Share won: {name}", name=panels[0].name) if other else gettext("Share won")
    for axes, panel in zip(all_axes, panels, strict=True):
        _draw_lines(axes, across, panel.lines)
        _set_up(axes, across, y_label if axes is all_axes[0] else "", len(panels))
        if given is None and panel.name:
            axes.set_title(fill(panel.name, 80 // len(panels)), fontsize=LABEL_SIZE, fontweight="bold")
    _zoom(all_axes, series)
    _, entries = all_axes[0].get_legend_handles_labels()
    add_legend(all_axes[0], columns=2 if len(entries) == 4 else 3)  # A fourth would be alone in its row.
    figure = figure_of(all_axes[0])
    if given is None:
        drawn = {line.key for panel in panels for line in panel.lines}
        if len(drawn) < len(series):
            notes.append(
                gettext(
                    "There is room for {drawn} of the {count} ways to play.",
                    drawn=len(drawn),
                    count=len(series),
                )
            )
        _add_caption(figure, sweep, [*notes, *_notes_on(sweep, across, panels)])
    return figure


def _panel_of_scores(strand: Strand, series: Sequence[Series]) -> Panel:
    pairs = zip(series, LOOKS_OF_SERIES, strict=False)
    return Panel("", [Line(strand, each.key, replace(look, name=each.name)) for each, look in pairs])


def _panel_of_strands(strands: Sequence[Strand], series: Series) -> Panel:
    pairs = zip(strands, looks_in_order(len(strands)), strict=True)
    return Panel(series.name, [Line(each, series.key, replace(look, name=each.name)) for each, look in pairs])


def _side_by_side(title: str, panels: Sequence[Panel]) -> list[Axes]:
    return list(new_figure(title, SLIDE).subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0])


def _notes_on(sweep: SweepResult, across: Axis, panels: Sequence[Panel]) -> Iterator[str]:
    in_each_panel = ([(line.strand, line.key) for line in panel.lines] for panel in panels)
    if across.is_a_scale and any(map(some_coincide, in_each_panel)):
        yield gettext("Some lines lie on top of each other.")
    if any(point.repeats for point in sweep.points):
        yield gettext("Pale bands reach from the lowest run to the highest.")


def _range_of(series: Series) -> Fraction:
    exact = [score.exact for score in series.scores if score]
    return max(exact) - min(exact)


def _draw_lines(axes: Axes, across: Axis, lines: Sequence[Line]) -> None:
    for place, line in enumerate(lines):
        if across.is_a_scale:
            _draw_line(axes, line, is_joined=len(line.strand.scores[rules.STICK]) > 1, shift=0, width=0.02)
        else:  # Nothing lies between two hosts, so each gets short lines of its own, side by side.
            width = 0.7 / len(lines)
            shift = (place + 0.5) * width - 0.35
            _draw_line(axes, line, is_joined=False, shift=shift, width=width)
            rates = {at: score.rate or 0 for at, score in line.scores.items()}
            axes.bar(np.add(list(rates), shift), list(rates.values()), width, color=(line.look.colour, 0.2))


def _draw_line(axes: Axes, line: Line, is_joined: bool, shift: float, width: float) -> None:
    look, scores = line.look, line.scores
    places = np.array(list(scores), np.float64) + shift
    chances = [float(score.exact) for score in scores.values()]
    stroke: dict[str, Any] = {"color": look.colour, "linestyle": look.line, "linewidth": LINE_WIDTH / 1.3}
    if is_joined:
        axes.plot(places, chances, **stroke)
    else:
        axes.hlines(chances, places - width / 2, places + width / 2, **stroke)

    played = {place: score for place, score in scores.items() if score.played}
    rates = np.array([score.rate for score in played.values()], np.float64)
    low, high = np.array([score.interval for score in played.values()]).reshape(-1, 2).T
    size = 3.5 if len(played) > MANY_POINTS else 7
    axes.errorbar(
        np.array(list(played), np.float64) + shift, rates, [rates - low, high - rates], linestyle="none",
        color=look.colour, marker=look.marker, markersize=size, elinewidth=1.2, capsize=size, zorder=3,
    )  # fmt: skip
    for place, point in line.strand.points.items():
        runs = spread_of(point, line.key)
        if runs and runs.lowest is not None and runs.highest is not None:
            axes.vlines(
                float(place) + shift, runs.lowest, runs.highest, (look.colour, 0.2), linewidth=2 * size
            )
    # The legend shows the line and its dot as one.
    axes.plot([], [], label=str(look.name), marker=look.marker, markersize=7, **stroke)


def _set_up(axes: Axes, across: Axis, y_label: str, panels: int) -> None:
    ticks = MOST_TICKS // panels
    if not across.is_a_scale:
        names = [phrases.value_text(across.name, value) for value in across.values]
        is_crowded = max(map(len, names)) * len(names) * panels > LETTERS_OF_NAMES
        slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if is_crowded else {}
        axes.set_xticks(range(len(names)), names, parse_math=False, **slant)
        axes.set_xlim(-0.5, len(names) - 0.5)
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
            axes.xaxis.set_major_locator(whole_number_ticks(ticks))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
    x_label = fill(phrases.meaning_of(across.name), 90 // panels)
    if axes.get_xscale() == "log":
        x_label = gettext("{label} (logarithmic scale)", label=x_label)
    axes.yaxis.set_major_formatter(PercentTicks())
    style_axes(axes, x_label, y_label)
    if not across.is_a_scale:  # Lines between the groups of bars show which belong together.
        axes.grid(False, axis="x")
        for edge in range(1, len(names)):
            axes.axvline(edge - 0.5, color=FAINT)


def _grows_by_factors(values: Sequence[int]) -> bool:
    """As 10, 100 and 1,000 do. On an even scale, most of them would stand at the left edge."""
    return min(values) > 0 and median(values) <= max(values) / 4


def _zoom(panels: Sequence[Axes], series: Sequence[Series]) -> None:
    """On the full scale, rare wins would all lie along the bottom edge."""
    scores = [score for each in series for score in each.scores if score]
    highest = max(max(float(score.exact), score.interval[1] if score.interval else 0) for score in scores)
    top = 1.1 * highest if 0 < highest < HIGHEST_ZOOMED_TOP else 1
    for axes in panels:
        axes.set_ylim(-0.03 * top, 1.03 * top)


def _add_caption(figure: Figure, sweep: SweepResult, notes: list[str]) -> None:
    key = gettext("Lines are exact. Dots are simulated, each with its 95% interval.")
    left_out = [phrases.how_many_left_out(sweep, 3)] if sweep.left_out else []
    lines = [
        " ".join(phrases.what_stays(sweep)),
        " ".join([key, *notes, *left_out, *phrases.how_much(sweep)]),
    ]
    add_subtitle(figure, "\n".join(fill(line, CAPTION_LETTERS) for line in lines))
