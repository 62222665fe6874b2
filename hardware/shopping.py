"""What to buy. The prices are guesses for cheap online shops, in US dollars, without postage."""

import csv
import io
from collections import Counter
from dataclasses import dataclass

from . import circuit
from .design import Design

ELECTRONICS, OPTIONAL, MECHANISM, BOX = "electronics", "optional", "mechanism", "box"


@dataclass(frozen=True)
class Item:
    group: str
    name: str
    quantity: int
    each: float
    advice: str


def items(design: Design, sheets: int) -> list[Item]:
    count = Counter(device.kind for step in circuit.steps() for device in step.devices)
    count.update(link.kind for step in circuit.steps() for link in step.links)
    return [*_electronics(design, count), *_optional(design), *_mechanism(design), *_box(design, sheets)]


def total(bought: list[Item], group: str) -> float:
    return sum(item.quantity * item.each for item in bought if item.group == group)


def as_csv(bought: list[Item]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["group", "part", "quantity", "estimated price for all (USD)", "what to look for"])
    writer.writerows([i.group, i.name, i.quantity, f"{i.quantity * i.each:.2f}", i.advice] for i in bought)
    # Plain ASCII, so that every spreadsheet reads it alike.
    return text.getvalue().encode("ascii")


def _electronics(design: Design, count: Counter[str]) -> list[Item]:
    button = (
        f"Momentary, for a {design.button:g} mm hole, under {design.button_depth:g} mm deep with its wires. "
        "A screw collar grips any sheet; snap-in ones grip only about 3 mm"
    )
    rows = [
        ("Raspberry Pi Pico", 1, 5, "With its header pins fitted (Pico H). A Pico W, 2 or 2 W also works"),
        ("Micro-USB cable", 1, 1.5, "It must carry data; many only charge"),
        ("Breadboard", 1, 1.5, "Half size: 400 holes, 30 rows, a + and a - rail on each side"),
        ("Jumper wire, male to male", 30, 0.06, "40 cm long"),
        ("Jumper wire, male to female", 15, 0.08, "40 cm long"),
        ("SG90 servo", count["servo"], 1.8, "180 degrees, not 360 or continuous; with its horns and screws"),
        ("Arcade button", count["button"], 0.7, button),
        ("LED", count["lamp"], 0.1, f"{design.lamp:g} mm, diffused, red or yellow; blue and white are dim"),
        ("Resistor, 330 ohm", count[circuit.RESISTOR], 0.05, "Quarter watt; one is for the buzzer"),
        ("Capacitor, 470 microfarad", count[circuit.CAPACITOR], 0.3, "Electrolytic, 10 V or more"),
    ]
    return [Item(ELECTRONICS, *row) for row in rows]


def _optional(design: Design) -> list[Item]:
    rows = [
        ("Piezo buzzer", 1, 0.5, f"Passive, {design.buzzer:.0f} mm; an active one plays only one note"),
        ("OLED display", 1, 3, "SSD1306, 0.96 inch, 128 x 64, I2C with 4 pins; not SH1106 or SPI"),
        ("USB power adapter", 1, 6, "5 V, 2 A, safety-marked; a phone charger will do"),
    ]
    return [Item(OPTIONAL, *row) for row in rows]


def _mechanism(design: Design) -> list[Item]:
    door, bolts = design.door, 3 * len(design.door.bolts)
    size = f"M{door.bolt:g}"
    rows = [
        ("Mount board, A3", 1, 2, f"Flat card {door.card:g} mm thick, for the discs and shutters"),
        ("Clear sheet, A4", 1, 0.5, "A report cover or flat packaging, up to 0.3 mm thick"),
        ("Thread, 1 m", 1, 0.5, "Braided fishing line or strong polyester; nothing that stretches"),
        (
            "Eyelet",
            3,
            0.1,
            f"Smooth metal: 4 mm bore, {door.eyelet_hole:g} mm barrel as long as the sheet is thick",
        ),
        (f"Bolt, {size} x {door.bolt_length:g}", bolts, 0.15, "Threaded all the way, with a pan head"),
        (f"Nut, {size}", 3 * bolts, 0.03, "Plain, not self-locking"),
        (f"Washer, {size}", 4 * bolts, 0.02, "Only for card or foam board, to spread the load"),
        ("Washer, M12", 3, 0.2, f"Steel, {door.washer:g} mm across, about 6 g; or a coin of that weight"),
        ("Glue and tape", 1, 4, "Wood glue, a glue stick, hot glue and masking tape; a cocktail stick"),
    ]
    return [Item(MECHANISM, *row) for row in rows]


def _box(design: Design, sheets: int) -> list[Item]:
    advice = "Laser-grade plywood or MDF, 3 or 4 mm. For a knife: card or foam board, 3 to 5 mm"
    return [Item(BOX, f"Sheet, {design.bed[0]:g} x {design.bed[1]:g} mm", sheets, 4, advice)]
