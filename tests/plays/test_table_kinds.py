"""Totals, rows that score both choices, other languages, inferred columns, dates, folders and workbooks."""

import json
from collections import Counter
from datetime import datetime

import pytest
import xlwt
from odf import opendocument, table, text
from openpyxl import load_workbook

from montybox_fw.games.rules import final_door
from tests.plays.samples import groups, play, reported, score, verdicts, write_workbook
from tests.plays.sheets import bare

ROUNDS = play(60)
SCORE = STICK_WINS, STUCK, SWITCH_WINS, SWITCHED = score(ROUNDS)
PUPILS = {
    name: score(ROUNDS[at::4]) for at, name in enumerate(("Ada", "Ben", "Mean Machine", "Total Recall"))
}
KINDS = Counter((r.choice, "win" if r.won() else "lose") for r in ROUNDS)
PLAIN = bare(ROUNDS)


def said(result):
    return " ".join(result.output.split())


def worded(headers, choices, outcomes):
    return [headers, *([choices[r.choice == "switch"], outcomes[r.won()]] for r in ROUNDS)]


TOTALS = {
    "wins and plays": [
        ["Pair", "Stay wins", "Stay games", "Switch wins", "Switch games"],
        *([name, *counts] for name, counts in PUPILS.items()),
        ["Everyone", *SCORE],
    ],
    "wins and losses, under merged cells": [
        ["", "Stick", "", "Swap", ""],
        ["Name", "Won", "Lost", "Won", "Lost"],
        *([name, a, b - a, c, d - c] for name, (a, b, c, d) in PUPILS.items()),
    ],
    "out of, in the cells": [
        ["Name", "Staying", "Switching"],
        *([name, f"{a} out of {b}", f"{c}/{d}"] for name, (a, b, c, d) in PUPILS.items()),
    ],
    "two by two": [
        ["", "Win", "Lose"],
        ["Stay", STICK_WINS, STUCK - STICK_WINS],
        ["Switch", SWITCH_WINS, SWITCHED - SWITCH_WINS],
    ],
    "two by two, the other way up, with sums": [
        ["", "Stay", "Switch", "Total"],
        ["Car", STICK_WINS, SWITCH_WINS, STICK_WINS + SWITCH_WINS],
        ["Goat", STUCK - STICK_WINS, SWITCHED - SWITCH_WINS, 60 - STICK_WINS - SWITCH_WINS],
        ["Total", STUCK, SWITCHED, 60],
    ],
    "a rate beside the counts": [
        ["strategy", "wins", "games", "win rate"],
        ["stay", STICK_WINS, STUCK, "0.3"],
        ["switch", SWITCH_WINS, SWITCHED, "0.7"],
    ],
    "frequencies": [["Choice", "Result", "Count"], *([*kind, count] for kind, count in KINDS.items())],
    "tally marks": [["Choice", "Result", "Tally"], *([*kind, "I" * count] for kind, count in KINDS.items())],
    "how many pupils": [["Choice", "Result", "Pupils"], *([*kind, count] for kind, count in KINDS.items())],
    "in German": [
        ["", "Gewonnen", "Verloren"],
        ["Bleiben", STICK_WINS, STUCK - STICK_WINS],
        ["Wechseln", SWITCH_WINS, SWITCHED - SWITCH_WINS],
    ],
}


@pytest.mark.parametrize("layout", TOTALS)
def test_totals(run, save, layout):
    (group,) = groups(run, save(TOTALS[layout]))
    assert (reported(group), group["rounds"]) == (SCORE, 60)
    assert set(verdicts(group).values()) == {"unknown"}
    assert not group["streaks"]


def test_the_number_played_may_be_in_the_header(run, save):
    rows = [
        ["Name", "Wins when staying (out of 10)", "Wins when switching (out of 10)"],
        ["Al", 3, 7],
        ["Bo", 4, 5],
    ]
    assert reported(groups(run, save(rows))[0]) == (7, 20, 12, 20)


def test_a_class_total_with_a_slip_in_it_is_still_a_total(run, save):
    rows = [*TOTALS["wins and plays"][:-1], ["Year 8", STICK_WINS, STUCK, SWITCH_WINS - 1, SWITCHED]]
    assert reported(groups(run, save(rows))[0]) == SCORE
    assert "taken for their total" in said(run("report", save(rows)))


def test_a_summary_tab_is_not_counted_twice(run, tmp_path):
    path = write_workbook(
        tmp_path / "a.xlsx", A=PLAIN[:21], B=[PLAIN[0], *PLAIN[21:]], Summary=TOTALS["two by two"]
    )
    assert reported(groups(run, path)[0]) == SCORE
    assert '"Summary" was left out' in said(run("report", path))


def test_totals_that_cannot_be_are_named(run, save):
    rows = [*TOTALS["wins and plays"][:-1], ["Cy", 11, 10, 5, 10]]
    assert reported(groups(run, save(rows))[0]) == SCORE
    assert "row 6: it contradicts itself" in said(run("report", save(rows)))


DOUBTFUL_TOTALS = {
    "not a rate": [["Name", "Stay win %", "Switch win %"], ["Al", "30%", "70%"], ["Bo", "40%", "60%"]],
    "the games played with each choice, or with both": [
        ["Name", "Games", "Stay wins", "Switch wins"],
        ["Al", 20, 3, 7],
        ["Bo", 20, 4, 6],
    ],
    "a second table from row 5": [
        ["Ours", "Win", "Lose"],
        ["Stick", 9, 21],
        ["Switch", 19, 11],
        [],
        ["7B", "Win", "Lose"],
        ["Stick", 10, 20],
        ["Switch", 20, 10],
    ],
    "every count rises": [
        ["Stay wins", "Stay games", "Switch wins", "Switch games"],
        *(score(ROUNDS[:n]) for n in range(10, 61, 10)),
    ],
}


@pytest.mark.parametrize("message", DOUBTFUL_TOTALS)
def test_totals_with_two_meanings_are_refused(run, save, message):
    assert message in said(run("report", save(DOUBTFUL_TOTALS[message]), exit_code=1))


BOTH = {
    "true and false": [["stay", "switch"], *([r.car == r.pick, r.car != r.pick] for r in ROUNDS)],
    "beside the doors": [
        ["Car", "Pick", "Stay", "Switch"],
        *([r.car, r.pick, int(r.car == r.pick), int(r.car != r.pick)] for r in ROUNDS),
    ],
    "named": [
        ["win_if_switch", "win_if_stay"],
        *([int(r.car != r.pick), int(r.car == r.pick)] for r in ROUNDS),
    ],
}


@pytest.mark.parametrize("layout", BOTH)
def test_a_row_that_scores_both_choices_is_one_round(run, save, layout):
    right = sum(r.car == r.pick for r in ROUNDS)
    (group,) = groups(run, save(BOTH[layout]))
    assert (reported(group), group["rounds"], group["evidence"]["played"]) == (
        (right, 60, 60 - right, 60),
        60,
        60,
    )


@pytest.mark.parametrize(
    "words",
    [
        (["Entscheidung", "Ergebnis"], ["nicht wechseln", "wechseln"], ["Ziege", "Auto"]),
        (["Stratégie", "Résultat"], ["garder", "changer"], ["perdu", "gagné"]),
        (["Decisión", "Resultado"], ["mantener", "cambiar"], ["cabra", "coche"]),
        (["Trocou?", "Ganhou?"], ["não", "sim"], ["não", "sim"]),
        (["Strategie", "Ergebnis"], ["ohne Wechsel", "mit Wechsel"], ["verloren", "gewonnen"]),
        (["Stratégie", "Résultat"], ["je garde", "je change"], ["perdu", "gagné"]),
    ],
    ids=["de", "fr", "es", "pt", "de again", "fr again"],
)
def test_other_languages_need_no_flags(run, save, words):
    assert reported(groups(run, save(worded(*words), separator=";", encoding="cp1252"))[0]) == SCORE


def test_any_language_can_be_explained(run, save):
    path = save(worded(["Val", "Utfall"], ["stanna", "byta"], ["förlust", "vinst"]))
    assert "--value" in run("report", path, exit_code=1).stderr
    flags = [f"--value={pair}" for pair in ("stick=stanna", "switch=byta", "win=vinst", "lose=förlust")]
    assert reported(groups(run, path, *flags)[0]) == SCORE
    assert "two meanings" in run("report", path, *flags, "--value=stick=byta", exit_code=2).stderr


def test_cells_settle_an_unknown_header_and_the_report_says_so(run, save):
    rows = [
        ["Car", "First pick", "Xyzzy", "Final pick"],
        *([r.car, r.pick, r.opened, final_door(r.pick, r.opened, r.choice)] for r in ROUNDS),
    ]
    (group,) = groups(run, save(rows))
    assert (reported(group), verdicts(group)["legal_reveals"]) == (SCORE, "pass")
    assert 'Going by its cells, "Xyzzy" is the opened column' in said(run("report", save(rows)))


def test_words_settle_a_table_with_no_headers(run, save):
    assert reported(groups(run, save(PLAIN[1:]))[0]) == SCORE


def test_the_door_that_the_host_leaves_is_not_the_one_that_he_opens(run, save):
    rows = [
        ["Car", "Pick", "Monty's door", "Choice"],
        *([r.car, r.pick, 6 - r.pick - r.opened, r.choice] for r in ROUNDS),
    ]
    (group,) = groups(run, save(rows))
    assert (reported(group), verdicts(group)["legal_reveals"]) == (SCORE, "pass")


def test_doors_with_no_choices_are_audited(run, save):
    rows = [["Car", "Pick", "Opened"], *([r.car, r.pick, r.opened] for r in play(90, host="lazy"))]
    (group,) = groups(run, save(rows))
    assert (group["rounds"], reported(group), verdicts(group)["host_choice"]) == (90, (0, 0, 0, 0), "fail")


def test_a_row_in_which_the_host_shows_the_car_is_kept_as_evidence(run, save):
    rows = [
        ["Car", "Pick", "Opened", "Choice"],
        *([r.car, r.pick, r.opened, r.choice] for r in ROUNDS),
        [2, 1, 2, ""],
        [3, 1, 3, "n/a"],
    ]
    assert verdicts(groups(run, save(rows))[0])["legal_reveals"] == "fail"
    assert "the door with the car in 2 rounds: rows 62 and 63 of class.csv" in said(run("report", save(rows)))


def test_a_team_is_never_taken_for_a_total(run, save):
    teams = ["Average Joes", "Mean Girls", "None", "🐐", "🚗", "7A", "7a"]
    rows = [["Team", *PLAIN[0]], *([teams[n % 7], *row] for n, row in enumerate(PLAIN[1:]))]
    (group,) = groups(run, save(rows))
    assert reported(group) == SCORE
    assert {row["label"] for row in group["by_label"]} == set(teams[:6])


def dated(*dates):
    return [["Date", *PLAIN[0]], *([dates[n % len(dates)], *row] for n, row in enumerate(PLAIN[1:]))]


def days(run, *arguments):
    return [row["date"] for row in groups(run, *arguments)[0]["by_date"]]


@pytest.mark.parametrize(
    "dates",
    [
        ("2026-03-04", "2026-03-16 14:05"),
        ("4/3/2026", "16/3/2026"),
        ("3/4/26", "3/16/26 2:05 PM"),
        ("4 March 2026", "16.03.2026"),
        ("46085", "46097.5"),
        ("2026. 3. 4. 14:05", "Mon 16 Mar 2026"),
    ],
)
def test_dates(run, save, dates):
    assert days(run, save(dated(*dates))) == ["2026-03-04", "2026-03-16"]
    assert groups(run, save(dated(*dates)), "--since", "2026-03-10")[0]["rounds"] == 30


def test_a_date_with_two_meanings_is_not_guessed(run, save):
    path = save(dated("3/4/2026"))
    assert days(run, path) == [None]
    assert "could have the day or the month first" in said(run("report", path))
    assert (days(run, path, "--dates", "dmy"), days(run, path, "--dates", "mdy")) == (
        ["2026-04-03"],
        ["2026-03-04"],
    )


def test_a_workbooks_own_dates_have_one_meaning(run, tmp_path):
    assert days(run, write_workbook(tmp_path / "a.xlsx", Sheet1=dated(datetime(2026, 4, 3, 9)))) == [
        "2026-04-03"
    ]


def test_a_folder_has_a_table_for_each_pupil(run, save):
    for at, name in enumerate(("Ada", "Ben", "Cy")):
        path = save([PLAIN[0], *PLAIN[1 + at :: 3]], f"7B/{name}.csv")
    (group,) = groups(run, path.parent)
    assert (reported(group), group["people"]["sittings"]) == (SCORE, 3)
    assert [row["label"] for row in group["by_label"]] == ["7B"]


def test_a_tab_is_a_class(run, tmp_path):
    tabs = {"staff test": PLAIN[:6], "7A": [PLAIN[0], *PLAIN[6:31]], "7B": [PLAIN[0], *PLAIN[31:]]}
    path = write_workbook(tmp_path / "year.xlsx", **tabs)
    assert groups(run, path, "--without-label", "staff test")[0]["rounds"] == 55
    for label in ("7a", 'year.xlsx, sheet "7A"'):
        assert groups(run, path, "--label", label)[0]["rounds"] == 25


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell)
    book.save(path)


def write_ods(path, rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet1")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row:
            line.addElement(holder := table.TableCell(valuetype="string"))
            holder.addElement(text.P(text=str(cell)))
    book.spreadsheet.addElement(sheet)
    book.save(path)


@pytest.mark.parametrize(("name", "write"), [("a.xls", write_xls), ("a.ods", write_ods)])
@pytest.mark.parametrize("rows", [PLAIN, TOTALS["two by two"]], ids=["rounds", "totals"])
def test_other_workbooks(run, tmp_path, name, write, rows):
    write(str(tmp_path / name), rows)
    result = json.loads(run("report", tmp_path / name, "--json").stdout)
    assert (reported(result["groups"][0]), result["warnings"]) == (SCORE, [])


@pytest.mark.parametrize("partial", ["March 2026", "4 March", "4/3", "Monday", "14:05", "3/16/2026"])
def test_no_part_of_a_date_is_made_up_and_no_cell_has_an_order_of_its_own(run, save, partial):
    path = save(dated("16/3/2026", "17/3/2026", partial))
    assert days(run, path) == [None, "2026-03-16", "2026-03-17"]
    assert f'such as "{partial}" count as undated' in said(run("report", path))


@pytest.mark.parametrize(
    "cell",
    ["4. März 2026, 14:05", "4 de marzo de 2026 2:05 p. m.", "2026/03/04 2:05:09 PM GMT+1", "4-Mar-26 14:05"],
)
def test_a_time_is_read_to_the_minute(run, save, cell):
    minute = ("--since", "2026-03-04T14:05", "--until", "2026-03-04T14:05")
    assert groups(run, save(dated(cell)), *minute)[0]["rounds"] == 60


def test_rows_that_are_filtered_out_count_and_the_report_says_so(run, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Plays=PLAIN)
    workbook = load_workbook(path)
    for number in range(12, 62):
        workbook["Plays"].row_dimensions[number].hidden = True
    workbook.save(path)
    assert reported(groups(run, path)[0]) == SCORE
    assert "50 rows that are hidden or filtered out" in said(run("report", path))


def test_a_saved_report_is_known_for_what_it_is(run, save, tmp_path):
    run("report", save(PLAIN), "--html", tmp_path / "report.html")
    assert "such as a saved report" in said(run("report", tmp_path / "report.html", exit_code=1))
