"""The README's commands, as they are written."""

import re
import shlex
from pathlib import Path

from tests.rig.boxes import archived
from tests.rig.paths import ROOT
from tests.rig.teacher import Computer, settle


def commands_in(page, program):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / page).read_text("utf-8"))
    return [line for block in blocks for line in block.splitlines() if line.startswith(f"{program} ")]


def test_they_take_a_pico_with_no_game_to_a_report_and_a_sweep(blank_pico, run, db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flash, watch, pull, *others = (shlex.split(line)[1:] for line in commands_in("README.md", "montybox"))
    device = ("--device", blank_pico.plug_in().port)
    run(*flash, *device)
    with Computer(*watch, *device) as computer:
        settle(page := computer.tab("box"), blank_pico)
        for button, phase in ((1, "offer"), (5, "ready")):
            page.press(button)
            page.wait_until(lambda phase=phase: page.is_in(phase), lambda: blank_pico.run(200))
    run(*pull, *device)
    assert archived(db, "label, pick, choice") == [("7B", 1, "switch")]
    for command in others:
        run(*command)
    assert "7B" in Path("report.html").read_text("utf-8")
    assert Path("doors.png").read_bytes().startswith(b"\x89PNG")


def test_its_mpremote_lines_are_those_that_the_recipes_tests_run():
    assert commands_in("README.md", "mpremote") == commands_in("docs/mpremote.md", "mpremote")[:2]
