"""Each game on the emulated Pico, as a transcript of its doors and of the text read back from its pixels.

After a change that is meant, run with UPDATE_SCREENS=1 and read the difference.
"""

import os
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from montybox.device.pico import Pico
from montybox_fw import release
from tests.rig.boxes import configure
from tests.rig.player import STICK, SWITCH, play_round

SCREENS = Path(__file__).parent / "screens"
NAMES = {1: "door 1", 2: "door 2", 3: "door 3", STICK: "stick", SWITCH: "switch"}

# Settings, the box's draws (car - 1, coin, ...), and each press with the times at which to look after it.
SCRIPTS = {
    "classic": (
        "host=classic",
        [2, 0, 0, 1],
        [(1, 300, 1200), (SWITCH, 150, 600, 6000), (2, 1500), (STICK, 800)],
    ),
    "lazy": ("host=lazy", [1, 1], [(2, 1500), (STICK, 800)]),
    "ignorant": ("host=ignorant", [1, 0], [(1, 1300, 2000, 4000)]),
    "devil": ("host=devil", [1, 0, 0, 1], [(1, 900, 2000, 4000), (1, 1500), (SWITCH, 800)]),
    "angel": ("host=angel", [0, 0, 1, 1], [(1, 900, 2000, 4000), (1, 1500), (SWITCH, 800)]),
    "early": ("host=early", [2, 1], [(2, 300, 1200), (2, 300), (1, 300), (SWITCH, 800)]),
    "bertrand": ("game=bertrand", [0, 1, 0], [(2, 700, 1600), (SWITCH, 150, 600, 4000)]),
}


def snapshot(pico, what):
    rows = [f"  |{row.replace(release.NUMBER, 'x.y.z'):^16}|" for row in pico.screen()]
    return "\n".join([f"{what}: doors {', '.join(pico.doors())}", *rows, ""])


def assert_as_recorded(name, snapshots):
    fixture, transcript = SCREENS / f"{name}.txt", "\n".join(snapshots)
    if os.environ.get("UPDATE_SCREENS"):
        fixture.write_text(transcript)
    assert transcript == fixture.read_text()


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_game_goes_as_recorded(unplugged, name):
    setting, draws, presses = SCRIPTS[name]
    configure(unplugged, setting)
    pico = unplugged.plug_in().wait_until_ready()
    pico.send(draws=draws)
    snapshots = [snapshot(pico, "power on")]
    for button, *waits in presses:
        pico.press(button)
        for index, ms in enumerate(waits):
            pico.run(ms)
            snapshots.append(snapshot(pico, "later" if index else f"press {NAMES[button]}"))
    assert_as_recorded(name, snapshots)


def test_the_menu_goes_as_recorded(pico):
    pico.press(STICK, SWITCH, ms=2200)
    snapshots = [snapshot(pico, "hold stick and switch")]
    pico.send(draws=[3, 0x3F, 0xA2, *range(200)])
    for button, times in ((1, 1), (1, 5), (2, 2), (3, 1), (STICK, 1)):
        for _ in range(times):
            pico.press(button)
        snapshots.append(snapshot(pico, f"press {NAMES[button]} x{times}"))
    assert_as_recorded("menu", snapshots)


def test_an_idle_display_wanders_and_wakes_at_a_press(pico):
    pico.state["shortest_sleep_ms"] = 20
    pico.run(181_000)
    times_lit = 0
    for _ in range(16):
        pico.run(4000)
        assert {"Pick a door", "--Wins so far--", "Stick", "Switch", "0/0"} <= set(pico.screen())
        times_lit += np.unpackbits(np.frombuffer(bytes.fromhex(pico.done["pixels"]), np.uint8))
    assert times_lit.max() <= 13, "a pixel was lit nearly all the time"
    assert play_round(pico).pick == 1
    assert pico.screen()[0] == "Classic host"


def test_idle_lamps_invite_a_player(pico):
    lit = set()
    for _ in range(3):
        pico.run(500)
        lit.add(tuple(pico.lamps()))
    assert len(lit) == 3


def test_the_feed_keeps_the_games_screen_while_the_display_wanders(pico):
    pico.state["shortest_sleep_ms"] = 20
    pico.run(190_000)
    assert "Classic host" not in pico.screen()
    with closing(Pico(pico.port)) as link:
        while not (status := link.poll_status()):
            pass
    assert status["screen"][:4] == ["Classic host", "Pick a door", "1, 2 or 3", ""]
