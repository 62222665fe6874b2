"""Solids seen from the front, above and to the right. Faces towards the viewer keep their true shape."""

from ..shapes import Path, Point, rings
from ..solids import Solid, Vector, Y, across
from .canvas import BLUE, INK, Drawing, Shape

SPREAD = 0.45  # how far right a millimetre of depth is drawn
RISE = 0.38
EDGE = "#7a5c36"


def project(point: Vector, rise: float = RISE) -> Point:
    x, y, z = point
    return (x + SPREAD * y, z + rise * y)


def solid(part: Solid, fill: str, rise: float = RISE) -> Drawing:
    near, far = part.span if part.axis == Y else part.span[::-1]

    def on_face(path: Path, level: float) -> Path:
        places = [dict(zip((*across(part.axis), part.axis), (*point, level), strict=True)) for point in path]
        return tuple(project((at[0], at[1], at[2]), rise) for at in places)

    outlines = rings(part.profile)
    face, hidden = (tuple(on_face(ring, level) for ring in outlines) for level in (near, far))
    around = list(zip(face[-1], hidden[-1], strict=True))
    drawing: Drawing = [Shape(hidden, fill=EDGE, stroke=EDGE)]
    for (a, b), (d, c) in zip(around, around[1:] + around[:1], strict=True):
        drawing.append(Shape(((a, b, c, d),), fill=EDGE, stroke=EDGE))
    drawing.append(Shape(face, fill=fill, stroke=INK, width=0.4))
    if part.marks:
        drawing.append(Shape(tuple(on_face(mark, near) for mark in part.marks), False, BLUE, None, 0.6))
    return drawing
