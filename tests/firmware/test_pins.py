import pytest

from montybox.virtual.circuit import pwm_slice
from montybox_fw import pins

RADIO = {23, 24, 25, 29}
MAP = {
    name: getattr(pins, name)
    for name in ("BUTTONS", "LAMPS", "SERVOS", "BUZZER", "DISPLAY_SDA", "DISPLAY_SCL")
}


def faults(BUTTONS, LAMPS, SERVOS, BUZZER, DISPLAY_SDA, DISPLAY_SCL):
    used = [*BUTTONS, *LAMPS, *SERVOS, BUZZER, DISPLAY_SDA, DISPLAY_SCL]
    slices = [pwm_slice(gpio) for gpio in (*SERVOS, BUZZER)]
    checks = {
        "shared pin": len(set(used)) < len(used),
        "radio pin": bool(RADIO & set(used)),
        "buzzer on a servo's slice": slices[-1] in slices[:-1],
        "servos on one channel": len({gpio % 16 for gpio in SERVOS}) < len(SERVOS),
        "slice that a soft reset leaves running": max(slices) > 3,
    }
    return [name for name, failed in checks.items() if failed]


def test_the_pin_map_suits_every_pico():
    assert faults(**MAP) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"BUZZER": 17}, "buzzer on a servo's slice"),
        ({"BUZZER": 0}, "buzzer on a servo's slice"),
        ({"LAMPS": (10, 11, 25)}, "radio pin"),
        ({"LAMPS": (10, 11, 2)}, "shared pin"),
        ({"SERVOS": (16, 0, 20)}, "servos on one channel"),
        ({"BUZZER": 15}, "slice that a soft reset leaves running"),
    ],
)
def test_a_bad_pin_map_is_refused(change, fault):
    assert faults(**MAP | change) == [fault]
