"""An SH1106 in place of the SSD1306, and a DS3231 beside it, on real MicroPython."""

import time
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montybox_fw.formats import battery_clock
from tests.rig.boxes import configure
from tests.rig.player import play_round

# As it is sold: 1 January 2000, and the flag that says that it has stopped.
NEW_CLOCK = [0, 0, 0, 1, 1, 1, 0, *[0] * 7, 0x1C, 0x88]
STATUS = 15


@pytest.mark.parametrize(
    ("fitted", "setting", "is_readable"),
    [
        ("sh1106", "auto", True),
        ("ssd1306", "auto", True),
        ("sh1106", "sh1106", True),
        ("sh1106", "ssd1306", False),
    ],
)
def test_either_display_is_told_apart_and_drawn_whole(unplugged, fitted, setting, is_readable):
    unplugged.setup["display"] = fitted
    configure(unplugged, f"display={setting}")
    screen = unplugged.plug_in().wait_until_ready().screen()
    assert (screen[:5] == ["Classic host", "Pick a door", "", "1, 2 or 3", "Stick"]) == is_readable


@pytest.fixture
def museum(unplugged, run):
    """A box with a clock, which a visit has set and which has then been switched off for the night."""
    unplugged.state["ds3231"] = list(NEW_CLOCK)
    run("config", "--device", unplugged.plug_in().wait_until_ready().port)
    return unplugged.power_cycle()


def date_of_a_round(pico):
    play_round(pico)
    pico.unplug()
    return pico.image.rounds()[-1].utc


def test_a_visit_sets_the_clock_which_then_dates_rounds_with_no_computer(museum):
    assert battery_clock.utc_in(bytes(museum.state["ds3231"])) == pytest.approx(time.time(), abs=120)
    museum.state["ds3231"][:7] = [0x07, 0x45, 0x09, 2, 0x29, 0x02, 0x28]
    assert date_of_a_round(museum) == datetime(2028, 2, 29, 9, 45, 7, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "trouble",
    [
        lambda pico: pico.state["ds3231"].__setitem__(STATUS, 0x80),  # The battery ran flat.
        lambda pico: pico.state.update(ds3231=list(NEW_CLOCK)),
        lambda pico: pico.state.update(ds3231=[0, 0x30, 0x12, 1, 1, 6, 0x27, *[0] * 7, 0x1C, 0]),  # by a shop
        lambda pico: pico.state.update(ds3231=[0xFF] * 16),
        lambda pico: pico.state.update(ds3231=None),
        lambda pico: pico.send(clock_glitches=[(6, 0x40)]),  # Its first reading is 40 years late.
    ],
)
def test_a_flat_battery_or_a_loose_wire_gives_no_date(museum, trouble):
    trouble(museum)
    assert date_of_a_round(museum) == 0


def test_a_visit_tells_of_a_flat_battery_before_it_sets_the_clock(museum, run):
    assert "lost its time" not in run("pull", "--device", museum.port).stderr
    museum.state["ds3231"][STATUS] = 0x80
    assert "change its cell" in run("doctor", "--quick", "--device", museum.power_cycle().port).stderr


@given(st.datetimes(datetime(2025, 1, 1), datetime(2069, 12, 31)))
def test_any_time_reads_back_and_a_setting_cut_short_reads_as_none(at):
    registers = bytearray(16)
    fields = (at.year, at.month, at.day, at.weekday(), at.hour, at.minute, at.second, 0)
    for packet in battery_clock.packets((2030, 6, 6, 3, 6, 6, 6, 0)):
        registers[packet[0] : packet[0] + len(packet) - 1] = packet[1:]
    readings = set()
    for packet in battery_clock.packets(fields):
        for place, byte in enumerate(packet[1:], start=packet[0]):
            registers[place] = byte
            readings.add(battery_clock.utc_in(bytes(registers)))
    assert readings == {0, at.replace(microsecond=0, tzinfo=UTC).timestamp()}
