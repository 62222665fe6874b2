"""Every guess of a run, with the target, the closest guess and the running average."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from montybox.puzzles.guess import GuessResult
from montybox.views.style import GREY, INK, LINE_WIDTH, STICK, SWITCH, style_axes

MANY_GUESSES = 500
PALE = "#C4C4C4"


def draw_guesses(axes: Axes, result: GuessResult) -> None:
    challenge = result.challenge
    attempts, guesses, _, averages = np.array(result.attempts).T
    many = challenge.attempts > MANY_GUESSES
    # Drawn one by one, a cloud of dots would make an SVG or a PDF huge.
    dots = {"color": PALE, "markersize": 4, "rasterized": True} if many else {"color": GREY, "markersize": 7}
    axes.plot(attempts, guesses, "o", markeredgewidth=0, label="Guesses")[0].set(**dots)
    average = f"Running average, ending at {result.average:,.2f}"
    axes.plot(
        attempts, averages, "-o", markevery=[-1], color=SWITCH.colour, linewidth=LINE_WIDTH, label=average
    )
    target = f"Target: {challenge.target:,}"
    axes.axhline(challenge.target, color=INK, linestyle="--", linewidth=LINE_WIDTH / 1.5, label=target)
    closest = f"Closest: {result.closest:,}, at attempt {result.closest_at:,}"
    axes.plot(
        result.closest_at, result.closest, "*", color=STICK.colour, markeredgecolor=INK, markersize=22,
        label=closest, clip_on=False,
    )  # fmt: skip
    margin = max(0.5, challenge.numbers * 0.04)
    axes.set_ylim(challenge.min - margin, challenge.max + margin)
    axes.set_xlim(0.5 - challenge.attempts * 0.01, 0.5 + challenge.attempts * 1.01)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    style_axes(axes, "Attempt", "Number guessed")
