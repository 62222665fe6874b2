"""Pages to print at true size. Every paper gets the same tiles, so pages of A4 and Letter can be mixed."""

import math
from dataclasses import dataclass
from itertools import product

from shapely import Polygon, box

from .. import bay, case, motion
from ..design import Design
from ..flap import Flap
from ..shapes import Point, circle, rectangle
from ..solids import Solid
from . import faces
from .canvas import BLUE, GREY, WHITE, Drawing, Shape, Text, area, bounds, dashed, line, place

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
TILE = (250, 164)
RULER = 100
OFF_SEAM = 7  # keeps the middle bay's small holes on one page
SKY = 60  # wider than any paper's margin around the tile


@dataclass(frozen=True)
class Template:
    title: str
    note: str
    drawing: Drawing


def pictures(design: Design) -> list[Template]:
    door = design.door
    templates = []
    for number in (1, 2, 3):
        disc: Drawing = [*faces.disc(design), Text((0, door.thread_hole - 8), "thread", 3, colour=GREY)]
        pane: Drawing = [
            area(bay.pane(design).profile),
            Text((0, -door.window_drop), "clear sheet", colour=GREY),
        ]
        drawing = [
            *place(disc, (-door.disc / 2 - 8, -door.window_drop)),
            *place(faces.shutter(design, number, with_washer=False), (door.shutter_width / 2, 40)),
            *place(pane, (door.shutter_width / 2, -40)),
        ]
        note = f"Glue the disc and the shutter to {door.card:g} mm card, cut them out and pierce the holes."
        templates.append(Template(f"Door {number}: disc, shutter and pane", note, drawing))
    return templates


def card_box(design: Design) -> list[Template]:
    walls = case.walls(design)
    del walls["right side"]
    names = {"left side": "Side: cut 2"}
    note = "Cut the solid lines; only mark the dashed ones. Pierce the small holes."
    templates = [
        Template(names.get(name, name.capitalize() + ": cut 1"), note, _outline(wall))
        for name, wall in walls.items()
    ]
    step = design.door.channel / 2 + design.door.rail + 10
    channel = [*place(_outline(bay.rails(design)), (-step, 0)), *place(_outline(bay.lips(design)), (step, 0))]
    return [
        *templates,
        Template("Rails (tall) and lips (short): cut 3 of each", note, channel),
        Template("Servo plate: cut 3", note, place(_outline(bay.plate(design)), turn=90)),
    ]


def flaps(flap: Flap) -> list[Template]:
    cards: Drawing = []
    for column, (row, prize) in product(range(3), enumerate(motion.PRIZES)):
        foot = dashed(line((-flap.card / 2, -flap.card / 2), (flap.card / 2, -flap.card / 2)), BLUE)
        card: Drawing = [
            area(rectangle(flap.card, flap.card + 10, (0, -5))),
            foot,
            *faces.artwork(prize, flap.card - 2),
        ]
        cards += place(card, (column * (flap.card + 10), row * (flap.card + 20)))

    jamb, over = flap.doorway_width / 2, flap.overlap
    doorway: Drawing = [
        area(box(-jamb, flap.sill, jamb, flap.lintel)),
        Text((0, flap.sill + 25), "doorway: cut 3 in the carton"),
        line((-jamb, 0), (jamb, 0), stroke=BLUE),
        Text((0, 2), "level with the carton's floor", colour=BLUE),
    ]
    cover: Drawing = [
        area(box(-jamb - over, flap.sill - over, jamb + over, flap.lintel + over)),
        Text((0, flap.sill + 25), "flap: cut 3 from cereal box"),
        Text((0, flap.sill - over + 2), "tape along this edge", colour=BLUE),
    ]
    both = [*doorway, *place(cover, (2 * jamb + over + 10, 0))]
    return [
        Template(
            "Flap build: cards",
            "Glue to thin card and cut out. Fold each foot back on the dashed line.",
            cards,
        ),
        Template(
            "Flap build: doorway and flap", f"Doorways are {flap.pitch:g} mm apart, centre to centre.", both
        ),
    ]


def pages(templates: list[Template], paper: Point) -> list[Drawing]:
    corner = ((paper[0] - TILE[0]) / 2, (paper[1] - TILE[1]) / 2)
    return [place(page, corner) for template in templates for page in _tiles(template)]


def _outline(part: Solid) -> Drawing:
    drawing: Drawing = [area(part.profile, width=0.4)]
    if part.marks:
        drawing.append(Shape(part.marks, False, BLUE, width=0.2, dashed=True))
    for hole in map(Polygon, part.profile.interiors):
        left, bottom, right, top = hole.bounds
        if right - left < 6:  # too small for a knife
            drawing.append(area(circle(0.5, ((left + right) / 2, (bottom + top) / 2)), BLUE, None))
    return drawing


def _tiles(template: Template) -> list[Drawing]:
    width, height = TILE
    left, bottom, right, top = bounds(template.drawing)
    columns, rows = math.ceil((right - left) / width), math.ceil((top - bottom) / height)
    shift = OFF_SEAM if columns > 1 else 0
    poster = place(
        template.drawing, ((columns * width - left - right) / 2 + shift, (rows * height - bottom - top) / 2)
    )
    tiles = []
    for row, column in product(range(rows), range(columns)):
        tile = place(poster, (-column * width, (row + 1 - rows) * height))
        title, note = template.title, template.note
        if rows * columns > 1:
            tile += _frame()
            title += f"  (row {row + 1} of {rows}, column {column + 1} of {columns})"
            note += " Trim to the grey frame and tape edge to edge, so that the diamonds close."
        heading = [
            Text((0, height + 8), title, 5, "start", bold=True),
            Text((0, height + 3), note, 3.2, "start"),
        ]
        tiles.append([*tile, *heading, *_rulers()])
    return tiles


def _frame() -> Drawing:
    """Half-diamonds on each edge, and white over whatever belongs to the next page."""
    width, height = TILE
    tile = box(0, 0, width, height)
    centres: list[Point] = [(width * i / 4, y) for i in (1, 3) for y in (0, height)]
    centres += [(x, height * i / 4) for i in (1, 3) for x in (0, width)]
    diamond = Polygon([(4, 0), (0, 4), (-4, 0), (0, -4)])
    beyond = Polygon(box(-SKY, -SKY, width + SKY, height + SKY).exterior, [tile.exterior])
    return [
        *(item for centre in centres for item in place([area(diamond, None, GREY, 0.2)], centre)),
        area(beyond, WHITE, None),
        area(tile, None, GREY, 0.2),
    ]


def _rulers() -> Drawing:
    """Two, since a printer can shrink one way only."""
    ticks = (line((x, -1), (x, 1)) for x in range(0, RULER + 1, 10))
    ruler: Drawing = [line((0, 0), (RULER, 0)), *ticks]
    check = f"Print at 100% (actual size). Both rulers must measure {RULER} mm."
    return [
        *place(ruler, (0, -7)),
        *place(ruler, (-5, 0), turn=90),
        Text((RULER + 5, -8), check, 3.2, "start"),
    ]
