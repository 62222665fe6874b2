"""The shares won in many runs: run by run when there are few, and as a histogram when there are many."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from montybox.languages.messages import gettext
from montybox.languages.numbers import chance
from montybox.puzzles.confidence import Floats
from montybox.puzzles.monty.spread import Spread
from montybox.views.style import LINE_WIDTH, Look, PercentTicks, style_axes, whole_number_ticks

MOST_RUNS_AS_DOTS = 60
MOST_BARS = 110


def draw_spread(axes: Axes, spreads: dict[Look, Spread], runs: int) -> None:
    # A row for each strategy. A run that was all void has no rate, which becomes NaN.
    rates = np.array([[score.rate for score in spread.scores] for spread in spreads.values()], np.float64)
    if runs <= MOST_RUNS_AS_DOTS or np.isnan(rates).all():
        _draw_dots(axes, spreads, rates, runs)
    else:
        _draw_histogram(axes, spreads, rates)


def _draw_dots(axes: Axes, spreads: dict[Look, Spread], rates: Floats, runs: int) -> None:
    for (look, spread), shares in zip(spreads.items(), rates, strict=True):
        axes.plot(
            np.arange(1, runs + 1), shares, look.marker, color=look.colour, markersize=8, label=str(look.name)
        )
        _mark_exact(axes.axhline, look, spread)
    _set_ticks(shares=axes.yaxis, runs=axes.xaxis)
    axes.set(xlim=(0.5, runs + 0.5), ylim=(-0.03, 1.03))
    style_axes(axes, gettext("Run"), gettext("Share won"))


def _draw_histogram(axes: Axes, spreads: dict[Look, Spread], rates: Floats) -> None:
    for (look, spread), shares in zip(spreads.items(), rates, strict=True):
        edges = _bar_edges(rates, max(score.played for score in spread.scores))
        heights, _ = np.histogram(shares, edges)
        axes.stairs(
            heights, edges, fill=True, facecolor=(look.colour, 0.45), edgecolor=look.colour,
            hatch=look.hatch, linewidth=1.2, label=str(look.name),
        )  # fmt: skip
        _mark_exact(axes.axvline, look, spread)
    _set_ticks(shares=axes.xaxis, runs=axes.yaxis)
    style_axes(axes, gettext("Share won in a run"), gettext("Number of runs"))


def _mark_exact(draw_line: Callable[..., object], look: Look, spread: Spread) -> None:
    exact = spread.scores[0].exact
    label = gettext("Exact: {chance}", chance=chance(exact))
    draw_line(float(exact), color=look.colour, linestyle=look.line, linewidth=LINE_WIDTH / 1.5, label=label)


def _set_ticks(shares: Axis, runs: Axis) -> None:
    shares.set_major_formatter(PercentTicks())
    runs.set_major_locator(whole_number_ticks())


def _bar_edges(rates: Floats, played: int) -> Floats:
    """Each bar spans the same whole number of wins, or some would stand taller for no reason."""
    low, high = round(np.nanmin(rates) * played), round(np.nanmax(rates) * played)
    step = (high - low) // MOST_BARS + 1
    return (np.arange(low, high + step + 1, step) - 0.5) / played
