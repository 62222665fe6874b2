"""The flap box's printed front, in the style of the stage."""

from shapely import Polygon, box
from shapely.affinity import scale

from montybox_fw.games import rules

from ..flap import Flap
from ..shapes import circle, polar, rectangle, single
from . import faces
from .canvas import GREY, INK, WHITE, Drawing, Text, area, line, place

CARTON_HEIGHT = 100  # at least. The pediment stands above it.
PEDIMENT_HEIGHT = 40
DARK_GOLD = "#d9961a"


def front_and_flap(flap: Flap, door: int) -> Drawing:
    beside = flap.pitch / 2 + flap.doorway_width / 2 + flap.overlap + 2
    return [
        *_front(flap),
        Text((0, flap.sill + 27), "Cut this out, and the carton behind it.", colour=GREY),
        *place(_flap(flap, door), (beside, 0)),
        Text((beside, flap.sill - flap.overlap - 5), "Tape it over the doorway, by this edge only."),
    ]


def finished(flap: Flap) -> Drawing:
    """From the front, with the middle flap knocked down."""
    jamb, half, hinge = (
        flap.doorway_width / 2,
        flap.doorway_width / 2 + flap.overlap,
        flap.sill - flap.overlap,
    )
    fallen = Polygon([(-half, hinge), (-half - 8, -22), (half + 8, -22), (half, hinge)])
    goat = [
        area(rectangle(flap.card, flap.card), faces.GROUNDS[rules.GOAT][0]),
        *faces.artwork(rules.GOAT, flap.card - 2),
    ]
    open_door = [
        area(box(-jamb, flap.sill, jamb, flap.lintel), INK),
        *place(goat, (0, flap.card_base + flap.card / 2)),
        area(fallen, faces.CREAM),
    ]
    bays = [[*_front(flap), *over] for over in (_flap(flap, 1), open_door, _flap(flap, 3))]
    return [
        item for place_in_row, bay in enumerate(bays) for item in place(bay, (place_in_row * flap.pitch, 0))
    ]


def _front(flap: Flap) -> Drawing:
    half, jamb, eaves = flap.pitch / 2, flap.doorway_width / 2, flap.lintel + flap.overlap + 3
    arch = Polygon(
        [
            (x, y + CARTON_HEIGHT)
            for x, y in scale(circle(100), (half - 8) / 50, PEDIMENT_HEIGHT / 50).exterior.coords
        ]
    )
    pediment = single(
        (arch & box(-half, CARTON_HEIGHT, half, 2 * CARTON_HEIGHT)) | box(-half, eaves, half, CARTON_HEIGHT)
    )
    sun = (0, CARTON_HEIGHT + 4)
    star = Polygon([polar(4.5 if point % 2 else 11, 90 + 36 * point, sun) for point in range(10)])
    flutes = [side * (half - inset) for side in (-1, 1) for inset in (1.5, 3, 4.5)]
    step = flap.sill - flap.overlap
    return [
        area(box(-half, 0, half, eaves), faces.WALLS),
        area(box(-half, 0, half, step - 4), faces.CONSOLE),
        *(line((x, step), (x, eaves), stroke=faces.CONSOLE) for x in flutes),
        area(pediment, faces.GOLD),
        *faces.rays(pediment.buffer(-3, join_style="mitre"), sun, DARK_GOLD, 16),
        area(star, faces.CREAM),
        area(box(-jamb, flap.sill, jamb, flap.lintel), WHITE),
    ]


def _flap(flap: Flap, door: int) -> Drawing:
    half = flap.doorway_width / 2 + flap.overlap
    bottom, top = flap.sill - flap.overlap, flap.lintel + flap.overlap
    panels = [box(side * 27, bottom + 10, side * (half - 10), top - 10) for side in (-1, 1)]
    return [
        area(box(-half, bottom, half, top), faces.DOORS),
        *(
            area(panel, stroke=faces.GOLD, width=1)
            for panel in (box(5 - half, bottom + 5, half - 5, top - 5), *panels)
        ),
        *place(faces.number(door, 44), (0, (bottom + top) / 2)),
    ]
