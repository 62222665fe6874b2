"""One scripted round, as the real firmware plays it on the virtual box. The animation is drawn from this."""

import random
from dataclasses import dataclass

from montybox.virtual.box import VirtualBox
from montybox.virtual.memory_flash import MemoryFlash
from montybox_fw.engine.course import SWITCH_BUTTON

from .motion import PRIZES

FRAME_MS = 40
SEED = 2  # With this one, switching wins.
PICK = 1
THINKING_MS = 1200
PRESS_MS = 240
LONGEST_MS = 30_000


@dataclass(frozen=True)
class Frame:
    pulses: tuple[int, ...]  # the last that each servo was sent
    lamps: tuple[bool, ...]
    pressed: int | None
    words: tuple[str, ...]  # on the display


def frames() -> list[Frame]:
    """The player picks a door, waits for the host's, and switches. It ends with the doors shut again."""
    box = VirtualBox(MemoryFlash(), urandom=random.Random(SEED).randbytes)
    box.run(2000)
    film: list[Frame] = []

    def record(ms: int, pressed: int | None = None) -> None:
        if pressed:
            box.hold(pressed)
        for _ in range(ms // FRAME_MS):
            box.run(FRAME_MS)
            pulses = (box.circuit.last_pulse_us[gpio] for gpio in box.wiring.pins("servos"))
            words = (row for row in box.app.screen() if isinstance(row, str))
            film.append(Frame(tuple(pulses), tuple(box.lamps()), pressed, tuple(words)))
        box.hold()

    def record_until(open_doors: int) -> None:
        while sum(door in PRIZES for door in box.doors()) != open_doors or _is_moving(film):
            if len(film) * FRAME_MS > LONGEST_MS:
                raise TimeoutError("the round does not end")
            record(FRAME_MS)

    record(THINKING_MS)
    record(PRESS_MS, PICK)
    record_until(open_doors=1)
    record(THINKING_MS)
    record(PRESS_MS, SWITCH_BUTTON)
    record_until(open_doors=3)
    record_until(open_doors=0)
    return film


def _is_moving(film: list[Frame]) -> bool:
    return film[-1].pulses != film[-2].pulses
