"""What the simulators of Monty Hall count, and what else they can tell of a round."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from montybox.puzzles.batches import Flags
from montybox.puzzles.runner import Simulator

# The order of the events in a game with one choice. Only a game with a mixed player has the last two.
OFFERED, STICK_WON, SWITCH_WON, MIXED_WON, MIXED_SWITCHED = range(5)
USUAL_EVENTS, EVENTS_WITH_MIXED = 3, 5

# Any of "car", "pick" and "opened", each with a door's number for every round of a batch.
Doors: TypeAlias = dict[str, NDArray[Any]]


class MontySimulator(Simulator, Protocol):
    @property
    def events(self) -> int:
        """How many it counts for each host and, within that, for each scored door."""

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        """Those of the batch that `play` would make of `random`, as far as it draws single doors.

        So it must make the same first draws as `play`, in the same order.
        That batch came to a choice where it was `offered`. What cannot change who wins, and so was left
        undecided, may be drawn from `spare`.
        """
