"""Draws with an array place for each round, for the games that do not fit into bits."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import numpy as np

from montybox.puzzles.batches import Counts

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
