"""Short tunes on a passive piezo, without blocking."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from machine import PWM


class Buzzer:
    def __init__(self, pwm: "PWM | None") -> None:
        self._pwm = pwm
        self._notes: list[tuple[int, int]] = []
        self._left_ms = 0

    def play(self, notes: "Sequence[tuple[int, int]]") -> None:
        self._notes = list(notes) + [(0, 0)]
        self._left_ms = 0

    def step(self, elapsed_ms: int) -> None:
        if not (self._pwm and self._notes):
            return
        self._left_ms -= elapsed_ms
        if self._left_ms <= 0:
            hertz, self._left_ms = self._notes.pop(0)
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(32768 if hertz else 0)
