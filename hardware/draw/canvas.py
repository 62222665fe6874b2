"""A drawing is a list of shapes and texts, in millimetres with y upwards."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from shapely import Polygon

from ..shapes import Path, Point, circle, polar, rings

INK = "#33261c"
GREY = "#8a8a8a"
WHITE = "#ffffff"
RED = "#c62828"
BLUE = "#1565c0"
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Shape:
    paths: tuple[Path, ...]
    closed: bool = True
    stroke: str | None = INK
    fill: str | None = None
    width: float = 0.3
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    at: Point
    words: str
    size: float = 4
    anchor: Anchor = "middle"
    colour: str = INK
    bold: bool = False


Drawing = list[Shape | Text]


def area(polygon: Polygon, fill: str | None = None, stroke: str | None = INK, width: float = 0.3) -> Shape:
    return Shape(tuple(rings(polygon)), True, stroke, fill, width)


def line(*points: Point, stroke: str = INK, width: float = 0.3) -> Shape:
    return Shape((points,), False, stroke, None, width)


def dashed(shape: Shape, stroke: str = GREY) -> Shape:
    return replace(shape, dashed=True, stroke=stroke, fill=None)


def label(words: str, at: Point, target: Point, size: float) -> Drawing:
    """Words that start or end at a point, with a leader to what they name."""
    side = 1 if at[0] >= target[0] else -1
    return [
        line(at, target, stroke=BLUE, width=size / 14),
        area(circle(size / 3, target), BLUE, None),
        Text((at[0] + side * size / 3, at[1] - size / 3), words, size, "start" if side > 0 else "end"),
    ]


def place(drawing: Iterable[Shape | Text], at: Point = (0, 0), scale: float = 1, turn: float = 0) -> Drawing:
    """Scaled and turned about the origin, then moved. Text stays upright."""
    cos, sin = polar(scale, turn)

    def moved(point: Point) -> Point:
        return (at[0] + point[0] * cos - point[1] * sin, at[1] + point[0] * sin + point[1] * cos)

    return [
        replace(item, at=moved(item.at), size=item.size * scale)
        if isinstance(item, Text)
        else replace(
            item, paths=tuple(tuple(map(moved, path)) for path in item.paths), width=item.width * scale
        )
        for item in drawing
    ]


def bounds(drawing: Drawing) -> tuple[float, float, float, float]:
    """Left, bottom, right and top, in whole millimetres. The width of text is a generous guess."""
    points: list[Point] = []
    for item in drawing:
        if isinstance(item, Text):
            length = 0.56 * item.size * len(item.words)
            left = item.at[0] - length * ("start", "middle", "end").index(item.anchor) / 2
            points += [(left, item.at[1] - item.size / 4), (left + length, item.at[1] + item.size)]
        else:
            points += [point for path in item.paths for point in path]
    xs, ys = ([round(point[axis], 6) for point in points] for axis in (0, 1))
    return (math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys)))
