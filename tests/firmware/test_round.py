"""A round on the emulated Pico. Times are by its clock, which charges for I2C and flash but not for code."""

from itertools import pairwise

import pytest

from tests.rig import pins
from tests.rig.boxes import configure
from tests.rig.player import (
    CLOSED,
    STICK,
    SWITCH,
    as_seen,
    finish_round,
    open_doors,
    play_round,
    play_rounds,
    reach_offer,
    wait_for,
)


def outputs(pico):
    return [facts for event, facts in pico.events if event == "outputs"]


def test_the_log_says_what_the_servos_showed(pico):
    seen = play_rounds(pico, 12)
    assert as_seen(pico.image.rounds()) == seen


def test_it_is_ready_with_closed_doors_and_quiet_servos(pico):
    assert [pico.circuit.last_pulse_us[gpio] for gpio in pins.SERVOS] == [1500] * 3
    assert not any(pico.circuit.pulse_us)
    assert pico.screen()[1] == "Pick a door"


@pytest.mark.parametrize("delay_ms", range(2000, 2120, 13))
def test_the_lamp_lights_within_30_ms_even_while_the_display_is_redrawn(pico, delay_ms):
    pico.run(delay_ms)
    door = pico.lamps().index(False) + 1
    pressed_at = pico.circuit.ms
    pico.events.clear()
    pico.press(door)
    lit_at = next(facts["ms"] for facts in outputs(pico) if facts["levels"][pins.LAMPS[door - 1]])
    assert lit_at - pressed_at <= 30
    assert pico.lamps() == [each == door for each in (1, 2, 3)]


def test_the_host_opens_within_2_s_and_the_box_is_ready_6_s_after_the_choice(pico):
    started = pico.circuit.ms
    reach_offer(pico, 2)
    assert pico.circuit.ms - started <= 2000
    chosen = pico.circuit.ms
    pico.press(SWITCH)
    finish_round(pico)
    assert pico.circuit.ms - chosen <= 6000
    assert play_round(pico).pick == 1


def test_the_chosen_door_opens_first_and_the_round_is_logged_before_it_moves(pico):
    pico.send(draws=[2, 0])
    assert reach_offer(pico, 1) == 2
    pico.state["journals"] = True
    pico.events.clear()
    pico.press(SWITCH)
    wait_for(pico, lambda: len(open_doors(pico)) == 2)
    assert pico.doors() == ["closed", "goat", "car"]
    pulses_while_writing = {
        facts["last_pulse_us"][pins.SERVOS[2]] for event, facts in pico.events if event == "write"
    }
    assert pulses_while_writing == {1500}


@pytest.mark.parametrize(("button", "most_lamps"), [(STICK, 3), (SWITCH, 1)])
def test_the_lamps_tell_a_win_from_a_loss(pico, button, most_lamps):
    pico.send(draws=[0, 0])
    reach_offer(pico, 1)
    pico.events.clear()
    pico.press(button)
    pico.run(3000)
    assert max(sum(facts["levels"]) for facts in outputs(pico)) == most_lamps


def test_servos_ramp_one_at_a_time_and_hold_only_open_doors(pico):
    pico.events.clear()
    play_round(pico)
    pulses = [[facts["pulse_us"][gpio] for gpio in pins.SERVOS] for facts in outputs(pico)]
    for before, after in pairwise(pulses):
        assert sum(pulse not in (0, 750, 1500, 2250) for pulse in after) <= 1
        assert all(abs((new or 1500) - (old or 1500)) <= 75 for old, new in zip(before, after, strict=True))
    assert pulses[-1] == [0, 0, 0]


def test_a_choice_before_the_host_has_opened_is_ignored(pico):
    pico.press(1)
    pico.press(SWITCH)
    pico.run(5000)
    assert len(open_doors(pico)) == 1
    assert pico.image.rounds() == []


def test_a_round_left_for_60_s_is_logged_as_abandoned(pico):
    reach_offer(pico, 3)
    pico.run(59_000)
    assert pico.image.rounds() == []
    pico.run(2000)
    assert [(played.pick, played.choice) for played in pico.image.rounds()] == [(3, "left")]
    assert pico.doors() == CLOSED


def test_the_time_to_decide_is_logged(pico):
    reach_offer(pico, 1)
    pico.run(4000)
    pico.press(STICK)
    assert pico.image.rounds()[0].tenths == 41


def test_a_reversed_and_calibrated_servo_gets_its_own_pulses(unplugged):
    configure(unplugged, "door2_goat=2300", "door2_car=700", "door2_closed=1450")
    pico = unplugged.plug_in().wait_until_ready()
    assert pico.circuit.last_pulse_us[pins.SERVOS[1]] == 1450
    pico.send(draws=[2, 0])
    pico.press(1)
    pico.run(1500)
    assert pico.circuit.pulse_us[pins.SERVOS[1]] == 2300


@pytest.mark.parametrize(("sound", "heard"), [("on", True), ("off", False)])
def test_the_buzzer_can_be_muted_and_never_upsets_the_servos(unplugged, sound, heard):
    configure(unplugged, f"sound={sound}")
    play_round(unplugged.plug_in().wait_until_ready())
    assert any(facts["pulse_us"][pins.BUZZER] for facts in outputs(unplugged)) == heard
    assert all(facts["hertz"][:3] == [50] * 3 for facts in outputs(unplugged))
    assert unplugged.circuit.pulse_us[pins.BUZZER] == 0
