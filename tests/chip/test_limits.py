"""Start-up, response and heap with every option on, by the emulated chip's clock."""

import pytest

from dev.board.checks import HEAP_LIMIT_BYTES, RESPONSE_LIMIT_MS, START_UP_LIMIT_MS
from montybox_fw.drivers.shelf import HEADROOM_BYTES, RESERVED_BYTES
from montybox_fw.drivers.store import IDLE_BEFORE_CHORES_MS
from tests.rig.boxes import command, fill_log, fill_with_packed, flashed_pico
from tests.rig.player import STICK, SWITCH, wait_for
from tests.rig.screen import read_screen

pytestmark = [pytest.mark.chip, pytest.mark.timeout(3600)]

WIRING = ("buzzer=7", "doors=hinged", "choice_lamps=13,14", "strip=15,100")
SETTINGS = ("exhibit=on", "language=de", "car_name=Käse", "goat_name=Mäuse")
COUNTING_MS = 3000  # The segments are counted before any is packed.
OPTIONAL_MODULES = ("exhibit", "explanations", "prize_signals", "lights", "watchdog", "packer")


@pytest.fixture
def loaded(chip, tmp_path):
    """It also has the longest envelope, and the log of nearly two years, which is short of room."""
    with flashed_pico(tmp_path / "pico") as pico:
        fill_log(pico, segments=3)
        device = ("--device", pico.plug_in().port)
        command("config", *WIRING, *SETTINGS, *device)
        command("envelope", tmp_path / "sheet.html", "--rounds", 999, *device)
        pico.unplug()
        fill_with_packed(pico, 220)
        assert 0 < pico.image.free_bytes() - RESERVED_BYTES < HEADROOM_BYTES
        chip.put_files(pico.image)
    return chip


def wait_to_read(chip, text):
    wait_for(chip, lambda: text in " ".join(read_screen(chip.display.visible())))


def press_to_lamp_ms(chip):
    door, pressed_at = chip.lamps().index(False) + 1, chip.ms
    chip.press(door)
    return next(ms for ms, lamps in chip.lamp_changes if ms > pressed_at and lamps[door - 1]) - pressed_at


def switch_to_lamp_ms(chip):
    pressed_at = chip.ms
    chip.lamp_changes.clear()
    chip.press(SWITCH)
    wait_for(chip, lambda: chip.lamp_changes)
    return chip.lamp_changes[0][0] - pressed_at


def test_it_is_ready_and_answers_in_time(loaded):
    ready_ms, lamp_ms = [], []
    for delay_ms in (0, 23, 46, 69):  # The display is being drawn in the first 100 ms.
        ready_ms.append(loaded.wait_until_ready())
        loaded.to_board.extend(b"?")
        loaded.run(delay_ms + 1)
        lamp_ms.append(press_to_lamp_ms(loaded))
        loaded.power_cycle()
    print(f"\nReady after {ready_ms} ms. Press to lamp: {', '.join(f'{ms:.1f}' for ms in lamp_ms)} ms.")
    assert max(ready_ms) <= START_UP_LIMIT_MS
    assert max(lamp_ms) <= RESPONSE_LIMIT_MS


def test_a_round_packing_and_an_explanation_fit_in_the_heap(loaded):
    loaded.wait_until_ready()
    wait_to_read(loaded, "Umschlag 1/999")
    loaded.press(1)
    wait_to_read(loaded, "wechseln?")
    choice_ms = switch_to_lamp_ms(loaded)
    wait_to_read(loaded, "Bleiben hätte")
    wait_to_read(loaded, "Wähle eine Tür")
    loaded.run(IDLE_BEFORE_CHORES_MS + COUNTING_MS)
    lamp_ms = press_to_lamp_ms(loaded)
    wait_to_read(loaded, "wechseln?")
    loaded.press(STICK)
    wait_to_read(loaded, "Wähle eine Tür")
    loaded.press(STICK)
    wait_to_read(loaded, "3 Orten")

    def look(link):
        heap = link.ask("gc.mem_alloc()", first="import gc, sys; gc.collect()")
        return heap, link.ask("[name.split('.')[-1] for name in sys.modules]")

    heap, modules = loaded.talk(look)
    print(f"\nHeap in use: {heap:,} bytes. Press to lamp while packing: {lamp_ms:.1f} ms.")
    print(f"From the first choice after a start, to its lamp: {choice_ms:.1f} ms.")
    assert set(OPTIONAL_MODULES) <= set(modules)
    assert heap <= HEAP_LIMIT_BYTES
    assert max(lamp_ms, choice_ms) <= RESPONSE_LIMIT_MS
