"""What the simulators of Monty Hall count."""

from typing import Protocol

from montybox.puzzles.runner import Simulator

# The order of the events in a game with one choice. Only a game with a mixed player has the last two.
OFFERED, STICK_WON, SWITCH_WON, MIXED_WON, MIXED_SWITCHED = range(5)
USUAL_EVENTS, EVENTS_WITH_MIXED = 3, 5


class MontySimulator(Simulator, Protocol):
    @property
    def events(self) -> int:
        """How many it counts for each host and, within that, for each scored door."""
