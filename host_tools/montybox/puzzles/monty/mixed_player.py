"""A player who switches with some chance. In every round he tosses a coin, and wins what that choice wins."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from montybox.puzzles.batches import Batch, Flags, PackedBatch, PlainBatch
from montybox.puzzles.bits import biased_coins
from montybox.puzzles.draws import coins
from montybox.puzzles.monty.events import EVENTS_WITH_MIXED, USUAL_EVENTS, Doors, MontySimulator


class WithMixedPlayer:
    events = EVENTS_WITH_MIXED

    def __init__(self, simulator: MontySimulator, switch_chance: Fraction) -> None:
        self._simulator, self._chance = simulator, switch_chance
        self.chunk_rounds = simulator.chunk_rounds

    def play(self, random: np.random.Generator) -> Batch:
        batch = self._simulator.play(random)
        # His coins have a stream of their own, so that a seed deals the same rounds with him as without.
        (own,) = random.spawn(1)
        if isinstance(batch, PackedBatch):
            return PackedBatch(
                batch.rounds, _added_to(batch.events, biased_coins(own, self._chance, batch.rounds))
            )
        return PlainBatch(_added_to(batch.events, coins(own, self._chance)), batch.group, batch.groups)

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        return self._simulator.doors(random, offered, spare)


def _added_to(events: Sequence[NDArray[Any]], switches: NDArray[Any] | np.bool_) -> list[NDArray[Any]]:
    """It works on bits and on flags alike. A packed batch has the usual events once for each scored door."""
    with_his = []
    for first in range(0, len(events), USUAL_EVENTS):
        offered, stick_won, switch_won = events[first : first + USUAL_EVENTS]
        won = (stick_won & ~switches) | (switch_won & switches)
        with_his += [offered, stick_won, switch_won, won, offered & switches]
    return with_his
