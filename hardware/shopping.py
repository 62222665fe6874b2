"""What to buy. The prices are guesses for cheap online shops, in US dollars, without postage."""

import csv
import io
from collections import Counter
from dataclasses import dataclass

from . import circuit
from .design import Design

# Each rung of the ladder also uses the parts of those below it.
RUNGS = BREADBOARD, FLAP_BOX, FULL_BOX = ("1 breadboard", "2 flap box", "3 full box")
OPTIONAL = "optional"
SCREWS_WITH_A_SERVO = 3  # Two hold its horn to the disc, and one holds the horn on its shaft.


@dataclass(frozen=True)
class Item:
    group: str
    name: str
    quantity: int
    each: float
    advice: str


def items(design: Design, sheets: int) -> list[Item]:
    devices = [device for step in circuit.steps() for device in step.devices]
    count = Counter(device.kind for device in devices)
    count.update(link.kind for step in circuit.steps() for link in step.links)
    wires = Counter(device.kind for device in devices for _ in device.leads)
    groups = {
        BREADBOARD: _breadboard(design, count, wires),
        FLAP_BOX: _flap_box(design, count, wires),
        FULL_BOX: _full_box(design, sheets),
        OPTIONAL: _optional(design, wires),
    }
    return [Item(group, *row) for group, rows in groups.items() for row in rows]


def total(bought: list[Item], group: str) -> float:
    return sum(item.quantity * item.each for item in bought if item.group == group)


def fasteners(design: Design) -> int:
    """Bolts, their nuts, the servos' own screws, and the screw that locks the back."""
    return len(design.bays) * (2 * len(design.door.bolts) + SCREWS_WITH_A_SERVO) + 1


def as_csv(bought: list[Item]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(
        ["first needed for", "part", "quantity", "estimated price for all (USD)", "what to look for"]
    )
    writer.writerows([i.group, i.name, i.quantity, f"{i.quantity * i.each:.2f}", i.advice] for i in bought)
    # Plain ASCII, so that every spreadsheet reads it alike.
    return text.getvalue().encode("ascii")


Row = tuple[str, int, float, str]


def _breadboard(design: Design, count: Counter[str], wires: Counter[str]) -> list[Row]:
    button = (
        f"Momentary, for a {design.button:g} mm hole, under {design.button_depth:g} mm deep, with 2.8 "
        "mm lugs. "
        "A screw collar grips any sheet; snap-in ones grip only about 3 mm"
    )
    lead = (
        f"Two 2.8 mm push-on connectors to a two-hole plug, {design.button_lead / 10:g} cm; sold for arcade "
        "buttons"
    )
    pin_jumpers = wires["button"] + wires["servo"] + count[circuit.JUMPER]
    return [
        ("Raspberry Pi Pico", 1, 5, "With its header pins fitted (Pico H). A Pico W, 2 or 2 W also works"),
        ("Micro-USB cable", 1, 1.5, "It must carry data; many only charge"),
        ("Breadboard", 1, 1.5, "Half size: 400 holes, 30 rows, a + and a - rail on each side"),
        ("Arcade button", count["button"], 0.7, button),
        ("Button lead", count["button"], 0.3, lead),
        (
            "Jumper wire, male to male",
            pin_jumpers,
            0.06,
            f"{design.pin_jumper / 10:g} cm. These serve every rung",
        ),
    ]


def _flap_box(design: Design, count: Counter[str], wires: Counter[str]) -> list[Row]:
    hub = (
        f"USB 3, with its own safety-marked mains adapter, giving at least {design.port_milliamps:g} mA a "
        "port"
    )
    return [
        ("Powered USB hub", 1, 15, hub),
        ("SG90 servo", count["servo"], 1.8, "180 degrees, not 360 or continuous; with its horns and screws"),
        ("LED", count["lamp"], 0.1, f"{design.lamp:g} mm, diffused, red or yellow; blue and white are dim"),
        ("Resistor, 330 ohm", count[circuit.RESISTOR], 0.05, "Quarter watt; one is for the buzzer"),
        ("Jumper wire, male to female", wires["lamp"], 0.08, f"{design.socket_jumper / 10:g} cm"),
        (
            "Glue and tape",
            1,
            4,
            "Hot glue, a glue stick and masking tape; three lolly sticks and two cartons",
        ),
    ]


def _full_box(design: Design, sheets: int) -> list[Row]:
    door, bolts = design.door, len(design.bays) * len(design.door.bolts)
    size, bed = f"M{door.bolt:g}", f"{design.bed[0]:g} x {design.bed[1]:g} mm"
    return [
        (f"Plywood, {bed}", sheets, 3, "Laser-grade, or MDF; 3 mm, 4 mm or an eighth of an inch"),
        (
            f"Clear acrylic, {bed}",
            1,
            7,
            f"2 to {door.lid:g} mm, for the lids and the display's cover. Never PVC or polycarbonate",
        ),
        (f"Bolt, {size} x {door.bolt_length:g}", bolts, 0.15, "Threaded all the way, with a pan head"),
        (f"Nut, {size}", bolts, 0.03, "Plain"),
        (f"Wood screw, 3 x {design.lock_screw:g}", 1, 0.05, "With a pan head; it locks the back"),
        ("Wood glue", 1, 3, "And a cocktail stick and a paper clip"),
    ]


def _optional(design: Design, wires: Counter[str]) -> list[Row]:
    jumpers = wires["display"] + wires["clock"] + wires["buzzer"]
    return [
        ("Piezo buzzer", 1, 0.5, f"Passive, {design.buzzer:.0f} mm; an active one plays only one note"),
        ("OLED display", 1, 3, "SSD1306 or SH1106, 0.96 inch, 128 x 64, I2C with 4 pins; not SPI"),
        (
            "DS3231 clock module",
            1,
            3,
            "With its coin cell; it dates the rounds of a box that is switched off at night",
        ),
        ("Jumper wire, male to female", jumpers, 0.08, f"{design.socket_jumper / 10:g} cm"),
    ]
