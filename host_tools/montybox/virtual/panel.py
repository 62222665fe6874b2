"""The front of a box, as a player meets it: buttons in, doors and lamps out. It knows no rules."""

from abc import ABC, abstractmethod

from montybox.virtual.circuit import Circuit
from montybox_fw.formats.wiring import DEFAULT_PULSES, Wiring
from montybox_fw.games import rules

PRESS_MS = 80
# How far a door has turned in each position. On its way it is somewhere between.
SWINGS = {rules.GOAT: -1.0, rules.CLOSED: 0.0, rules.CAR: 1.0}
_POSITIONS = {swing: position for position, swing in SWINGS.items()}
MOVING = "moving"


class Panel(ABC):
    circuit: Circuit
    wiring = Wiring()  # how it is really wired, whatever the box has been told

    @abstractmethod
    def run(self, ms: int) -> None:
        """Let the box run for this long."""

    def hold(self, *buttons: int) -> None:
        """Hold these buttons down, and let go of the others."""
        self.circuit.grounded = [self.wiring.pins("buttons")[button - 1] for button in buttons]

    def press(self, *buttons: int, ms: int = PRESS_MS) -> None:
        self.hold(*buttons)
        self.run(ms)
        self.hold()
        self.run(PRESS_MS)

    def lamps(self) -> list[bool]:
        return [bool(self.circuit.levels[gpio]) for gpio in self.wiring.pins("lamps")]

    def swings(self) -> list[float]:
        """Where each servo's pulses have put its door, on the scale of SWINGS."""
        closed, car = DEFAULT_PULSES[rules.CLOSED], DEFAULT_PULSES[rules.CAR]
        pulses = [self.circuit.last_pulse_us[gpio] or closed for gpio in self.wiring.pins("servos")]
        return [(pulse - closed) / (car - closed) for pulse in pulses]

    def doors(self) -> list[str]:
        return [_POSITIONS.get(swing, MOVING) for swing in self.swings()]
