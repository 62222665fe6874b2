"""The stage's dimensions. Lengths are in millimetres and angles in degrees.

Seen from the front, x runs right, y runs back and z runs up. A door module is measured from its servo's
shaft, where that meets the console's top. The console is measured from the middle of its top front edge.
"""

from dataclasses import dataclass

from .bought import Button, Display, Plastic, Servo, Supply
from .shapes import Point


@dataclass(frozen=True)
class Fit:
    """What to change when the trial module is too tight or too loose."""

    running: float = 0.25  # all round a pin that turns
    snug: float = 0.15  # all round a bought part in its hole
    pilot: float = 0.85  # the hole that a screw cuts its thread in, as a share of the screw
    slit: float = 0.8  # that a card stands in


@dataclass(frozen=True)
class Tolerance:
    """How far a print, a bought part or a build may be out."""

    printer: float = 0.15  # in the gap between two printed parts
    link_thickness: float = 0.1
    angle: float = 5  # at the servo, after calibration
    centre: float = 0.5  # of the turntable on its horn
    reach: float = 1.5  # of the servo's horn, against the vendor's figure
    wobble: float = 1.5  # the turntable's tilt, in degrees
    table: float = 1  # its slope, in degrees


@dataclass(frozen=True)
class LinkSizes:
    """The band between the crank and the door. Its loops make it the spring that gives."""

    crank: float = 23.2
    lever: float = 7.8
    squeeze: float = 2.6  # by which it is too long for a shut door, even with all its joints' slack taken up
    thickness: float = 1.15
    height: float = 6.8
    shanks: Point = (11.1, 8.7)  # the straight ends, at the door and at the crank
    loops: tuple[float, ...] = (-20, 16.3, -15.4)  # how far each stands out, from the door's end


@dataclass(frozen=True)
class ModuleSizes:
    """A door in its house, over a turntable that carries both prizes."""

    width: float = 101
    front: float = -59  # of the doorstep
    wall: float = 1.2
    plate: float = 1.4
    doorway: Point = (60, 82)
    overlap: float = 5  # of the door, past the doorway
    leaf: float = 1.6  # the door's thickness
    hinge: Point = (-35, -47)
    pin: float = 4  # the thickness of the hinge, and of the posts that the link turns on
    widest: float = 105  # the door's opening, at its stop
    turn: float = 70  # of the servo, from closed to either prize
    turntable: float = 72
    prize: float = 56
    card: Point = (57, 68)  # above the turntable
    card_out: float = 28.5  # from the shaft
    card_tab: Point = (36, 5)
    number: float = 34  # the round paper on the door


@dataclass(frozen=True)
class ConsoleSizes:
    depth: float = 176
    height: float = 56.5
    wall: float = 1.4
    floor: float = 1.2
    slope: float = 26  # how far its front is cut back and down. At 45° it prints, and faces the player.
    seam: float = 24  # between its halves, clear of the display
    door_buttons: float = 53  # back from the front
    choice_buttons: float = 126  # from the middle, where no open door hangs over them
    label: Point = (66, 24)  # the paper beside Stick or Switch
    buzzer: Point = (-74, 48)
    clock: Point = (53, 124)
    board: Point = (-51, 129)  # the middle of the carrier board, or of the breadboard


@dataclass(frozen=True)
class Design:
    bed: float = 180
    most_grams: float = 700
    fit: Fit = Fit()
    tolerance: Tolerance = Tolerance()
    link: LinkSizes = LinkSizes()
    module: ModuleSizes = ModuleSizes()
    console: ConsoleSizes = ConsoleSizes()
    servo: Servo = Servo()
    button: Button = Button()
    display: Display = Display()
    supply: Supply = Supply()
    plastic: Plastic = Plastic()

    @property
    def width(self) -> float:
        return 3 * self.module.width + 2 * self.fit.running

    @property
    def facade(self) -> float:
        """The y of the wall that the door shuts against."""
        return self.module.hinge[1] + self.module.pin / 2 + self.fit.running

    @property
    def back(self) -> float:
        """The y of a module's back. The cards pass it as closely as they pass the facade."""
        return -self.facade

    @property
    def door_width(self) -> float:
        """From the hinge to the edge."""
        return self.module.doorway[0] / 2 + self.module.overlap - self.module.hinge[0]

    @property
    def shafts(self) -> list[Point]:
        """Where each module stands on the console, door 1 first."""
        pitch = self.module.width + self.fit.running
        return [(side * pitch, self.console.depth - self.back) for side in (-1, 0, 1)]
