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
    ears: float = 32.2  # from tip to tip
    ear_thickness: float = 2.5
    shoulder: float = 4.5  # from the ears to the top of the body
    reach: float = 13.5  # from the ears to the face of the horn
    depth: float = 18.5  # from the ears to the base
    horn_radius: float = 18
    teeth: int = 20  # on its shaft. Some have 21, which is easier.
    microseconds_per_degree: float = (2400 - 500) / 180
    torque: float = 177  # mN·m
    stall_milliamps: float = 650
    lead: float = 250


@dataclass(frozen=True)
class Door:
    """One door module: a disc with three faces, in a tray with a clear lid. Heights are from the shaft."""

    size: float = 157  # of the square tray, outside
    lid: float = 3
    disc: float = 142
    disc_gap: float = 5.5  # behind the lid
    window: float = 51
    window_rise: float = 43.5
    picture: float = 40
    turn: float = 70  # from closed to either prize
    # With the servo at rest, a stick must pass through a hole in the disc and this slot in the tray.
    gauge_radius: float = 60
    gauge_angle: float = 10  # either way
    gauge_width: float = 3
    # The screws that hold the horn to the disc pass through slots, since horns' holes differ.
    slot_from: float = 7
    slot_to: float = 17
    screw_length: float = 8
    bolts: tuple[tuple[float, float], ...] = ((-64, -64), (64, 64))
    bolt: float = 4
    bolt_length: float = 50


@dataclass(frozen=True)
class Tolerance:
    """How far a build, or a bought part, may be out."""

    angle: float = 5  # after calibration
    centre: float = 0.5  # of the disc on its horn
    wobble: float = 2  # of the disc's rim, in any direction
    reach: float = 1.5  # of the servo's horn, against the vendor's figure
    thickness: float = 0.5  # of the sheet


@dataclass(frozen=True)
class Design:
    thickness: float = 3
    kerf: float = 0.15
    finger: float = 24  # about this long
    bed: tuple[float, float] = (495, 279)
    bay_width: float = 158
    height: float = 266
    shaft_height: float = 157
    lamp_height: float = 70
    depth: float = 90
    console_depth: float = 90
    console_height: float = 60
    back_slack: float = 3  # left over when the back is lifted clear of the floor
    lock_screw: float = 12  # long
    button: float = 24  # the hole that it needs
    button_depth: float = 45  # under the panel, with its lead
    lamp: float = 5
    buzzer: float = 12.4
    display_window: tuple[float, float] = (25, 15)
    display_board: float = 28
    breadboard: tuple[float, float, float] = (83, 55, 45)  # as tall as its wires
    clock: tuple[float, float, float] = (60, 22, 15)  # lying flat, with its plugs
    # Lengths of wire, as they are sold.
    button_lead: float = 200
    pin_jumper: float = 200  # male to male
    socket_jumper: float = 300  # male to female
    port_milliamps: float = 900  # what a powered USB 3 hub gives each port
    servo: Servo = Servo()
    door: Door = Door()
    tolerance: Tolerance = Tolerance()

    @property
    def half_width(self) -> float:
        """Inside the walls."""
        return 1.5 * self.bay_width

    @property
    def bays(self) -> tuple[float, float, float]:
        """The x of each shaft, door 1 first."""
        return (-self.bay_width, 0, self.bay_width)

    @property
    def tray_depth(self) -> float:
        """Inside. The disc and the tray's floor are of one sheet, so its thickness cancels out."""
        return self.door.disc_gap + self.servo.reach


LASER = (Design(thickness=3), Design(thickness=3.2), Design(thickness=4))  # 3.2 mm is an eighth of an inch.
