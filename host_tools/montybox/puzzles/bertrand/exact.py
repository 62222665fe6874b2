"""Bertrand's box worked out in fractions, in three ways that must agree. Nothing here is random."""

from dataclasses import dataclass
from fractions import Fraction

from montybox.puzzles.bertrand.boxes import Boxes


@dataclass(frozen=True)
class BoxSteps:
    """One box's part in the answer.

    "Seen" means that the first coins are the observed ones. "The second" is the coin after those.
    """

    box: str
    ways: int  # to draw the observed coins
    prior: Fraction
    way_weight: Fraction  # P(one particular way)
    likelihood: Fraction  # P(seen | box)
    seen: Fraction  # P(box and seen)
    posterior: Fraction  # P(box | seen)
    second: Fraction  # P(the second matches | box and seen)
    both: Fraction  # P(box and seen and the second matches)

    @property
    def paths(self) -> tuple[Fraction, Fraction, Fraction]:
        """P(box and each ending): the second matches, it does not, or other first coins."""
        return self.both, self.seen - self.both, self.prior - self.seen


@dataclass(frozen=True)
class Working:
    """Each box's steps, their sums, and the answer by each method."""

    steps: tuple[BoxSteps, ...]
    marginal: Fraction  # P(seen)
    both: Fraction  # P(seen and the second matches)
    all_ways: int  # to draw the observed coins, from all the boxes
    ways_matched: Fraction  # of those, how many a second coin matches on average
    by_counting: Fraction
    by_conditioning: Fraction
    by_bayes: Fraction
    tempting: Fraction  # the wrong answer, which ignores how likely each box was to show the coin


def solve(puzzle: Boxes) -> Working:
    boxes = list(zip(puzzle.boxes, puzzle.priors, strict=True))
    marginal = sum((puzzle.ways(box) * puzzle.weight(box, prior) for box, prior in boxes), Fraction(0))
    steps = tuple(_steps(puzzle, box, prior, marginal) for box, prior in boxes)
    both = sum((step.both for step in steps), Fraction(0))
    possible = [step for step in steps if step.seen]
    return Working(
        steps=steps,
        marginal=marginal,
        both=both,
        all_ways=sum(step.ways for step in steps),
        ways_matched=sum((step.ways * step.second for step in steps), Fraction(0)),
        by_counting=_average([(step.ways * step.way_weight, step.second) for step in steps]),
        by_conditioning=both / marginal,
        by_bayes=sum((step.posterior * step.second for step in steps), Fraction(0)),
        tempting=_average([(step.prior, step.second) for step in possible]),
    )


def _steps(puzzle: Boxes, box: str, prior: Fraction, marginal: Fraction) -> BoxSteps:
    likelihood = puzzle.ways(box) * puzzle.weight(box, Fraction(1))
    wanted_left = max(0, box.count(puzzle.wanted) - puzzle.observed.count(puzzle.wanted))
    second = Fraction(wanted_left, max(1, len(box) - len(puzzle.observed)))
    return BoxSteps(
        box=box,
        ways=puzzle.ways(box),
        prior=prior,
        way_weight=puzzle.weight(box, prior),
        likelihood=likelihood,
        seen=prior * likelihood,
        posterior=prior * likelihood / marginal,
        second=second,
        both=prior * likelihood * second,
    )


def _average(weighted: list[tuple[Fraction, Fraction]]) -> Fraction:
    total = sum((weight for weight, _ in weighted), Fraction(0))
    return sum(weight * value for weight, value in weighted) / total
