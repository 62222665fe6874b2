import pytest
from hypothesis import given
from hypothesis import strategies as st

from montybox.actions.calibrate import calibrate
from montybox.actions.user_interface import UserInterface
from montybox.cli.calibrate import key_names
from montybox.device.calibration import DoorPulses
from montybox.device.pico import Pico
from montybox.device.settings import read_settings
from montybox_fw.formats.settings import Settings
from tests.rig import pins
from tests.rig.player import play_round
from tests.rig.terminal import Terminal

LEFT, RIGHT, UP, DOWN, ENTER = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\r"


def adjust(terminal, *keys_and_results):
    for key, result in keys_and_results:
        terminal.key(key)
        terminal.expect(result)


def test_the_arrow_keys_move_the_servo_and_the_result_is_played(pico):
    with Terminal("calibrate", "--device", pico.port) as terminal:
        terminal.expect("closed = 1500")
        adjust(terminal, (RIGHT, "closed = 1510"), (UP, "closed = 1560"))
        assert pico.circuit.pulse_us[pins.SERVOS[0]] == 1560
        adjust(
            terminal,
            (ENTER, "goat =  810"),
            ("R", "goat = 2310"),
            (UP * 3, "2350 microseconds (the safe limit)"),
        )
        adjust(terminal, (ENTER, "car =  810"), (LEFT, "car =  800"), (DOWN, "car =  750"))
        adjust(terminal, *[(ENTER, " = ")] * 6, (ENTER, "saved on the box"))
        assert terminal.exit_code() == 0
    assert all(facts["pulse_us"][16] <= 2350 for _, facts in pico.events if facts)
    stored = read_settings(pico.image)
    assert [stored.pulse(1, position) for position in ("closed", "goat", "car")] == [1560, 2350, 750]
    assert pico.wait_until_ready().circuit.last_pulse_us[pins.SERVOS[0]] == 1560


@pytest.mark.parametrize(("key", "exit_code"), [("q", 0), ("\x03", 1)])
def test_quitting_saves_nothing_that_was_not_accepted_and_restarts_the_game(pico, key, exit_code):
    with Terminal("calibrate", "--device", pico.port) as terminal:
        terminal.expect("closed = 1500")
        adjust(terminal, (UP, "closed = 1550"), (key, ""))
        assert terminal.exit_code() == exit_code
    assert pico.image.read("settings.json") is None
    play_round(pico.wait_until_ready())


def test_with_no_terminal_it_points_to_config(run):
    assert "montybox config" in run("calibrate", exit_code=1).stderr


@pytest.mark.parametrize(
    "typed", ["\x1b[D\x1b[C\x1b[B\x1b[A", "\x1bOD\x1bOC\x1bOB\x1bOA", "\xe0K\xe0M\xe0P\xe0H", "\0K\0M\0P\0H"]
)
def test_arrows_are_understood_from_every_kind_of_terminal(typed):
    assert key_names(typed) == ["left", "right", "down", "up"]


def test_the_letter_in_a_function_key_is_not_a_command():
    assert {"q", "r"}.isdisjoint(key_names("\x1bOQ\x1bOR\xe0Q\xe0R\x1b[1;2Q"))


@given(st.lists(st.tuples(st.sampled_from(["closed", "goat", "car", "reverse"]), st.integers(-2000, 2000))))
def test_no_keys_can_make_settings_that_the_box_would_refuse(steps):
    settings = Settings()
    door = DoorPulses(settings, 2)
    for position, by_us in steps:
        door.reverse() if position == "reverse" else door.nudge(position, by_us)
    settings.values.update(door.changes())
    assert Settings(settings.text()).faults == []


def test_ctrl_c_quiets_the_servo_before_the_reset(pico, monkeypatch):
    def interrupt(_pulses, _position, move):
        move()
        assert pico.circuit.pulse_us[pins.SERVOS[0]]
        raise KeyboardInterrupt

    at_reset, start = [], Pico.start
    monkeypatch.setattr(Pico, "start", lambda link: at_reset.extend(pico.circuit.pulse_us) or start(link))
    with pytest.raises(KeyboardInterrupt):
        calibrate(pico.port, UserInterface(), interrupt)
    assert set(at_reset) == {0}
