"""What must hold, as far as sums can tell. The checks of the solid model are in cad/."""

import math
from collections.abc import Iterator
from itertools import combinations

from shapely import Point

from montybox_fw.formats import wiring

from . import forces, linkage, motion
from .bought import BREADBOARD, LONG_JUMPER, SHORT_JUMPER
from .design import Design
from .flap import Flap
from .motion import PRIZES, SIDE
from .shapes import rectangle

MOST_FORCE = 10  # N, on a finger
TORQUE_MARGIN = 3
SHUTTING_MARGIN = 2
LEAST_OPENING = 80
SPARE_WIRE = 60  # to go round things, and not to pull on a plug
OPENING_THE_FLOOR = 100  # more, for a breadboard that is stuck to it
LAMP_TO_CONSOLE = 160  # along the roof, and down the column
BOARD_MILLIAMPS = 150  # the Pico, its lamps and display, and the two servos that are standing still
LEAST_CARD = 7.5  # between two cuts in a carton


def giving_way(design: Design) -> Iterator[str]:
    """Whatever a hand does to a door, the link bends before a finger, the servo or the link is harmed."""
    try:
        worst = forces.worst_abuse(design)
    except ValueError as fault:
        yield str(fault)
        return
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
    if design.servo.stall_torque < TORQUE_MARGIN * forces.working_torque(design):
        yield f"the servo has less than {TORQUE_MARGIN} times the torque that it needs"
    if forces.load(design, 0, design.module.widest, is_stiff=False).on_door > -forces.door_drag(design):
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
    supply, most = design.supply, design.servo.stall_milliamps + BOARD_MILLIAMPS
    if most > supply.hub_port:
        yield "the hub cannot start a servo"
    if most > supply.fuse_holds:
        yield "starting a servo trips the fuse"
    if supply.fuse_trips > min(supply.adapter, supply.diode_bears):
        yield "the fuse does not protect the adapter and the diodes"


def leads(design: Design) -> Iterator[str]:
    """Each wire reaches the carrier board. A breadboard takes a jumper more for a button or a servo."""
    console, (x, y) = design.console, design.shafts[2]
    for name, at, length, jumper in (
        ("button", (x, console.door_buttons), design.button.lead, SHORT_JUMPER),
        ("servo", (x, y), design.servo.lead, SHORT_JUMPER),
        ("lamp", (x + design.module.width / 2, y + design.facade), 2 * LONG_JUMPER - LAMP_TO_CONSOLE, 0),
        ("display", (0, 0), LONG_JUMPER, 0),
        ("buzzer", console.buzzer, LONG_JUMPER, 0),
        ("clock", console.clock, LONG_JUMPER, 0),
    ):
        needed = math.dist(at, console.board) + BREADBOARD[0] / 2 + SPARE_WIRE
        if needed > length or needed + OPENING_THE_FLOOR > length + jumper:
            yield f"the {name}'s wires are too short"


def flaps(design: Design, flap: Flap) -> Iterator[str]:
    reach = int(motion.furthest_angle(design.servo) + design.tolerance.angle) + 1
    cards = [flap.card_plan(prize, angle) for prize in PRIZES for angle in range(-reach, reach + 1)]
    fits = flap.sill < flap.card_base < flap.lintel - flap.card
    if not fits or any(card.intersects(wall) for card in cards for wall in flap.wall_plan()):
        yield "a card hits the doorway"
    if max(Point(0, 0).hausdorff_distance(card) for card in cards) > flap.pitch / 2:
        yield "neighbouring cards can meet"
    if any(flap.card_plan(prize, 0).bounds[1] < -flap.setback for prize in PRIZES):
        yield "a card holds the flap open"
    short = design.module.turn - design.tolerance.angle
    if any(flap.card_plan(prize, SIDE[prize] * short).bounds[1] > -flap.setback - 15 for prize in PRIZES):
        yield "a card does not push the flap over"
    # From an outer servo, along the floor and through the back wall, to the breadboard behind its middle.
    route = math.hypot(flap.pitch, flap.carton_depth - flap.setback) + BREADBOARD[1]
    if route + SPARE_WIRE > design.servo.lead + SHORT_JUMPER:
        yield "the servo's wires are too short"
    cuts = [rectangle(*flap.panel).exterior, *flap.panel_holes(design)]
    if any(a.distance(b) < LEAST_CARD for a, b in combinations(cuts, 2)):
        yield "the buttons are crowded on their panel"


def faults(design: Design) -> Iterator[str]:
    for check in (giving_way, opening_and_shutting, pulses, power, leads):
        yield from check(design)
    yield from flaps(design, Flap())
