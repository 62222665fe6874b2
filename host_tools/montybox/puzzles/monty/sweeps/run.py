"""Play every point of a sweep on one runner."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from math import prod
from typing import Any

import numpy as np

from montybox.errors import ArgumentError, Flag, InputError, MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.inputs import Whole, whole
from montybox.puzzles.monty import CAN_VARY
from montybox.puzzles.monty.question import MOST_SCORES, read_question
from montybox.puzzles.monty.sweeps.axis import (
    Axis,
    check_axis_count,
    check_points,
    given_axis,
    typed_axis,
    varies,
)
from montybox.puzzles.monty.sweeps.point_queue import Point, PointQueue
from montybox.puzzles.monty.sweeps.result import LeftOut, SweepResult, arguments_at
from montybox.puzzles.runner import MOST_SEED, MOST_TRIALS, Progress, Runner


def sweep(
    trials: Any = None,
    *,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **arguments: Any,
) -> SweepResult:
    """Simulate many games. It takes the arguments of `simulate`, with a range or a list for one or two.

    For example: sweep(doors=range(3, 11), host=["classic", "ignorant"], seed=1)
    """
    if unknown := [name for name in arguments if name not in CAN_VARY]:
        raise InputError(f"sweep has no argument {unknown[0]}. It takes those of simulate.")
    given = {name: value for name, value in {"trials": trials, **arguments}.items() if value is not None}
    if isinstance(given.get("priors"), Iterator):  # `varies` must look inside it, which would use it up.
        given["priors"] = list(given["priors"])
    axes = [given_axis(name, given.pop(name)) for name in list(given) if varies(name, given[name])]
    if not axes:
        raise InputError(
            "Nothing varies. Give an argument a range or a list, as in sweep(doors=range(3, 11))."
        )
    result = _run_sweep(axes, given, workers, executor, progress)
    for notice in result.warnings():
        warnings.warn(str(notice.what), stacklevel=2)
    return result


def typed_sweep(
    typed: Sequence[str], workers: Whole | None = None, progress: Progress | None = None, **fixed: Any
) -> SweepResult:
    """For the command and the page. Each of `typed` is such as doors=3..10."""
    # A flag that was left off arrives as False, and must not count as given, since it may be what varies.
    given = {name: value for name, value in fixed.items() if value is not False}
    return _run_sweep([typed_axis(text) for text in typed], given, workers, None, progress)


def _run_sweep(
    axes: Sequence[Axis],
    fixed: Mapping[str, Any],
    workers: Whole | None,
    executor: Executor | None,
    progress: Progress | None,
) -> SweepResult:
    _check_axes(axes, fixed)
    own_seeds = [axis.values[0] for axis in axes if axis.name == "seed"]
    runner = Runner(own_seeds[0] if own_seeds else fixed.get("seed"), workers, executor, progress)
    of_the_game = {name: value for name, value in fixed.items() if name != "seed"}
    points, left_out = _points(axes, of_the_game, runner.seed)
    _check_size(points)
    wanted = len(points) + len(left_out)
    queue = PointQueue(points, runner)
    results = [job.result(totals) for job, totals in runner.run_each(queue.jobs(), queue.stop_after)]
    left_out += queue.left_out
    if not results and len(left_out) < wanted:
        raise MontyboxError(lazy_gettext("Stopped before any point was played."))
    if not results:
        raise left_out[0].error
    played = queue.solved[: len(results)]
    return SweepResult(
        axes=tuple(axes),
        fixed=of_the_game,
        points=tuple(results),
        at=tuple(point.at for point in played),
        places=tuple(point.places for point in played),
        left_out=tuple(left_out),
        seed=runner.seed,
        stopped_early=results[-1].stopped_early or len(results) + len(left_out) < wanted,
    )


def _check_axes(axes: Sequence[Axis], fixed: Mapping[str, Any]) -> None:
    check_axis_count(len(axes))
    names = [*fixed, *(axis.name for axis in axes)]
    for axis in axes:
        if names.count(axis.name) > 1:
            raise ArgumentError(
                lazy_gettext(
                    "{name} gets its values from {sweep_flag}, so it cannot be given again.",
                    name=Flag(axis.name),
                    sweep_flag=Flag("sweep"),
                )
            )
    check_points(prod(len(axis.values) for axis in axes))


def _points(axes: Sequence[Axis], fixed: Mapping[str, Any], seed: int) -> tuple[list[Point], list[LeftOut]]:
    """Unless the seed varies, each gets its own. So its luck is its own, and `simulate` can repeat it."""
    first_seed = int(np.random.SeedSequence(seed).generate_state(1)[0])
    points, left_out = [], []
    for number, places in enumerate(product(*(range(len(axis.values)) for axis in axes))):
        at = {axis.name: axis.values[place] for axis, place in zip(axes, places, strict=True)}
        try:
            its_seed = whole("seed", at.get("seed", first_seed + number), 0, MOST_SEED)
            points.append(Point(at, places, read_question(**arguments_at(at, fixed)), its_seed))
        except ArgumentError as error:
            left_out.append(LeftOut(at, error.with_traceback(None)))
    return points, left_out


def _check_size(points: Sequence[Point]) -> None:
    if sum(point.question.rounds for point in points) > MOST_TRIALS:
        raise ArgumentError(
            lazy_gettext(
                "{sweep_flag} plays at most {most} rounds in all. Use fewer points or {trials_flag}.",
                sweep_flag=Flag("sweep"),
                most=MOST_TRIALS,
                trials_flag=Flag("trials"),
            )
        )
    if sum(point.question.scores for point in points) > MOST_SCORES:
        raise ArgumentError(
            lazy_gettext(
                "{sweep_flag} keeps at most {most} scores in all: one for each run, host and opened door. "
                "Use fewer points.",
                sweep_flag=Flag("sweep"),
                most=MOST_SCORES,
            )
        )
