"""How far the firmware's pulses turn a servo. From above, the car is anticlockwise and so positive."""

import math

from montybox_fw.formats import wiring
from montybox_fw.games import rules

from .bought import Servo

SIDE = {rules.GOAT: -1, rules.CLOSED: 0, rules.CAR: 1}
PRIZES = (rules.GOAT, rules.CAR)


def angle_of(servo: Servo, pulse: int) -> float:
    return (pulse - wiring.DEFAULT_PULSES[rules.CLOSED]) / servo.microseconds_per_degree


def furthest_angle(servo: Servo) -> float:
    """As far as the firmware's clamp lets a servo turn, both ways."""
    return min(abs(angle_of(servo, pulse)) for pulse in (wiring.MIN_PULSE, wiring.MAX_PULSE))


def half_tooth(servo: Servo) -> float:
    """How far out a horn can be when it is on the best tooth of its shaft."""
    return 180 / servo.teeth


def whole_travel(servo: Servo) -> float:
    """As far from closed as a slider can take a turntable while the doors are being set."""
    return furthest_angle(servo) + half_tooth(servo)


def both_ways(end: float, step: float) -> list[float]:
    """Angles from one end to the other, at most a step apart."""
    steps = math.ceil(end / step)
    return [end * place / steps for place in range(-steps, steps + 1)]
