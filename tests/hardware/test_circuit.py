"""Follow the copper: join the holes as a breadboard does, and see what each lead reaches."""

from collections import Counter

import pytest

from hardware import circuit, tables
from montybox.device import header
from tests.hardware.current import fed_from
from tests.rig import pins


def strip(hole):
    if hole.column.endswith("rail"):
        return hole.column
    return ("left" if hole.column in "abcde" else "right", hole.row)


def reached(hole, through=(circuit.JUMPER,)):
    """The names of the Pico's pins that a hole is joined to."""
    links = [[*map(strip, k.ends)] for step in circuit.steps() for k in step.links if k.kind in through]
    net = fed_from(strip(hole), [*links, *(link[::-1] for link in links)])
    names = {("left", n) if n <= 20 else ("right", 41 - n): name for n, name in header.PIN_NAMES.items()}
    return {names[place] for place in net if place in names}


def leads(name):
    return next(d.leads for step in circuit.steps() for d in step.devices if d.name == name)


def test_the_header_is_the_picos():
    gpios = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 16, 18, 20, 22)
    assert [header.pin_of(n) for n in gpios] == [4, 5, 6, 7, 9, 11, 12, 14, 15, 16, 21, 24, 26, 29]
    assert [pin for pin, name in header.PIN_NAMES.items() if name == "GND"] == [3, 8, 13, 18, 23, 28, 38]
    with pytest.raises(ValueError, match="GP25"):
        header.pin_of(25)


def test_every_lead_reaches_the_pin_that_the_firmware_uses():
    wanted = {name: [f"GP{n}", "GND"] for name, n in zip(circuit.BUTTON_NAMES, pins.BUTTONS, strict=True)}
    for door in range(3):
        wanted[f"Door {door + 1} servo"] = ["GND", "VBUS", f"GP{pins.SERVOS[door]}"]
        wanted[f"Door {door + 1} lamp"] = [f"GP{pins.LAMPS[door]}", "GND"]
    wanted["Display"] = wanted["Clock"] = ["3V3", f"GP{pins.DISPLAY_SDA}", f"GP{pins.DISPLAY_SCL}", "GND"]
    wanted["Buzzer"] = ["GND", f"GP{pins.BUZZER}"]
    for name, names in wanted.items():
        found = [reached(lead.hole, (circuit.JUMPER, circuit.RESISTOR)) for lead in leads(name)]
        assert found == [{pin} for pin in names], name


@pytest.mark.parametrize("name", ["Door 1 lamp", "Door 2 lamp", "Door 3 lamp", "Buzzer"])
def test_current_must_pass_through_a_resistor(name):
    assert set() in [reached(lead.hole) for lead in leads(name)]


def test_each_rung_keeps_the_wiring_of_the_one_before():
    """The buttons come first and need nothing from a later step, not even its ground."""
    first = circuit.steps()[0]
    grounded = {strip(end) for link in first.links for end in link.ends}
    assert [device.name for device in first.devices] == list(circuit.BUTTON_NAMES)
    assert all(
        lead.hole.pin or strip(lead.hole) in grounded for device in first.devices for lead in device.leads
    )


def test_no_hole_is_used_twice_or_lies_under_the_pico():
    steps = [*circuit.steps(), circuit.own_supply()]
    holes = [end for step in steps for link in step.links for end in link.ends]
    holes += [lead.hole for step in steps for device in step.devices for lead in device.leads]
    assert max(Counter(holes).values()) == 1
    assert not [hole for hole in holes if hole.column in "cdefgh" and hole.row <= 21]


def test_a_moved_pin_moves_in_the_table(monkeypatch):
    assert "| 21 | GP16 | Door 1 servo, orange |" in tables.by_header_pin(circuit.steps())
    monkeypatch.setitem(circuit.STANDARD.values, "servos", "17,18,20")
    assert "| 22 | GP17 | Door 1 servo, orange |" in tables.by_header_pin(circuit.steps())


VBUS, VSYS = ("right", 1), ("right", 2)
ADAPTER = strip(circuit.own_supply().devices[0].leads[1].hole)


def supply_paths(without=()):
    """As (from, to), with the Pico's own diode. The jumper from USB is still in its rail."""
    paths = [(VBUS, VSYS)]
    for link in (link for step in (*circuit.steps(), circuit.own_supply()) for link in step.links):
        first, second = map(strip, link.ends)
        if link.kind not in (circuit.CAPACITOR, *without):
            paths += [(first, second)] if link.kind == circuit.DIODE else [(first, second), (second, first)]
    return paths


def test_the_adapter_feeds_the_servos_and_the_pico_through_its_fuse_and_never_the_computer():
    fed = fed_from(ADAPTER, supply_paths())
    red_wires = [strip(device.leads[0].hole) for device in circuit.own_supply().devices[1:]]
    assert len(red_wires) == 3
    assert {*red_wires, VSYS} <= fed
    assert not {VBUS, circuit.RIGHT_POWER, circuit.RIGHT_GROUND} & fed
    assert fed_from(ADAPTER, supply_paths(without=[circuit.FUSE])) == {ADAPTER}


def test_the_reservoir_is_across_the_servos_and_usb_never_charges_it():
    plus, minus = next(link.ends for link in circuit.own_supply().links if link.kind == circuit.CAPACITOR)
    assert circuit.LEFT_POWER in fed_from(strip(plus), supply_paths(without=[circuit.DIODE]))
    assert strip(minus) == circuit.RIGHT_GROUND
    assert not {strip(plus), ADAPTER} & fed_from(VBUS, supply_paths())
