"""The printed faces of the discs and shutters, with the web page's goat and car."""

from functools import cache
from importlib import resources

import svgelements

from .. import bay, motion
from ..design import Design
from ..lettering import flatten
from ..shapes import circle
from .canvas import WHITE, Drawing, Shape, Text, area, dashed, place

ART_SIZE = 100  # the artwork stays inside the circle that fills its square
DISC = "#fff8e1"
SHUTTER = "#bfe0f5"


@cache
def _artwork(prize: str) -> tuple[Shape, ...]:
    with (resources.files("montybox") / "art" / f"{prize}.svg").open("rb") as file:
        elements = list(svgelements.SVG.parse(file).elements())
    middle = ART_SIZE / 2
    return tuple(
        Shape(
            tuple(
                tuple((x - middle, middle - y) for x, y in path)
                for path in flatten(svgelements.Path(element))
            ),
            closed=element.fill.value is not None,
            stroke=element.stroke.hexrgb,
            fill=element.fill.hexrgb,
            width=element.stroke_width,
        )
        for element in elements
        if isinstance(element, svgelements.Shape)
    )


def artwork(prize: str, diameter: float) -> Drawing:
    return place(_artwork(prize), scale=diameter / ART_SIZE)


def disc(design: Design) -> Drawing:
    """At rest. Each picture leans, so that it stands upright when it reaches the window."""
    door = design.door
    drawing: Drawing = [area(bay.disc(design).profile, DISC)]
    for prize in motion.PRIZES:
        centre = motion.picture_centre(door, prize, 0)
        drawing += place(artwork(prize, door.picture), centre, turn=-motion.SIDE[prize] * door.turn)
    return drawing


def shutter(design: Design, number: int, with_washer: bool = True) -> Drawing:
    door = design.door
    seat = dashed(area(circle(door.washer, bay.washer_centre(door))))
    return [
        area(bay.shutter(design).profile, SHUTTER),
        Text((0, 3 - door.window_drop), str(number), 24, bold=True),
        area(bay.washer(design).profile, WHITE) if with_washer else seat,
    ]
