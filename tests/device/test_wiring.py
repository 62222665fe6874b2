"""Wiring of one's own, hinged doors and prizes with names: from `config` to the pins and the pixels."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from montybox.device.calibration import DoorPulses
from montybox.device.changes import parse_changes
from montybox.device.rewiring import rewired
from montybox.device.settings import read_settings
from montybox.errors import InputError
from montybox_fw.formats.settings import Settings
from montybox_fw.formats.wiring import PINS, Wiring
from montybox_fw.formats.wiring_checks import clashes_in, pwm_slice
from tests.rig import pins
from tests.rig.boxes import configure
from tests.rig.paths import DOCS
from tests.rig.player import STICK, SWITCH, as_seen, play_round
from tests.rig.terminal import Terminal

MANUAL = DOCS / "own-box.md"
OWN = ("buttons=0,1,7,17,19", "servos=12,13,14", "lamps=26,27,28", "buzzer=none", "i2c=none")
MOTORS = {8, 9, 10, 11}  # of the Maker Pi RP2040


def wired_as(*changes):
    return rewired(Wiring(), parse_changes(changes))


def all_pins(wiring):
    return {pin for part in PINS for pin in wiring.pins(part)}


def test_the_standard_wiring_suits_every_pico():
    assert not list(clashes_in(Wiring().values))
    assert not Wiring(Wiring().text()).faults
    # A soft reset stops only these, and another tool may stop the game in the middle of a pulse.
    assert {pwm_slice(pin) for pin in (*pins.SERVOS, pins.BUZZER)} <= {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("buzzer=17", "buzzer on GP17 shares a PWM slice with the servo on GP16"),
        ("buzzer=0", "buzzer on GP0 shares a PWM slice with the servo on GP16"),
        ("lamps=10,11,25", "GP25 cannot be used for lamps: on a Pico W it belongs to the radio"),
        ("lamps=10,11,2", "GP2 is used twice: for buttons, and for lamps"),
        ("lamps=10,11,11", "GP11 is used twice"),
        ("servos=16,0,20", "GP0 and GP16 share a PWM channel"),
        ("i2c=9,8", "GP9 and GP8 are no I2C bus"),
        ("i2c=8,15", "GP8 and GP15 are no I2C bus"),
        ("servos=12,13", "servos needs as many GP numbers as in 16,18,20"),
        ("buzzer=30", "buzzer needs"),
        ("buzzer=-1", "buzzer needs"),
        ("buzzer=", "buzzer needs"),
        ("buttons=none", "buttons needs"),
        ("choice_lamps=13", "choice_lamps needs as many GP numbers as in 13,14"),
        ("choice_lamps=12,13", "GP12 is used twice: for lamps, and for choice_lamps"),
        ("strip=16,30", "GP16 is used twice: for servos, and for strip"),
        ("strip=25,30", "GP25 cannot be used for strip"),
        ("strip=15", "strip needs a GP number and 7 to 100 pixels, as in 15,30"),
        ("strip=30,15", "strip needs"),
        ("strip=15,6", "strip needs"),
        ("strip=15,101", "strip needs"),
        ("pressed=up", "pressed must be low or high"),
        ("car_name=a chocolate bar", "at most 12 letters"),
        ("goat_name=коза", "cannot show"),
        ('goat_name=a "goat"', 'cannot show "'),
    ],
)
def test_what_cannot_work_is_refused_by_name(change, cause):
    with pytest.raises(InputError, match=cause):
        wired_as(change)


@pytest.mark.parametrize(
    "changes",
    [
        ["servos=GP13,", "gp14,", "GPIO15"],
        ["servos=13 14 15"],
        ["servos=13,14,15", "strip=GP7", "25"],  # A count is no pin, so it is neither the radio's
        ["servos=13,14,15", "strip=7,14"],  # nor used twice.
        ["servos=13,14,15", "i2c=8,1"],
        ["servos=13,14,15", "i2c=9,8", "i2c_driver=software"],
        ["servos=13,14,15", "buttons=10,11,12,5,6", "lamps=2,3,4"],
    ],
)
def test_wiring_is_taken_as_people_type_it_and_checked_as_a_whole(changes):
    assert wired_as(*changes).pins("servos") == [13, 14, 15]


def test_a_box_is_rewired_plays_on_its_own_pins_and_goes_back(pico, run):
    before = pico.image.everything()
    assert "used twice" in run("config", "--device", pico.port, "sound=off", "buzzer=2", exit_code=2).stderr
    assert read_settings(pico.image).is_on("sound")
    assert pico.image.everything().keys() - before.keys() <= {"memory.txt", "log/notes.txt"}

    shown = json.loads(run("config", "--device", pico.port, "--json", *OWN).stdout)
    assert (shown["servos"], shown["buzzer"]) == ("12,13,14", "none")
    pico.wiring = wired_as(*OWN)
    seen = [play_round(pico.power_cycle())]
    assert set(pico.circuit.in_use) == all_pins(pico.wiring)
    pico.press(STICK, SWITCH, ms=2200)  # The box's own menu saves its settings, and leaves its wiring.
    pico.press(3)
    pico.press(STICK)
    assert "servos=12,13,14" in run("doctor", "--device", pico.port).stdout
    assert set(pico.circuit.in_use) == all_pins(pico.wiring)

    run("config", "--device", pico.port, "wiring=standard")
    pico.wiring = Wiring()
    seen.append(play_round(pico.wait_until_ready()))
    assert as_seen(pico.image.rounds()) == seen


def test_buttons_that_go_high_play_and_are_checked(unplugged, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    configure(unplugged, "pressed=high", "buttons=0,1,7,17,19", "lamps=none", "servos=none", "buzzer=none")
    unplugged.state["display_needs_software"] = True
    pico = unplugged.plug_in().wait_until_ready()
    for raised in ([1], [], [19], []):
        pico.circuit.raised = raised
        pico.run(1000)
    assert [(played.pick, played.choice) for played in pico.image.rounds()] == [(2, "switch")]

    with Terminal("doctor", "--device", pico.port) as terminal:
        for name, gpio in (("door 1", 1), ("door 2", 0), ("door 3", 7), ("stick", 17), ("switch", 19)):
            terminal.expect(f"Press the {name} button")
            pico.send(raised=[gpio])
            terminal.expect(f"The {name} button")
            pico.send(raised=[])
        assert terminal.exit_code() == 1
    for advice in (
        "reaches pin 2 (GP1). Its wire should go to pin 1 (GP0)",
        "i2c_driver=software",
        "3 faults",
    ):
        assert advice in terminal.text
    assert not re.search("lamp|servo's|beep", terminal.text.split("Press the door 1")[1])

    pico.unplug()
    configure(pico, "i2c_driver=software")
    assert pico.plug_in().wait_until_ready().screen()[1] == "Pick a door"


DAMAGE = {
    "empty": lambda text: b"",
    "cut short": lambda text: text[:60],
    "noise": lambda text: bytes(range(256)),
    "a bad value": lambda text: text.replace(b"12,13,14", b"12,13"),
    "a misspelt key": lambda text: text.replace(b"servos", b"servo"),
    "a clash": lambda text: text.replace(b"12,13,14", b"12,13,26"),
    "a later version": lambda text: text.replace(b'"version": 1', b'"version": 2'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_wiring_drives_no_pin_at_all(unplugged, damage):
    unplugged.image.replace("wiring.json", DAMAGE[damage](wired_as(*OWN).text()))
    unplugged.plug_in().run(2000)
    assert unplugged.circuit.in_use == []


def test_no_cut_in_the_wiring_file_can_bring_back_a_standard_pin():
    text = wired_as(*OWN).text()
    for end in range(len(text)):
        assert all_pins(Wiring(text[:end])) <= all_pins(wired_as(*OWN))


def test_damaged_settings_leave_the_wiring_alone(unplugged):
    configure(unplugged, *OWN)
    unplugged.wiring = wired_as(*OWN)
    unplugged.image.replace("settings.json", b"\xff\x00 {")
    play_round(unplugged.plug_in().wait_until_ready())
    assert set(unplugged.circuit.in_use) == all_pins(unplugged.wiring)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("wiring.json", b'{"version": 1, "servos": "12,13", "lamps": "none"}'),
        ("settings.json", b'{"version": 1, "servos": "12,13,14"}'),
    ],
)
def test_damaged_wiring_is_named_and_mended_only_by_giving_what_was_lost(unplugged, run, file, text):
    unplugged.image.replace(file, text)
    device = ("--device", unplugged.plug_in().port)
    assert "wiring settings are damaged" in run("pull", *device).stderr
    assert "servos=..." in run("config", *device, "sound=off", "buzzer=none", exit_code=2).stderr
    assert (unplugged.image.read(file), unplugged.circuit.in_use) == (text, [])
    run("config", *device, "servos=13,14,15")
    unplugged.wait_until_ready()
    assert {13, 14, 15} <= set(unplugged.circuit.in_use)
    assert set(pins.SERVOS).isdisjoint(unplugged.circuit.in_use)


def test_the_manuals_wiring_file_is_copied_and_checked_with_mpremote(pico, tmp_path):
    manual = MANUAL.read_text("utf-8")
    (text,) = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "wiring.json").write_text(text.replace("none", "10,11,12"))
    for line in re.findall(r"^mpremote (.*) \+ reset$", manual, re.MULTILINE):
        command = [sys.executable, "-m", "mpremote", "connect", pico.port, *shlex.split(line)]
        done = subprocess.run(command, cwd=tmp_path, check=True, timeout=60, capture_output=True, text=True)
    assert ("is used twice" in done.stdout, Wiring(text.encode()).faults) == (True, [])


def lamps_ever_lit(pico, ms=400):
    seen = []
    for _ in range(ms // 50):
        pico.run(50)
        seen.append(pico.lamps())
    return [
        "dark" if not any(each) else "steady" if all(each) else "flashing" for each in zip(*seen, strict=True)
    ]


def test_hinged_doors_open_alike_and_the_lamps_and_display_tell_the_prize(pico, run):
    pulses = [f"door{door}_{at}" for door in (1, 2, 3) for at in ("closed=700", "goat=1800", "car=1800")]
    assert "doors=hinged" in run("config", "--device", pico.port, *pulses, exit_code=2).stderr
    run("config", "--device", pico.port, "doors=hinged", "car_name=Bacon", "goat_name=Grünkohl", *pulses)
    pico.wait_until_ready().events.clear()
    pico.send(draws=[2, 0])  # The car is behind door 3.
    pico.press(1)
    pico.run(1200)
    assert (pico.screen()[7], lamps_ever_lit(pico)) == ("2: Grünkohl", ["steady", "dark", "dark"])
    pico.press(STICK)
    pico.run(500)
    assert pico.screen()[1::2] == ["Grünkohl!", "You lose", "Switch would win", "1: Grünkohl"]
    pico.run(1100)
    assert (pico.screen()[7], lamps_ever_lit(pico)) == ("3: Bacon", ["dark", "dark", "flashing"])
    assert [pico.circuit.last_pulse_us[gpio] for gpio in pins.SERVOS] == [1800] * 3
    pico.run(4000)
    sent = {facts["pulse_us"][gpio] for _, facts in pico.events for gpio in pins.SERVOS} - {0}
    assert (min(sent), max(sent), pico.news()) == (700, 1800, "")

    run("config", "--device", pico.port, "doors=turning")
    play_round(pico.wait_until_ready())


def test_hinged_doors_keep_their_pulses_whatever_becomes_of_the_other_settings(unplugged):
    configure(unplugged, "doors=hinged", "door1_closed=700", "door1_car=1800")
    unplugged.image.replace("settings.json", b"{")
    configure(unplugged, "sound=off")
    assert read_settings(unplugged.image).pulse(1, "goat") == 1800
    assert unplugged.plug_in().wait_until_ready().circuit.last_pulse_us[pins.SERVOS[0]] == 700
    text = unplugged.image.read("wiring.json")
    assert Wiring(text.replace(b"700", b"70")).lost == Wiring(text[:-20]).lost == ["doors"]
    assert Wiring(text.replace(b'"doors": "hinged",', b"")).lost == ["doors"]


def test_a_first_flash_changes_nothing_if_it_is_refused_and_heeds_wiring_in_the_wrong_file(blank_pico, run):
    theirs = {"main.py": b"print(1)\n", "settings.json": b'{"version": 1, "servos": "12,13,14"}'}
    for path, content in theirs.items():
        blank_pico.image.replace(path, content)
    device = ("--device", blank_pico.plug_in().port)
    assert (
        "must lie between" in run("flash", *device, "wiring=standard", "door1_closed=700", exit_code=2).stderr
    )
    assert blank_pico.image.everything() == theirs
    blank_pico.unplug()
    blank_pico.image.remove("main.py")
    blank_pico.plug_in()
    assert "servos belongs in wiring.json" in run("flash", *device).stderr
    assert blank_pico.wait_until_ready().circuit.in_use == []


def test_a_host_and_a_setting_that_a_maker_added_are_set_and_kept_until_their_firmware_goes(
    blank_pico, run, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    run("source", "mine")
    for path, old, new in (
        ("games/hosts.py", "HOSTS = (", 'HOSTS = (Host("grumpy", "Grumpy host", "", any_goat),'),
        ("formats/settings.py", "CHOICES = {", 'CHOICES = {"volume": ("loud", "soft"),'),
    ):
        file = tmp_path / "mine" / "montybox_fw" / path
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    device = ("--device", blank_pico.plug_in().port)
    main = tmp_path / "mine" / "main.py"
    usual = main.read_bytes()
    main.write_bytes(b"import helper\n" + usual)
    main.with_name("helper.py").touch()
    assert "would not be sent" in run("flash", *device, "--from", "mine", exit_code=2).stderr
    main.write_bytes(usual)
    run("flash", *device, "--from", "mine", "host=grumpy", "volume=soft")
    assert "no setting called pitch" in run("config", *device, "pitch=2", exit_code=2).stderr
    shown = run("config", *device, "sound=off")
    assert ({"host=grumpy", "volume=soft"} <= set(shown.stdout.split()), shown.stderr) == (True, "")
    assert "host must be one of" in run("flash", *device).stderr


def test_a_hinged_door_is_calibrated_in_two_positions_on_either_side():
    door = DoorPulses(Settings(None, wired_as("doors=hinged")), 2)
    door.reverse()
    door.nudge("closed", -1000)
    door.nudge("goat", 500)
    assert door.changes() == {"door2_closed": 650, "door2_goat": 1900}


def test_prizes_keep_their_names_through_a_language_the_menu_and_a_flash(unplugged, run):
    configure(unplugged, "car_name=Crème {x}", "goat_name=Piñata", "game=bertrand")
    configure(unplugged, "language=de")
    pico = unplugged.plug_in().wait_until_ready()
    pico.press(STICK, SWITCH, ms=2200)
    pico.press(STICK)
    run("flash", "--device", pico.port)
    for car_draw, name in ((0, "Crème {x} + ?"), (1, "Piñata + ?")):
        pico.power_cycle().send(draws=[car_draw, 0, 1])
        pico.press(1)
        pico.run(2200)
        assert pico.screen()[1] == name


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "Käse"), ("utf-8-sig", "Käse"), ("cp1252", ""), ("utf-16", "")]
)
def test_a_name_typed_into_the_file_is_read_whole_or_called_damaged(encoding, name):
    stored = Settings('{"version": 1, "car_name": "Käse", "sound": "off"}'.encode(encoding))
    assert (stored.values["car_name"], bool(stored.faults), stored.is_on("sound")) == (name, not name, False)


def test_the_manuals_ready_made_board_is_flashed_and_never_starts_its_motors(blank_pico, run):
    (command,) = re.findall(r"^montybox (flash .*servos=12.*)$", MANUAL.read_text("utf-8"), re.MULTILINE)
    _, *arguments = shlex.split(command)
    changes = [argument for argument in arguments if "=" in argument]
    run("flash", "--device", blank_pico.plug_in().port, *arguments)
    blank_pico.wiring = wired_as(*changes)
    play_round(blank_pico.wait_until_ready())
    assert set(blank_pico.circuit.in_use) == all_pins(blank_pico.wiring)
    assert MOTORS.isdisjoint(blank_pico.circuit.in_use)
