"""A visit to a box: stop its game, set its clock, do some work, and start the game again."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from montybox.config import read_memory, read_settings
from montybox.device.install import installed_folder
from montybox.device.pico import BoardError, LinkLost, Pico, patience_s
from montybox.device.ports import INSTALL_MICROPYTHON, find_port
from montybox.device.turns import turn_at
from montybox.errors import MontyboxError
from montybox.plays.archive import BOX, ID_LETTERS
from montybox.plays.collect import Boot
from montybox_fw.core import memory

OLDEST_MICROPYTHON = (1, 24)
UPTIME_SLACK_S = 3
BOOTS_KEPT = 30
FINISH_WRITE_S = 0.5


@dataclass
class Box:
    pico: Pico
    id: str = ""
    micropython: str = ""
    boots: list[Boot] = field(default_factory=list)
    running: bool = False  # Known once the visit is over.

    def is_installed(self) -> bool:
        return installed_folder(self.pico) is not None

    def require_firmware(self) -> None:
        if not self.is_installed():
            raise MontyboxError(f"The Pico on {self.pico.port} has no Montybox on it. Run `montybox flash`.")

    def set_clock(self) -> None:
        """Set it to UTC, and note on the box when the rounds played before that began."""
        remembered = read_memory(self.pico)
        now = datetime.now(UTC)
        fields = (now.year, now.month, now.day, now.weekday(), now.hour, now.minute, now.second, 0)
        clocks = "(time.time(), time.ticks_ms())"
        self.pico.run("import machine, time")
        if not remembered.trusts_clock(*self.pico.ask(clocks)):
            remembered.boots = [*remembered.boots, *self.boots][-BOOTS_KEPT:]
        self.pico.run(f"machine.RTC().datetime({fields})")
        remembered.mark_clock(*self.pico.ask(clocks))
        with suppress(BoardError):  # A flash that is too full for this must still be pulled.
            self.pico.replace(memory.FILE, remembered.text())


@contextmanager
def visit(device: str | None) -> Iterator[Box]:
    port = find_port(device)
    with turn_at(port, 3 * patience_s()), closing(Pico(port)) as pico:
        box = Box(pico)
        try:
            pico.stop()
            box.boots = _this_boot(pico)
            pico.forget()
            _identify(box)
            if box.is_installed():
                read_settings(pico)  # Refuses a newer Montybox before anything is written.
                box.set_clock()
            yield box
            expect_game = box.is_installed()
        except LinkLost:
            raise
        except BaseException:
            _start_after_failure(pico)
            raise
        with suppress(LinkLost):  # The work is done, and `running` tells the rest.
            pico.start()
            box.running = expect_game and _answers(pico)


def _this_boot(pico: Pico) -> list[Boot]:
    """When the game that was just stopped began, if its two clocks agree on that."""
    try:
        pico.run("import sys")
        log, first, last, by_ticks, by_clock = pico.ask("sys.modules['montybox_fw.loop'].app.this_boot()")
    except (BoardError, LinkLost):  # Another program, whose timers may still be printing.
        return []
    agreed = abs(by_ticks - by_clock) <= UPTIME_SLACK_S
    return [(log, first, last, round(time.time()) - by_ticks)] if agreed and first <= last else []


def _identify(box: Box) -> None:
    box.pico.run("import sys")
    name, version, platform = box.pico.ask(
        "(sys.implementation.name, sys.implementation.version, sys.platform)"
    )
    box.micropython = ".".join(map(str, version[:3]))
    if (name, platform.lower()) != ("micropython", "rp2") or version[:2] < OLDEST_MICROPYTHON:
        needed = ".".join(map(str, OLDEST_MICROPYTHON))
        raise MontyboxError(
            f"The board on {box.pico.port} runs {name} {box.micropython} for {platform}, and Montybox needs "
            f"MicroPython {needed} or later on a Pico. {INSTALL_MICROPYTHON}"
        )
    box.pico.run("import machine")
    box.id = ID_LETTERS[BOX] + box.pico.ask("machine.unique_id()").hex()


def _start_after_failure(pico: Pico) -> None:
    time.sleep(FINISH_WRITE_S)  # A Ctrl-C must not land inside a flash write.
    try:
        pico.stop()
        pico.start()
    except LinkLost as error:
        raise LinkLost(
            "The command was cut short. Unplug the box and plug it in to start the game."
        ) from error


def _answers(pico: Pico) -> bool:
    deadline = time.monotonic() + patience_s()
    while not pico.poll_status():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
