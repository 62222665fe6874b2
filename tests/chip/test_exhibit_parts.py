"""The watchdog and the strip, against a stock MicroPython and rp2040py's models of the chip's own parts."""

from unittest import mock

import pytest
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.watchdog import CTRL, ENABLE, LOAD, TICK_FREQUENCY

from montybox.device.pico import Pico
from montybox.device.watchdog import FEED_MS
from montybox.virtual.circuit import GPIOS
from montybox_fw.formats.memory import Memory
from tests.rig.boxes import configure, flashed_pico
from tests.rig.player import wait_for

pytestmark = [pytest.mark.chip, pytest.mark.timeout(3600)]

HANG = """
import time
from montybox_fw import loop
loop.App.step = lambda app, ms: time.sleep(60)
loop.run()
"""


def start_with(chip, folder, *changes, scores=None):
    with flashed_pico(folder) as pico:
        configure(pico, *changes)
        remembered = Memory()
        remembered.scores = scores or {}
        pico.image.replace("memory.txt", remembered.text())
        chip.put_files(pico.image)
    chip.wait_until_ready()


def fires_within(chip, ms):
    """The count is put near its end, since each of the chip's seconds takes up to a minute."""
    watchdog = chip.mcu.watchdog
    watchdog.write_uint32(LOAD, (ms - 100) * TICK_FREQUENCY // 1000)
    with mock.patch.object(watchdog, "on_watchdog_trigger", wraps=watchdog.on_watchdog_trigger) as reset:
        chip.run(ms)
    return reset.called


def test_the_watchdog_stops_fires_and_is_fed(chip, tmp_path):
    watchdog = chip.mcu.watchdog
    start_with(chip, tmp_path, "exhibit=on")
    assert watchdog.read_uint32(CTRL) & ENABLE
    assert not fires_within(chip, 200)
    chip.to_board.extend(b"\x03")
    chip.run(100)
    assert not fires_within(chip, 200)

    chip.talk(lambda link: link.launch(HANG))
    wait_for(chip, lambda: watchdog.read_uint32(CTRL) & ENABLE, 3000, 10)
    chip.run(20)
    assert fires_within(chip, 200)
    chip.circuit.levels = [0] * GPIOS
    chip.wait_until_ready()

    write = watchdog.write_uint32  # From here on, it cannot be stopped.
    watchdog.write_uint32 = lambda offset, value: write(offset, value | ENABLE if offset == CTRL else value)
    chip.talk(Pico.forget)
    assert watchdog.read_uint32(CTRL) & ENABLE
    assert not fires_within(chip, FEED_MS + 200)
    assert "watchdog restarted" in chip.talk(lambda link: link.ask("open('crashes.txt').read()"))


def test_the_longest_strip_is_sent_its_bars_in_time(chip, tmp_path):
    edges = []
    chip.mcu.gpio[15].add_listener(lambda state, _: edges.append((state == GPIOPinState.HIGH, chip.ms)))
    start_with(chip, tmp_path, "strip=15,100", scores={"classic": [1, 1, 3, 2, 3]})
    pulses = [(rose, edges[at + 1][1]) for at, (is_high, rose) in enumerate(edges) if is_high][-2400:]
    bits = "".join(str(int((fell - rose) * 1e6 > 600)) for rose, fell in pulses)
    lit = "".join(".#"["1" in bits[start : start + 24]] for start in range(0, len(bits), 24))
    assert lit == "." * 33 + "#" * 16 + ".." + "#" * 33 + "." * 16
    assert pulses[-1][1] - pulses[0][0] < 4
