"""What `doctor` finds on a box, and the wire or step to check for each fault."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from montybox import wiring
from montybox.config import damaged_settings, read_settings
from montybox.device.install import is_current
from montybox.device.pico import FILE, BoardError
from montybox.device.visit import Box
from montybox.errors import Notice
from montybox.protocols import salvage
from montybox.wiring import header_pin
from montybox_fw import pins
from montybox_fw.drivers.log import RESERVED_BYTES
from montybox_fw.formats import memory, record
from montybox_fw.games import rules

OK, NOTE, FAULT = "ok", "note", "FAULT"
BUTTON_NAMES = {1: "door 1", 2: "door 2", 3: "door 3", 4: "stick", 5: "switch"}
LINE_BYTES = 55
LOG_IS_A_FILE = Notice(
    "Another project's file called log keeps the box from logging. Flashing the box saves it aside.",
    "Run `montybox flash`.",
)


@dataclass(frozen=True)
class Finding:
    verdict: str
    what: str
    in_terminal: str = ""


def check_firmware(box: Box) -> Finding:
    if is_current(box.pico):
        return Finding(OK, "The firmware is up to date.")
    return Finding(
        FAULT, "The firmware is outdated or damaged. Flashing the box keeps its log.", "Run `montybox flash`."
    )


def check_files(box: Box) -> Iterator[Finding]:
    if faults := read_settings(box.pico).faults:
        yield Finding(FAULT, *damaged_settings(faults))
    else:
        yield Finding(OK, "The settings are sound.")

    if dead := [path for path in box.pico.walk() if box.pico.digest(path) is None]:
        yield Finding(
            FAULT,
            f"A block of the flash has failed, in {', '.join(dead)}, so nothing can be logged. "
            "Pull the box, which mends its log, then flash it.",
            "The commands are `montybox pull` and `montybox flash`.",
        )
        return
    if box.pico.kind(record.FOLDER) == FILE:
        yield Finding(FAULT, *LOG_IS_A_FILE)

    remembered = box.log.memory
    kilobytes = sum(file.size for file in box.log.files) // 1000
    space = (
        f"The log takes {kilobytes} kB. Plays not yet pulled fill {remembered.percent_full}% of its space."
    )
    with suppress(BoardError):  # Damaged firmware cannot say.
        box.pico.run("from montybox_fw.board import Flash")
        room = max(0, box.pico.ask("Flash().free_bytes()") - RESERVED_BYTES) // LINE_BYTES
        space += f" About {room:,} more fit in space never used."
    nearly_full = remembered.percent_full >= memory.WARN_PERCENT
    yield (
        Finding(FAULT, f"{space} Pull the box.", "Run `montybox pull`.")
        if nearly_full
        else Finding(OK, space)
    )

    if crashes := salvage(box.pico, memory.CRASH_FILE):
        trace = crashes.decode(errors="replace").strip()
        advice = "Flashing the box repairs the firmware and clears this record."
        yield Finding(FAULT, f"The game has crashed:\n{trace}\n{advice}", "Run `montybox flash`.")
    else:
        yield Finding(OK, "No crash is recorded.")


def stuck_button(button: int) -> Finding:
    return Finding(
        FAULT,
        f"The {BUTTON_NAMES[button]} button reads as held down. Check that pin {_pin(pins.BUTTONS, button)} "
        "does not touch ground, and that a four-legged button is wired by two diagonal legs.",
    )


def judge_button(asked: int, seen: set[int]) -> Finding:
    name, pin = f"The {BUTTON_NAMES[asked]} button", _pin(pins.BUTTONS, asked)
    if seen == {asked}:
        return Finding(OK, f"{name} works.")
    if not seen:
        ground = wiring.BUTTON_GROUND
        return Finding(
            FAULT, f"{name} did nothing. Check its wires to pin {pin} and to ground, pin {ground}."
        )
    other = _pin(pins.BUTTONS, min(seen - {asked}))
    return Finding(FAULT, f"{name} reaches pin {other}. Its wire should go to pin {pin} alone.")


def no_lamps() -> Finding:
    return Finding(
        NOTE,
        "No lamps, which a box can do without. If they are fitted, check that each is the right way round, "
        f"and the wire from their resistors to ground, pin {wiring.LAMP_GROUND}.",
    )


def no_servos() -> Finding:
    return Finding(
        NOTE,
        "No servos, so the page is this box's doors. If they are fitted, they have no power: check the wires "
        f"from pins {wiring.SERVO_POWER} and {wiring.SERVO_GROUND} to the rails.",
    )


def judge_lamp(door: int, seen: int) -> Finding:
    if seen:
        return _judge_place("lamp", pins.LAMPS, door, seen)
    return Finding(
        FAULT,
        f"Door {door}'s lamp is dark. Its long leg goes to pin {_pin(pins.LAMPS, door)}, "
        f"and its short leg through the resistor to ground, pin {wiring.LAMP_GROUND}.",
    )


def judge_servo(door: int, seen: int) -> Finding:
    if seen:
        return _judge_place("servo", pins.SERVOS, door, seen)
    return Finding(
        FAULT,
        f"Door {door} did not move. Its servo's orange wire goes to pin {_pin(pins.SERVOS, door)}, "
        f"red to pin {wiring.SERVO_POWER} and brown to pin {wiring.SERVO_GROUND}.",
    )


def judge_prize(door: int, seen: str) -> Finding:
    if seen == rules.GOAT:
        return Finding(OK, f"Door {door} shows its goat.")
    if seen == rules.CAR:
        return Finding(
            FAULT,
            f"Door {door}'s servo is the other way round. Calibrate it.",
            "Run `montybox calibrate`, press R.",
        )
    return Finding(
        FAULT,
        f"Door {door} stops in the wrong place. Calibrate it. A servo that never stops turning "
        "is the continuous-rotation kind, and must be replaced.",
        "Run `montybox calibrate`.",
    )


def judge_buzzer(heard: bool) -> Finding:
    if heard:
        return Finding(OK, "The buzzer works.")
    return Finding(
        NOTE,
        "No buzzer, which is optional. If one is fitted, it must be the passive kind, "
        f"between pin {header_pin(pins.BUZZER)} and ground, pin {wiring.BUZZER_GROUND}.",
    )


def judge_display(found: bool) -> Finding:
    if found:
        return Finding(OK, "The display answers.")
    return Finding(
        NOTE,
        f"No display, which is optional. If one is fitted, check SDA to pin {header_pin(pins.DISPLAY_SDA)}, "
        f"SCL to pin {header_pin(pins.DISPLAY_SCL)}, VCC to pin {wiring.DISPLAY_POWER} "
        f"and GND to pin {wiring.DISPLAY_GROUND}.",
    )


def judge_clock(found: bool) -> Finding:
    if found:
        return Finding(OK, "The battery clock keeps time.")
    return Finding(
        NOTE, "No battery clock, which is optional. If one is fitted, it shares the display's four wires."
    )


def _judge_place(part: str, gpios: tuple[int, ...], door: int, seen: int) -> Finding:
    if seen == door:
        return Finding(OK, f"Door {door}'s {part} works.")
    return Finding(
        FAULT,
        f"Door {seen}'s {part} is on pin {_pin(gpios, door)}. Move its wire to pin {_pin(gpios, seen)}.",
    )


def _pin(gpios: tuple[int, ...], number: int) -> int:
    return header_pin(gpios[number - 1])
