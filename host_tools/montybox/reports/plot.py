"""The largest group's win rates, as a figure for a slide, or for a program to change."""

from dataclasses import replace
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from montybox.errors import InputError
from montybox.languages.messages import gettext, listed
from montybox.languages.numbers import chance, percent, so_many_rounds
from montybox.played.play import CHOICES
from montybox.puzzles.curves import draw_running_rate
from montybox.puzzles.score_plot import CAPTION_WIDTH
from montybox.reports import phrases
from montybox.reports.headings import heading
from montybox.reports.statistics.analysis import Report
from montybox.reports.statistics.group import Group
from montybox.views.style import (
    INK,
    LOOK_OF_SCORE,
    Look,
    PercentTicks,
    add_legend,
    axes_for,
    figure_of,
    style_axes,
)


def draw(report: Report, given: Axes | None) -> Figure:
    scored = [group for group in report.groups if group.stick.total or group.switch.total]
    if not scored:
        raise InputError("There is nothing to plot: that needs a round in which someone stuck or switched.")
    group = scored[0]
    axes = axes_for(heading(group), given)
    looks = {
        choice: replace(LOOK_OF_SCORE[choice], name=phrases.choice_name(choice, group.mode))
        for choice in CHOICES
    }
    for choice, (played, wins) in group.running.items():
        draw_running_rate(axes, looks[choice], played, wins, group.exact[choice] if group.exact else None)
    if not group.running:
        _draw_totals(axes, group, looks)
    style_axes(axes, axes.get_xlabel(), axes.get_ylabel(), _caption(report, group))
    add_legend(axes)
    return figure_of(axes)


def _draw_totals(axes: Axes, group: Group, looks: dict[str, Look]) -> None:
    """Totals have no order of play, and so no running rate."""
    for place, (choice, look) in enumerate(looks.items()):
        share = group.tally.by_choice[choice]
        if not share.interval:
            continue
        rate, (low, high) = share.hits / share.total, share.interval
        label = gettext(
            "{name}: {share} of {played}", name=look.name, share=percent(rate), played=share.total
        )
        axes.bar(place, rate, 0.5, color=(look.colour, 0.45), hatch=look.hatch, ec=look.colour, label=label)
        axes.errorbar(place, rate, [[rate - low], [high - rate]], color=INK, capsize=8)
        if group.exact:
            exact = group.exact[choice]
            label = gettext("Exact: {chance}", chance=chance(exact))
            axes.hlines(float(exact), place - 0.4, place + 0.4, look.colour, look.line, label=label)
    axes.set_xticks(range(len(looks)), [str(look.name) for look in looks.values()])
    axes.set(xlim=(-0.6, len(looks) - 0.4), ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentTicks())
    style_axes(axes, "", gettext("Share won, with its 95% interval"))


def _caption(report: Report, group: Group) -> str:
    sentences = [f"{so_many_rounds(group.rounds)}."]
    if labels := [label for label in group.labels if label]:
        sentences.append(f"{listed(labels, phrases.NAMED_CLASSES)!s}.")
    if len(report.groups) > 1:
        others = sum(each.rounds for each in report.groups) - group.rounds
        sentences.append(
            gettext("Not shown: {rounds} of other games, hosts or sources.", rounds=so_many_rounds(others))
        )
    return fill(" ".join(sentences), CAPTION_WIDTH)
