"""Three servos, ramped, and moved one at a time to spare the USB supply."""

from ..formats.settings import Settings
from ..formats.wiring import MAX_PULSE, MIN_PULSE
from ..games import rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

# Every move takes the same time, whatever its distance.
RAMP_MS = 400
SETTLE_MS = 100
# Twice what an SG90 needs for a door's travel. With no known start, homing cannot be ramped.
HOME_MS = 240
# A flash write stalls the loop, and the ramp must not leap afterwards.
MAX_STRIDE_MS = 40
UNKNOWN = "unknown"


def send_pulse(servo: "PWM", pulse_us: int) -> None:
    servo.duty_ns(max(MIN_PULSE, min(MAX_PULSE, pulse_us)) * 1000)


class Doors:
    """With no servos, the doors take their usual time, for the lamps, the display and the page."""

    def __init__(self, servos: "list[PWM]", settings: Settings) -> None:
        self._servos = servos
        self._settings = settings
        self.positions = [UNKNOWN] * 3  # where each door is, or is going
        self.showing = [rules.CLOSED] * 3  # the prize of each door that is fully open
        self._moving = rules.NO_DOOR
        self._origin = UNKNOWN
        self._ms = 0

    def have_reached(self, wanted: list[str]) -> bool:
        return not self._moving and self.positions == wanted

    def step(self, elapsed_ms: int, wanted: list[str]) -> None:
        if self._moving:
            self._ms += elapsed_ms if self._origin == UNKNOWN else min(elapsed_ms, MAX_STRIDE_MS)
            self._advance()
        if not self._moving and self.positions != wanted:
            index = 0
            while self.positions[index] == wanted[index]:
                index += 1
            self._moving, self._origin, self._ms = index + 1, self.positions[index], 0
            self.positions[index], self.showing[index] = wanted[index], rules.CLOSED
            self._advance()

    def _advance(self) -> None:
        door = self._moving
        servo = self._servos[door - 1] if self._servos else None
        target = self.positions[door - 1]
        homing = self._origin == UNKNOWN
        end = self._settings.pulse(door, target)
        start = end if homing else self._settings.pulse(door, self._origin)
        if servo:
            send_pulse(servo, start + (end - start) * min(self._ms, RAMP_MS) // RAMP_MS)
        if self._ms >= (HOME_MS if homing else RAMP_MS + SETTLE_MS):
            self._moving, self.showing[door - 1] = rules.NO_DOOR, target
            if servo and target == rules.CLOSED:
                servo.duty_ns(0)  # An open door may have to be held; a closed one needs no power.
