"""How far apart several runs of one game come out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from montybox.puzzles.monty import MIXED
from montybox.puzzles.score import SimulatedScore
from montybox_fw.games.rules import STICK, SWITCH


@dataclass(frozen=True)
class Spread:
    """One strategy's score in each run. The rates leave out runs that were all void, and may be None."""

    scores: tuple[SimulatedScore, ...] = field(repr=False)
    lowest: float | None
    median: float | None
    highest: float | None
    covering_exact: int  # how many runs have the exact answer within their interval


@dataclass(frozen=True)
class Repeats:
    """The spread of `runs` runs, and how many of them each strategy won."""

    runs: int
    stick: Spread
    switch: Spread
    stick_ahead: int
    level: int
    switch_ahead: int
    mixed: Spread | None
    # Those that were asked for. With plans, `stick` is never to switch, and `switch` is always to.
    plans: dict[str, Spread]

    @property
    def by_score(self) -> dict[str, Spread]:
        """As a result's."""
        return {STICK: self.stick, SWITCH: self.switch} | ({MIXED: self.mixed} if self.mixed else {})


def compare_runs(
    stick: Sequence[SimulatedScore],
    switch: Sequence[SimulatedScore],
    mixed: Sequence[SimulatedScore],
    plans: Mapping[str, Sequence[SimulatedScore]],
) -> Repeats:
    """From each strategy's score in each run. `mixed` is empty if there was no such player."""
    leads = [switching.wins - sticking.wins for sticking, switching in zip(stick, switch, strict=True)]
    return Repeats(
        runs=len(leads),
        stick=_spread(stick),
        switch=_spread(switch),
        stick_ahead=sum(lead < 0 for lead in leads),
        level=leads.count(0),
        switch_ahead=sum(lead > 0 for lead in leads),
        mixed=_spread(mixed) if mixed else None,
        plans={plan: _spread(scores) for plan, scores in plans.items()},
    )


def _spread(scores: Sequence[SimulatedScore]) -> Spread:
    rates = [score.rate for score in scores if score.rate is not None]
    return Spread(
        scores=tuple(scores),
        lowest=min(rates, default=None),
        median=median(rates) if rates else None,
        highest=max(rates, default=None),
        covering_exact=sum(score.covers_exact for score in scores),
    )
