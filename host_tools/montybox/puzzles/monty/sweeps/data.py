"""A sweep as JSON and as a table. Scripts rely on these keys and columns, so they may only be added to."""

from collections.abc import Mapping, Sequence
from typing import Any

from montybox.computer.versions import made_with
from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.sweeps.phrases import plain_value
from montybox.puzzles.monty.sweeps.result import SweepResult
from montybox.puzzles.monty.sweeps.series import series_of
from montybox.puzzles.results import Columns, as_dict
from montybox.puzzles.score import SimulatedScore

OF_THE_GAME = (
    *("doors", "cars", "open", "host", "bias", "priors", "pick"),
    *("offer_if_right", "offer_if_wrong", "switch_to", "switch_chance"),
)
OF_A_SCORE = ("wins", "played", "rate", "low", "high", "exact")


def fields(sweep: SweepResult) -> dict[str, Any]:
    return {
        "varied": sweep.varied,
        "at": [_plain(at) for at in sweep.at],
        "points": [as_dict(point) for point in sweep.points],
        "left_out": [{"at": _plain(point.at), "reason": point.reason} for point in sweep.left_out],
        "seed": sweep.seed,
        "stopped_early": sweep.stopped_early,
    }


def point_rows(result: MontyResult | SweepResult) -> list[Sequence[object]]:
    """The headers, and then a row for each point. One game is one point."""
    columns = result.columns() if isinstance(result, SweepResult) else point_columns([result], [{}])
    return [list(columns), *zip(*columns.values(), strict=True)]


def point_columns(points: Sequence[MontyResult], at: Sequence[Mapping[str, Any]]) -> Columns:
    """What varies comes first. An argument that no point uses has no column."""
    columns: Columns = {name: [plain_value(values[name]) for values in at] for name in at[0]}
    for name in OF_THE_GAME:
        values = [getattr(point.game, name) for point in points]
        if name not in columns and not set(values) <= {None, RANDOM}:
            columns[name] = [None if value is None else plain_value(value) for value in values]
    for name in ("trials", "void"):  # A point that was stopped early has fewer trials than its axis says.
        columns[name] = [getattr(point, name) for point in points]
    for series in series_of(points):
        for name, cells in zip(OF_A_SCORE, zip(*map(_cells, series.scores), strict=True), strict=True):
            columns[f"{series.key}_{name}"] = list(cells)
    if any(point.repeats for point in points):
        for name in ("runs", "stick_ahead", "level", "switch_ahead"):
            columns[name] = [getattr(point.repeats, name, None) for point in points]
    columns["seed"] = [point.seed for point in points]
    columns["made_with"] = [made_with(point.versions) for point in points]
    return columns


def _cells(score: SimulatedScore | None) -> tuple[float | None, ...]:
    """The exact chance is a decimal, since a spreadsheet would take 1/3 for a date."""
    if score is None:
        return (None,) * len(OF_A_SCORE)
    low, high = score.interval or (None, None)
    return score.wins, score.played, score.rate, low, high, float(score.exact)


def _plain(at: Mapping[str, Any]) -> dict[str, Any]:
    return {name: plain_value(value) for name, value in at.items()}
