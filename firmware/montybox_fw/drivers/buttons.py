"""Debounced buttons, numbered from 1."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

RELEASE_MS = 30


class Buttons:
    """A press is two low readings in a row, after a release that has stopped bouncing."""

    def __init__(self, pins: "list[Pin]") -> None:
        self._pins = pins
        # Every button starts as down, so that one that is stuck from boot is never a press.
        self._down = [True] * len(pins)
        self._was_low = [False] * len(pins)
        self._high_ms = [0] * len(pins)
        self._pressed = [False] * len(pins)
        self.settling = False

    def step(self, elapsed_ms: int) -> int:
        """The button just pressed, or 0. Two at the same instant are no clear wish, and count as none."""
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
        return press if presses == 1 else 0

    def is_held(self, button: int) -> bool:
        return self._pressed[button - 1]
