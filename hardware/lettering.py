"""Single-stroke letters for scoring, so that a cut file needs no font."""

import svgelements

from .shapes import Path, Point

CURVE_STEPS = 8
# On a grid 6 wide and 10 high, with y downwards.
GLYPHS = {
    "1": "M1 2L3 0V10M1 10H5",
    "2": "M0 2.5C0 -1 6 -1 6 2.7C6 5 2 7 0 10H6",
    "3": "M0 1.5C2 -1 5.6 0 5.6 2.4Q5.6 4.7 2.5 4.7Q6 4.7 6 7.3C6 10.3 1.6 11 0 8.4",
    "C": "M6 1.5C4 -1.3 0 0 0 5C0 10 4 11.3 6 8.5",
    "H": "M0 0V10M6 0V10M0 5H6",
    "I": "M3 0V10M1 0H5M1 10H5",
    "K": "M0 0V10M6 0L0 6M2 4L6 10",
    "S": "M5.7 1.5C4 -1 0.3 0 0.3 2.5C0.3 5.5 6 4.3 6 7.4C6 10.3 1.6 11 0 8.4",
    "T": "M0 0H6M3 0V10",
    "W": "M-0.8 0L1.1 10L3 3L4.9 10L6.8 0",
}
PITCH = 8.5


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
