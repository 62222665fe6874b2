"""Reach the board without a visit, which would write to its flash and start its own game again."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from montybox.device.feed import Status
from montybox.device.mirror import POLL_S
from montybox.device.pico import Pico, patience_s
from montybox.device.ports import find_port
from montybox.errors import MontyboxError


def connected(device: str) -> closing[Pico]:
    return closing(Pico(find_port(device)))


@contextmanager
def stopped(device: str) -> Iterator[Pico]:
    """The board with nothing running and nothing in memory, whatever an earlier check left it doing."""
    with connected(device) as pico:
        pico.stop()
        pico.forget()
        yield pico


def wait_for(pico: Pico, what: str, *phases: str) -> Status:
    """Follow the live feed until it shows one of the phases. `what` ends the sentence "The game did not"."""
    deadline = time.monotonic() + 2 * patience_s()
    while time.monotonic() < deadline:
        status = pico.poll_status()
        if status and status["phase"] in phases:
            return status
        time.sleep(POLL_S)
    raise MontyboxError(f"The game did not {what}.")
