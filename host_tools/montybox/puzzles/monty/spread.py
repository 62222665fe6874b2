"""How far apart several runs of one game come out."""

from dataclasses import dataclass, field
from fractions import Fraction
from statistics import median

from montybox.puzzles.batches import Counts
from montybox.puzzles.monty.exact import Odds
from montybox.puzzles.score import Score


@dataclass(frozen=True)
class Spread:
    """One strategy's score in each run. The rates leave out runs that were all void, and may be None."""

    scores: tuple[Score, ...] = field(repr=False)
    lowest: float | None
    median: float | None
    highest: float | None
    covering_exact: int


@dataclass(frozen=True)
class Repeats:
    """The spread of `runs` runs, and how many of them each strategy won."""

    runs: int
    stick: Spread
    switch: Spread
    stick_ahead: int
    level: int
    switch_ahead: int


def compare_runs(counts: Counts, odds: Odds) -> Repeats:
    """`counts` has a row for each run: rounds played and wins when sticking, and then when switching."""
    sticks, stick, switches, switch = counts.T
    return Repeats(
        runs=len(counts),
        stick=_spread(sticks, stick, odds.stick),
        switch=_spread(switches, switch, odds.switch),
        stick_ahead=int((stick > switch).sum()),
        level=int((stick == switch).sum()),
        switch_ahead=int((stick < switch).sum()),
    )


def _spread(played: Counts, wins: Counts, exact: Fraction) -> Spread:
    scores = tuple(Score(*run, exact) for run in zip(played.tolist(), wins.tolist(), strict=True))
    rates = [score.rate for score in scores if score.rate is not None]
    lowest, middle, highest = (min(rates), median(rates), max(rates)) if rates else (None, None, None)
    return Spread(scores, lowest, middle, highest, sum(score.covers_exact for score in scores))
