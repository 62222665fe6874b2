"""Backups, imports, and archives that have been damaged or edited."""

import json
import random
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from montybox.archive.box.notes import LONGEST_FILE, Notes, Span
from montybox.archive.database import open_archive
from tests.plays.samples import BOX, LOG, NOON, V1, groups, play, store, verdicts, write_log
from tests.rig.boxes import archived


def edit(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(statement)


def labels(run, *arguments):
    return {row["label"]: row["rounds"] for row in groups(run, *arguments)[0]["by_label"]}


@pytest.mark.parametrize(
    "change",
    ["car = 7", "pick = 10", "car = 'x'", "choice = 'a b'", "seq = 'x'", "tenths = 1.5", "label = x'ff'"],
)
def test_one_bad_row_is_named_and_closes_nothing(run, db, tmp_path, change):
    store(db, play(5))
    edit(db, f"UPDATE rounds SET {change} WHERE seq = 3")
    result = run("report", "--json")
    assert json.loads(result.stdout)["groups"][0]["rounds"] == 4
    assert "rows that no box logs were left out: 1" in result.stderr
    assert "Saved 4 rounds" in run("export", tmp_path / "out.csv").stdout
    assert "Relabelled 4 rounds" in run("relabel", "7A", "--label", "").stdout


@pytest.mark.parametrize("utc", ["-5", "'soon'", "1460000000", "99999999999999"])
def test_an_impossible_time_that_is_already_stored_is_no_time(run, db, utc):
    store(db, play(5))
    edit(db, f"UPDATE rounds SET utc = {utc} WHERE seq = 3")
    assert [(row["date"] is None, row["rounds"]) for row in groups(run)[0]["by_date"]] == [
        (True, 1),
        (False, 4),
    ]


def test_a_damaged_page_costs_its_own_rounds_and_the_advice_works(run, db, other, tmp_path):
    store(db, play(1000))
    run("backup", tmp_path / "backup.sqlite")
    content = bytearray(db.read_bytes())
    at = content.index(BOX.encode(), len(content) * 2 // 3) // 4096 * 4096
    content[at : at + 4096] = bytes(4096)
    db.write_bytes(content)
    result = run("report", "--json")
    assert 900 < json.loads(result.stdout)["groups"][0]["rounds"] < 1000
    assert all(words in result.stderr for words in ("is damaged", "Rename it", "Missing:"))
    assert "is damaged" in run("backup", tmp_path / "second.sqlite", exit_code=1).stderr.replace(
        "malformed", "is damaged"
    )
    run("import", db.rename(other), tmp_path / "backup.sqlite")
    assert (len(archived(db)), run("report").stderr) == (1000, "")


def test_a_label_beats_none_and_a_clash_is_named_whatever_the_order(run, db, other):
    rounds = play(30)
    store(db, rounds[:10]), store(db, rounds[10:], "7B")
    store(other, rounds[:20], "7A"), store(other, rounds[20:])
    for files in ([db, other], [other, db]):
        assert labels(run, *files) == {"7A": 20, "7B": 10}
        assert labels(run, *files, "--label", "7A") == {"7A": 20}
        assert 'labels 10 rounds "7A" and another labels them "7B"' in run("report", *files).stderr
    result = run("import", other)
    assert "10 had no label" in result.stdout
    assert '10 rounds are "7B" in the archive and "7A"' in result.stderr
    assert labels(run) == {"7A": 10, "7B": 20}


def test_archives_exports_and_logs_are_imported_once_with_labels_dates_and_names(run, db, other, tmp_path):
    rounds = play(60, utc=0)
    store(other, rounds[:20], "7A")
    run("export", tmp_path / "7A.csv", "--db", other)
    store(other, rounds[20:40], "7B")
    write_log(tmp_path / "log", rounds[30:])
    notes = Notes("Foyer", [Span(LOG, 41, 60, "7C")], [Span(LOG, 1, 60, NOON)])
    (tmp_path / "log" / "notes.txt").write_bytes(notes.text())
    for file, new in ((tmp_path / "7A.csv", 20), (other, 20), (tmp_path / "log", 20), (other, 0)):
        assert f"Imported {new} new" in run("import", file).stdout
    (group,) = groups(run)
    assert (labels(run), group["box_names"]) == ({"7A": 20, "7B": 20, "7C": 20}, {BOX: "Foyer"})
    assert group["by_date"][0] | {"date": None, "rounds": 30} == group["by_date"][0]


def test_two_archives_that_met_a_restored_box_in_opposite_orders_hold_the_same_rounds(run, db, other):
    before, after = play(8, seed=1), play(8, seed=2)
    store(db, before), store(db, after)
    store(other, after), store(other, before)
    assert groups(run, db, other)[0]["rounds"] == 16
    assert "Imported 0 new" in run("import", other).stdout


@pytest.mark.parametrize("seed", range(8))
def test_a_report_on_two_archives_and_an_import_of_one_merge_alike(run, db, other, seed):
    """One does it by columns and the other by rows, so nothing else keeps them in step."""
    rng = random.Random(seed)
    lives = [play(12, seed=life) for life in range(3)]  # of one log, restored twice
    offered = set()
    for archive in (db, other):
        for life in rng.choices(range(3), k=3):
            first, last = sorted(rng.sample(range(13), 2))
            store(archive, lives[life][first:last], f"class {life}")
            offered |= {(life, at) for at in range(first, last)}

    def counts(*files):
        (group,) = groups(run, *files)
        return group["rounds"], group["stick"], group["switch"], labels(run, *files)

    by_columns = counts(db, other)
    run("import", other)
    assert counts(db) == by_columns
    assert by_columns[0] == len(offered)


def test_an_edited_export_is_no_second_round(run, db, tmp_path):
    store(db, play(3))
    run("export", export := tmp_path / "plays.csv")
    export.write_text(export.read_text("utf-8-sig").replace("classic", "lazy", 1), "utf-8")
    result = run("report", export, db, "--json")
    assert [group["rounds"] for group in json.loads(result.stdout)["groups"]] == [3]
    assert "Each was counted once" in result.stderr


def test_a_backup_made_while_rounds_are_stored_holds_whole_pulls(run, db, tmp_path):
    rounds = play(6000)
    store(db, rounds[:200])
    writer = threading.Thread(
        target=lambda: [store(db, rounds[at : at + 200]) for at in range(200, 6000, 200)]
    )
    writer.start()
    while True:
        last = not writer.is_alive()
        run("backup", tmp_path / "copy.sqlite")
        held = archived(tmp_path / "copy.sqlite")
        assert (held, len(held) % 200) == (list(range(1, len(held) + 1)), 0)
        if last:
            break
    assert len(held) == 6000


def test_a_backup_never_replaces_anything_but_an_older_backup(run, db, other, tmp_path):
    store(db, play(5))
    store(other, play(7, seed=3), log="L00000002")
    (tmp_path / "essay.docx").write_bytes(b"PK")
    for path, words in (
        (other, "7 rounds that the archive does not"),
        (db, "read from it"),
        (tmp_path / "essay.docx", "not a backup"),
    ):
        before = path.read_bytes()
        assert words in run("backup", path, exit_code=2).stderr
        assert path.read_bytes() == before
    run("import", other)
    assert "Saved 12 rounds" in run("backup", other).stdout
    assert "montybox-20" in run("backup", tmp_path).stdout


def test_a_version_1_archive_is_read_untouched_and_migrated_whole_when_written_to(run, other):
    shutil.copyfile(V1 / "archive.sqlite", other)
    before = groups(run, other)
    assert other.read_bytes() == (V1 / "archive.sqlite").read_bytes()
    with open_archive(other, create=True) as archive:
        assert archive.version == 5
    assert groups(run, other) == before


@pytest.mark.parametrize("label", ["7A\n" + "," * 30, "a,b\n" * 25 + "c"])
def test_a_label_that_looks_like_rows_is_read_back(run, db, tmp_path, label):
    store(db, play(3), label)
    run("export", tmp_path / "plays.csv")
    assert labels(run, tmp_path / "plays.csv") == {label: 3}


def test_stray_quotation_marks_in_an_export_are_still_refused(run, db, tmp_path):
    store(db, play(5), "7A")
    run("export", export := tmp_path / "plays.csv")
    export.write_text(export.read_text("utf-8-sig").replace(",7A,", ',",', 2), "utf-8")
    assert "joins rows together" in run("report", export, exit_code=1).stderr


def test_the_audit_does_not_compare_a_logs_first_car_with_another_logs_last(run, db):
    for number in range(60):
        store(db, play(1, place=lambda *_, door=1 + number // 20: door), log=f"L{number:08x}")
    (group,) = groups(run)
    assert (group["audit"]["car_vs_previous"]["counts"], verdicts(group)["car_vs_previous"]) == (
        [0, 0],
        "unknown",
    )


def test_notes_fit_one_block_keep_the_newest_and_lose_only_a_damaged_line():
    notes = Notes("Foyer", [Span(LOG, 10 * n, 10 * n + 9, f"class {n}") for n in range(500)])
    text = notes.text()
    read = Notes.read(text.replace(b"class 498", b"class 000"))
    assert len(text) <= LONGEST_FILE
    assert [read.name, *(read.label_of(LOG, seq) for seq in (4995, 4985, 4975))] == [
        "Foyer",
        "class 499",
        None,
        "class 497",
    ]
