"""How a door moves. Angles are anticlockwise from the front, so the car is positive and the goat negative."""

import math
from dataclasses import dataclass
from itertools import product

from shapely import Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from montybox_fw.formats import settings
from montybox_fw.games import rules

from .design import Design, Door, Servo
from .shapes import Point, circle, polar, rounded

SIDE = {rules.GOAT: -1, rules.CLOSED: 0, rules.CAR: 1}
PRIZES = (rules.GOAT, rules.CAR)
GRAVITY = 9.81
# Assumed, not measured: the thread's friction in its eyelet, and the channel's drag on the shutter.
SMOOTH, ROUGH = 0.3, 0.5
DRAG = 1.3


@dataclass(frozen=True)
class Slip:
    """How far one build is from the drawing."""

    angle: float = 0
    thread: float = 0
    hole: float = 0
    eyelet: float = 0


EXACT = Slip()


def slips(design: Design) -> list[Slip]:
    """Every mix of each error at its least, at nothing and at its most."""
    angle, length = design.tolerance.angle, design.tolerance.length
    return [Slip(*mix) for mix in product(*[(-most, 0, most) for most in (angle, length, length, length)])]


def angle_of(servo: Servo, pulse: int) -> float:
    return (pulse - settings.DEFAULT_PULSES[rules.CLOSED]) / servo.microseconds_per_degree


def furthest_angle(servo: Servo) -> float:
    """As far as the firmware's clamp lets a servo turn."""
    return max(abs(angle_of(servo, pulse)) for pulse in (settings.MIN_PULSE, settings.MAX_PULSE))


def thread_hole(door: Door, angle: float, slip: Slip = EXACT) -> Point:
    return polar(door.thread_hole + slip.hole, 90 + angle + slip.angle)


def _inner_run(door: Door, angle: float, slip: Slip) -> float:
    return math.dist((*thread_hole(door, angle, slip), door.disc_gap), (0, door.eyelet + slip.eyelet, 0))


def lift(door: Door, angle: float, slip: Slip = EXACT) -> float:
    # A high eyelet also lengthens the run down the front.
    pulled = _inner_run(door, angle, slip) - _inner_run(door, 0, EXACT) + slip.eyelet
    return max(0, pulled - door.slack - slip.thread)


def highest_lift(design: Design) -> float:
    return max(lift(design.door, furthest_angle(design.servo), slip) for slip in slips(design))


def angle_for(door: Door, height: float) -> float:
    """The least angle, to a tenth of a degree, that lifts the shutter this far."""
    return next((tenths / 10 for tenths in range(1800) if lift(door, tenths / 10) >= height), math.inf)


def lift_to_clear(door: Door) -> float:
    return (door.shutter_height + door.window) / 2


def lift_to_open(door: Door) -> float:
    return (door.shutter_height - door.window) / 2


def torque(door: Door, friction: float) -> float:
    """The most that lifting takes, in mN·m. The thread makes half a turn through the eyelet."""
    tension = door.shutter_grams / 1000 * GRAVITY * DRAG * math.exp(friction * math.pi)
    return tension * max(lift(door, angle + 1) - lift(door, angle) for angle in range(90)) / math.radians(1)


def window(door: Door) -> Polygon:
    return circle(door.window, (0, -door.window_drop))


def shutter(door: Door, height: float = 0) -> Polygon:
    return translate(rounded(door.shutter_width, door.shutter_height, 3), 0, height - door.window_drop)


def picture_centre(door: Door, prize: str, angle: float) -> Point:
    return polar(door.window_drop, -90 - SIDE[prize] * door.turn + angle)


def picture(door: Door, prize: str, angle: float) -> Polygon:
    return circle(door.picture, picture_centre(door, prize, angle))


def opening(door: Door, angle: float, slip: Slip = EXACT) -> BaseGeometry:
    """The part of the window that the shutter leaves clear."""
    return window(door) - shutter(door, lift(door, angle, slip))


def share_seen(door: Door, prize: str, angle: float, slip: Slip = EXACT) -> float:
    """How much of a picture shows from straight in front, from 0 to 1."""
    shown = picture(door, prize, angle + slip.angle)
    if not shown.intersects(window(door)):
        return 0
    return (shown & opening(door, angle, slip)).area / shown.area
