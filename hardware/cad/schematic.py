"""The circuit as a conventional schematic. Its names and values are read from the carrier board."""

import schemdraw
from schemdraw import elements

from montybox.device import header

from .. import carrier
from ..carrier import I2C_PINS, Board, Component
from ..circuit import BUTTON_NAMES
from ..shapes import Point

LAMPS = ("Door 1 lamp", "Door 2 lamp", "Door 3 lamp", "Stick lamp", "Switch lamp")
SERVO_PINS = ("orange", "red", "brown")
PINS_OF = {
    **{f"Door {door} servo": SERVO_PINS for door in (1, 2, 3)},
    "Strip": ("DIN", "5V", "GND"),
    "Display": I2C_PINS,
    "Clock": I2C_PINS,
}
ROW, PIN_ROW = 1.7, 0.6
schemdraw.use("svg")


def drawn(board: Board) -> bytes:
    sheet = schemdraw.Drawing(fontsize=13, unit=2.2, bgcolor="white", margin=1)
    _supply(sheet, board)
    _pico(sheet, board)
    for row, name in enumerate(BUTTON_NAMES):
        _to_ground(sheet, (8.5, -8 - ROW * row), board.socket(name).nets[1], elements.Button().label(name))
    for row, name in enumerate((*LAMPS, "Buzzer")):
        resistor = _resistor_before(board, board.socket(name))
        load = elements.LED() if name in LAMPS else elements.Crystal()
        load.label(name, loc="right", ofst=(0.4, 0))
        _to_ground(sheet, (15, -8 - ROW * row), resistor.nets[0], _resistor(resistor), load)
    for place, name in enumerate(PINS_OF):
        row, column = divmod(place, 3)
        _socket(sheet, (3 + 8 * column, -20 - 3.4 * row), board, name)
    return bytes(sheet.get_imagedata("svg"))


def _supply(sheet: schemdraw.Drawing, board: Board) -> None:
    def named(reference: str) -> str:
        return next(
            f"{reference}  {part.value}".replace("uF", "µF")
            for part in board.components
            if part.reference == reference
        )

    sheet.add(elements.SourceV().at((0, -4.6)).up(3).label("5 V adapter,\nmiddle pin +"))
    sheet.add(elements.Ground().at((0, -4.6)))
    fused = sheet.add(
        elements.Fuse(dots=False).at((0, -1.6)).right(4).label(named("F1") + ", resets itself").dot()
    ).end
    sheet.add(elements.Line().at(fused).up(1.8))
    sheet.add(elements.Schottky().right(4).label(named("D1")))
    sheet.add(elements.Dot(open=True).label(carrier.PICO_SUPPLY, loc="right"))
    reservoir = sheet.add(elements.Schottky().at(fused).right(4).label(named("D2")).dot()).end
    sheet.add(elements.Capacitor2(polar=True).at(reservoir).down(3).label(named("C1"), loc="bottom"))
    sheet.add(elements.Ground())
    choice = sheet.add(elements.SwitchSpdt2().at((16, -2)).anchor("a").left().flip())
    sheet.add(elements.Wire("-|").at(reservoir).to(choice.b))
    sheet.add(elements.Line().at(choice.c).left(1))
    sheet.add(elements.Dot(open=True).label(carrier.USB, loc="left"))
    sheet.add(elements.Line().at(choice.a).right(1.5))
    sheet.add(elements.Dot(open=True).label(carrier.SERVOS, loc="right"))
    sheet.add(elements.Label().at((16, -0.4)).label("One jumper: the adapter or USB, never both"))
    sheet.add(
        elements.Label()
        .at((16.5, -4.8))
        .label("Points with the same name are joined.\nInside the Pico, a diode leads from VBUS to VSYS.")
    )


def _pico(sheet: schemdraw.Drawing, board: Board) -> None:
    used = {
        net for part in board.components if part.footprint != carrier.PICO_ROW_FOOTPRINT for net in part.nets
    }
    pins = {name: number for number, name in header.PIN_NAMES.items() if name in used}
    chip = elements.Ic(
        pins=[
            elements.IcPin(name=name, pin=str(number), side="left" if number <= 20 else "right")
            for name, number in sorted(pins.items(), key=lambda pin: -pin[1] if pin[1] <= 20 else pin[1])
        ],
        size=(4, 10.4),
    )
    sheet.add(chip.at((0, -17.6)).right().label("Raspberry Pi Pico", loc="top"))


def _to_ground(sheet: schemdraw.Drawing, at: Point, net: str, *parts: elements.Element) -> None:
    sheet.add(elements.Dot(open=True).at(at).right().label(net, loc="left"))
    for part in parts:
        sheet.add(part.right(3))
    sheet.add(elements.Ground())


def _socket(sheet: schemdraw.Drawing, at: Point, board: Board, name: str) -> None:
    socket, (x, y) = board.socket(name), at
    sheet.add(elements.Rect((0, 0.35), (2.4, 0.25 - PIN_ROW * len(socket.nets))).at(at).right().label(name))
    for row, (net, pin) in enumerate(zip(socket.nets, PINS_OF[name], strict=True)):
        wire, height = elements.Line(), y - PIN_ROW * row
        if net == carrier.STRIP_DATA:
            resistor = _resistor_before(board, socket)
            net, wire = resistor.nets[0], _resistor(resistor).scale(0.8)
        sheet.add(wire.at((x, height)).left(2))
        sheet.add(elements.Dot(open=True).right().label(net, loc="left"))
        sheet.add(elements.Label().at((x + 0.15, height - 0.24)).right().label(pin, halign="left"))


def _resistor(part: Component) -> elements.Element:
    return elements.Resistor().label(f"{part.reference}  {part.value} Ω")


def _resistor_before(board: Board, socket: Component) -> Component:
    return next(
        part
        for part in board.components
        if part.footprint == carrier.RESISTOR_FOOTPRINT and part.nets[1] == socket.nets[0]
    )
