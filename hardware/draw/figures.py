"""The build guide's plans of the two mechanisms."""

from shapely import LineString, box
from shapely.affinity import rotate

from montybox_fw.games import rules

from .. import linkage, motion
from ..design import Design
from ..flap import Flap
from ..shapes import Point, circle, polar, rectangle
from . import faces
from .canvas import BLUE, GREY, INK, RED, Drawing, Text, area, dashed, label, line, place

WOOD = "#f0dcb4"
SERVO = "#6fa3e0"
FLAP = "#f3b8b3"


def linkage_positions(design: Design) -> Drawing:
    turn, wide = design.module.turn, design.module.widest
    poses = {
        "Goat": (-turn, linkage.opening(design, -turn)),
        "Closed": (0, 0),
        "Car": (turn, linkage.opening(design, turn)),
        "Pulled open by hand": (0, wide),
    }
    drawing: Drawing = []
    for column, (name, pose) in enumerate(poses.items()):
        view = [Text((0, 52), name, 9, bold=True), *_linkage(design, *pose)]
        if name == "Closed":
            view += label("link", (-8, -76), (-22, -51), 7) + label("door", (22, -62), (15, -46), 7)
            view += label("crank", (2, 32), (-6, -6.5), 7)
        drawing += place(view, (column * (design.module.width + 14), 0))
    note = "From above. A crank under the turntable pulls the link, which swings the door or else bends."
    return [*drawing, Text((1.5 * (design.module.width + 14), -128), note, 8, colour=BLUE)]


def flap_positions(design: Design, flap: Flap) -> Drawing:
    drawing: Drawing = []
    for column, position in enumerate((rules.GOAT, rules.CLOSED, rules.CAR)):
        angle, servo = motion.SIDE[position] * design.module.turn, design.servo
        edge, wall = flap.doorway_width / 2 + flap.overlap, -flap.setback - 3
        shut = position == rules.CLOSED
        fall = 2 if shut else flap.lintel - flap.sill + 2 * flap.overlap
        view: Drawing = [
            Text((0, 76), position.capitalize(), 8, bold=True),
            area(box(-edge, wall - fall, edge, wall), FLAP),
            Text((0, wall - (10 if shut else fall - 6)), "flap, up" if shut else "flap, knocked down", 6),
            *(area(piece, WOOD) for piece in flap.wall_plan()),
            area(rectangle(servo.width, servo.length, (0, servo.shaft_offset)), SERVO),
            area(flap.stick_plan(angle), WOOD),
            area(circle(3), INK),
        ]
        for prize in motion.PRIZES:
            view.append(area(flap.card_plan(prize, angle), RED, RED, 1))
            spot = (-motion.SIDE[prize] * (flap.stick / 2 + (-11 if shut else 9)), 10 if shut else 0)
            view += place(place([Text((0, 0), prize, 6, colour=RED)], spot), (0, -2), turn=angle)
        drawing += place(view, (column * (flap.pitch + 15), 0))
    note = f"From above. The shaft is {flap.setback:g} mm behind the wall. The pictures face outwards."
    return [*drawing, Text((flap.pitch + 15, -122), note, 6.5, colour=BLUE)]


def _linkage(design: Design, servo_angle: float, opening: float) -> Drawing:
    module, hinge = design.module, design.module.hinge
    crank, lever = (
        _point(linkage.crank_post(design, servo_angle)),
        _point(linkage.lever_post(design, opening)),
    )
    link = linkage.outline(design, linkage.bent_link(design, servo_angle, opening).middle_line)
    drawing: Drawing = [
        area(box(-module.width / 2, module.front, module.width / 2, design.back), "#faf3e3", GREY),
        dashed(area(circle(module.turntable))),
        area(link, RED, None),
        line((0, 0), crank, stroke=faces.GOLD, width=4),
        line(lever, polar(design.door_width, -opening, hinge), width=2.6),
        *(area(circle(3.4, pin), INK) for pin in ((0, 0), crank, hinge)),
    ]
    for prize in motion.PRIZES:
        facing, half = servo_angle - motion.SIDE[prize] * module.turn, module.card[0] / 2
        card = rotate(LineString([(-half, -module.card_out), (half, -module.card_out)]), facing, (0, 0))
        x, y = polar(module.card_out + 11, facing - 90)
        drawing += [
            line(*((x, y) for x, y in card.coords), stroke=BLUE, width=1.2),
            Text((x, y - 2), prize, 7, colour=BLUE, bold=True),
        ]
    return drawing


def _point(at: complex) -> Point:
    return (at.real, at.imag)
