"""Files as version 1 wrote them, which every later version must open. Never write the fixtures again.

They hold the same 54 scripted rounds.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from montybox.archive import schema
from montybox_fw.formats import record
from tests.plays.samples import V1, groups, play, reported, store, verdicts
from tests.rig.paths import FIXTURES

LOG, ARCHIVE, EXPORT = "L0a1b2c3d-0000001.csv", "archive.sqlite", "export.csv"
# Rounds; stick wins and plays; switch wins and plays.
COUNTS = {
    "classic": (12, 3, 3, 4, 7),
    "lazy": (6, 0, 2, 3, 3),
    "ignorant": (6, 3, 3, 0, 1),
    "devil": (6, 2, 2, 0, 1),
    "angel": (6, 0, 4, 1, 1),
    "early": (6, 2, 4, 0, 1),
    "bertrand": (6, 2, 3, 0, 2),
    "m3fa2": (6, 1, 4, 2, 2),
}


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copyfile(V1 / name, tmp_path / name)


@pytest.mark.parametrize("name", [LOG, ARCHIVE, EXPORT])
def test_version_1_opens(run, copy, name):
    found = {g["mystery"] or g["host"] or g["game"]: g for g in groups(run, copy(name), "--reveal")}
    assert {rule: (group["rounds"], *reported(group)) for rule, group in found.items()} == COUNTS
    assert {verdicts(group)["legal_reveals"] for group in found.values()} == {"pass"}
    assert (found["m3fa2"]["host"], found["classic"]["source"]) == ("lazy", "scripted")
    assert found["classic"]["by_label"][0]["label"] == (None if name == LOG else "=Élèves, 7B")
    assert found["classic"]["by_date"][0]["date"].startswith("2026-03-0")
    assert found["lazy"]["by_date"][0]["date"] is None


def test_the_three_hold_the_same_rounds(run, copy):
    result = run("report", copy(LOG), copy(ARCHIVE), copy(EXPORT))
    assert "Left out 108 repeats" in result.stdout
    assert not result.stderr


def test_a_version_1_archive_takes_new_rounds(run, copy):
    store(archive := copy(ARCHIVE), play(100))
    assert sum(group["rounds"] for group in groups(run, archive)) == 154


def refused_untouched(run, path, *arguments):
    before = path.read_bytes()
    assert "newer Montybox" in run(*arguments, exit_code=1).stderr
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_newer_log_is_refused(run, copy):
    path = copy(LOG)
    path.write_text(record.seal("montybox-log,2,B1,L1,more") + "\n" + path.read_text().partition("\n")[2])
    refused_untouched(run, path, "report", path)


def test_a_newer_export_is_refused(run, copy):
    path = copy(EXPORT)
    path.write_bytes(path.read_bytes().replace(b"L0a1b2c3d,1,", b"L0a1b2c3d,2,").replace(b"tenths", b"ms"))
    refused_untouched(run, path, "report", path)


def test_a_newer_archive_is_refused(run, copy, tmp_path):
    path = copy(ARCHIVE)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    refused_untouched(run, path, "report", path)
    refused_untouched(run, path, "export", tmp_path / "out.csv", "--db", path)
    refused_untouched(run, path, "relabel", "x", "--game", "monty", "--db", path)


def test_a_version_3_archive_opens_and_its_last_change_can_be_undone(run, tmp_path):
    """It was made from the export, and then the lazy host's rounds were removed."""
    db = shutil.copyfile(FIXTURES / "v3" / ARCHIVE, tmp_path / ARCHIVE)
    assert sum(group["rounds"] for group in groups(run, db)) == 48
    run("undo", "--db", db)
    assert groups(run, db) == groups(run, V1 / EXPORT)


def test_a_version_4_archive_keeps_its_tables_and_takes_an_answer_about_them(run, save, tmp_path):
    """It has the totals of an open day, and five rounds of 7A."""
    db = shutil.copyfile(FIXTURES / "v4" / ARCHIVE, tmp_path / ARCHIVE)
    assert groups(run, db)[0]["rounds"] == 105
    wins = save([["Choice", "Result"], *[["switch", "win"], ["stay", "win"]] * 3], "7B.csv")
    run("import", wins, "--db", db, "--always-other-plays")
    losses = save([["Choice", "Result"], *[["switch", "lose"], ["stay", "lose"]] * 4], "7C.csv")
    run("import", losses, "--db", db)
    assert groups(run, db)[0]["rounds"] == 105 + 6 + 8
