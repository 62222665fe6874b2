"""A table is read rightly or asked about, and the command that a question ends in works when pasted."""

import json
import random
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import montybox
from montybox.computer.paths import command_line
from montybox.readers.errors import Unclear
from montybox.readers.load import load
from montybox.readers.tables.explain.command import typed_role
from montybox.readers.tables.reader import TableReader
from montybox_fw.games.rules import final_door
from tests.plays.samples import (
    PLAYERS,
    groups,
    play,
    reported,
    resaved,
    score,
    store,
    verdicts,
    write_log,
    write_workbook,
)

ROUNDS = play(60)
CELLS = {
    "Car": lambda r: r.car,
    "First pick": lambda r: r.pick,
    "Opened": lambda r: r.opened,
    "Door left closed": lambda r: final_door(r.pick, r.opened, "switch"),
    "Final pick": lambda r: final_door(r.pick, r.opened, r.choice),
    "Switched?": lambda r: r.choice == "switch",
    "Won?": lambda r: r.won(),
    "Stay wins": lambda r: r.car == r.pick,
    "Switch wins": lambda r: r.car != r.pick,
    "Round": lambda r: r.seq,
    "Table": lambda r: random.Random(r.seq).choice((1, 2, 3)),
    "Sunny": lambda r: random.Random(-r.seq).random() < 0.5,
}
SPELLINGS = {
    "english": {"Switched?": ("stay", "switch"), "Won?": ("lose", "win")},
    "digits": {"Switched?": (0, 1), "Won?": (0, 1)},
    "unknown": {"Switched?": ("pysyi", "vaihtoi"), "Won?": ("tappio", "voitto")},
}


def sheet(*columns, rounds=ROUNDS, spelling="english"):
    """Each column is one of CELLS, or "one of CELLS: the header that hides it"."""
    names = [column.split(": ") for column in columns]

    def cell(played, name):
        value = CELLS[name](played)
        return SPELLINGS[spelling].get(name, (False, True))[value] if isinstance(value, bool) else value

    return [[name[-1] for name in names], *([cell(r, name[0]) for name in names] for r in rounds)]


def mostly_door_1(rng, pick, last_car):
    return rng.choice((1, 1, 1, 1, 2, 3))


GAMES = [{}, {"picker": PLAYERS["mostly door 2"]}, {"place": mostly_door_1}, {"host": "lazy"}]
OWN = ["Car", "First pick", "Opened", "Door left closed", "Final pick", "Switched?", "Won?"]


@settings(max_examples=120)
@given(st.integers(0, 10**6))
def test_any_order_and_any_hidden_headers_give_the_right_rounds_or_a_question(tmp_path_factory, seed):
    rng = random.Random(seed)
    rounds = play(rng.choice((12, 30, 100)), seed=seed, **rng.choice(GAMES))
    needed = rng.choice(
        (
            ["Switched?", "Won?"],
            ["Car", "First pick", "Final pick"],
            ["Car", "First pick", "Switched?"],
            ["First pick", "Final pick", "Won?"],
        )
    )
    names = sorted({*needed, *rng.sample([*OWN, "Round", "Table", "Sunny"], rng.randrange(6))})
    rng.shuffle(names)
    hidden = rng.sample(names, rng.randrange(len(names) + 1))
    columns = [
        f"{name}: Sarake {'QVXYZKJHGM'[at]}" if name in hidden else name for at, name in enumerate(names)
    ]
    path = tmp_path_factory.getbasetemp() / "hidden.csv"
    path.write_bytes(resaved(sheet(*columns, rounds=rounds, spelling=rng.choice(list(SPELLINGS)))))
    try:
        read = load([path]).rounds
    except Unclear:
        return
    for code, played in zip(read.codes.tolist(), rounds, strict=True):
        found = read.plays[code]
        assert (found.choice, found.won) == (played.choice, played.won())
        assert all(getattr(found, door) in (0, getattr(played, door)) for door in ("car", "pick", "opened"))
        if not hidden:
            assert (bool(found.car), bool(found.pick)) == ("Car" in names, "First pick" in names)


@pytest.mark.parametrize("game", GAMES, ids=["fair", "a favourite pick", "rigged", "lazy"])
def test_cells_cannot_tell_the_car_from_the_pick(run, save, answer, game):
    rounds = play(100, **game)
    path = save(
        sheet("First pick: Mine", "Opened: Teacher", "Switched?", "Car: Where", "Won?", rounds=rounds)
    )
    question, (group,) = answer(path)
    assert '"Mine", "Teacher", "Where"' in question
    assert "the car's door and the first pick" in question
    (expected,) = groups(
        run, save(sheet("First pick", "Opened", "Switched?", "Car", "Won?", rounds=rounds), "b.csv")
    )
    assert (reported(group), group["audit"]) == (score(rounds), expected["audit"])
    assert verdicts(groups(run, path, "--column", "car=Where")[0]) == verdicts(expected)


def test_a_final_door_ties_the_car_and_the_pick_down(run, save):
    path = save(sheet("Car: Q", "First pick: V", "Opened: X", "Final pick", "Switched?", "Won?"))
    (group,) = groups(run, path)
    assert group["people"]["picks"] == [sum(r.pick == door for r in ROUNDS) for door in (1, 2, 3)]
    assert (reported(group), verdicts(group)["legal_reveals"]) == (score(ROUNDS), "pass")


def test_unknown_words_are_asked_about_and_not_left_unused(save, answer):
    rows = sheet("Car", "First pick", "Opened", "Switched?: Taktiikka", "Won?: Tulos")
    words = {"stay": "stanna", "switch": "byta", "win": "vinst", "lose": "förlust"}
    question, (group,) = answer(save([[words.get(cell, cell) for cell in row] for row in rows]))
    assert 'Check these columns: "Taktiikka", "Tulos".' in question
    assert "--value win=vinst" in question
    assert reported(group) == score(ROUNDS)


def test_the_same_code_may_be_a_switch_and_a_win(save, answer):
    _, (group,) = answer(save(sheet("Switched?: Sw", "Won?: Tulos", spelling="digits")))
    assert reported(group) == score(ROUNDS)


RIGHT_PICKS = sum(r.car == r.pick for r in ROUNDS)
BOTH = (RIGHT_PICKS, 60, 60 - RIGHT_PICKS, 60)


@pytest.mark.parametrize(
    "columns",
    [
        ("Round: game_number", "Stay wins: stay_win", "Switch wins: switch_win"),
        ("Car", "First pick", "Opened", "Door left closed: SwitchPick", "Stay wins", "Switch wins"),
        ("First pick", "Opened", "Stay wins: If you stick", "Switch wins: If you switch"),
    ],
)
def test_rows_that_score_both_choices_are_rounds(run, save, columns):
    (group,) = groups(run, save(sheet(*columns)))
    assert (reported(group), group["rounds"]) == (BOTH, 60)


def test_no_car_is_invented_for_rows_that_score_both_choices(save, answer):
    columns = (
        "First pick: eka",
        "Opened: auki",
        "Door left closed: muu",
        "Stay wins: pysy",
        "Switch wins: vaihda",
    )
    _, (group,) = answer(save(sheet(*columns)))
    assert (reported(group), verdicts(group)["car_uniform"]) == (BOTH, "unknown")


def test_flags_and_running_totals_beside_the_rounds_are_no_totals(run, save):
    header, *rows = sheet("Round", "First pick", "Final pick", "Won?")
    spare = [
        [int(r.won() and r.choice == choice) for choice in ("stick", "switch")] + list(score(ROUNDS[: r.seq]))
        for r in ROUNDS
    ]
    header += ["stay_win", "switch_win", "Stay wins", "Stay games", "Switch wins", "Switch games"]
    assert reported(
        groups(run, save([header, *(a + b for a, b in zip(rows, spare, strict=True))]))[0]
    ) == score(ROUNDS)


def test_one_strategy_is_asked_for_each_file_in_one_command(run, save, answer):
    for choice in ("stick", "switch"):
        path = save(
            sheet("Round", "Won?", rounds=[r for r in ROUNDS if r.choice == choice]), f"7B/{choice}.csv"
        )
    question, (group,) = answer(path.parent)
    assert "Was every choice switch?" in question
    assert reported(group) == score(ROUNDS)
    assert reported(groups(run, path, "--all", "switch")[0]) == (0, 0, *score(ROUNDS)[2:])
    assert montybox.report(path, all="stick").groups[0].stick.played == score(ROUNDS)[3]
    assert "either stick or switch" in run("report", path, "--all", "both", exit_code=2).stderr


PUPILS = [[f"Pupil {at}", *score(ROUNDS[at::4])] for at in range(4)]


def test_totals_under_short_headers_are_asked_about(run, save, answer):
    path = save([["Pupil", "SW", "SG", "CW", "CG"], *PUPILS])
    assert reported(answer(path)[1][0]) == score(ROUNDS)
    flags = [
        f"--column={pair}"
        for pair in ("switch_wins=SW", "switch_games=SG", "stick_wins=CW", "stick_games=CG")
    ]
    assert reported(groups(run, path, *flags)[0]) == (*score(ROUNDS)[2:], *score(ROUNDS)[:2])


TOTALS = ["Name", "Stick wins", "Stick games", "Switch wins", "Switch games"]


def test_one_bad_cell_in_totals_costs_only_its_row(run, save):
    result = run("report", save([TOTALS, ["Zed", "#VALUE!", 10, 5, 10], *PUPILS[:3]]), "--json")
    assert json.loads(result.stdout)["groups"][0]["rounds"] == 45
    assert 'skipped row 2: "#VALUE!"' in result.stderr


def test_a_last_pupil_who_played_as_much_as_the_others_is_not_dropped(save, answer):
    question, (group,) = answer(
        save([TOTALS, ["Al", 3, 10, 7, 10], ["Bo", 4, 10, 6, 10], ["Cy", 6, 20, 15, 20]])
    )
    assert "row 4 has as many games as other rows together" in question
    assert reported(group) == (13, 40, 28, 40)


def test_naming_a_column_does_not_silence_a_doubt(run, save):
    path = save([TOTALS, *(["Al", *score(ROUNDS[:end])] for end in range(10, 61, 10))])
    assert "every count rises" in run("report", path, "--column", "stick_wins=#2").stderr


def test_the_first_advice_works_on_a_sheet_with_rival_columns(save, answer):
    rows = sheet("Round", "Switched?: Choice", "Won?: Result", "Sunny: Outcome", "Table")
    assert reported(answer(save(rows))[1][0]) == score(ROUNDS)


def test_what_the_user_says_is_obeyed_against_the_headers(run, save):
    path = save(sheet("Car: First pick", "First pick: Car", "Opened", "Switched?", "Won?", "Sunny: Result"))
    (group,) = groups(
        run, path, "--column", "car=First pick", "--column", "pick=Car", "--column", "ignore=Opened"
    )
    assert group["people"]["picks"] == [sum(r.pick == door for r in ROUNDS) for door in (1, 2, 3)]
    assert (reported(group), verdicts(group)["legal_reveals"]) == (score(ROUNDS), "unknown")


def test_tabs_that_are_unclear_in_different_ways_get_one_command(run, tmp_path, answer):
    tabs = {
        "7A": sheet("Switched?", "Won?"),
        "Mr O'Neil's $1": sheet('Switched?: it\'s "A"', "Won?: $B", spelling="digits"),
        "7C": sheet("Won?: Result", "Switched?: Strategy", spelling="digits"),
        "7D": sheet("Won?: Result", "Switched?: Strategy", spelling="digits"),
    }
    count_all = [f"--count=my year.xlsx/{title}" for title in tabs]
    question, (group,) = answer(write_workbook(tmp_path / "my year.xlsx", **tabs), *count_all, exit_code=0)
    assert question.count("Left out") == 3
    assert [reported(row) for row in group["by_label"]] == [score(ROUNDS)] * 4


def test_a_command_is_quoted_for_windows_there(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    words = ["montybox", "report", r"C:\7B\a.csv", "--column", "car=#3", "--column", "pick=Eka ovi"]
    assert command_line(words) == r'montybox report C:\7B\a.csv --column "car=#3" --column "pick=Eka ovi"'


@pytest.mark.parametrize(
    "prose",
    [
        "The car is behind door 2\nYou pick door 1\nMonty opens door 3\nStay lose\nSwitch win\n",
        "Stay: lose\nSwitch: win\n",
        "You picked door 1. Host opened door 3.\nYou switched and won the car!\n",
        "Round 1: you picked 2.\nYou switched and lost.\nRound 2: you picked 1.\nYou stayed and won.\n",
        "Game 1\nStrategy: switch\nResult: win\n",
        "You picked door 1, and you chose to switch, win\nIf you stay, lose\n",
    ],
)
def test_a_log_in_prose_is_not_read(run, tmp_path, prose):
    (tmp_path / "log.txt").write_text(prose)
    assert "log.txt" in run("report", tmp_path / "log.txt", exit_code=1).stderr


def test_round_numbers_are_those_of_the_round_column(run, save):
    path = save([["Our game"], *sheet("Round", "Switched?", "Won?")])
    assert reported(groups(run, path, "--rounds", "1-50")[0]) == score(ROUNDS[:50])


BETS = play(90, "bertrand")


@pytest.mark.parametrize(
    "headers", [("Game", "Same or different", "Win or lose"), ("Notes", "Your bet", "Win or lose")]
)
def test_a_sheet_of_bets_is_bertrands(run, save, headers):
    rows = [
        ["Bertrand", "same" if r.choice == "stick" else "different", "win" if r.won() else "lose"]
        for r in BETS
    ]
    (group,) = groups(run, save([headers, *rows]))
    assert (group["game"], reported(group)) == ("bertrand", score(BETS))


def test_a_very_wide_table_of_marks_and_numbers_is_still_read(run, save):
    rng = random.Random(1)
    header, *rows = sheet("Switched?", "Won?")
    spare = [[rng.randrange(1, 3 + at % 2) for at in range(60)] for _ in rows]
    wide = [header + [f"Q{at}x" for at in range(60)], *(a + b for a, b in zip(rows, spare, strict=True))]
    assert reported(groups(run, save(wide))[0]) == score(ROUNDS)


def test_every_file_in_a_folder_is_read_or_named(run, save, tmp_path):
    rows = sheet("Switched?", "Won?")
    folder = save(rows, "mixed/Ada.csv").parent
    save([rows[0], *rows[:20:-1]], "mixed/Ben.csv.txt")
    write_workbook(folder / "Cy.xlsx", Sheet1=[rows[0], *sorted(rows[1:31])])
    write_log(folder / "a" / "b" / "c" / "log", play(7))
    store(folder / "backup.sqlite", play(9), log="L00000002")
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(500))
    (folder / "shopping.txt").write_text("cups\nsweets\n")
    (folder / "broken.xlsx").write_bytes(b"PK\x03\x04 and no more")
    (folder / ".DS_Store").write_bytes(bytes(99))
    result = json.loads(run("report", folder, "--json").stdout)
    assert [group["rounds"] for group in result["groups"]] == [130, 16]
    for name, warning in zip(("broken.xlsx", "photo.png", "shopping.txt"), result["warnings"], strict=True):
        assert name in warning


def test_n_a_is_no_answer_and_no_count(run, save):
    assert reported(
        groups(run, save([*sheet("Switched?", "Won?", spelling="digits"), [1, "n/a"]]))[0]
    ) == score(ROUNDS)
    rows = [["Name", "Stay wins (out of 10)", "Switch wins (out of 10)"], ["Al", 3, 7], ["Bo", "N/A", 6]]
    assert reported(groups(run, save(rows))[0]) == (3, 10, 13, 20)


def test_totals_that_cannot_be_read_are_not_passed_over(run, save):
    rows = [["Name", "Stay wins (out of 10)", "Switch wins (out of 10)"], ["Al", "3e0", 7], ["Bo", "4e0", 6]]
    assert '"Stay wins (out of 10)"' in run("report", save(rows), exit_code=1).stderr


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        (["Stayed", "Switched", "Won"], lambda stuck, won: ["x" * stuck, "x" * (not stuck), int(won)]),
        (["Stay wins", "Switch wins"], lambda stuck, won: [int(won), ""] if stuck else ["", int(won)]),
        (["Stay", "Switch"], lambda stuck, won: [("lose", "win")[won] * each for each in (stuck, not stuck)]),
    ],
)
def test_a_sheet_with_hundreds_of_sticks_first_loses_no_switch(run, save, headers, cells):
    rounds = sorted(play(900), key=lambda r: r.choice)
    path = save([headers, *(cells(r.choice == "stick", r.won()) for r in rounds)])
    assert reported(groups(run, path)[0]) == score(rounds)


def test_a_count_is_not_taken_for_a_mark(run, save, answer):
    for mark in ",.":
        rows = [["stay", f"1{mark}000", f"3{mark}000"], ["switch", f"2{mark}000", f"3{mark}000"]]
        assert reported(groups(run, save([["Strategy", "Wins", "Games"], *rows]))[0]) == (
            1000,
            3000,
            2000,
            3000,
        )
    rows = [["Strategy", "Wins", "Games"], *[["stay", 0, 3], ["switch", 1, 3], ["stay", 1, 3]] * 2]
    assert reported(answer(save(rows))[1][0]) == (2, 12, 2, 6)


@pytest.mark.parametrize("key", ["Key: 0 = yes, 1 = no", "switch=0, lost=1"])
def test_a_key_that_turns_the_codes_round_is_the_best_guess(save, answer, key):
    rows = [[int(r.choice == "stick"), int(not r.won())] for r in ROUNDS]
    assert reported(answer(save([[key], ["Switched?", "Won?"], *rows]))[1][0]) == score(ROUNDS)


SIX = [[f"{letter}o", *score(ROUNDS[at * 10 : at * 10 + 10])] for at, letter in enumerate("BJLMTZ")]
A, B, YEAR = ["7A", *score(ROUNDS[:30])], ["7B", *score(ROUNDS[30:])], ["Year 7", *score(ROUNDS)]


@pytest.mark.parametrize(
    "rows", [[YEAR, *SIX], [*SIX[:3], A, *SIX[3:], B, YEAR], [YEAR, A, *SIX[:3], B, *SIX[3:]]]
)
def test_a_total_or_a_subtotal_under_any_name_is_not_counted_again(run, save, rows):
    assert reported(groups(run, save([TOTALS, *rows]))[0]) == score(ROUNDS)


def test_a_column_that_nearly_agrees_by_chance_costs_no_round(run, save):
    header, *rows = sheet("Car", "First pick", "Final pick", "Switched?: Sarake", rounds=ROUNDS[:12])
    rows[5][3] = "stay" if rows[5][3] == "switch" else "switch"
    rows = [[*row[:3], row[3] == "switch"] for row in rows]
    assert reported(groups(run, save([header, *rows]))[0]) == score(ROUNDS[:12])


def test_a_pupil_whose_every_count_is_the_others_sum_is_asked_about(run, save, answer):
    path = save([TOTALS, *SIX[:3], ["Di", *score(ROUNDS[:30])]])
    question, (group,) = answer(path)
    assert (question.endswith("--skip 5\n"), group["rounds"]) == (True, 30)
    assert groups(run, path, "--column", "stick_wins=#2")[0]["rounds"] == 60


def test_games_each_are_not_games_that_score_both_choices(run, save):
    path = save([["Stay wins", "Switch wins", "Games each"], [3, 7, 10], [4, 6, 10]])
    assert groups(run, path)[0]["rounds"] == 40


@pytest.mark.parametrize("header", ["Winning strategy", "Winner"])
def test_a_column_of_the_choice_that_would_have_won_scores_both(run, save, header):
    rows = [[r.car, r.pick, "stay" if r.car == r.pick else "switch"] for r in ROUNDS]
    path = save([["Car", "Pick", header], *rows])
    for flags in ([], ["--column", "switch_wins=#3"]):
        assert reported(groups(run, path, *flags)[0]) == BOTH


def test_the_role_that_the_chooser_shows_for_losses_reads_the_same(run, save):
    path = save(
        [["lose_if_stay", "lose_if_switch"], *([int(r.car != r.pick), int(r.car == r.pick)] for r in ROUNDS)]
    )
    load([path], tables=(reader := TableReader()))
    shown = [f"--column={typed_role(each)}={each.header}" for each in reader.seen[0].proposal.layout.playing]
    assert reported(groups(run, path)[0]) == reported(groups(run, path, *shown)[0]) == BOTH


def test_a_second_column_of_choices_is_asked_about_and_named_if_it_is_left(run, save):
    path = save(
        [
            ["Planned strategy", "Actual choice", "Result"],
            *([("stay", "switch")[at % 2], *row] for at, row in enumerate(sheet("Switched?", "Won?")[1:])),
        ]
    )
    command = run("report", path, exit_code=1).stderr.splitlines()[-1]
    assert "Not used: " in run(*shlex.split(command)[1:]).stdout
