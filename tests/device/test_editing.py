"""A maker changes the firmware, as docs/firmware.md tells, and loses neither an edit nor a round."""

import re
import subprocess
import sys
from contextlib import closing
from math import ceil
from pathlib import Path

import pytest

from montybox.actions.check import check
from montybox.actions.user_interface import UserInterface
from montybox.device import firmware
from montybox.device.pico import Pico
from montybox.device.source_folder import Source, read_source, write_source
from tests.rig.boxes import (
    archived,
    fill_log,
    fill_with_packed,
    install_release,
    let_it_pack,
    small_pico,
)
from tests.rig.browser import Served
from tests.rig.image import BLOCK_BYTES
from tests.rig.paths import DOCS
from tests.rig.player import STICK, play_round
from tests.rig.teacher import Tab

MANUAL = (DOCS / "firmware.md").read_text("utf-8")
COPY, TRY, SEND = (line.split() for line in re.findall(r"```sh\s+montybox (.*)", MANUAL))
BEFORE, AFTER = re.search(r"```text\n +(.*)\n +(.*)", MANUAL).groups()
AT_THE_REPL = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
OWN_MAIN = b"print('Hello')\n" + firmware.MAIN_CODE
MINE = b"# Mine\n"


@pytest.fixture(autouse=True)
def _save_in_a_folder_of_the_tests_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved():
    return [
        {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.*")}
        for folder in sorted(Path().glob("firmware-from-pico-*"))
    ]


def code_on(pico):
    return {path: text for path, text in pico.image.everything().items() if path.startswith(("mo", "main"))}


def test_a_change_is_made_tried_sent_checked_and_saved_when_it_is_replaced(pico, run, monkeypatch):
    run(*COPY)
    monty = Path("my-firmware/montybox_fw/games/monty.py")
    monty.write_text(monty.read_text("utf-8").replace(BEFORE, AFTER), "utf-8-sig", newline="\r\n")  # Notepad
    Path("my-firmware/main.py").write_bytes(OWN_MAIN)
    Path("my-firmware/montybox_fw/tunes.txt").write_bytes(b"C\r\n")
    assert "not empty" in run(*COPY, exit_code=2).stderr

    served = Served(*TRY)
    try:
        with closing(Tab(f"{served.url}live/play")) as tab:
            tab.wait_until(lambda: "Feeling lucky?" in str(tab.parts))
    finally:
        served.stop()

    run(*SEND, "--device", pico.port)
    assert "Feeling lucky?" in pico.wait_until_ready().screen()
    sent = code_on(pico)
    assert (sent["main.py"], sent["montybox_fw/tunes.txt"], saved()) == (OWN_MAIN, b"C\r\n", [])

    findings = []
    with monkeypatch.context() as patch:
        patch.setattr("montybox.actions.check.patience_s", lambda: 0)  # Nobody presses a button.
        check(pico.port, UserInterface(), findings.append, hands_on=True)
    assert findings[1].verdict == "note"
    assert "changed in games/monty.py, tunes.txt, main.py." in str(findings[1].what)
    assert any("door 1 button" in str(finding.what) for finding in findings)

    assert "firmware-from-pico-1" in run("flash", "--device", pico.port).stdout
    assert "Pick a door" in pico.wait_until_ready().screen()
    assert saved() == [sent]


def test_a_copy_that_crashes_the_virtual_box_is_told_where():
    write_source(Source(firmware.sources() | {"words.py": b"\n1 / 0"}), Path("my-firmware"))
    done = subprocess.run(
        [sys.executable, "-m", "montybox", *TRY], capture_output=True, text=True, timeout=60
    )
    assert done.stderr.endswith("words.py, line 2: ZeroDivisionError: division by zero\n")


def test_the_lines_for_the_repl_move_a_door_light_lamps_and_read_a_button(pico):
    *lines, reading = AT_THE_REPL.splitlines()
    pico.hold(1)
    pico.run(1)
    with closing(Pico(pico.port)) as link:
        link.stop()
        assert link.ask(reading, first="\n".join(lines)) is True
    pico.wait_until(lambda: pico.lamps() == [True, False, True])
    assert pico.doors() == ["goat", "closed", "closed"]


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("loop.py", None, "it has no montybox_fw/loop.py"),
        ("app.py", b"\n\ndef broken(", "app.py, line 3, does not compile"),
        ("app.py", b"match 1:\n case 1: pass\n", "app.py, line 1, does not compile"),  # in MicroPython
        ("app.py", "pass".encode("utf-16"), "app.py, line 1, does not compile"),
        ("film.mp4", bytes(10**6), "over the limit of 1 MB"),
    ],
    ids=["missing", "broken", "match", "utf-16", "large"],
)
def test_a_bad_folder_is_refused_before_any_box_is_looked_for(run, path, text, words):
    write_source(Source(firmware.sources()), Path("mine"))
    file = Path("mine/montybox_fw", path)
    file.unlink() if text is None else file.write_bytes(text)
    assert words in run("flash", "--from", "mine", "--device", "no-such-port", exit_code=2).stderr


def test_a_copy_that_does_not_load_leaves_the_box_as_it_was(pico, run):
    before = code_on(pico)
    modules = {
        "__init__.py": b"",
        "app.py": b"\nimport typing",
        "board.py": b"",
        "loop.py": b"from . import app",
    }
    write_source(Source(modules | {"modules.pack": b"left over"}), Path("mine"))
    message = run("flash", "--from", "mine/montybox_fw", "--device", pico.port, exit_code=1).stderr
    assert 'File "app.py", line 2, in <module> ImportError: no module named' in message
    assert code_on(pico) == before
    play_round(pico.wait_until_ready())


def test_an_edit_beside_the_pack_is_pointed_out_and_saved_in_a_whole_firmware(unplugged, run):
    words = firmware.sources()["words.py"] + MINE
    unplugged.image.replace("montybox_fw/words.py", words)
    Path("firmware-from-pico-1").mkdir()  # It is someone's work by now.
    said = run("doctor", "--device", unplugged.plug_in().port).stdout
    assert "does not use the changed files beside it: words.py." in said
    run("flash", "--device", unplugged.port)
    assert saved()[0] == {}
    assert read_source(Path("firmware-from-pico-2")) == Source(firmware.sources() | {"words.py": words})


def test_source_waits_for_a_pull_on_a_nearly_full_box_and_then_takes_the_oldest_rounds_room(
    tmp_path, run, db
):
    source_blocks = sum(ceil(len(text) / BLOCK_BYTES) for text in firmware.sources().values())
    with small_pico(tmp_path / "small", room=source_blocks + 50) as pico:
        rounds = fill_log(pico, segments=5)
        before = code_on(pico)
        refusal = run("flash", "--source", "--device", pico.plug_in().port, exit_code=1).stderr
        assert "Run `montybox pull`" in refusal
        assert (code_on(pico), len(pico.image.rounds())) == (before, rounds)

        run("pull", "--device", pico.port)
        run("flash", "--source", "--device", pico.port)
        assert code_on(pico) == Source(firmware.sources()).files()
        assert 0 < len(pico.image.sizes("log/old")) < 4
        play_round(pico.wait_until_ready())
        assert pico.image.rounds()[-1].seq == rounds + 1
    assert len(archived(db)) == rounds


def test_source_with_every_option_starts_and_packs_in_a_small_heap(unplugged, run):
    fill_log(unplugged, segments=2)
    fill_with_packed(unplugged, 175)
    device = ("--device", unplugged.plug_in().port)
    run("config", "exhibit=on", "language=de", "doors=hinged", "strip=15,100", "choice_lamps=13,14", *device)
    run("flash", "--source", *device)
    let_it_pack(unplugged.power_cycle()).press(STICK)
    unplugged.run(1000)
    assert "Warum?" in unplugged.screen()
    assert (unplugged.image.sizes("log/old"), unplugged.image.read("crashes.txt")) == ({}, None)


def move_servos(pico, servos):
    """As the owner of an earlier release did."""
    path = "montybox_fw/pins.py"
    pico.image.replace(path, pico.image.read(path).replace(b"(16, 18, 20)", servos))


def pins_pulsed(pico):
    """Since it was plugged in."""
    pico.wait_until_ready()
    return [gpio for gpio, pulse_us in enumerate(pico.circuit.last_pulse_us) if pulse_us]


def test_an_earlier_release_is_saved_whole_and_its_pins_become_settings(blank_pico, run):
    move_servos(install_release(blank_pico, "0b59f5f"), b"tuple(range(13, 16))")
    before = code_on(blank_pico)
    assert "carried over" in run("flash", "--device", blank_pico.plug_in().port).stdout
    assert (saved(), pins_pulsed(blank_pico)) == ([before], [13, 14, 15])

    run("flash", "--from", "firmware-from-pico-1", "--device", blank_pico.port)
    assert code_on(blank_pico) == before
    run("flash", "--device", blank_pico.port)
    run("config", "--device", blank_pico.port, "servos=13,14,17")
    refusal = run("flash", "--from", "firmware-from-pico-1", "--device", blank_pico.port, exit_code=1).stderr
    assert "would not follow the box's wiring settings" in refusal
    assert saved() == [before]


def test_pins_that_were_edited_and_then_precompiled_become_settings(blank_pico, run):
    move_servos(install_release(blank_pico, "0b59f5f"), b"(13, 14, 15)")
    pins = firmware.bytecode("pins.py", blank_pico.image.read("montybox_fw/pins.py"))
    blank_pico.image.remove("montybox_fw/pins.py")
    blank_pico.image.replace("montybox_fw/pins.mpy", pins)
    run("flash", "--device", blank_pico.plug_in().port, "lamps=none")
    assert pins_pulsed(blank_pico) == [13, 14, 15]
    assert not any(blank_pico.circuit.levels)


def test_pins_that_cannot_be_read_leave_every_pin_alone_and_no_flash_removes_the_wiring(blank_pico, run):
    move_servos(install_release(blank_pico, "b5a7002"), b"(13, 14,")
    assert "uses none of its pins" in run("flash", "--device", blank_pico.plug_in().port).stderr
    assert pins_pulsed(blank_pico) == []

    blank_pico.unplug()
    blank_pico.image.replace("wiring.json", bytes(range(256)) * 40)
    assert blank_pico.image.kill_block("wiring.json", 2)
    run("flash", "--device", blank_pico.plug_in().port)
    assert pins_pulsed(blank_pico) == []
