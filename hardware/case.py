"""The box: a tall part that holds the door modules, and a low console, open underneath, for the buttons."""

from dataclasses import replace

from shapely import Polygon, box, union_all
from shapely.affinity import translate

from . import door, motion
from .design import Design
from .lettering import lettering
from .shapes import Path, Point, circle, polar, rectangle, rounded, single
from .solids import Block, Solid, Vector, X, Y, Z, footprint, shared_block

# The order of gluing, each wall with the side from which it slides on.
ASSEMBLY: dict[str, Vector] = {
    "front": (0, 0, 1),
    "floor": (0, 1, 0),
    "top": (0, 1, 0),
    "button panel": (0, -1, 0),
    "apron": (0, -1, 0),
    "left side": (-1, 0, 0),
    "right side": (1, 0, 0),
}
# Where two walls meet, the earlier keeps both ends of the joint, so no corner is claimed twice.
PRECEDENCE = ("left side", "right side", "front", "apron", "floor", "top", "button panel")
BACK_INSET = 7
BACK_PLAY = 0.4
BACK_TAB = 40
CABLE_NOTCH = 7
GRIP = (40, 5)  # a slot for a coin or a fingernail, and too narrow for a finger
WIRE_SLOT = (60, 5)  # for jumpers' pins, one at a time, and no finger
COVER_MARGIN = 12
LOCK_SCREW, PILOT_HOLE = 3, 2.4
TITLE = "MONTY HALL"
HOW_TO_PLAY = "PICK A DOOR. THE HOST SHOWS A GOAT. STICK OR SWITCH, AND WIN THE CAR."
DOORWAY = 76  # the width of the door that is drawn round each window


def buttons(design: Design) -> dict[str, Point]:
    """Each door's button is in front of its door, and the choice is in a row of its own."""
    near, far = -0.64 * design.console_depth, -0.27 * design.console_depth
    doors = {str(number): (x, far) for number, x in enumerate(design.bays, start=1)}
    return doors | {"STICK": (-design.bay_width / 2, near), "SWITCH": (design.bay_width / 2, near)}


def display_centre(design: Design) -> Point:
    return (0, -0.73 * design.console_depth)


def buzzer_centre(design: Design) -> Point:
    return (-0.22 * design.bay_width, -0.73 * design.console_depth)


def blanks(design: Design) -> dict[str, Solid]:
    """The glued walls at full size, overlapping wherever they meet."""
    t, depth, height, console = design.thickness, design.depth, design.height, design.console_height
    side, nose = design.half_width + t, -design.console_depth
    end = single(box(0, 0, depth, height) | box(nose, 0, depth, console))
    walls = [
        Solid("front", Y, (0, t), box(-side, 0, side, height)),
        Solid("floor", Z, (0, t), box(-side, 0, side, depth)),
        Solid("top", Z, (height - t, height), box(-side, 0, side, depth)),
        Solid("button panel", Z, (console - t, console), box(-side, nose, side, t)),
        Solid("apron", Y, (nose, nose + t), box(-side, 0, side, console)),
        Solid("left side", X, (-side, t - side), end),
        Solid("right side", X, (side - t, side), end),
    ]
    return {wall.name: wall for wall in walls}


def fingers(design: Design, joint: Block) -> list[Block]:
    """A joint divided along its length into an odd number of cells."""
    axis = max((X, Y, Z), key=lambda axis: joint[axis][1] - joint[axis][0])
    start, end = joint[axis]
    count = max(3, int((end - start) / design.finger) | 1)
    edges = [start, *(round(start + (end - start) * i / count, 1) for i in range(1, count)), end]
    return [(*joint[:axis], (edges[i], edges[i + 1]), *joint[axis + 1 :]) for i in range(count)]


def joints(design: Design) -> list[tuple[str, str, list[Block]]]:
    """Each pair of walls that meet. The first has the even cells and the second the odd."""
    whole = blanks(design)
    found = []
    for place, first in enumerate(PRECEDENCE):
        for second in PRECEDENCE[place + 1 :]:
            # A wall meets only the part of an L-shaped side that lies in its own plane.
            plane = footprint(whole[second].block, whole[first].axis) & whole[first].profile
            if plane.area and (
                joint := shared_block(replace(whole[first], profile=single(plane)), whole[second])
            ):
                found.append((first, second, fingers(design, joint)))
    return found


def walls(design: Design) -> dict[str, Solid]:
    made = blanks(design)
    for first, second, cells in joints(design):
        for name, lost in ((first, cells[1::2]), (second, cells[::2])):
            made[name] = made[name].without(*(footprint(cell, made[name].axis) for cell in lost))
    made["front"] = _front(design, made["front"])
    made["button panel"] = _button_panel(design, made["button panel"])
    made["back"] = _back(design)
    slot = (BACK_TAB + 2, design.thickness + 2 * BACK_PLAY)
    slots = [rectangle(*slot, (x, sum(made["back"].span) / 2)) for x in design.bays[::2]]
    for name in ("floor", "top"):
        made[name] = made[name].without(*slots)
    made["top"] = made["top"].without(circle(PILOT_HOLE, (0, sum(made["back"].span) / 2)))
    return made


def fittings(design: Design) -> list[Solid]:
    """The room that the electronics take up."""
    under = design.console_height - design.thickness
    length, width, tall = design.breadboard
    middle = (design.depth - BACK_INSET) / 2
    board = rectangle(design.display_board, design.display_board, display_centre(design))
    return [
        *(
            Solid(f"button {name}", Z, (under - design.button_depth, under), circle(design.button + 8, at))
            for name, at in buttons(design).items()
        ),
        *(
            Solid("lamp", Y, (design.thickness - 8, 35), circle(design.lamp - 0.1, (x, design.lamp_height)))
            for x in design.bays
        ),
        Solid("display", Z, (under - 35, under), board),
        Solid("buzzer", Z, (under - 35, under), circle(design.buzzer, buzzer_centre(design))),
        Solid(
            "breadboard",
            Z,
            (design.thickness, design.thickness + tall),
            rectangle(length, width, (0, middle)),
        ),
        Solid(
            "clock",
            Z,
            (design.thickness, design.thickness + design.clock[2]),
            rectangle(*design.clock[:2], (length, middle)),
        ),
    ]


def display_cover(design: Design) -> Solid:
    """Glued on top of the panel, so that a poke only presses it down."""
    width, depth = (side + 2 * COVER_MARGIN for side in design.display_window)
    span = (design.console_height, design.console_height + design.door.lid)
    return Solid("cover", Z, span, rectangle(width, depth, display_centre(design)))


def lock_screw(design: Design) -> Solid:
    """The part under the top. It stands over the back, which then cannot be lifted."""
    at = (0, design.depth - BACK_INSET - design.thickness / 2)
    span = (design.height - design.lock_screw, design.height - design.thickness)
    return Solid("lock screw", Z, span, circle(LOCK_SCREW, at))


def sheet_parts(design: Design) -> list[Solid]:
    """Everything that is cut from the sheet stock."""
    return [*walls(design).values(), *door.sheet_parts(design) * 3]


def clear_parts(design: Design) -> list[Solid]:
    return [*[door.lid(design)] * 3, display_cover(design)]


def fit_test(design: Design) -> list[Solid]:
    """A slot and its tab, to try the thickness and the kerf on a scrap."""
    tab = rectangle(20, design.thickness, (0, design.thickness / 2))
    span = (0, design.thickness)
    return [
        Solid("slot", Z, span, rectangle(40, 30)).without(tab),
        Solid("tab", Z, span, single(box(-20, -20, 20, 0) | tab)),
    ]


def _front(design: Design, wall: Solid) -> Solid:
    holes: list[Polygon] = []
    marks = [
        *lettering(TITLE, 12, (0, design.height - 14)),
        *lettering(HOW_TO_PLAY, 6, (0, design.height - 27)),
    ]
    for number, x in enumerate(design.bays, start=1):
        module = [motion.window(design.door), *door.bolt_holes(design.door)]
        holes += [translate(hole, x, design.shaft_height) for hole in module]
        holes += [
            circle(design.lamp, (x, design.lamp_height)),
            rounded(*WIRE_SLOT, 2, (x, design.console_height / 2)),
        ]
        marks += [_doorway(design, x), *lettering(str(number), 50, (x, design.shaft_height - 30))]
    return replace(wall.without(*holes), marks=tuple(marks))


def _doorway(design: Design, x: float) -> Path:
    centre, sill = (x, design.shaft_height + design.door.window_rise - 7), design.lamp_height + 10
    arch = [polar(DOORWAY / 2, angle, centre) for angle in range(0, 181, 10)]
    return ((x + DOORWAY / 2, sill), *arch, (x - DOORWAY / 2, sill), (x + DOORWAY / 2, sill))


def _button_panel(design: Design, wall: Solid) -> Solid:
    marks = []
    clear = design.button / 2 + 11
    for name, (x, y) in buttons(design).items():
        marks += lettering(name, 14, (x - clear, y)) if name.isdigit() else lettering(name, 9, (x, y + clear))
    holes = [circle(design.button, at) for at in buttons(design).values()]
    holes.append(rectangle(*design.display_window, display_centre(design)))
    holes.append(circle(design.buzzer, buzzer_centre(design)))
    return replace(wall.without(*holes), marks=tuple(marks))


def _back(design: Design) -> Solid:
    """Like a sliding cupboard door: its long top tabs let it lift until the short bottom ones come free."""
    t, side = design.thickness, design.half_width - 2 * BACK_PLAY
    shoulder = design.height - 2 * t - design.back_slack
    under_screw = min(shoulder, design.height - design.lock_screw - 1)
    tabs = [box(x - BACK_TAB / 2, BACK_PLAY, x + BACK_TAB / 2, design.height) for x in design.bays[::2]]
    outline = single(union_all([box(-side, t, side, shoulder), *tabs]))
    face = design.depth - BACK_INSET
    return Solid("back", Y, (face - t, face), outline).without(
        box(-LOCK_SCREW, under_screw, LOCK_SCREW, design.height),
        rounded(*GRIP, GRIP[1] / 2 - 0.1, (0, design.height - 30)),
        rectangle(CABLE_NOTCH, 2 * CABLE_NOTCH, (-0.7 * design.bay_width, t)),
    )
