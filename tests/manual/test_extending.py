"""Follow the recipes in docs/extending.md on a copy of the source, and touch nothing else."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.plays.samples import play, write_log
from tests.rig.paths import ROOT

PLAY = """
import random, sys
from pathlib import Path
from montybox.device.changes import apply_changes, parse_changes
from montybox.virtual.box import VirtualBox

box = VirtualBox(Path(sys.argv[1]), step_ms=40, urandom=random.Random(1).randbytes)
apply_changes(box.files, parse_changes(["host=grumpy"]))
box.restart()
for count in range(300):
    box.run(6000)
    box.press(1 + count % 3)
    box.run(2000)
    box.press(4 + count % 2)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for package in ("firmware/montybox_fw", "host_tools/montybox"):
        shutil.copytree(ROOT / package, copy / Path(package).name)
    entry = re.search(r"```text\n(.*?)```", (ROOT / "docs/extending.md").read_text("utf-8"), re.DOTALL)[1]
    hosts = copy / "montybox_fw/games/hosts.py"
    hosts.write_text(hosts.read_text("utf-8").replace(")\nNAMES =", f"{entry})\nNAMES ="), "utf-8")

    puzzles = copy / "montybox/puzzles"
    (puzzles / "dice").mkdir()
    for file in (puzzles / "guess").glob("*.py"):
        text = file.read_text("utf-8").replace("puzzles.guess", "puzzles.dice").replace('="guess"', '="dice"')
        (puzzles / "dice" / file.name).write_text(text, "utf-8")
    with (puzzles / "__init__.py").open("a", encoding="utf-8") as listing:
        listing.write("from montybox.puzzles.dice import GUESS as DICE\nPUZZLES += (DICE,)\n")

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": str(copy)},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return python


def test_he_is_solved_and_simulated(python):
    result = json.loads(
        python("-m", "montybox", "simulate", "--host=grumpy", "--pick=1", "--seed=1", "--json")
    )
    # Door 3 opens with the car behind 1 (1/3) or, half of the time, behind 2 (1/6). Door 2 gives the car
    # away.
    exact = {door: scores["switch"]["exact"] for door, scores in result["by_opened"].items()}
    assert (result["switch"]["exact"], exact) == ("1/2", {"2": "1", "3": "1/3"})
    assert result["void"] == pytest.approx(10_000 / 3, rel=0.05)
    third = result["by_opened"]["3"]["switch"]
    assert third["wins"] == pytest.approx(third["played"] / 3, rel=0.06)


def test_the_box_plays_him_and_the_audit_knows_his_rule(python, tmp_path):
    python("-c", PLAY, tmp_path)
    (group,) = json.loads(python("-m", "montybox", "report", tmp_path / "log", "--json"))["groups"]
    assert (group["host"], group["switch"]["exact"]) == ("grumpy", "1/2")
    assert {check["verdict"] for check in group["audit"].values()} == {"pass"}
    assert 70 < group["void"] < 130
    assert group["posterior"]["grumpy"] > 0.99


def test_the_audit_catches_another_host_under_his_name(python, tmp_path):
    rounds = play(100)
    for played in rounds:
        played.rule = "grumpy"
    (group,) = json.loads(python("-m", "montybox", "report", write_log(tmp_path, rounds), "--json"))["groups"]
    assert group["audit"]["host_choice"]["verdict"] == "fail"


def test_a_copied_puzzle_has_a_command_with_its_outputs(python, tmp_path):
    question = ["--target=6", "--min=1", "--max=6", "--attempts=2"]
    printed = python("-m", "montybox", "dice", *question, "--csv", tmp_path / "throws.csv")
    assert "11/36" in printed
    assert len((tmp_path / "throws.csv").read_text("utf-8").splitlines()) == 3
