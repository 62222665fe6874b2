"""Tables that repeat one another count once or are asked about. None is left out for a chance likeness."""

import json
import random

import pytest

import montybox
from tests.plays.samples import groups, play, reported, score, write_workbook
from tests.plays.sheets import YEAR, bare, by_the_best_guess, doors, guessed_groups, named, result, totals

ROUNDS = play(40)
OTHERS = play(30, seed=2)
LATER = play(25, seed=3, first=41)


def mended(rounds, at):
    return [*rounds[:at], next(r for r in OTHERS if r.won() != rounds[at].won()), *rounds[at + 1 :]]


def counted(run, *arguments):
    report = json.loads(run("report", *arguments, "--json").stdout)
    (group,) = report["groups"]
    return reported(group), report["warnings"]


def guessed(run, *paths):
    (group,) = guessed_groups(run, *paths)
    return reported(group)


COPIES = {
    "the same": ROUNDS,
    "its first half": ROUNDS[:20],
    "its last rows": ROUNDS[12:],
    "one cell changed": mended(ROUNDS, 8),
    "sorted by choice": sorted(ROUNDS, key=lambda r: r.choice),
    "sorted by result": sorted(ROUNDS, key=result),
    "sorted by both": sorted(ROUNDS, key=lambda r: (r.choice, result(r))),
    "only the switchers": [r for r in ROUNDS if r.choice == "switch"],
}


@pytest.mark.parametrize("rows", [bare, named, doors])
@pytest.mark.parametrize("copy", COPIES)
def test_a_tab_that_was_made_from_another_counts_once(run, tmp_path, rows, copy):
    path = write_workbook(tmp_path / "a.xlsx", Plays=rows(ROUNDS), Mine=rows(COPIES[copy]), More=rows(OTHERS))
    assert guessed(run, path) == score(ROUNDS + OTHERS)


@pytest.mark.parametrize("rows", [bare, named, doors])
def test_a_long_copy_is_left_out_and_named_with_no_question(run, tmp_path, rows):
    path = write_workbook(tmp_path / "a.xlsx", Plays=rows(ROUNDS), Mine=rows(ROUNDS), More=rows(OTHERS))
    found, (warning,) = counted(run, path)
    assert found == score(ROUNDS + OTHERS)
    assert 'sheet "Mine" was left out, since it seems to repeat a.xlsx, sheet "Plays"' in warning


@pytest.mark.parametrize(("rows", "size"), [(named, 20), (named, 1000), (doors, 40), (doors, 1000)])
def test_names_or_doors_give_away_a_copy_in_any_order(run, save, rows, size):
    rounds = play(size)
    paths = save(rows(rounds), "plays.csv"), save(rows(random.Random(1).sample(rounds, size)), "by name.csv")
    assert guessed(run, *paths) == score(rounds)


@pytest.mark.parametrize("name", ["7B (1).csv", "7B - Copy.csv", "Copy of 7B.csv", "7B.tsv"])
@pytest.mark.parametrize(
    ("first", "again"),
    [
        (bare(ROUNDS[:5]), bare(ROUNDS[:9])),
        (bare(ROUNDS[:10]), bare(mended(ROUNDS[:11], 3))),
        (totals(ROUNDS), totals(ROUNDS)),
    ],
    ids=["grown", "mended", "totals"],
)
def test_even_a_short_sheet_counts_once_under_one_name(run, save, first, again, name):
    paths = save(first, "all/7B.csv"), save(again, f"all/{name}")
    assert guessed(run, paths[0].parent) == counted(run, paths[1])[0]


def test_of_two_downloads_the_later_counts(run, save):
    paths = save(bare(ROUNDS), "7B.csv"), save(bare(mended(ROUNDS, 8)), "7B (1).csv")
    assert counted(run, *paths)[0] == score(mended(ROUNDS, 8))


def test_a_workbook_of_short_tabs_that_was_downloaded_twice_counts_once(run, tmp_path):
    tabs = {f"Pupil {at}": bare(ROUNDS[at::5]) for at in range(5)}
    for name in ("7B.xlsx", "7B (1).xlsx"):
        write_workbook(tmp_path / name, **tabs)
    assert counted(run, tmp_path)[0] == score(ROUNDS)


def test_tabs_and_files_that_gather_or_total_the_classes_leave_the_classes_in(run, save, tmp_path):
    both = ROUNDS + OTHERS
    classes = {"7A": named(ROUNDS), "7B": named(OTHERS)}
    by_name = named(sorted(both, key=lambda r: r.seq))
    book = write_workbook(tmp_path / "a.xlsx", All=named(both), Sums=totals(both), Sorted=by_name, **classes)
    files = [save(named(both), "Year 7.csv"), write_workbook(tmp_path / "b.xlsx", **classes)]
    for paths in ([book], files):
        (group,) = groups(run, *paths)
        assert {row["label"]: reported(row) for row in group["by_label"]} == {
            "7A": score(ROUNDS),
            "7B": score(OTHERS),
        }


def test_the_user_can_have_them_counted_and_kept(run, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Monday=bare(ROUNDS), Tuesday=bare(ROUNDS))
    assert run("report", path).stderr.endswith("add --count a.xlsx/Tuesday\n")
    assert counted(run, path, "--count", "a.xlsx/Tuesday") == (score(ROUNDS * 2), [])
    assert montybox.report(path, count="a.xlsx/Tuesday").groups[0].rounds == 80
    for _ in range(2):
        run("import", path, "--count", "a.xlsx/Tuesday")
    assert counted(run)[0] == score(ROUNDS * 2)


def test_a_sorted_tab_is_not_kept_however_often_its_workbook_grows(run, db, tmp_path):
    for rounds in (ROUNDS, ROUNDS + LATER, ROUNDS + LATER):
        path = write_workbook(
            tmp_path / "a.xlsx", Plays=named(rounds), Sorted=named(sorted(rounds, key=result))
        )
        run("import", path)
        assert counted(run)[0] == counted(run, db, path)[0] == score(rounds)


@pytest.mark.parametrize(
    ("tables", "guess"),
    [
        ({"Ada": totals(ROUNDS * 2), "Ben": totals(ROUNDS * 2)}, ROUNDS * 4),
        ({"sums (1)": totals(OTHERS + ROUNDS), "sums": totals(OTHERS)}, OTHERS + ROUNDS + OTHERS),
        ({"April": bare(ROUNDS[10:] + OTHERS), "March": bare(ROUNDS)}, ROUNDS + OTHERS),
        ({"March": bare(LATER + ROUNDS), "April": bare(ROUNDS[10:] + OTHERS)}, LATER + ROUNDS + OTHERS),
        ({"7B": bare(ROUNDS[:6]), "7B (1)": bare(ROUNDS[:6])}, ROUNDS[:6]),
    ],
    ids=["equal totals", "totals that may have grown", "an overlap", "another", "short"],
)
def test_where_only_the_user_can_tell_a_report_and_an_import_both_ask(run, db, save, tables, guess):
    paths = [save(rows, f"{name}.csv") for name, rows in tables.items()]
    run("import", *paths, exit_code=1)
    assert not db.exists()
    (group,) = json.loads(by_the_best_guess(run, "report", *paths, "--json").stdout)["groups"]
    by_the_best_guess(run, "import", *paths)
    assert reported(group) == counted(run)[0] == score(guess)


def test_the_same_rounds_under_two_classes_are_asked_about(run, db, save):
    paths = save(bare(ROUNDS), "7A.csv"), save(bare(ROUNDS), "7B.csv")
    assert "7B.csv may repeat rounds of 7A.csv" in run("report", *paths, exit_code=1).stderr
    assert guessed(run, *paths) == score(ROUNDS)
    assert "may repeat rounds" in run("import", *paths, exit_code=1).stderr
    assert not db.exists()


@pytest.mark.parametrize("name", ["7A.csv", "7B.csv"])
def test_either_of_two_that_are_alike_may_be_left_out(run, save, name):
    paths = save(bare(ROUNDS), "7A.csv"), save(bare(ROUNDS), "7B.csv")
    assert counted(run, *paths, "--leave-out", name) == (
        score(ROUNDS),
        [f"{name} was left out, as you asked."],
    )


def test_copies_of_a_table_that_is_left_out_still_count_once(run, save):
    paths = [save(bare(ROUNDS), f"{day}.csv") for day in ("monday", "tuesday", "friday")]
    assert counted(run, *paths, "--leave-out", "monday.csv")[0] == score(ROUNDS)


@pytest.mark.parametrize("flag", ["--leave-out", "--count"])
def test_a_name_that_no_table_has_is_refused(run, tmp_path, flag):
    path = write_workbook(tmp_path / "a.xlsx", Reds=bare(ROUNDS), Blues=bare(OTHERS))
    assert '"a.xlsx/Reds"' in run("report", path, flag, "Reds", exit_code=2).stderr


def test_leaving_out_every_table_is_refused(run, save):
    assert "Every table" in run("report", save(bare(ROUNDS)), "--leave-out", "class.csv", exit_code=2).stderr


def planned(choices, seed):
    """Rounds in which the pupil was told what to choose, so that sheets are more alike than usual."""
    rounds = iter(play(10 * len(choices), seed=seed))
    return [next(r for r in rounds if r.choice == choice) for choice in choices]


@pytest.mark.parametrize("rows", [bare, named, doors, totals])
@pytest.mark.parametrize(
    "choices", [["switch"] * 6, ["stick", "switch"] * 7, ["stick"] * 10 + ["switch"] * 10], ids=len
)
def test_thirty_pupils_downloads_of_one_form_all_count(run, save, rows, choices):
    pupils = [planned(choices, seed) for seed in range(30)]
    unused_rows = [[f"Kid {number}"] for number in range(100, 140)] if rows is named else []
    paths = [save(rows(rounds) + unused_rows, f"7B/results ({at}).csv") for at, rounds in enumerate(pupils)]
    run("import", paths[0].parent)
    assert counted(run)[0] == score([r for rounds in pupils for r in rounds])


def test_a_sorted_file_beside_the_archive_that_keeps_its_original_counts_once(run, save, db):
    run("import", save(doors(ROUNDS)))
    assert counted(run, db, save(doors(sorted(ROUNDS, key=lambda r: r.car)), "cars.csv"))[0] == score(ROUNDS)


def test_copies_are_found_in_a_folder_too_big_to_compare_each_with_each(run, save):
    pupils = [play(25, seed=seed) for seed in range(90)]
    paths = [save(doors(rounds), f"year/kid {at}x.csv") for at, rounds in enumerate(pupils)]
    save(doors(pupils[85][:20]), "year/unfinished.csv")
    save(doors(pupils[86][::-1]), "year/upside down.csv")
    assert guessed(run, paths[0].parent) == score([r for rounds in pupils for r in rounds])


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_no_pupil_is_taken_for_one_of_another_class(run, save, first_seed):
    everyone = []
    for at, label in enumerate(("7A", "7B")):
        pupils = [planned(["stick", "switch"] * 7, first_seed + 40 * at + number) for number in range(30)]
        paths = [save(bare(rounds), f"{label}/{label} kid {n}x.csv") for n, rounds in enumerate(pupils)]
        run("import", paths[0].parent)
        everyone += [r for rounds in pupils for r in rounds]
    assert counted(run)[0] == score(everyone)


def test_a_pupil_who_has_the_sum_of_two_others_is_not_left_out(run, save):
    pupils = {"Ada": [2, 5, 3, 5], "Ben": [1, 5, 4, 5], "Cy": [3, 10, 7, 10]}
    paths = [save([totals([])[0], row], f"7B/{name}.csv") for name, row in pupils.items()]
    assert guessed(run, paths[0].parent) == (6, 20, 14, 20)


def test_two_of_three_downloads_that_agree_by_chance_both_count(run, save):
    pupils = [ROUNDS[:5], ROUNDS[:5], ROUNDS[5:10]]
    paths = [save(bare(rounds), f"7B/results ({at}).csv") for at, rounds in enumerate(pupils)]
    assert counted(run, paths[0].parent)[0] == score(ROUNDS[:5] + ROUNDS[:10])


@pytest.mark.parametrize("rows", [bare, doors])
def test_each_class_may_have_a_tab_of_its_own_totals(run, tmp_path, rows):
    tabs = {"Reds": rows(ROUNDS), "Blues": rows(OTHERS), "Sums": totals(ROUNDS), "More": totals(OTHERS)}
    assert guessed(run, write_workbook(tmp_path / "a.xlsx", **tabs)) == score(ROUNDS + OTHERS)


@pytest.mark.parametrize("name", ["7B (1).csv", "with doors.csv"])
def test_of_the_same_rounds_with_and_without_their_doors_the_doors_count(run, save, name):
    (group,) = groups(run, save(bare(ROUNDS), "7B.csv"), save(doors(ROUNDS), name))
    assert (reported(group), group["audit"]["legal_reveals"]["verdict"]) == (score(ROUNDS), "pass")


@pytest.mark.parametrize("rows", [bare, totals])
def test_a_class_folder_that_was_downloaded_twice_counts_once(run, save, rows):
    pupils = [play(6, seed=seed) for seed in range(12)]
    for folder in ("7A", "7A (1)"):
        paths = [save(rows(rounds), f"{folder}/kid {at}x.csv") for at, rounds in enumerate(pupils)]
    assert counted(run, paths[0].parents[1])[0] == score([r for rounds in pupils for r in rounds])


CLASSES = {"7A": ROUNDS, "7B": OTHERS, "7C": LATER}
SUMMARIES = {
    "of two classes": totals(ROUNDS + OTHERS),
    "of one class": totals(OTHERS),
    "out of date": totals(ROUNDS + OTHERS + LATER[:-3]),
    "with a slip": totals(mended(ROUNDS, 8) + OTHERS + LATER),
    "a row for each": [["Class", *totals([])[0]], ["7A", *score(ROUNDS)], ["7B", *score(OTHERS)]],
    "rows out of date": [["Class", *totals([])[0]], ["7A", *score(ROUNDS[5:])], ["7B", *score(OTHERS[3:])]],
    "rows with no names": [*totals(ROUNDS), score(OTHERS)],
    "two classes gathered": bare(sorted(ROUNDS + OTHERS, key=result)),
}


@pytest.mark.parametrize("title", ["Summary", "Yhteenveto"])
@pytest.mark.parametrize("summary", SUMMARIES)
def test_a_summary_counts_in_no_workbook_or_folder_and_the_classes_stay(run, save, tmp_path, summary, title):
    tables = {name: bare(rounds) for name, rounds in CLASSES.items()} | {title: SUMMARIES[summary]}
    files = [save(rows, f"{name}.csv") for name, rows in tables.items()]
    for paths in ([write_workbook(tmp_path / "a.xlsx", **tables)], files):
        (group,) = guessed_groups(run, *paths)
        assert [reported(row) for row in group["by_label"]] == [score(rounds) for rounds in CLASSES.values()]


PUPILS = {f"kid{letter}x": play(10, seed=seed) for seed, letter in enumerate("abcdefghijklmnop")}
WHOLE_CLASS = [r for rounds in PUPILS.values() for r in rounds]


def merged(names):
    return [["Name", "Choice", "Result"], *([name, *row] for name in names for row in bare(PUPILS[name])[1:])]


@pytest.mark.parametrize(
    ("name", "rows", "absent"),
    [
        ("marks", merged(list(PUPILS)[:9]), 0),
        ("marks", merged(PUPILS), 4),
        ("marks", [["Name", *totals([])[0]], *([name, *score(r)] for name, r in PUPILS.items())], 4),
        ("Class totals", totals(WHOLE_CLASS[:90]), 0),
        ("results", totals(WHOLE_CLASS[:140]), 0),
        ("Summary", totals(WHOLE_CLASS), 6),
        ("kidax backup", bare(PUPILS["kidax"]), 0),
    ],
)
def test_a_teachers_sheet_that_has_more_or_fewer_pupils_than_the_folder(run, save, name, rows, absent):
    for pupil in list(PUPILS)[absent:]:
        save(bare(PUPILS[pupil]), f"7B/{pupil}.csv")
    assert guessed(run, save(rows, f"7B/{name}.csv").parent) == score(WHOLE_CLASS)


def test_each_folder_and_each_class_may_have_a_summary_of_its_own(run, save, tmp_path):
    for folder, (one, other) in {"may": (ROUNDS, OTHERS), "june": (LATER, WHOLE_CLASS)}.items():
        save(bare(one), f"{folder}/7A.csv")
        save(totals(one[:-4]), f"{folder}/7A totals.csv")
        save(bare(other), f"{folder}/7B.csv")
    save(totals(ROUNDS + OTHERS), "may/Summary.csv")
    assert guessed(run, tmp_path / "may", tmp_path / "june") == score(ROUNDS + OTHERS + LATER + WHOLE_CLASS)


def test_classes_that_each_kept_only_a_summary_all_count(run, tmp_path):
    tabs = {f"{name} summary": totals(rounds) for name, rounds in CLASSES.items()}
    assert counted(run, write_workbook(tmp_path / "a.xlsx", **tabs)) == (score(ROUNDS + OTHERS + LATER), [])


def test_two_sheets_that_grew_apart_both_keep_their_own_rounds(run, save):
    start = play(200, seed=9)
    paths = save(bare(start + OTHERS), "smith.csv"), save(bare(start + LATER), "jones.csv")
    assert guessed(run, *paths) == score(start + OTHERS + LATER)


def test_a_later_download_that_is_shorter_is_asked_about(run, save):
    paths = save(bare(ROUNDS), "7B.csv"), save(bare(ROUNDS[:-3]), "7B (1).csv")
    assert "may repeat" in run("report", *paths, exit_code=1).stderr


def test_a_summary_of_kept_tables_counts_neither_beside_them_nor_among_them(run, save, db):
    run("import", save(bare(ROUNDS), "7A.csv"), save(bare(OTHERS), "7B.csv"))
    summary = save(totals(ROUNDS + OTHERS), "Summary.csv")
    assert "may be a summary of" in run("import", summary, exit_code=1).stderr
    assert counted(run, db, summary)[0] == score(ROUNDS + OTHERS)


def test_any_tab_of_totals_that_could_come_from_the_tabs_of_rounds_is_asked_about(run, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Plays=bare(ROUNDS), Chart=totals(ROUNDS[:22]))
    assert 'sheet "Chart" may repeat' in run("report", path, exit_code=1).stderr


def test_a_class_that_kept_only_totals_counts_with_no_question(run, tmp_path):
    tabs = {"7A": bare(ROUNDS), "7B": bare(OTHERS), "7C": totals(LATER)}
    assert counted(run, write_workbook(tmp_path / "a.xlsx", **tabs)) == (score(ROUNDS + OTHERS + LATER), [])


def test_a_class_whose_totals_equal_anothers_by_chance_is_not_left_out(run, tmp_path):
    assert guessed(
        run, write_workbook(tmp_path / "a.xlsx", **{"7A": bare(ROUNDS), "7B": totals(ROUNDS)})
    ) == score(ROUNDS * 2)


def test_of_a_summary_with_other_classes_too_the_class_that_has_a_tab_counts_once(run, tmp_path):
    summary = [["Class", *totals([])[0]], *([name, *score(rounds)] for name, rounds in CLASSES.items())]
    path = write_workbook(tmp_path / "a.xlsx", Summary=summary, **{"7B": bare(OTHERS)})
    assert guessed(run, path) == score(ROUNDS + OTHERS + LATER)


def test_a_teachers_totals_beside_thirty_pupils_sheets_count_once_though_one_came_late(run, save):
    pupils = [play(10, seed=seed) for seed in range(30)]
    paths = [save(bare(rounds), f"7B/kid {at}x.csv") for at, rounds in enumerate(pupils)]
    everyone = [r for rounds in pupils for r in rounds]
    for summary in (totals(everyone[10:]), [totals([])[0], *map(score, pupils[1:])]):
        save(summary, "7B/marks.csv")
        assert guessed(run, paths[0].parent) == score(everyone)


def by_class(**classes):
    header, _ = totals([])
    return [["Class", *header], *([name, *score(rounds)] for name, rounds in classes.items())]


STALE_SUMMARIES = {
    "Summary.csv": totals(ROUNDS[:20] + OTHERS[:9]),
    "for the head.csv": by_class(**{"7A": ROUNDS[:20], "7B": OTHERS[:9]}),
    "chart.csv": totals(ROUNDS[:-3] + OTHERS[:-2]),
}


@pytest.mark.parametrize("name", STALE_SUMMARIES)
def test_a_stale_summary_is_not_kept_after_its_classes_unasked(run, save, name):
    run("import", save(bare(play(200, seed=8)), "last year.csv"))
    run("import", save(bare(ROUNDS), "monday.csv"), "--label", "7A")
    run("import", save(bare(OTHERS), "7B.csv"))
    before = counted(run)[0]
    summary = save(STALE_SUMMARIES[name], name)
    assert f'"{name}" may be a summary of' in run("import", summary, exit_code=1).stderr
    assert counted(run)[0] == before
    run("import", summary, "--keep-both", exit_code=1)
    run("import", summary, "--other-plays")
    assert counted(run)[0] != before


def test_classes_do_not_count_beside_their_kept_summary_unasked(run, save, db):
    run("import", save(by_class(**{"7A": ROUNDS, "7B": OTHERS}), "Summary.csv"))
    of_7a = save(bare(ROUNDS), "7A.csv")
    assert '"Summary.csv" may be a summary of "7A.csv"' in run("import", of_7a, exit_code=1).stderr
    assert guessed(run, db, of_7a) == score(ROUNDS + OTHERS)
    run("import", save(bare(LATER), "7C.csv"))
    assert counted(run)[0] == score(ROUNDS + OTHERS + LATER)


def test_a_kept_table_of_totals_cannot_grow_by_a_class_that_is_kept(run, save):
    run("import", save(by_class(**{"7A": ROUNDS, "7C": LATER}), "marks.csv"))
    run("import", save(bare(OTHERS), "7B.csv"))
    grown = save(by_class(**{"7A": ROUNDS, "7C": LATER, "7B": OTHERS}), "marks.csv")
    refusal = run("import", grown, "--replace", exit_code=1).stderr
    assert ('a summary of "7B.csv"' in refusal, "--other-plays" in refusal) == (True, True)
    assert counted(run)[0] == score(ROUNDS + OTHERS + LATER)


def test_stale_totals_of_kept_pupils_are_known_by_their_names(run, save):
    run("import", save(bare(ROUNDS[:20]), "Ann.csv"), save(bare(ROUNDS[20:]), "Bob.csv"))
    header, *rows = by_class(Ann=ROUNDS[:12], Bob=ROUNDS[20:32])
    assert "a summary of" in run("import", save([["Name", *header[1:]], *rows], "x.csv"), exit_code=1).stderr


def test_classes_that_play_every_week_are_not_taken_for_each_others_summaries(run, save):
    for week in range(1, 5):
        for name, kind, size in (("7A", bare, 60), ("7C", bare, 60), ("7B", totals, 120)):
            rounds = play(size, seed=f"{name}{week}")
            run("import", save(kind(rounds), f"{name} week {week}.csv"), "--label", name)
    assert groups(run)[0]["rounds"] == 4 * 240


OLD_TOTALS_OF_THE_YEAR = totals(YEAR["7A"] + YEAR["7B"] + YEAR["7C"][:41])


@pytest.mark.parametrize("name", ["Year 7.csv", "Y7_maths.csv", "Maths.csv"])
@pytest.mark.parametrize("in_between", [0, 12])
@pytest.mark.parametrize("totals_come_first", [True, False])
def test_a_row_of_totals_and_one_of_its_classes_are_never_both_kept_unasked(
    run, save, name, in_between, totals_come_first
):
    summary, of_7a = save(OLD_TOTALS_OF_THE_YEAR, name), save(bare(YEAR["7A"]), "7A.csv")
    first, last = (summary, of_7a) if totals_come_first else (of_7a, summary)
    run("import", first)
    for at in range(in_between):
        run("import", save(bare(play(60, seed=at)), f"{8 + at}D.csv"), "--other-plays")
    before = counted(run)[0]
    assert f'"{name}" may be a summary of' in run("import", last, exit_code=1).stderr
    assert counted(run)[0] == before


def test_totals_that_the_user_has_called_no_summary_are_asked_about_no_more(run, save, db, tmp_path):
    run("import", save(totals(play(500, seed=5)), "Open day.csv"))
    first = save(bare(YEAR["7A"]), "7A in May.csv")
    assert "--always-other-plays" in run("import", first, exit_code=1).stderr
    run("import", first, "--always-other-plays")
    run("import", save(bare(play(50, seed="again")), "7A in June.csv"))
    of_7b = save(bare(YEAR["7B"]), "7B.csv")
    run("backup", tmp_path / "backup.db")
    assert groups(run, db, tmp_path / "backup.db", of_7b)[0]["rounds"] == 500 + 110 + 60


def test_the_answer_holds_for_weekly_totals_that_are_called_a_summary(run, save):
    run("import", *(save(bare(rounds), f"{name}.csv") for name, rounds in YEAR.items()))
    weeks = [save(totals(play(90 + week, seed=week)), f"Summary {week}.csv") for week in range(3)]
    assert 'like "Summary 0.csv" will no longer' in run("import", weeks[0], "--always-other-plays").stderr
    for week in weeks[1:]:
        run("import", week)
    assert groups(run)[0]["rounds"] == 180 + 273
    assert "no answer was kept" in run("import", weeks[0], "--always-other-plays").stderr


def test_a_sheet_that_has_grown_and_been_sorted_in_another_folder_is_asked_about(run, save):
    grown = sorted(YEAR["7A"] + OTHERS, key=lambda played: (played.choice, played.won()))
    assert guessed(run, save(bare(YEAR["7A"]), "old/7A.csv"), save(bare(grown), "new/7A.csv")) == score(grown)


def test_an_undo_takes_back_the_answer_with_its_import(run, save):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, "Year 7.csv"))
    run("import", save(bare(LATER), "practice.csv"), "--label", "7A", "--always-other-plays")
    run("undo")
    assert "a summary of" in run("import", save(bare(YEAR["7A"]), "7A.csv"), exit_code=1).stderr


def test_an_answer_for_good_is_only_about_totals_of_that_name(run, save):
    run("import", save(bare(YEAR["7A"]), "7A.csv"))
    run("import", save(totals(play(200, seed=1)), "week 1.csv"), "--label", "7A", "--always-other-plays")
    summary = save(OLD_TOTALS_OF_THE_YEAR, "for the head.csv")
    assert "a summary of" in run("import", summary, "--label", "7A", exit_code=1).stderr


@pytest.mark.parametrize(("of_totals", "of_rounds"), [("Year 7", "8A"), ("7B", "7A"), ("Monday", "Tuesday")])
def test_totals_of_another_class_are_kept_with_no_question(run, save, of_totals, of_rounds):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, f"{of_totals}.csv"), "--label", of_totals)
    run("import", save(bare(ROUNDS), f"{of_rounds}.csv"), "--label", of_rounds)
    assert groups(run)[0]["rounds"] == 161 + 40


@pytest.mark.parametrize("name", ["Year 7.csv", "Maths.csv"])
@pytest.mark.parametrize("classes", [["7A"], list(YEAR)])
def test_a_report_asks_about_totals_beside_any_of_the_classes_that_they_may_hold(run, save, name, classes):
    sheets = [save(bare(YEAR[each]), f"{each} results.csv") for each in classes]
    assert "may repeat" in run("report", save(OLD_TOTALS_OF_THE_YEAR, name), *sheets, exit_code=1).stderr


def test_weekly_totals_of_any_size_are_not_taken_for_each_others_summaries(run, save):
    for week, size in enumerate((150, 40, 600, 60)):
        run("import", save(totals(play(size, seed=week)), f"week {week}.csv"))
    assert groups(run)[0]["rounds"] == 850


def test_to_say_other_plays_still_replaces_the_tables_that_have_grown(run, save, tmp_path):
    run("import", save(totals(play(300, seed=5)), "Open day.csv"))
    term = write_workbook(tmp_path / "term.xlsx", **{"7A": bare(YEAR["7A"][:12])})
    run("import", term, "--other-plays")
    write_workbook(term, **{name: bare(rounds) for name, rounds in YEAR.items()})
    assert "add --other-plays" in run("import", term, exit_code=1).stderr
    run("import", term, "--other-plays")
    assert groups(run)[0]["rounds"] == 300 + 180


def test_a_class_in_the_folder_or_workbook_of_a_year_is_not_taken_for_the_year(run, save, tmp_path):
    tabs = {name: totals(play(size, seed=name)) for name, size in (("7A", 150), ("7B", 60), ("7C", 80))}
    paths = [save(rows, f"Year 7/{name}.csv") for name, rows in tabs.items()]
    for path in (paths[0].parent, write_workbook(tmp_path / "Year 7.xlsx", **tabs)):
        assert groups(run, path)[0]["rounds"] == 290


@pytest.mark.parametrize("label", [[], ["--label", "7A"]])
def test_an_answer_for_one_table_does_not_let_a_class_in(run, save, label):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, "Year 7.csv"))
    run("import", save(bare(LATER), "practice.csv"), *label, "--other-plays")
    assert "a summary of" in run("import", save(bare(YEAR["7A"]), "7A results.csv"), exit_code=1).stderr


def test_a_table_that_is_renamed_into_a_class_is_asked_about_and_lets_no_other_in(run, save):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, "Year 7.csv"))
    run("import", save(bare(LATER), "practice.csv"), "--label", "8A")
    assert "a summary of" not in run("relabel", "8B", "--label", "8A").stderr
    assert '"Year 7.csv" may be a summary of "practice.csv"' in run("relabel", "7A", "--label", "8B").stderr
    assert "a summary of" not in run("relabel", "7B", "--label", "7A").stderr
    assert "a summary of" in run("import", save(bare(YEAR["7B"]), "7B.csv"), exit_code=1).stderr


@pytest.mark.parametrize("label", [["--label", "7A"], ["--label", "Year 7"], []])
def test_totals_that_come_every_week_are_asked_about_once(run, save, label):
    run("import", save(bare(OTHERS), "first.csv"), "--label", "7A")
    for week in range(1, 5):
        path = save(totals(play(200 + 20 * week, seed=week)), f"week {week}.csv")
        if week == 1:
            run("import", path, *label, exit_code=1)
        run("import", path, *label, *(["--always-other-plays"] if week == 1 else []))
    assert groups(run)[0]["rounds"] == 30 + 1000


@pytest.mark.parametrize("total", ["Year 7.csv", "Year 7 totals.csv", "Maths summary.csv", "totals.csv"])
def test_a_running_total_that_comes_to_take_in_kept_classes_is_asked_about(run, save, total):
    run("import", save(totals(LATER[:20]), total))
    run("import", *(save(bare(rounds), f"{name}.csv") for name, rounds in YEAR.items()))
    grown = save(totals(LATER[:20] + YEAR["7A"] + YEAR["7B"]), total)
    assert "a summary of" in run("import", grown, "--replace", exit_code=1).stderr


def test_an_old_tally_of_a_kept_class_is_asked_about(run, save):
    run("import", save(bare(YEAR["7A"]), "7A.csv"))
    assert "a summary of" in run("import", save(totals(YEAR["7A"][:35]), "7A tally.csv"), exit_code=1).stderr


def test_a_summary_that_comes_in_another_archive_is_asked_about(run, save, tmp_path):
    run("import", save(bare(YEAR["7A"]), "7A.csv"))
    run("import", save(OLD_TOTALS_OF_THE_YEAR, "Year 7.csv"), "--db", tmp_path / "other.db")
    assert "a summary of" in run("import", tmp_path / "other.db", exit_code=1).stderr
    run("import", tmp_path / "other.db", "--other-plays")
    run("import", tmp_path / "other.db")
    assert groups(run)[0]["rounds"] == 60 + 161


@pytest.mark.parametrize("name", ["marks.csv", "x.csv"])
def test_a_label_that_is_no_class_does_not_hide_a_summary(run, save, name):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, name), "--label", "Autumn term")
    assert "a summary of" in run("import", save(bare(YEAR["7A"]), "7A.csv"), exit_code=1).stderr


def test_the_totals_of_pupils_are_asked_about_beside_those_of_their_class(run, save):
    pupils = [play(10, seed=seed) for seed in range(8)]
    run("import", save(totals([r for rounds in pupils[1:] for r in rounds]), "results.csv"), "--label", "7A")
    sheets = [save(totals(rounds), f"kid {at}.csv") for at, rounds in enumerate(pupils[:2])]
    assert "a summary of" in run("import", *sheets, "--label", "7A", exit_code=1).stderr


@pytest.mark.parametrize(
    ("name", "rows", "question"),
    [
        ("7B totals.csv", totals(OTHERS[:-2]), '"7B totals.csv" may be a summary of "7B.csv"'),
        (
            "joined.csv",
            bare(LATER + OTHERS + LATER[::-1]),
            '"joined.csv" repeats a long run of rounds from "7B.csv"',
        ),
    ],
)
def test_to_keep_both_editions_of_one_table_lets_no_other_count_twice(run, save, name, rows, question):
    run("import", save(bare(ROUNDS), "7A.csv"), save(bare(OTHERS), "7B.csv"))
    offered = save(bare(play(35, seed=5)), "7A.csv"), save(rows, name)
    first_question = run("import", *offered, exit_code=1).stderr
    assert ("--keep-both" in first_question, f'"{name}"' in first_question) == (True, False)
    assert question in run("import", *offered, "--keep-both", exit_code=1).stderr
    assert counted(run)[0] == score(ROUNDS + OTHERS)
    run("import", offered[0], "--keep-both")
    assert counted(run)[0] == score(ROUNDS + OTHERS + play(35, seed=5))


@pytest.mark.parametrize("now", [OTHERS + LATER, mended(OTHERS, at=2)], ids=["grown", "corrected"])
def test_to_keep_both_editions_of_one_table_still_replaces_another(run, save, now):
    run("import", save(bare(ROUNDS), "7A.csv"), save(bare(OTHERS), "7B.csv"))
    offered = save(bare(play(35, seed=5)), "7A.csv"), save(bare(now), "7B.csv")
    assert '"7B.csv"' not in run("import", *offered, exit_code=1).stderr
    run("import", *offered, "--keep-both")
    assert counted(run)[0] == score(ROUNDS + play(35, seed=5) + now)


def test_renaming_a_table_names_every_summary_that_may_hold_it(run, save):
    run("import", save(OLD_TOTALS_OF_THE_YEAR, "Year 7.csv"))
    run("import", save(totals(play(300, seed=4)), "Year 7 spring.csv"), "--other-plays")
    run("import", save(bare(LATER), "practice.csv"), "--label", "8A")
    plan = run("relabel", "7A", "--label", "8A").stderr
    for name in ("Year 7.csv", "Year 7 spring.csv"):
        assert plan.count(f'"{name}" may be a summary of "practice.csv"') == 1
