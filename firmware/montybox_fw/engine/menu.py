"""The menu that opens when stick and switch are held together. It is loaded only then."""

from .. import release, words
from ..formats.settings import Settings
from ..games import MODES, game_of
from ..games.mystery import MYSTERY
from .course import STICK_BUTTON, SWITCH_BUTTON
from .explanations import has_explanation
from .signals import blink

TIMEOUT_MS = 30_000
# For each place in the menu, two patterns that take turns. The first seven count steadily in binary.
MODE_LAMPS = [(lamps, lamps) for lamps in range(1, 8)] + [(0b101, 0b010)]
MODE_LAMPS += [(high, low) for high in range(2, 8) for low in range(1, high) if (high, low) != (0b101, 0b010)]


class Menu:
    def __init__(self, settings: Settings) -> None:
        self.mode = settings.mode()
        self.sound = settings.is_on("sound")
        self.action = words.KEEP_TALLY
        self.idle_ms = 0
        self.closed = self.saved = False

    def step(self, elapsed_ms: int, press: int) -> None:
        self.idle_ms = 0 if press else self.idle_ms + elapsed_ms
        if press == 1:
            self.mode = _after(self.mode, MODES)
            self.action = words.KEEP_TALLY
        elif press == 2:
            self.action = _after(self.action, self._actions())
        elif press == 3:
            self.sound = not self.sound
        self.saved = press == STICK_BUTTON
        self.closed = self.saved or press == SWITCH_BUTTON or self.idle_ms > TIMEOUT_MS

    def apply(self, settings: Settings) -> None:
        settings.set_mode(self.mode)
        settings.values["sound"] = "on" if self.sound else "off"
        if self.action == words.NEW_MYSTERY:
            settings.values[MYSTERY] = ""

    def lamps(self) -> int:
        """Which game is chosen, for a box with no display. They blink if saving would clear something."""
        lamps = MODE_LAMPS[MODES.index(self.mode)][self.idle_ms // 500 % 2]
        would_clear = self.action in (words.CLEAR_TALLY, words.NEW_MYSTERY)
        return blink(lamps, self.idle_ms, 200) if would_clear else lamps

    def lines(self) -> list[str]:
        game, sound = game_of(self.mode).title(self.mode), words.SOUND_ON if self.sound else words.SOUND_OFF
        text = words.say(words.MENU, game=game, action=words.say(self.action), sound=words.say(sound))
        heading, spare_row, *rest = text.split("\n")
        return [heading, spare_row or "Montybox " + release.NUMBER] + rest

    def _actions(self) -> tuple[str, ...]:
        always = (words.KEEP_TALLY, words.CLEAR_TALLY)
        if self.mode == MYSTERY:
            return always + (words.NEW_MYSTERY,)
        return always + (words.SHOW_WHY,) if has_explanation(self.mode) else always


def _after(item: str, items: "tuple[str, ...]") -> str:
    return items[(items.index(item) + 1) % len(items)]
