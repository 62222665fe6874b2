"""The files that go to a board maker, read afresh and held against the firmware's pins."""

import re
import zipfile

import pytest

from hardware.outputs import ROOT
from montybox.device import header
from tests.hardware.current import fed_from
from tests.rig import pins

BOARD = (ROOT / "hardware/board/carrier.kicad_pcb").read_text(encoding="utf-8")


def footprints():
    """Each one's reference, value, and nets pad by pad."""
    for text in BOARD.split("\n  (footprint ")[1:]:
        reference, value = (
            re.search(rf'\(fp_text {kind} "(.*?)"', text)[1] for kind in ("reference", "value")
        )
        pads = re.findall(r'\(pad "(\d+)" thru_hole.*?\(net \d+ "(.*?)"\)', text, re.DOTALL)
        yield reference, value, [net for _, net in sorted(pads, key=lambda pad: int(pad[0]))]


NETS = {value: nets for _, value, nets in footprints()}
# By where they are on the board, and not by what the nets are called.
AT_HEADER_PIN = dict(enumerate(NETS["Pico, pins 1 to 20"] + NETS["Pico, pins 21 to 40"], start=1))
GROUND, LOGIC, VSYS, VBUS = (AT_HEADER_PIN[pin] for pin in (3, 36, 39, 40))
FROM_USB, SERVOS, FROM_THE_ADAPTER = NETS["Servo power"]
ADAPTER = NETS["5 V adapter"][0]


def gpio(number):
    return AT_HEADER_PIN[header.pin_of(number)]


def of_kind(letter):
    return [nets for reference, _, nets in footprints() if reference[0] == letter]


def past_its_resistor(number):
    return next(after for before, after in of_kind("R") if before == gpio(number))


def test_every_socket_reaches_the_pin_that_the_firmware_uses():
    buttons = ("Door 1", "Door 2", "Door 3", "Stick", "Switch")
    wanted = {f"{name} button": [GROUND, gpio(pin)] for name, pin in zip(buttons, pins.BUTTONS, strict=True)}
    for door in range(3):
        wanted[f"Door {door + 1} servo"] = [gpio(pins.SERVOS[door]), SERVOS, GROUND]
        wanted[f"Door {door + 1} lamp"] = [past_its_resistor(pins.LAMPS[door]), GROUND]
    wanted["Display"] = wanted["Clock"] = [GROUND, LOGIC, gpio(pins.DISPLAY_SCL), gpio(pins.DISPLAY_SDA)]
    wanted["Buzzer"] = [past_its_resistor(pins.BUZZER), GROUND]
    assert {name: NETS[name] for name in wanted} == wanted


def test_the_lights_are_on_the_pins_that_the_guide_tells_a_builder_to_set():
    guide = (ROOT / "docs/wiring.md").read_text(encoding="utf-8")
    stick, switch, strip = map(
        int, re.search(r"`choice_lamps=(\d+),(\d+)`, and `strip=(\d+),", guide).groups()
    )
    assert NETS["Stick lamp"] == [past_its_resistor(stick), GROUND]
    assert NETS["Switch lamp"] == [past_its_resistor(switch), GROUND]
    assert NETS["Strip"] == [past_its_resistor(strip), SERVOS, GROUND]


def test_no_two_of_the_picos_pins_are_joined_but_its_grounds():
    grounds = [pin for pin, net in AT_HEADER_PIN.items() if net == GROUND]
    assert grounds == [3, 8, 13, 18, 23, 28, 33, 38]
    assert len(set(AT_HEADER_PIN.values())) == 40 - len(grounds) + 1


def supply_paths(cap, has_its_fuse=True):
    diodes = [(anode, cathode) for cathode, anode in of_kind("D")]
    both_ways = [(cap, SERVOS), *(of_kind("F") if has_its_fuse else [])]
    return [(VBUS, VSYS), *diodes, *both_ways, *(pair[::-1] for pair in both_ways)]


@pytest.mark.parametrize("cap", [FROM_USB, FROM_THE_ADAPTER])
def test_wherever_the_cap_is_neither_supply_feeds_the_other_and_usb_charges_no_reservoir(cap):
    ((reservoir, minus),) = of_kind("C")
    assert minus == GROUND
    assert {VSYS, reservoir} <= fed_from(ADAPTER, supply_paths(cap))
    assert VBUS not in fed_from(ADAPTER, supply_paths(cap))
    assert not {ADAPTER, reservoir} & fed_from(VBUS, supply_paths(cap))
    assert fed_from(ADAPTER, supply_paths(cap, has_its_fuse=False)) == {ADAPTER}


def test_the_cap_chooses_what_feeds_the_servos():
    assert SERVOS in fed_from(VBUS, supply_paths(FROM_USB))
    assert SERVOS in fed_from(ADAPTER, supply_paths(FROM_THE_ADAPTER))


def test_the_gerbers_are_of_this_board_and_it_is_the_breadboards_size():
    with zipfile.ZipFile(ROOT / "hardware/board/gerbers.zip") as archive:
        layers = {name.removeprefix("carrier-"): archive.read(name).decode() for name in archive.namelist()}
    assert sorted(layers) == [
        "B_Cu.gbl",
        "B_Mask.gbs",
        "Edge_Cuts.gm1",
        "F_Cu.gtl",
        "F_Mask.gts",
        "F_SilkS.gto",
        "NPTH.drl",
        "PTH.drl",
    ]
    corners = {
        (int(x) / 1e6, -int(y) / 1e6) for x, y in re.findall(r"X(-?\d+)Y(-?\d+)D0", layers["Edge_Cuts.gm1"])
    }
    assert corners == {(0, 0), (55, 0), (55, 83), (0, 83)}
    plotted = {
        (reference, int(pad)): net
        for reference, pad, net in re.findall(r"%TO\.P,(\w+),(\d+)\*%\n%TO\.N,(.*?)\*%", layers["F_Cu.gtl"])
    }
    laid_out = {
        (reference, pad): net for reference, _, nets in footprints() for pad, net in enumerate(nets, start=1)
    }
    assert len(plotted) > 100
    assert plotted.items() <= laid_out.items()
    assert len(re.findall(r"^X", layers["PTH.drl"], re.MULTILINE)) == len(laid_out)
