"""The menu that opens when stick and switch are held together."""

from ..formats.settings import Settings
from ..games import MODES
from ..games.mystery import MYSTERY
from .course import STICK_BUTTON, SWITCH_BUTTON

HOLD_MS = 2000
TIMEOUT_MS = 30_000
ACTIONS = ("keep", "clear", "new")
KEEP_TALLY, CLEAR_TALLY, NEW_MYSTERY = ACTIONS


class Menu:
    def __init__(self, settings: Settings) -> None:
        self.mode = settings.mode()
        self.sound = settings.is_on("sound")
        self.action = KEEP_TALLY
        self.idle_ms = 0
        self.closed = self.saved = False

    def step(self, elapsed_ms: int, press: int) -> None:
        self.idle_ms = 0 if press else self.idle_ms + elapsed_ms
        if press == 1:
            self.mode = _after(self.mode, MODES)
            self.action = KEEP_TALLY
        elif press == 2:
            self.action = _after(self.action, ACTIONS if self.mode == MYSTERY else ACTIONS[:2])
        elif press == 3:
            self.sound = not self.sound
        self.saved = press == STICK_BUTTON
        self.closed = self.saved or press == SWITCH_BUTTON or self.idle_ms > TIMEOUT_MS

    def apply(self, settings: Settings) -> None:
        settings.set_mode(self.mode)
        settings.values["sound"] = "on" if self.sound else "off"
        if self.action == NEW_MYSTERY:
            settings.values[MYSTERY] = ""


def _after(item: str, items: "tuple[str, ...]") -> str:
    return items[(items.index(item) + 1) % len(items)]
