"""Parts laid out on sheets for a laser, each with its name: red is cut, blue is scored."""

import math

from shapely import Polygon, box
from shapely.affinity import rotate, translate

from ..design import Design
from ..lettering import named
from ..shapes import Point, pieces, rings, single
from ..solids import Solid
from .canvas import Drawing, Shape, place
from .formats import CUT, SCORE

MARGIN = 5
GAP = 2
WIDEST_NOTCH = 30
HAIRLINE = 0.025
Room = tuple[float, float, float, float]  # left, bottom, width, height


def beam_path(profile: Polygon, kerf: float) -> Polygon:
    """Half a kerf out into the waste, so that what is left is the profile."""
    return single(profile.buffer(kerf / 2, join_style="mitre"))


def sheets(design: Design, parts: list[Solid]) -> list[Drawing]:
    """Largest first, each part goes in the first room that fits it, and the rest of that room is split."""
    whole: Room = (MARGIN, MARGIN, design.bed[0] - 2 * MARGIN + GAP, design.bed[1] - 2 * MARGIN + GAP)
    drawings: list[Drawing] = []
    rooms: list[tuple[int, Room]] = []
    for part in sorted(map(named, parts), key=lambda part: math.prod(_size(part)), reverse=True):
        size = _size(part)
        fresh = (len(drawings), whole)
        choices = [(room, turned) for room in [*rooms, fresh] for turned in (False, True)]
        choice = next(
            ((r, turned) for r, turned in choices if _fits(size[:: -1 if turned else 1], r[1])), None
        )
        if choice is None:
            raise ValueError(f"the {part.name} does not fit the laser's bed")
        (sheet, room), turned = choice
        if sheet == len(drawings):
            drawings.append([])
        else:
            rooms.remove((sheet, room))
        rooms += [(sheet, rest) for rest in _split(room, size[:: -1 if turned else 1])]
        left, bottom, _, top = part.profile.bounds
        at = (room[0] + top, room[1] - left) if turned else (room[0] - left, room[1] - bottom)
        drawings[sheet] += place(_strokes(part, design.kerf), at, turn=90 * turned)
        rooms += [
            (sheet, rest) for rest in _hollows(translate(rotate(part.profile, 90 * turned, (0, 0)), *at))
        ]
    return drawings


def _hollows(outline: Polygon) -> list[Room]:
    """The empty corner of an L-shaped part."""
    plain = outline.buffer(WIDEST_NOTCH, join_style="mitre").buffer(GAP - WIDEST_NOTCH, join_style="mitre")
    corners = [
        piece for piece in pieces(box(*outline.bounds) - plain) if piece.area > 0.999 * piece.envelope.area
    ]
    return [
        (left, bottom, right - left + GAP, top - bottom + GAP)
        for left, bottom, right, top in (piece.bounds for piece in corners)
    ]


def _strokes(part: Solid, kerf: float) -> Drawing:
    """The outline comes last, since a part that is cut free may shift."""
    scored = [Shape((mark,), False, SCORE, None, HAIRLINE) for mark in part.marks]
    return [
        *scored,
        *(Shape((ring,), True, CUT, None, HAIRLINE) for ring in rings(beam_path(part.profile, kerf))),
    ]


def _size(part: Solid) -> Point:
    left, bottom, right, top = part.profile.bounds
    return (round(right - left + GAP, 3), round(top - bottom + GAP, 3))


def _fits(size: tuple[float, ...], room: Room) -> bool:
    return size[0] <= room[2] and size[1] <= room[3]


def _split(room: Room, size: tuple[float, ...]) -> list[Room]:
    left, bottom, width, height = room
    return [
        (left + size[0], bottom, width - size[0], size[1]),
        (left, bottom + size[1], width, height - size[1]),
    ]
