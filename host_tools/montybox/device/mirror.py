"""Follow a box's live feed for as long as is wanted, through unplugging and other commands' visits."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing

from montybox.device.feed import Status
from montybox.device.pico import LinkLost, Pico
from montybox.device.ports import NoBoard, find_port
from montybox.device.turns import is_wanted
from montybox.errors import MontyboxError

POLL_S = 0.02
RETRY_S = 0.5
SILENCE_S = 4
UNPLUGGED = "The box is not plugged in. This page will follow it as soon as it is."
BUSY = "Another montybox command is using the box. This page will follow it again in a moment."
SILENT = "The box does not answer. Unplug it and plug it in again; if that fails, run `montybox flash`."


def follow_box(device: str | None) -> Generator[Status | str | None, None, None]:
    """Yields often: a status, a sentence on why there is none, or None for no news."""
    while True:
        try:
            port = find_port(device)
            if not is_wanted(port):
                with closing(Pico(port, wait_s=0)) as pico:
                    yield from _until_wanted(pico)
            yield BUSY
        except (NoBoard, LinkLost):
            yield UNPLUGGED
        except MontyboxError as error:
            yield str(error)
        time.sleep(RETRY_S)


def _until_wanted(pico: Pico) -> Iterator[Status | str | None]:
    heard_at = time.monotonic()
    while not is_wanted(pico.port):
        if status := pico.poll_status():
            heard_at = time.monotonic()
        yield SILENT if time.monotonic() - heard_at > SILENCE_S else status
        time.sleep(POLL_S)
