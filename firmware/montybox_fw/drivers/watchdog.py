"""The chip's watchdog, which restarts an exhibit that has hung.

MicroPython can start and feed it, but not stop it, so that is done in the chip's own registers.
"""

from .buttons import COUNT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from machine import WDT

TIMEOUT_MS = 8000  # An RP2040 allows little more.
# Where each chip's registers begin, and then their places from there, and the bits that matter in them.
ADDRESSES = {"RP2040": 0x40058000, "RP2350": 0x400D8000}
CONTROL, REASON, SCRATCH = 0, 8, 12
ENABLED, TIMED_OUT = 1 << 30, 1
# SCRATCH outlasts any reset but a power cut. It holds this for as long as a game is being watched.
WATCHING = 0x4D6E54
# A game that starts later than this after a reset was started by a computer, and not by the power.
POWER_ON_MS = 10_000
# A button that is still down this long after power-on is stuck, and no wish to do without the watchdog.
STUCK_MS = 60_000


def address_on(board_name: str) -> int:
    """0 for a chip whose watchdog could not be stopped, and so must not be started."""
    for chip, address in ADDRESSES.items():
        if chip in board_name:
            return address
    return 0


class Watchdog:
    """It starts at its first step, unless a button is held at power-on."""

    def __init__(
        self,
        address: int,
        registers: "Any",
        timer: "type[WDT]",
        is_down: "Callable[[int], bool]",
        ticks_ms: int,
    ) -> None:
        self._address, self._registers, self._timer, self._is_down = address, registers, timer, is_down
        # The reason alone will not do: a board that has just been given MicroPython has the same one.
        self.has_fired = registers[address + SCRATCH] == WATCHING and bool(
            registers[address + REASON] & TIMED_OUT
        )
        # A visitor may well be leaning on a button of a box that has hung.
        is_power_on = ticks_ms < POWER_ON_MS and not self.has_fired
        self._held = [button for button in range(1, COUNT + 1) if is_power_on and is_down(button)]
        self._held_ms = 0
        self._is_wanted = True
        self._running: WDT | None = None

    def step(self, elapsed_ms: int) -> None:
        if self._running:
            self._running.feed()
        elif self._is_wanted:
            self._held_ms += elapsed_ms
            self._is_wanted = all(self._is_down(button) for button in self._held)
            if not self._held or (self._is_wanted and self._held_ms >= STUCK_MS):
                self._registers[self._address + SCRATCH] = WATCHING
                self._running = self._timer(timeout=TIMEOUT_MS)

    def stop(self) -> None:
        self._is_wanted = False
        self._registers[self._address + CONTROL] &= ~ENABLED
        self._registers[self._address + SCRATCH] = 0
