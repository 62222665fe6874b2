"""The wheel, installed away from the checkout, with the oldest and the newest mpremote that it allows."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.rig.boxes import archived, install_first_release
from tests.rig.player import play_rounds

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True
    )


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_both_packages(wheel):
    packages = (ROOT / "firmware" / "montybox_fw", ROOT / "host_tools" / "montybox")
    files = {
        file.relative_to(package.parent).as_posix()
        for package in packages
        for file in package.rglob("*")
        if file.suffix in (".py", ".html", ".css", ".js", ".svg", ".toml", ".po", ".txt")
    }
    assert files <= set(zipfile.ZipFile(wheel).namelist())


@pytest.mark.parametrize("mpremote", ["1.25.0", "1.29.0"])
def test_flash_play_pull_and_report_with_the_installed_command(wheel, blank_pico, db, tmp_path, mpremote):
    site = tmp_path / "Jörg's programs"
    pip("install", "--no-deps", "--target", site, wheel, f"mpremote=={mpremote}")

    def run(*command):
        environment = {**os.environ, "PYTHONPATH": str(site), "PYTHONIOENCODING": "cp850"}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True).stdout

    homes = "import montybox, montybox_fw, mpremote as m; print(montybox, montybox_fw, m, m.__version__)"
    assert run(sys.executable, "-c", homes).count(b"programs") == 3
    montybox = site / "bin" / "montybox"
    seen = play_rounds(install_first_release(blank_pico).plug_in().wait_until_ready(), 2)
    run(montybox, "config", "--device", blank_pico.port, "sound=off", "name=Foyer")
    run(montybox, "pull", "--device", blank_pico.port, "--label", "七年级")
    run(montybox, "flash", "--device", blank_pico.port)
    seen += play_rounds(blank_pico.wait_until_ready(), 1)
    run(montybox, "pull", "--device", blank_pico.port, "--label", "七年级")
    run(montybox, "doctor", "--device", blank_pico.port)
    assert archived(db, "car, pick, opened, choice") == seen
    assert json.loads(run(montybox, "report", "--label", "七年级", "--json"))["groups"][0]["rounds"] == 3
