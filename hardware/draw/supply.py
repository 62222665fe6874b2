"""How the box gets its power while a computer is attached."""

from ..design import Design
from ..shapes import Point, rounded
from .canvas import BLUE, INK, RED, Drawing, Text, area, line


def diagram(design: Design) -> Drawing:
    return [
        line((0, 0), (120, 0), stroke=BLUE, width=1.2),
        line((120, 0), (240, 0), stroke=INK, width=2),
        line((120, 0), (120, -55), stroke=RED, width=2),
        *_part((0, 0), "Computer", "may come and go"),
        *_part((120, 0), "Powered USB hub", f"{design.supply.hub_port:g} mA a port"),
        *_part((240, 0), "The box", "Pico and servos"),
        *_part((120, -55), "The hub's adapter", "in a mains socket"),
        Text((60, 4), "data", 6, colour=BLUE),
        Text((180, 4), "data and 5 V", 6),
        Text((180, -9), "micro-USB cable", 5),
        Text((124, -29), "power", 6, "start", RED),
    ]


def _part(at: Point, name: str, note: str) -> Drawing:
    x, y = at
    return [
        area(rounded(70, 28, 3, at), "#fffdf5", INK, 0.6),
        Text((x, y + 2), name, 6, bold=True),
        Text((x, y - 7), note, 5),
    ]
