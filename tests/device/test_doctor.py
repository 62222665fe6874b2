import time

from tests.rig import pins
from tests.rig.player import play_round
from tests.rig.terminal import Terminal

BUTTONS = ("door 1", "door 2", "door 3", "stick", "switch")


def press_when_asked(terminal, pico, name, *buttons, stuck=()):
    terminal.expect(f"Press the {name} button")
    pico.hold(*buttons, *stuck)
    pico.send()
    terminal.expect(f"The {name} button")
    pico.hold(*stuck)
    pico.send()


def answer_from_the_pins(terminal, question, see):
    terminal.expect(question)
    time.sleep(0.05)  # The pins' news comes by another way than the question.
    terminal.answer("", see())


def test_a_sound_box_passes_every_check(pico):
    pico.state["ds3231"] = [0] * 16
    pico.run(10)
    with Terminal("doctor", "--device", pico.port) as terminal:
        for button, name in enumerate(BUTTONS, start=1):
            press_when_asked(terminal, pico, name, button)
        for _ in range(3):
            answer_from_the_pins(terminal, "lamp is lit?", lambda: pico.lamps().index(True) + 1)
        for _ in range(3):
            answer_from_the_pins(terminal, "has opened?", lambda: pico.doors().index("goat") + 1)
            terminal.answer("does it show", "Goat")
        answer_from_the_pins(
            terminal, "beep?", lambda: "y" if pico.circuit.last_pulse_us[pins.BUZZER] else "n"
        )
        assert terminal.exit_code() == 0
    verdicts = [
        line.split()[0] for line in terminal.text.splitlines() if line[:6] in ("ok    ", "note  ", "FAULT ")
    ]
    assert verdicts == ["ok"] * 23
    play_round(pico.wait_until_ready())


def test_a_breadboard_with_only_its_buttons_has_no_fault(pico):
    pico.state["display_address"] = 0
    with Terminal("doctor", "--device", pico.port) as terminal:
        for button, name in enumerate(BUTTONS, start=1):
            press_when_asked(terminal, pico, name, button)
        for question in ["lamp is lit?"] * 3 + ["has opened?"] * 3:
            terminal.answer(question, "none")
        terminal.answer("beep?", "n")
        assert terminal.exit_code() == 0
    assert "note  No servos, so the page is this box's doors" in terminal.text
    assert "No fault found" in terminal.text


def test_a_box_with_lamps_whose_doors_do_not_move_has_no_servo_power(pico):
    with Terminal("doctor", "--device", pico.port) as terminal:
        for button, name in enumerate(BUTTONS, start=1):
            press_when_asked(terminal, pico, name, button)
        for door in (1, 2, 3):
            terminal.answer("lamp is lit?", door)
        for _ in range(3):
            terminal.answer("has opened?", "none")
        terminal.answer("beep?", "y")
        assert terminal.exit_code() == 1
    assert "FAULT No door moved, so the servos have no power" in terminal.text


def test_each_wiring_fault_comes_with_its_header_pin(pico, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    pico.state["display_address"] = 0
    pico.hold(5)
    pico.run(100)
    with Terminal("doctor", "--device", pico.port) as terminal:
        for name, *buttons in (("door 1", 2), ("door 2", 1), ("door 3",), ("stick", 4)):
            press_when_asked(terminal, pico, name, *buttons, stuck=[5])
        for seen in ("None", 3, 2):
            terminal.answer("lamp is lit?", seen)
        terminal.answer("has opened?", "none")
        for door, prize in ((2, "car"), (3, "neither")):
            terminal.answer("has opened?", door)
            terminal.answer("does it show", prize)
        terminal.answer("beep?", "n")
        assert terminal.exit_code() == 1
    for advice in (
        "door 1 button reaches pin 5. Its wire should go to pin 4",
        "door 3 button did nothing. Check its wires to pin 6",
        "switch button reads as held down. Check that pin 9",
        "Door 1's lamp is dark. Its long leg goes to pin 14",
        "Door 3's lamp is on pin 15. Move its wire to pin 16",
        "orange wire goes to pin 21",
        "Door 2's servo is the other way round",
        "continuous-rotation",
        "between pin 29",
        "SDA to pin 11",
        "10 faults found",
    ):
        assert advice in terminal.text


def test_outdated_firmware_damaged_settings_and_crashes_are_shown(unplugged, run):
    pack = "montybox_fw/modules.pack"
    unplugged.image.replace(pack, unplugged.image.read(pack) + b"\0")
    unplugged.image.replace("settings.json", b"{")
    unplugged.image.replace("crashes.txt", b"MemoryError: memory allocation failed\n")
    result = run("doctor", "--device", unplugged.plug_in().port, exit_code=1)
    for words in ("outdated", "settings are damaged", "MemoryError", "more fit", "3 faults"):
        assert words in result.output


def test_a_pico_without_montybox_is_told_to_flash(blank_pico, run):
    assert "Run `montybox flash`" in run("doctor", "--device", blank_pico.plug_in().port, exit_code=1).stderr
    assert blank_pico.image.everything() == {}


def test_a_broken_source_file_that_hides_a_sound_precompiled_one_is_a_fault(unplugged, run, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    unplugged.image.replace("montybox_fw/__init__.py", b"def broken(")
    output = run("doctor", "--device", unplugged.plug_in().port, exit_code=1).stdout
    assert 'FAULT The firmware is changed or damaged, and does not load: File "__init__.py", line' in output
    assert "FAULT The game did not start" in output
