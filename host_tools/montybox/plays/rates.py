"""Stick against switch: tallies, running totals, and whether they settle the argument yet."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import floor, sqrt

import numpy as np

from montybox.confidence import Z, wilson
from montybox.plays.binomial import at_least, two_sided
from montybox.plays.rounds import CHOICES, Flags, Ints, Rounds
from montybox_fw.core import rules

CURVE_POINTS = 600
LIKELY = 0.9
BEYOND_LUCK = 0.001
HALF, TWO_THIRDS = Fraction(1, 2), Fraction(2, 3)


@dataclass(frozen=True)
class Share:
    hits: int
    total: int

    @classmethod
    def of(cls, flags: Flags) -> "Share":
        return cls(int(flags.sum()), len(flags))

    @property
    def rate(self) -> float | None:
        return self.hits / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.hits, self.total)

    def allows(self, rate: Fraction) -> bool:
        low, high = self.interval or (0, 1)
        return low <= rate <= high


@dataclass(frozen=True)
class Tally:
    stick: Share
    switch: Share
    void: int

    @property
    def rounds(self) -> int:
        return self.stick.total + self.switch.total + self.void

    @property
    def by_choice(self) -> dict[str, Share]:
        return {rules.STICK: self.stick, rules.SWITCH: self.switch}

    @property
    def switched(self) -> Share:
        return Share(self.switch.total, self.stick.total + self.switch.total)


@dataclass(frozen=True)
class Evidence:
    """How often `choice` won or would have won, against the rule's rate and the rival belief."""

    choice: str
    share: Share
    expected: Fraction
    rival: Fraction
    more_rounds: int  # 0 once the two can be told apart

    @property
    def fits(self) -> list[Fraction]:
        return [rate for rate in (self.expected, self.rival) if self.share.allows(rate)]

    @property
    def beyond_luck(self) -> bool:
        return two_sided(self.share.hits, self.share.total, float(self.expected)) < BEYOND_LUCK


def tallies(rounds: Rounds, codes: Ints, size: int) -> list[Tally]:
    """A tally for each code below `size`."""
    outcome = rounds.each(lambda play: 2 * CHOICES.index(play.choice) + play.won if play.chose else 4)
    table = np.bincount(codes * 5 + outcome, minlength=size * 5).reshape(size, 5)
    return [
        Tally(Share(stick_won, stick_lost + stick_won), Share(switch_won, switch_lost + switch_won), void)
        for stick_lost, stick_won, switch_lost, switch_won, void in table.tolist()
    ]


def curve_steps(rounds: int) -> Ints:
    """The round counts worth drawing: all of the early ones, then evenly spread on a logarithmic axis."""
    if rounds <= CURVE_POINTS:
        return np.arange(1, rounds + 1)
    return np.unique(np.geomspace(1, rounds, CURVE_POINTS).round().astype(np.int64))


def running_wins(rounds: Rounds, choice: str) -> tuple[Ints, Ints]:
    """Rounds played with `choice`, and wins so far."""
    won = rounds.where(lambda play: play.won)[rounds.where(lambda play: play.choice == choice)]
    played = curve_steps(len(won))
    return played, np.cumsum(won, dtype=np.int64)[played - 1]


def weigh(tally: Tally, exact: dict[str, Fraction]) -> Evidence:
    """Exactly one choice wins each round, so a loss by one counts as a win for the other."""
    choice, other = CHOICES if exact[rules.STICK] > HALF else CHOICES[::-1]
    own, others = tally.by_choice[choice], tally.by_choice[other]
    share = Share(own.hits + others.total - others.hits, own.total + others.total)
    expected = exact[choice]
    rival = TWO_THIRDS if expected == HALF else HALF
    undecided = share.allows(expected) and share.allows(rival)
    return Evidence(choice, share, expected, rival, _more_rounds(share, expected, rival) if undecided else 0)


def _more_rounds(share: Share, expected: Fraction, rival: Fraction) -> int:
    """How many more rounds, in fives, are LIKELY to put `rival` outside the interval."""
    if expected < rival:
        return _more_rounds(Share(share.total - share.hits, share.total), 1 - expected, 1 - rival)

    def is_enough(more: int) -> bool:
        total = share.total + more
        wins = floor(total * rival + Z * sqrt(total * rival * (1 - rival))) + 1
        return at_least(wins - share.hits, more, float(expected)) >= LIKELY

    return next(filter(is_enough, count(5, 5)))
