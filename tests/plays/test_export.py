import csv
import io
import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from montybox.readers.export.columns import as_text
from montybox.readers.export.write import write_export
from montybox.readers.load import load
from tests.plays.samples import groups, play, resaved, store, write_log, write_workbook

HOSTILE_LABELS = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "\t=1",
    "007",
    "3/4",
    "7E1",
    "Mar 5",
    "9 am",
    "TRUE",
    "'tis",
]


@pytest.fixture
def export(run, db, tmp_path):
    for number, rule in enumerate(("classic", "early", "ignorant", "devil", "bertrand", "m3fa2")):
        store(db, play(20, rule, first=1 + 20 * number, leaving=0.2), 'Élèves, "7B"; matin')
    store(db, play(30, utc=0), "=HYPERLINK(1)", box="V1")
    store(db, play(30, seed=5), box="B2", log="L12345678")
    run("export", tmp_path / "export.csv")
    return tmp_path / "export.csv"


def test_the_columns_say_what_happened(run, db, tmp_path):
    rounds = play(30)
    rounds[0].utc, rounds[1].utc = 1_772_452_801, 0
    store(db, rounds)
    run("export", tmp_path / "out.csv")
    content = (tmp_path / "out.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfround,")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["time_utc"] for row in rows[:2]] == ["2026-03-02T12:00:01Z", ""]
    for row, played in zip(rows, rounds, strict=True):
        assert [int(row[name]) for name in ("car", "pick", "opened", "won")] == [
            played.car,
            played.pick,
            played.opened,
            played.won(),
        ]
        assert (row["final"] == row["pick"]) == (row["choice"] == "stick")


def test_an_export_gives_the_archives_report(run, export):
    assert groups(run, export) == groups(run)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "cp1252"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_also_after_a_spreadsheet_has_sorted_and_saved_it(run, export, separator, encoding):
    header, *rows = csv.reader(io.StringIO(export.read_text("utf-8-sig")))
    export.write_bytes(resaved([header, *sorted(rows, key=lambda row: row[5]), []], separator, encoding))
    assert groups(run, export) == groups(run)


def test_also_as_a_workbook(run, export, tmp_path):
    workbook = write_workbook(
        tmp_path / "a.xlsx", Plays=csv.reader(io.StringIO(export.read_text("utf-8-sig")))
    )
    assert groups(run, workbook) == groups(run)


def test_a_filtered_export_gives_the_filtered_report(run, export):
    run("export", export, "--source", "box", "--host", "classic")
    assert groups(run, export) == groups(run, "--source", "box", "--host", "classic")


def test_rounds_in_several_files_count_once(run, db, export, tmp_path):
    undated = write_log(tmp_path, play(20, leaving=0.2, utc=0))
    result = json.loads(run("report", undated, export, db, export, "--json").stdout)
    assert (result["groups"], result["repeats"], result["warnings"]) == (groups(run), 200, [])


def test_files_that_disagree_say_so(run, export, tmp_path):
    assert "disagree" in run("report", export, write_log(tmp_path, play(20, seed=9))).stderr


@pytest.mark.parametrize("label", HOSTILE_LABELS)
def test_a_label_that_a_spreadsheet_would_change_is_marked_as_text(label):
    assert as_text(label) == "'" + label


@pytest.mark.parametrize("label", ["7B", "7A", "5E", "Year 7", "2026", "May", "<b>x</b>", ""])
def test_an_ordinary_label_is_left_alone(label):
    assert as_text(label) == label


@given(
    st.sampled_from(HOSTILE_LABELS)
    | st.text(st.characters(codec="utf-8", exclude_characters="\r\0"), max_size=12)
)
@example('a,"b"\nc ')
def test_any_label_comes_back(tmp_path_factory, label):
    folder = tmp_path_factory.mktemp("label")
    rounds = load([write_log(folder, play(3))]).rounds
    rounds.plays[:] = [each._replace(label=label) for each in rounds.plays]
    write_export(rounds, folder / "out.csv")
    assert {each.label for each in load([folder / "out.csv"]).rounds.plays} == {label}


def test_edited_rows_are_named(run, export):
    header, *rows = csv.reader(io.StringIO(export.read_text("utf-8-sig")))
    rows[0][header.index("time_utc")] = "02/03/2026 12:00"
    rows[1][header.index("final")] = "9"
    rows[80][header.index("first")] = ""
    export.write_bytes(resaved([header, *rows]))
    warnings = run("report", export).stderr
    assert "row 2: time_utc is not like" in warnings
    assert "row 3: it contradicts itself" in warnings
    assert "row 82: not a round" in warnings


def test_an_export_that_lost_its_host_is_not_pooled_as_a_table(run, export):
    rows = csv.reader(io.StringIO(export.read_text("utf-8-sig")))
    export.write_bytes(resaved([row[:4] + row[5:] for row in rows]))
    assert "lost columns: host" in run("report", export, exit_code=1).stderr


def test_an_export_that_lost_the_mark_of_totals_is_not_read_as_rounds_in_order(run, save, tmp_path):
    run("import", save([["Stay wins", "Stay games", "Switch wins", "Switch games"], [10, 30, 20, 30]]))
    run("export", tmp_path / "out.csv")
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    at = rows[0].index("from_total")
    edited = save([row[:at] + row[at + 1 :] for row in rows], "edited.csv")
    assert "lost columns: from_total" in run("report", edited, exit_code=1).stderr


def test_the_archive_is_never_overwritten(run, tmp_path):
    store(db := tmp_path / "plays.csv", play(5))
    run("export", db, "--db", db, exit_code=2)
    assert groups(run, db)[0]["rounds"] == 5


def test_a_failed_save_leaves_nothing_behind(run, db, tmp_path):
    store(db, play(5))
    (tmp_path / "out.csv").mkdir()
    assert "Cannot save" in run("export", tmp_path / "out.csv", exit_code=1).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "out.csv"]


@pytest.mark.parametrize("label", ["7B", "a,1,2,3\n4,b", "two\nlines"])
def test_a_label_may_look_like_more_cells_or_rows(run, db, tmp_path, label):
    store(db, play(900), label)
    run("export", path := tmp_path / "out.csv")
    untouched = groups(run, path)
    path.write_bytes(path.read_bytes() + b"\r\n")
    assert untouched == groups(run, path) == groups(run)


def test_a_quotation_mark_that_swallows_the_last_rows_is_refused(run, db, tmp_path):
    store(db, play(60), "7B")
    run("export", path := tmp_path / "out.csv")
    lines = path.read_text("utf-8").splitlines()
    lines[40] = lines[40].replace(",7B,", ',"7B,')
    path.write_text("\n".join(lines), "utf-8")
    assert "joins rows together" in run("report", path, exit_code=1).stderr
