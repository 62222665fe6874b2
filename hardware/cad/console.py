"""The console's printed parts. Its halves print upside down, and are wired before the floor goes on."""

import math

from build123d import Circle, Location, Part, Plane, Pos, RectangleRounded, Rot, SlotOverall, offset

from .. import carrier
from ..bought import BUZZER, CLOCK, SCREW
from ..design import Design
from ..shapes import Point
from .fittings import on_the_board
from .module import Module
from .solids import BOSS, WELL, Printed, between, passages, pilots, polygon, rod, slab

CORNER = 4
RIB = 7.4  # how far the ribs and the bosses stand in from the outside
RIB_THICKNESS = 1.6
BOARD_DEPTH = 10  # under the top, so that the board's soldered legs clear those bosses
FLOOR_PAD = 4.4  # A screw's head is sunk in it.
LUG = (14, 18, 3)  # out, wide and thick, for a screw into the table
CABLE_NOTCH = (10, 7.5)  # wide and high, for two cables
CLAMP = 2.4  # the thickness of a part that a screw passes through


class Console:
    def __init__(self, design: Design) -> None:
        self.design, self.sizes, self.fit = design, design.console, design.fit
        self.half = design.width / 2
        self.bottom = -self.sizes.height

    def printed(self) -> list[Printed]:
        left, right = self.halves()
        return [
            Printed("console-left", left, 1, Rot(X=180)),
            Printed("console-right", right, 1, Rot(X=180)),
            Printed("floor", self.floor(), 2, Rot()),
            Printed("joiner", self.joiner(), 1, Rot()),
            Printed("display-bar", self.display_bar(), 1, Rot(X=-45)),
        ]

    # Where screws and bought parts go. A place on a panel is on its outside, with z pointing out.

    def on_the_slope(self, x: float) -> Location:
        return Pos(x, self.sizes.slope / 2, -self.sizes.slope / 2) * Rot(X=45)

    def button_places(self) -> list[Location]:
        """Doors 1 to 3, Stick and Switch."""
        doors = [Pos(x, self.sizes.door_buttons) for x, _ in self.design.shafts]
        return [*doors, *(self.on_the_slope(side * self.sizes.choice_buttons) for side in (-1, 1))]

    def label_places(self) -> list[Location]:
        out = self.sizes.choice_buttons - self.design.button.hole / 2 - 6 - self.sizes.label[0] / 2
        return [self.on_the_slope(side * out) for side in (-1, 1)]

    def board_place(self) -> Location:
        """The middle of the board's bare side. Its parts point down, and its USB socket to the front."""
        return Pos(*self.sizes.board, -BOARD_DEPTH) * Rot(X=180)

    def board_seats(self) -> list[Location]:
        return [self.board_place() * on_the_board(hole) for hole in carrier.HOLES]

    def display_seats(self) -> list[Location]:
        out = self.design.display.board / 2 + BOSS + 0.5
        return [self.on_the_slope(side * out) * Pos(Z=-RIB - CLAMP) * Rot(X=180) for side in (-1, 1)]

    def joiner_seats(self) -> list[Location]:
        return [
            Pos(self.sizes.seam + side * (RIB_THICKNESS + BOSS - 0.4), y, -RIB - CLAMP) * Rot(X=180)
            for side in (-1, 1)
            for y in (self.sizes.slope + 10, self.sizes.depth - 18)
        ]

    def floor_places(self) -> list[Location]:
        """One part serves for both halves. They meet in the middle, so the right one spans the seam."""
        middle = Pos(Y=self.sizes.depth / 2)
        return [Pos(), middle * Rot(Z=180) * middle.inverse()]

    def floor_seats(self) -> list[Location]:
        return [place * seat for place in self.floor_places() for seat in self._seats_of_one_floor()]

    def seats(self) -> list[Location]:
        """Of all its screws but those that hold the modules."""
        return [*self.floor_seats(), *self.board_seats(), *self.display_seats(), *self.joiner_seats()]

    def _seats_of_one_floor(self) -> list[Location]:
        inset = self.sizes.wall + self.fit.running + WELL
        return [
            Pos(x, y, self.bottom + FLOOR_PAD - 1.6) * Rot(X=180)
            for x in (8, self.half - inset - 1)
            for y in (inset, self.sizes.depth - inset)
        ]

    # The parts.

    def halves(self) -> tuple[Part, Part]:
        sizes, fit = self.sizes, self.fit
        outside = self._body(0)
        at_the_seam = self._across(sizes.seam - RIB_THICKNESS, sizes.seam + RIB_THICKNESS) - self._body(RIB)
        behind = sizes.door_buttons + self.design.button.hole / 2 + self.design.button.collar + 1.5
        ribs = [
            at_the_seam & slab(self._plan(), self.bottom + FLOOR_PAD, 0),
            slab(
                between(-self.half, self.half, behind, behind + RIB_THICKNESS), -RIB, 0
            ),  # against a hard press
        ]
        module = Module(self.design)
        module_seats = [Pos(*shaft) * seat for shaft in self.design.shafts for seat in module.ear_seats()]
        bosses = [
            *(rod(BOSS, -RIB, 0, _spot(seat)) for seat in (*module_seats, *self.joiner_seats())),
            *(rod(BOSS, -BOARD_DEPTH, 0, _spot(seat)) for seat in self.board_seats()),
            *(seat * rod(BOSS, -RIB - CLAMP, -CLAMP) for seat in self.display_seats()),
            *(self._wall_boss(_spot(seat)) & outside for seat in self.floor_seats()),
        ]
        whole = outside - self._body(sizes.wall) + [*ribs, *bosses, *self._holders()]
        whole -= [
            *self._panel_holes(),
            *(Pos(*shaft) * hole for shaft in self.design.shafts for hole in self._module_holes(module)),
            *self._notches(),
            *pilots(fit, [*module_seats, *self.seats()]),
        ]
        return whole & self._across(-self.half, sizes.seam), whole & self._across(sizes.seam, self.half)

    def joiner(self) -> Part:
        corners = [_spot(seat) for seat in self.joiner_seats()]
        (left, front), (right, back) = min(corners), max(corners)
        plate = offset(between(left, right, front, back), BOSS)
        return slab(plate, -RIB - CLAMP, -RIB) - passages(self.fit, self.joiner_seats())

    def floor(self) -> Part:
        sizes, bottom = self.sizes, self.bottom
        plan = offset(self._plan(), -sizes.wall - self.fit.running) & between(
            self.fit.running, self.half, 0, sizes.depth
        )
        out, wide, thick = LUG
        lug = Pos(self.half, sizes.depth / 2) * (SlotOverall(2 * out, wide) & between(-6, out, -wide, wide))
        solid = slab(plan, bottom, bottom + sizes.floor) + [
            slab(plan - offset(plan, -1.2), bottom, bottom + thick),
            slab(lug - Pos(self.half + out / 2, sizes.depth / 2) * Circle(2.2), bottom, bottom + thick),
            *(
                slab(Pos(*_spot(seat)) * Circle(WELL) & plan, bottom, bottom + FLOOR_PAD)
                for seat in self._seats_of_one_floor()
            ),
        ]
        return solid - passages(self.fit, self._seats_of_one_floor(), sunk_by=FLOOR_PAD)

    def display_bar(self) -> Part:
        """Its pad presses on the display's back, through a piece of foam tape."""
        left, right = self.display_seats()
        length = (right.position - left.position).length + 2 * BOSS
        display_back = -self.sizes.wall - self.design.display.thickness - 0.5
        bar = slab(SlotOverall(length, 2 * BOSS + 1), -RIB - CLAMP, -RIB) + slab(
            between(-10, 10, -BOSS, BOSS), -RIB, display_back
        )
        return self.on_the_slope(0) * bar - passages(self.fit, self.display_seats())

    def _plan(self) -> RectangleRounded:
        return Pos(Y=self.sizes.depth / 2) * RectangleRounded(2 * self.half, self.sizes.depth, CORNER)

    def _body(self, inset: float) -> Part:
        """All that is this far inside the top, the slope and the walls."""
        slope, depth = self.sizes.slope + inset * math.sqrt(2), self.sizes.depth
        side = polygon(
            (0, self.bottom), (0, -slope), (slope - inset, -inset), (depth, -inset), (depth, self.bottom)
        )
        plan = Pos(Y=depth / 2) * RectangleRounded(
            2 * (self.half - inset), depth - 2 * inset, max(CORNER - inset, 1)
        )
        return Plane.YZ * slab(side, -self.half, self.half) & slab(plan, self.bottom, 0)

    def _across(self, left: float, right: float) -> Part:
        return self._body(0) & slab(between(left, right, 0, self.sizes.depth), self.bottom, 0)

    def _wall_boss(self, at: Point) -> Part:
        """For a screw of the floor. It grows out of the front or back wall at a slant that prints."""
        x, y = at
        wall = 0 if y < self.sizes.depth / 2 else self.sizes.depth
        inward = 1 if wall == 0 else -1
        low, reach = self.bottom + FLOOR_PAD, abs(y - wall) + BOSS
        side = polygon(
            (wall, low),
            (y + inward * BOSS, low),
            (y + inward * BOSS, low + SCREW.length),
            (wall, low + SCREW.length + reach),
        )
        return Plane.YZ.offset(x) * slab(side, -BOSS, BOSS)

    def _holders(self) -> list[Part]:
        """A ring for the buzzer, a fence for the clock, and a post to tie the cables to."""
        sizes, snug = self.sizes, self.fit.snug
        ring = Pos(*sizes.buzzer) * Circle(BUZZER[0] / 2 + snug)
        fence = Pos(*sizes.clock) * RectangleRounded(CLOCK[0] + 3, CLOCK[1] + 3, 1)
        x, back = self._cable_x(), sizes.depth
        post = slab(between(x + 6, x + 10, back - 12, back), self.bottom + FLOOR_PAD, 0)
        tie_hole = slab(between(x, x + 16, back - 7, back - 4), self.bottom + 10, self.bottom + 16)
        return [*(slab(offset(hole, 1.2) - hole, -6, 0) for hole in (ring, fence)), post - tie_hole]

    def _panel_holes(self) -> list[Part]:
        design, wall = self.design, self.sizes.wall
        width, height = design.display.window
        # Its lower edge is cut level, so that it prints as a plain bridge.
        window = polygon((-height / 2 - wall, 0), (-height / 2, -wall), (height / 2, -wall), (height / 2, 0))
        sound = [Pos(*self.sizes.buzzer) * Pos(X=x) * rod(1, -wall, 0) for x in (-3.2, 0, 3.2)]
        return [
            *(
                place * rod(design.button.hole / 2 + self.fit.snug, -wall, 0)
                for place in self.button_places()
            ),
            self.on_the_slope(0) * (Plane.YZ * slab(window, -width / 2, width / 2)),
            *sound,
        ]

    def _module_holes(self, module: Module) -> list[Part]:
        """The module's base covers them. The servo's is roomy, for its ears and its lead."""
        for_servo = Pos(Y=self.design.servo.shaft_offset) * RectangleRounded(26, 50, 6)
        return [slab(for_servo, -self.sizes.wall, 0), slab(module.wire_way(), -self.sizes.wall, 0)]

    def _notches(self) -> list[Part]:
        """In the walls' feet: for the floor's lugs, for the cables, and for the wires of a light strip."""
        sizes, gap, bottom = self.sizes, self.fit.running, self.bottom
        _, wide, thick = LUG
        middle, x = sizes.depth / 2, self._cable_x()
        lugs = between(-self.half, self.half, middle - wide / 2 - gap, middle + wide / 2 + gap)
        cables = between(
            x - CABLE_NOTCH[0] / 2, x + CABLE_NOTCH[0] / 2, sizes.depth - sizes.wall, sizes.depth
        )
        strip = between(-self.half + 14, -self.half + 20, 0, sizes.wall)
        return [
            slab(lugs, bottom, bottom + thick + gap),
            slab(cables, bottom, bottom + CABLE_NOTCH[1]),
            slab(strip, bottom, bottom + thick + 2.5),
        ]

    def _cable_x(self) -> float:
        """To one side of the board, so that the cables can turn back in a wide loop."""
        return self.sizes.board[0] - 75


def _spot(seat: Location) -> Point:
    return (seat.position.X, seat.position.Y)
