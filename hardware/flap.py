"""The flap box: a stick on an upright servo swings a card through a doorway and knocks its flap down."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import shapely
from shapely import Polygon, box
from shapely.affinity import rotate

from . import motion
from .bought import BREADBOARD_SIZE, LAMP, SHORT_JUMPER, SPARE_WIRE
from .design import Design
from .motion import PRIZES, SIDE
from .shapes import Point, circle, rectangle

LEAST_CARD = 7.5  # between two cuts in a carton
LEAST_PUSH = 15  # past the wall, to tip a flap over


@dataclass(frozen=True)
class Flap:
    """Plans are seen from above, with the shaft at the origin and the wall towards -y."""

    pitch: float = 130
    setback: float = 35  # from the wall to the shaft
    carton_depth: float = 200  # at most
    stick: float = 110
    card: float = 40
    card_base: float = 34  # a servo standing on the floor, with its horn and the stick
    doorway_width: float = 106
    sill: float = 25
    lintel: float = 82
    overlap: float = 6  # of the flap, all round the doorway
    panel: Point = (230, 120)  # for the buttons, on a second box

    def buttons(self) -> dict[str, Point]:
        """From the middle of the panel."""
        doors = {str(number): ((number - 2) * self.panel[0] / 3, 16.0) for number in (1, 2, 3)}
        return doors | {"STICK": (-self.panel[0] / 4, -30), "SWITCH": (self.panel[0] / 4, -30)}

    def panel_holes(self, design: Design) -> list[Polygon]:
        lamps = [circle(LAMP, (x, y + 30)) for name, (x, y) in self.buttons().items() if name.isdigit()]
        buttons = [circle(design.button.hole, at) for at in self.buttons().values()]
        return [*buttons, *lamps, rectangle(*design.display.window, (0, -30))]

    def card_plan(self, prize: str, angle: float) -> Polygon:
        return rotate(rectangle(1, self.card, (-SIDE[prize] * self.stick / 2, 0)), angle, (0, 0))

    def stick_plan(self, angle: float) -> Polygon:
        return rotate(rectangle(self.stick, 10), angle, (0, 0))

    def wall_plan(self) -> list[Polygon]:
        jamb, end = self.doorway_width / 2, self.pitch / 2
        return [box(side * jamb, -self.setback - 3, side * end, -self.setback) for side in (-1, 1)]

    def faults(self, design: Design) -> Iterator[str]:
        reach = int(motion.furthest_angle(design.servo) + design.tolerance.angle) + 1
        cards = [self.card_plan(prize, angle) for prize in PRIZES for angle in range(-reach, reach + 1)]
        fits = self.sill < self.card_base < self.lintel - self.card
        if not fits or any(card.intersects(wall) for card in cards for wall in self.wall_plan()):
            yield "a card hits the doorway"
        if max(shapely.Point(0, 0).hausdorff_distance(card) for card in cards) > self.pitch / 2:
            yield "neighbouring cards can meet"
        if any(self.card_plan(prize, 0).bounds[1] < -self.setback for prize in PRIZES):
            yield "a card holds the flap open"
        short = design.module.turn - design.tolerance.angle
        if any(
            self.card_plan(prize, SIDE[prize] * short).bounds[1] > -self.setback - LEAST_PUSH
            for prize in PRIZES
        ):
            yield "a card does not push the flap over"
        # From an outer servo, along the floor and through the back wall, to the breadboard behind its middle.
        route = math.hypot(self.pitch, self.carton_depth - self.setback) + BREADBOARD_SIZE[1]
        if route + SPARE_WIRE > design.servo.lead + SHORT_JUMPER:
            yield "the servo's wires are too short"
        cuts = [rectangle(*self.panel).exterior, *self.panel_holes(design)]
        if any(a.distance(b) < LEAST_CARD for a, b in combinations(cuts, 2)):
            yield "the buttons are crowded on their panel"
