"""Rounds that have been played, in the two shapes that simulations make, and how to count them."""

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
        self._rounds, self._events = rounds, events
        self.size = _ones(rounds)

    def totals(self) -> Counts:
        return np.array([self.size if event is self._rounds else _ones(event) for event in self._events])

    def totals_at(self, stops: Counts) -> Counts:
        ends = _running_ones(self._rounds)
        words = np.searchsorted(ends, stops)
        # A stop usually falls inside a word, and the rounds after it there must be taken off again.
        lanes = np.unpackbits(self._rounds[words].view(np.uint8)).reshape(-1, 64)
        to_come = np.bitwise_count(self._rounds[words])[:, None] - lanes.cumsum(axis=1, dtype=np.uint8)
        late = np.packbits(to_come < (ends[words] - stops)[:, None]).view(np.uint64)
        return np.column_stack(
            [_running_ones(event)[words] - np.bitwise_count(event[words] & late) for event in self._events]
        )


class ListedBatch:
    """A round at each place of the events' arrays. With `group`, each group is counted apart."""

    def __init__(self, events: Sequence[Flags], group: Counts | None = None, groups: int = 1) -> None:
        self.events, self.group, self._groups = events, group, groups
        self.size = events[0].size

    def totals(self) -> Counts:
        if self.group is None:
            return np.array([np.count_nonzero(event) for event in self.events])
        return self._count(self.group, self._groups).ravel()

    def totals_at(self, stops: Counts) -> Counts:
        cells = np.repeat(np.arange(stops.size) * self._groups, np.diff(stops, prepend=0))
        if self.group is not None:
            cells += self.group[: cells.size]
        return self._count(cells, stops.size * self._groups).reshape(stops.size, -1).cumsum(axis=0)

    def _count(self, cells: Counts, length: int) -> Counts:
        columns = [np.bincount(cells, event[: cells.size], length) for event in self.events]
        return np.column_stack(columns).astype(np.int64)


Batch: TypeAlias = PackedBatch | ListedBatch


def _ones(bits: Bits) -> int:
    return int(np.add.reduce(np.bitwise_count(bits), dtype=np.uint32))


def _running_ones(bits: Bits) -> Counts:
    return np.bitwise_count(bits).cumsum(dtype=np.int64)
