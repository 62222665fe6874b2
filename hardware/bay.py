"""The parts of one bay, with x and z measured from its shaft."""

from shapely import Polygon, box, union_all

from . import motion
from .design import Design, Door
from .shapes import Path, Point, circle, hull, rectangle, single
from .solids import Solid, Y

ARM = 18
SERVO_PLAY = 0.5
PILOT_HOLE = 1.6
THREAD_HOLE = 2
SCREWDRIVER_HOLE = 6
BOLT_PLAY = 0.3
BOLT_HEAD = 4  # with its washer, as is the nut
NUT = 4
PANE = 0.3
FLANGE = 0.5
WASHER = 2.5


def wall_holes(design: Design) -> list[Polygon]:
    door = design.door
    return [
        motion.window(door),
        circle(door.eyelet_hole, (0, door.eyelet)),
        circle(design.lamp, (0, -door.lamp_drop)),
        *_bolt_holes(door),
    ]


def rail_guide(door: Door) -> Path:
    """Scored on the wall, to show where the rails are glued."""
    side, low = door.channel / 2 + door.rail, door.stop - door.rail
    return ((-side, door.rail_top), (-side, low), (side, low), (side, door.rail_top))


def rails(design: Design) -> Solid:
    door = design.door
    return Solid("rails", Y, (-design.thickness, 0), _u_shape(door, door.channel, door.stop, door.rail_top))


def lips(design: Design) -> Solid:
    door, t = design.door, design.thickness
    shape = _u_shape(door, door.channel - 2 * door.lip, door.stop + door.lip / 2, door.lip_top)
    return Solid("lips", Y, (-2 * t, -t), shape)


def shutter_hole(door: Door) -> Point:
    return (0, door.stop + door.shutter_height - 5)


def washer_centre(door: Door) -> Point:
    return (0, door.stop + 6 + door.washer / 2)


def shutter(design: Design) -> Solid:
    door = design.door
    face = -(design.thickness + door.card) / 2
    blank = Solid("shutter", Y, (face, face + door.card), motion.shutter(door))
    return blank.without(circle(THREAD_HOLE, shutter_hole(door)))


def washer(design: Design) -> Solid:
    face, centre = shutter(design).span[0], washer_centre(design.door)
    blank = Solid("washer", Y, (face - WASHER, face), circle(design.door.washer, centre))
    return blank.without(circle(design.door.washer / 2, centre))


def eyelet(design: Design) -> Solid:
    door = design.door
    flange = Solid("eyelet", Y, (-FLANGE, 0), circle(door.eyelet_flange, (0, door.eyelet)))
    return flange.without(circle(door.eyelet_hole - 1, (0, door.eyelet)))


def pane(design: Design) -> Solid:
    door, t = design.door, design.thickness
    return Solid("pane", Y, (t, t + PANE), rectangle(door.pane, door.pane, (0, -door.window_drop)))


def disc(design: Design) -> Solid:
    door = design.door
    face = design.thickness + door.disc_gap
    blank = Solid("disc", Y, (face, face + door.card), circle(door.disc))
    return blank.without(circle(SCREWDRIVER_HOLE), circle(THREAD_HOLE, motion.thread_hole(door, 0)))


def horn(design: Design) -> Solid:
    face, reach = disc(design).span[1], design.servo.horn_radius - 2
    arms = hull(circle(4, (-reach, 0)), circle(7), circle(4, (reach, 0)))
    return Solid("horn", Y, (face, face + 2), arms)


def plate(design: Design) -> Solid:
    """The servo goes in from behind, so its screws can be reached and its lead passes through nothing."""
    door, servo = design.door, design.servo
    middle = (0, -servo.shaft_offset)
    arms = [hull(circle(ARM), circle(ARM, bolt)) for bolt in door.bolts]
    hub = rectangle(servo.width + 24, servo.screw_spacing + 20, middle)
    face = design.thickness + design.plate_gap
    edge = servo.width / 2
    shaft_line = tuple(((side * (edge + 2), 0.0), (side * (edge + 9), 0.0)) for side in (-1, 1))
    outline = single(union_all([hub, *arms]))
    return Solid("servo plate", Y, (face, face + design.thickness), outline, shaft_line).without(
        rectangle(servo.width + SERVO_PLAY, servo.length + SERVO_PLAY, middle),
        *(circle(PILOT_HOLE, (0, middle[1] + side * servo.screw_spacing / 2)) for side in (-1, 1)),
        # In line with the disc's thread hole when the door is closed.
        circle(THREAD_HOLE, motion.thread_hole(door, 0)),
        *_bolt_holes(door),
    )


def servo(design: Design) -> list[Solid]:
    size, (face, ears) = design.servo, plate(design).span
    middle = (0, -size.shaft_offset)
    return [
        Solid("servo shaft", Y, (horn(design).span[1], face - 1), circle(5)),
        Solid("servo", Y, (face - 1, ears + size.depth), rectangle(size.width, size.length, middle)),
        Solid("servo ears", Y, (ears, ears + 2.5), rectangle(size.width, size.screw_spacing + 4.4, middle)),
    ]


def bolts(design: Design) -> list[Solid]:
    door, t = design.door, design.thickness
    face, back = plate(design).span
    solids = []
    for at in door.bolts:
        shank, wide = circle(door.bolt, at), circle(door.bolt_washer, at)
        solids.append(Solid("bolt head", Y, (-BOLT_HEAD, 0), wide))
        solids.append(Solid("bolt", Y, (0, door.bolt_length), shank))
        solids += [Solid("nut", Y, (y, y + NUT), wide).without(shank) for y in (t, face - NUT, back)]
    return solids


def lamp(design: Design) -> Solid:
    """With its legs and their plugs."""
    return Solid(
        "lamp", Y, (design.thickness - 8, 35), circle(design.lamp - 0.1, (0, -design.door.lamp_drop))
    )


def sheet_parts(design: Design) -> list[Solid]:
    return [plate(design), rails(design), lips(design)]


def fixed_parts(design: Design) -> list[Solid]:
    return [*sheet_parts(design), eyelet(design), pane(design), lamp(design), *bolts(design)]


def placed(design: Design, solids: list[Solid]) -> list[Solid]:
    """A copy of these in each of the three bays."""
    return [solid.moved((x, 0, design.shaft_height)) for x in design.bays for solid in solids]


def _bolt_holes(door: Door) -> list[Polygon]:
    return [circle(door.bolt + BOLT_PLAY, at) for at in door.bolts]


def _u_shape(door: Door, gap: float, floor: float, top: float) -> Polygon:
    side = door.channel / 2 + door.rail
    return single(box(-side, door.stop - door.rail, side, top) - box(-gap / 2, floor, gap / 2, top))
