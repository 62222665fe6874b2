"""A Pico at the end of a serial port, through mpremote. Every wait has a time-out."""

import ast
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mpremote import transport_serial
from mpremote.transport import TransportError

from montybox.device.feed import FeedReader, Status
from montybox.device.ports import BOOTSEL, NoBoard, why_unopened
from montybox.device.watchdog import STOP_OR_FEED
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import feed

HANDOVER_S = 2  # `watch` lets go of the port within this time.
SOFT_RESET = b"\x04"
# The last line of a traceback from the board.
FULL_DISK, DEAD_BLOCK = "OSError: 28", "OSError: 84"

# mpremote prints whatever it did not expect to hear, which would spoil a command's JSON. This silences that
# one module. Diverting sys.stdout would swallow what other threads print, too.
transport_serial.print = lambda *_, **__: None


class LinkLost(MontyboxError):
    """The board stopped answering, and may be in any state."""


class BoardError(MontyboxError):
    """The board answered, with an exception."""


def patience_s() -> float:
    """How long to wait for a board's answer. Longer waits are multiples of this."""
    text = os.environ.get("MONTYBOX_TIMEOUT", "10")
    with suppress(ValueError):
        if 0 < float(text) <= 3600:
            return float(text)
    raise InputError(f"MONTYBOX_TIMEOUT must be a number of seconds up to 3600, not {text}.")


class Pico:
    def __init__(self, port: str, wait_s: float = HANDOVER_S) -> None:
        """`wait_s` is how long to wait for a port that is busy."""
        self.port = port
        self._patience_s = patience_s()
        self._feed = FeedReader()
        self._transport = _open(port, wait_s)
        self._transport.serial.write_timeout = self._patience_s
        # mpremote's time-outs restart with every byte, so they never stop a board that keeps printing.
        # Its reading therefore goes through `_read_in_time`.
        self._deadline = 0.0
        self._read_port = self._transport.serial.read
        self._transport.serial.read = self._read_in_time

    def close(self) -> None:
        with suppress(OSError):
            self._transport.serial.close()

    def stop(self) -> None:
        """Stop the running program, and leave its variables."""
        for _ in range(2):  # The first Ctrl-C can be lost in a board that is just starting.
            with suppress(LinkLost), self._talking(self._patience_s / 2):
                self._transport.enter_raw_repl(soft_reset=False, timeout_overall=self._patience_s / 2)
                self._tame_watchdog()
                return
        raise LinkLost(
            lazy_gettext(
                "{port} does not answer as MicroPython does. Unplug the box, plug it in and try again. "
                "If that does not help, it needs MicroPython. {bootsel}",
                port=self.port,
                bootsel=BOOTSEL,
            ),
            "The command is `montybox flash`.",
        )

    def forget(self) -> None:
        """Clear whatever the stopped program left in memory, its timers included."""
        try:
            with self._talking():
                self._transport.enter_raw_repl(soft_reset=True, timeout_overall=self._patience_s)
        except LinkLost:
            self.stop()  # Someone's boot.py, which runs even now, may never end.
        else:
            self._tame_watchdog()

    def start(self) -> None:
        """Run main.py. Unlike a hard reset, this keeps the clock and the USB connection."""
        with self._talking():
            self._transport.exit_raw_repl()
            self._transport.read_until(1, b">>> ", timeout_overall=self._patience_s)
            self._transport.serial.write(SOFT_RESET)
            self._transport.read_until(1, b"soft reboot\r\n", timeout_overall=self._patience_s)

    def poll_status(self) -> Status | None:
        """Ask the running game how it stands, and return its latest answer, if one has come."""
        with self._talking():
            return self._feed.poll(self._transport.serial)

    def is_at_prompt(self) -> bool:
        """Whether `poll_status` has found that no program is running."""
        return self._feed.is_echoed()

    def order(self, order: bytes) -> None:
        """Send the running game a button's digit, or feed.PAUSE."""
        with self._talking():
            self._transport.serial.write(feed.ORDER + order)

    def run(self, code: str) -> bytes:
        """Run code on a stopped board, and return what it prints."""
        with self._talking():
            printed, traceback = self._transport.exec_raw(code, timeout=self._patience_s)
        if traceback:
            raise _board_error(traceback)
        return bytes(printed)

    def launch(self, code: str) -> None:
        """Start code on a stopped board, and leave it running."""
        with self._talking():
            self._transport.exec_raw_no_follow(code)

    def ask(self, expression: str, first: str = "") -> Any:
        """The value of an expression on the board, after running the code `first`."""
        printed = self.run(f"{first}\nprint(repr({expression}))")
        with self._talking():  # An answer that cannot be read means that the link is failing.
            return ast.literal_eval(printed.decode().strip())

    def ask_each(self, iterable: str, first: str = "") -> list[Any]:
        """The items of an iterable, of which the board holds only one at a time."""
        printed = self.run(f"{first}\nfor item in {iterable}: print(repr(item))")
        with self._talking():
            return [ast.literal_eval(line.decode()) for line in printed.splitlines()]

    def bytecode_version(self) -> int:
        """That of the precompiled modules which the board can run, or 0 if it can run none."""
        return int(self.ask("getattr(sys.implementation, '_mpy', 0) & 0xFF", first="import sys"))

    def _tame_watchdog(self) -> None:
        # It may be no Pico, or another program's timers may be printing.
        with suppress(BoardError, LinkLost):
            self.run(STOP_OR_FEED)

    def _read_in_time(self, size: int = 1) -> bytes:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return bytes(self._read_port(size))

    @contextmanager
    def _talking(self, within_s: float | None = None) -> Iterator[None]:
        """Within this, reading has a deadline, and any failure of the port becomes LinkLost."""
        self._deadline = time.monotonic() + (within_s or 2 * self._patience_s)
        try:
            yield
        except MontyboxError:
            raise
        except Exception as error:  # A dying link raises anything from termios.error to SyntaxError.
            raise LinkLost(
                lazy_gettext(
                    "The box on {port} stopped answering. No play is lost. Unplug it and plug it in "
                    "again to start the game, then repeat the command.",
                    port=self.port,
                )
            ) from error


def _open(port: str, wait_s: float) -> Any:
    deadline = time.monotonic() + wait_s
    while True:
        try:
            return transport_serial.SerialTransport(port, timeout=patience_s())
        except (TransportError, ValueError, re.error):  # On Windows, mpremote uses the name as a pattern.
            reason = why_unopened(port)
            if isinstance(reason, NoBoard) or time.monotonic() >= deadline:
                raise reason from None
            time.sleep(0.1)


def _board_error(traceback: bytes) -> BoardError:
    last_line = traceback.decode(errors="replace").strip().splitlines()[-1]
    if last_line == FULL_DISK:
        return BoardError(
            lazy_gettext(
                "The box's flash is full. Pull its plays, or remove any files that are not Montybox's."
            )
        )
    if last_line == DEAD_BLOCK:
        return BoardError(
            lazy_gettext(
                "A block of the box's flash has failed. Pull the box, which mends its log, then flash it."
            ),
            "The commands are `montybox pull` and `montybox flash`.",
        )
    return BoardError(
        lazy_gettext("The box reported {last_line}. Flash it to repair it.", last_line=last_line),
        "Run `montybox flash`.",
    )
