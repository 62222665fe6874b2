"""Debounced buttons, numbered from 1."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

RELEASE_MS = 30
# A button that goes down again this soon after it came up was tapped twice, or never quite let go.
REPEAT_MS = 600


class Buttons:
    """A press is two low readings in a row, after a release that has stopped bouncing."""

    def __init__(self, pins: "list[Pin]") -> None:
        self._pins = pins
        # Every button starts as down, so that one that is stuck from boot is never a press.
        self._down = [True] * len(pins)
        self._was_low = [False] * len(pins)
        self._high_ms = [0] * len(pins)
        self._pressed = [False] * len(pins)
        self._rested_ms = [REPEAT_MS] * len(pins)
        self.settling = self.is_repeat = False

    def step(self, elapsed_ms: int, ordered: int = 0) -> int:
        """The button just pressed, or 0. Two at the same instant are no clear wish, and count as none.

        `ordered` is a button that a PC has pressed.
        """
        press = presses = 0
        self.settling = False
        for index in range(len(self._pins)):
            low = not self._pins[index].value()
            if self._down[index]:
                self._high_ms[index] = 0 if low else self._high_ms[index] + elapsed_ms
                if self._high_ms[index] >= RELEASE_MS:
                    self._down[index] = self._pressed[index] = False
            elif low and self._was_low[index]:
                self._down[index] = self._pressed[index] = True
                self._high_ms[index] = 0
                press = index + 1
                presses += 1
            elif low:
                self.settling = True
            self._was_low[index] = low
        press = press if presses == 1 else ordered
        self.is_repeat = press != 0 and self._rested_ms[press - 1] < REPEAT_MS
        for index in range(len(self._pins)):
            in_use = self._pressed[index] or press == index + 1
            self._rested_ms[index] = 0 if in_use else min(REPEAT_MS, self._rested_ms[index] + elapsed_ms)
        return press

    def is_held(self, button: int) -> bool:
        return self._pressed[button - 1]
