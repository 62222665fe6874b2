"""The build guide's drawings, made from the same solids as the cut files."""

from dataclasses import replace

from shapely import Polygon, box

from montybox_fw.formats import wiring
from montybox_fw.games import rules

from .. import case, door, motion
from ..design import Design
from ..flap import Flap
from ..shapes import Point, circle, pieces, rectangle
from ..solids import Solid, X, Y, Z, footprint
from . import faces
from .canvas import BLUE, GREY, INK, RED, WHITE, Drawing, Text, area, dashed, label, line, place
from .oblique import project, solid

WOOD = "#f0dcb4"
METAL = "#d5d9dc"
SERVO = "#6fa3e0"
COLOURS = {
    "tray wall": "#d9b77c",
    "bar": "#d9b77c",
    "disc": faces.DISC,
    "lid": "#e8f7f7",
    "horn": WHITE,
    "servo": SERVO,
    "servo ear": SERVO,
} | dict.fromkeys(("bolt", "bolt head", "nut", "servo shaft"), METAL)
FAR_TO_NEAR = ("left side", "back", "floor", "top", "front", "button panel", "apron", "right side")


def finished_box(design: Design) -> Drawing:
    walls, plain = case.walls(design), case.blanks(design)
    drawing: Drawing = []
    for name in FAR_TO_NEAR:
        if name in plain:  # At this size, the fingers would only be clutter.
            holes = map(Polygon, walls[name].profile.interiors if name == "button panel" else ())
            drawing += solid(replace(plain[name].without(*holes), marks=walls[name].marks), WOOD)
        if name == "front":
            for x, position in zip(design.bays, (rules.CLOSED, rules.CAR, rules.GOAT), strict=True):
                heads = [area(part.profile, METAL) for part in door.bolts(design) if part.name == "bolt head"]
                drawing += place(heads, (x, design.shaft_height))
                drawing += place(
                    faces.face(design, position), (x, design.shaft_height + design.door.window_rise)
                )
                drawing.append(area(circle(design.lamp + 1, (x, design.lamp_height)), "#ffd23f"))
    for at in case.buttons(design).values():
        top = design.console_height
        drawing += solid(Solid("button", Z, (top, top + 2), circle(design.button + 3, at)), "#e03a2f")
    return drawing


def exploded_box(design: Design) -> Drawing:
    walls = case.walls(design)
    shifts: dict[str, tuple[float, float, float]] = {
        "left side": (-110, 0, 0),
        "right side": (250, 0, 0),
        "back": (0, 420, 0),
        "floor": (0, 60, -68),
        "top": (0, 0, 45),
        "front": (0, 0, 0),
        "button panel": (0, -190, -55),
        "apron": (0, -240, -75),
    }
    order = {name: f"{step}  {name}" for step, name in enumerate([*case.ASSEMBLY, "back"], start=1)}
    drawing: Drawing = []
    for name in FAR_TO_NEAR:
        wall = walls[name].moved(shifts[name])
        drawing += solid(wall, "#e2cfa8" if name == "back" else WOOD)
        x, y, z = ((low + high) / 2 for low, high in wall.block)
        spots = {
            "back": (x, y, design.height - 60),
            "front": (x - 80, y, design.shaft_height - 10),
            "button panel": (x + 320, y, z),
            "floor": (x + 130, y, z),
        }
        u, v = project(spots.get(name, (x + 10, y + 45, design.height + 32) if wall.axis == X else (x, y, z)))
        drawing.append(Text((u, v - 5), order[name], 15, bold=True))
    return drawing


def exploded_door(design: Design) -> Drawing:
    top, bottom, right, left = door.tray_walls(design)
    metal = door.bolts(design)
    layers: list[tuple[str, float, list[Solid]]] = [
        ("bar and nuts", 1560, [*(part for part in metal if part.name == "nut"), door.bar(design)]),
        ("servo", 1290, door.servo(design)[::-1]),
        ("tray and its four walls", 980, [door.tray(design), left, bottom, top, right]),
        ("horn", 720, [door.horn(design)]),
        ("disc", 450, [door.disc(design)]),
        ("clear lid", 40, [door.lid(design)]),
        (
            "the box's front, and bolts",
            -360,
            [_front_of_a_bay(design), *(p for p in metal if p.name == "bolt head")],
        ),
    ]
    drawing: Drawing = [dashed(line(project((0, -360, 0), 0.1), project((0, 1600, 0), 0.1), width=0.6))]
    for name, depth, parts in layers:
        at = project((0, depth, 0), 0.1)
        for part in parts:
            drawing += place(solid(part, COLOURS.get(part.name, WOOD), 0.1), at)
        if name == "disc":
            drawing += place(faces.disc(design), project((0, depth + parts[0].span[0], 0), 0.1))
        drawing.append(Text((at[0] + 10, at[1] + min(part.block[Z][0] for part in parts) - 22), name, 15))
    return drawing


def door_positions(design: Design) -> Drawing:
    sizes = design.door
    drawing: Drawing = []
    for column, (position, side) in enumerate(motion.SIDE.items()):
        turn = {-1: f"{sizes.turn:g}° clockwise", 0: "at rest", 1: f"{sizes.turn:g}° anticlockwise"}
        view = [
            Text((0, 90), f"{position.capitalize()}: {turn[side]}", 10, bold=True),
            *place(faces.disc(design), turn=side * sizes.turn),
            area(motion.window(sizes), width=1.6),
            Text((0, -85), f"a pulse of {wiring.DEFAULT_PULSES[position]} µs", 8, colour=GREY),
        ]
        drawing += place(view, (column * (design.bay_width + 10), 0))
    return [
        *drawing,
        Text((design.bay_width + 10, -104), "Players see only what is inside the thick ring.", 9),
    ]


def door_section(design: Design) -> Drawing:
    """From the right, with depths drawn three times as large so that the layers can be told apart."""
    sizes, stretch = design.door, 3
    cut = [_front_of_a_bay(design), *door.still_parts(design), door.horn(design), door.disc(design)]
    drawing: Drawing = []
    for part in cut:
        sliver = (footprint(part.block, Y) if part.axis != Y else part.profile) & rectangle(
            0.1, design.height, (1.1, 0)
        )
        near, far = part.block[Y]
        for piece in sorted(pieces(sliver), key=lambda piece: piece.bounds):
            side = footprint(((0, 0), (stretch * near, stretch * far), piece.bounds[1::2]), X)
            drawing.append(area(side, COLOURS.get(part.name, WOOD)))

    def middle(part: Solid, height: float) -> Point:
        return (stretch * sum(part.block[Y]) / 2, height)

    edge = stretch * door.servo(design)[1].span[1] + 6
    notes = [
        ("window", -14, sizes.window_rise, (2, sizes.window_rise)),
        ("clear lid", -14, 28, middle(door.lid(design), 28)),
        ("the box's front", -14, -20, (4, -20)),
        (f"tray wall, {design.tray_depth:g} mm deep", edge, 77, middle(door.tray_walls(design)[0], 77)),
        ("tray", edge, 62, middle(door.tray(design), 62)),
        ("disc", edge, 45, middle(door.disc(design), 45)),
        ("horn, screwed to the disc", edge, 26, middle(door.horn(design), 5)),
        ("servo", edge, -5, (edge - 16, -5)),
        ("bar, on the servo's ears", edge, -30, middle(door.bar(design), -23)),
        (
            "gauge: a stick passes both holes",
            edge,
            -sizes.gauge_radius,
            middle(door.tray(design), -sizes.gauge_radius),
        ),
    ]
    for words, x, height, target in notes:
        drawing += label(words, (x, height), target, 6)
    return [
        *drawing,
        Text((90, -94), "From the right. Depths are drawn three times as large.", 6, colour=GREY),
    ]


def flap_positions(design: Design, flap: Flap) -> Drawing:
    drawing: Drawing = []
    for column, position in enumerate((rules.GOAT, rules.CLOSED, rules.CAR)):
        angle, servo = motion.SIDE[position] * design.door.turn, design.servo
        edge, wall = flap.doorway_width / 2 + flap.overlap, -flap.setback - 3
        shut = position == rules.CLOSED
        fall = 2 if shut else flap.lintel - flap.sill + 2 * flap.overlap
        view: Drawing = [
            Text((0, 76), position.capitalize(), 8, bold=True),
            area(box(-edge, wall - fall, edge, wall), faces.CLOSED),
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


def _front_of_a_bay(design: Design) -> Solid:
    wall = Solid("front", Y, (0, design.thickness), rectangle(design.bay_width, design.bay_width + 8))
    return wall.without(motion.window(design.door), *door.bolt_holes(design.door))
