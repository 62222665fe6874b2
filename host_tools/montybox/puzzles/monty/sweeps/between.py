"""The exact chances between a sweep's points, so that its curves are true where nothing was simulated."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Any

from montybox.errors import ArgumentError
from montybox.puzzles.monty.question import read_question
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.solved import solved
from montybox.puzzles.monty.sweeps.axis import CHANCES
from montybox.puzzles.monty.sweeps.result import arguments_at

STEPS_ACROSS = 32  # which make a curve look smooth
MOST_DOORS_IF_LISTED = 4
SHAPING_A_CURVE = ("doors", "open", "cars", *CHANCES)


def exact_between(
    name: str, points: Mapping[Any, MontyResult], others: Mapping[str, Any]
) -> dict[Any, MontyResult]:
    """Results of no rounds, for some values of `name` between those of the `points`.

    There are none where a game would be slow to solve. `others` are the rest of the arguments.
    """
    if name not in SHAPING_A_CURVE or not all(map(_is_quick, points.values())):
        return {}
    between = {}
    for value in _values_between(sorted(points), are_whole=name not in CHANCES):
        with suppress(ArgumentError):
            between[value] = solved(read_question(**arguments_at({name: value}, others)), seed=0).unplayed()
    return between


def _is_quick(point: MontyResult) -> bool:
    game = point.game
    is_never_listed = game.has_formulas and game.doors_are_alike and not game.has_several_hosts
    return game.doors <= MOST_DOORS_IF_LISTED or (is_never_listed and not game.scored_doors)


def _values_between(values: Sequence[Any], are_whole: bool) -> set[int | Fraction]:
    steps = STEPS_ACROSS // max(len(values) - 1, 1)
    between: set[int | Fraction] = set()
    for low, high in pairwise(values):
        for step in range(1, steps):
            # Whole steps grow with the number, since chances change fastest where there are few doors.
            if are_whole:
                between.add(round((low + 1) * ((high + 1) / (low + 1)) ** (step / steps)) - 1)
            else:
                between.add(low + (high - low) * Fraction(step, steps))
    return between - set(values)
