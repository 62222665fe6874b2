"""The numbers by which people know mysteries. An id cannot be shown, since it could be decoded."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from montybox.archive.labels import folded
from montybox.archive.lessons import Mystery, number_for
from montybox.archive.sources import IMPORTED
from montybox.played.coded import Ints
from montybox.played.play import typed_mystery_number
from montybox.played.rounds import Rounds
from montybox_fw.games.mystery import is_mystery

_LATER_THAN_ANY_TIME = 2**34


class _Played(NamedTuple):
    """One mystery, as one class played it."""

    label: str
    rule: str
    source: str


def with_mystery_numbers(rounds: Rounds, stored: Iterable[Mystery]) -> Rounds:
    """Give each round of a mystery the number that the screens showed, or else the next one of its class.

    Do this before filtering, so that a mystery has one number in every report.
    """
    places = np.flatnonzero(rounds.where(lambda play: is_mystery(play.rule)))
    if not len(places):
        return rounds
    places = places[np.argsort(_times(rounds)[places], kind="stable")]  # in the order of play
    games = rounds.coded_by_lesson(lambda play: _Played(folded(play.label), play.rule, play.source))
    shown = {(each.lesson, each.rule): each.number for each in stored}
    by_class: defaultdict[tuple[str, str], dict[_Played, int]] = defaultdict(dict)
    numbers = np.zeros(len(games.values), np.int64)
    for code in dict.fromkeys(games.codes[places].tolist()):
        lesson, mystery = games.values[code]
        of_its_class = by_class[lesson, mystery.label]
        if mystery.source == IMPORTED:
            number = typed_mystery_number(mystery.rule) or 0
        else:
            number = shown.get((lesson, mystery.rule)) or number_for(mystery, of_its_class)
        of_its_class[mystery] = number
        numbers[code] = number
    return replace(rounds, numbers=rounds.numbers | {"mystery": numbers[games.codes]})


def _times(rounds: Rounds) -> Ints:
    """For each round, the latest time so far in its log. So an undated round stays after the one before."""
    # Each log is lifted above all before it, so that the running maximum starts afresh there.
    lift = np.cumsum(rounds.log_starts()) * _LATER_THAN_ANY_TIME
    times: Ints = np.maximum.accumulate(rounds.numbers["utc"] + lift) - lift
    return times
