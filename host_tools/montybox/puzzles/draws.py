"""Draws with an array place for each round, for the games that do not fit into bits."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from montybox.puzzles.batches import Counts, Flags

BATCH_ROUNDS = 2**15
CHUNK_ROUNDS = 2**21


class Lottery:
    """Draws 0, 1, 2... with the given chances, to the 53 bits of a float. A chance of 0 is never drawn."""

    def __init__(self, chances: Sequence[Fraction]) -> None:
        self._edges = np.array([float(edge) for edge in accumulate(chances)])

    def draw(self, random: np.random.Generator) -> Counts:
        return self._edges.searchsorted(random.random(BATCH_ROUNDS), "right")


def draw_below(random: np.random.Generator, limit: int | Counts) -> Counts:
    return random.integers(limit, size=BATCH_ROUNDS)


def coins(random: np.random.Generator, chance: Fraction) -> Flags | np.bool_:
    """Nothing is drawn for a certainty, so games without this coin keep the counts of their seeds."""
    return np.bool_(chance) if chance in (0, 1) else random.random(BATCH_ROUNDS) < float(chance)


class Lotteries:
    """Many lotteries at once, at one random number a draw however long they are (Walker's alias method).

    Their tickets are numbered on from one lottery to the next. Each ticket gets an equal slice of chance.
    A ticket that deserves less than that keeps only part of its slice, and the rest goes to its `alias`.
    """

    def __init__(self, lotteries: Sequence[Sequence[Fraction]]) -> None:
        self._sizes = np.array([len(chances) for chances in lotteries], np.float64)
        self._starts = (self._sizes.cumsum() - self._sizes).astype(np.int64)
        kept = [float(chance * len(chances)) for chances in lotteries for chance in chances]
        alias = list(range(len(kept)))
        for start, chances in zip(self._starts.tolist(), lotteries, strict=True):
            tickets = range(start, start + len(chances))
            poor, rich = [t for t in tickets if kept[t] < 1], [t for t in tickets if kept[t] >= 1]
            while poor and rich:
                short = poor.pop()
                alias[short] = rich[-1]
                kept[rich[-1]] -= 1 - kept[short]
                if kept[rich[-1]] < 1:
                    poor.append(rich.pop())
        self._kept, self._alias = np.array(kept), np.array(alias)
        self._is_even = alias == list(range(len(kept)))

    def draw(self, random: np.random.Generator, lottery: Counts | int = 0) -> Counts:
        """For each round, a ticket of the lottery that it takes part in."""
        place = random.random(BATCH_ROUNDS)
        place *= self._sizes.take(lottery)
        ticket = place.astype(np.int64)
        place -= ticket
        ticket += self._starts.take(lottery)
        return (
            ticket
            if self._is_even
            else np.where(place < self._kept.take(ticket), ticket, self._alias.take(ticket))
        )
