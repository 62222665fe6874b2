"""The six printed parts of a door module, each where it stands when the door is shut."""

import cmath
import math
from pathlib import Path

import matplotlib
from build123d import (
    Circle,
    Ellipse,
    Location,
    Part,
    Plane,
    Pos,
    RegularPolygon,
    Rot,
    Sketch,
    SlotOverall,
    Text,
    mirror,
    offset,
)

from .. import linkage, motion
from ..bought import LAMP, SERVO_SCREW
from ..design import Design
from .fittings import PAPER
from .solids import BOSS, WELL, Printed, between, passages, pilots, polygon, rod, slab

FONT = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans-Bold.ttf"
SERVO_BOSS = (2.2, 4.5)  # its radius and height, for one of the servo's screws
TURNTABLE_THICKNESS = 5.5  # under the horn's screws, whose tips would otherwise reach the link
SOCKET_DEPTH = 3.5  # for each end of the hinge
DOOR_GAP = 0.5  # above and below it
COLUMN_DEPTH = 8.5  # in front of the facade
MOULDING = 0.8  # how far decoration stands out
EAR, EAR_THICKNESS = 4.5, 2.6  # of a tab for a screw
EYE_RIM = 0.7  # by which the link is taller at the door's end, so that it can be told which way it goes
ENGRAVING = 0.4


class Module:
    def __init__(self, design: Design) -> None:
        self.design, self.sizes, self.fit = design, design.module, design.fit
        sizes = self.sizes
        self.bore = linkage.bore(design)
        self.half = sizes.width / 2
        self.column_front = design.facade - COLUMN_DEPTH

        # Heights, from the console's top. The servo's ears are under the base, so its lead needs no hole.
        self.horn_face = design.servo.reach
        self.turntable_top = self.horn_face + TURNTABLE_THICKNESS
        # The cards overhang the turntable, and must clear the floor if it is low and tilted.
        self.floor_top = self.turntable_top - 2 * design.tolerance.reach
        self.base_top = self.floor_top - sizes.plate
        self.link_top = sizes.plate + design.link.height
        self.ceiling = self.floor_top + sizes.doorway[1]
        self.roof_top = self.ceiling + sizes.plate

        self.pillars = [(side * (self.half - WELL), 8) for side in (-1, 1)]
        self.lamp_wires = (self.half - 5.5, design.facade - COLUMN_DEPTH / 2 + sizes.wall / 2)
        self.ears = [(32, sizes.front - EAR + 1), (-self.half + EAR + 2, design.back - EAR - 2)]

    def printed(self) -> list[Printed]:
        return [
            Printed("base", self.base(), 3, Rot()),
            Printed("link", self.link(), 3, Rot()),
            Printed("turntable", self.turntable(), 3, Rot(X=180)),
            Printed("door", self.door(), 3, Rot(X=-90)),
            Printed("house", self.house(), 3, Rot()),
            Printed("roof", self.roof(), 3, Rot()),
        ]

    # Where screws and bought parts go.

    def servo_seats(self) -> list[Location]:
        servo = self.design.servo
        holes = [servo.shaft_offset + side * servo.ear_holes / 2 for side in (-1, 1)]
        return [Pos(0, y, -servo.ear_thickness) * Rot(X=180) for y in holes]

    def horn_place(self) -> Location:
        """Its long arms lie along x, across the crank."""
        crank = math.degrees(cmath.phase(linkage.crank_post(self.design, 0)))
        return Pos(Z=self.horn_face) * Rot(Z=crank + 90)

    def horn_seats(self) -> list[Location]:
        out = self.design.servo.horn_arms[0] - 3
        return [self.horn_place() * Pos(side * out, 0, TURNTABLE_THICKNESS) for side in (-1, 1)]

    def house_seats(self) -> list[Location]:
        return [Pos(*at, self.base_top - 2) * Rot(X=180) for at in self.pillars]

    def roof_seats(self) -> list[Location]:
        return [Pos(*at, self.roof_top) for at in self.pillars]

    def ear_seats(self) -> list[Location]:
        return [Pos(*at, EAR_THICKNESS) for at in self.ears]

    def seats(self) -> list[Location]:
        """Of all its large screws."""
        return [*self.house_seats(), *self.roof_seats(), *self.ear_seats()]

    def card_place(self, prize: str) -> Location:
        """The middle of its foot, with z out of its face."""
        return self._slit_place(prize) * Pos(Z=self.turntable_top) * Rot(X=90)

    def card_tab(self, prize: str) -> Part:
        """Bent to its slit."""
        bottom = self.turntable_top - self.sizes.card_tab[1]
        return self._slit_place(prize) * slab(
            self._slit(PAPER, self.sizes.card_tab[0]), bottom, self.turntable_top
        )

    def door_face(self) -> Location:
        """The middle of the door's front, with z towards the player."""
        front = self.sizes.hinge[1] + self.sizes.pin / 2 - self.sizes.leaf
        return Pos(0, front, (self.floor_top + self.ceiling) / 2) * Rot(X=90)

    def number_place(self) -> Location:
        return self.door_face() * Pos(Y=12)

    def lamp_place(self) -> Location:
        """In the back of the pediment, with z towards the player."""
        return Pos(0, self.column_front + self.sizes.plate, self.roof_top + 10) * Rot(X=90)

    def servo_opening(self) -> Sketch:
        servo, gap = self.design.servo, self.fit.snug + self.design.tolerance.printer
        half_width, half_length = servo.width / 2 + gap, servo.length / 2 + gap
        return Pos(Y=servo.shaft_offset) * between(-half_width, half_width, -half_length, half_length)

    def wire_way(self) -> Sketch:
        """The hollow of the right column."""
        return mirror(offset(self._column(), -self.sizes.wall), Plane.YZ)

    # The parts.

    def base(self) -> Part:
        sizes, plan = self.sizes, self._plan(self.sizes.front)
        ears = [
            Pos(*self.ears[0]) * (Circle(EAR) + between(-EAR, EAR, 0, EAR)),
            Pos(*self.ears[1]) * Rot(Z=-45) * (Circle(EAR) + between(0, 3 * EAR, -EAR, EAR)),
        ]
        # It leads the lamp's wires on from the column, where no finger can.
        tube = mirror(self._column(), Plane.YZ)
        boss_radius, boss_height = SERVO_BOSS
        tongue = offset(self._door_slot(), -self.fit.running) & between(
            -self.half, 0, sizes.front, sizes.hinge[1] - self.bore - 1
        )
        solid = slab(plan, 0, sizes.plate) + [
            slab(Sketch() + ears - offset(plan, -sizes.wall), 0, EAR_THICKNESS),
            slab(plan - offset(plan, -sizes.wall), 0, self.base_top),
            slab(tube, 0, self.base_top),
            *(rod(boss_radius, 0, boss_height, (0, seat.position.Y)) for seat in self.servo_seats()),
            slab(tongue, 0, self.floor_top),
            rod(self.bore + 0.9, 0, sizes.plate + SOCKET_DEPTH, sizes.hinge),
            *(slab(Pos(*at) * Circle(WELL) & plan, 0, self.base_top) for at in self.pillars),
        ]
        return solid - [
            slab(self.servo_opening(), 0, boss_height),
            rod(self.bore, sizes.plate, self.base_top, sizes.hinge),
            slab(self.wire_way(), 0, self.base_top),
            *pilots(self.fit, self.servo_seats(), SERVO_SCREW),
            *passages(self.fit, self.house_seats(), sunk_by=self.base_top),
            *passages(self.fit, self.ear_seats()),
        ]

    def link(self, middle_line: linkage.Points | None = None) -> Part:
        line = linkage.relaxed_line(self.design) if middle_line is None else middle_line
        outline = linkage.outline(self.design, line)
        band, *eyes = (polygon(*ring.coords[:-1]) for ring in (outline.exterior, *outline.interiors))
        rim = Pos(line[0].real, line[0].imag) * Circle(self.bore + linkage.EYE_WALL - 0.1)
        return slab(band - eyes, self.sizes.plate, self.link_top) + slab(
            rim - eyes, self.link_top, self.link_top + EYE_RIM
        )

    def turntable(self) -> Part:
        sizes, slip, top = self.sizes, self.design.tolerance, self.turntable_top
        crank = linkage.crank_post(self.design, 0)
        post, give = (crank.real, crank.imag), slip.reach + 1
        long_arm, short_arm = self.design.servo.horn_arms
        horn_bed = SlotOverall(2 * long_arm + 4, 8) + SlotOverall(2 * short_arm + 4, 8, rotation=90)
        horn_holes = Circle(2.4) + [
            Pos(X=side * (long_arm - 4)) * SlotOverall(8, SERVO_SCREW.size + 0.2) for side in (-1, 1)
        ]
        solid = rod(sizes.turntable / 2, top - sizes.plate, top) + [
            self.horn_place()
            * slab(horn_bed + between(-4, 4, -self.design.link.crank, 0), 0, TURNTABLE_THICKNESS),
            rod(self.bore - self.fit.running, sizes.plate + give, top, post),
            rod(self.bore + linkage.EYE_WALL, self.link_top + give, top, post),
        ]
        pointer = polygon(
            (0, 2 - sizes.turntable / 2), (-2.5, 7 - sizes.turntable / 2), (2.5, 7 - sizes.turntable / 2)
        )
        cuts = [
            self.horn_place() * slab(horn_holes, 0, TURNTABLE_THICKNESS),
            slab(pointer, top - sizes.plate, top),
        ]
        for prize in motion.PRIZES:
            facing, slit = self._slit_place(prize), self._slit(self.fit.slit, sizes.card_tab[0] + 1)
            solid += facing * slab(offset(slit, sizes.wall), top - sizes.card_tab[1], top)
            name = Pos(Y=5.5) * Text(prize.upper(), 5.5, font_path=str(FONT))
            cuts += [facing * slab(slit, self.horn_face - 1, top), facing * slab(name, top - ENGRAVING, top)]
        return solid - cuts

    def door(self) -> Part:
        """It prints on its back, with its hinge, its lever and the lever's post all in that plane."""
        sizes, (x, y) = self.sizes, self.sizes.hinge
        bottom, top, lever = self.floor_top + DOOR_GAP, self.ceiling - DOOR_GAP, self.design.link.lever
        pin = RegularPolygon(sizes.pin / 2, 8, major_radius=False, rotation=22.5)
        back, front = y + sizes.pin / 2, y - sizes.pin / 2
        lever_bottom, lever_top = self.link_top + EYE_RIM + DOOR_GAP, self.base_top - DOOR_GAP

        width, height = sizes.doorway[0], top - bottom - 8
        panel = between(-width / 2 + 2, width / 2 - 2, -height / 2, height / 2)
        foot = between(-width / 2 + 8, width / 2 - 8, -height / 2 + 6, -height / 2 + 20)
        mouldings = [outline - offset(outline, -1.6) for outline in (panel, foot)]
        ring = Circle(sizes.number / 2 + 2) - Circle(sizes.number / 2 + 0.4)
        return slab(Pos(x, y) * pin, sizes.plate, self.ceiling + SOCKET_DEPTH) + [
            slab(between(x, x + self.design.door_width, back - sizes.leaf, back), bottom, top),
            slab(between(x, x + 7, front, back), bottom, top),
            slab(Pos(x - lever, y) * pin, sizes.plate + DOOR_GAP, lever_top),
            slab(between(x - lever, x, front, back), lever_bottom, lever_top),
            *(self.door_face() * slab(moulding, 0, MOULDING) for moulding in mouldings),
            self.number_place() * slab(ring, 0, MOULDING),
        ]

    def house(self) -> Part:
        sizes, facade = self.sizes, self.design.facade
        room = self._plan(facade)
        doorway = between(-sizes.doorway[0] / 2, sizes.doorway[0] / 2, facade - 1, facade + 2 * sizes.wall)
        column = self._column()
        hollow = offset(column, -sizes.wall)
        flutes = [Pos(-self.half + out, self.column_front) * Circle(MOULDING) for out in (2.5, 5.75, 9)]
        left = column + flutes - hollow
        walls = (room - offset(room, -sizes.wall) - doorway) + [left, mirror(left, Plane.YZ)]
        walls += [Pos(*at) * Circle(BOSS) for at in self.pillars]
        walls -= Pos(*sizes.hinge) * Circle(self.bore)
        floor = self._plan(sizes.front) - [
            Circle(sizes.turntable / 2 + 1.5),
            self._door_slot(),
            self.wire_way(),
        ]
        solid = slab(floor, self.base_top, self.floor_top) + slab(walls, self.floor_top, self.ceiling)
        return solid - pilots(self.fit, [*self.house_seats(), *self.roof_seats()])

    def roof(self) -> Part:
        sizes, lamp = self.sizes, self.lamp_place()
        plan = self._plan(self.column_front - MOULDING)
        # The pediment is drawn about the lamp, as a rising sun.
        foot = self.ceiling - lamp.position.Z
        sky = between(-self.half, self.half, foot, 40)
        arch = (
            Pos(Y=foot) * Ellipse(self.half - 7, 31) + between(-self.half, self.half, foot, foot + 8)
        ) & sky
        field = offset(arch, -2.2)
        rays = [
            Rot(Z=angle) * polygon((7, -0.6), (60, -4), (60, 4), (7, 0.6)) & field
            for angle in range(-6, 187, 24)
        ]
        decoration = (arch - field) + [*rays, Circle(5.5)]
        solid = slab(plan, self.ceiling, self.roof_top) + [
            lamp * slab(arch, 0, sizes.plate),
            lamp * slab(decoration, sizes.plate, sizes.plate + MOULDING),
            rod(self.bore + sizes.wall, self.ceiling, self.ceiling + SOCKET_DEPTH, sizes.hinge),
            *(self._buttress(x) for x in (-18, 18)),
        ]
        return solid - [
            lamp * rod(LAMP / 2 + self.fit.snug, 0, 5),
            rod(self.bore, self.ceiling, self.ceiling + SOCKET_DEPTH, sizes.hinge),
            rod(2.8, self.ceiling, self.roof_top, self.lamp_wires),
            *passages(self.fit, self.roof_seats()),
        ]

    def _plan(self, front: float) -> Sketch:
        """Square in front, and rounded behind, where only the cards pass."""
        radius = self.design.back
        corners = [Pos(X=side * (self.half - radius)) * Circle(radius) for side in (-1, 1)]
        behind = between(radius - self.half, self.half - radius, 0, radius) + corners
        return between(-self.half, self.half, front, 0) + (behind & between(-self.half, self.half, 0, radius))

    def _column(self) -> Sketch:
        """The left one. Its inner face is the door's stop."""
        sizes = self.sizes
        block = between(-self.half, sizes.hinge[0], self.column_front, self.design.facade + sizes.wall)
        doors_room = between(-20, 20, -self.bore, 20) & Rot(Z=sizes.widest) * between(
            -20, 20, -20, self.design.facade - sizes.hinge[1]
        )
        return block - Pos(*sizes.hinge) * Rot(Z=-sizes.widest) * doors_room

    def _door_slot(self) -> Sketch:
        """The house comes down over the open door. A tongue on the base then fills the slot."""
        (x, y), half = self.sizes.hinge, self.bore + self.fit.running
        return Pos(x, y) * Circle(half) + between(x - half, x + half, self.sizes.front - 1, y)

    def _slit_place(self, prize: str) -> Location:
        return Rot(Z=-motion.SIDE[prize] * self.sizes.turn) * Pos(Y=-self.sizes.card_out)

    def _slit(self, width: float, length: float) -> Sketch:
        """Its curve grips the card, and stiffens it."""
        radius, half = 150, length / 2
        arc = Pos(Y=radius - 0.5) * (Circle(radius + width / 2) - Circle(radius - width / 2))
        return arc & between(-half, half, -5, 5)

    def _buttress(self, x: float) -> Part:
        y, z = self.column_front + self.sizes.plate, self.roof_top
        return Plane.YZ.offset(x) * slab(polygon((y, z), (y + 12, z), (y, z + 20)), -0.6, 0.6)
