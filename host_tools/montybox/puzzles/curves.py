"""A running win rate, drawn over its exact value and the band that luck stays in."""

from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from numpy.typing import ArrayLike

from montybox.languages.messages import gettext
from montybox.languages.numbers import chance, percent, round_number
from montybox.puzzles.confidence import fair_band, log_spaced
from montybox.views.style import LINE_WIDTH, Look, PercentTicks, style_axes

BAND_POINTS = 300


def draw_running_rate(
    axes: Axes, look: Look, played: ArrayLike, wins: ArrayLike, exact: Fraction | None
) -> None:
    """Draw `wins[i]` out of `played[i]`, both running totals, and set up the axes for it.

    Call it once for each strategy, then `style.add_legend(axes)`. With no `exact`, only the curve is drawn.
    """
    counts, totals = np.asarray(played), np.asarray(wins)
    has_rate = counts > 0
    counts = counts[has_rate]
    rates = totals[has_rate] / counts
    if counts.size:
        legend = gettext(
            "{name}: {share} of {played}", name=look.name, share=percent(rates[-1]), played=int(counts[-1])
        )
    else:
        legend = gettext("{name}: none played", name=look.name)
    axes.plot(
        counts,
        rates,
        color=look.colour,
        linestyle=look.line,
        linewidth=LINE_WIDTH,
        marker=look.marker,
        markersize=9,
        markevery=[-1] if counts.size else None,
        label=legend,
        clip_on=False,
        in_layout=False,
        zorder=3,
    )
    if exact is not None:
        axes.axhline(
            float(exact),
            color=look.colour,
            linestyle=":",
            label=gettext("Exact: {chance}", chance=chance(exact)),
        )
        steps = log_spaced(int(counts.max(initial=0)), BAND_POINTS)
        low, high = fair_band(float(exact), steps)
        band = gettext("95% of fair runs never leave this band")
        axes.fill_between(steps, low, high, color=look.colour, alpha=0.14, linewidth=0, label=band)
    _set_up(axes, int(counts.max(initial=1)))


def _set_up(axes: Axes, rounds: int) -> None:
    drawn_so_far = axes.get_xlim()[1] if axes.get_xscale() == "log" else 10
    end = max(rounds, drawn_so_far)
    axes.set_xscale("log")
    axes.set_xlim(1, end)
    axes.set_ylim(-0.02, 1.02)
    ticks = LogLocator(subs=(1, 2, 5)) if end <= 2000 else LogLocator(numticks=8)
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(PercentTicks())
    style_axes(
        axes, gettext("Rounds played (logarithmic scale)"), gettext("Share won so far"), axes.get_title()
    )
