"""Which wiring a Pico can have. The box checks its file by the same rules as a computer checks a change."""

from ..words import told
from .pairs import read_pairs
from .wiring import (
    CHOICES,
    FILE,
    KEYS,
    MAX_PULSE,
    MIN_PULSE,
    NONE,
    PINS,
    VERSION,
    i2c_bus,
    numbers_in,
    pins_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .wiring import Wiring

    Fault = tuple[str, dict[str, object]]  # a sentence and its gaps, which a page can translate

LAST_PIN = 29
RADIO_PINS = (23, 24, 25, 29)
# For the parts that the standard wiring lacks, pins that it leaves free.
EXAMPLES = {"choice_lamps": "13,14", "strip": "15,30"}
# A shorter strip cannot show thirds. A longer one would spend its share of USB's current on being dark.
FEWEST_PIXELS, MOST_PIXELS = 7, 100


def pwm_slice(pin: int) -> int:
    """A Pico has eight PWM counters. The pins that are on one of them share a frequency."""
    return pin // 2 % 8


def read_into(wiring: "Wiring", text: "bytes | None", misplaced: list[str]) -> None:
    """`misplaced` are keys that someone has typed into the settings file, where they have no effect."""
    stored, is_whole = read_pairs(wiring.text() if text is None else text)
    version = stored.pop("version", None)
    wiring.too_new = isinstance(version, int) and version > VERSION
    hinges_read = _take_hinges(wiring, stored)
    unread = [key for key in sorted(stored) if key not in KEYS]
    if hinges_read and "doors" not in stored:
        unread.append("doors")
    if version != VERSION:
        unread.append("version")
    if unread or not is_whole:
        wiring.faults.append((told("Part of {file} cannot be read."), {"file": FILE}))
        if unread:
            wiring.faults.append((told("Check these keys: {keys}."), {"keys": ", ".join(unread)}))
        wiring.lost = [key for key in KEYS if key not in stored]
        if stored.get("doors") == "hinged" and hinges_read < len(wiring.hinges):
            wiring.lost.append("doors")
    for key in KEYS:
        value = str(stored.get(key, wiring.values[key]))
        # To Python, a value that could not be read is "None", which is not NONE.
        fault = fault_in(key, value)
        if key in misplaced:
            fault = (told("The setting {key} belongs in {file}."), {"key": key, "file": FILE})
        if fault:
            wiring.faults.append(fault)
            wiring.lost.append(key)
        else:
            wiring.values[key] = value
    wiring.faults = wiring.faults or list(clashes_in(wiring.values))


def _take_hinges(wiring: "Wiring", stored: dict[str, object]) -> int:
    """Move the sound pulses out of `stored`, and count them."""
    before = len(stored)
    for key in wiring.hinges:
        pulse = stored.get(key)
        if isinstance(pulse, int) and MIN_PULSE <= pulse <= MAX_PULSE:
            wiring.hinges[key] = pulse
            del stored[key]
    return before - len(stored)


def fault_in(key: str, value: str) -> "Fault | None":
    if key in CHOICES:
        if value in CHOICES[key]:
            return None
        one, other = CHOICES[key]
        return told("The setting {key} must be {one} or {other}."), {"key": key, "one": one, "other": other}
    if value == NONE and key != "buttons":
        return None
    numbers = [number.strip() for number in value.split(",")]
    example = EXAMPLES.get(key, PINS[key])
    is_complete = len(numbers) == len(example.split(","))
    if key == "strip":
        if not (is_complete and _is_a_pin(numbers[0]) and _is_within(numbers[1], FEWEST_PIXELS, MOST_PIXELS)):
            sentence = told(
                "The setting strip needs a GP number and {fewest} to {most} pixels, as in {example}."
            )
            return sentence, {"fewest": FEWEST_PIXELS, "most": MOST_PIXELS, "example": example}
    elif not (is_complete and all(_is_a_pin(number) for number in numbers)):
        sentence = told("The setting {key} needs as many GP numbers as in {standard}, each from 0 to 28.")
        return sentence, {"key": key, "standard": example}
    for pin in pins_in(key, value):
        if pin in RADIO_PINS:
            sentence = told("GP{pin} cannot be used for {key}: on a Pico W it belongs to the radio.")
            return sentence, {"pin": pin, "key": key}
    return None


def clashes_in(values: dict[str, str]) -> "Iterator[Fault]":
    """Between values that are each sound."""
    users: dict[int, str] = {}
    for key in KEYS:
        for pin in pins_in(key, values[key]) if key in PINS else ():
            if pin in users:
                sentence = told("GP{pin} is used twice: for {one}, and for {other}.")
                yield sentence, {"pin": pin, "one": users[pin], "other": key}
            users[pin] = key

    servos = numbers_in(values["servos"])
    for servo in servos:
        if servo + 16 in servos:
            sentence = told("The servos on GP{one} and GP{other} share a PWM channel, and would move as one.")
            yield sentence, {"one": servo, "other": servo + 16}
        for buzzer in numbers_in(values["buzzer"]):
            if pwm_slice(buzzer) == pwm_slice(servo):
                sentence = told("The buzzer on GP{buzzer} shares a PWM slice with the servo on GP{servo}.")
                yield sentence, {"buzzer": buzzer, "servo": servo}

    if values["i2c"] != NONE and values["i2c_driver"] == "hardware":
        sda, scl = numbers_in(values["i2c"])
        if (sda % 2, scl % 2) != (0, 1) or i2c_bus(sda) != i2c_bus(scl):
            sentence = told(
                "GP{sda} and GP{scl} are no I2C bus. Take an even pin for SDA, and the next for SCL."
            )
            yield sentence, {"sda": sda, "scl": scl}


def _is_a_pin(number: str) -> bool:
    return _is_within(number, 0, LAST_PIN)


def _is_within(number: str, least: int, most: int) -> bool:
    is_a_number = 0 < len(number) <= len(str(most)) and all(digit in "0123456789" for digit in number)
    return is_a_number and least <= int(number) <= most
