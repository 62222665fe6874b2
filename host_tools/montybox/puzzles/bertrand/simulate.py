"""Bertrand's box solved, simulated, and the two put side by side."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from montybox.puzzles.bertrand.boxes import CLASSIC_BOXES, CLASSIC_OBSERVED, Boxes, read_boxes
from montybox.puzzles.bertrand.exact import Working, solve
from montybox.puzzles.bertrand.simulators import simulator_for
from montybox.puzzles.inputs import Weights, Whole, whole
from montybox.puzzles.results import PuzzleResult
from montybox.puzzles.runner import MOST_TRIALS, Progress, Runner, curve_stops
from montybox.puzzles.score import RunningScore

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block


@dataclass(frozen=True)
class BertrandResult(PuzzleResult):
    """`score` counts only the draws that began with the observed coins. A win is a next one like the last."""

    puzzle: Boxes
    exact: Fraction
    marginal: Fraction
    posteriors: tuple[Fraction, ...]
    working: Working = field(repr=False)
    trials: int
    seed: int
    score: RunningScore
    stopped_early: bool

    def blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.bertrand.text import blocks

        return blocks(self, explain)

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.bertrand.text import page_blocks

        return page_blocks(self, explain)

    def json_fields(self) -> dict[str, Any]:
        from montybox.puzzles.bertrand.data import fields

        return fields(self)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.puzzles.bertrand.plot import draw

        return draw(self, axes)


def bertrand(
    boxes: Iterable[str] | str = CLASSIC_BOXES,
    *,
    observed: str = CLASSIC_OBSERVED,
    priors: Weights | None = None,
    trials: Whole = 100_000,
    seed: Whole | None = None,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> BertrandResult:
    """The chance that the next coin from the same box matches the last one `observed`, exact and simulated.

    The arguments are the flags of `montybox bertrand`, and the last four work as in `simulate`.
    """
    puzzle = read_boxes(boxes, observed, priors)
    trials = whole("trials", trials, 1, MOST_TRIALS)
    runner = Runner(seed, workers, executor, progress)
    working = solve(puzzle)
    totals = runner.run(simulator_for(puzzle), curve_stops(trials))
    seen, matches = totals.counts.T.tolist()
    return BertrandResult(
        puzzle=puzzle,
        exact=working.by_bayes,
        marginal=working.marginal,
        posteriors=tuple(step.posterior for step in working.steps),
        working=working,
        trials=int(totals.stops[-1]),
        seed=runner.seed,
        score=RunningScore.at_end_of(seen, matches, working.by_bayes),
        stopped_early=int(totals.stops[-1]) < trials,
    )
