"""Each sum passes the real design, and names the fault when one dimension is wrong."""

import pytest

from hardware import checks
from hardware.bought import Button, Plastic, Servo, Supply
from hardware.design import ConsoleSizes, Design, LinkSizes, ModuleSizes
from hardware.faults import DesignFault, refuse
from hardware.flap import Flap
from hardware.own_sizes import OWN_SIZES, with_sizes
from montybox_fw.formats import wiring
from montybox_fw.games import rules


@pytest.mark.parametrize("end", [None, "least", "most"])
def test_the_design_has_no_fault_with_any_sizes_that_a_maker_may_set(end):
    sizes = {name: getattr(size, end) for name, size in OWN_SIZES.items()} if end else {}
    assert list(checks.faults(with_sizes(Design(), sizes))) == []


@pytest.mark.parametrize(
    ("design", "fault"),
    [
        (Design(link=LinkSizes(thickness=1.6)), "a door can press a finger with 10 N"),
        (Design(link=LinkSizes(height=8)), "a hand on a door can force the servo's gears"),
        (
            Design(link=LinkSizes(loops=(-14, 12, -10))),
            "a hand on a door can bend the link for good",
        ),
        (Design(link=LinkSizes(loops=(-3, 3, -3))), "the link buckles"),
        (Design(link=LinkSizes(crank=19)), "a door does not open wide"),
        (Design(link=LinkSizes(squeeze=1.5)), "a door may not shut"),
        (Design(plastic=Plastic(softest=800)), "a door may not shut"),
        (
            Design(module=ModuleSizes(widest=140)),
            "a door that is pulled open stays open",
        ),
        (
            Design(servo=Servo(volts=7)),
            "the servo has less than 3 times the torque that it needs",
        ),
        (Design(module=ModuleSizes(turn=62)), "the default pulse misses the goat"),
        (Design(servo=Servo(teeth=10)), "the clamp leaves no room to calibrate"),
        (Design(supply=Supply(hub_port=500)), "the hub cannot start a servo"),
        (Design(supply=Supply(fuse_holds=900)), "starting a servo trips the fuse"),
        (
            Design(supply=Supply(adapter=1000)),
            "the fuse does not protect the adapter and the diodes",
        ),
        (Design(console=ConsoleSizes(buzzer=(100, 48))), "the buzzer's wires are too short"),
        (Design(button=Button(lead=200)), "the button's wires are too short"),
        (Design(console=ConsoleSizes(board=(-110, 129))), "the servo's wires are too short"),
    ],
)
def test_a_wrong_dimension_is_found(design, fault):
    with pytest.raises(DesignFault, match=fault):
        refuse(checks.faults(design))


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
    assert list(flap.faults(Design())) == faults
