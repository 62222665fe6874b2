"""Bertrand's box worked out in fractions, in three ways that must agree. Nothing here is random."""

from dataclasses import dataclass
from fractions import Fraction

from montybox.puzzles.bertrand.boxes import Puzzle


@dataclass(frozen=True)
class BoxSteps:
    """One box's part in the answer. "Seen" means that the first coin is of the observed kind."""

    box: str
    alike: int  # coins of the observed kind
    prior: Fraction
    coin_weight: Fraction  # P(one particular coin of this box is drawn first)
    likelihood: Fraction  # P(seen | box)
    seen: Fraction  # P(box and seen)
    posterior: Fraction  # P(box | seen)
    second: Fraction  # P(the second matches | box and seen)
    both: Fraction  # P(box and seen and the second matches)

    @property
    def paths(self) -> tuple[Fraction, Fraction, Fraction]:
        """The chances of this box with: two matching coins, only the first, and another first coin."""
        return self.both, self.seen - self.both, self.prior - self.seen


@dataclass(frozen=True)
class Working:
    """The steps, their sums, and the `tempting` answer that ignores how likely each box made the coin."""

    steps: tuple[BoxSteps, ...]
    marginal: Fraction
    both: Fraction
    coins_alike: int
    coins_matched: Fraction  # of those, how many a second coin matches on average
    by_counting: Fraction
    by_conditioning: Fraction
    by_bayes: Fraction
    tempting: Fraction


def solve(puzzle: Puzzle) -> Working:
    boxes = list(zip(puzzle.boxes, puzzle.priors, strict=True))
    marginal = sum((prior * box.count(puzzle.observed) / len(box) for box, prior in boxes), Fraction(0))
    steps = tuple(_steps(box, prior, puzzle.observed, marginal) for box, prior in boxes)
    both = sum((step.both for step in steps), Fraction(0))
    possible = [step for step in steps if step.seen]
    return Working(
        steps=steps,
        marginal=marginal,
        both=both,
        coins_alike=sum(step.alike for step in steps),
        coins_matched=sum((step.alike * step.second for step in steps), Fraction(0)),
        by_counting=_average([(step.alike * step.coin_weight, step.second) for step in steps]),
        by_conditioning=both / marginal,
        by_bayes=sum((step.posterior * step.second for step in steps), Fraction(0)),
        tempting=_average([(step.prior, step.second) for step in possible]),
    )


def _steps(box: str, prior: Fraction, observed: str, marginal: Fraction) -> BoxSteps:
    coins, alike = len(box), box.count(observed)
    likelihood = Fraction(alike, coins)
    return BoxSteps(
        box=box,
        alike=alike,
        prior=prior,
        coin_weight=prior / coins,
        likelihood=likelihood,
        seen=prior * likelihood,
        posterior=prior * likelihood / marginal,
        second=Fraction(max(alike - 1, 0), coins - 1),
        both=prior * Fraction(alike * (alike - 1), coins * (coins - 1)),
    )


def _average(weighted: list[tuple[Fraction, Fraction]]) -> Fraction:
    total = sum((weight for weight, _ in weighted), Fraction(0))
    return sum(weight * value for weight, value in weighted) / total
