"""One door's pulses while they are being adjusted. No adjustment can make them unsafe."""

from montybox_fw.formats.settings import Settings, pulse_key
from montybox_fw.formats.wiring import MAX_PULSE, MIN_PULSE
from montybox_fw.games import rules

LEAST_TRAVEL_US = 100


class DoorPulses:
    def __init__(self, settings: Settings, door: int) -> None:
        self.door = door
        self.is_hinged = settings.wiring.is_hinged()
        # A hinged door opens in one way, which is set as the goat's.
        self._openings = [rules.GOAT] if self.is_hinged else [rules.GOAT, rules.CAR]
        self.pulses = {
            position: settings.pulse(door, position) for position in (rules.CLOSED, *self._openings)
        }

    def nudge(self, position: str, by_us: int) -> None:
        """A horn fitted askew shifts all alike, so the openings follow the closed position."""
        # Which side an opening is on depends on which way round the servo is mounted.
        before = self.pulses[rules.CLOSED]
        is_lower = {opening: self.pulses[opening] < before for opening in self._openings}
        self.pulses[position] += by_us
        if position == rules.CLOSED:
            room_us = 0 if self.is_hinged else LEAST_TRAVEL_US  # A hinged door may shut at the servo's end.
            self._keep_between(rules.CLOSED, MIN_PULSE + room_us, MAX_PULSE - room_us)
            for opening in self._openings:
                self.pulses[opening] += self.pulses[rules.CLOSED] - before
        closed_us = self.pulses[rules.CLOSED]
        for opening in self._openings:
            if self.is_hinged:  # It may be dragged to either side, and may have no room on its first.
                self._keep_between(opening, MIN_PULSE, MAX_PULSE)
            elif is_lower[opening]:
                self._keep_between(opening, MIN_PULSE, closed_us - LEAST_TRAVEL_US)
            else:
                self._keep_between(opening, closed_us + LEAST_TRAVEL_US, MAX_PULSE)

    def reverse(self) -> None:
        if self.is_hinged:
            self.nudge(rules.GOAT, 2 * (self.pulses[rules.CLOSED] - self.pulses[rules.GOAT]))
        else:
            self.pulses[rules.GOAT], self.pulses[rules.CAR] = self.pulses[rules.CAR], self.pulses[rules.GOAT]

    def changes(self) -> dict[str, int]:
        return {pulse_key(self.door, position): pulse for position, pulse in self.pulses.items()}

    def _keep_between(self, position: str, least: int, most: int) -> None:
        pulse = _clamp(self.pulses[position], least, most)
        # A closed pulse that was set by hand may leave no room for the travel. Safety comes first.
        self.pulses[position] = _clamp(pulse, MIN_PULSE, MAX_PULSE)


def _clamp(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))
