"""What must hold, as far as sums can tell. The checks of the solid model are in cad/."""

import math
from collections.abc import Iterator

from montybox_fw.drivers import lights
from montybox_fw.formats import wiring

from . import forces, linkage, motion
from .bought import BREADBOARD_SIZE, LONG_JUMPER, SHORT_JUMPER, SPARE_WIRE
from .design import Design
from .flap import Flap
from .motion import PRIZES, SIDE

MOST_FORCE = 10  # N, on a finger
TORQUE_MARGIN = 3
SHUTTING_MARGIN = 2
LEAST_OPENING = 80
OPENING_THE_FLOOR = 100  # more, for a breadboard that is stuck to it
LAMP_TO_CONSOLE = 160  # along the roof, and down the column
BOARD_MILLIAMPS = 150  # the Pico, its lamps and display, and the two servos that are standing still


def giving_way(design: Design) -> Iterator[str]:
    """Whatever a hand does to a door, the link bends before a finger, the servo or the link is harmed."""
    worst = forces.worst_abuse(design)
    if worst.on_door / forces.NEAREST_FINGER >= MOST_FORCE:
        yield f"a door can press a finger with {MOST_FORCE} N"
    if worst.on_servo >= design.servo.stall_torque:
        yield "a hand on a door can force the servo's gears"
    if worst.strain >= design.plastic.most_strain:
        yield "a hand on a door can bend the link for good"


def opening_and_shutting(design: Design) -> Iterator[str]:
    if least_opening(design) < LEAST_OPENING:
        yield "a door does not open wide"
    if forces.shutting_torque(design) < SHUTTING_MARGIN * forces.door_drag(design):
        yield "a door may not shut"
    if forces.torque_to_hand(design) < TORQUE_MARGIN * forces.working_torque(design):
        yield f"the servo has less than {TORQUE_MARGIN} times the torque that it needs"
    if forces.closing_torque(design, design.module.widest) < forces.door_drag(design):
        yield "a door that is pulled open stays open"


def least_opening(design: Design) -> float:
    short = design.module.turn - design.tolerance.angle
    return min(linkage.opening(design, side * short, linkage.slack(design)) for side in (-1, 1))


def pulses(design: Design) -> Iterator[str]:
    """The defaults reach both prizes, and so does calibration from the best tooth of any shaft."""
    servo, turn, error = design.servo, design.module.turn, design.tolerance.angle
    if motion.furthest_angle(servo) < turn + motion.half_tooth(servo) - error:
        yield "the clamp leaves no room to calibrate"
    for prize in PRIZES:
        if abs(motion.angle_of(servo, wiring.DEFAULT_PULSES[prize]) - SIDE[prize] * turn) > error:
            yield f"the default pulse misses the {prize}"


def power(design: Design) -> Iterator[str]:
    """A hub need not cover a light strip too, as the guide gives such a box the adapter."""
    supply, most = design.supply, design.servo.stall_milliamps + BOARD_MILLIAMPS
    if most > supply.hub_port:
        yield "the hub cannot start a servo"
    if most + lights.BUDGET_MA > supply.fuse_holds:
        yield "starting a servo trips the fuse"
    if supply.fuse_trips > min(supply.adapter, supply.diode_bears):
        yield "the fuse does not protect the adapter and the diodes"


def leads(design: Design) -> Iterator[str]:
    """Each wire reaches the carrier board. A breadboard takes a jumper more for a button or a servo."""
    console, (x, y) = design.console, design.shafts[2]
    for name, at, length, jumper in (
        ("button", (x, console.door_buttons), design.button.lead, SHORT_JUMPER),
        ("button", (console.choice_buttons, console.slope), design.button.lead, SHORT_JUMPER),
        ("servo", (x, y), design.servo.lead, SHORT_JUMPER),
        ("lamp", (x + design.module.width / 2, y + design.facade), 2 * LONG_JUMPER - LAMP_TO_CONSOLE, 0),
        ("display", (0, console.slope + design.display.plugs / 2), LONG_JUMPER, 0),
        ("buzzer", console.buzzer, LONG_JUMPER, 0),
        ("clock", console.clock, LONG_JUMPER, 0),
    ):
        needed = math.dist(at, console.board) + BREADBOARD_SIZE[0] / 2 + SPARE_WIRE
        if needed > length or needed + OPENING_THE_FLOOR > length + jumper:
            yield f"the {name}'s wires are too short"


def faults(design: Design) -> Iterator[str]:
    for check in (giving_way, opening_and_shutting, pulses, power, leads):
        yield from check(design)
    yield from Flap().faults(design)
