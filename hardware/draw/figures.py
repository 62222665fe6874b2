"""The build guide's drawings, made from the same solids as the cut files."""

from dataclasses import replace

from shapely import box

from montybox_fw.formats import settings
from montybox_fw.games import rules

from .. import bay, case, motion
from ..design import Design
from ..flap import Flap
from ..shapes import Point, circle, hull, pieces, rectangle
from ..solids import Solid, X, Y, Z, footprint
from . import faces
from .canvas import BLUE, GREY, INK, RED, WHITE, Drawing, Text, area, dashed, label, line, place
from .oblique import project, solid

WOOD = "#f0dcb4"
METAL = "#d5d9dc"
SERVO = "#6fa3e0"
COLOURS = {
    "rails": "#d9b77c",
    "lips": "#e6c994",
    "shutter": faces.SHUTTER,
    "disc": faces.DISC,
    "pane": "#e8f7f7",
    "horn": WHITE,
    "lamp": "#ffd23f",
    "servo": SERVO,
    "servo ears": SERVO,
} | dict.fromkeys(("washer", "eyelet", "bolt", "bolt head", "nut", "servo shaft"), METAL)
FAR_TO_NEAR = ("left side", "back", "floor", "top", "front", "button panel", "apron", "right side")


def finished_box(design: Design) -> Drawing:
    design = replace(design, finger=None)
    door, walls = design.door, case.walls(design)
    drawing: Drawing = []
    for name in FAR_TO_NEAR:
        drawing += solid(replace(walls[name], marks=() if name == "front" else walls[name].marks), WOOD)
        if name == "front":
            for number, x in enumerate(design.bays, start=1):
                angle = -door.turn if number == 3 else 0
                drawing += place(_bay_front(design, number, angle), (x, design.shaft_height))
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
            "back": (x, y, design.height - 30),
            "front": (x - 80, y, design.height - 35),
            "button panel": (x + 320, y, z),
            "floor": (x + 130, y, z),
        }
        u, v = project(spots.get(name, (x + 10, y + 45, design.height + 32) if wall.axis == X else (x, y, z)))
        drawing.append(Text((u, v - 5), order[name], 15, bold=True))
    return drawing


def exploded_bay(design: Design) -> Drawing:
    door = design.door
    metal = bay.bolts(design)
    layers: list[tuple[str, float, list[Solid]]] = [
        ("servo", 1370, bay.servo(design)[::-1]),
        ("servo plate", 1130, [bay.plate(design)]),
        ("horn", 930, [bay.horn(design)]),
        ("disc", 690, [bay.disc(design)]),
        ("pane", 380, [bay.pane(design)]),
        ("front", 0, [_bay_wall(design), *(p for p in metal if p.name == "bolt head"), bay.eyelet(design)]),
        ("rails", -370, [bay.rails(design)]),
        ("shutter", -600, [bay.shutter(design), bay.washer(design)]),
        ("lips", -830, [bay.lips(design)]),
    ]
    drawing: Drawing = [dashed(line(project((0, -830, 0), 0.1), project((0, 1400, 0), 0.1), width=0.6))]
    for name, depth, parts in layers:
        at = project((0, depth, 0), 0.1)
        for part in parts:
            drawing += place(solid(part, COLOURS.get(part.name, WOOD), 0.1), at)
        if name == "disc":
            drawing += place(faces.disc(design), project((0, depth + parts[0].span[0], 0), 0.1))
        low = min(part.block[Z][0] for part in parts)
        drawing.append(Text((at[0], at[1] + low - 22), name, 17))
    eye = project((0, 0, door.eyelet), 0.1)
    knot = project((0, 690 + bay.disc(design).span[0], door.thread_hole), 0.1)
    tie = project((0, -600, bay.shutter_hole(door)[1]), 0.1)
    drawing.append(line(knot, eye, tie, stroke=RED, width=1.2))
    return [*drawing, Text((eye[0] + 170, eye[1] + 42), "thread", 17, colour=RED)]


def door_positions(design: Design) -> Drawing:
    door = design.door
    drawing: Drawing = []
    for column, position in enumerate((rules.GOAT, rules.CLOSED, rules.CAR)):
        angle = motion.SIDE[position] * door.turn
        inside = [
            *place(faces.disc(design), turn=angle),
            dashed(area(motion.window(door), width=0.6), INK),
            area(bay.eyelet(design).profile, METAL),
            line(motion.thread_hole(door, angle), (0, door.eyelet), stroke=RED, width=1),
        ]
        turn = {-1: f"{door.turn:g}° clockwise", 0: "thread hole on top", 1: f"{door.turn:g}° anticlockwise"}
        view = [
            Text((0, 128), f"{position.capitalize()}: {settings.DEFAULT_PULSES[position]} µs", 11, bold=True),
            area(_bay_wall(design).profile, WOOD),
            *_bay_front(design, 1, angle),
            *place(inside, (0, -230)),
            Text((0, -322), turn[motion.SIDE[position]], 9),
        ]
        drawing += place(view, (column * (design.bay_width + 20), 0))
    return [*drawing, Text((design.bay_width + 20, -126), "The same, with the front wall taken away:", 9)]


def bay_section(design: Design) -> Drawing:
    """From the right, with depths drawn three times as large so that the layers can be told apart."""
    door, t, stretch = design.door, design.thickness, 3
    head, shank, *nuts = bay.bolts(design)[-5:]
    cut = [_bay_wall(design), bay.plate(design), *bay.servo(design), bay.horn(design), bay.disc(design)]
    cut += [bay.pane(design), bay.shutter(design), bay.washer(design), bay.eyelet(design), bay.lamp(design)]
    drawing: Drawing = []
    for part in [*cut, bay.lips(design), bay.rails(design), head, shank, *nuts]:
        outline = hull(part.profile) if part.name == "nut" else part.profile
        sliver = outline & rectangle(0.1, design.height)
        for piece in sorted(pieces(sliver), key=lambda piece: piece.bounds):
            _, low, _, high = piece.bounds
            side = footprint(((0, 0), (stretch * part.span[0], stretch * part.span[1]), (low, high)), X)
            drawing.append(area(side, COLOURS.get(part.name, WOOD)))
    face, plate = stretch * bay.disc(design).span[0], bay.plate(design).span
    front, tie = stretch * bay.shutter(design).span[0], bay.shutter_hole(door)[1]
    route = [(face + 6, door.thread_hole - 12), (face + 6, door.thread_hole), (face - 1, door.thread_hole)]
    route += [
        (stretch * t + 1, door.eyelet - 1),
        (-2.5, door.eyelet - 1),
        (-1.2, tie),
        (front - 1, tie),
        (front - 1, tie + 4),
    ]
    drawing.append(line(*route, stroke=RED, width=0.8))
    top = door.bolts[-1][1]
    back = stretch * (plate[1] + design.servo.depth)
    notes: list[tuple[str, float, Point]] = [
        ("top bolt", top, (-6, top)),
        ("eyelet", door.eyelet + 3, (-1, door.eyelet + 3)),
        ("thread", 50, (-2, 50)),
        ("front wall", 20, (4, 20)),
        ("thread taped down", tie + 6, (front - 1, tie + 3)),
        ("shutter", -30, (front + 2, -30)),
        ("washer", -44, (front - 4, -47)),
        ("lips and rails", -80, (-13, -80)),
        ("lamp and its plugs", -door.lamp_drop, (-10, -door.lamp_drop)),
    ]
    behind: list[tuple[str, float, Point]] = [
        ("three nuts on each bolt", top + 10, (stretch * plate[1] + 6, top + 3)),
        ("sighting hole", door.thread_hole, (stretch * plate[1], door.thread_hole)),
        ("thread taped to the disc", door.thread_hole - 12, route[0]),
        (f"servo plate, {design.plate_gap:g} mm behind the wall", 45, (stretch * plate[1] - 4, 45)),
        (f"disc, {door.disc_gap:g} mm behind the wall", 32, (face + 2, 32)),
        ("horn, glued to the disc", 20, (face + 8, 2)),
        ("servo, shaft end up", -5, (back - 10, -5)),
        ("pane", -40, (stretch * t + 0.5, -40)),
    ]
    for edge, group in ((-32, notes), (back + 6, behind)):
        for words, height, target in group:
            drawing += label(words, (edge, height), target, 6)
    return [
        *drawing,
        Text((60, -122), "From the right. Depths are drawn three times as large.", 6, colour=GREY),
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
            area(box(-edge, wall - fall, edge, wall), faces.SHUTTER),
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


def _bay_wall(design: Design) -> Solid:
    outline = box(-design.bay_width / 2, -design.below_shaft, design.bay_width / 2, design.above_shaft)
    wall = Solid("front", Y, (0, design.thickness), outline, (bay.rail_guide(design.door),))
    return wall.without(*bay.wall_holes(design))


def _bay_front(design: Design, number: int, angle: float) -> Drawing:
    """What is on the outside of the wall, and what shows through its window."""
    door = design.door
    rise = motion.lift(door, angle)
    drawing: Drawing = [area(motion.window(door), faces.DISC)]
    for prize in motion.PRIZES:
        if motion.SIDE[prize] * angle > 0:
            drawing += place(faces.artwork(prize, door.picture), motion.picture_centre(door, prize, angle))
    drawing.append(area(bay.rails(design).profile, COLOURS["rails"]))
    drawing += place(faces.shutter(design, number), (0, rise))
    heads = [part for part in bay.bolts(design) if part.name == "bolt head"]
    parts = [bay.lips(design), bay.eyelet(design), bay.lamp(design), *heads]
    drawing += [area(part.profile, COLOURS[part.name]) for part in parts]
    thread = line((0, door.eyelet), (0, bay.shutter_hole(door)[1] + rise), stroke=RED, width=0.8)
    return [*drawing, thread]
