"""Every dimension, once. Lengths are in millimetres and angles in degrees.

Seen from the front, x runs right from the middle of the box, y back from the front wall's face, and z up.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Servo:
    """An SG90, from vendors' figures."""

    length: float = 22.8
    width: float = 12.2
    shaft_offset: float = 5.5  # from the middle of the body
    screw_spacing: float = 27.8
    reach: float = 13.5  # from the ears to the face of the horn; an estimate, which the bolts can adjust
    depth: float = 18.5  # from the ears to the base
    horn_radius: float = 18
    microseconds_per_degree: float = (2400 - 500) / 180
    torque: float = 177  # mN·m


@dataclass(frozen=True)
class Door:
    """One bay's mechanism. Heights are from the servo's shaft."""

    card: float = 1.5  # the thickness of the disc and the shutter
    disc: float = 150
    disc_gap: float = 5  # behind the front wall
    thread_hole: float = 70
    eyelet: float = 90
    eyelet_hole: float = 5
    eyelet_flange: float = 8
    slack: float = 3
    window: float = 56
    window_drop: float = 42
    pane: float = 66
    picture: float = 48
    turn: float = 70  # from closed to either prize
    shutter_width: float = 68
    shutter_height: float = 64
    shutter_grams: float = 10
    washer: float = 24
    channel: float = 70
    rail: float = 10
    rail_top: float = 60
    lip: float = 5
    lip_top: float = 34  # low enough for the shutter to go in under the top bolt
    lamp_drop: float = 95
    # Three bolts fix the servo plate's plane, and their nuts set its distance from the wall.
    bolts: tuple[tuple[float, float], ...] = ((-62, -62), (62, -62), (0, 104))
    bolt: float = 4
    bolt_length: float = 35
    bolt_washer: float = 9

    @property
    def stop(self) -> float:
        """Where the closed shutter's lower edge rests."""
        return -self.window_drop - self.shutter_height / 2


@dataclass(frozen=True)
class Tolerance:
    """How far a careful builder may be out."""

    angle: float = 5
    length: float = 2  # each of the thread's length, its hole in the disc, and the eyelet
    wobble: float = 2  # of the disc, in any direction


@dataclass(frozen=True)
class Design:
    thickness: float = 3
    kerf: float = 0.15
    finger: float | None = 28  # about this long; None gives plain edges for a knife
    bed: tuple[float, float] = (600, 400)
    bay_width: float = 160
    below_shaft: float = 105  # down to the button panel
    above_shaft: float = 116  # up to the underside of the top
    depth: float = 90
    console_depth: float = 90
    console_height: float = 60
    button: float = 24  # the hole that it needs
    button_depth: float = 45  # under the panel, with its wires
    lamp: float = 5
    buzzer: float = 12.4
    display_window: tuple[float, float] = (25, 15)
    display_board: float = 28
    breadboard: tuple[float, float, float] = (83, 55, 45)  # as tall as its wires
    servo: Servo = Servo()
    door: Door = Door()
    tolerance: Tolerance = Tolerance()

    @property
    def half_width(self) -> float:
        """Inside the walls."""
        return 1.5 * self.bay_width

    @property
    def shaft_height(self) -> float:
        return self.console_height + self.below_shaft

    @property
    def height(self) -> float:
        return self.shaft_height + self.above_shaft + self.thickness

    @property
    def bays(self) -> tuple[float, float, float]:
        """The x of each shaft, door 1 first."""
        return (-self.bay_width, 0, self.bay_width)

    @property
    def plate_gap(self) -> float:
        """From the back of the front wall to the front of the servo plate."""
        return self.door.disc_gap + self.door.card + self.servo.reach - self.thickness


LASER = (Design(thickness=3), Design(thickness=4))
# Plain edges forgive a millimetre either way, so this serves card from 3 to 5 mm.
CARD = Design(thickness=4, kerf=0, finger=None)
