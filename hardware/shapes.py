"""Flat shapes. Curves are polygons made here, since a library may move its points between releases."""

import math
from functools import lru_cache

from shapely import MultiPoint, Polygon, box, get_parts
from shapely.geometry.base import BaseGeometry

from .faults import DesignFault

Point = tuple[float, float]
Path = tuple[Point, ...]
EPSILON = 1e-6


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    angle = math.radians(degrees)
    return (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))


@lru_cache(maxsize=1024)
def circle(diameter: float, centre: Point = (0, 0)) -> Polygon:
    sides = next(sides for under, sides in ((10, 24), (40, 48), (math.inf, 96)) if diameter < under)
    return Polygon([polar(diameter / 2, 360 * i / sides, centre) for i in range(sides)])


def rectangle(width: float, height: float, centre: Point = (0, 0)) -> Polygon:
    x, y = centre
    return box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def hull(*shapes: Polygon) -> Polygon:
    return single(MultiPoint([point for shape in shapes for point in shape.exterior.coords]).convex_hull)


@lru_cache(maxsize=1024)
def rounded(width: float, height: float, radius: float, centre: Point = (0, 0)) -> Polygon:
    corners = rectangle(width - 2 * radius, height - 2 * radius, centre).exterior.coords
    return hull(*(circle(2 * radius, (x, y)) for x, y in corners))


def single(shape: BaseGeometry) -> Polygon:
    if not isinstance(shape, Polygon) or shape.is_empty:
        raise DesignFault("a part falls into pieces")
    return shape


def pieces(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in get_parts(shape) if isinstance(part, Polygon) and part.area > EPSILON]


def rings(shape: Polygon) -> list[Path]:
    """The holes and then the outline, in a form that does not depend on how the shape was computed."""
    holes = sorted(_tidy([(x, y) for x, y in ring.coords[:-1]]) for ring in shape.interiors)
    return [*holes, _tidy([(x, y) for x, y in shape.exterior.coords[:-1]])]


def _tidy(points: list[Point]) -> Path:
    """Corners only, anticlockwise, from the lowest of the leftmost."""
    points = list(dict.fromkeys((round(x, 6), round(y, 6)) for x, y in points))
    if not Polygon(points).exterior.is_ccw:
        points.reverse()
    corners = [
        (x, y)
        for (ax, ay), (x, y), (bx, by) in zip(
            points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True
        )
        if abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) > 1e-5 * math.dist((ax, ay), (bx, by))
    ]
    first = corners.index(min(corners))
    return tuple(corners[first:] + corners[:first])
