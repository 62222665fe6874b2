"""The wheel, installed away from the checkout, with the oldest and the newest mpremote that it allows."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.rig.boxes import archived, install_first_release, install_release
from tests.rig.paths import FIXTURES, ROOT
from tests.rig.player import play_rounds
from tests.rig.teacher import Computer, play_by_hand, settle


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


def test_the_wheel_leaves_out_the_development_tools(wheel):
    folders = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {folder for folder in folders if not folder.endswith(".dist-info")} == {"montybox", "montybox_fw"}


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
    run(montybox, "pull", "--device", blank_pico.port, "--label", "七年级")
    run(montybox, "flash", "--device", blank_pico.port)
    run(montybox, "config", "--device", blank_pico.port, "sound=off", "name=Foyer")
    seen += play_rounds(blank_pico.wait_until_ready(), 1)
    run(montybox, "pull", "--device", blank_pico.port, "--label", "七年级")
    run(montybox, "doctor", "--device", blank_pico.port)
    assert archived(db, "car, pick, opened, choice") == seen
    assert json.loads(run(montybox, "report", "--label", "七年级", "--json"))["groups"][0]["rounds"] == 3


def test_two_classes_and_a_restart_on_the_last_releases_box_and_archive(wheel, blank_pico, db, tmp_path):
    site = tmp_path / "site"
    pip("install", "--no-deps", "--target", site, wheel)
    installed = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    class Installed(Computer):
        def _start(self, arguments, **options):
            return subprocess.Popen([site / "bin" / "montybox", *arguments], **installed, **options)

    def run(*arguments):
        return subprocess.run(
            [site / "bin" / "montybox", *arguments], **installed, capture_output=True, check=True
        ).stdout

    db.parent.mkdir()
    shutil.copyfile(FIXTURES / "v2" / "archive.sqlite", db)
    play_rounds(pico := install_release(blank_pico, "b5a7002").plug_in().wait_until_ready(), 1)
    run("flash", "--device", pico.port)
    for label in ("7A", "7B"):
        with Installed("watch", "--device", pico.port, "--label", label) as computer:
            settle(computer.tab("box"), pico)
            play_by_hand(pico)
            computer.kill()
        play_by_hand(pico)
    run("pull", "--device", pico.port, "--label", "other")
    classes = {
        row["label"]: row["rounds"]
        for group in json.loads(run("report", "--json"))["groups"]
        for row in group["by_label"]
    }
    assert classes == {"scripted 7B": 12, "scripted pupil": 3, None: 1, "7A": 2, "7B": 2}
