"""What must hold for a design to work. Each check yields its faults in words, and nothing if all is well."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from shapely import Point, Polygon, union_all

from montybox_fw.formats import wiring

from . import case, door, motion
from .design import Design
from .draw import laser
from .flap import Flap
from .motion import PRIZES, SIDE
from .shapes import EPSILON, pieces, rectangle
from .solids import Block, Solid, Y, Z, collide, footprint

TORQUE_MARGIN = 3
LEAST_WEB = 2.5  # of sheet between two cuts
WIDEST_GAP = 5  # that a small child's finger does not enter
LEAST_BEARING = 30  # square millimetres of each servo ear under the bar
SPARE_WIRE = 50  # to reach the right hole, and not pull on it
BOARD_MILLIAMPS = 150  # the Pico, its lamps and display, and the two servos that are standing still


def joints(design: Design, walls: dict[str, Solid]) -> Iterator[str]:
    """These walls, which may be of another sheet or kerf than the design's, fill each joint exactly once."""
    yield from _collisions(list(walls.values()))
    for first, second, cells in case.joints(design):
        for place, cell in enumerate(cells):
            # The two ends may belong to a third wall.
            if 0 < place < len(cells) - 1 and not _fills(walls[(first, second)[place % 2]], cell):
                yield f"the joint between the {first} and the {second} is loose"


def assembly(design: Design) -> Iterator[str]:
    """Each wall slides on in its turn, and a module comes out through the back, for a new servo."""
    walls, built = case.walls(design), list[Solid]()
    for name, (x, y, z) in case.ASSEMBLY.items():
        path = [walls[name].moved((x * far, y * far, z * far)) for far in (1, 2, 4, 8, 16, 32)]
        yield from _blocked(path, built, "cannot slide on past")
        built.append(walls[name])
    leaving = [
        replace(part, span=(part.span[0], 2 * design.depth))
        for part in door.placed(design, door.still_parts(design))
        if part.axis == Y
    ]
    yield from _blocked(leaving, [*built, *case.fittings(design)], "cannot be taken out past")
    if design.door.bolt_length < door.bar(design).span[1] + door.NUT:
        yield "the bolts are too short"
    for ear in door.servo(design)[2:]:
        if (
            min((ear.profile & part.profile).area for part in (door.bar(design), door.tray(design)))
            < LEAST_BEARING
        ):
            yield "the servo's ears are not held"


def back(design: Design) -> Iterator[str]:
    """It goes in even if the sheet is thicker than it should be, and its screw keeps it in."""
    walls, t = case.walls(design), design.thickness
    shoulder = (walls["back"].profile & rectangle(1, 2 * design.height, (design.half_width - 5, 0))).bounds[3]
    thick = t + design.tolerance.thickness
    # As it swings in, it reaches from a foot's far edge to a shoulder's near one.
    if math.hypot(shoulder - walls["back"].block[Z][0], thick) > design.height - 2 * thick - 1:
        yield "the back cannot swing in"
    if not collide(walls["back"].moved((0, 0, t - 1)), case.lock_screw(design)):
        yield "the back lifts out past its screw"


def clearance(design: Design) -> Iterator[str]:
    """Nothing touches, with every error at its worst."""
    still = door.placed(design, [*door.still_parts(design), *door.bolts(design)])
    fixed = [
        *case.walls(design).values(),
        *case.fittings(design),
        case.lock_screw(design),
        case.display_cover(design),
        *still,
    ]
    yield from _collisions(fixed)
    if any(fitting.block[Z][0] < 0 for fitting in case.fittings(design)):
        yield "the buttons reach the table"
    others = [part for part in fixed if part.name != "servo shaft"]
    yield from _blocked(door.placed(design, door.swept(design)), others, "hits")


def out_of_reach(design: Design) -> Iterator[str]:
    """No finger gets to a disc, to the display, or into the locked part with its wiring and coin cell."""
    if not door.lid(design).profile.contains(motion.window(design.door).buffer(WIDEST_GAP)):
        yield "the lid does not cover the window"
    if not case.display_cover(design).profile.contains(
        rectangle(*design.display_window, case.display_centre(design)).buffer(WIDEST_GAP)
    ):
        yield "the display is not covered"
    sides = union_all([footprint(wall.block, Y).buffer(EPSILON) for wall in door.tray_walls(design)])
    if not any(piece.interiors for piece in pieces(sides)):
        yield "a tray is open at its side"
    # Seen from the front, the tray with all that fills its holes.
    filling = [
        footprint(part.block, Y)
        for part in (*door.tray_walls(design), *door.servo(design), *door.bolts(design))
    ]
    size = design.door.size
    gaps = pieces(rectangle(size, size) - union_all([door.tray(design).profile, *filling]))
    walls = case.walls(design)
    gaps += map(Polygon, walls["back"].profile.interiors)
    if any(map(_takes_a_finger, gaps)):
        yield "a finger fits through the tray or the back"
    holes = map(Polygon, walls["front"].profile.interiors)
    if any(_takes_a_finger(hole) for hole in holes if hole.centroid.y < design.console_height):
        yield "a finger fits through the front, from under the buttons"


def webs(design: Design) -> Iterator[str]:
    for part in (*case.sheet_parts(design), *case.clear_parts(design)):
        cuts = [part.profile.exterior, *part.profile.interiors]
        if any(a.distance(b) < LEAST_WEB for a, b in combinations(cuts, 2)):
            yield f"the {part.name} has a web under {LEAST_WEB:g} mm"


def cutting(design: Design) -> Iterator[str]:
    """Every part fits the bed, and has room for its name."""
    try:
        laser.sheets(design, [*case.sheet_parts(design), *case.clear_parts(design)])
    except ValueError as fault:
        yield str(fault)


def prizes(design: Design) -> Iterator[str]:
    """An open door shows its prize whole. The other never shows, and a closed door shows neither."""
    sizes = design.door
    for prize, other in (PRIZES, PRIZES[::-1]):
        end = SIDE[prize] * sizes.turn
        if min(motion.shares_seen(design, prize, end)) < 1 - EPSILON:
            yield f"the {prize} is not whole"
        if any(max(motion.shares_seen(design, other, end * step / 7)) > EPSILON for step in range(1, 8)):
            yield f"the {other} shows on the way to the {prize}"
        if max(motion.shares_seen(design, prize, 0)) > EPSILON:
            yield "a closed door shows a picture"
    if sizes.window_rise + sizes.window / 2 + design.tolerance.centre > sizes.disc / 2:
        yield "the disc's edge shows in the window"


def pulses(design: Design) -> Iterator[str]:
    """Some tooth of the shaft passes the gauge, and from any that does, calibration reaches both prizes."""
    sizes, error = design.door, design.tolerance.angle
    if sizes.gauge_angle < 180 / design.servo.teeth:
        yield "the gauge may refuse every tooth"
    if motion.furthest_angle(design.servo) < sizes.turn + sizes.gauge_angle - error:
        yield "the clamp leaves no room to calibrate"
    for prize in PRIZES:
        if (
            abs(motion.angle_of(design.servo, wiring.DEFAULT_PULSES[prize]) - SIDE[prize] * sizes.turn)
            > error
        ):
            yield f"the default pulse misses the {prize}"


def power(design: Design) -> Iterator[str]:
    if design.servo.torque < TORQUE_MARGIN * motion.torque(design):
        yield f"the servo has less than {TORQUE_MARGIN} times the torque that it needs"
    if design.servo.stall_milliamps + BOARD_MILLIAMPS > design.port_milliamps:
        yield "the supply cannot start a servo"


def leads(design: Design) -> Iterator[str]:
    """Each wire reaches the breadboard by way of the floor, square to the walls."""
    parts = [*case.fittings(design), *door.placed(design, door.servo(design)[1:2])]
    middles = [(part.name.split()[0], [(low + high) / 2 for low, high in part.block]) for part in parts]
    board = dict(middles)["breadboard"]
    lengths = {
        "button": design.button_lead + design.pin_jumper,
        "servo": design.servo.lead + design.pin_jumper,
    }
    for kind, middle in middles:
        route = sum(abs(a - b) for a, b in zip(middle, board, strict=True))
        if route + SPARE_WIRE > lengths.get(kind, design.socket_jumper):
            yield f"the {kind}'s wires are too short"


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
    short = design.door.turn - design.tolerance.angle
    if any(flap.card_plan(prize, SIDE[prize] * short).bounds[1] > -flap.setback - 15 for prize in PRIZES):
        yield "a card does not push the flap over"
    # From an outer servo, along the floor and through the back wall, to the breadboard just behind its
    # middle.
    if (
        math.hypot(flap.pitch, flap.carton_depth - flap.setback) + design.breadboard[0] + SPARE_WIRE
        > design.servo.lead + design.pin_jumper
    ):
        yield "the servo's wires are too short"
    cuts = [rectangle(*flap.panel).exterior, *flap.panel_holes(design)]
    if any(a.distance(b) < 3 * LEAST_WEB for a, b in combinations(cuts, 2)):  # Card is weaker than plywood.
        yield "the buttons are crowded on their panel"


def faults(design: Design) -> list[str]:
    found = [*joints(design, case.walls(design))]
    for check in (assembly, back, clearance, out_of_reach, webs, cutting, prizes, pulses, power, leads):
        found += check(design)
    return list(dict.fromkeys(found))


def _takes_a_finger(gap: Polygon) -> bool:
    return not gap.buffer(-WIDEST_GAP / 2 - EPSILON).is_empty


def _fills(wall: Solid, cell: Block) -> bool:
    thick_enough = wall.span[1] - wall.span[0] >= cell[wall.axis][1] - cell[wall.axis][0] - EPSILON
    return thick_enough and (footprint(cell, wall.axis) - wall.profile).area < 0.01


def _collisions(solids: list[Solid]) -> Iterator[str]:
    return (f"the {a.name} hits the {b.name}" for a, b in combinations(solids, 2) if collide(a, b))


def _blocked(moving: list[Solid], fixed: list[Solid], verb: str) -> Iterator[str]:
    return (f"the {a.name} {verb} the {b.name}" for a, b in product(moving, fixed) if collide(a, b))
