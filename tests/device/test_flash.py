import subprocess
import sys

import pytest

from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.device.settings import read_settings
from tests.rig.boxes import configure
from tests.rig.paths import ROOT
from tests.rig.player import play_round


@pytest.fixture(autouse=True)
def _save_in_a_folder_of_the_tests_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_pico_is_flashed_and_left_playing(blank_pico, run):
    assert "the game is running" in run("flash", "--device", blank_pico.plug_in().port).stdout
    play_round(blank_pico.wait_until_ready())
    code = [path for path in blank_pico.image.everything() if path.startswith("montybox_fw/")]
    assert sorted(code) == [f"montybox_fw/{name}" for name in ("__init__.mpy", "modules.pack", "stamp.txt")]


def test_the_main_that_is_flashed_is_the_one_in_the_repository():
    assert (ROOT / "firmware" / "main.py").read_bytes() == firmware.MAIN_CODE


def test_source_is_sent_to_a_board_with_other_bytecode():
    assert b"class App:" in firmware.files_for(bytecode_version=7)["modules.pack"]


@pytest.mark.parametrize(
    ("path", "content"),
    [("montybox_fw/__init__.py", b"def broken("), ("montybox_fw/__init__.py", b"1 // 0")],
)
def test_flash_repairs_crashing_firmware_and_keeps_log_and_calibration(unplugged, run, path, content):
    configure(unplugged, "door3_car=2200")
    unplugged.plug_in().wait_until_ready().send(draws=[0, 0])
    unplugged.press(1, ms=1500)
    unplugged.press(4)
    unplugged.unplug()
    unplugged.image.replace(path, content)
    run("flash", "--device", unplugged.plug_in().port)
    unplugged.wait_until_ready()
    assert unplugged.tally() == ["1/1", "0/0"]
    assert len(unplugged.image.rounds()) == 1
    assert read_settings(unplugged.image).pulse(3, "car") == 2200
    assert {path, "crashes.txt"}.isdisjoint(unplugged.image.everything())


@pytest.mark.parametrize("name", ["main", "boot"])
def test_someone_elses_program_is_saved_first(blank_pico, run, tmp_path, monkeypatch, name):
    # A real Pico has no USB port until boot.py has ended, so only a main.py may run for ever.
    theirs = b"import time\nwhile %r:\n    print('21.5 C')\n    time.sleep_ms(100)\n" % (name == "main")
    blank_pico.image.replace(f"{name}.py", theirs)
    blank_pico.image.replace("readings.csv", b"21.5\n")
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "4")
    output = run("flash", "--device", blank_pico.plug_in().port).stdout
    (copy,) = tmp_path.glob(f"{name}-from-pico-*.py")
    assert copy.name in output
    assert (copy.read_bytes(), blank_pico.image.read("readings.csv")) == (theirs, b"21.5\n")
    play_round(blank_pico.wait_until_ready())


def test_a_file_that_arrives_changed_stops_the_flash_and_the_old_game_runs(pico, run, monkeypatch):
    send = Pico.run
    monkeypatch.setattr(
        Pico,
        "run",
        lambda link, code: send(
            link, code.replace("montybox_fw/", "montybox_fW/") if "f.write" in code else code
        ),
    )
    assert "differs between" in run("flash", "--device", pico.port, exit_code=1).stderr
    play_round(pico.wait_until_ready())


@pytest.mark.parametrize("at", ["montybox_new/modules.pack", "'montybox_new', 'montybox_fw'"])
def test_a_link_that_drops_leaves_a_box_that_plays_and_can_be_flashed(pico, run, monkeypatch, at):
    send = Pico.run

    def drop(link, code):
        if at in code:
            pico.unplug()
        return send(link, code)

    with monkeypatch.context() as patch:
        patch.setattr(Pico, "run", drop)
        assert "plug it in again to start the game" in run("flash", "--device", pico.port, exit_code=1).stderr
    play_round(pico.power_cycle())
    run("flash", "--device", pico.port)
    assert {path.split("/")[0] for path in pico.image.everything() if "/" in path} == {"montybox_fw", "log"}


@pytest.mark.parametrize("setup", [{"version": (1, 22, 2)}, {"platform": "esp32"}])
def test_the_wrong_micropython_is_named_and_nothing_is_written(blank_pico, run, setup):
    blank_pico.setup.update(setup)
    message = run("flash", "--device", blank_pico.plug_in().port, exit_code=1).stderr
    assert "needs MicroPython 1.24 or later on a Pico" in message
    assert "BOOTSEL" in message
    assert blank_pico.image.everything() == {}


@pytest.mark.parametrize("already_flashed", [False, True])
@pytest.mark.parametrize(
    ("name", "theirs"),
    [("settings.json", b'{"version": 2, "host": "192.168.1.4", "topic": "lab"}'), ("log", b"started\n")],
)
def test_another_projects_files_under_our_names_are_saved_aside(
    request, run, tmp_path, name, theirs, already_flashed
):
    pico = request.getfixturevalue("unplugged" if already_flashed else "blank_pico")
    pico.image.replace(name, theirs)
    pico.plug_in()
    if already_flashed:
        assert "montybox flash" in run("pull", "--device", pico.port).stderr
    assert "is saved as" in run("flash", "--device", pico.port).stdout
    assert [copy.read_bytes() for copy in tmp_path.glob("*-from-pico-*")] == [theirs]
    play_round(pico.wait_until_ready())
    result = run("pull", "--device", pico.port)
    assert ("Pulled 1 new round" in result.stdout, result.stderr) == (True, "")


def test_config_never_writes_over_another_projects_settings(unplugged, run):
    theirs = b'{"topic": "lab"}'
    unplugged.image.replace("settings.json", theirs)
    message = run("config", "--device", unplugged.plug_in().port, "host=lazy", exit_code=1).stderr
    assert "settings.json cannot be changed" in message
    assert unplugged.image.read("settings.json") == theirs


def test_with_no_compiler_source_is_sent_and_a_precompiled_box_is_still_healthy(pico, tmp_path):
    (tmp_path / "mpy_cross.py").write_text("raise SystemExit('Error: No mpy-cross binary found')")

    def montybox(command):
        arguments = [sys.executable, "-m", "montybox", command, "--device", pico.port]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert "up to date" in montybox("doctor")
    montybox("flash")
    assert b"class App:" in pico.image.read("montybox_fw/modules.pack")
    assert "up to date" in montybox("doctor")


def test_a_dead_block_in_the_firmware_is_found_and_mended(unplugged, run, monkeypatch):
    monkeypatch.setenv("MONTYBOX_TIMEOUT", "3")
    assert unplugged.image.kill_block("montybox_fw/modules.pack", 2)
    assert "outdated or damaged" in run("doctor", "--device", unplugged.plug_in().port, exit_code=1).stdout
    run("flash", "--device", unplugged.port)
    play_round(unplugged.wait_until_ready())
