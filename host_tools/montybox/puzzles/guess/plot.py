"""Every guess of a run, with the target, the closest guess and the running average; and then the runs."""

from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from montybox.languages.messages import gettext, ngettext
from montybox.languages.numbers import number
from montybox.puzzles.guess.simulate import FirstHit, GuessResult
from montybox.puzzles.guess.text import attempts_of
from montybox.puzzles.score import RunningScore
from montybox.puzzles.score_plot import add_caption_and_legend, draw_scores
from montybox.views.style import (
    GREY,
    INK,
    LINE_WIDTH,
    STICK,
    SWITCH,
    THIRD,
    PercentTicks,
    add_legend,
    axes_for,
    figure_of,
    new_figure,
    style_axes,
    whole_number_ticks,
)

MANY_GUESSES = 500
MOST_LETTERS_SIDE_BY_SIDE = 60
PALE = "#C4C4C4"


def draw(result: GuessResult, given: Axes | None) -> Figure:
    challenge = result.challenge
    if result.found_at:
        title = gettext("Random number challenge: found at attempt {attempt}", attempt=result.found_at)
    else:
        title = gettext("Random number challenge: not found")
    if result.runs and given is None:
        panels = new_figure(title, (11, 15)).subfigures(3, squeeze=False).ravel()
        axes, of_runs, of_hits = (panel.subplots() for panel in panels)
        _draw_runs(of_runs, result.runs)
        _draw_first_hits(of_hits, result.first_hits, result.runs.played)
    else:
        axes = axes_for(title, given)
    _draw_guesses(axes, result)
    caption = ngettext(
        "{count} guess from {min} to {max}.",
        "{count} guesses from {min} to {max}.",
        challenge.attempts,
        min=challenge.min,
        max=challenge.max,
    )
    add_caption_and_legend(axes, [caption], result.seed)
    return figure_of(axes)


def _draw_runs(axes: Axes, runs: RunningScore) -> None:
    draw_scores(axes, {replace(THIRD, name=gettext("Found")): runs})
    title = ngettext(
        "The whole challenge, played {count} time", "The whole challenge, played {count} times", runs.played
    )
    style_axes(axes, gettext("Runs (logarithmic scale)"), gettext("Share of runs with a hit"), title)
    add_legend(axes)


def _draw_first_hits(axes: Axes, hits: tuple[FirstHit, ...], runs: int) -> None:
    places = range(len(hits))
    axes.bar(
        places, [hit.runs / runs for hit in hits], color=(SWITCH.colour, 0.5), label=gettext("Simulated")
    )
    axes.plot(places, [hit.chance for hit in hits], "D", color=INK, markersize=8, label=gettext("Exact"))
    names = list(map(attempts_of, hits))
    if len("".join(names)) > MOST_LETTERS_SIDE_BY_SIDE:
        axes.set_xticks(places, names, rotation=45, ha="right")
    else:
        axes.set_xticks(places, names)
    axes.yaxis.set_major_formatter(PercentTicks())
    style_axes(axes, gettext("Attempt"), gettext("Share of all runs"), gettext("When the first hit came"))
    add_legend(axes)


def _draw_guesses(axes: Axes, result: GuessResult) -> None:
    challenge = result.challenge
    attempts = [each.attempt for each in result.attempts]
    guesses = [each.guess for each in result.attempts]
    averages = [each.average for each in result.attempts]
    (dots,) = axes.plot(attempts, guesses, "o", markeredgewidth=0, label=gettext("Guesses"))
    if challenge.attempts > MANY_GUESSES:
        # Drawn one by one, a cloud of dots would make an SVG or a PDF huge.
        dots.set(color=PALE, markersize=4, rasterized=True)
    else:
        dots.set(color=GREY, markersize=7)
    average = gettext("Running average, ending at {average}", average=number(result.average, 2))
    axes.plot(
        attempts, averages, "-o", markevery=[-1], color=SWITCH.colour, linewidth=LINE_WIDTH, label=average
    )
    target = gettext("Target: {target}", target=challenge.target)
    axes.axhline(challenge.target, color=INK, linestyle="--", linewidth=LINE_WIDTH / 1.5, label=target)
    closest = gettext(
        "Closest: {guess}, at attempt {attempt}", guess=result.closest, attempt=result.closest_at
    )
    axes.plot(
        result.closest_at, result.closest, "*", color=STICK.colour, markeredgecolor=INK, markersize=22,
        label=closest, clip_on=False,
    )  # fmt: skip
    margin = max(0.5, challenge.numbers * 0.04)
    axes.set_ylim(challenge.min - margin, challenge.max + margin)
    axes.set_xlim(0.5 - challenge.attempts * 0.01, 0.5 + challenge.attempts * 1.01)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(whole_number_ticks())
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    style_axes(axes, gettext("Attempt"), gettext("Number guessed"))
