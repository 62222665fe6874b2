"""What must hold for a design to work. Each check yields its faults in words, and nothing if all is well."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from shapely import MultiPoint, Point
from shapely.affinity import translate

from montybox_fw.formats import settings
from montybox_fw.games import rules

from . import bay, case, motion
from .design import Design
from .flap import Flap
from .motion import PRIZES, SIDE
from .shapes import EPSILON, circle, hull, single
from .solids import Block, Solid, Y, Z, collide, footprint

TORQUE_MARGIN = 3
LEAST_PLAY = 1  # around the shutter, for card that swells or bows
LEAST_GRIP = 2  # of the lips on the shutter
LEAST_ENGAGED = 10  # of the raised shutter behind the lips


def joints(design: Design, walls: dict[str, Solid]) -> Iterator[str]:
    """These walls, which may be of another sheet or kerf than the design's, fill each joint exactly once."""
    yield from _collisions(list(walls.values()))
    for first, second, cells in case.joints(design):
        for place, cell in enumerate(cells):
            # The two ends may belong to a third wall.
            if 0 < place < len(cells) - 1 and not _fills(walls[(first, second)[place % 2]], cell):
                yield f"the joint between the {first} and the {second} is loose"


def assembly(design: Design) -> Iterator[str]:
    """Each wall slides on around the finished bays, the back lifts out, and a shutter can be put in."""
    walls = case.walls(design)
    built = bay.placed(design, [*bay.fixed_parts(design), bay.disc(design)])
    for name, (x, y, z) in case.ASSEMBLY.items():
        path = [walls[name].moved((x * far, y * far, z * far)) for far in (1, 2, 4, 8, 16, 32)]
        if name != "front":
            yield from _blocked(path, built, "cannot slide on past")
        built.append(walls[name])

    lifted = walls["back"].moved((0, 0, design.thickness))
    yield from _blocked([lifted], built, "cannot lift past")
    yield from _blocked([lifted.moved((0, design.thickness, 0))], [walls["floor"]], "cannot swing out over")

    entering = _raised(bay.shutter(design), design.door.lip_top - design.door.stop)
    yield from _blocked([entering], bay.fixed_parts(design), "cannot be put in past")
    if design.door.bolt_length < bay.plate(design).span[1] + bay.NUT:
        yield "the bolts are too short"


def clearance(design: Design) -> Iterator[str]:
    """Nothing touches, as far as the firmware can turn a servo and with every error at its worst."""
    door, wobble = design.door, design.tolerance.wobble
    fixed = [
        *case.walls(design).values(),
        *case.fittings(design),
        *bay.placed(design, [*bay.fixed_parts(design), bay.servo(design)[1]]),
    ]
    yield from _collisions(fixed)
    if any(fitting.block[Z][0] < 0 for fitting in case.fittings(design)):
        yield "the buttons reach the table"

    face, back = bay.disc(design).span
    disc = Solid("disc", Y, (face - wobble, back + wobble), circle(door.disc + 2 * wobble))
    reach = int(motion.furthest_angle(design.servo) + design.tolerance.angle) + 1
    ends = [motion.thread_hole(door, angle) for angle in range(-reach, reach + 1)]
    fan = single(MultiPoint([*ends, (0, door.eyelet)]).convex_hull.buffer(wobble))
    thread = Solid("thread", Y, (design.thickness + bay.PANE, face), fan)
    rise = motion.highest_lift(design)
    shutter = replace(_raised(bay.shutter(design), rise), span=(-design.thickness, 0))
    swept = [disc, thread, shutter, _raised(bay.washer(design), rise)]
    yield from _blocked(bay.placed(design, swept), fixed, "hits")
    yield from _collisions(bay.placed(design, [disc]))

    play = door.channel - door.shutter_width
    if min(play, design.thickness - door.card) < LEAST_PLAY:
        yield "the shutter is tight in its channel"
    if door.lip - play < LEAST_GRIP or door.lip_top - (door.stop + rise) < LEAST_ENGAGED:
        yield "the shutter can leave its channel"
    if bay.lips(design).profile.intersects(motion.window(door)):
        yield "the lips cover part of the window"


def prizes(design: Design) -> Iterator[str]:
    """The right picture is whole when the door is open, and the wrong one never shows on the way."""
    door = design.door
    for (prize, other), slip in product((PRIZES, PRIZES[::-1]), motion.slips(design)):
        end = SIDE[prize] * door.turn
        if motion.share_seen(door, prize, end, slip) < 1 - EPSILON:
            yield f"the {prize} is not whole"
        if any(motion.share_seen(door, other, end * step / 7, slip) > EPSILON for step in range(1, 8)):
            yield f"the {other} shows on the way to the {prize}"


def secrecy(design: Design) -> Iterator[str]:
    """A closed door shows no picture, and lifting its shutter by hand shows as much of one as the other."""
    door = design.door
    if any(motion.share_seen(door, p, 0, slip) > EPSILON for p in PRIZES for slip in motion.slips(design)):
        yield "a closed door shows a picture"
    if motion.opening(door, 0).area > EPSILON:
        yield "a closed shutter does not cover its window"
    rest = motion.angle_of(design.servo, settings.DEFAULT_PULSES[rules.CLOSED])
    peeks = [motion.picture(door, prize, rest) for prize in PRIZES]
    if max((peek & motion.window(door)).area / peek.area for peek in peeks) > 0.05:
        yield "lifting a shutter by hand shows a prize"


def strength(design: Design) -> Iterator[str]:
    if design.servo.torque < TORQUE_MARGIN * motion.torque(design.door, motion.ROUGH):
        yield f"the servo has less than {TORQUE_MARGIN} times the torque that it needs"


def pulses(design: Design) -> Iterator[str]:
    """The firmware's defaults reach each prize, and its clamp leaves room to calibrate but not to jam."""
    door, error = design.door, design.tolerance.angle
    for prize, limit in zip(PRIZES, (settings.MIN_PULSE, settings.MAX_PULSE), strict=True):
        if (
            abs(motion.angle_of(design.servo, settings.DEFAULT_PULSES[prize]) - SIDE[prize] * door.turn)
            > error
        ):
            yield f"the default pulse misses the {prize}"
        if abs(motion.angle_of(design.servo, limit)) < door.turn + error:
            yield f"the clamp leaves no room to calibrate the {prize}"
    if headroom(design) < 0:
        yield "the clamp lets the shutter reach the eyelet"


def headroom(design: Design) -> float:
    """The least gap that the clamp leaves between the shutter and the eyelet."""
    door, angle = design.door, motion.furthest_angle(design.servo)
    gap = door.eyelet - door.eyelet_flange / 2 - (door.stop + door.shutter_height)
    return min(gap + slip.eyelet - motion.lift(door, angle, slip) for slip in motion.slips(design))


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


def faults(design: Design) -> list[str]:
    found = [*joints(design, case.walls(design))]
    for check in (assembly, clearance, prizes, secrecy, strength, pulses):
        found += check(design)
    return list(dict.fromkeys(found))


def _raised(solid: Solid, height: float) -> Solid:
    """All the room that it passes through on the way up."""
    return replace(solid, profile=hull(solid.profile, translate(solid.profile, 0, height)))


def _fills(wall: Solid, cell: Block) -> bool:
    thick_enough = wall.span[1] - wall.span[0] >= cell[wall.axis][1] - cell[wall.axis][0] - EPSILON
    return thick_enough and (footprint(cell, wall.axis) - wall.profile).area < 0.01


def _collisions(solids: list[Solid]) -> Iterator[str]:
    return (f"the {a.name} hits the {b.name}" for a, b in combinations(solids, 2) if collide(a, b))


def _blocked(moving: list[Solid], fixed: list[Solid], verb: str) -> Iterator[str]:
    return (f"the {a.name} {verb} the {b.name}" for a, b in product(moving, fixed) if collide(a, b))
