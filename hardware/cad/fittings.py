"""The bought parts as solids: true where they fit, and otherwise no smaller than they are."""

from build123d import Location, Part, Pos, Rot, SlotOverall, Sphere, fillet

from .. import carrier
from ..bought import BUZZER, CLOCK, LAMP, PLUG, SCREW, Screw
from ..design import Design
from ..shapes import Point
from .solids import between, rod, slab

PAPER = 0.3
SHAFT = 2.35  # the radius of a servo's
SOCKET_HEIGHT = 8.5  # under the Pico
JUMPER_HEIGHT = 22  # on a pin of the board, with the bend of its wire


def box(width: float, length: float, bottom: float, top: float) -> Part:
    return slab(between(-width / 2, width / 2, -length / 2, length / 2), bottom, top)


def screws(design: Design, seats: list[Location], screw: Screw = SCREW) -> Part:
    """Without their threads, which cut into the plastic."""
    head = rod(screw.head / 2, 0, screw.head_height)
    cross = [Rot(Z=turn) * box(screw.head / 2, 0.6, screw.head_height / 2, 5) for turn in (0, 90)]
    core = rod(design.fit.pilot * screw.size / 2 - 0.1, -screw.length, 0)
    one = fillet(head.edges().sort_by()[-1], screw.head_height / 2) - cross + core
    return Part() + [seat * one for seat in seats]


def servo(design: Design) -> Part:
    """About its shaft, at the top of its ears."""
    sizes = design.servo
    ears = box(sizes.width, sizes.ears, -sizes.ear_thickness, 0)
    ears -= [rod(1.1, -sizes.ear_thickness, 0, (0, side * sizes.ear_holes / 2)) for side in (-1, 1)]
    body = Pos(Y=sizes.shaft_offset) * (box(sizes.width, sizes.length, -sizes.depth, sizes.shoulder) + ears)
    gears = [rod(sizes.width / 2 - 0.3, 0, sizes.shoulder + 4), rod(2.8, 0, sizes.shoulder + 4, (0, 6))]
    shaft = rod(SHAFT, 0, sizes.reach - 1.5) - rod(1, 0, sizes.reach)
    # The start of its lead, pushed aside from the screw.
    lead = Pos(4.1, sizes.shaft_offset - sizes.length / 2) * box(3.8, 12, 3.5 - sizes.depth, 5 - sizes.depth)
    return body + [*gears, shaft, lead]


def horn(design: Design) -> Part:
    """About the middle of its face."""
    long_arm, short_arm = design.servo.horn_arms
    arms = SlotOverall(2 * long_arm, 5) + SlotOverall(2 * short_arm, 4, rotation=90)
    holes = [rod(0.9, -2, 0, (side * out, 0)) for side in (-1, 1) for out in range(7, int(long_arm), 2)]
    return (
        slab(arms, -1.8, 0)
        + rod(3.5, -3.4, 0)
        - [*holes, rod(2.3, -1, 0), rod(1.1, -2, 0), rod(SHAFT + 0.05, -4, -1.5)]
    )


def lamp() -> Part:
    """From the back of the wall that it is in, with the plugs on its legs."""
    body = rod(LAMP / 2, 0, 5) + Pos(Z=5) * Sphere(LAMP / 2 - 0.01) + rod(LAMP / 2 + 0.4, -1, 0)
    return body + box(5, 2.5, -20, -1)


def button(design: Design) -> Part:
    """From the outside of its panel."""
    sizes, radius = design.button, design.button.hole / 2
    rim, plunger = rod(radius + sizes.collar - 1, 0, 3), rod(radius - 1.5, 0, 7)
    top = [fillet(part.edges().sort_by()[-1], 2) for part in (rim, plunger)]
    return rod(radius - 0.1, -0.6 * sizes.depth, 0) + [rod(radius / 2, -sizes.depth, 0), *top]


def nut(design: Design) -> Part:
    radius, inside = design.button.hole / 2, -design.console.wall
    return rod(radius + design.button.collar, inside - 5, inside) - rod(radius, inside - 5, inside)


def display(design: Design) -> Part:
    """From the front of its glass."""
    sizes = design.display
    return box(sizes.board, sizes.board, -sizes.thickness, 0) + Pos(Y=sizes.board / 2 - 1.5) * box(
        10.2, 2.6, -sizes.plugs, 0
    )


def buzzer() -> Part:
    return rod(BUZZER[0] / 2, -BUZZER[1], 0)


def clock() -> Part:
    return box(CLOCK[0], CLOCK[1], -CLOCK[2], 0)


def board() -> Part:
    """About the middle of its bare side."""
    holes = [on_the_board(at) * rod(1.6, -carrier.THICKNESS, 0) for at in carrier.HOLES]
    return box(*carrier.SIZE, 0, carrier.THICKNESS) - holes


def pico() -> Part:
    return on_the_board((carrier.SIZE[0] / 2, 30.1)) * box(21, 51, SOCKET_HEIGHT + 2.5, SOCKET_HEIGHT + 3.5)


def sockets(design: Design) -> Part:
    """The board's, with jumpers on their pins."""
    parts = []
    for component in carrier.Board(design.supply).components:
        length = len(component.nets) * carrier.PITCH
        row = on_the_board(component.at) * Rot(Z=component.turn) * Pos(Y=(carrier.PITCH - length) / 2)
        if component.is_pins:
            parts.append(row * box(2.5, length, 0, JUMPER_HEIGHT))
        elif component.footprint == carrier.PICO_ROW_FOOTPRINT:
            parts.append(row * box(2.5, length, 0, SOCKET_HEIGHT + 2.5))
    return Part() + parts


def plugs() -> Part:
    """Of the USB cable and the adapter."""
    across, length = PLUG
    mouths = ((carrier.SIZE[0] / 2, SOCKET_HEIGHT + 5), (carrier.JACK_AT[0], across / 2 + 1))
    plug = Rot(X=-90) * rod(across / 2, 0, length)
    return Part() + [on_the_board((x, 0)) * Pos(Z=height) * plug for x, height in mouths]


def on_the_board(at: Point) -> Location:
    width, length = carrier.SIZE
    return Pos(at[0] - width / 2, length / 2 - at[1], carrier.THICKNESS)
