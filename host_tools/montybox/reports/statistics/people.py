"""How do people play? Do they learn to switch, and have they a favourite door?

A sitting is the rounds that one person plays in one go. A box cannot see who is at it, so a pause stands for
a new player.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from montybox.archive.sources import IMPORTED, ONE_PLAYER_A_BOX
from montybox.played.coded import Bools, Ints, run_starts
from montybox.played.rounds import Rounds
from montybox.reports.statistics.binomial import SIGNIFICANT, least_of, two_sided
from montybox.reports.statistics.rates import Share
from montybox_fw.games.rules import DOORS, LEFT, STICK, SWITCH

PAUSE_S = 60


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
    sitting = sittings(rounds)
    # The indexes of the rounds that are in a sitting, with each sitting's together and in order.
    order = np.flatnonzero(sitting)
    order = order[np.argsort(sitting[order], kind="stable")]
    is_first = run_starts(sitting[order])
    nth = _count_from(is_first)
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


def _count_from(is_first: Bools) -> Ints:
    """1, 2, 3 and so on, starting again at each first."""
    index = np.arange(len(is_first))
    latest_first: Ints = np.maximum.accumulate(np.where(is_first, index, 0))
    return index - latest_first + 1


def _median_seconds(tenths: Ints, switched: Bools) -> dict[str, float]:
    """A median, so that one player who wandered off does not count for much."""
    by_choice = {STICK: tenths[~switched], SWITCH: tenths[switched]}
    return {choice: float(np.median(taken)) / 10 for choice, taken in by_choice.items() if len(taken)}


def sittings(rounds: Rounds) -> Ints:
    """For each round in which someone chose, a number above 0 for its sitting. For the others, 0."""
    source = rounds.plays[0].source
    if source in ONE_PLAYER_A_BOX:
        _, box_codes = rounds.log_ids.coded(lambda ids: ids.box)
        numbers = box_codes + 1
    elif source == IMPORTED:
        numbers = _by_name(rounds)
    else:
        numbers = _between_pauses(rounds)
    is_in_a_sitting = rounds.where(lambda play: play.chose) & (rounds.numbers["from_total"] == 0)
    return np.where(is_in_a_sitting, numbers, 0)


def _between_pauses(rounds: Rounds) -> Ints:
    numbers = rounds.numbers
    # The clock is read at the choice, and time spent thinking is no pause.
    pause = np.diff(numbers["uptime"], prepend=0) - numbers["tenths"] / 10
    restarted = rounds.log_starts() | run_starts(numbers["boot"])
    last_player_left = np.roll(rounds.where(lambda play: play.choice == LEFT), 1)
    return np.cumsum(restarted | (pause >= PAUSE_S) | last_player_left)


def _by_name(rounds: Rounds) -> Ints:
    """In a table, one name under one label is one sitting. A row with no name is in none."""
    player = rounds.numbers["player"]
    labels, label_codes = rounds.coded(lambda play: play.label)
    _, table_codes = rounds.logs()
    # The three numbers are packed into one, like the digits of a number.
    class_codes = table_codes * len(labels) + label_codes
    return np.where(player > 0, class_codes * (player.max() + 1) + player, 0)
