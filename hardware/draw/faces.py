"""What is printed on paper for the stage: the prizes, with the web page's goat and car, and the labels."""

from functools import cache
from importlib import resources

import svgelements
from shapely import Polygon, box

from montybox import languages
from montybox.views import style
from montybox_fw.games import rules

from ..design import ModuleSizes
from ..shapes import Path, Point, circle, pieces, polar, rounded, single
from .canvas import GREY, INK, WHITE, Drawing, Shape, Text, area, dashed, place

# The stage's colours, for its pictures and for the carton's front.
WALLS = "#e6c48e"
DOORS = "#c8322b"
GOLD = "#f2b632"
CONSOLE = "#7a5a42"
CREAM = "#fff8e1"
GROUNDS = {rules.GOAT: ("#cfe9b8", "#e4f4d5"), rules.CAR: ("#ffd84d", "#ffeea3")}
CHOICES = (style.STICK, style.SWITCH)
ART_SIZE = 100  # the artwork stays inside the circle that fills its square
CURVE_STEPS = 8
LABEL_CORNER = 4


def artwork(prize: str, diameter: float) -> Drawing:
    return place(_artwork(prize), scale=diameter / ART_SIZE)


def rays(within: Polygon, centre: Point, colour: str, count: int = 12) -> Drawing:
    step = 360 / count
    wedges = (
        Polygon([centre, polar(500, step * (ray - 0.25), centre), polar(500, step * (ray + 0.25), centre)])
        for ray in range(count)
    )
    return [area(piece, colour, None) for wedge in wedges for piece in pieces(wedge & within)]


def prize_centre(module: ModuleSizes) -> Point:
    """On its card, from the middle of the foot. It is low, since players look down under the roof."""
    return (0, module.prize / 2 + 1)


def card(module: ModuleSizes, prize: str | None) -> Drawing:
    """With no prize, it is blank for one's own."""
    (width, height), (tab, tab_height) = module.card, module.card_tab
    face, centre = box(-width / 2, 0, width / 2, height), prize_centre(module)
    outline = area(single(face | box(-tab / 2, -tab_height, tab / 2, 0)), stroke=GREY, width=0.2)
    if prize is None:
        return [dashed(area(circle(module.prize, centre))), outline]
    ground, light = GROUNDS[prize]
    return [
        area(face, ground, None),
        *rays(face, centre, light),
        *place(artwork(prize, module.prize), centre),
        outline,
    ]


def number(door: int, diameter: float) -> Drawing:
    size = 0.8 * diameter
    return [area(circle(diameter), CREAM, GREY, 0.2), Text((0, -0.35 * size), str(door), size, bold=True)]


def label(word: str, colour: str, size: Point) -> Drawing:
    width, height = size
    letters = min(0.6 * height, 1.5 * width / len(word))
    return [
        area(rounded(width, height, LABEL_CORNER), colour, INK, 0.2),
        Text((0, -0.35 * letters), word, letters, colour=WHITE, bold=True),
    ]


def choice_labels(size: Point, code: str = "en") -> list[Drawing]:
    """For Stick and for Switch, in the page's words and colours."""
    with languages.speaking(languages.named(code)):
        return [label(str(look.name), look.colour, size) for look in CHOICES]


@cache
def _artwork(prize: str) -> tuple[Shape, ...]:
    with (resources.files("montybox.views") / "art" / f"{prize}.svg").open("rb") as file:
        elements = list(svgelements.SVG.parse(file).elements())
    middle = ART_SIZE / 2
    return tuple(
        Shape(
            tuple(
                tuple((x - middle, middle - y) for x, y in path)
                for path in _flatten(svgelements.Path(element))
            ),
            closed=element.fill.value is not None,
            stroke=element.stroke.hexrgb,
            fill=element.fill.hexrgb,
            width=element.stroke_width,
        )
        for element in elements
        if isinstance(element, svgelements.Shape)
    )


def _flatten(path: svgelements.Path) -> list[Path]:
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
