"""Files in the formats that came after the first release.

Like those in fixtures/v1, never regenerate them.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from montybox.archive.database import open_archive
from montybox.archive.lessons import PLAYERS
from montybox.archive.records import Records
from tests.plays.samples import groups, play, store
from tests.rig.paths import FIXTURES
from tests.rig.player import play_rounds

V2 = FIXTURES / "v2"


def test_an_archive_keeps_its_rounds_names_and_votes(run, db, tmp_path):
    run("import", shutil.copy(V2 / "archive.sqlite", tmp_path))
    scripted, pupil = groups(run)
    assert (scripted["source"], scripted["rounds"], list(scripted["box_names"].values())) == (
        "scripted",
        12,
        ["Room 4"],
    )
    assert (pupil["source"], pupil["rounds"], pupil["votes"]["before"]["neither"]) == ("class", 3, 1)


def test_a_log_keeps_the_label_and_the_name_in_its_notes(run):
    (group,) = groups(run, V2 / "log", "--label", "scripted 7B", "--box", "Room 4")
    assert group["rounds"] == 12


def test_an_archive_keeps_its_envelope(run, tmp_path):
    run("import", shutil.copy(V2 / "envelope" / "archive.sqlite", tmp_path))
    (listed,) = json.loads(run("report", "--json").stdout)["envelopes"]
    assert (listed["id"], listed["cars"]) == ("329553", [2, 2, None, 2, 2])


def test_a_box_goes_on_with_its_envelope_language_and_settings(unplugged, run):
    for name in ("envelope.txt", "language.txt", "settings.json"):
        unplugged.image.replace(name, (V2 / "envelope" / "box" / name).read_bytes())
    unplugged.setup["display"] = "sh1106"
    pico = unplugged.plug_in().wait_until_ready()
    assert [each.car for each in play_rounds(pico, 3)] == [1, 2, 3]
    assert pico.screen()[1] == "Wähle eine Tür"
    settings = run("config", "--device", pico.port).stdout.split()
    assert {"display=sh1106", "language=de", "wait=5min"} <= set(settings)


@pytest.mark.parametrize("name", ["../v1/archive", "archive", "envelope/archive", "class/archive"])
def test_an_older_archive_reads_the_same_untouched_migrated_and_imported(run, db, tmp_path, name):
    def report(path):
        return json.loads(run("report", path, "--json").stdout) | {"files": None}

    fixture = V2 / f"{name}.sqlite"
    copy = shutil.copyfile(fixture, tmp_path / "older.sqlite")
    untouched = report(copy)
    run("import", copy)
    assert copy.read_bytes() == fixture.read_bytes()
    with open_archive(copy, create=True) as archive:
        assert archive.version == 5
    assert report(copy) == report(db) == untouched


def test_the_classes_of_version_2_become_lessons_with_their_players_and_votes(run, tmp_path):
    copy = shutil.copyfile(V2 / "class" / "archive.sqlite", tmp_path / "older.sqlite")
    with open_archive(copy, create=True) as archive:
        records, players = Records.read(archive), PLAYERS.select(archive)
    # Version 2 never stored the name of a class that only voted.
    assert sorted(lesson.name for lesson in records.lessons) == ["", "scripted 7A", "scripted 7B"]
    assert (len(players), len(records.votes)) == (9, 12)
    report, counts = json.loads(run("report", copy, "--json").stdout), {"stick": 1, "switch": 0, "neither": 2}
    found = [
        (each["by_label"][0]["label"][-2:], each["mystery_number"] or 0, each["votes"])
        for each in report["groups"]
    ]
    assert sorted(found) == [
        ("7A", 0, {"before": counts}),
        ("7A", 1, {"before": counts}),
        ("7B", 1, {}),
        ("7B", 2, {}),
    ]
    # Nor did it say which of a class's mysteries a vote was on.
    assert [(each["label"], each["game"], each["before"]) for each in report["votes"]] == [
        (None, "bertrand", counts),
        ("scripted 7B", "monty", counts),
    ]


def test_new_mysteries_are_numbered_after_those_of_an_older_archive(run, db):
    db.parent.mkdir()
    with closing(sqlite3.connect(shutil.copyfile(V2 / "archive.sqlite", db))) as older, older:
        older.execute("DELETE FROM rounds WHERE seq NOT IN (1, 2)")
        older.execute("UPDATE rounds SET label = '', rule = iif(seq = 1, 'mf000', 'm0001')")
    store(db, play(3, "m8000"))
    numbers = {group["mystery"]: group["mystery_number"] for group in groups(run)}
    assert numbers == {"mf000": 1, "m0001": 2, "m8000": 3}
