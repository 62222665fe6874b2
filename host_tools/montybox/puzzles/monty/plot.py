"""The picture of a Monty Hall result."""

from dataclasses import replace
from typing import TypeVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from montybox.languages.messages import gettext, ngettext
from montybox.languages.numbers import chance, so_many_rounds
from montybox.puzzles.monty.phrases import game_extras, game_name, plan_name
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.spread import Repeats
from montybox.puzzles.monty.spread_plot import draw_spread
from montybox.puzzles.score_plot import add_caption_and_legend, draw_scores
from montybox.views.style import INK, LOOK_OF_SCORE, LOOKS_OF_SERIES, Look, axes_for, figure_of

MOST_PLANS_DRAWN = len(LOOKS_OF_SERIES)
Drawn = TypeVar("Drawn")


def draw(result: MontyResult, given: Axes | None) -> Figure:
    if result.repeats:
        return _many_runs(result, result.repeats, given)
    return _one_run(result, given)


def _one_run(result: MontyResult, given: Axes | None) -> Figure:
    title = gettext("Monty Hall: stick or switch, over {rounds}", rounds=_rounds(result))
    axes = axes_for(title, given, (11, 7.5 if result.plans or result.mixed else 6.5))
    caption = _caption(result)
    draw_scores(axes, _by_look(result.plans, result.by_score))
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
    draw_spread(axes, _by_look(repeats.plans, repeats.by_score), repeats.runs)
    caption = _caption(result)
    if result.void_chance:
        caption.append(gettext("Void rounds are left out."))
    add_caption_and_legend(axes, caption, result.seed)
    return figure_of(axes)


def _by_look(of_plans: dict[str, Drawn], of_scores: dict[str, Drawn]) -> dict[Look, Drawn]:
    """The plans that were asked for, or else sticking and switching."""
    if not of_plans:
        return {LOOK_OF_SCORE[key]: each for key, each in of_scores.items()}
    return {
        replace(look, name=plan_name(plan)): of_plans[plan]
        for look, plan in zip(LOOKS_OF_SERIES, of_plans, strict=False)
    }


def _rounds(result: MontyResult) -> str:
    return so_many_rounds(result.trials)


def _caption(result: MontyResult) -> list[str]:
    caption = [f"{game_name(result.game)}.", *game_extras(result.game)]
    if len(result.plans) > MOST_PLANS_DRAWN:
        caption.append(gettext("The first {count} plans are drawn.", count=MOST_PLANS_DRAWN))
    return caption
