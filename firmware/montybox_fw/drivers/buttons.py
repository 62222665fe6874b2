"""Debounced buttons, numbered from 1."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

COUNT = 5
RELEASE_MS = 30
# A button that goes down again this soon after it came up was tapped twice, or never quite let go.
REPEAT_MS = 600


class Buttons:
    """A press is two readings as down in a row, after a release that has stopped bouncing."""

    def __init__(self, is_down: "Callable[[int], bool]") -> None:
        self._is_down = is_down
        # Every button starts as down, so that one that is stuck from boot is never a press.
        self._down = [True] * COUNT
        self._read_down_before = [False] * COUNT
        self._up_ms = [0] * COUNT
        self._pressed = [False] * COUNT
        self._rested_ms = [REPEAT_MS] * COUNT
        self.settling = self.is_repeat = False

    def step(self, elapsed_ms: int, ordered: int = 0) -> int:
        """The button just pressed, or 0. Two at the same instant are no clear wish, and count as none.

        `ordered` is a button that a PC has pressed, or whose tap came between two steps.
        """
        press = presses = 0
        self.settling = False
        for index in range(COUNT):
            reads_down = self._is_down(index + 1)
            if self._down[index]:
                self._up_ms[index] = 0 if reads_down else self._up_ms[index] + elapsed_ms
                if self._up_ms[index] >= RELEASE_MS:
                    self._down[index] = self._pressed[index] = False
            elif reads_down and self._read_down_before[index]:
                self._down[index] = self._pressed[index] = True
                self._up_ms[index] = 0
                press = index + 1
                presses += 1
            elif reads_down:
                self.settling = True
            self._read_down_before[index] = reads_down
        press = press if presses == 1 else ordered
        self.is_repeat = press != 0 and self._rested_ms[press - 1] < REPEAT_MS
        for index in range(COUNT):
            in_use = self._pressed[index] or press == index + 1
            self._rested_ms[index] = 0 if in_use else min(REPEAT_MS, self._rested_ms[index] + elapsed_ms)
        return press

    def is_held(self, button: int) -> bool:
        return self._pressed[button - 1]
