"""The report's pictures."""

from fractions import Fraction
from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from montybox.plays.analysis import Group
from montybox.plays.hosts import Posterior
from montybox.plays.rates import Tally
from montybox.views.curves import draw_running_rate
from montybox.views.style import (
    INK,
    LINE_WIDTH,
    LOOKS,
    STICK,
    SWITCH,
    THIRD,
    Look,
    add_legend,
    new_figure,
    style_axes,
)
from montybox.views.words import chance, round_number

WIDTH = 11
LONGEST_LABEL = 24
MARKED_ROUNDS, LINEAR_ROUNDS = 40, 100
HOST_LOOKS = (SWITCH, STICK, THIRD, Look("", "#A8508A", ":", "D", ""), Look("", INK, "-", "x", ""))


def running_rates(group: Group) -> Figure:
    figure = new_figure(size=(WIDTH, 5.6))
    axes = figure.subplots()
    for choice, (played, wins) in group.running.items():
        draw_running_rate(axes, LOOKS[choice], played, wins, group.exact[choice] if group.exact else None)
    longest = max(share.total for share in group.tally.by_choice.values())
    if longest <= LINEAR_ROUNDS:  # On a logarithmic scale, a class's first few rounds take half of the chart.
        axes.set_xscale("linear")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlabel("Rounds with that choice" + " (logarithmic scale)" * (longest > LINEAR_ROUNDS))
    add_legend(axes)
    return figure


def hosts(posterior: Posterior) -> Figure:
    figure = new_figure(size=(WIDTH, 5))
    axes = figure.subplots()
    for host, chances, look in zip(posterior.hosts, posterior.chances.T, cycle(HOST_LOOKS)):
        # A line ends where its host is ruled out.
        shown = slice(int((chances > 0).sum()) + 1)
        axes.plot(
            posterior.steps[shown],
            chances[shown],
            color=look.colour,
            linestyle=look.line,
            linewidth=LINE_WIDTH,
            marker=look.marker,
            markersize=8,
            markevery=[-1] if posterior.steps[-1] > MARKED_ROUNDS else 1,
            label=f"{host} (out)" if host in posterior.ruled_out else host,
            clip_on=False,
        )
    x_label = "Rounds played"
    if posterior.steps[-1] > LINEAR_ROUNDS:
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.xaxis.set_minor_formatter(NullFormatter())
        x_label += " (logarithmic scale)"
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlim=(0, posterior.steps[-1]), ylim=(-0.02, 1.02))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: round_number(value)))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    style_axes(axes, x_label, "Chance that this is the host")
    add_legend(axes, len(posterior.hosts))
    return figure


def comparison(tallies: dict[str, Tally], exact: dict[str, Fraction] | None) -> Figure:
    figure = new_figure(size=(WIDTH, 1.9 + 0.6 * len(tallies)))
    axes = figure.subplots()
    for (choice, look), shift in zip(LOOKS.items(), (-0.15, 0.15), strict=True):
        shares = {row + shift: tally.by_choice[choice] for row, tally in enumerate(tallies.values())}
        for row, share in shares.items():
            if share.interval:
                axes.plot(share.interval, (row, row), color=look.colour, linewidth=LINE_WIDTH)
        rates = {row: share.rate for row, share in shares.items() if share.rate is not None}
        label = f"{look.name}, with its 95% interval"
        axes.plot([*rates.values()], [*rates], look.marker, color=look.colour, markersize=10, label=label)
        if exact:
            label = f"Exact: {chance(exact[choice])}"
            axes.axvline(float(exact[choice]), color=look.colour, linestyle=":", label=label)
    names = [" ".join(name.split()) for name in tallies]
    names = [name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 3] + "..." for name in names]
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlim=(-0.02, 1.02), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    style_axes(axes, "Share won", "Label")
    add_legend(axes)
    return figure
