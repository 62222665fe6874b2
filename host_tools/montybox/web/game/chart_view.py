"""A tally as two cards and a chart, in which a simulation is drawn with thin lines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from montybox.languages.messages import gettext, lazy_gettext, ngettext
from montybox.languages.numbers import percent
from montybox.live.scoreboard import Simulation
from montybox.live.tally import Point, RunningTally
from montybox.puzzles.score import RunningScore
from montybox.views.blocks import LINEAR_ROUNDS, Line, LineChart
from montybox.views.html import render
from montybox.web.game.game_view import names_of
from montybox_fw.games.rules import STICK

EVERY_POINT_UNTIL = 100
# The shared file's script fills these in too.
WON = lazy_gettext("won {won} of {played}")
OUTCOME = lazy_gettext("{choice} won {share} (exactly {exact}).")


class Card(NamedTuple):
    """How one choice has done so far."""

    choice: str
    name: str
    share: float
    figure: str  # the share as a percentage, or a dash
    won: str  # how many rounds, of how many


def card_of(mode: str, choice: str, totals: Point) -> Card:
    played, won = totals
    share = won / played if played else 0
    figure = percent(share, 0) if played else "–"
    return Card(choice, names_of(mode)[choice], share, figure, WON.format(won=won, played=played))


def results(mode: str, tally: RunningTally, simulation: Simulation | None = None) -> Markup:
    cards, lines, thin_lines = [], [], []
    for look, (choice, name) in enumerate(names_of(mode).items()):
        cards.append(card_of(mode, choice, tally.latest(choice)))
        lines.append(_played_line(name, look, tally.points[choice]))
        if simulation:
            thin_lines.append(_simulated_line(look, simulation.scores[choice]))
    return render("web/game/results.html", cards=cards, chart=_chart(lines + thin_lines), voids=tally.voids)


def simulated_rounds(trials: int) -> str:
    return ngettext("Thin lines: {count} simulated round.", "Thin lines: {count} simulated rounds.", trials)


def simulation_caption(mode: str, simulation: Simulation) -> Markup:
    trials, counted = simulation.trials, simulation.scores[STICK].played
    if counted == trials:
        sentences = [simulated_rounds(trials)]
    else:
        sentences = [
            ngettext(
                "Thin lines: {count} simulated round. With a choice: {counted}.",
                "Thin lines: {count} simulated rounds. With a choice: {counted}.",
                trials,
                counted=counted,
            )
        ]
    if counted:
        for choice, name in names_of(mode).items():
            score = simulation.scores[choice]
            sentences.append(OUTCOME.format(choice=name, share=percent(score.rate or 0), exact=score.exact))
    return escape(" ".join(sentences))


def empty_chart(mode: str, end: int) -> LineChart:
    """For the shared file, whose script draws a thick and a thin line for each choice into it."""
    names = names_of(mode).values()
    lines = [Line(name, look, [(end, 0)]) for look, name in enumerate(names)]
    thin_lines = [Line(name, look, [(end, 0)], exact=0, is_thin=True) for look, name in enumerate(names)]
    return _chart(lines + thin_lines)


def _chart(lines: list[Line]) -> LineChart:
    ends = [line.points[-1] for line in lines if line.points]
    is_long = any(played > LINEAR_ROUNDS for played, _ in ends)
    has_gap = any(line.gaps_before for line in lines)
    return LineChart(
        gettext("Chart of the share won so far with each choice. The tally gives the latest values."),
        gettext("Rounds played that way (log scale)") if is_long else gettext("Rounds played that way"),
        gettext("Share won so far"),
        lines,
        is_long,
        gettext("A gap is rounds that this computer has not fetched yet.") if has_gap else "",
    )


def _simulated_line(look: int, score: RunningScore) -> Line:
    totals = zip(score.curve.played, score.curve.wins, strict=True)
    shares = [(played, won / played) for played, won in totals if played]
    return Line(gettext("Simulated"), look, shares, float(score.exact), is_thin=True)


def _played_line(name: str, look: int, points: Sequence[Point]) -> Line:
    """It has every early point, later ones ever more sparsely, the last, and both ends of every gap."""
    counts = [0, *(point.played for point in points)]
    before_gaps, after_gaps = set(), set()
    for before, after in pairwise(counts):
        if after > before + 1:
            before_gaps.add(before)
            after_gaps.add(after)
    needed = before_gaps | after_gaps | {counts[-1]}
    shares = []
    for played, won in points:
        spacing = 1 + played // EVERY_POINT_UNTIL
        if played in needed or played % spacing == 0:
            shares.append((played, won / played))
    return Line(name, look, shares, gaps_before=after_gaps)
