"""Tables that are kept in different archives count once in a report, or are asked about."""

import pytest

from tests.plays.samples import groups, play, write_workbook
from tests.plays.sheets import YEAR, bare, doors, guessed_groups, totals

EVERY_ROUND = [played for rounds in YEAR.values() for played in rounds]


@pytest.fixture
def keep(run, save, tmp_path):
    def in_archive(archive, name, rows, *flags):
        run("import", save(rows, name), "--db", tmp_path / archive, *flags)
        return tmp_path / archive

    return in_archive


@pytest.fixture
def classes(keep):
    for name, rounds in YEAR.items():
        archive = keep("classes.db", f"{name}.csv", bare(rounds))
    return archive


def rounds_in(found):
    return sum(group["rounds"] for group in found)


@pytest.mark.parametrize("name", ["Year 7.csv", "Maths.csv", "Summary.csv"])
@pytest.mark.parametrize("order", [1, -1])
def test_one_archives_totals_and_anothers_classes_count_once(run, keep, classes, name, order):
    archives = [keep("year.db", name, totals(EVERY_ROUND)), classes][::order]
    assert rounds_in(guessed_groups(run, *archives)) == 180


@pytest.mark.parametrize("order", [1, -1])
def test_stale_totals_are_asked_about_and_either_side_can_be_left_out(run, keep, classes, order):
    archives = [keep("year.db", "Year 7.csv", totals(EVERY_ROUND[:161])), classes][::order]
    assert "may repeat rounds of" in run("report", *archives, exit_code=1).stderr
    assert rounds_in(guessed_groups(run, *archives)) == 180
    assert rounds_in(groups(run, *archives, "--leave-out", "year.db/Year 7.csv")) == 180
    no_classes = [word for name in YEAR for word in ("--leave-out", f"classes.db/{name}.csv")]
    assert rounds_in(groups(run, *archives, *no_classes)) == 161
    keys = ["year.db/Year 7.csv", *(f"classes.db/{name}.csv" for name in YEAR)]
    assert rounds_in(groups(run, *archives, *(word for key in keys for word in ("--count", key)))) == 341


def test_an_export_is_compared_as_its_archive_is(run, keep, classes, tmp_path):
    run("export", tmp_path / "classes.csv", "--db", classes)
    year = keep("year.db", "Year 7.csv", totals(EVERY_ROUND))
    assert rounds_in(guessed_groups(run, year, tmp_path / "classes.csv")) == 180


def test_the_second_and_third_archive_are_compared_too(run, keep, classes):
    first = keep("first.db", "9C.csv", bare(play(40, seed=9)))
    year = keep("year.db", "Year 7.csv", totals(EVERY_ROUND[:161]))
    assert "may repeat rounds of" in run("report", first, year, classes, exit_code=1).stderr


def test_a_sorted_copy_in_another_archive_counts_once(run, keep):
    rounds = play(200, seed=4)
    ours = keep("ours.db", "7A.csv", doors(rounds))
    theirs = keep("theirs.db", "7A.csv", doors(sorted(rounds, key=lambda played: played.choice)))
    assert rounds_in(guessed_groups(run, ours, theirs)) == 200


def test_what_was_answered_in_one_archive_is_not_asked_again(run, keep, tmp_path):
    keep("year.db", "Year 7.csv", totals(EVERY_ROUND))
    year = keep("year.db", "practice.csv", bare(play(25, seed=3)), "--label", "7A", "--other-plays")
    run("backup", tmp_path / "backup.db", "--db", year)
    other = keep("other.db", "9C.csv", bare(play(40, seed=9)))
    assert rounds_in(groups(run, year, tmp_path / "backup.db")) == 205
    assert rounds_in(groups(run, other, year, tmp_path / "backup.db")) == 245


def test_an_import_of_two_archives_asks_and_can_leave_a_table_out(run, keep, classes):
    year = keep("year.db", "Year 7.csv", totals(EVERY_ROUND[:161]))
    assert "may repeat rounds of" in run("import", year, classes, exit_code=1).stderr
    run("import", year, classes, "--leave-out", "year.db/Year 7.csv")
    assert rounds_in(groups(run)) == 180


def test_a_colleagues_answer_says_nothing_about_my_tables(run, keep, save, classes):
    keep("hers.db", "Year 7.csv", totals(EVERY_ROUND[:150]))
    hers = keep("hers.db", "7D.csv", bare(play(40, seed=4)), "--always-other-plays")
    assert rounds_in(guessed_groups(run, classes, hers)) == 220
    run("import", hers)
    assert "a summary of" in run("import", save(bare(YEAR["7A"]), "7A.csv"), exit_code=1).stderr


@pytest.mark.parametrize("rounds_now", [60, 80])
def test_a_sheet_that_is_kept_is_not_asked_about_again_beside_its_archive(run, keep, save, rounds_now):
    other_plays = play(80, seed=6)
    keep("my.db", "Year 7.csv", totals(EVERY_ROUND))
    archive = keep("my.db", "7A.csv", bare(other_plays[:60]), "--other-plays")
    assert rounds_in(groups(run, archive, save(bare(other_plays[:rounds_now]), "7A.csv"))) == 180 + rounds_now


SHARED, AT_HOME, AT_SCHOOL = play(100, seed=1), play(50, seed=2), play(40, seed=3)
SORTED = sorted(SHARED + AT_HOME, key=lambda played: (played.choice, played.won()))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("home", "school", "rounds"),
    [
        (totals(SHARED[:60]), totals(SHARED[:90]), 90),
        (bare(SHARED), bare(SORTED), 150),
        (doors(SHARED), doors(AT_HOME + SHARED), 150),
        (doors(SHARED + AT_HOME), doors(SHARED + AT_SCHOOL), 190),
    ],
)
def test_a_sheet_that_has_changed_on_another_laptop_counts_once(run, keep, home, school, rounds, order):
    archives = [keep("home.db", "7A.csv", home), keep("school.db", "7A.csv", school)][::order]
    assert rounds_in(guessed_groups(run, *archives)) == rounds


def test_a_cut_to_a_kept_table_does_not_bring_its_earlier_edition_back(run, keep):
    archives = keep("old.db", "7A.csv", doors(SHARED[:60])), keep("new.db", "7A.csv", doors(SHARED))
    assert rounds_in(groups(run, *archives, "--skip", "new.db/7A.csv:20-40")) == 79
    assert rounds_in(groups(run, *archives, "--leave-out", "new.db/7A.csv")) == 0


def test_each_kept_table_has_a_name_of_its_own(run, keep, tmp_path):
    keep("a.db", "7A.csv", bare(play(30, seed=1)))
    archive = keep("a.db", "7A.csv", bare(play(40, seed=2)), "--keep-both")
    run("import", write_workbook(tmp_path / "y.xlsx", **{"8B": bare(play(50, seed=3))}), "--db", archive)
    keys = ["a.db/7A.csv", "a.db/7A.csv#2", "a.db/y.xlsx/8B"]
    assert [rounds_in(groups(run, archive, "--leave-out", key)) for key in keys] == [90, 80, 70]
    refusal = run("report", archive, "--leave-out", "7A.csv", exit_code=2).stderr
    assert all(f'"{key}"' in refusal for key in keys)


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_is_left_out_of_every_archive_whatever_each_has_removed(run, keep, tmp_path, order):
    ours = keep("ours.db", "7A.csv", doors(SHARED))
    run("backup", tmp_path / "backup.db", "--db", ours)
    run("remove", "--rounds", "2-11", "--yes", "--db", ours)
    archives = [ours, tmp_path / "backup.db"][::order]
    key = f"{archives[0].name}/7A.csv"
    assert rounds_in(groups(run, *archives, "--leave-out", key)) == 0
    assert rounds_in(groups(run, *archives, "--skip", f"{key}:2-21")) == 80


def test_a_skip_that_names_no_table_is_said_to_be_unused_among_archives(run, keep, classes):
    archives = classes, keep("other.db", "9C.csv", bare(play(40, seed=9)))
    assert rounds_in(groups(run, *archives, "--skip", "2-11")) == 220
    assert "were not used" in run("report", *archives, "--skip", "2-11").stderr
