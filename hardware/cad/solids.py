"""The few shapes that the parts are made of, and the holes for their screws."""

from dataclasses import dataclass

from build123d import Circle, Face, Location, Part, Polygon, Pos, Rectangle, Sketch, extrude

from ..bought import SCREW, Screw
from ..design import Fit
from ..shapes import Point

BOSS = 3.2  # the radius of plastic round a screw's thread
WELL = 4.2  # the radius of plastic round a screw's head, where that is sunk


@dataclass(frozen=True)
class Printed:
    name: str
    solid: Part
    copies: int
    on_the_bed: Location  # turns it the way that it prints


def slab(outline: Sketch | Face, bottom: float, top: float) -> Part:
    return Pos(Z=bottom) * extrude(outline, top - bottom, dir=(0, 0, 1))


def rod(radius: float, bottom: float, top: float, at: Point = (0, 0)) -> Part:
    return slab(Pos(*at) * Circle(radius), bottom, top)


def between(left: float, right: float, front: float, back: float) -> Sketch:
    return Pos((left + right) / 2, (front + back) / 2) * Rectangle(abs(right - left), abs(back - front))


def polygon(*corners: Point) -> Sketch:
    """Anticlockwise, whichever way the corners were given, so that it joins other outlines."""
    twice_area = sum(
        ax * by - bx * ay for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True)
    )
    return Polygon(*(corners if twice_area > 0 else corners[::-1]), align=None)


# A screw's seat is where its head bears, with z pointing at the screwdriver.


def passages(fit: Fit, seats: list[Location], sunk_by: float = 0) -> list[Part]:
    """To cut from the part that the screws hold down."""
    hole = rod(SCREW.size / 2 + fit.running, -SCREW.length, 0)
    if sunk_by:
        hole += rod(SCREW.head / 2 + fit.running, 0, sunk_by)
    return [seat * hole for seat in seats]


def pilots(fit: Fit, seats: list[Location], screw: Screw = SCREW) -> list[Part]:
    """To cut from the part that the screws bite into."""
    return [seat * rod(fit.pilot * screw.size / 2, -screw.length - 0.2, 0) for seat in seats]
