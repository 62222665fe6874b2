"""How the servo opens the door, seen from above. A point is a complex number, with the shaft at 0.

A crank under the turntable pulls a link, and the link pulls a lever on the door's hinge. At rest the crank
points at the lever, so a turn either way opens the door. The link is a spring: stops set where the door ends
up, and the link takes up the rest of the travel, or all of it if a hand is in the way.
"""

import cmath
import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from .design import Design
from .faults import DesignFault
from .shapes import single

Points = NDArray[np.complex128]
PIECE = 1.0  # The link is taken as a chain of straight pieces about this long.
EYE_WALL = 1.2


@dataclass(frozen=True)
class BentLink:
    middle_line: Points  # from the lever's post to the crank's
    pull: float  # in N for each N·mm² of the band's bending stiffness. A push is negative.
    most_bending: float  # the greatest change of curvature, per mm


def turned(point: complex, degrees: float) -> complex:
    return point * cmath.rect(1, math.radians(degrees))


def lever_post(design: Design, opening: float) -> complex:
    return complex(*design.module.hinge) + turned(-design.link.lever, -opening)


def crank_post(design: Design, servo_angle: float) -> complex:
    at_rest = lever_post(design, 0)
    return turned(design.link.crank * at_rest / abs(at_rest), servo_angle)


def relaxed_length(design: Design) -> float:
    return abs(lever_post(design, 0) - crank_post(design, 0)) + slack(design) + design.link.squeeze


def bore(design: Design) -> float:
    """The radius of a hole that a pin turns in. The door's pins have eight sides, so that it prints flat."""
    return design.module.pin / 2 / math.cos(math.pi / 8) + design.fit.running


def slack(design: Design) -> float:
    """By how much the link may act longer or shorter: play in its three joints, and a crank off centre."""
    at_the_door, at_the_crank = bore(design) - design.module.pin / 2, design.fit.running
    return 2 * at_the_door + at_the_crank + 3 * design.tolerance.printer + design.tolerance.centre


def opening(design: Design, servo_angle: float, too_long: float = 0) -> float:
    """Where a door that nobody touches comes to rest: where the link is relaxed, or as near as it can get."""
    crank, length = crank_post(design, servo_angle), relaxed_length(design) + too_long
    openings = np.linspace(0, design.module.widest, 421)
    stretch = np.array([abs(lever_post(design, angle) - crank) - length for angle in openings])
    return float(openings[np.argmin(np.maximum(stretch, 0))])


def straight_out(design: Design) -> float:
    """The servo's angle, on the way to the car, at which the door stands at 90° by itself."""
    return min(range(round(design.module.turn)), key=lambda angle: abs(opening(design, angle) - 90))


def relaxed_line(design: Design) -> Points:
    """The middle of the band as it is printed, along the x axis."""
    link, length = design.link, relaxed_length(design)
    crossings = np.linspace(link.shanks[0], length - link.shanks[1], len(link.loops) + 1)
    corners = [0j, complex(crossings[0])]
    for out, (left, right) in zip(link.loops, pairwise(crossings), strict=True):
        corners += [complex(left, out), complex(right, out)]
    corners += [complex(crossings[-1]), complex(length)]

    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        radius = min(abs(before - corner), abs(after - corner), crossings[1] - crossings[0]) / 2
        back, on = (radius * (end - corner) / abs(end - corner) for end in (before, after))
        points += [
            corner + back * (1 - math.sin(a)) + on * (1 - math.cos(a))
            for a in np.linspace(0, math.pi / 2, 12)
        ]
    line = shapely.LineString([(point.real, point.imag) for point in (*points, corners[-1])])
    even = shapely.line_interpolate_point(
        line, np.linspace(0, 1, round(line.length / PIECE)), normalized=True
    )
    return np.asarray(shapely.get_coordinates(even) @ np.array([1, 1j]), np.complex128)


def bent_link(design: Design, servo_angle: float, door_opening: float) -> BentLink:
    """The link between its posts, however far that is from its own length.

    Each joint of the chain bends in proportion to its distance from the line of the force. That moves the
    joints, so the sum is repeated until they settle. A link that would buckle never does settle.
    """
    start, end = lever_post(design, door_opening), crank_post(design, servo_angle)
    pieces = np.diff(relaxed_line(design))
    piece = float(np.abs(pieces).mean())
    bends = np.zeros(len(pieces) - 1)
    for _ in range(500):
        line = np.cumsum(np.append(0, pieces * np.exp(1j * np.cumsum(np.append(0, bends)))))
        span = abs(line[-1])
        line *= span / line[-1]
        arms = line.imag[1:-1]
        load = (abs(end - start) - span + arms @ bends) / (arms @ arms)
        if np.abs(load * arms - bends).max() < 1e-7:
            placed = start + line * (end - start) / abs(end - start)
            return BentLink(placed, float(load) / piece, float(np.abs(bends).max()) / piece)
        bends += (load * arms - bends) / 3
    raise DesignFault("the link buckles")


def outline(design: Design, middle_line: Points) -> shapely.Polygon:
    """The link from above, with an eye at each end."""
    line = shapely.LineString(np.column_stack([middle_line.real, middle_line.imag]))
    band = line.buffer(design.link.thickness / 2, quad_segs=2) | line.boundary.buffer(
        bore(design) + EYE_WALL, quad_segs=8
    )
    return single((band - line.boundary.buffer(bore(design), quad_segs=8)).simplify(0.01))
