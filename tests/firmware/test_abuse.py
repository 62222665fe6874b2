"""What a museum does to a box: bad buttons, loose wires, long nights and careless programs."""

import os
import random
from collections import Counter
from contextlib import closing

import pytest
from scipy.stats import chisquare

from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.virtual.circuit import TICKS_PERIOD
from tests.rig import pins
from tests.rig.boxes import archived
from tests.rig.player import CLOSED, STICK, SWITCH, as_seen, finish_round, open_doors, play_round, reach_offer

WEEK_MS = 7 * 24 * 3_600_000


def test_a_glitch_shorter_than_a_step_is_no_press(pico):
    pico.press(1, ms=1)
    pico.run(3000)
    assert pico.doors() == CLOSED


@pytest.mark.parametrize("stuck", [[2], [STICK], [STICK, SWITCH]])
def test_buttons_stuck_from_boot_start_nothing(unplugged, stuck):
    unplugged.hold(*stuck)
    unplugged.plug_in().run(70_000)
    assert (unplugged.doors(), unplugged.image.rounds(), unplugged.screen()[1]) == (CLOSED, [], "Pick a door")
    unplugged.hold(1, *stuck)
    unplugged.run(4000)
    assert len(open_doors(unplugged)) == 1, "the other buttons still work, and no choice is made"


def test_two_buttons_at_once_are_no_choice(pico):
    pico.press(1, 3)
    pico.run(3000)
    assert pico.doors() == CLOSED
    reach_offer(pico, 1)
    pico.press(STICK, SWITCH, ms=3000)
    assert (len(open_doors(pico)), pico.image.rounds()) == (1, [])


def test_a_child_hammering_all_five_logs_just_the_rounds_that_were_shown(pico):
    shown = pico.run_monkey(seed=1, rounds=60)["results_shown"]
    assert sum(played.has_choice() for played in pico.image.rounds()) == shown == 60
    assert pico.image.read("crashes.txt") is None


def test_a_brown_out_loop_homes_one_door_at_a_time_and_never_writes(unplugged):
    before = unplugged.image.path.read_bytes()
    for ms in (10, 260, 510, 900):
        unplugged.plug_in().run(ms)
        unplugged.unplug()
    assert (
        max(
            sum(facts["pulse_us"][gpio] > 0 for gpio in pins.SERVOS) for _, facts in unplugged.events if facts
        )
        == 1
    )
    assert unplugged.image.path.read_bytes() == before


@pytest.mark.parametrize("wrap_after_ms", [300, 1500, 2400, 4000])
def test_nothing_notices_the_ticks_wrap(unplugged, wrap_after_ms):
    pico = unplugged.plug_in(at_ms=TICKS_PERIOD - wrap_after_ms).wait_until_ready()
    seen = [play_round(pico), play_round(pico)]
    rounds = pico.image.rounds()
    assert as_seen(rounds) == seen
    assert [(played.uptime, played.tenths) for played in rounds] == [(2, 1), (8, 1)]


def test_it_plays_and_keeps_time_after_idling_for_weeks(pico):
    pico.state["shortest_sleep_ms"] = 600_000
    pico.run(5 * WEEK_MS)
    pico.state["shortest_sleep_ms"] = 1
    pico.run(100)
    play_round(pico)
    assert pico.image.rounds()[0].uptime == pytest.approx(5 * WEEK_MS / 1000, abs=10)


def test_it_plays_the_same_with_no_display_and_finds_one_that_comes_back(pico):
    reach_offer(pico, 1)
    pico.state["display_address"] = 0
    pico.press(STICK)
    finish_round(pico)
    play_round(pico)
    assert (len(pico.image.rounds()), pico.screen()) == (2, [""] * 8)
    pico.state["display_address"] = 0x3D
    pico.run(3200)
    assert pico.screen()[1] == "Pick a door"


def test_a_terminal_that_asks_but_never_reads_does_not_slow_play(unplugged):
    image, durations = unplugged.image.path.read_bytes(), []
    for reads in (True, False):
        unplugged.image.path.write_bytes(image)
        unplugged.state["pc_reads"] = reads
        pico = unplugged.plug_in().wait_until_ready()
        terminal = os.open(pico.port, os.O_RDWR | os.O_NOCTTY)
        os.write(terminal, b"" if reads else b"?" * 2000)
        pico.run(3000)
        started = pico.circuit.ms
        durations.append(pico.run_monkey(seed=2, rounds=200)["ms"] - started)
        os.close(terminal)
        pico.unplug()
    assert durations[1] == pytest.approx(durations[0], rel=0.001)


def test_a_pull_works_after_another_program_wrote_junk(pico, run, db):
    play_round(pico)
    junk = bytes(random.Random(1).choices([byte for byte in range(256) if byte != 3], k=5000))
    with open(pico.port, "wb", buffering=0) as port:
        port.write(junk)
    play_round(pico)
    run("pull", "--device", pico.port)
    assert archived(db) == [1, 2]


@pytest.mark.parametrize("nth_write", [1, 2, 3, 4, 5])
def test_ctrl_c_inside_a_flash_write_waits_for_its_end(pico, nth_write):
    reach_offer(pico, 1)
    pico.send(ctrl_c_in_write=nth_write)
    with pytest.raises(AssertionError, match="the firmware has stopped"):
        pico.press(STICK, ms=1000)
    assert [played.choice for played in pico.image.rounds()] == ["stick"]
    assert not any(pico.circuit.pulse_us + pico.circuit.levels)


FIRST_CARS = """
from montybox_fw.app import App
from montybox_fw.board import Board
class Pressed:
    def __init__(self):
        self.levels = [1] * 22 + [0] * 3
    def value(self):
        return self.levels.pop(0) if self.levels else 1
    def irq(self, *_):
        pass
def first_car():
    board, cars = Board(), []
    board.buttons[0], board.wait = Pressed(), lambda ms: ms
    app = App(board)
    app.store.keep = lambda played, _: cars.append(played.car)
    while not cars:
        app.step(20_000)
    return cars[0]
"""


def test_the_first_car_after_each_of_3000_starts_is_uniform(pico):
    """This one cannot be seeded, and errs once in a million runs. The bytes are the PC's, not a Pico's."""
    with closing(Pico(pico.port)) as link:
        link.stop()
        link.forget()
        link.run(FIRST_CARS)
        cars = Counter(car for _ in range(30) for car in link.ask("[first_car() for _ in range(100)]"))
    assert sorted(cars) == [1, 2, 3]
    assert chisquare(list(cars.values())).pvalue > 1e-6


def test_a_crash_is_noted_once_and_the_game_restarts(unplugged, monkeypatch):
    broken = b"class Buzzer:\n def __init__(s, p): pass\n def step(s, ms): pass\n def play(s, n): 1 // 0\n"
    sources = firmware.sources() | {"drivers/buzzer.py": broken}
    monkeypatch.setattr(firmware, "sources", lambda: sources)
    monkeypatch.setattr(firmware, "_compiled", firmware._compiled.__wrapped__)
    for name, content in firmware.files_for(bytecode_version=6).items():
        unplugged.image.replace(f"montybox_fw/{name}", content)
    pico = unplugged.plug_in().wait_until_ready()
    for pause_ms in (1000, 2000, 4000):
        pico.press(1)
        pico.run(pause_ms - 300)
        assert not any(pico.lamps())
        pico.run(1300)
        assert any(pico.lamps())
    pico.state["shortest_sleep_ms"] = 10_000
    pico.run(700_000)
    pico.state["shortest_sleep_ms"] = 1
    pico.press(1)
    pico.run(2000)
    assert any(pico.lamps()), "after a long sound run, the pause is short again"
    assert pico.image.read("crashes.txt").count(b"ZeroDivisionError") == 1
