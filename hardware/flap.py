"""The flap box: a stick on an upright servo swings a card through a doorway and knocks its flap down."""

from dataclasses import dataclass

from shapely import Polygon, box
from shapely.affinity import rotate

from .bought import LAMP
from .design import Design
from .motion import SIDE
from .shapes import Point, circle, rectangle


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
