"""A box with a released firmware is pulled and flashed with nothing lost. Nothing else works on it."""

import json
from collections import deque
from contextlib import closing

import pytest

from montybox.actions.calibrate import calibrate
from montybox.actions.user_interface import UserInterface
from montybox.device.mirror import follow_box
from montybox.errors import MontyboxError
from tests.rig.boxes import RELEASES, archived, install_release
from tests.rig.player import play_rounds

SETTINGS = b'{"version": 1, "host": "lazy", "sound": "off", "menu": "off"}'
FLASH_IT = "The firmware is outdated or damaged. Flashing the box keeps its log. Run `montybox flash`.\n"


@pytest.fixture(params=RELEASES)
def old_box(request, blank_pico):
    install_release(blank_pico, request.param).image.replace("settings.json", SETTINGS)
    return blank_pico.plug_in().wait_until_ready()


def test_it_is_pulled_and_flashed_with_its_plays_labels_tally_and_settings(old_box, run, db):
    seen = play_rounds(old_box, 2)
    assert run("pull", "--device", old_box.port, "--label", "7A").stderr == f"Warning: {FLASH_IT}"
    seen += play_rounds(old_box.wait_until_ready(), 2)  # These are flashed before they are pulled.
    tally = [row.split()[-1] for row in old_box.screen()[4::2]]
    assert "changed" not in run("flash", "--device", old_box.port).stdout
    assert old_box.wait_until_ready().tally() == tally
    seen += play_rounds(old_box, 1)
    assert run("pull", "--device", old_box.port, "--label", "7B").stderr == ""
    assert archived(db, "car, pick, opened, choice") == seen
    assert archived(db, "label") == ["7A"] * 2 + ["7B"] * 3
    before = json.loads(SETTINGS)
    del before["version"]
    assert json.loads(run("config", "--device", old_box.port, "--json").stdout).items() >= before.items()


def test_every_other_command_says_to_flash_it_and_changes_nothing(old_box, run, tmp_path):
    for command in (["config"], ["config", "sound=on", "language=de"], ["envelope", tmp_path / "sheet.html"]):
        assert run(*command, "--device", old_box.port, exit_code=1).output == f"Error: {FLASH_IT}"
    with pytest.raises(MontyboxError, match="outdated"):
        calibrate(old_box.port, UserInterface(), lambda *_: True)
    checked = run("doctor", "--device", old_box.port, exit_code=1)
    assert f"FAULT {FLASH_IT}" in checked.stdout
    assert "1 fault found" in checked.stderr
    assert old_box.image.read("settings.json") == SETTINGS
    assert not (tmp_path / "sheet.html").exists()
    play_rounds(old_box.wait_until_ready(), 1)


def test_it_is_not_mirrored_and_the_page_is_told_why(old_box):
    with closing(follow_box(old_box.port, deque())) as news:
        while (heard := next(news)) is None:
            old_box.run(20)
    assert "older firmware. Put the game on it" in str(heard)
