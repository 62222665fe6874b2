"""What to buy. The prices are guesses for cheap online shops, in US dollars, without postage."""

import csv
import io
import math
from collections import Counter
from dataclasses import dataclass

from . import carrier, circuit
from .bought import BUZZER, LAMP, LONG_JUMPER, SCREW, SERVO_SCREW, SHORT_JUMPER, Screw, Supply
from .design import Design

# Each rung of the ladder also uses the parts of those below it.
RUNGS = BREADBOARD, FLAP_BOX, STAGE = ("1 breadboard", "2 flap box", "3 stage")
OPTIONAL, OWN_SUPPLY, CARRIER = "optional", "instead of the hub", "instead of the breadboard"
# The solid model's own test counts these. The servos bring the screws for their horns.
SCREWS, SERVO_SCREWS = 35, 6
SPARE_SCREWS = 5


@dataclass(frozen=True)
class Item:
    group: str
    name: str
    quantity: int
    each: float
    advice: str


def items(design: Design, grams: float) -> list[Item]:
    devices = [device for step in circuit.steps() for device in step.devices]
    count = Counter(device.kind for device in devices)
    count.update(link.kind for step in circuit.steps() for link in step.links)
    wires = Counter(device.kind for device in devices for _ in device.leads)
    groups = {
        BREADBOARD: _breadboard(design, count, wires),
        FLAP_BOX: _flap_box(design, count, wires),
        STAGE: _stage(grams, wires),
        OPTIONAL: _optional(wires),
        OWN_SUPPLY: _own_supply(design.supply),
        CARRIER: _carrier(design.supply, count, wires),
    }
    return [Item(group, *row) for group, rows in groups.items() for row in rows]


def total(bought: list[Item], group: str) -> float:
    return sum(item.quantity * item.each for item in bought if item.group == group)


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
        f"Momentary, for a {design.button.hole:g} mm hole, under {design.button.depth:g} mm deep, with "
        "2.8 mm lugs and a screw collar; snap-in ones are loose in the stage"
    )
    lead = (
        f"Two 2.8 mm push-on connectors to a two-hole plug, {design.button.lead / 10:g} cm; sold for arcade "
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
            f"{SHORT_JUMPER / 10:g} cm. These serve every rung",
        ),
    ]


def _flap_box(design: Design, count: Counter[str], wires: Counter[str]) -> list[Row]:
    hub = (
        f"USB 3, with its own safety-marked mains adapter, giving at least {design.supply.hub_port:g} mA a "
        "port"
    )
    return [
        ("Powered USB hub", 1, 15, hub),
        ("SG90 servo", count["servo"], 1.8, "180 degrees, not 360 or continuous; with its horns and screws"),
        ("LED", count["lamp"], 0.1, f"{LAMP} mm, diffused, red or yellow; blue and white are dim"),
        ("Resistor, 330 ohm", count[circuit.RESISTOR], 0.05, "Quarter watt; one is for the buzzer"),
        ("Jumper wire, male to female", wires["lamp"], 0.08, f"{LONG_JUMPER / 10:g} cm"),
        (
            "Glue and tape",
            1,
            4,
            "Hot glue, a glue stick and masking tape; three lolly sticks and two cartons",
        ),
    ]


def _stage(grams: float, wires: Counter[str]) -> list[Row]:
    def screw(kind: Screw) -> str:
        return f"Screw, {kind.size:g} x {kind.length:g} mm"

    return [
        (
            "Filament, in grams",
            int(round(grams, -1)),
            0.02,
            "PLA or PETG, in any colours that light does not pass through",
        ),
        (
            screw(SCREW),
            SCREWS + SPARE_SCREWS,
            0.03,
            f"Self-tapping, with a pan head; {SPARE_SCREWS} are spare",
        ),
        (screw(SERVO_SCREW), SERVO_SCREWS, 0.03, "Like the two pointed ones that come with each servo"),
        (
            "Jumper wire, male to female",
            wires["lamp"],
            0.08,
            f"{LONG_JUMPER / 10:g} cm, to lengthen the lamps' wires",
        ),
        ("Thick card, A4 or Letter", 1, 0.3, "For the prizes; or use paper and a cereal box"),
        ("Cable tie and foam tape", 1, 1, "The tape is the double-sided kind"),
        ("Rubber foot", 4, 0.1, "Stick-on; or two 4 mm screws to fix the box to a table"),
    ]


def _optional(wires: Counter[str]) -> list[Row]:
    jumpers = wires["display"] + wires["clock"] + wires["buzzer"]
    return [
        ("Piezo buzzer", 1, 0.5, f"Passive, {BUZZER[0]} mm; an active one plays only one note"),
        ("OLED display", 1, 3, "SSD1306 or SH1106, 0.96 inch, 128 x 64, I2C with 4 pins; not SPI"),
        (
            "DS3231 clock module",
            1,
            3,
            "With its coin cell; it dates the rounds of a box that is switched off at night",
        ),
        ("Jumper wire, male to female", jumpers, 0.08, f"{LONG_JUMPER / 10:g} cm"),
    ]


def _own_supply(supply: Supply) -> list[Row]:
    step = circuit.own_supply()
    count = Counter(link.kind for link in step.links)
    adapter = "Regulated and safety-marked, from a shop that you trust; 5.5 x 2.1 mm plug with its middle +"
    return [
        (f"Adapter, 5 V and {supply.adapter / 1000:g} A", 1, 6, adapter),
        ("Socket with screw terminals", 1, 0.5, "For that plug. The carrier board has its own socket"),
        (
            "Resettable fuse",
            count[circuit.FUSE],
            0.3,
            f"With two legs; holds {supply.fuse_holds / 1000:g} A and "
            f"trips at {supply.fuse_trips / 1000:g} A, such as {supply.fuse}",
        ),
        (
            "Schottky diode",
            count[circuit.DIODE],
            0.15,
            f"{supply.diode}, or another for {supply.diode_bears / 1000:g} A",
        ),
        (
            f"Capacitor, {supply.reservoir_microfarads:g} uF",
            count[circuit.CAPACITOR],
            0.2,
            "Electrolytic, 10 V or more, 8 mm across",
        ),
        (
            "Jumper wire, male to male",
            len(step.devices[0].leads) + count[circuit.JUMPER],
            0.06,
            f"{SHORT_JUMPER / 10:g} cm",
        ),
    ]


def _carrier(supply: Supply, count: Counter[str], wires: Counter[str]) -> list[Row]:
    components = carrier.Board(supply).components
    footprints = Counter(component.footprint for component in components)
    pins = sum(len(component.nets) for component in components if component.is_pins)
    jumpers = wires["lamp"] + wires["display"] + wires["clock"] + wires["buzzer"]
    return [
        (
            "Carrier board",
            1,
            5,
            "Two layers, 1.6 mm; send board/gerbers.zip to a board maker, who may sell five at least",
        ),
        ("Socket strip, 20 holes", footprints[carrier.PICO_ROW_FOOTPRINT], 0.3, "2.54 mm, for the Pico"),
        (
            "Pin strip, 40 pins",
            math.ceil(pins / 40),
            0.3,
            "2.54 mm, to snap into lengths; and one jumper cap",
        ),
        (
            "Barrel socket",
            1,
            0.3,
            "5.5 x 2.1 mm, with three flat legs (DC-005); only with the servos' own supply",
        ),
        (
            "Resistor, 330 ohm",
            footprints[carrier.RESISTOR_FOOTPRINT] - count[circuit.RESISTOR],
            0.05,
            "For the lamps of Stick and Switch, and the strip",
        ),
        ("Jumper wire, female to female", jumpers, 0.08, f"{LONG_JUMPER / 10:g} cm"),
    ]
