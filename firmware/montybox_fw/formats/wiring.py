"""What is wired to which pin. The box, the commands, the page and the wiring diagram all read this.

It has a file of its own, which only a computer writes. So a box with no such file is known to have the
standard wiring, and no damage to the other settings can bring the standard pins back.
"""

from ..games import rules
from .pairs import write_pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .wiring_checks import Fault

VERSION = 1
FILE = "wiring.json"
NONE = "none"

# The standard GP numbers. Other wiring may have NONE for any part but the buttons.
PINS = {
    "buttons": "2,3,4,5,6",  # door 1, door 2, door 3, stick, switch
    "servos": "16,18,20",
    "lamps": "10,11,12",
    "buzzer": "22",
    "i2c": "8,9",  # SDA and SCL, for the display and the battery clock
    "choice_lamps": NONE,  # stick, switch
    "strip": NONE,  # its pin, and then a count of pixels
}
# The first of each is its default.
CHOICES = {
    "pressed": ("low", "high"),
    "doors": ("turning", "hinged"),
    "i2c_driver": ("hardware", "software"),
}
KEYS = (
    "buttons",
    "pressed",
    "servos",
    "doors",
    "lamps",
    "choice_lamps",
    "strip",
    "buzzer",
    "i2c",
    "i2c_driver",
)
# Servo pulses in microseconds. Beyond the limits a servo may run into its own end stop.
MIN_PULSE = 650
MAX_PULSE = 2350
DEFAULT_PULSES = {rules.CLOSED: 1500, rules.GOAT: 750, rules.CAR: 2250}


def hinge_key(door: int, position: str) -> str:
    """A hinged door opens in one way, whatever it hides."""
    return f"door{door}_shut" if position == rules.CLOSED else f"door{door}_open"


def defaults() -> dict[str, str]:
    return {key: PINS[key] if key in PINS else CHOICES[key][0] for key in KEYS}


def numbers_in(value: str) -> list[int]:
    return [] if value == NONE else [int(number) for number in value.split(",")]


def pins_in(part: str, value: str) -> list[int]:
    return numbers_in(value)[:1] if part == "strip" else numbers_in(value)


def i2c_bus(pin: int) -> int:
    """Going up the pins, the pattern repeats: SDA and SCL of bus 0, and then those of bus 1."""
    return pin // 2 % 2


class Wiring:
    """With any fault, no part has a pin: the standard ones may be wired to something else."""

    def __init__(self, text: "bytes | None" = None, settings_text: "bytes | None" = None) -> None:
        self.values = defaults()
        # Hinged doors' pulses are kept here, since a default that stood in for one could force its door.
        self.hinges = {
            hinge_key(door, at): DEFAULT_PULSES[at]
            for door in rules.DOORS
            for at in (rules.CLOSED, rules.GOAT)
        }
        self.faults: list[Fault] = []
        self.lost: list[str] = []  # the keys whose true values are not known
        self.too_new = False
        misplaced = [key for key in KEYS if settings_text and b'"' + key.encode() + b'":' in settings_text]
        if text is not None or misplaced:
            from .wiring_checks import read_into  # A box with the standard wiring is spared loading it.

            read_into(self, text, misplaced)

    def pins(self, part: str) -> list[int]:
        return [] if self.faults else pins_in(part, self.values[part])

    def pixels(self) -> int:
        """How many the strip has, or 0 if there is none."""
        return numbers_in(self.values["strip"])[1] if self.pins("strip") else 0

    def is_standard(self) -> bool:
        return not self.faults and self.values == defaults()

    def is_hinged(self) -> bool:
        return self.values["doors"] == "hinged"

    def text(self) -> bytes:
        pairs: list[tuple[str, object]] = [(key, self.values[key]) for key in KEYS]
        if self.is_hinged():
            pairs += sorted(self.hinges.items())
        return write_pairs(VERSION, pairs)
