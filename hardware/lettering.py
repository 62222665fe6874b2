"""Single-stroke letters for scoring, so that a cut file needs no font."""

from dataclasses import replace
from itertools import product

import svgelements
from shapely import MultiLineString, prepare

from .shapes import Path, Point, rectangle
from .solids import Solid

CURVE_STEPS = 8
# On a grid 6 wide and 10 high, with y downwards.
GLYPHS = {
    " ": "",
    ",": "M3.2 9L2.2 11.3",
    ".": "M3 9.4V10",
    "1": "M1 2L3 0V10M1 10H5",
    "2": "M0 2.5C0 -1 6 -1 6 2.7C6 5 2 7 0 10H6",
    "3": "M0 1.5C2 -1 5.6 0 5.6 2.4Q5.6 4.7 2.5 4.7Q6 4.7 6 7.3C6 10.3 1.6 11 0 8.4",
    "?": "M0.4 2.4C0.4 -0.8 5.6 -0.8 5.6 2.4C5.6 4.6 3 4.6 3 6.9M3 9.7V9.8",
    "A": "M0 10L3 0L6 10M1 6.7H5",
    "B": "M0 4.7H3Q5.6 4.7 5.6 2.4Q5.6 0 3 0H0V10H3.2Q6 10 6 7.3Q6 4.7 3 4.7",
    "C": "M6 1.5C4 -1.3 0 0 0 5C0 10 4 11.3 6 8.5",
    "D": "M0 0V10H2Q6 10 6 5Q6 0 2 0H0",
    "E": "M6 0H0V10H6M0 5H4.5",
    "F": "M6 0H0V10M0 5H4.5",
    "G": "M6 1.5C4 -1.3 0 0 0 5C0 10.5 4 11 6 8.7V5.5H3.3",
    "H": "M0 0V10M6 0V10M0 5H6",
    "I": "M3 0V10M1 0H5M1 10H5",
    "K": "M0 0V10M6 0L0 6M2 4L6 10",
    "L": "M0 0V10H6",
    "M": "M-0.4 10V0L3 7L6.4 0V10",
    "N": "M0 10V0L6 10V0",
    "O": "M3 0Q-0.2 0 -0.2 5Q-0.2 10 3 10Q6.2 10 6.2 5Q6.2 0 3 0",
    "P": "M0 10V0H3Q6 0 6 2.8Q6 5.6 3 5.6H0",
    "R": "M0 10V0H3Q6 0 6 2.7Q6 5.4 3 5.4H0M3 5.4L6 10",
    "S": "M5.7 1.5C4 -1 0.3 0 0.3 2.5C0.3 5.5 6 4.3 6 7.4C6 10.3 1.6 11 0 8.4",
    "T": "M0 0H6M3 0V10",
    "U": "M0 0V6.5Q0 10 3 10Q6 10 6 6.5V0",
    "V": "M0 0L3 10L6 0",
    "W": "M-0.8 0L1.1 10L3 3L4.9 10L6.8 0",
    "Y": "M0 0L3 5.3L6 0M3 5.3V10",
}
PITCH = 8.5
NAME_HEIGHT = 4


def flatten(path: svgelements.Path) -> list[Path]:
    """An SVG path as straight strokes."""
    strokes: list[list[Point]] = []
    for segment in path:
        if isinstance(segment, svgelements.Move):
            strokes.append([(segment.end.x, segment.end.y)])
        else:
            steps = 1 if isinstance(segment, svgelements.Linear) else CURVE_STEPS
            points = (segment.point((step + 1) / steps) for step in range(steps))
            strokes[-1] += [(float(point.x), float(point.y)) for point in points]
    return [tuple(stroke) for stroke in strokes]


def lettering(word: str, height: float, centre: Point) -> list[Path]:
    scale = height / 10
    return [
        tuple(
            (centre[0] + (x - 3 + (place - (len(word) - 1) / 2) * PITCH) * scale, centre[1] + (5 - y) * scale)
            for x, y in stroke
        )
        for place, letter in enumerate(word)
        for stroke in flatten(svgelements.Path(GLYPHS[letter]))
    ]


def named(part: Solid) -> Solid:
    """With its name scored in the first clear place, from the bottom left."""
    width = len(part.name) * PITCH * NAME_HEIGHT / 10
    free = part.profile - MultiLineString(part.marks).buffer(1)
    prepare(free)
    left, bottom, right, top = map(round, part.profile.bounds)
    for y, x in product(range(bottom, top, 3), range(left, right, 3)):
        if free.contains(rectangle(width + 6, NAME_HEIGHT + 6, (x, y))):
            return replace(part, marks=(*part.marks, *lettering(part.name.upper(), NAME_HEIGHT, (x, y))))
    raise ValueError(f"the {part.name} has no room for its name")
