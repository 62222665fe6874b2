"""Where the doubt is about rows and not columns, the best guess leaves them out with --skip."""

import pytest

import montybox
from tests.plays.samples import groups, play, reported, score
from tests.plays.sheets import bare

ROUNDS = play(50)
PLAIN = bare(ROUNDS)
TOTALS = ["Name", "Stay wins", "Stay games", "Switch wins", "Switch games"]
WITH_A_SUM = [["Ada", *score(ROUNDS[:20])], ["Ben", *score(ROUNDS[20:])], ["Us", *score(ROUNDS)]]
SO_FAR = [score(ROUNDS[:end]) for end in range(10, 51, 10)]
GUESSED = {
    "a sum with a name": [TOTALS, *WITH_A_SUM],
    "a sum under unknown headers": [["Name", "SW", "SG", "CW", "CG"], *WITH_A_SUM],
    "running totals": [TOTALS[1:], *SO_FAR],
    "running totals and a final row": [TOTALS[1:], *SO_FAR, SO_FAR[-1]],
    "running totals with the latest first": [TOTALS[1:], *SO_FAR[::-1]],
    "four running totals": [TOTALS[1:], *SO_FAR[1:]],
    "one's own games and the class's": [
        TOTALS,
        ["Me", *score(ROUNDS[:10])],
        ["Class results", *score(ROUNDS)],
    ],
    "one formula past the last round": [
        ["First pick", *PLAIN[0]],
        *([r.pick, *row] for r, row in zip(ROUNDS, PLAIN[1:], strict=True)),
        ["", "stick", "win"],
    ],
    "running totals of each choice": [
        ["Strategy", "Wins", "Games"],
        *(row for totals in SO_FAR for row in (["stay", *totals[:2]], ["switch", *totals[2:]])),
    ],
    "unused checkboxes": [
        ["Trial", "Switched?", "Won?"],
        *([r.seq, r.choice == "switch", r.won()] for r in ROUNDS),
        *([number, False, False] for number in range(51, 81)),
    ],
}


@pytest.mark.parametrize("sheet", GUESSED)
def test_the_command_that_a_question_ends_in_counts_each_round_once(save, answer, sheet):
    question, (group,) = answer(save(GUESSED[sheet]))
    assert ("--skip" in question, reported(group)) == (True, score(ROUNDS))


def test_running_totals_are_not_taken_for_sums_of_each_other(save, answer):
    rows = [[10, 4, 6], [20, 7, 13], [30, 11, 19], [40, 13, 27], [50, 17, 33]]
    _, (group,) = answer(save([["trials", "stay_wins", "switch_wins"], *rows]))
    assert reported(group) == (17, 50, 33, 50)


def test_each_table_in_a_folder_has_rows_of_its_own(save, answer):
    save([TOTALS, *WITH_A_SUM], "7B/a.csv")
    others = [["Cy", 1, 4, 3, 5], ["Di", 2, 5, 4, 6], ["Ed", 0, 3, 2, 4], ["We", 3, 12, 9, 15]]
    question, (group,) = answer(save([TOTALS, *others], "7B/b.csv").parent)
    assert ("--skip a.csv:4 --skip b.csv:5" in question, group["rounds"]) == (True, 50 + 27)


def test_any_rows_can_be_skipped_and_are_named(run, save):
    path = save(PLAIN)
    assert "skipped rows 2, 50 and 51: you chose" in run("report", path, "--skip", "2,50-").stderr
    assert reported(groups(run, path, "--skip", "2", "--skip", "12-")[0]) == score(ROUNDS[1:10])
    assert montybox.report(path, skip="2-41").groups[0].rounds == 10
    assert "--skip must be numbers like" in run("report", path, "--skip", "last", exit_code=2).stderr
    assert "no rounds" in run("report", path, "--skip", "1-", exit_code=1).stderr


def test_skipped_rows_are_not_kept_nor_skipped_in_the_next_table(run, save, db):
    columns = ["--column", "choice=A", "--column", "won=B"]
    digits = [["A", "B"], *([int(r.choice == "switch"), int(r.won())] for r in ROUNDS)]
    run("import", save(digits[:21], "7A.csv"), *columns, "--skip", "2-6")
    run("import", save([digits[0], *digits[21:]], "7B.csv"))
    assert reported(groups(run)[0]) == score(ROUNDS[5:])


def test_one_choice_is_not_offered_for_a_sheet_with_a_part_for_each(run, save):
    rows = [
        row
        for part, choice in enumerate(("stick", "switch"), start=1)
        for row in (
            [f"Part {part}: {choice}"],
            ["Trial", "Result"],
            *([at + 1, row[1]] for at, row in enumerate(row for row in PLAIN if row[0] == choice)),
        )
    ]
    message = run("report", save(rows), exit_code=1).stderr
    assert ("holds a second table" in message, "montybox report" in message) == (True, False)


@pytest.mark.parametrize("named", [[], ["--column", "stick_wins=#2"]])
def test_empty_cells_among_wins_and_losses_are_named_as_the_cause(run, save, named):
    headers = ["Name", "Stay wins", "Stay losses", "Switch wins", "Switch losses"]
    path = save([headers, ["Ava", "", 5, 3, 2], ["Ben", 2, 3, 5, ""], ["Cara", 1, 4, 4, 1]])
    assert "type 0 if there were none" in run("report", path, *named, exit_code=1).stderr


@pytest.mark.parametrize(
    "rows",
    [
        [["Trial", *range(1, 51)], *zip(*PLAIN, strict=True)],
        list(zip(TOTALS[1:], score(ROUNDS), strict=True)),
    ],
)
def test_headers_down_the_side_are_named_as_the_cause(run, save, rows):
    assert "paste it transposed" in run("report", save(rows), exit_code=1).stderr


def test_runs_of_growing_size_are_guessed_to_be_separate(save, answer):
    rounds = iter(play(3410))
    rows = [score([next(rounds) for _ in range(size)]) for size in (10, 40, 160, 640, 2560)]
    question, (group,) = answer(save([TOTALS[1:], *rows]))
    assert ("--skip" in question, group["rounds"]) == (False, 3410)


def test_last_weeks_skip_does_not_silence_the_question(run, save):
    path = save([TOTALS[1:], *SO_FAR])
    assert "every count rises" in run("report", path, "--skip", "2-3", exit_code=1).stderr


def test_a_row_that_begins_with_a_no_break_space_is_not_taken_for_an_empty_one(run, save):
    rows = [["\xa0" if at % 5 == 4 else f"Kid {at}", *row] for at, row in enumerate(PLAIN[1:])]
    assert reported(groups(run, save([["Name", *PLAIN[0]], *rows]))[0]) == score(ROUNDS)


def test_a_skip_with_no_end_is_given_back_in_a_form_that_is_read(save, answer):
    path = save([TOTALS, *WITH_A_SUM, ["Last year", 1, 4, 3, 5]])
    _, (group,) = answer(path, "--skip", "5-")
    assert reported(group) == score(ROUNDS)
