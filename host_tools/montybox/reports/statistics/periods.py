"""Rounds by day and by month, and the undated ones by the pulls that they lie between."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from montybox.archive.pulls import Pull
from montybox.played.coded import Ints
from montybox.played.days import between_pulls, local_days
from montybox.played.rounds import Rounds
from montybox.played.sittings import sittings
from montybox.reports.statistics.rates import Tally, tallies

# Here a day is a number, as `date.toordinal` gives it.
NO_DAY = 0
_MORE_THAN_ANY_DAY = 10**7


class Month(NamedTuple):
    tally: Tally
    visitors: int
    placed: int  # undated rounds, both of whose pulls were in this month


class Stretch(NamedTuple):
    """Undated rounds that were played on or after one day, and on or before another.

    Either may be unknown.
    """

    earliest: str
    latest: str
    tally: Tally


@dataclass(frozen=True)
class Periods:
    """Days and months are in ISO form, and "" where there is none."""

    days: dict[str, Tally]
    months: dict[str, Month]
    stretches: list[Stretch]


def periods(rounds: Rounds, pulls: Sequence[Pull]) -> Periods:
    days = local_days(rounds.numbers["utc"])
    pull_before, pull_after = between_pulls(rounds, pulls)
    earliest, latest = local_days(pull_before), local_days(pull_after)
    return Periods(
        days={_iso(day): tally for day, tally in _tallies_by(rounds, days).items()},
        months=_months(rounds, days, earliest, latest),
        stretches=_stretches(rounds, earliest, latest),
    )


def _months(rounds: Rounds, days: Ints, earliest: Ints, latest: Ints) -> dict[str, Month]:
    month, earliest_month = _first_of_month(days), _first_of_month(earliest)
    is_placed = (month == NO_DAY) & (earliest != NO_DAY) & (earliest_month == _first_of_month(latest))
    months, codes = np.unique(np.where(is_placed, earliest_month, month), return_inverse=True)
    # A visitor counts in the month of their first round.
    sitting_numbers, first_rounds = np.unique(sittings(rounds), return_index=True)
    visitors = np.bincount(codes[first_rounds[sitting_numbers > 0]], minlength=len(months))
    placed = np.bincount(codes[is_placed], minlength=len(months))
    return {
        _iso(int(months[code])).removesuffix("-01"): Month(tally, int(visitors[code]), int(placed[code]))
        for code, tally in enumerate(tallies(rounds, codes, len(months)))
    }


def _stretches(rounds: Rounds, earliest: Ints, latest: Ints) -> list[Stretch]:
    stretches = []
    # The two days are packed into one number, since that is much quicker to sort.
    for both, tally in _tallies_by(rounds, earliest * _MORE_THAN_ANY_DAY + latest).items():
        first, last = divmod(both, _MORE_THAN_ANY_DAY)
        if first != NO_DAY or last != NO_DAY:
            stretches.append(Stretch(_iso(first), _iso(last), tally))
    return stretches


def _tallies_by(rounds: Rounds, keys: Ints) -> dict[int, Tally]:
    different, codes = np.unique(keys, return_inverse=True)
    return dict(zip(different.tolist(), tallies(rounds, codes, len(different)), strict=True))


def _first_of_month(days: Ints) -> Ints:
    if not days.any():
        return days
    different, codes = np.unique(days, return_inverse=True)
    firsts = [
        NO_DAY if day == NO_DAY else date.fromordinal(day).replace(day=1).toordinal()
        for day in different.tolist()
    ]
    return np.array(firsts, np.int64)[codes]


def _iso(day: int) -> str:
    return "" if day == NO_DAY else date.fromordinal(day).isoformat()
