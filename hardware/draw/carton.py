"""The flap box's printed front, in the style of the stage."""

from shapely import Polygon, box
from shapely.affinity import scale

from ..flap import Flap
from ..shapes import circle, single
from . import faces
from .canvas import GREY, INK, WHITE, Drawing, Text, area, line, place

CARTON_HEIGHT = 100  # at least. The pediment stands above it.
PEDIMENT_HEIGHT = 40
DARK_GOLD = "#d9961a"


def front_and_flap(flap: Flap, door: int) -> Drawing:
    beside = flap.pitch / 2 + flap.doorway_width / 2 + flap.overlap + 2
    return [*_front(flap), *place(_flap(flap, door), (beside, 0))]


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
    flutes = [side * (half - inset) for side in (-1, 1) for inset in (1.5, 3, 4.5)]
    step = flap.sill - flap.overlap
    return [
        area(box(-half, 0, half, eaves), faces.WALLS),
        area(box(-half, 0, half, step - 4), faces.CONSOLE),
        *(line((x, step), (x, eaves), stroke=faces.CONSOLE) for x in flutes),
        area(pediment, faces.GOLD),
        *faces.rays(pediment.buffer(-3, join_style="mitre"), sun, DARK_GOLD, 16),
        area(circle(15, sun), faces.CREAM),
        area(box(-jamb, flap.sill, jamb, flap.lintel), WHITE),
        Text((0, flap.sill + 27), "Cut this out, and the carton behind it.", colour=GREY),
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
        Text((0, bottom - 5), "Tape it over the doorway, by this edge only.", colour=INK),
    ]
