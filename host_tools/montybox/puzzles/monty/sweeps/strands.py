"""What a sweep's chart shows: which axis runs along the bottom, and which points are joined by lines."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil
from typing import Any, NamedTuple

from montybox.languages.messages import gettext
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.sweeps import phrases
from montybox.puzzles.monty.sweeps.axis import Axis
from montybox.puzzles.monty.sweeps.between import exact_between
from montybox.puzzles.monty.sweeps.result import SweepResult, arguments_at
from montybox.puzzles.monty.sweeps.series import series_of
from montybox.puzzles.score import SimulatedScore

MOST_LINES = 8


class Strand(NamedTuple):
    """The points that differ only in the value along the bottom. A grid has several strands."""

    name: str
    points: dict[Any, MontyResult]  # by their place along the bottom
    # By each series' key, and then by place from the left. Those between the points have no rounds.
    scores: dict[str, dict[Any, SimulatedScore]]


def across_and_other(axes: Sequence[Axis]) -> tuple[Axis, Axis | None]:
    """The axis along the bottom, and in a grid the one that has a strand for each value.

    The first goes along the bottom, unless only the second is a scale, or it would crowd the lines.
    """
    if len(axes) == 1:
        return axes[0], None
    first, second = axes
    is_crowded = len(second.values) > max(MOST_LINES, len(first.values))
    if second.is_a_scale and (is_crowded or not first.is_a_scale):
        return second, first
    return first, second


def strands_of(sweep: SweepResult, across: Axis, other: Axis | None) -> tuple[list[Strand], list[str]]:
    """And a note, if there are too many to draw."""
    settings = [{other.name: value} for value in other.values] if other else [{}]  # one for each strand
    by_strand: list[dict[Any, MontyResult]] = [{} for _ in settings]
    # By their places, since two values may have one name, as two long plans or two lambdas do.
    for point, places in zip(sweep.points, sweep.places, strict=True):
        place_on = dict(zip(sweep.varied, places, strict=True))
        strand = place_on[other.name] if other else 0
        along = place_on[across.name]
        by_strand[strand][across.values[along] if across.is_a_scale else along] = point
    played = [(setting, points) for setting, points in zip(settings, by_strand, strict=True) if points]

    # Evenly spaced, with the first and the last.
    *earlier, last = played
    step = max(1, ceil(len(earlier) / (MOST_LINES - 1)))
    drawn = [*earlier[::step], last]
    notes = []
    if len(drawn) < len(played):
        notes.append(gettext("{drawn} of the {count} lines are drawn.", drawn=len(drawn), count=len(played)))
    strands = []
    for setting, points in drawn:
        between = exact_between(across.name, points, arguments_at(setting, sweep.fixed))
        strands.append(Strand(phrases.point_name(setting), points, _scores_along({**between, **points})))
    return strands, notes


def some_coincide(lines: Sequence[tuple[Strand, str]]) -> bool:
    """Whether one of these lines, each a strand and a score's key, would hide another."""
    exact = [
        {place: score.exact for place, score in strand.scores.get(key, {}).items() if place in strand.points}
        for strand, key in lines
    ]
    return any(
        one.items() <= other.items() or other.items() <= one.items()
        for one, other in combinations(filter(None, exact), 2)
    )


def _scores_along(games: Mapping[Any, MontyResult]) -> dict[str, dict[Any, SimulatedScore]]:
    places = sorted(games)
    return {
        series.key: {place: score for place, score in zip(places, series.scores, strict=True) if score}
        for series in series_of([games[place] for place in places])
    }
