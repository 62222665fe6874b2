"""The parts that are bought, from their vendors' figures. Lengths are in millimetres."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Servo:
    """An SG90, standing upright. Heights are from the top of its ears."""

    length: float = 22.8
    width: float = 12.2
    shaft_offset: float = 5.5  # from the middle of the body
    ears: float = 32.2  # from tip to tip
    ear_holes: float = 27.8  # apart
    ear_thickness: float = 2.5
    shoulder: float = 4.5  # up to the top of the body
    reach: float = 13.5  # up to the face of the horn
    depth: float = 18.5  # down to the base
    horn_arms: tuple[float, float] = (18, 10)  # the long and the short, of the four-armed horn
    teeth: int = 20  # on its shaft. Some have 21, which is easier.
    microseconds_per_degree: float = (2400 - 500) / 180
    # In mN·m. No vendor says what strips the gears, but they have to bear this in every stall.
    stall_torque: float = 177
    volts: float = 4.8  # at which it has that torque
    stall_milliamps: float = 650
    lead: float = 250


@dataclass(frozen=True)
class Button:
    """An arcade button."""

    hole: float = 24
    collar: float = 3  # how far its rim and its nut stand out from the hole
    depth: float = 45  # under the panel, with its lead
    lead: float = 300


@dataclass(frozen=True)
class Display:
    board: float = 28  # square
    window: tuple[float, float] = (25, 15)
    thickness: float = 4  # with its glass and the parts on its back
    plugs: float = 19  # behind the glass, along its top edge


@dataclass(frozen=True)
class Screw:
    """Self-tapping, with a pan head."""

    size: float
    length: float
    head: float
    head_height: float


@dataclass(frozen=True)
class Supply:
    """The servos' own supply, and the hub that can do instead. Currents are in mA."""

    hub_port: float = 900  # what a powered USB 3 hub gives each port
    adapter: float = 2000
    fuse: str = "MF-RHT100"
    fuse_holds: float = 1000
    fuse_trips: float = 1800
    diode: str = "SB240"
    diode_bears: float = 2000
    least_volts: float = 4.4  # that reach a stalled servo, past the fuse and a diode
    reservoir_microfarads: float = 470


@dataclass(frozen=True)
class Plastic:
    """Assumed, to cover PLA and PETG. The softest is either of them after months under a light load."""

    softest: float = 1500  # modulus, in N/mm²
    stiffest: float = 3600
    most_strain: float = 0.02  # that it springs back from. Both yield at nearer 3%.
    friction: float = 0.4
    grams_per_cubic_mm: float = 0.00124


SCREW = Screw(3, 8, 5.6, 2.4)
SERVO_SCREW = Screw(2, 8, 4, 1.6)
SHAFT_SCREW = Screw(2, 4, 3.8, 1.4)
LAMP = 5
BUZZER = (12, 9)  # across and high
BREADBOARD_SIZE = (55, 83, 45)  # as tall as its wires
CLOCK = (22, 60, 15)  # lying flat, with its plugs
PLUG = (12, 60)  # across and long, of a USB cable or an adapter, with the room to push it in
SCREWDRIVER = 125  # the length of its shaft, which is thinner than a screw's head
SHORT_JUMPER = 200
LONG_JUMPER = 300
SPARE_WIRE = 60  # to go round things, and not to pull on a plug
