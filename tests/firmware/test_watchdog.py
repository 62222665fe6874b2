"""An exhibit's watchdog, on an emulated Pico that it really resets."""

import subprocess
import sys
import time

import pytest

from montybox.actions.calibrate import calibrate
from montybox.actions.user_interface import UserInterface
from tests.rig.boxes import archived, configure, fill_log
from tests.rig.player import play_round

CRASHES = """
from montybox_fw.app import App
App.step = lambda app, ms: 1 / 0
"""
# It lands just before the firmware holds them off, on its way out.
SECOND_CTRL_C = """
from montybox_fw import loop
def interrupted(work, uninterrupted=loop.uninterrupted):
    loop.uninterrupted = uninterrupted
    raise KeyboardInterrupt
loop.uninterrupted = interrupted
"""


@pytest.fixture
def exhibit(unplugged):
    configure(unplugged, "exhibit=on")
    return unplugged


def times(pico, happening):
    return [event for event, _ in pico.events].count(happening)


def hang(pico):
    before = times(pico, "restarted")
    pico.send(stall_ms=8000)
    pico.wait_until(lambda: times(pico, "restarted") > before)
    pico.wait_until_ready()


def test_a_hung_exhibit_restarts_keeps_its_rounds_and_their_dates_and_doctor_says_so(exhibit, run, pull, db):
    pico = exhibit
    pico.setup["flaw"] = "bench.watchdog.kept['reason'] = 1"  # as after MicroPython is put on it
    run("config", "--device", pico.plug_in().wait_until_ready().port)
    play_round(pico.wait_until_ready())
    assert pico.image.read("crashes.txt") is None
    pico.hold(1)  # A visitor leans on a button, and the next hang must be caught too.
    hang(pico)
    pico.hold()
    pico.run(100)
    hang(pico)
    play_round(pico)
    assert pull(pico)["new"] == 2
    assert archived(db, "utc") == pytest.approx([time.time()] * 2, abs=120)
    assert run("doctor", "--device", pico.port, exit_code=1).stdout.count("the watchdog restarted") == 1


@pytest.mark.parametrize(
    ("chip", "flaw"), [("RP2040", ""), ("RP2350", SECOND_CTRL_C)], ids=["Pico", "Pico 2"]
)
def test_it_stops_with_the_game_so_that_plain_mpremote_has_all_the_time_that_it_needs(exhibit, chip, flaw):
    exhibit.setup |= {"chip": chip, "flaw": flaw}
    assert exhibit.plug_in().wait_until_ready().watchdog["running"]
    slow = "import time; time.sleep_ms(60_000); print('done')"
    command = [sys.executable, "-m", "mpremote", "connect", exhibit.port, "exec", slow]
    assert subprocess.run(command, timeout=60, capture_output=True, text=True).stdout.strip() == "done"
    assert not exhibit.watchdog["running"]


def test_the_tool_feeds_one_that_will_not_stop(exhibit, run, pull):
    class Slow(UserInterface):
        def announce(self, result):
            pico.send(stall_ms=600_000)  # The builder goes for a coffee.

    pico = exhibit
    rounds = fill_log(pico, segments=2)
    pico.setup["watchdog_stops"] = False
    pico.state["ms_a_read_at_prompt"] = 1000
    pico.plug_in().wait_until_ready()
    for visit in (
        lambda: pull(pico),
        lambda: run("flash", "--device", pico.port),
        lambda: calibrate(pico.port, Slow(), lambda pulses, position, move: True),
    ):
        began_ms = pico.circuit.ms
        visit()
        assert pico.wait_until_ready().circuit.ms - began_ms > 60_000
    assert (times(pico, "watchdog fired"), len(pico.image.rounds())) == (0, rounds)

    run("config", "exhibit=off", "--device", pico.port)  # Now nothing feeds it, so it has one last go.
    hang(pico)
    pico.run(9000)
    assert (times(pico, "watchdog fired"), pico.image.read("crashes.txt")) == (1, None)


@pytest.mark.parametrize(("setting", "chip"), [("off", "RP2040"), ("on", "RP9000")])
def test_none_is_started_on_another_box_or_an_unknown_chip(unplugged, run, setting, chip):
    unplugged.setup["chip"] = chip
    run("config", f"exhibit={setting}", "--device", unplugged.plug_in().port)
    play_round(unplugged.wait_until_ready())
    assert times(unplugged, "watchdog started") == times(unplugged, "register") == 0


def test_a_button_that_is_held_at_power_on_leaves_it_off_unless_the_button_is_stuck(exhibit, pull):
    pico = exhibit
    pico.state["shortest_sleep_ms"] = 200
    pico.hold(2)
    pico.plug_in().run(30_000)
    pico.hold()
    pico.run(60_000)
    assert not pico.watchdog["running"]
    pico.hold(2)
    pico.run(100)
    pull(pico)  # The game starts again, but the power has stayed on.
    assert pico.wait_until_ready().watchdog["running"]
    pico.power_cycle().run(58_000)
    assert not pico.watchdog["running"]
    pico.run(2000)
    assert pico.watchdog["running"]


def test_it_is_fed_in_the_pauses_after_crashes(exhibit):
    exhibit.setup["flaw"] = CRASHES
    exhibit.plug_in().run(32_000)  # The last pause is of 16 s.
    assert (times(exhibit, "watchdog started"), times(exhibit, "watchdog fired")) == (1, 0)
