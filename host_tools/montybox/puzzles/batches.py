"""Rounds that have been played, in the two shapes that simulations make, and how to count them.

An event is something to count, such as "switching won". A stop is a number of rounds after which the totals
so far are wanted, for a point on a curve.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bits: TypeAlias = NDArray[np.uint64]
Flags: TypeAlias = NDArray[np.bool_]
Counts: TypeAlias = NDArray[np.int64]


class PackedBatch:
    """A round in each bit that is set in `rounds`. Each event has a bit set where it happened."""

    def __init__(self, rounds: Bits, events: Sequence[Bits]) -> None:
        self.rounds, self.events = rounds, events
        self.size = _ones(rounds)

    def totals(self) -> Counts:
        """How often each event happened. One that is `rounds` itself need not be counted again."""
        return np.array([self.size if event is self.rounds else _ones(event) for event in self.events])

    def totals_at(self, stops: Counts) -> Counts:
        """A row of totals for each stop.

        A stop usually falls inside a word. So count to that word's end, and take off the lanes after the
        stop.
        """
        # NumPy lets other threads run during a running total only if it has no types to convert.
        rounds_to_end = np.bitwise_count(self.rounds).astype(np.int64).cumsum()
        words = np.searchsorted(rounds_to_end, stops)
        too_many = rounds_to_end[words] - stops
        # From here on there is a row for each stop, and a column for each lane of its word.
        is_round = np.unpackbits(self.rounds[words].view(np.uint8)).reshape(-1, 64)
        rounds_in_word = np.bitwise_count(self.rounds[words])[:, np.newaxis]
        rounds_after_lane = rounds_in_word - is_round.cumsum(axis=1, dtype=np.uint8)
        after_stop = np.packbits(rounds_after_lane < too_many[:, np.newaxis]).view(np.uint64)
        last_words, of_stop = np.unique(words, return_inverse=True)
        columns = [
            _ones_up_to(last_words, event)[of_stop] - np.bitwise_count(event[words] & after_stop)
            for event in self.events
        ]
        return np.column_stack(columns)


class PlainBatch:
    """A round at each index of the events' arrays.

    `group` puts each round in one of so many `groups`, which are counted apart. The totals are then the first
    group's events, the second group's events, and so on.
    """

    def __init__(self, events: Sequence[Flags], group: Counts | None = None, groups: int = 1) -> None:
        self.events, self.group, self.groups = events, group, groups
        self.size = events[0].size

    def totals(self) -> Counts:
        if self.group is None:
            return np.array([np.count_nonzero(event) for event in self.events])
        return self._count_by_bin(self.group, self.groups).ravel()

    def totals_at(self, stops: Counts) -> Counts:
        """A row of totals for each stop. The rounds between two stops get a bin for each group."""
        first_bins = np.arange(stops.size) * self.groups
        bin_of_round = np.repeat(first_bins, np.diff(stops, prepend=0))
        if self.group is not None:
            bin_of_round += self.group[: bin_of_round.size]
        between_stops = self._count_by_bin(bin_of_round, stops.size * self.groups).reshape(stops.size, -1)
        return between_stops.cumsum(axis=0)

    def _count_by_bin(self, bin_of_round: Counts, bins: int) -> Counts:
        """A row for each bin, and a column for each event. Rounds that have no bin are left out."""
        rounds = bin_of_round.size
        columns = [np.bincount(bin_of_round, weights=event[:rounds], minlength=bins) for event in self.events]
        return np.column_stack(columns).astype(np.int64)


Batch: TypeAlias = PackedBatch | PlainBatch


def _ones(bits: Bits) -> int:
    """A batch is small enough to add up in 32 bits, which is faster than 64."""
    return int(np.add.reduce(np.bitwise_count(bits), dtype=np.uint32))


def _ones_up_to(last_words: Counts, bits: Bits) -> Counts:
    """How many bits are set, from the start to the end of each of these words."""
    ones = np.bitwise_count(bits[: last_words[-1] + 1]).astype(np.uint32)
    starts = np.concatenate([[0], last_words[:-1] + 1])
    return np.add.reduceat(ones, starts, dtype=np.uint32).cumsum(dtype=np.int64)
