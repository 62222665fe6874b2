"""What the link does to a finger, to the servo and to itself. Forces are in N and torques in mN·m."""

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
    on_door: float  # a torque, which is positive if it opens the door
    on_servo: float
    strain: float  # in the link


def load(design: Design, servo_angle: float, opening: float, is_stiff: bool = True) -> Load:
    """With the stiffest link that may be printed, or else the softest."""
    link, plastic = design.link, design.plastic
    thickness = link.thickness + (design.tolerance.strip if is_stiff else -design.tolerance.strip)
    stiffness = (plastic.stiffest if is_stiff else plastic.softest) * link.height * thickness**3 / 12
    bent = linkage.bent_link(design, servo_angle, opening)
    lever, crank = linkage.lever_post(design, opening), linkage.crank_post(design, servo_angle)
    pull = bent.pull * stiffness * (crank - lever) / abs(crank - lever)
    return Load(
        on_door=-_moment(lever - complex(*design.module.hinge), pull),
        on_servo=abs(_moment(crank, pull)),
        strain=bent.most_bending * thickness / 2,
    )


def angles_in_a_round(design: Design) -> list[float]:
    return motion.both_ways(design.module.turn + design.tolerance.angle)


def worst_abuse(design: Design) -> Load:
    """The door is held anywhere between its stops, all through a round."""
    openings = [design.module.widest * step / 7 for step in range(8)]
    loads = [load(design, *at) for at in product(angles_in_a_round(design), openings)]
    return Load(
        max(abs(each.on_door) for each in loads),
        max(each.on_servo for each in loads),
        max(each.strain for each in loads),
    )


def working_torque(design: Design) -> float:
    """The most that a round asks of the servo: to reach its speed in one pulse, and to hold the door open."""
    module = design.module
    inertia = TURNTABLE_GRAMS / 1000 * (module.turntable / 2000) ** 2 / 2
    starting = 1000 * inertia * math.radians(module.turn) / (RAMP_MS / 1000) / PULSE_PERIOD_S
    angles = angles_in_a_round(design)
    too_short = -linkage.slack(design)
    return starting + max(
        load(design, angle, linkage.opening(design, angle, too_short)).on_servo for angle in angles
    )


def shutting_torque(design: Design) -> float:
    """What holds the door shut, with the softest link, all the slack, and the servo off its mark."""
    errors = (-design.tolerance.angle, design.tolerance.angle)
    weakest = min(-load(design, error, 0, is_stiff=False).on_door for error in errors)
    return weakest * design.link.squeeze / (design.link.squeeze + linkage.slack(design))


def door_grams(design: Design) -> float:
    leaf = design.door_width * design.module.doorway[1] * design.module.leaf
    return DOOR_TRIM * leaf * design.plastic.grams_per_cubic_mm


def door_drag(design: Design) -> float:
    """What keeps the door from shutting: friction under and beside its pins, and a table that slopes."""
    module, width = design.module, design.door_width
    height, weight = module.doorway[1], door_grams(design) / 1000 * GRAVITY
    under, beside = weight * module.pin / 3, weight * width / height * module.pin / 2
    return design.plastic.friction * (under + beside) + weight * width / 2 * math.sin(
        math.radians(design.tolerance.table)
    )


def _moment(arm: complex, force: complex) -> float:
    """Anticlockwise."""
    return (arm.conjugate() * force).imag
