"""The circuit as it looks on the breadboard. One unit of the grid is one hole."""

import math
from itertools import accumulate

from shapely import box

from montybox.device import header

from .. import circuit
from ..circuit import Device, Hole, Lead, Link, Step
from ..shapes import Point, circle, rectangle, rounded
from .canvas import BLUE, GREY, INK, RED, WHITE, Drawing, Shape, Text, area, line, place

PITCH = 10
COLUMNS = dict(zip("abcdefghij", (-5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5), strict=True))
RAILS = {circuit.LEFT_POWER: -9, circuit.LEFT_GROUND: -8, circuit.RIGHT_POWER: 8, circuit.RIGHT_GROUND: 9}
EDGE = 10.2
TERMINALS = 18
LEAD_SPACING = 1.1
WIRES = {
    "black": "#222222",
    "red": RED,
    "brown": "#6d4423",
    "orange": "#f08a00",
    "blue": BLUE,
    "green": "#2e8b3d",
    "purple": "#8e3bb0",
}


def diagram(steps: list[Step]) -> Drawing:
    links = [link for step in steps for link in step.links]
    devices = [device for step in steps for device in step.devices]
    holes = [*(end for link in links for end in link.ends), *(lead.hole for d in devices for lead in d.leads)]
    drawing = [*_board(), *_pico({hole.pin for hole in holes})]
    for on_left in (True, False):
        drawing += _devices([d for d in devices if d.leads[-1].hole.on_left == on_left], -1 if on_left else 1)
    for link in links:
        drawing += _link(link)
    return drawing


def _at(column: float, row: float) -> Point:
    return (column * PITCH, -row * PITCH)


def _spot(hole: Hole) -> Point:
    return _at((COLUMNS | RAILS)[hole.column], hole.row)


def _text(column: float, row: float, words: str, size: float = 5, colour: str = GREY) -> Text:
    x, y = _at(column, row)
    return Text((x, y - size * 0.35), words, size, colour=colour)


def _board() -> Drawing:
    last = circuit.ROWS
    drawing: Drawing = [area(box(*_at(-EDGE, last + 1.8), *_at(EDGE, -0.4)), "#f6f4ee", GREY)]
    drawing.append(line(_at(0, 1), _at(0, last), stroke="#e4e1d8", width=8))
    holes = [Hole(column, row) for column in COLUMNS for row in range(1, last + 1)]
    holes += [Hole(rail, row + 0.5) for rail in RAILS for row in range(1, last)]
    drawing += [area(rectangle(2.6, 2.6, _spot(hole)), "#bdbab0", None) for hole in holes]
    drawing += [_text(x, last + 1, column, 6, INK) for column, x in COLUMNS.items()]
    drawing += [_text(side * 6.5, row - 0.3, str(row), 4) for side in (-1, 1) for row in range(1, last + 1)]
    for rail, x in RAILS.items():
        sign, colour, stripe = ("+", RED, x - 0.6) if "+" in rail else ("−", BLUE, x + 0.6)
        drawing.append(line(_at(stripe, 1), _at(stripe, last), stroke=colour, width=0.8))
        drawing += [_text(x, row, sign, 10, colour) for row in (0.4, last + 0.9)]
    return drawing


def _pico(used: set[int | None]) -> Drawing:
    drawing: Drawing = [
        area(box(*_at(-4, circuit.PICO_ROWS + 0.6), *_at(4, 0.4)), "#17703f"),
        area(box(*_at(-1.1, 1.6), *_at(1.1, -0.3)), "#d5d9dc"),
        _text(0, 0.6, "USB", 6, INK),
    ]
    for pin, name in header.PIN_NAMES.items():
        hole = circuit.beside(pin)
        side = -1 if hole.on_left else 1
        x, y = _at(3.5 * side, hole.row)
        colour = WHITE if pin in used else "#7fb897"
        drawing += [
            area(circle(7.6, (x, y)), "#ffd866" if pin in used else colour, None),
            _text(3.5 * side, hole.row, str(pin), 4.8, INK),
            Text((x - 5.5 * side, y - 1.7), name, 4.8, "start" if side < 0 else "end", colour, pin in used),
        ]
    return drawing


def _devices(devices: list[Device], side: int) -> Drawing:
    """Stacked beside the board, in the order of the rows that they use."""
    if not devices:
        return []
    devices = sorted(devices, key=lambda device: device.leads[-1].hole.row)
    heights = [len(device.leads) * LEAD_SPACING + 1.9 for device in devices]
    rows = [lead.hole.row for device in devices for lead in device.leads]
    first = (min(rows) + max(rows) - sum(heights)) / 2
    drawing: Drawing = []
    for device, height, top in zip(devices, heights, accumulate(heights, initial=first), strict=False):
        x, y = _at(side * (TERMINALS + 5.2), top + (height - 0.4) / 2)
        drawing.append(area(rounded(104, (height - 0.4) * PITCH, 3, (x, y)), "#fffdf5", INK, 0.5))
        drawing.append(Text((x, -(top + 0.95) * PITCH), device.name, 7, bold=True))
        for index, lead in enumerate(device.leads):
            row = top + 1.8 + index * LEAD_SPACING
            x, y = _at(side * (TERMINALS + 0.5), row)
            drawing += _wire(_route(lead, side, row), WIRES[lead.colour])
            drawing.append(
                Text((x, y - 2.2), f"{lead.name}: {lead.hole}", 6.5, "start" if side > 0 else "end")
            )
    return drawing


def _route(lead: Lead, side: int, terminal_row: float) -> list[Point]:
    hole = lead.hole
    points, row = [_spot(hole)], hole.row
    shares_a_strip = hole.column in ("b", "i")
    if shares_a_strip:  # between the rows, past the hole beside it
        row += 0.5
        points.append(_at(COLUMNS[hole.column] + (-0.5 if hole.on_left else 0.5), row))
    if hole.on_left != (side < 0):  # round the far end of the board, clear of the USB cable
        turn, below = EDGE + 0.9 - 0.5 * shares_a_strip, circuit.ROWS + 3.1 - 0.5 * shares_a_strip
        points += [_at(-side * turn, row), _at(-side * turn, below), _at(side * turn, below)]
        row = terminal_row
        return [*points, _at(side * turn, row), _at(side * TERMINALS, row)]
    if hole.column == "e":  # over the top of its resistor
        row -= 1
        points.append(_at(COLUMNS["d"], row))
    start = EDGE + 1.5
    for step in range(17):
        ease = (1 - math.cos(math.pi * step / 16)) / 2
        points.append(
            _at(side * (start + (TERMINALS - start) * step / 16), row + (terminal_row - row) * ease)
        )
    return points


def _wire(points: list[Point], colour: str) -> Drawing:
    return [
        line(*points, stroke=WHITE, width=2.8),
        line(*points, stroke=colour, width=1.6),
        *(area(circle(4.6, end), colour, WHITE, 0.5) for end in (points[0], points[-1])),
    ]


def _link(link: Link) -> Drawing:
    a, b = map(_spot, link.ends)
    if link.kind == circuit.JUMPER:
        return _jumper(link, a, b)
    middle, turn = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
    name, body = link.kind.removesuffix(" resistor"), place(_body(link.kind), turn=turn)
    if a[0] != b[0]:
        beside = Text(
            (middle[0] + 20, middle[1] - 8), name, 5.5, "start" if b[0] > 0 else "middle", bold=True
        )
    else:  # A long one keeps its body clear of the Pico.
        middle = (b[0], min(middle[1], b[1] + 22))
        # Two diodes stand side by side, so the names of both are kept to the left of the first.
        left = _spot(Hole("f", 1))[0] if link.kind == circuit.DIODE else middle[0]
        beside = Text((left - 6, middle[1] - 2), name, 5.5, "end", bold=True)
    return [*_wire([a, b], GREY), *place(body, middle), beside]


def _jumper(link: Link, a: Point, b: Point) -> Drawing:
    end = link.ends[1]
    if end.on_rail:
        colour = WIRES["red" if end.column in (circuit.LEFT_POWER, circuit.RIGHT_POWER) else "black"]
        return _wire([a, (b[0] - math.copysign(10, b[0]), a[1]), b], colour)
    clear_of_the_holes = a[0] + math.copysign(14, a[0])
    return _wire([a, (clear_of_the_holes, a[1]), (clear_of_the_holes, b[1]), b], WIRES["purple"])


def _body(kind: str) -> Drawing:
    """Along x, with its second end to the right."""

    def band(x: float, colour: str, height: float = 6) -> Shape:
        return area(rectangle(1.8, height, (x, 0)), colour, None)

    orange = WIRES["orange"]
    bodies: dict[str, Drawing] = {
        circuit.RESISTOR: [
            area(rounded(18, 6, 2), "#e8cfa0"),
            band(-5, orange),
            band(-1.5, orange),
            band(2, WIRES["brown"]),
        ],
        circuit.DIODE: [area(rounded(18, 7, 1), WIRES["black"]), band(6, WHITE, 7)],
        circuit.FUSE: [area(rounded(13, 6, 2.9), "#f2c230")],
        circuit.CAPACITOR: [area(circle(15), "#27496d"), band(4.5, WHITE, 9)],
    }
    return bodies[kind]
