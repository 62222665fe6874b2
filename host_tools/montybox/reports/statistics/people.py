"""How do people play? Do they learn to switch, and have they a favourite door?"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from montybox.archive.sources import IMPORTED
from montybox.played.coded import Bools, Ints
from montybox.played.rounds import Rounds
from montybox.played.sittings import seated, sittings
from montybox.reports.statistics.binomial import SIGNIFICANT, least_of, two_sided
from montybox.reports.statistics.rates import Share
from montybox_fw.games.rules import DOORS, STICK, SWITCH


class Stage(NamedTuple):
    """A part of a sitting, such as its third to fifth rounds."""

    first: int
    last: int | None

    def holds(self, nth: Ints) -> Bools:
        if self.last is None:
            return nth >= self.first
        return (nth >= self.first) & (nth <= self.last)


STAGES = (Stage(1, 1), Stage(2, 2), Stage(3, 5), Stage(6, 10), Stage(11, None))


@dataclass(frozen=True)
class People:
    """Each Share counts switches among choices. With no times and no names, there are no sittings."""

    sittings: int
    by_stage: dict[Stage, Share]
    after_win: Share
    after_loss: Share
    picks: tuple[int, ...]  # how often each door was picked
    median_seconds: dict[str, float]  # taken to make each choice

    @property
    def favourite_doors(self) -> list[int]:
        if not any(self.picks):
            return []
        return [door for door, picks in zip(DOORS, self.picks, strict=True) if picks == max(self.picks)]

    @property
    def picks_are_uneven(self) -> bool:
        """Whether any door's share is further from a third than luck explains."""
        return least_of([two_sided(picks, sum(self.picks), 1 / 3) for picks in self.picks]) <= SIGNIFICANT


def people(rounds: Rounds) -> People:
    order, nth = seated(sittings(rounds))
    is_first = nth == 1
    switched = rounds.where(lambda play: play.choice == SWITCH)[order]
    won_before = np.roll(rounds.where(lambda play: play.won)[order], 1)
    picks = rounds.each(lambda play: play.pick)
    is_timed = rounds.plays[0].source != IMPORTED
    return People(
        sittings=int(is_first.sum()),
        by_stage={stage: Share.of(switched[stage.holds(nth)]) for stage in STAGES},
        after_win=Share.of(switched[~is_first & won_before]),
        after_loss=Share.of(switched[~is_first & ~won_before]),
        picks=tuple(int(np.count_nonzero(picks == door)) for door in DOORS),
        median_seconds=_median_seconds(rounds.numbers["tenths"][order], switched) if is_timed else {},
    )


def _median_seconds(tenths: Ints, switched: Bools) -> dict[str, float]:
    """A median, so that one player who wandered off does not count for much."""
    by_choice = {STICK: tenths[~switched], SWITCH: tenths[switched]}
    return {choice: float(np.median(taken)) / 10 for choice, taken in by_choice.items() if len(taken)}
