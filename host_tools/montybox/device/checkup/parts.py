"""Judge what a builder saw of each button, lamp, door and other part, and say which wire to check."""

from montybox.device import header
from montybox.device.checkup import FAULT, NOTE, OK, Finding
from montybox.languages.messages import Text, lazy_gettext
from montybox_fw.engine.course import STICK_BUTTON, SWITCH_BUTTON
from montybox_fw.formats.wiring import Wiring
from montybox_fw.games import rules

BUTTON_NAMES = {
    **{door: lazy_gettext("door {door}", door=door) for door in rules.DOORS},
    STICK_BUTTON: lazy_gettext("stick"),
    SWITCH_BUTTON: lazy_gettext("switch"),
}


def pins_in_use(wired: Wiring) -> Finding:
    if wired.is_standard():
        return Finding(OK, lazy_gettext("The box is set to the standard wiring."))
    settings = " ".join(f"{key}={value}" for key, value in wired.values.items())
    return Finding(
        OK, lazy_gettext("The box is set to wiring of its own, by GP numbers: {settings}", settings=settings)
    )


def stuck_button(wired: Wiring, button: int) -> Finding:
    if _pressed_to_high(wired):
        what = lazy_gettext(
            "The {button} button reads as held down. Check that pin {pin} is low until it is pressed. "
            "A Pico 2 needs a resistor of at most 8.2 kΩ from there to ground.",
            button=BUTTON_NAMES[button],
            pin=_pin(wired, "buttons", button),
        )
        return Finding(FAULT, what)
    return Finding(
        FAULT,
        lazy_gettext(
            "The {button} button reads as held down. Check that pin {pin} does not touch ground, "
            "and that a four-legged button is wired by two diagonal legs.",
            button=BUTTON_NAMES[button],
            pin=_pin(wired, "buttons", button),
        ),
    )


def judge_button(wired: Wiring, asked: int, seen: set[int]) -> Finding:
    """`seen` are the buttons that read as down, when the builder was asked to press one."""
    name = lazy_gettext("The {button} button", button=BUTTON_NAMES[asked])
    pin = _pin(wired, "buttons", asked)
    if seen == {asked}:
        return Finding(OK, lazy_gettext("{name} works.", name=name))
    if not seen and _pressed_to_high(wired):
        what = lazy_gettext(
            "{name} did nothing. Check that a press joins pin {pin} to 3.3 V.", name=name, pin=pin
        )
        return Finding(FAULT, what)
    if not seen:
        return Finding(
            FAULT,
            lazy_gettext(
                "{name} did nothing. Check its wires to pin {pin} and to ground, pin {ground}.",
                name=name,
                pin=pin,
                ground=header.BUTTON_GROUND,
            ),
        )
    other = _pin(wired, "buttons", min(seen - {asked}))
    return Finding(
        FAULT,
        lazy_gettext(
            "{name} reaches pin {other}. Its wire should go to pin {pin} alone.",
            name=name,
            other=other,
            pin=pin,
        ),
    )


def no_lamps() -> Finding:
    return Finding(
        NOTE,
        lazy_gettext(
            "No lamps, which a box can do without. If they are fitted, check that each is the right "
            "way round, and the wire from their resistors to ground, pin {lamp_ground}.",
            lamp_ground=header.LAMP_GROUND,
        ),
    )


def no_servos(are_expected: bool) -> Finding:
    """None of the doors has moved.

    Nobody with an adapter may be sent to the USB pin, since a wire from there would feed the computer.
    """
    if are_expected:
        what = lazy_gettext(
            "No door moved, so the servos have no power. If they have their own adapter, check that. "
            "Otherwise check the wires from pins {servo_power} and {servo_ground}. If the box has no "
            "servos, say so in its wiring settings.",
            servo_power=header.SERVO_POWER,
            servo_ground=header.SERVO_GROUND,
        )
        return Finding(FAULT, what, "The command is `montybox config servos=none`.")
    return Finding(
        NOTE,
        lazy_gettext(
            "No servos, so the page is this box's doors. If they are fitted, they have no power. If they "
            "have their own adapter, check that. Otherwise check the wires from pins {servo_power} and "
            "{servo_ground}.",
            servo_power=header.SERVO_POWER,
            servo_ground=header.SERVO_GROUND,
        ),
    )


def judge_lamp(wired: Wiring, door: int, seen: int) -> Finding:
    """`seen` is the door whose lamp lit when this door's should have, or NO_DOOR."""
    if seen != rules.NO_DOOR:
        return _judge_place(lazy_gettext("lamp"), wired, "lamps", door, seen)
    return Finding(
        FAULT,
        lazy_gettext(
            "Door {door}'s lamp is dark. Its long leg goes to pin {pin}, and its short leg through the "
            "resistor to ground, pin {lamp_ground}.",
            door=door,
            pin=_pin(wired, "lamps", door),
            lamp_ground=header.LAMP_GROUND,
        ),
    )


def judge_choice_lamp(wired: Wiring, choice: str, seen: str | None) -> Finding:
    """`seen` is the choice whose button lit when this one's should have, if either did."""
    button = BUTTON_NAMES[STICK_BUTTON if choice == rules.STICK else SWITCH_BUTTON]
    pin = _pin(wired, "choice_lamps", 1 if choice == rules.STICK else 2)
    if seen == choice:
        return Finding(OK, lazy_gettext("The {button} button's lamp works.", button=button))
    if seen in (rules.STICK, rules.SWITCH):
        what = lazy_gettext(
            "The other button's lamp is on pin {pin}. That pin is for the {button} button's.",
            pin=pin,
            button=button,
        )
        return Finding(FAULT, what)
    what = lazy_gettext(
        "The {button} button's lamp is dark. Its + side goes to pin {pin}, and its other side through the "
        "resistor to ground. A lamp that is made for 5 V or 12 V needs a transistor.",
        button=button,
        pin=pin,
    )
    return Finding(FAULT, what)


def judge_strip(wired: Wiring, side: str | None) -> Finding:
    """`side` is the choice on whose side Stick's bar was seen, or None if the strip did not light whole."""
    if side == rules.STICK:
        return Finding(OK, lazy_gettext("The strip works."))
    if side == rules.SWITCH:
        what = lazy_gettext("The strip is the wrong way round. The end with its wires goes on Stick's side.")
        return Finding(FAULT, what)
    what = lazy_gettext(
        "The strip does not light as it should. Check that its DIN end is wired to pin {pin}, 5 V and "
        "ground, and that its number of pixels is {pixels}. If it flickers, it needs a level shifter.",
        pin=_pin(wired, "strip", 1),
        pixels=wired.pixels(),
    )
    return Finding(FAULT, what)


def judge_servo(wired: Wiring, door: int, seen: int) -> Finding:
    """`seen` is the door that opened when this one should have, or NO_DOOR."""
    if seen != rules.NO_DOOR:
        return _judge_place(lazy_gettext("servo"), wired, "servos", door, seen)
    return Finding(
        FAULT,
        lazy_gettext(
            "Door {door} did not move. Its servo's orange wire goes to pin {pin}, red to the servos' 5 V "
            "and brown to ground.",
            door=door,
            pin=_pin(wired, "servos", door),
        ),
    )


def judge_prize(door: int, seen: str) -> Finding:
    if seen == rules.GOAT:
        return Finding(OK, lazy_gettext("Door {door} shows its goat.", door=door))
    if seen == rules.CAR:
        return Finding(
            FAULT,
            lazy_gettext("Door {door}'s servo is the other way round. Calibrate it.", door=door),
            "Run `montybox calibrate`, press R.",
        )
    return Finding(
        FAULT,
        lazy_gettext(
            "Door {door} stops in the wrong place. Calibrate it. A servo that never stops turning is "
            "the continuous-rotation kind, and must be replaced.",
            door=door,
        ),
        "Run `montybox calibrate`.",
    )


def judge_buzzer(wired: Wiring, heard: bool) -> Finding:
    if heard:
        return Finding(OK, lazy_gettext("The buzzer works."))
    return Finding(
        NOTE,
        lazy_gettext(
            "No buzzer, which is optional. If one is fitted, it must be the passive kind, between pin "
            "{pin} and ground, pin {buzzer_ground}.",
            pin=_pin(wired, "buzzer", 1),
            buzzer_ground=header.BUZZER_GROUND,
        ),
    )


def judge_display(wired: Wiring, found: bool) -> Finding:
    if found:
        return Finding(OK, lazy_gettext("The display answers."))
    return Finding(
        NOTE,
        lazy_gettext(
            "No display, which is optional. If one is fitted, check SDA to pin {sda}, SCL to "
            "pin {scl}, VCC to pin {display_power} and GND to pin {display_ground}.",
            sda=_pin(wired, "i2c", 1),
            scl=_pin(wired, "i2c", 2),
            display_power=header.DISPLAY_POWER,
            display_ground=header.DISPLAY_GROUND,
        ),
    )


def display_needs_software() -> Finding:
    what = lazy_gettext(
        "The display is wired right, but answers only to software I2C. Choose that in the wiring settings."
    )
    return Finding(FAULT, what, "Run `montybox config i2c_driver=software`.")


def judge_clock(found: bool) -> Finding:
    if found:
        return Finding(OK, lazy_gettext("The battery clock answers."))
    return Finding(
        NOTE,
        lazy_gettext(
            "No battery clock, which is optional. If one is fitted, it shares the display's four wires."
        ),
    )


def _judge_place(part: Text, wired: Wiring, key: str, door: int, seen: int) -> Finding:
    if seen == door:
        return Finding(OK, lazy_gettext("Door {door}'s {part} works.", door=door, part=part))
    return Finding(
        FAULT,
        lazy_gettext(
            "Door {seen}'s {part} is on pin {pin}. Move its wire to pin {other}.",
            seen=seen,
            part=part,
            pin=_pin(wired, key, door),
            other=_pin(wired, key, seen),
        ),
    )


def _pin(wired: Wiring, key: str, number: int) -> str:
    """The header pin of a part's first, second or later wire.

    Wiring of one's own was given by GP numbers, and another maker's board may show only those.
    """
    gpio = wired.pins(key)[number - 1]
    pin = header.pin_of(gpio)
    return str(pin) if wired.is_standard() else f"{pin} (GP{gpio})"


def _pressed_to_high(wired: Wiring) -> bool:
    return wired.values["pressed"] == "high"
