"""One door's three pulses while they are being adjusted. No adjustment can make them unsafe."""

from montybox_fw.formats.settings import DEFAULT_PULSES, MAX_PULSE, MIN_PULSE, Settings, pulse_key
from montybox_fw.games import rules

LEAST_TRAVEL_US = 100


class DoorPulses:
    def __init__(self, settings: Settings, door: int) -> None:
        self.door = door
        self.pulses = {position: settings.pulse(door, position) for position in DEFAULT_PULSES}

    def nudge(self, position: str, by_us: int) -> None:
        """A horn fitted askew shifts all three alike, so the goat and the car follow the closed position."""
        low, closed, high = sorted(self.pulses, key=self.pulses.__getitem__)
        before = self.pulses[position]
        self.pulses[position] += by_us
        if position == closed:
            self._limit(closed, MIN_PULSE + LEAST_TRAVEL_US, MAX_PULSE - LEAST_TRAVEL_US)
            for prize in (low, high):
                self.pulses[prize] += self.pulses[closed] - before
        self._limit(low, MIN_PULSE, self.pulses[closed] - LEAST_TRAVEL_US)
        self._limit(high, self.pulses[closed] + LEAST_TRAVEL_US, MAX_PULSE)

    def reverse(self) -> None:
        self.pulses[rules.GOAT], self.pulses[rules.CAR] = self.pulses[rules.CAR], self.pulses[rules.GOAT]

    def changes(self) -> dict[str, int]:
        return {pulse_key(self.door, position): pulse for position, pulse in self.pulses.items()}

    def _limit(self, position: str, least: int, most: int) -> None:
        self.pulses[position] = max(MIN_PULSE, min(MAX_PULSE, max(least, min(most, self.pulses[position]))))
