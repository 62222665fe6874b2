"""The installed command against a stock MicroPython on an emulated RP2040. Times are by the chip's clock."""

import json
import subprocess
import sys
import time
from itertools import pairwise

import pytest

from dev.board.checks import START_UP_LIMIT_MS
from montybox.device.feed import FeedReader
from tests.rig import pins
from tests.rig.boxes import archived
from tests.rig.player import STICK, finish_round, play_round, reach_offer
from tests.rig.screen import read_screen

pytestmark = [pytest.mark.chip, pytest.mark.timeout(3600)]


def montybox(chip, *arguments):
    command = [sys.executable, "-m", "montybox", *arguments, "--device", chip.port]
    done = chip.serve(lambda: subprocess.run(command, capture_output=True, text=True))
    assert (done.returncode, "Warning" in done.stderr) == (0, False), done.stderr
    return done.stdout


def test_flash_play_pull_and_play_again(chip, db):
    montybox(chip, "flash")
    chip.power_cycle()
    ready_ms = chip.wait_until_ready()
    chip.run(200)
    assert read_screen(chip.display.visible())[:2] == ["Classic host", "Pick a door"]

    chip.pulses.clear()
    seen = [play_round(chip, 2, "switch")]
    widths = [width for _, _, width in chip.pulses]
    starts = [ms for gpio, ms, _ in chip.pulses if gpio == pins.SERVOS[seen[0].opened - 1]]
    assert (min(widths), max(widths)) == pytest.approx((750, 2250), abs=2)
    assert [later - earlier for earlier, later in pairwise(starts)] == pytest.approx(
        [20] * (len(starts) - 1), abs=0.01
    )

    assert json.loads(montybox(chip, "pull", "--json"))["new"] == 1
    chip.wait_until_ready()
    opened = reach_offer(chip, 3)
    tally_ms = time_the_tally(chip)
    seen.append((finish_round(chip), 3, opened, "stick"))
    assert json.loads(montybox(chip, "pull", "--json"))["new"] == 1
    assert archived(db, "car, pick, opened, choice") == seen
    assert archived(db, "utc") == pytest.approx([time.time()] * 2, abs=3600)

    print(f"\nReady after {ready_ms:.0f} ms. Pulses: {min(widths):.1f} to {max(widths):.1f} microseconds.")
    print(f"From a result to its tally on the live feed: {tally_ms:.0f} ms.")
    assert ready_ms <= START_UP_LIMIT_MS
    assert tally_ms <= 400


def time_the_tally(chip):
    """Ask as `watch` does, from the choice until the feed counts it. Returns the delay after the door."""
    reader, status = FeedReader(), None
    chip.from_board.clear()
    chip.to_board.extend(b"?")
    chip.press(STICK)
    chip.lamp_changes.clear()
    chosen_at = chip.ms
    while not (status and status["score"][2]):
        assert chip.ms - chosen_at < 3000
        chip.run(20)
        if status := reader.take(bytes(chip.from_board)):
            chip.to_board.extend(b"?")
        chip.from_board.clear()
    arrived = [
        ms
        for gpio, ms, width in chip.pulses
        if gpio == pins.SERVOS[2] and ms > chosen_at and abs(width - 1500) > 747
    ]
    return chip.ms - arrived[0]
