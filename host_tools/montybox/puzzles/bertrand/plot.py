"""The running share of matches, against the right answer and the tempting one."""

from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from montybox.languages.messages import gettext, listed, ngettext
from montybox.languages.numbers import fraction
from montybox.puzzles.bertrand.phrases import box_name, metal
from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.score_plot import add_caption_and_legend, draw_scores
from montybox.views.style import GREY, SWITCH, axes_for, figure_of, style_axes

MOST_BOXES_NAMED = 8


def draw(result: BertrandResult, given: Axes | None) -> Figure:
    puzzle, tempting = result.puzzle, result.working.tempting
    coins = {"seen": metal(puzzle.observed), "coin": metal(puzzle.wanted)}
    axes = axes_for(gettext("Bertrand's box: after {seen}, is the next coin {coin}?", **coins), given)
    draw_scores(
        axes, {replace(SWITCH, name=gettext("Next is {coin}", **coins)): result.score}, float(tempting)
    )
    if tempting != result.exact:
        label = gettext("Tempting, but wrong: {chance}", chance=fraction(tempting))
        axes.axhline(float(tempting), color=GREY, linestyle="-.", label=label)
    style_axes(
        axes,
        gettext("Draws that began with {seen} (logarithmic scale)", **coins),
        gettext("Share with {coin} next", **coins),
    )
    caption = [gettext("Boxes {boxes}.", boxes=listed(map(box_name, puzzle.boxes), MOST_BOXES_NAMED))]
    if len(set(puzzle.priors)) > 1:
        caption.append(
            gettext("Priors {priors}.", priors=listed(map(fraction, puzzle.priors), MOST_BOXES_NAMED))
        )
    add_caption_and_legend(
        axes, [*caption, ngettext("{count} draw.", "{count} draws.", result.trials)], result.seed
    )
    return figure_of(axes)
