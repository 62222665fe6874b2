"""What the link does to a finger, to the servo and to itself. Forces are in N and torques in mN·m.

The worst loads are for a link with no play in its joints. The play is more than any error in its length, and
can only relieve it.
"""

import math
from dataclasses import dataclass
from itertools import product

from montybox_fw.drivers.doors import RAMP_MS

from . import linkage, motion
from .design import Design

NEAREST_FINGER = 10  # to the hinge, in mm: the middle of a small fingertip that touches the hinge
GRAVITY = 9.81
PULSE_PERIOD_S = 0.02
DOOR_TRIM = 1.35  # The hinge and the mouldings add to the weight of the door's plain leaf.
TURNTABLE_GRAMS = 16  # with its cards


@dataclass(frozen=True)
class Load:
    force: float  # along the link
    on_door: float  # a torque, which is positive if it opens the door
    on_servo: float
    strain: float  # in the link


def load(design: Design, servo_angle: float, opening: float, is_stiff: bool = True) -> Load:
    """With the stiffest link that may be printed, or else the softest."""
    link, plastic, error = design.link, design.plastic, design.tolerance.link_thickness
    thickness = link.thickness + error if is_stiff else link.thickness - error
    stiffness = (plastic.stiffest if is_stiff else plastic.softest) * link.height * thickness**3 / 12
    bent = linkage.bent_link(design, servo_angle, opening)
    lever, crank = linkage.lever_post(design, opening), linkage.crank_post(design, servo_angle)
    pull = bent.pull * stiffness * (crank - lever) / abs(crank - lever)
    return Load(
        force=abs(pull),
        on_door=-_moment(lever - complex(*design.module.hinge), pull),
        on_servo=abs(_moment(crank, pull)),
        strain=bent.most_bending * thickness / 2,
    )


def worst_abuse(design: Design) -> Load:
    """The door is held anywhere between its stops, while the servo goes anywhere that it can."""
    angles = motion.both_ways(motion.whole_travel(design.servo), step=10)
    openings = [design.module.widest * sevenths / 7 for sevenths in range(8)]
    loads = [load(design, *at) for at in product(angles, openings)]
    return Load(
        force=max(each.force for each in loads),
        on_door=max(abs(each.on_door) for each in loads),
        on_servo=max(each.on_servo for each in loads),
        strain=max(each.strain for each in loads),
    )


def working_torque(design: Design) -> float:
    """The most that a round asks of the servo: to reach its speed in one pulse, and to hold the door open."""
    module = design.module
    inertia = TURNTABLE_GRAMS / 1000 * (module.turntable / 2000) ** 2 / 2
    starting = 1000 * inertia * math.radians(module.turn) / (RAMP_MS / 1000) / PULSE_PERIOD_S
    angles = motion.both_ways(module.turn + design.tolerance.angle, step=5)
    return starting + max(load(design, angle, linkage.opening(design, angle)).on_servo for angle in angles)


def torque_to_hand(design: Design) -> float:
    """The servo's, on the adapter, whose fuse and diode take some of the voltage."""
    return design.servo.stall_torque * design.supply.least_volts / design.servo.volts


def closing_torque(design: Design, opening: float) -> float:
    """On the door of a closed module, with the softest link and the servo off its mark.

    The link presses its post and the hinge against their holes, and that friction is taken off.
    """
    errors = (-design.tolerance.angle, design.tolerance.angle)
    loads = [load(design, error, opening, is_stiff=False) for error in errors]
    return min(-each.on_door - design.plastic.friction * each.force * design.module.pin for each in loads)


def shutting_torque(design: Design) -> float:
    """What holds a door shut, when the slack has taken its share of the link's squeeze."""
    squeeze = design.link.squeeze
    return closing_torque(design, 0) * squeeze / (squeeze + linkage.slack(design))


def door_grams(design: Design) -> float:
    leaf = design.door_width * design.module.doorway[1] * design.module.leaf
    return DOOR_TRIM * leaf * design.plastic.grams_per_cubic_mm


def door_drag(design: Design) -> float:
    """How the door's weight keeps it from shutting: by friction at its pins, and on a table that slopes."""
    module, width, weight = design.module, design.door_width, door_grams(design) / 1000 * GRAVITY
    under_the_pin = weight * module.pin / 3
    beside_the_pins = weight * width / module.doorway[1] * module.pin / 2
    downhill = weight * width / 2 * math.sin(math.radians(design.tolerance.table))
    return design.plastic.friction * (under_the_pin + beside_the_pins) + downhill


def _moment(arm: complex, force: complex) -> float:
    """Anticlockwise."""
    return (arm.conjugate() * force).imag
