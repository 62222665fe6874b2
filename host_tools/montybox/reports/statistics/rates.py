"""How often did each choice win? Tallies of rounds, and the wins so far as they were played."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from montybox.played.coded import Bools, Ints
from montybox.played.play import BOTH, Play
from montybox.played.rounds import Rounds
from montybox.puzzles.confidence import log_spaced, wilson
from montybox.reports.statistics.binomial import SIGNIFICANT, two_sided
from montybox_fw.games.rules import STICK, SWITCH

CURVE_POINTS = 600
UNDECIDED = "unknown"  # The report's JSON holds it as it stands here.
HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Share:
    """So many hits out of a total."""

    hits: int
    total: int

    @classmethod
    def of(cls, are_hits: Bools) -> "Share":
        return cls(int(are_hits.sum()), len(are_hits))

    # The names that a simulation's scores use, for programs that handle both.
    @property
    def wins(self) -> int:
        return self.hits

    @property
    def played(self) -> int:
        return self.total

    @property
    def rate(self) -> float | None:
        return self.hits / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Where might the true rate lie? Wilson's 95% interval stays sensible with few rounds, or no hits."""
        return wilson(self.hits, self.total)

    def allows(self, rate: Fraction) -> bool:
        """Whether luck could well give this share, if `rate` were the true one."""
        return two_sided(self.hits, self.total, float(rate)) > SIGNIFICANT

    def misses(self) -> "Share":
        return Share(self.total - self.hits, self.total)

    def __add__(self, other: "Share") -> "Share":
        return Share(self.hits + other.hits, self.total + other.total)

    def __sub__(self, part: "Share") -> "Share":
        return Share(self.hits - part.hits, self.total - part.total)


NO_ROUNDS = Share(0, 0)


@dataclass(frozen=True)
class Tally:
    stick: Share  # its wins
    switch: Share
    void: int  # rounds with no choice
    both: Share = NO_ROUNDS  # rounds that are in both `stick` and `switch`, and how many switching won
    # Rounds in which the host showed the car, so that one choice's loss was not the other's win. The hits
    # are those that would pass for wins of switching.
    spoilt: Share = NO_ROUNDS

    @property
    def rounds(self) -> int:
        return self.stick.total + self.switch.total - self.both.total + self.void

    @property
    def by_choice(self) -> dict[str, Share]:
        return {STICK: self.stick, SWITCH: self.switch}

    @property
    def switched(self) -> Share:
        """How many of the players' own choices were to switch."""
        sticks, switches = self.stick.total - self.both.total, self.switch.total - self.both.total
        return Share(switches, sticks + switches)

    def right(self, choice: str) -> Share:
        """The rounds that `choice` won or would have won.

        Exactly one choice wins each round, so a sticker's loss is a win for switching, and all rounds count.
        """
        for_switching = self.switch + self.stick.misses() - self.both - self.spoilt
        return for_switching if choice == SWITCH else for_switching.misses()

    @property
    def answer(self) -> str:
        """The choice that was right more often than tossing a coin explains, or UNDECIDED."""
        switching = self.right(SWITCH)
        if switching.allows(HALF):
            return UNDECIDED
        return SWITCH if switching.hits > switching.total / 2 else STICK


def tallies(rounds: Rounds, codes: Ints, size: int) -> list[Tally]:
    """A tally for each code below `size`, where `codes` says which of them each round goes in."""

    def shares(is_counted: Callable[[Play], bool], is_hit: Callable[[Play], bool]) -> list[Share]:
        counted = rounds.where(is_counted)
        totals = np.bincount(codes[counted], minlength=size)
        hits = np.bincount(codes[counted & rounds.where(is_hit)], minlength=size)
        return list(map(Share, hits.tolist(), totals.tolist()))

    stick = shares(lambda play: play.choice in (STICK, BOTH), lambda play: _wins(STICK, play))
    switch = shares(lambda play: play.choice in (SWITCH, BOTH), lambda play: _wins(SWITCH, play))
    both = shares(lambda play: play.choice == BOTH, lambda play: _wins(SWITCH, play))
    spoilt = shares(lambda play: play.is_scored and play.shows_the_car, lambda play: _wins(SWITCH, play))
    void = np.bincount(codes[~rounds.where(lambda play: play.is_scored)], minlength=size).tolist()
    return list(map(Tally, stick, switch, void, both, spoilt))


def _wins(choice: str, play: Play) -> bool:
    """Whether `choice` won or would have won. Where both were scored, `play.won` is for switching."""
    scored = SWITCH if play.choice == BOTH else play.choice
    return play.won if choice == scored else not play.won


def curve_steps(rounds: int) -> Ints:
    """The round counts worth drawing: all of the early ones, then evenly spread on a logarithmic axis."""
    if rounds <= CURVE_POINTS:
        return np.arange(1, rounds + 1)
    return log_spaced(rounds, CURVE_POINTS)


def running_wins(rounds: Rounds, choice: str) -> tuple[Ints, Ints]:
    """Rounds played with `choice`, and wins so far."""
    had_that_choice = rounds.where(lambda play: play.choice in (choice, BOTH))
    won = rounds.where(lambda play: _wins(choice, play))[had_that_choice]
    played = curve_steps(len(won))
    return played, np.cumsum(won, dtype=np.int64)[played - 1]
