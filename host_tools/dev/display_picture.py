"""The manual's picture of the display: an exhibit's own pixels, on the emulated Pico, with scripted plays."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from montybox_fw.engine.course import STICK_BUTTON, SWITCH_BUTTON
from montybox_fw.engine.layout import WIDTH
from tests.rig.boxes import configure, flashed_pico
from tests.rig.pico import EmulatedPico
from tests.rig.player import open_doors, wait_for, wait_until_closed

SCRIPTED_ROUNDS = 300
BORDER = 4  # pixels


def moments(pico: EmulatedPico) -> Iterator[str]:
    """Brings the box to each moment in turn, and names it."""
    pico.run(500)
    yield "Waiting for a player"
    pico.press(1)
    wait_for(pico, lambda: open_doors(pico))
    pico.run(500)
    yield "The choice"
    pico.press(SWITCH_BUTTON)
    wait_for(pico, lambda: len(open_doors(pico)) == 3)
    yield "The result"
    wait_until_closed(pico)
    pico.press(STICK_BUTTON)
    pico.run(1000)
    yield "Show why: how it starts"
    for _ in range(2):
        wait_for(pico, lambda: not open_doors(pico))
        wait_for(pico, lambda: len(open_doors(pico)) == 3, within_ms=20_000)
    yield "Show why: one of three cases"
    wait_for(pico, lambda: "So which wins?" in pico.screen(), within_ms=20_000)
    pico.run(500)
    yield "Show why: the answer"


def picture_display(file: Path) -> None:
    figure = Figure(figsize=(9, 4), layout="constrained")
    with tempfile.TemporaryDirectory() as folder, flashed_pico(Path(folder)) as pico:
        pico.plug_in().wait_until_ready().run_monkey(seed=1, rounds=SCRIPTED_ROUNDS)
        pico.unplug()
        configure(pico, "exhibit=on")
        for place, name in enumerate(moments(pico.plug_in().wait_until_ready()), start=1):
            # Each byte is a column of eight pixels, with the top one in its lowest bit.
            rows = np.frombuffer(bytes.fromhex(pico.done["pixels"]), np.uint8).reshape(-1, WIDTH)
            axes = figure.add_subplot(2, 3, place, title=name, xticks=[], yticks=[])
            axes.imshow(np.pad(np.unpackbits(rows, axis=0, bitorder="little"), BORDER), cmap="gray")
    figure.savefig(file, dpi=140)
