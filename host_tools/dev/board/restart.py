"""Reset the whole chip, as switching it on does, and time the start of the box's own game."""

import time

from dev.board.link import connected, stopped, wait_for
from montybox.device.mirror import RETRY_S
from montybox.device.pico import patience_s
from montybox.errors import MontyboxError
from montybox_fw.games import phases

# The port must be closed while it goes and comes back, or Linux gives it another name.
_RESET = "import machine, time; time.sleep_ms(200); machine.reset()"
PORT_GONE_S = 1
# The ticks count from the reset, and `phase_ms` from when the game became ready, up to its latest step.
_READY_AT = "time.ticks_ms() - app.board.since_wait_ms() - app._course.phase_ms"


def restart(device: str) -> int:
    """Returns the milliseconds from the reset until the game was ready, by the board's clock."""
    with stopped(device) as pico:
        pico.launch(_RESET)
    return wait_for_restart(device)


def wait_for_restart(device: str) -> int:
    """The same, for a board that is resetting already."""
    time.sleep(PORT_GONE_S)
    deadline = time.monotonic() + 2 * patience_s()
    while True:
        try:
            return _ready_at_ms(device)
        except MontyboxError:  # A port that has just come back may be missing, forbidden or busy at first.
            if time.monotonic() > deadline:
                raise
            time.sleep(RETRY_S)


def _ready_at_ms(device: str) -> int:
    with connected(device) as pico:
        wait_for(pico, "get ready after a reset", phases.READY)
        pico.stop()
        return int(pico.ask(_READY_AT, first="import time; from montybox_fw.loop import app"))
