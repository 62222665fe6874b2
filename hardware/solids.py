"""Every part is a flat shape with a thickness, square to the axes, which makes collisions exact."""

from dataclasses import dataclass, replace
from functools import cached_property

from shapely import Polygon, box
from shapely.affinity import translate

from .shapes import EPSILON, Path, pieces, single

X, Y, Z = range(3)
Span = tuple[float, float]
Vector = tuple[float, float, float]
Block = tuple[Span, ...]  # a span on each axis


def across(axis: int) -> tuple[int, int]:
    """The axes of a profile that lies across this one."""
    return ((Y, Z), (X, Z), (X, Y))[axis]


def footprint(block: Block, axis: int) -> Polygon:
    (left, right), (low, high) = (block[other] for other in across(axis))
    return box(left, low, right, high)


@dataclass(frozen=True)
class Solid:
    name: str
    axis: int
    span: Span
    profile: Polygon
    marks: tuple[Path, ...] = ()  # scored on the face, not cut

    @cached_property
    def block(self) -> Block:
        left, low, right, high = self.profile.bounds
        spans = [(left, right), (low, high)]
        spans.insert(self.axis, self.span)
        return tuple(spans)

    def moved(self, by: Vector) -> "Solid":
        right, up = (by[axis] for axis in across(self.axis))
        return replace(
            self,
            span=(self.span[0] + by[self.axis], self.span[1] + by[self.axis]),
            profile=translate(self.profile, right, up),
            marks=tuple(tuple((x + right, y + up) for x, y in mark) for mark in self.marks),
        )

    def without(self, *holes: Polygon) -> "Solid":
        profile = self.profile
        for hole in holes:
            profile = single(profile - hole)
        return replace(self, profile=profile)


def shared_block(a: Solid, b: Solid) -> Block | None:
    spans = tuple((max(p[0], q[0]), min(p[1], q[1])) for p, q in zip(a.block, b.block, strict=True))
    return spans if all(high - low > EPSILON for low, high in spans) else None


def collide(a: Solid, b: Solid) -> bool:
    """Whether they share any volume. Touching is not colliding."""
    block = shared_block(a, b)
    if block is None:
        return False
    if a.axis == b.axis:
        return bool(pieces(a.profile & b.profile))
    common = X + Y + Z - a.axis - b.axis
    return any(
        min(p[1], q[1]) - max(p[0], q[0]) > EPSILON
        for p in _filled(a, block, common)
        for q in _filled(b, block, common)
    )


def _filled(solid: Solid, block: Block, axis: int) -> list[Span]:
    """The stretches along an axis in which the solid has something inside the block."""
    index = across(solid.axis).index(axis)
    inside = pieces(solid.profile & footprint(block, solid.axis))
    return [(piece.bounds[index], piece.bounds[index + 2]) for piece in inside]
