"""Files in the formats that came after the first release.

Like those in fixtures/v1, never regenerate them.
"""

import json
import shutil
from pathlib import Path

from tests.plays.samples import groups
from tests.rig.player import play_rounds

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v2"


def test_an_archive_keeps_its_rounds_names_and_votes(run, db, tmp_path):
    run("import", shutil.copy(FIXTURES / "archive.sqlite", tmp_path))
    scripted, pupil = groups(run)
    assert (scripted["source"], scripted["rounds"], list(scripted["box_names"].values())) == (
        "scripted",
        12,
        ["Room 4"],
    )
    assert (pupil["source"], pupil["rounds"], pupil["votes"]["before"]["neither"]) == ("class", 3, 1)


def test_a_log_keeps_the_label_and_the_name_in_its_notes(run):
    (group,) = groups(run, FIXTURES / "log", "--label", "scripted 7B", "--box", "Room 4")
    assert group["rounds"] == 12


def test_an_archive_keeps_its_envelope(run, tmp_path):
    run("import", shutil.copy(FIXTURES / "envelope" / "archive.sqlite", tmp_path))
    (listed,) = json.loads(run("report", "--json").stdout)["envelopes"]
    assert (listed["id"], listed["cars"]) == ("329553", [2, 2, None, 2, 2])


def test_a_box_goes_on_with_its_envelope_language_and_settings(unplugged, run):
    for name in ("envelope.txt", "language.txt", "settings.json"):
        unplugged.image.replace(name, (FIXTURES / "envelope" / "box" / name).read_bytes())
    unplugged.setup["display"] = "sh1106"
    pico = unplugged.plug_in().wait_until_ready()
    assert [each.car for each in play_rounds(pico, 3)] == [1, 2, 3]
    assert pico.screen()[1] == "Wähle eine Tür"
    settings = run("config", "--device", pico.port).stdout.split()
    assert {"display=sh1106", "language=de", "wait=5min"} <= set(settings)
