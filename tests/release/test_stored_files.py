"""What release 2.0.0 stored, which every later one must open. Never regenerate these fixtures.

The plays are scripted. The box is an emulated one, which played two rounds for each of 6C and 7A, one for 7B,
and one after a power cut. The archive has all but the last, with 7B's phones and two tables. In it, 6C was
then renamed 6D, and 7A was removed.
"""

import json
import shutil

import pytest

from montybox.device.feed import last_logged, read_status
from montybox.live.orders import Orders
from tests.plays.samples import groups, reported
from tests.rig.boxes import archived
from tests.rig.paths import FIXTURES
from tests.rig.player import SWITCH

FILES = FIXTURES / "release-2.0.0"
TABLES = {("imported", "scripted 8A.csv"): 6, ("imported", "scripted open day.csv"): 100}
KEPT = {("box", "scripted 6D"): 2, ("box", "scripted 7B"): 1, ("class", "scripted 7B"): 3} | TABLES


@pytest.fixture
def archive(tmp_path):
    return shutil.copyfile(FILES / "archive.sqlite", tmp_path / "archive.sqlite")


def classes(run, *files):
    counts = {}
    for group in groups(run, *files):
        for row in group["by_label"]:
            key = group["source"], row["label"]
            counts[key] = counts.get(key, 0) + row["rounds"]
    return counts


def test_the_archive_and_its_export_have_every_class(run, archive):
    run("import", archive)
    assert classes(run, archive) == classes(run, FILES / "export.csv") == classes(run) == KEPT


def test_the_archive_has_its_votes_mystery_envelope_and_the_boxs_name(run, archive):
    report = json.loads(run("report", archive, "--json").stdout)
    by_kind = {(group["source"], group["host"]): group for group in report["groups"]}
    assert by_kind["class", "classic"]["votes"] == {"before": {"stick": 1, "switch": 0, "neither": 1}}
    assert by_kind["class", "mystery"]["mystery_number"] == 1
    assert list(by_kind["box", "classic"]["box_names"].values()) == ["Scripted box"]
    assert [(each["id"], each["cars"]) for each in report["envelopes"]] == [("315498", [1, 2, None, None, 1])]


def test_the_archives_changes_can_be_undone(run, archive):
    for _ in range(2):
        run("undo", "--db", archive)
    assert classes(run, archive).items() >= {("box", "scripted 6C"): 2, ("box", "scripted 7A"): 2}.items()


def test_the_archive_remembers_which_totals_are_no_summary(run, archive, tmp_path):
    later = tmp_path / "8B.csv"
    later.write_text("Choice,Result\n" + "switch,lose\nstay,lose\n" * 4)
    run("import", later, "--db", archive)
    assert classes(run, archive)["imported", "8B.csv"] == 8


def test_a_box_goes_on_with_its_wiring_tally_envelope_and_classes(unplugged, run, db):
    for file in (FILES / "box").rglob("*.*"):
        unplugged.image.replace(file.relative_to(FILES / "box").as_posix(), file.read_bytes())
    pico = unplugged.plug_in().wait_until_ready()
    assert pico.tally() == ["0/0", "1/2"]
    for button in (2, SWITCH):
        pico.press(button)
        pico.run(8000)
    settings = set(run("config", "--device", pico.port).stdout.split("\n"))
    assert {"doors=hinged", "door1_closed=1480", "strip=15,30", "car_name=Käse", "exhibit=on"} <= settings
    run("pull", "--device", pico.port)
    assert archived(db, "label") == [*["scripted 6C"] * 2, *["scripted 7A"] * 2, "scripted 7B", "", ""]
    assert archived(db, "car") == [1, 2, 2, 2, 1, 3, 1]  # as in the envelope


def test_a_line_of_the_feed_is_understood():
    status = read_status((FILES / "feed.txt").read_bytes())
    logged = last_logged(status)
    assert (logged.row.seq, logged.row.car, logged.sealed) == (6, 3, ("315498", 8, 6))
    assert status["lights"] == {"choose": False, "bars": [14, 0, 7]}


def test_a_change_is_still_waiting_for_its_box():
    (order,) = Orders(FILES).waiting
    assert (order.values, order.box) == ({"host": "lazy"}, "Be66038b7134f2a2c")


def test_simulated_rows_are_read(run):
    (group,) = groups(run, FILES / "rows.csv")
    assert (group["source"], *reported(group)) == ("simulated", 11, 30, 19, 30)
