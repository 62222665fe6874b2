"""The picture of a Monty Hall result."""

from dataclasses import replace
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from montybox.languages.messages import gettext, ngettext
from montybox.languages.numbers import chance
from montybox.puzzles.monty.phrases import game_extras, game_name, plan_name
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.spread import Repeats
from montybox.puzzles.monty.spread_plot import draw_spread
from montybox.puzzles.score_plot import add_caption_and_legend, draw_scores
from montybox.views.style import FURTHER_LOOKS, INK, LOOK_OF_SCORE, STICK, SWITCH, axes_for, figure_of

MOST_PLANS_DRAWN = 5


def draw(result: MontyResult, given: Axes | None) -> Figure:
    if result.repeats:
        return _many_runs(result, result.repeats, given)
    return _one_run(result, given)


def _one_run(result: MontyResult, given: Axes | None) -> Figure:
    title = gettext("Monty Hall: stick or switch, over {rounds}", rounds=_rounds(result))
    axes = axes_for(title, given, (11, 7.5 if result.plans or result.mixed else 6.5))
    caption = _caption(result)
    if result.plans:
        drawn = list(result.plans)[:MOST_PLANS_DRAWN]
        looks = cycle((STICK, SWITCH, *FURTHER_LOOKS))
        draw_scores(axes, {replace(next(looks), name=plan_name(plan)): result.plans[plan] for plan in drawn})
        if len(drawn) < len(result.plans):
            caption.append(gettext("The first {count} plans are drawn.", count=len(drawn)))
    else:
        draw_scores(axes, {LOOK_OF_SCORE[key]: score for key, score in result.by_score.items()})
    if result.best and result.best.exact > max(result.stick.exact, result.switch.exact):
        label = gettext("Best strategy: {chance}", chance=chance(result.best.exact))
        axes.axhline(float(result.best.exact), color=INK, linestyle="-.", label=label)
    if result.void_chance:
        caption.append(
            ngettext("Left out as void: {count} round.", "Left out as void: {count} rounds.", result.void)
        )
        axes.set_xlabel(gettext("Rounds with a choice (logarithmic scale)"))
    add_caption_and_legend(axes, caption, result.seed)
    return figure_of(axes)


def _many_runs(result: MontyResult, repeats: Repeats, given: Axes | None) -> Figure:
    title = ngettext(
        "Monty Hall: {count} run of {rounds}",
        "Monty Hall: {count} runs of {rounds}",
        repeats.runs,
        rounds=_rounds(result),
    )
    axes = axes_for(title, given)
    draw_spread(axes, repeats)
    caption = _caption(result)
    if result.void_chance:
        caption.append(gettext("Void rounds are left out."))
    add_caption_and_legend(axes, caption, result.seed)
    return figure_of(axes)


def _rounds(result: MontyResult) -> str:
    return ngettext("{count} round", "{count} rounds", result.trials)


def _caption(result: MontyResult) -> list[str]:
    return [f"{game_name(result.game)}.", *game_extras(result.game)]
