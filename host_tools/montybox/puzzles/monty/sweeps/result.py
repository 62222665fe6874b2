"""What a sweep found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from montybox.errors import ArgumentError, Notice
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.sweeps.axis import Axis
from montybox.puzzles.results import Columns, PuzzleResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block


class LeftOut(NamedTuple):
    """A point that has no meaning, and why `simulate` would refuse it."""

    at: dict[str, Any]
    error: ArgumentError

    @property
    def reason(self) -> str:
        return str(self.error)


@dataclass(frozen=True)
class SweepResult(PuzzleResult):
    """`at[i]` has the values that vary for `points[i]`. In a grid, the second axis changes fastest."""

    axes: tuple[Axis, ...]
    fixed: dict[str, Any]  # the other arguments, as they were given
    points: tuple[MontyResult, ...] = field(repr=False)
    at: tuple[dict[str, Any], ...] = field(repr=False)
    places: tuple[tuple[int, ...], ...] = field(repr=False)  # of each point's values, along each axis
    left_out: tuple[LeftOut, ...] = field(repr=False, compare=False)
    seed: int
    stopped_early: bool

    @property
    def varied(self) -> list[str]:
        return [axis.name for axis in self.axes]

    def blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.monty.sweeps.text import blocks

        return blocks(self, explain)

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.monty.sweeps.text import page_blocks

        return page_blocks(self)

    def warnings(self) -> list[Notice]:
        from montybox.puzzles.monty.sweeps.text import why_left_out

        return why_left_out(self)

    def json_fields(self) -> dict[str, Any]:
        from montybox.puzzles.monty.sweeps.data import fields

        return fields(self)

    def columns(self) -> Columns:
        from montybox.puzzles.monty.sweeps.data import point_columns

        return point_columns(self.points, self.at)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.puzzles.monty.sweeps.plot import draw

        return draw(self, axes)


def arguments_at(at: Mapping[str, Any], fixed: Mapping[str, Any]) -> dict[str, Any]:
    """For `read_question`, which takes no seed, and a list of plans where an axis has one."""
    arguments = {**fixed, **at}
    arguments.pop("seed", None)
    if "plan" in at:
        arguments["plan"] = [at["plan"]]
    return arguments
