"""Each sum passes the real design, and names the fault when one dimension is wrong."""

import pytest

from hardware import checks
from hardware.bought import Button, Plastic, Servo, Supply
from hardware.design import Console, Design, Link, Module
from hardware.flap import Flap
from hardware.own_sizes import OWN_SIZES, with_sizes
from montybox_fw.formats import wiring
from montybox_fw.games import rules


@pytest.mark.parametrize("end", [None, "least", "most"])
def test_the_design_has_no_fault_with_any_sizes_that_a_maker_may_set(end):
    sizes = {name: getattr(size, end) for name, size in OWN_SIZES.items()} if end else {}
    assert list(checks.faults(with_sizes(Design(), sizes))) == []


@pytest.mark.parametrize(
    ("check", "design", "fault"),
    [
        (checks.giving_way, Design(link=Link(thickness=1.6)), "a door can press a finger with 10 N"),
        (checks.giving_way, Design(link=Link(height=9)), "a hand on a door can force the servo's gears"),
        (
            checks.giving_way,
            Design(link=Link(loops=(-14, 12, -10))),
            "a hand on a door can bend the link for good",
        ),
        (checks.giving_way, Design(link=Link(loops=(-3, 3, -3))), "the link buckles"),
        (checks.opening_and_shutting, Design(link=Link(crank=19)), "a door does not open wide"),
        (checks.opening_and_shutting, Design(link=Link(squeeze=0.8)), "a door may not shut"),
        (checks.opening_and_shutting, Design(plastic=Plastic(softest=800)), "a door may not shut"),
        (
            checks.opening_and_shutting,
            Design(module=Module(widest=140)),
            "a door that is pulled open stays open",
        ),
        (
            checks.opening_and_shutting,
            Design(servo=Servo(stall_torque=120)),
            "the servo has less than 3 times the torque that it needs",
        ),
        (checks.pulses, Design(module=Module(turn=62)), "the default pulse misses the goat"),
        (checks.pulses, Design(servo=Servo(teeth=10)), "the clamp leaves no room to calibrate"),
        (checks.power, Design(supply=Supply(hub_port=500)), "the hub cannot start a servo"),
        (checks.power, Design(supply=Supply(fuse_holds=500)), "starting a servo trips the fuse"),
        (
            checks.power,
            Design(supply=Supply(adapter=1000)),
            "the fuse does not protect the adapter and the diodes",
        ),
        (checks.leads, Design(button=Button(lead=200)), "the button's wires are too short"),
        (checks.leads, Design(console=Console(board=(-110, 98))), "the servo's wires are too short"),
    ],
)
def test_a_wrong_dimension_is_found(check, design, fault):
    assert fault in list(check(design))


@pytest.mark.parametrize(
    ("name", "value", "fault"),
    [
        ("MAX_PULSE", 2260, "the clamp leaves no room to calibrate"),
        ("DEFAULT_PULSES", wiring.DEFAULT_PULSES | {rules.CAR: 2000}, "the default pulse misses the car"),
    ],
)
def test_a_wrong_pulse_in_the_firmware_is_found(monkeypatch, name, value, fault):
    monkeypatch.setattr(wiring, name, value)
    assert fault in checks.pulses(Design())


@pytest.mark.parametrize(
    ("flap", "faults"),
    [
        (Flap(), []),
        (Flap(panel=(100, 120)), ["the buttons are crowded on their panel"]),
        (Flap(doorway_width=80), ["a card hits the doorway"]),
        (Flap(carton_depth=350), ["the servo's wires are too short"]),
        (Flap(lintel=70), ["a card hits the doorway"]),
        (Flap(pitch=112), ["neighbouring cards can meet"]),
        (Flap(setback=50), ["a card does not push the flap over"]),
        (Flap(setback=18, doorway_width=120), ["a card holds the flap open"]),
    ],
)
def test_the_flap_build(flap, faults):
    assert list(checks.flaps(Design(), flap)) == faults
