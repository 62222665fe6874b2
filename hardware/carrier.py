"""The carrier board: what stands where, what each pad is joined to, and the way that each track takes.

Millimetres from its top left corner, with y running down as in KiCad, and the USB socket at the top. The
signals are named from the firmware's standard wiring. GND has no tracks, as it fills both sides.
"""

from dataclasses import dataclass

from montybox.device import header

from .bought import BREADBOARD_SIZE, Supply
from .circuit import BUTTON_NAMES, SCL, SDA, STANDARD, VSYS_PIN, beside
from .shapes import Point

# These are no part of the standard wiring. The guide gives them the same pins.
CHOICE_LAMPS, STRIP = (13, 14), 15
I2C_PINS = ("GND", "VCC", "SCL", "SDA")  # in the order of the commonest display
SIZE = BREADBOARD_SIZE[:2]
THICKNESS = 1.6
HOLES = ((4, 4), (4, 79), (51, 79))
PITCH = 2.54
LEGS_APART = 4 * PITCH  # of a resistor or a diode
PICO_LEFT, PICO_RIGHT, PICO_TOP = 18.61, 36.39, 6
JACK_AT = (47, 14.2)
FRONT, BACK = "F.Cu", "B.Cu"
SIGNAL, POWER = 0.35, 1.2  # the widths of tracks

GROUND, LOGIC, USB, PICO_SUPPLY = "GND", "3V3", "VBUS", "VSYS"
# The adapter's 5 V: as it comes, after the fuse, and in the reservoir. A cap joins SERVOS to that or USB.
ADAPTER, FUSED, RESERVOIR, SERVOS = "ADAPTER", "FUSED", "RESERVOIR", "SERVOS"
STRIP_DATA = "STRIP_DATA"

RESISTOR_FOOTPRINT = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"
DIODE_FOOTPRINT = "Diode_THT:D_DO-15_P10.16mm_Horizontal"
FUSE_FOOTPRINT = "Fuse:Fuse_Bourns_MF-RHT100"
CAPACITOR_FOOTPRINT = "Capacitor_THT:CP_Radial_D8.0mm_P3.50mm"
JACK_FOOTPRINT = "Connector_BarrelJack:BarrelJack_Horizontal"
PICO_ROW_FOOTPRINT = "Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical"


@dataclass(frozen=True)
class Component:
    reference: str
    value: str  # of a socket, what plugs into it
    footprint: str
    at: Point  # of its first pad
    turn: int  # anticlockwise
    nets: tuple[str, ...]  # pad by pad

    @property
    def is_pins(self) -> bool:
        return "PinHeader" in self.footprint


@dataclass(frozen=True)
class Track:
    net: str
    side: str
    width: float
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Marking:
    words: str
    at: Point  # of its middle
    turn: int = 0
    size: float = 1


class Board:
    def __init__(self, supply: Supply) -> None:
        self.components: list[Component] = []
        self.tracks: list[Track] = []
        self.markings = [
            Marking("MONTYBOX", (27.5, 30), 90, 2),
            Marking("PICO'S USB", (27.5, 3), size=1.4),
            Marking("AT THIS END", (27.5, 5.5)),
        ]
        self._pico()
        self._buttons()
        self._display_and_clock()
        self._lamps_and_buzzer()
        self._servos_and_strip()
        self._supply(supply)

    def socket(self, name: str) -> Component:
        return next(component for component in self.components if component.value == name)

    def _pico(self) -> None:
        names = [GROUND if name == "AGND" else name for name in header.PIN_NAMES.values()]
        self._add("J", "Pico, pins 1 to 20", PICO_ROW_FOOTPRINT, _pin(1), 0, *names[:20])
        self._add("J", "Pico, pins 21 to 40", PICO_ROW_FOOTPRINT, _pin(21), 180, *names[20:])

    def _buttons(self) -> None:
        routes = ((10.5, 16, FRONT), (16, 16, FRONT), (21.5, 15, FRONT), (27, 16, FRONT), (32.5, 16, BACK))
        for name, gpio, (y, channel, side) in zip(
            BUTTON_NAMES, STANDARD.pins("buttons"), routes, strict=True
        ):
            self._pins(name, (_left_pad(0), y), 90, GROUND, f"GP{gpio}")
            self._track(
                f"GP{gpio}", side, _gpio(gpio), (channel, _gpio(gpio)[1]), (channel, y), (_left_pad(1), y)
            )
            self.markings.append(Marking(name.removesuffix(" button").upper(), (11.8, y)))
        self.markings.append(Marking("BUTTONS", (11.8, 7.2), size=1.3))

    def _display_and_clock(self) -> None:
        for name, y in (("Display", 41), ("Clock", 49)):
            self._pins(name, (_left_pad(0), y), 90, GROUND, LOGIC, f"GP{SCL}", f"GP{SDA}")
            self.markings.append(Marking(name.upper(), (7.3, y - 2.4)))
            self.markings += [
                Marking(pin, (_left_pad(place), y + 3.1), 90, 0.8) for place, pin in enumerate(I2C_PINS)
            ]
        self._track(f"GP{SDA}", FRONT, _gpio(SDA), (_left_pad(3), _gpio(SDA)[1]), (_left_pad(3), 49))
        self._track(f"GP{SCL}", BACK, _gpio(SCL), (_left_pad(2), _gpio(SCL)[1]), (_left_pad(2), 49))
        logic = _pin(header.DISPLAY_POWER)
        self._track(
            LOGIC,
            BACK,
            logic,
            (33, logic[1]),
            (33, 25.05),
            (1.5, 25.05),
            (1.5, 38.5),
            (_left_pad(1), 38.5),
            (_left_pad(1), 49),
        )

    def _lamps_and_buzzer(self) -> None:
        """Along the bottom edge, each under its resistor."""
        first, second, third = STANDARD.pins("lamps")
        stick, switch = CHOICE_LAMPS
        for name, gpio, x, channel, side in (
            ("Door 1 lamp", first, 10, 13.6, FRONT),
            ("Door 2 lamp", second, 15.5, 15.5, FRONT),
            ("Door 3 lamp", third, 21, 21, BACK),
            ("Switch lamp", switch, 26.5, 26.5, FRONT),
            ("Stick lamp", stick, 32, 32, FRONT),
            ("Buzzer", STANDARD.pins("buzzer")[0], 37.5, 33.8, FRONT),
        ):
            net = name.upper().replace(" ", "_")
            self._add("R", "330", RESISTOR_FOOTPRINT, (x, 62.5), 270, f"GP{gpio}", net)
            self._pins(name, (x, 76.5), 0, net, GROUND)
            self._track(
                f"GP{gpio}",
                side,
                _gpio(gpio),
                (channel, _gpio(gpio)[1]),
                (channel, 56.5),
                (x, 56.5 + abs(x - channel)),
                (x, 62.5),
            )
            self._track(net, FRONT, (x, 62.5 + LEGS_APART), (x, 76.5))
            self.markings += [
                Marking(name.upper(), (x - 2.6, 68), 90),
                Marking("+", (x - 2.4, 76.5)),
                Marking("330", (x, 67.6), 90, 0.9),
            ]

    def _servos_and_strip(self) -> None:
        for door, gpio in enumerate(STANDARD.pins("servos"), start=1):
            y = _gpio(gpio)[1]
            self._pins(f"Door {door} servo", (42, y), 90, f"GP{gpio}", SERVOS, GROUND)
            self._track(f"GP{gpio}", FRONT, _gpio(gpio), (42, y))
            self.markings.append(Marking(f"SERVO {door}", (51.6, y), size=0.85))
        self._add("R", "330", RESISTOR_FOOTPRINT, (PICO_LEFT, 58.3), 0, f"GP{STRIP}", STRIP_DATA)
        self._pins("Strip", (42, 60.5), 90, STRIP_DATA, SERVOS, GROUND)
        self._track(f"GP{STRIP}", FRONT, _gpio(STRIP), (PICO_LEFT, 58.3))
        self._track(STRIP_DATA, BACK, (PICO_LEFT + LEGS_APART, 58.3), (39.8, 58.3), (42, 60.5))
        self._track(SERVOS, FRONT, (42 + PITCH, 34), (42 + PITCH, 60.5), width=POWER)
        self.markings += [Marking("STRIP", (51.6, 60.5), size=0.85), Marking("330", (23.7, 58.3), size=0.9)]
        self.markings += [
            Marking(pin, (42 + PITCH * place, 57.4), size=1.1) for place, pin in enumerate("S+-")
        ]

    def _supply(self, supply: Supply) -> None:
        self._add("J", "5 V adapter", JACK_FOOTPRINT, JACK_AT, 270, ADAPTER, GROUND, GROUND)
        self._add("F", f"{supply.fuse_holds / 1000:g} A", FUSE_FOOTPRINT, (45.9, 18.3), 0, ADAPTER, FUSED)
        # A diode's first pad is its cathode.
        self._add("D", supply.diode, DIODE_FOOTPRINT, (40.84, 23.5), 0, PICO_SUPPLY, FUSED)
        self._add("D", supply.diode, DIODE_FOOTPRINT, (40.84, 27.9), 0, RESERVOIR, FUSED)
        self._add(
            "C",
            f"{supply.reservoir_microfarads:g} uF",
            CAPACITOR_FOOTPRINT,
            (49.5, 68),
            180,
            RESERVOIR,
            GROUND,
        )
        self._pins("Servo power", (42, 34), 90, USB, SERVOS, RESERVOIR)
        self._track(ADAPTER, FRONT, JACK_AT, (47, 17.2), (45.9, 18.3), width=POWER)
        self._track(FUSED, FRONT, (51, 19.5), (51, 27.9), width=POWER)
        self._track(PICO_SUPPLY, BACK, (40.84, 23.5), (38.5, 21.16), (38.5, 8.54), _pin(VSYS_PIN), width=0.8)
        self._track(USB, FRONT, _pin(header.SERVO_POWER), (38.5, PICO_TOP), (38.5, 30.5), (42, 34), width=1)
        self._track(
            RESERVOIR,
            FRONT,
            (40.84, 27.9),
            (43.44, 30.5),
            (47.08, 30.5),
            (47.08, 34),
            (50, 36.92),
            (50, 67.5),
            (49.5, 68),
            width=POWER,
        )
        self.markings += [
            Marking("5V ONLY", (53.3, 7), 90),
            Marking("FUSE", (41.3, 19)),
            Marking(supply.diode, (46.3, 23.5), size=0.9),
            Marking(supply.diode, (46.3, 27.9), size=0.9),
            Marking("CAP: POWER FROM", (46.3, 31.4)),
            Marking("USB", (41.2, 36.6), size=0.9),
            Marking("ADAPTER", (49, 36.6), size=0.9),
            Marking(f"{supply.reservoir_microfarads:g}uF", (47.7, 74)),
        ]

    def _add(self, kind: str, value: str, footprint: str, at: Point, turn: int, *nets: str) -> None:
        number = 1 + sum(component.reference[0] == kind for component in self.components)
        self.components.append(Component(f"{kind}{number}", value, footprint, at, turn, nets))

    def _pins(self, name: str, at: Point, turn: int, *nets: str) -> None:
        footprint = f"Connector_PinHeader_2.54mm:PinHeader_1x{len(nets):02}_P2.54mm_Vertical"
        self._add("J", name, footprint, at, turn, *nets)

    def _track(self, net: str, side: str, *points: Point, width: float = SIGNAL) -> None:
        corners = dict.fromkeys((round(x, 2), round(y, 2)) for x, y in points)
        self.tracks.append(Track(net, side, width, tuple(corners)))


def _left_pad(place: int) -> float:
    """The x of a pad, in a socket along the left edge."""
    return round(3.5 + PITCH * place, 2)


def _pin(number: int) -> Point:
    hole = beside(number)
    return (PICO_LEFT if hole.on_left else PICO_RIGHT, round(PICO_TOP + PITCH * (hole.row - 1), 2))


def _gpio(number: int) -> Point:
    return _pin(header.pin_of(number))
