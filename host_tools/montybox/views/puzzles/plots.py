"""The picture of any puzzle's result."""

from dataclasses import replace
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from montybox.puzzles.bertrand.simulate import BertrandResult
from montybox.puzzles.guess import GuessResult
from montybox.puzzles.monty.simulate import MontyResult
from montybox.puzzles.score import RunningScore
from montybox.views.curves import draw_running_rate
from montybox.views.puzzles.guess_plot import draw_guesses
from montybox.views.puzzles.phrases import box_name, fraction, game_extras, game_name, metal, shortened
from montybox.views.puzzles.spread_plot import draw_spread
from montybox.views.style import GREY, STICK, SWITCH, THIRD, Look, add_legend, new_figure, style_axes
from montybox.views.words import counted

CAPTION_WIDTH = 92
MOST_BOXES_NAMED = 8
HIGHEST_ZOOMED_TOP = 0.3


def plot(result: MontyResult | BertrandResult | GuessResult) -> Figure:
    """The figure that the command's --plot saves."""
    if isinstance(result, MontyResult):
        return _monty(result)
    return _bertrand(result) if isinstance(result, BertrandResult) else _guess(result)


def _monty(result: MontyResult) -> Figure:
    rounds = counted(result.trials, "round")
    caption = [f"{game_name(result.game)}.", *game_extras(result.game)]
    if result.repeats:
        figure = new_figure(f"Monty Hall: {counted(result.repeats.runs, 'run')} of {rounds}")
        axes = figure.subplots()
        draw_spread(axes, result.repeats)
        caption += ["Void rounds are left out."] * bool(result.void_chance)
    else:
        figure = new_figure(f"Monty Hall: stick or switch, over {rounds}")
        axes = figure.subplots()
        _draw_scores(axes, {STICK: result.stick, SWITCH: result.switch})
        if result.void_chance:
            caption.append(f"Left out as void: {counted(result.void, 'round')}.")
            axes.set_xlabel("Rounds with a choice (logarithmic scale)")
    _finish(axes, caption, result.seed)
    return figure


def _bertrand(result: BertrandResult) -> Figure:
    puzzle, coin, tempting = result.puzzle, metal(result.puzzle.observed), result.working.tempting
    figure = new_figure(f"Bertrand's box: after one {coin} coin, is the next {coin} too?")
    axes = figure.subplots()
    _draw_scores(axes, {replace(SWITCH, name=f"Both {coin}"): result.score}, float(tempting))
    if tempting != result.exact:
        label = f"Tempting, but wrong: {fraction(tempting)}"
        axes.axhline(float(tempting), color=GREY, linestyle="-.", label=label)
    style_axes(axes, f"Draws that began with {coin} (logarithmic scale)", f"Share with a second {coin} coin")
    caption = [f"Boxes {shortened([box_name(box) for box in puzzle.boxes], MOST_BOXES_NAMED)}."]
    if len(set(puzzle.priors)) > 1:
        caption.append(f"Priors {shortened([fraction(prior) for prior in puzzle.priors], MOST_BOXES_NAMED)}.")
    _finish(axes, [*caption, f"{counted(result.trials, 'draw')}."], result.seed)
    return figure


def _guess(result: GuessResult) -> Figure:
    challenge = result.challenge
    outcome = f"found at attempt {result.found_at:,}" if result.found_at else "not found"
    figure = new_figure(f"Random number challenge: {outcome}", (11, 11 if result.runs else 6.5))
    panels = figure.subfigures(2 if result.runs else 1, squeeze=False).ravel()
    axes = panels[0].subplots()
    draw_guesses(axes, result)
    caption = (
        f"{counted(challenge.attempts, 'guess', 'guesses')} from {challenge.min:,} to {challenge.max:,}."
    )
    _finish(axes, [caption], result.seed)
    if result.runs:
        axes = panels[1].subplots()
        _draw_scores(axes, {replace(THIRD, name="Found"): result.runs})
        title = f"The whole challenge, played {counted(result.runs.played, 'time')}"
        style_axes(axes, "Runs (logarithmic scale)", "Share of runs with a hit", title)
        add_legend(axes)
    return figure


def _draw_scores(axes: Axes, scores: dict[Look, RunningScore], also_show: float = 0) -> None:
    for look, score in scores.items():
        draw_running_rate(axes, look, score.curve.played, score.curve.wins, score.exact)
    # On the full scale, rare wins would all lie along the bottom edge.
    top = 3 * max(also_show, *(max(float(score.exact), score.rate or 0) for score in scores.values()))
    if 0 < top < HIGHEST_ZOOMED_TOP:
        axes.set_ylim(-0.02 * top, top)
        for line in axes.lines:
            line.set_clip_on(True)


def _finish(axes: Axes, caption: list[str], seed: int) -> None:
    title = fill(" ".join([*caption, f"Seed {seed}."]), CAPTION_WIDTH)
    style_axes(axes, axes.get_xlabel(), axes.get_ylabel(), title)
    add_legend(axes)
