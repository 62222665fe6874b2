"""Every connection, from the firmware's pins down to the breadboard's holes.

The Pico sits in columns c and h with its USB socket at row 1, which leaves a, b, i and j free beside it.
"""

from dataclasses import dataclass, replace

from montybox.device import header
from montybox_fw.formats.wiring import Wiring

STANDARD = Wiring()
SDA, SCL = STANDARD.pins("i2c")
ROWS = 30
PICO_ROWS = 20
BUTTON_NAMES = ("Door 1 button", "Door 2 button", "Door 3 button", "Stick button", "Switch button")
# Rows below the Pico, where a part meets its resistor.
LAMP_ROWS = (23, 26, 29)
BUZZER_ROW = 25
RESISTOR, JUMPER, FUSE, DIODE, CAPACITOR = "330 Ω resistor", "jumper", "fuse", "diode", "capacitor"
VSYS_PIN = 39  # VSYS. The Pico's own diode lets current from USB reach it, and none back.


@dataclass(frozen=True)
class Hole:
    """Any hole in a rail will do, so a rail's row only says where it is drawn."""

    column: str
    row: float

    @property
    def on_rail(self) -> bool:
        return self.column.endswith("rail")

    @property
    def on_left(self) -> bool:
        return self.column.startswith("left") if self.on_rail else self.column <= "e"

    @property
    def pin(self) -> int | None:
        """The header pin that shares its strip."""
        if self.on_rail or self.row > PICO_ROWS:
            return None
        return int(self.row if self.on_left else 2 * PICO_ROWS + 1 - self.row)

    def __str__(self) -> str:
        return self.column if self.on_rail else f"{self.column}{self.row}"


LEFT_GROUND, RIGHT_GROUND = "left − rail", "right − rail"
LEFT_POWER, RIGHT_POWER = "left + rail", "right + rail"


@dataclass(frozen=True)
class Lead:
    name: str
    hole: Hole
    colour: str


@dataclass(frozen=True)
class Device:
    """A part off the breadboard, on long wires."""

    kind: str
    name: str
    leads: tuple[Lead, ...]


@dataclass(frozen=True)
class Link:
    """A part with both ends in the breadboard. The second is a diode's band, or a capacitor's − leg."""

    kind: str
    ends: tuple[Hole, Hole]


@dataclass(frozen=True)
class Step:
    name: str
    links: tuple[Link, ...]
    devices: tuple[Device, ...]


def beside(pin: int) -> Hole:
    return Hole("a", pin) if pin <= PICO_ROWS else Hole("j", 2 * PICO_ROWS + 1 - pin)


def steps() -> list[Step]:
    return [_buttons(), _servos(), _lamps(), _extras()]


def own_supply() -> Step:
    """An adapter feeds the servos and the Pico.

    It has a rail to itself, which USB never feeds. So no wire that is forgotten can join the two supplies.
    """
    adapter, fused, for_the_pico, for_the_servos = 22, 24, 28, 30
    links = (
        Link(FUSE, (Hole("h", adapter), Hole("h", fused))),
        Link(DIODE, (Hole("g", fused), Hole("g", for_the_servos))),
        Link(DIODE, (Hole("f", fused), Hole("f", for_the_pico))),
        Link(CAPACITOR, (Hole("j", for_the_servos), Hole(RIGHT_GROUND, for_the_servos - 0.5))),
        Link(JUMPER, (beside(VSYS_PIN), Hole("j", for_the_pico))),
        Link(JUMPER, (Hole("f", for_the_servos), Hole(LEFT_POWER, for_the_servos - 0.5))),
    )
    leads = (
        Lead("− wire", Hole(RIGHT_GROUND, adapter - 1.5), "black"),
        Lead("+ wire", Hole("j", adapter), "red"),
    )
    moved = [
        Device("servo", f"Door {door} servo", (Lead("red", Hole(LEFT_POWER, 18.5 + 3 * door), "red"),))
        for door in (1, 2, 3)
    ]
    return Step("supply", links, (Device("adapter", "5 V adapter", leads), *moved))


def _gpio(number: int) -> Hole:
    return beside(header.pin_of(number))


def _feed(pin: int, rail: str) -> Link:
    return Link(JUMPER, (beside(pin), Hole(rail, beside(pin).row + 0.5)))


def _servos() -> Step:
    links = (
        _feed(header.SERVO_POWER, RIGHT_POWER),
        _feed(header.SERVO_GROUND, RIGHT_GROUND),
    )
    devices = []
    for door, signal in enumerate(map(_gpio, STANDARD.pins("servos")), start=1):
        leads = (
            Lead("brown", Hole(RIGHT_GROUND, signal.row - 1.5), "brown"),
            Lead("red", Hole(RIGHT_POWER, signal.row - 0.5), "red"),
            Lead("orange", signal, "orange"),
        )
        devices.append(Device("servo", f"Door {door} servo", leads))
    return Step("servos", links, tuple(devices))


def _buttons() -> Step:
    devices = []
    for name, signal in zip(BUTTON_NAMES, map(_gpio, STANDARD.pins("buttons")), strict=True):
        leads = (
            Lead("one wire", signal, "blue"),
            Lead("other wire", Hole(LEFT_GROUND, signal.row + 0.5), "black"),
        )
        devices.append(Device("button", name, leads))
    return Step("buttons", (_feed(header.BUTTON_GROUND, LEFT_GROUND),), tuple(devices))


def _lamps() -> Step:
    links, devices = [_feed(header.LAMP_GROUND, LEFT_GROUND)], []
    for door, (gpio, row) in enumerate(zip(STANDARD.pins("lamps"), LAMP_ROWS, strict=True), start=1):
        links.append(Link(RESISTOR, (Hole("c", row), Hole(LEFT_GROUND, row + 0.5))))
        leads = (Lead("long leg", _gpio(gpio), "green"), Lead("short leg", Hole("e", row), "black"))
        devices.append(Device("lamp", f"Door {door} lamp", leads))
    return Step("lamps", tuple(links), tuple(devices))


def _extras() -> Step:
    display = (
        Lead("VCC", beside(header.DISPLAY_POWER), "purple"),
        Lead("SDA", _gpio(SDA), "blue"),
        Lead("SCL", _gpio(SCL), "green"),
        Lead("GND", beside(header.DISPLAY_GROUND), "black"),
    )
    # The clock shares the display's strips, one column nearer the Pico.
    clock = tuple(
        replace(lead, hole=Hole("b" if lead.hole.on_left else "i", lead.hole.row)) for lead in display
    )
    buzzer = (
        Lead("− leg", beside(header.BUZZER_GROUND), "black"),
        Lead("+ leg", Hole("j", BUZZER_ROW), "blue"),
    )
    resistor = Link(RESISTOR, (Hole("i", _gpio(STANDARD.pins("buzzer")[0]).row), Hole("i", BUZZER_ROW)))
    devices = (("display", display), ("clock", clock), ("buzzer", buzzer))
    return Step(
        "extras", (resistor,), tuple(Device(kind, kind.capitalize(), leads) for kind, leads in devices)
    )
