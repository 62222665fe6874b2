"""What can be set, its defaults, and the settings file's text. The box and `montybox config` share it."""

from ..games import GAMES, game_of, rules
from ..games.mystery import MYSTERY, is_mystery, new_mystery
from .pairs import read_pairs, write_pairs
from .wiring import DEFAULT_PULSES, MAX_PULSE, MIN_PULSE, Wiring, hinge_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

VERSION = 1
FILE = "settings.json"

# The first of each is its default.
CHOICES = {
    "game": tuple(game.name for game in GAMES),
    "host": tuple(mode for game in GAMES if game.has_hosts for mode in game.modes),
    "sound": ("on", "off"),
    "menu": ("on", "off"),
    "remote": ("on", "off"),
    "wait": ("1min", "5min", "15min"),
    "display": ("auto", "ssd1306", "sh1106"),
    "exhibit": ("off", "on"),
}
# What the display calls each prize, or "" for its own name.
PRIZE_KEYS = {"car_name": rules.CAR, "goat_name": rules.GOAT}
LONGEST_PRIZE = 12  # "2: Gummibärchen!" fills a row.
EXHIBIT_WAIT_MS = 20_000  # The next visitor should not find someone else's round.


def pulse_key(door: int, position: str) -> str:
    return f"door{door}_{position}"


def default_pulses() -> dict[str, int]:
    return {pulse_key(door, at): pulse for door in rules.DOORS for at, pulse in DEFAULT_PULSES.items()}


def defaults() -> "dict[str, str | int]":
    values: dict[str, str | int] = {key: CHOICES[key][0] for key in CHOICES}
    for key in (MYSTERY,) + tuple(PRIZE_KEYS):
        values[key] = ""
    values.update(default_pulses())
    return values


def fault_in(key: str, value: object) -> str:
    """Why a known key cannot take this value, or "" if it can."""
    if key in CHOICES:
        return "" if value in CHOICES[key] else key + " must be one of " + ", ".join(CHOICES[key])
    if key == MYSTERY:
        valid = isinstance(value, str) and (not value or is_mystery(value))
        return "" if valid else "mystery is not a mystery's id"
    if key in PRIZE_KEYS:
        valid = isinstance(value, str) and len(value) <= LONGEST_PRIZE and all(map(_may_be_in_a_name, value))
        return "" if valid else f"{key} must be at most {LONGEST_PRIZE} letters, with no quote or backslash"
    valid = isinstance(value, int) and MIN_PULSE <= value <= MAX_PULSE
    return "" if valid else f"{key} must be a whole number from {MIN_PULSE} to {MAX_PULSE}"


def _may_be_in_a_name(letter: str) -> bool:
    return letter >= " " and letter not in '"\\'


class Settings:
    """The values in a settings file. Whatever is damaged takes its default, and is listed in `faults`."""

    def __init__(self, text: "bytes | None" = None, wiring: "Wiring | None" = None) -> None:
        self.wiring = wiring or Wiring()
        self.values = defaults()
        self.faults: list[str] = []
        self.too_new = False
        if text is not None:
            self._read(text)

    def _read(self, text: bytes) -> None:
        stored, whole = read_pairs(text)
        version = stored.pop("version", None)
        self.too_new = isinstance(version, int) and version > VERSION
        if self.too_new:
            self.faults.append("the file is from a newer Montybox")
            return
        if not (whole and isinstance(version, int)):
            self.faults.append("part of the file cannot be read")
        for key, value in stored.items():
            fault = self._fault_in(key, value)
            if fault:
                self.faults.append(fault)
            elif isinstance(value, (str, int)):
                self.values[key] = value
        for door in rules.DOORS:
            if not self.in_order(door):
                self.faults.append(f"door {door} must close between its goat and its car")
                for position, pulse in DEFAULT_PULSES.items():
                    self.values[pulse_key(door, position)] = pulse

    def _fault_in(self, key: str, value: object) -> str:
        return fault_in(key, value) if key in self.values else f"{key} is not a setting"

    def pulse(self, door: int, position: str) -> int:
        if self.wiring.is_hinged():
            return self.wiring.hinges[hinge_key(door, position)]
        return int(self.values[pulse_key(door, position)])

    def in_order(self, door: int) -> bool:
        """Either way round, since a servo may be mounted so."""
        goat, closed, car = [
            int(self.values[pulse_key(door, at)]) for at in (rules.GOAT, rules.CLOSED, rules.CAR)
        ]
        return min(goat, car) < closed < max(goat, car)

    def prize_names(self) -> dict[str, str]:
        return {prize: str(self.values[key]) for key, prize in PRIZE_KEYS.items()}

    def is_on(self, key: str) -> bool:
        return self.values[key] == "on"

    def wait_ms(self) -> int:
        """How long a player may take over a choice, before the round counts as abandoned."""
        if self.is_on("exhibit"):
            return EXHIBIT_WAIT_MS
        return int(str(self.values["wait"])[: -len("min")]) * 60_000

    def mode(self) -> str:
        """What is played, as the menu names it: a host, MYSTERY, or a game that has no host."""
        game = game_of(str(self.values["game"]))
        return str(self.values["host"]) if game.has_hosts else game.name

    def set_mode(self, mode: str) -> None:
        self.values["game"] = game_of(mode).name
        if game_of(mode).has_hosts:
            self.values["host"] = mode

    def rule(self) -> str:
        """What the log records. It is "" while a new mystery has yet to be drawn."""
        mode = self.mode()
        return str(self.values[MYSTERY]) if mode == MYSTERY else mode

    def draw_mystery(self, random_byte: "Callable[[], int]") -> None:
        """Start a mystery if one is wanted and there is none."""
        if not self.rule():
            self.values[MYSTERY] = new_mystery(random_byte)

    def text(self) -> bytes:
        return write_pairs(VERSION, [(key, self.values[key]) for key in sorted(self.values)])
