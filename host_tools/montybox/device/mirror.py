"""Follow a box's live feed for as long as is wanted, through unplugging and other commands' visits."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing

from montybox.device.bootsel import find_drives
from montybox.device.feed import OldFirmware, Status
from montybox.device.install import is_installed
from montybox.device.pico import LinkLost, Pico
from montybox.device.pico_files import PicoFiles
from montybox.device.ports import NoBoard, find_port
from montybox.device.turns import is_wanted
from montybox.errors import MontyboxError
from montybox.languages.messages import Text, lazy_gettext

POLL_S = 0.02
RETRY_S = 0.5
SILENCE_S = 4
UNPLUGGED = lazy_gettext("The box is not plugged in. This page will follow it as soon as it is.")
BLANK = lazy_gettext("A new Pico is plugged in. Put the game on it, under Set up.")
NO_GAME = lazy_gettext("This Pico has MicroPython, but no game yet. Put the game on it, under Set up.")
BUSY = lazy_gettext("The box is busy. This page will follow it again in a moment.")
SILENT = lazy_gettext(
    "The box does not answer. Plug it in again. If that fails, put the game on it, under Set up."
)
News = Status | OldFirmware | Text | None


def follow_box(device: str | None, to_send: deque[bytes]) -> Generator[News, None, None]:
    """Yields often, so that the caller can stop: a status, why there is none, or None.

    None means no news. Whatever the caller adds to `to_send` is sent to the box.
    """
    while True:
        try:
            port = find_port(device)
            if not is_wanted(port):
                with closing(Pico(port, wait_s=0)) as pico:
                    to_send.clear()  # A press that found no box must not start a round now.
                    yield from _until_wanted(pico, to_send)
            yield BUSY
        except (NoBoard, LinkLost):
            yield BLANK if find_drives() else UNPLUGGED
        except OldFirmware as old:
            yield old
        except MontyboxError as error:
            yield error.notice.what
        time.sleep(RETRY_S)


def _until_wanted(pico: Pico, to_send: deque[bytes]) -> Iterator[Status | Text | None]:
    heard_at = time.monotonic()
    why_silent = None
    while not is_wanted(pico.port):
        if to_send:
            pico.order(to_send.popleft())
        status = pico.poll_status()
        if status:
            heard_at = time.monotonic()
        is_silent = time.monotonic() - heard_at > SILENCE_S
        why_silent = (why_silent or _why_silent(pico)) if is_silent else None
        yield why_silent or status
        time.sleep(POLL_S)


def _why_silent(pico: Pico) -> Text:
    if not pico.is_at_prompt():  # A program that is running is never stopped for this.
        return SILENT
    pico.stop()
    has_game = is_installed(PicoFiles(pico))
    pico.start()
    return SILENT if has_game else NO_GAME
