"""What a simulation of Monty Hall found, beside the exact answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from montybox.puzzles.monty import MIXED, exact
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.spread import Repeats
from montybox.puzzles.monty.strategy import Best
from montybox.puzzles.results import Columns, PuzzleResult
from montybox.puzzles.score import RunningScore, SimulatedScore
from montybox_fw.games.rules import STICK, SWITCH

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from montybox.views.blocks import Block


@dataclass(frozen=True)
class DoorScores:
    """The rounds in which the host opened one particular door."""

    stick: SimulatedScore
    switch: SimulatedScore


@dataclass(frozen=True)
class HostScore:
    """One host of a mix. `given_offer` counts his rounds, as wins, among those that came to a choice."""

    prior: Fraction
    given_offer: SimulatedScore


@dataclass(frozen=True)
class MontyResult(PuzzleResult):
    """Each round that is not `void` scores both strategies. With `repeats`, the rest is the first run.

    `best` is None where the choice of door makes no difference, or where the game is too large to work it
    out. In that case `best_is_unknown`.
    """

    game: GameVariant
    trials: int
    seed: int
    void: int
    void_chance: Fraction = field(repr=False)
    stick: RunningScore
    switch: RunningScore
    by_opened: dict[int, DoorScores]
    repeats: Repeats | None
    cases: tuple[exact.Case, ...] = field(repr=False)
    stopped_early: bool
    hosts: dict[str, HostScore] = field(default_factory=dict)
    plans: dict[str, RunningScore] = field(default_factory=dict)
    mixed: RunningScore | None = None  # of the player who switches with some chance
    best: Best | None = None
    best_is_unknown: bool = False

    @property
    def by_score(self) -> dict[str, RunningScore]:
        """By the name that each score has in JSON."""
        return {STICK: self.stick, SWITCH: self.switch} | ({MIXED: self.mixed} if self.mixed else {})

    @property
    def all_rounds(self) -> int:
        """In all of its runs. Of runs that were stopped early, only the whole ones count."""
        return self.trials * (self.repeats.runs if self.repeats else 1)

    def blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.monty.text import blocks

        return blocks(self, explain)

    def page_blocks(self, explain: bool) -> Iterable["Block"]:
        from montybox.puzzles.monty.text import page_blocks

        return page_blocks(self, explain)

    def json_fields(self) -> dict[str, Any]:
        from montybox.puzzles.monty.data import fields

        return fields(self)

    def columns(self) -> Columns:
        from montybox.puzzles.monty.rows import round_columns

        return round_columns(self)

    def figure(self, axes: "Axes | None" = None) -> "Figure":
        from montybox.puzzles.monty.plot import draw

        return draw(self, axes)
