"""The release has one number, and everything that is asked gives it."""

from importlib.metadata import version

import pytest

import montybox
from montybox_fw import release
from tests.rig.paths import ROOT
from tests.rig.player import STICK, SWITCH


def test_the_command_python_the_package_and_the_changelog_agree(run):
    assert (
        run("--version").stdout.split()[-1] == montybox.__version__ == version("montybox") == release.NUMBER
    )
    assert release.NUMBER in (ROOT / "CHANGELOG.md").read_text("utf-8").splitlines()[0]


def test_the_box_shows_it_in_its_menu_and_tells_the_doctor(pico, run):
    assert f"The firmware is Montybox {release.NUMBER}," in run("doctor", "--device", pico.port).stdout
    pico.wait_until_ready().press(STICK, SWITCH, ms=2200)
    assert pico.screen()[1] == f"Montybox {release.NUMBER}"


@pytest.mark.parametrize("how", [(), ("--source",)], ids=["packed", "source"])
def test_a_box_of_another_release_is_called_neither_damaged_nor_changed(pico, run, monkeypatch, how):
    if how:
        run("flash", "--device", pico.port, *how)
    on_box = release.NUMBER
    monkeypatch.setattr(release, "NUMBER", "1.9.9")
    monkeypatch.setattr("montybox.device.firmware.sources", lambda: {"release.py": b'NUMBER = "1.9.9"'})
    said = run("doctor", "--device", pico.port, exit_code=1).stdout
    assert f"The box has Montybox {on_box}, and this computer has 1.9.9." in said
    assert "damaged" not in said
    assert "changed" not in said
