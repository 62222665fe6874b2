"""A sitting is the rounds that one person plays in one go.

A box cannot see who is at it, so a pause stands for a new player.
"""

from typing import NamedTuple

import numpy as np

from montybox.archive.sources import IMPORTED, ONE_PLAYER_A_BOX
from montybox.played.coded import Ints, indexes_by_code, run_starts
from montybox.played.groups import group_codes
from montybox.played.rounds import Rounds
from montybox_fw.games.rules import LEFT

PAUSE_S = 60


class Seated(NamedTuple):
    """The rounds that are in a sitting, with each sitting's together and in order."""

    rounds: Ints  # their indexes
    places: Ints  # 1, 2, 3 and so on, starting again with each sitting


def seated(sitting: Ints) -> Seated:
    """From each round's sitting, which is 0 where it has none."""
    order = np.flatnonzero(sitting)
    order = order[np.argsort(sitting[order], kind="stable")]
    index = np.arange(len(order))
    latest_first: Ints = np.maximum.accumulate(np.where(run_starts(sitting[order]), index, 0))
    return Seated(order, index - latest_first + 1)


def sittings_and_places(rounds: Rounds) -> tuple[Ints, Ints]:
    """For rounds of any groups: the sittings that a report counts, numbered as they begin. 0 is none."""
    rounds = rounds.spelt_alike()
    # At first a sitting is known by the index of its first round, plus one.
    sitting, place = np.zeros((2, len(rounds)), np.int64)
    for group in indexes_by_code(group_codes(rounds)):
        in_group, places = seated(sittings(rounds if len(group) == len(rounds) else rounds.take(group)))
        in_sitting = group[in_group]
        sitting[in_sitting] = in_sitting[np.arange(len(places)) - places + 1] + 1
        place[in_sitting] = places
    begun_so_far = np.concatenate([[0], np.cumsum(place == 1)])
    return begun_so_far[sitting], place


def sittings(rounds: Rounds) -> Ints:
    """For each round in which someone chose, a number above 0 for its sitting. For the others, 0.

    The rounds are of one group.
    """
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
