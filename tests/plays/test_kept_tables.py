"""A table in the archive: the same report next week, and each round once."""

import random
import shlex
import shutil

import pytest

from montybox.readers.load import load
from tests.plays.samples import classes, groups, play, reported, score, store, write_workbook
from tests.plays.sheets import bare

ROUNDS = play(60)
HEADERS = ["Round", "Date", "Name", "Car", "First pick", "Opened", "Choice", "Result"]


def sheet(rounds=ROUNDS):
    rows = [
        [
            r.seq,
            "2019-05-14",
            f"Kid {r.seq % 7}",
            r.car,
            r.pick,
            r.opened,
            r.choice,
            "win" if r.won() else "lose",
        ]
        for r in rounds
    ]
    return [HEADERS, *rows]


KINDS = {
    "rounds": sheet(),
    "a slip": [*sheet(), [61, "", "", 2, 1, 2, "stick", "lose"]],
    "no car": [[row[4], row[6], row[7]] for row in sheet()],
    "only doors": [row[3:6] for row in sheet()],
    "both choices": [["stay", "switch"], *([r.car == r.pick, r.car != r.pick] for r in ROUNDS)],
    "totals": [["Stay wins", "Stay games", "Switch wins", "Switch games"], score(ROUNDS)],
    "bets": [["Your bet", "Won"], *([("different", "same")[r.choice == "stick"], r.won()] for r in ROUNDS)],
    "mysteries": [["Mystery number", *HEADERS], *([1 + at % 2, *row] for at, row in enumerate(sheet()[1:]))],
}


@pytest.mark.parametrize("kind", KINDS)
def test_its_report_is_the_same_from_the_archive_a_backup_and_an_export(run, save, tmp_path, kind):
    expected = groups(run, path := save(KINDS[kind]))
    for _ in range(2):
        run("import", path)
    path.unlink()
    run("backup", backup := tmp_path / "backup.sqlite")
    run("export", export := tmp_path / "export.csv")
    run("import", backup, export, "--db", other := tmp_path / "other.sqlite")
    for source in ([], [backup], [export], [other], [backup, export]):
        assert groups(run, *source) == expected
    result = run("report")
    assert ("Kept from class.csv. Columns:" in result.stdout, result.stderr) == (True, "")


def test_its_columns_and_class_are_kept_beside_a_boxs_rounds_and_no_name_is(run, save, db):
    store(db, play(10), "7B")
    path = save([["Round", "Date", "Name", "Where", "Mine", "Teacher", "Choice", "Result"], *sheet()[1:]])
    question = run("import", path, "--label", "7B", exit_code=1).stderr
    assert question.splitlines()[-1].startswith(f"montybox import {path} --label 7B --column")
    run("import", path, "--label", "7B", "--column", "car=Where", "--column", "pick=Mine")
    assert [(group["source"], group["rounds"]) for group in groups(run, "--label", "7b")] == [
        ("imported", 60),
        ("box", 10),
    ]
    assert 'car = "Where", pick = "Mine"' in run("report").stdout
    assert b"Kid" not in db.read_bytes()


def test_a_copy_under_any_name_or_class_adds_nothing(run, save, tmp_path, db):
    run("import", path := save(sheet()), "--label", "7A")
    copy = shutil.copy(path, tmp_path / "class (1).csv")
    book = write_workbook(tmp_path / "saved again.xlsx", Sheet1=[["Our game"], *sheet()])
    for offered in (path, copy, book, save(sheet(ROUNDS[:40]), "last week.csv")):
        assert "Imported 0 new rounds" in run("import", offered).stdout
        assert classes(run, db, offered) == {"7A": 60}
    assert 'They stay "7A"' in run("import", path, "--label", "7B").stderr
    run("undo")
    assert classes(run) == {}


def test_a_class_can_be_given_later(run, save):
    path = save(sheet())
    for label in ([], ["--label", "7A"], []):
        run("import", path, *label)
    assert classes(run) == {"7A": 60}


def test_a_sheet_that_has_grown_keeps_its_new_name_and_its_removed_rounds_stay_out(run, save):
    run("import", save(sheet(ROUNDS[:30])), "--label", "7A")
    run("remove", "--rounds", "1-5")
    run("relabel", "7B", "--label", "7A")
    assert "takes the place of the 25 rounds" in run("import", save(sheet()), "--label", "7A").stderr
    assert (classes(run), reported(groups(run)[0])) == ({"7B": 55}, score(ROUNDS[5:]))
    assert "earlier version is back, with 25 rounds" in run("undo").stdout
    assert classes(run) == {"7B": 25}


def test_a_corrected_sheet_or_layout_takes_the_place_of_the_old(run, save, tmp_path):
    slipped = sheet()
    slipped[9][3] = slipped[9][3] % 3 + 1
    run("import", save(slipped), "--label", "7A")
    assert groups(run)[0]["audit"]["legal_reveals"]["verdict"] == "unknown"
    run("backup", backup := tmp_path / "old.sqlite")
    right = groups(run, path := save(sheet()))[0]["audit"]
    swapped = ["--column", "car=First pick", "--column", "pick=Car"]
    for flags in ([], swapped, ["--replace"]):
        run("import", path, *flags)
        run("import", backup)
        assert (classes(run), groups(run)[0]["audit"] == right) == ({"7A": 60}, flags != swapped)


def test_a_removed_table_stays_out_unless_it_is_read_another_way_or_given_a_class(run, save):
    run("import", path := save(sheet()))
    run("remove", "--label", "class.csv")
    assert "60 removed rounds are left out" in run("import", path).stdout
    for flags in (["--column", "car=First pick", "--column", "pick=Car"], ["--label", "7B"]):
        run("import", path, *flags)
        assert list(classes(run).values()) == [60]
        run("undo")


def test_other_plays_under_the_same_name_and_short_sheets_that_agree_are_all_kept(run, save):
    run("import", save(sheet()), "--label", "7A")
    path = save(sheet(play(60, seed=5)))
    *question, command = run("import", path, "--label", "7A", exit_code=1).stderr.splitlines()
    assert ("may be a later version" in question[-4], classes(run)) == (True, {"7A": 60})
    for _ in range(2):
        run(*shlex.split(command)[1:])
    run("import", save(sheet(play(60, seed=6))), "--label", "7D")
    for name in ("7B/Ada.csv", "7B/Ben.csv", "7C/Ada.csv"):
        path = save(KINDS["totals"], name)
        run("import", path.parent, "--keep-both", "--other-plays", "--count", path.name)
    assert classes(run) == {"7A": 120, "7B": 120, "7C": 60, "7D": 60}


def test_each_class_and_each_import_has_its_own_mystery_1(run, save):
    def mystery(host):
        rows = [[1, r.pick, r.opened, r.choice, r.car] for r in play(40, host, seed=len(host))]
        return save([["Mystery number", "First pick", "Opened", "Choice", "Car"], *rows], f"{host}.csv")

    assert len(groups(run, mystery("lazy"), mystery("classic"))) == 2
    for host in ("lazy", "classic"):
        run("import", mystery(host), "--label", "7A")
    assert {max(group["posterior"], key=group["posterior"].get) for group in groups(run)} == {
        "lazy",
        "classic",
    }


def mended(rounds, at):
    return [*rounds[:at], next(r for r in ROUNDS[at:] if r.choice != rounds[at].choice), *rounds[at + 1 :]]


# For each change to a sheet: the rounds that it then has, its name, and whether only the user can tell.
CHANGES = {
    "a row put in above": ([ROUNDS[30], *ROUNDS], "class.csv", False),
    "the removed rows deleted": (ROUNDS[5:], "class.csv", False),
    "more rows deleted": (ROUNDS[9:], "class.csv", True),
    "grown at the top and renamed": ([*play(8, seed=3), *ROUNDS], "more.csv", True),
    "mended and downloaded again": (mended(ROUNDS, 8), "class (1).csv", False),
    "mended and grown": ([*mended(ROUNDS, 8), *play(9, seed=3)], "class.csv", False),
    "mended and renamed": (mended(ROUNDS, 8), "final.csv", True),
    "sorted": (sorted(ROUNDS, key=lambda r: r.choice), "class.csv", True),
    "sorted and renamed": (sorted(ROUNDS, key=lambda r: r.choice), "sorted.csv", True),
}


@pytest.mark.parametrize("rows", [sheet, bare])
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_sheet_is_kept_once_and_its_removed_rounds_stay_out(run, save, change, rows):
    rounds, name, is_asked = CHANGES[change]
    run("import", save(rows(ROUNDS)), "--label", "7A")
    run("remove", "--rounds", "1-5" if rows is sheet else "2-6")
    path = save(rows(rounds), name)
    run("import", path, exit_code=int(is_asked))
    for flags in (["--replace"], []):
        run("import", path, *flags)
    expected = [r for r in rounds if not any(r is removed for removed in ROUNDS[:5])]
    assert (list(classes(run)), reported(groups(run)[0])) == (["7A"], score(expected))


def test_columns_that_are_added_later_count_no_round_twice(run, save):
    run("import", save(bare(ROUNDS)), "--label", "7A")
    run("import", save(sheet()), "--label", "7B", exit_code=1)
    result = run("import", save(sheet()), "--label", "7B", "--replace")
    assert ("Imported 0 new rounds" in result.stdout, 'They stay "7A"' in result.stderr) == (True, True)
    assert (classes(run), groups(run)[0]["audit"]["legal_reveals"]["verdict"]) == ({"7A": 60}, "pass")


def test_totals_that_have_grown_are_asked_about(run, save):
    run("import", save([KINDS["totals"][0], score(ROUNDS[:30])]))
    run("import", path := save(KINDS["totals"]), exit_code=1)
    run("import", path, "--replace")
    assert reported(groups(run)[0]) == score(ROUNDS)


@pytest.mark.parametrize("slip", [[2, 1, 2, "stick", "lose"], [2, 1, 3, "stick", "win"]])
def test_a_last_row_that_cannot_be_right_can_be_deleted(run, save, slip):
    run("import", save([*sheet(), [61, "", "", *slip]]))
    result = run("import", path := save(sheet()))
    assert "add --replace" in result.stderr or "takes the place" in result.stderr
    run("import", path, "--replace")
    assert groups(run)[0]["audit"]["legal_reveals"]["verdict"] == "pass"


def test_a_kept_layout_serves_the_next_sheet_with_those_headers(run, save):
    def unclear(rounds):
        return [["Round", "Date", "Name", "Mine", "Where", "Teacher", "Choice", "Result"], *sheet(rounds)[1:]]

    run("import", save(unclear(ROUNDS[:30])), "--column", "car=Mine", "--column", "pick=Where")
    for rounds, name in ((ROUNDS, "class.csv"), (play(20, seed=4), "7B.csv")):
        assert 'car = "Mine", pick = "Where"' in run("import", save(unclear(rounds), name)).stderr
    assert classes(run) == {"class.csv": 60, "7B.csv": 20}


def test_a_backup_does_not_call_an_earlier_edition_removed(run, save, tmp_path):
    for rounds in (ROUNDS[:30], ROUNDS):
        run("import", save(sheet(rounds)))
    run("backup", backup := tmp_path / "backup.sqlite")
    assert "removed" not in run("import", backup, "--db", other := tmp_path / "other.sqlite").output
    assert classes(run, other) == {"class.csv": 60}


def test_one_classs_totals_never_take_the_place_of_anothers(run, save):
    headers = ["Strategy", "Wins", "Games"]
    run("import", save([headers, ["switch", 7, 10]]), "--label", "7A")
    path = save([headers, ["switch", 7, 12], ["stay", 4, 12]])
    run("import", path, "--label", "7B", exit_code=1)
    for label in ("7B", "7C", "7C"):
        run("import", path, "--label", label, "--keep-both")
    assert classes(run) == {"7A": 10, "7B": 24, "7C": 24}


def test_an_edition_that_was_replaced_by_mistake_can_be_kept_too(run, save):
    for rounds, flag in (
        (ROUNDS, "--replace"),
        (play(40, seed=2), "--replace"),
        *[(ROUNDS, "--keep-both")] * 2,
    ):
        run("import", save(sheet(rounds)), flag)
    assert classes(run) == {"class.csv": 100}


def test_no_rounds_are_lost_to_a_shorter_or_an_older_sheet_unasked(run, save):
    long = play(600)
    run("import", save(sheet(long)))
    run("import", save(sheet([*long[:450], *play(20, seed=2)])), exit_code=1)
    run("import", save(sheet(mended(long, 8))))
    run("import", save(sheet(long)), exit_code=1)
    assert reported(groups(run)[0]) == score(mended(long, 8))


def test_a_pupils_sheet_is_known_alone_in_its_folder_and_under_another_class(run, save):
    for at, name in enumerate(("Ada", "Ben", "Cy")):
        folder = save(bare(ROUNDS[at * 20 : at * 20 + 10]), f"7B/{name}.csv").parent
    run("import", folder)
    run("import", folder, "--label", "Year 7", exit_code=1)
    run("import", save(bare(ROUNDS[:12]), "7B/Ada.csv"), "--label", "7B")
    run("import", folder, save(bare(ROUNDS[50:]), "7C/Ada.csv").parent)
    assert classes(run) == {"7B": 32, "7C": 10}


def test_two_editions_that_are_offered_together_count_once(run, save, db, tmp_path):
    paths = save(sheet(ROUNDS[:40])), save(sheet(ROUNDS[:50]), "class (1).csv")
    run("import", *paths, "--label", "7B")
    run("backup", backup := tmp_path / "backup.sqlite")
    assert classes(run) == {"7B": 50}
    run("import", save(sheet(mended(ROUNDS, 8))))
    assert classes(run, db, backup) == classes(run, backup, db) == {"7B": 60}


def test_sheets_that_are_joined_or_copied_are_not_kept_twice(run, save, tmp_path):
    halves = save(sheet(ROUNDS[:30]), "a.csv"), save(sheet(ROUNDS[30:]), "b.csv")
    whole = save(sheet(), "all.csv")
    for kept, offered in (
        (halves, [whole]),
        ([whole], halves[1:]),
        (halves[:1], [halves[1], save(sheet(ROUNDS[30:]), "c.csv")]),
    ):
        run("import", *kept)
        assert "count twice" in run("import", *offered, exit_code=1).stderr
        run("undo")


def test_an_older_copy_with_a_class_takes_no_rounds_away(run, save):
    run("import", save(sheet()))
    run("import", save(sheet(ROUNDS[:30])), "--label", "7A")
    assert groups(run)[0]["rounds"] == 60


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_archive_holds_each_sheet_as_it_is_now(run, save, seed):
    rng = random.Random(seed)
    rows = rng.choice((sheet, bare))
    sheets = {name: play(rng.choice((8, 40)), seed=rng.random()) for name in ("7A", "7B")}
    for name in [*sheets, *rng.choices(list(sheets), k=8)]:
        rounds, at, more = sheets[name], rng.randrange(len(sheets[name])), play(5, seed=rng.random())
        edits = [
            rounds,
            rounds + more,
            [*rounds[:at], more[0], *rounds[at:]],
            [*rounds[:at], more[0], *rounds[at + 1 :]],
            rounds[:at] + rounds[at + 1 :],
            rng.sample(rounds, len(rounds)),
        ]
        sheets[name] = rng.choice(edits)
        run("import", save(rows(sheets[name]), f"{name}.csv"), "--label", name, "--replace")
        assert reported(groups(run, "--label", name)[0]) == score(sheets[name])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (bare(ROUNDS[:10]), bare(ROUNDS[:14])),
        (bare(ROUNDS[:12]), bare(mended(ROUNDS[:30], 8)[:12])),
        (
            [KINDS["totals"][0], score(ROUNDS[:20])],
            [KINDS["totals"][0], score(ROUNDS[:20]), score(ROUNDS[20:])],
        ),
        (
            [KINDS["totals"][0], [3, 10, 7, 10], [4, 10, 5, 10], [2, 10, 8, 10]],
            [KINDS["totals"][0], [3, 10, 7, 10], [4, 10, 6, 10], [2, 10, 8, 10]],
        ),
    ],
    ids=["grown", "mended", "totals of one more pupil", "totals with one number mended"],
)
def test_a_short_sheet_that_is_renamed_and_changed_is_asked_about(run, save, before, after):
    run("import", save(before), "--label", "7A")
    run("import", path := save(after, "final.csv"), "--label", "7A", exit_code=1)
    run("import", path, "--label", "7A", "--replace")
    assert reported(groups(run)[0]) == reported(groups(run, path)[0])


def test_every_table_that_one_answer_would_replace_is_named(run, save):
    for week in (0, 1):
        paths = [save(bare(play(10, seed=f"{week} {at}")), f"7B/P{at}.csv") for at in range(8)]
        result = run("import", paths[0].parent, exit_code=week)
    assert all(f'"{path.name}"' in result.stderr for path in paths)
    assert result.stderr.count("may be") == 1


@pytest.mark.parametrize("name", ["class (1).csv", "class - Copy.csv", "Copy of class.csv", "class.tsv"])
def test_totals_that_have_grown_are_asked_about_under_any_name_for_a_copy(run, save, name):
    run("import", save([KINDS["totals"][0], score(ROUNDS[:9])]))
    run("import", save([KINDS["totals"][0], score(ROUNDS[:18])], name), exit_code=1)


def test_a_pupil_who_scores_the_same_as_last_week_is_kept_with_the_rest(run, save):
    for week in (0, 1, 1):
        for name, wins in (("Ada", 1 + week), ("Ben", 3 - week), ("Lea", 2)):
            path = save([KINDS["totals"][0], [wins, 5, 3, 5]], f"7B/{name}.csv")
        run("import", path.parent, "--keep-both")
    assert classes(run) == {"7B": 60}
    save([KINDS["totals"][0], [0, 5, 5, 5]], "7B/Ada.csv")
    assert 'last time: "Ben.csv" and "Lea.csv"' in run("import", path.parent, "--keep-both").stderr
    assert classes(run) == {"7B": 70}


def test_a_tab_is_not_reported_as_kept_until_it_is(run, tmp_path):
    book = write_workbook(tmp_path / "class.xlsx", Plays=sheet())
    assert "Kept from" not in run("report", book).stdout
    run("import", book)
    assert "Kept from" in run("report").stdout


def test_a_tab_that_repeats_part_of_a_kept_table_is_refused(run, save, tmp_path):
    run("import", save(sheet()))
    book = write_workbook(
        tmp_path / "joined.xlsx", Plays=sheet([*play(200, seed=2), *ROUNDS, *play(9, seed=3)])
    )
    assert "would count twice" in run("import", book, exit_code=1).stderr


def test_a_tab_has_the_id_that_archives_already_know_it_by(tmp_path):
    book = write_workbook(tmp_path / "class.xlsx", Plays=sheet())
    assert [table.id for table in load([book]).records.tables] == ["Tc5732e0d5b2703bd"]
