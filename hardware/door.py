"""The parts of one door module, with x and z measured from its shaft.

Two bolts pull a sprung bar against the servo, the servo against the tray, and the tray and its lid against
the box's front. Every depth comes from a cut part, so nothing is adjusted.
"""

from dataclasses import replace

from shapely import Polygon, box, union_all
from shapely.affinity import rotate

from .design import Design, Door
from .shapes import circle, hull, polar, rectangle, single
from .solids import Solid, X, Y, Z

TAB = 25
BAR = 22
SERVO_PLAY = 0.5
LEAD_NOTCH = (5, 3)
SCREWDRIVER_HOLE = 5.5
SLOT = 2
SCREW_HEAD = 1.5
HORN = 1.5
BOLT_PLAY = 0.4
BOLT_HEAD = NUT = 3.2
BOLT_HEAD_WIDTH = 8
GAUGE_DIRECTION = -90


def bolt_holes(door: Door) -> list[Polygon]:
    return [circle(door.bolt + BOLT_PLAY, at) for at in door.bolts]


def lid(design: Design) -> Solid:
    door, t = design.door, design.thickness
    return Solid("lid", Y, (t, t + door.lid), rectangle(door.size, door.size)).without(*bolt_holes(door))


def tray_walls(design: Design) -> list[Solid]:
    """Four alike, the top one first. Their tabs drop into notches in the tray."""
    t, half, rim = design.thickness, design.door.size / 2, lid(design).span[1]
    floor = rim + design.tray_depth
    tabs = [box(u - TAB / 2, floor, u + TAB / 2, floor + t) for u in (-half / 2, half / 2)]
    lying = single(union_all([box(t - half, rim, half - t, floor), *tabs]))
    standing = Polygon([(v, u) for u, v in lying.exterior.coords])
    return [
        Solid("tray wall", axis, span, profile)
        for axis, profile in ((Z, lying), (X, standing))
        for span in ((half - t, half), (-half, t - half))
    ]


def tray(design: Design) -> Solid:
    door, t, half = design.door, design.thickness, design.door.size / 2
    face = lid(design).span[1] + design.tray_depth
    notches = [
        notch
        for along in (-half / 2, half / 2)
        for edge in (-half, half)
        for notch in (rectangle(TAB, 2 * t, (along, edge)), rectangle(2 * t, TAB, (edge, along)))
    ]
    ends = [polar(door.gauge_radius, GAUGE_DIRECTION + side * door.gauge_angle) for side in (-1, 1)]
    middle = polar(door.gauge_radius, GAUGE_DIRECTION)
    gauge = single(union_all([hull(*(circle(door.gauge_width, at) for at in (end, middle))) for end in ends]))
    blank = Solid("tray", Y, (face, face + t), rectangle(door.size, door.size))
    return blank.without(*notches, _servo_hole(design), gauge, *bolt_holes(door))


def disc(design: Design) -> Solid:
    door = design.door
    face = lid(design).span[1] + door.disc_gap
    slots = [
        hull(*(circle(SLOT, polar(radius, direction)) for radius in (door.slot_from, door.slot_to)))
        for direction in range(0, 360, 90)
    ]
    gauge = circle(door.gauge_width, polar(door.gauge_radius, GAUGE_DIRECTION))
    blank = Solid("disc", Y, (face, face + design.thickness), circle(door.disc))
    return blank.without(circle(SCREWDRIVER_HOLE), gauge, *slots)


def horn(design: Design) -> Solid:
    face, reach = disc(design).span[1], design.servo.horn_radius - 2
    arms = [hull(circle(7), circle(4, polar(reach / (1 + turn % 2), 90 * turn))) for turn in range(4)]
    return Solid("horn", Y, (face, face + HORN), single(union_all(arms)))


def swept(design: Design) -> list[Solid]:
    """All the room that the disc and its screws may take, with every error at its worst."""
    door, slip = design.door, design.tolerance
    (face, back), either_way = disc(design).span, slip.reach + slip.wobble
    ring = Solid(
        "screw",
        Y,
        (face - SCREW_HEAD - either_way, face + door.screw_length + slip.reach),
        circle(2 * door.slot_to),
    )
    return [
        Solid("disc", Y, (face - either_way, back + either_way), circle(door.disc + 2 * slip.wobble)),
        ring.without(circle(2 * door.slot_from)),
    ]


def servo(design: Design) -> list[Solid]:
    """It goes in from behind, so its lead never enters the tray."""
    size, ears = design.servo, tray(design).span[1]
    middle = (0, -size.shaft_offset)
    body = rectangle(size.width, size.length, middle)
    tips = [
        rectangle(
            size.width, (size.ears - size.length) / 2, (0, middle[1] + side * (size.ears + size.length) / 4)
        )
        for side in (-1, 1)
    ]
    return [
        Solid("servo shaft", Y, (horn(design).span[1], ears - size.shoulder), circle(5)),
        Solid("servo", Y, (ears - size.shoulder, ears + size.depth), body),
        *(Solid("servo ear", Y, (ears, ears + size.ear_thickness), tip) for tip in tips),
    ]


def bar(design: Design) -> Solid:
    """It bends a little over the servo's ears, so it holds them whatever their thickness."""
    door, size = design.door, design.servo
    face, middle = tray(design).span[1] + size.ear_thickness, (0, -size.shaft_offset)
    pad = rectangle(size.width + 20, size.ears + 10, middle)
    outline = single(union_all([hull(pad, circle(BAR, at)) for at in door.bolts]))
    for_lead = rectangle(LEAD_NOTCH[0], size.length + 2 * LEAD_NOTCH[1], middle)
    return Solid("bar", Y, (face, face + design.thickness), outline).without(
        _servo_hole(design), for_lead, *bolt_holes(door)
    )


def bolts(design: Design) -> list[Solid]:
    door, back = design.door, bar(design).span[1]
    solids = []
    for at in door.bolts:
        shank, wide = circle(door.bolt, at), circle(BOLT_HEAD_WIDTH, at)
        solids.append(Solid("bolt head", Y, (-BOLT_HEAD, 0), wide))
        solids.append(Solid("bolt", Y, (0, door.bolt_length), shank))
        solids.append(Solid("nut", Y, (back, back + NUT), wide).without(shank))
    return solids


def sheet_parts(design: Design) -> list[Solid]:
    lying_flat = replace(bar(design), profile=rotate(bar(design).profile, -45, (0, 0)))
    return [tray(design), *tray_walls(design)[:1] * 4, disc(design), lying_flat]


def still_parts(design: Design) -> list[Solid]:
    """What comes off the bolts, less the disc."""
    return [lid(design), tray(design), *tray_walls(design), *servo(design), bar(design)]


def placed(design: Design, solids: list[Solid]) -> list[Solid]:
    """A copy of these behind each of the three windows."""
    return [solid.moved((x, 0, design.shaft_height)) for x in design.bays for solid in solids]


def _servo_hole(design: Design) -> Polygon:
    size = design.servo
    return rectangle(size.width + SERVO_PLAY, size.length + SERVO_PLAY, (0, -size.shaft_offset))
