"""How a door moves. Angles are anticlockwise from the front, so the car is positive and the goat negative."""

import math
from itertools import product

from shapely import Polygon
from shapely.affinity import translate

from montybox_fw.drivers.doors import RAMP_MS
from montybox_fw.formats import wiring
from montybox_fw.games import rules

from .design import Design, Door, Servo
from .shapes import Point, circle, polar

SIDE = {rules.GOAT: -1, rules.CLOSED: 0, rules.CAR: 1}
PRIZES = (rules.GOAT, rules.CAR)
PLYWOOD = 700  # kg in a cubic metre
PULSE_PERIOD_S = 0.02


def angle_of(servo: Servo, pulse: int) -> float:
    return (pulse - wiring.DEFAULT_PULSES[rules.CLOSED]) / servo.microseconds_per_degree


def furthest_angle(servo: Servo) -> float:
    """As far as the firmware's clamp lets a servo turn, both ways."""
    return min(abs(angle_of(servo, pulse)) for pulse in (wiring.MIN_PULSE, wiring.MAX_PULSE))


def torque(design: Design) -> float:
    """What it takes to bring the disc up to the firmware's speed within one pulse, in mN·m."""
    radius, thickness = design.door.disc / 2000, design.thickness / 1000
    inertia = PLYWOOD * math.pi * radius**4 * thickness / 2
    return 1000 * inertia * math.radians(design.door.turn) / (RAMP_MS / 1000) / PULSE_PERIOD_S


def window(door: Door) -> Polygon:
    return circle(door.window, (0, door.window_rise))


def face_centre(door: Door, position: str, angle: float) -> Point:
    """Where the disc's face for a position is, when the disc has turned by `angle`."""
    return polar(door.window_rise, 90 - SIDE[position] * door.turn + angle)


def shares_seen(design: Design, prize: str, angle: float) -> list[float]:
    """How much of a picture is in the window, from 0 to 1, for each mix of errors at their worst."""
    door, slip = design.door, design.tolerance
    pictures = (
        translate(
            circle(door.picture, face_centre(door, prize, angle + error)), *polar(slip.centre, direction)
        )
        for error, direction in product((-slip.angle, 0, slip.angle), range(0, 360, 45))
    )
    return [(picture & window(door)).area / picture.area for picture in pictures]
