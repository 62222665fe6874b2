"""Start the chip's watchdog, stop it as an exhibit does, and see whether it has stopped."""

from contextlib import suppress

from dev.board.link import stopped
from dev.board.restart import wait_for_restart
from montybox.device.pico import LinkLost
from montybox.device.watchdog import FEED_MS
from montybox.errors import MontyboxError

TIMEOUT_MS = FEED_MS // 2  # So short that the tool's own feeding cannot hide a failure.
WAIT_MS = 1000
_START_AND_STOP = f"""
import machine, time
from montybox_fw.board import Board
board = Board()
board.fit_watchdog()
if board.watchdog:
    machine.WDT(timeout={TIMEOUT_MS})
    board.watchdog.stop()
    time.sleep_ms({WAIT_MS})
"""


def try_the_stop(device: str) -> tuple[bool, str]:
    """Whether it works, and what was seen."""
    with stopped(device) as pico, suppress(LinkLost):
        if pico.ask("bool(board.watchdog)", first=_START_AND_STOP):
            return (
                True,
                f"It was set to {TIMEOUT_MS} ms and stopped. The board ran on, unfed, for {WAIT_MS:,} ms.",
            )
        return False, "The firmware does not know this chip, so an exhibit would have no watchdog."
    with suppress(MontyboxError):
        wait_for_restart(device)
    return (
        False,
        "It restarted the board after it was stopped. Plain mpremote would be cut short on an exhibit.",
    )
