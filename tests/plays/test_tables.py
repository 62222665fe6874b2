"""Other people's tables: read right, or refused with the reason."""

import csv
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montybox.errors import MontyboxError
from montybox.played import rounds as rounds_module
from montybox.readers import workbook
from montybox.readers.load import load
from montybox.reports.statistics.analysis import analyse
from montybox_fw.games import rules
from tests.plays.samples import V1, groups, play, reported, resaved, score, verdicts, write_workbook

ROUNDS = play(40)
COLUMNS = {
    "car": lambda r: r.car,
    "pick": lambda r: r.pick,
    "opened": lambda r: r.opened,
    "final": lambda r: rules.final_door(r.pick, r.opened, r.choice),
    "choice": lambda r: 1 + (r.choice == "switch"),
    "won": lambda r: 1 + r.won(),
    "number": lambda r: r.seq,
}


def table(*columns, rounds=ROUNDS):
    """Each column is "role: header: spellings", with doors 1 to 3, stick then switch, or lost then won."""
    parts = [[*column.split(": "), ""][:3] for column in columns]

    def cell(played, role, spellings):
        value = COLUMNS[role](played)
        return spellings.split("|")[value - 1] if spellings else str(value)

    return [
        [header for _, header, _ in parts],
        *([cell(r, role, how) for role, _, how in parts] for r in rounds),
    ]


def doors(spellings="", rounds=ROUNDS):
    return table(
        *(f"{role}: {role}: {spellings}" for role in ("car", "pick", "opened", "final")), rounds=rounds
    )


SHORT = table("choice: Strategy: Stay|Switch", "won: Outcome: Lose|Win")
FULL = [left + right for left, right in zip(doors(), SHORT, strict=True)]


@pytest.mark.parametrize(
    "spellings",
    [
        "",
        "0|1|2",
        "A|B|C",
        "Door 1|door2|DOOR_3",
        "Door A|Door B|Door C",
        "1.0|2,0|#3",
        "left|Middle|right",
        "Door 0|Door 1|Door 2",
    ],
)
def test_doors_however_written(run, save, spellings):
    (group,) = groups(run, save(doors(spellings)))
    assert reported(group) == score(ROUNDS)
    assert group["people"]["picks"] == [sum(r.pick == door for r in ROUNDS) for door in rules.DOORS]
    assert (group["source"], verdicts(group)["legal_reveals"]) == ("imported", "pass")


@pytest.mark.parametrize(
    "columns",
    [
        ("choice: Choice: keep |SWAP", "won: Prize: Goat|Car"),
        ("choice: Switched?: no|yes", "won: Did you win?: N|Y"),
        ("choice: Stayed: TRUE|FALSE", "won: Lost: 1|0"),
        ("choice: Switch? Yes/No: No|Yes", "won: W/L: L|W"),
        ("choice: Stick or switch: Didn’t switch|Switched doors", "won: Win/Loss: lost (goat)|Won the car!"),
        ("choice: Stay (0) or switch (1): 0|1", "won: Lose (0) / Win (1): 0|1"),
        ("choice: Decision (1 = stay, 2 = switch): 1|2", "won: Result (1=loss): 1|0"),
        ("choice: Switch: no|yes", "won: Win: 0|1"),
        ("choice: didSwitch: False|True", "won: isWinner: False|True"),
        ("choice: Final choice: stay|change", "won: Car or goat?: 🐐|🚗"),
        ("car: Winning door", "pick: Contestant's choice", "choice: Switch: 0|1"),
        ("car: Winner: 0|1|2", "pick: Guess 1: 0|1|2", "final: Guess 2: 0|1|2"),
        ("car: Car location", "pick: Player", "opened: Monty opens", "final: Door switched to"),
        (
            "number: Game",
            "pick: Initial selection",
            "opened: Goat door",
            "final: 2nd pick",
            "won: Correct: no|yes",
        ),
        (
            "choice: Strategy: stay|switch",
            "won: Won: 0|1",
            "number: Total wins",
            "pick: First pick correct: 0|1|0",
        ),
    ],
    ids=lambda columns: columns[0],
)
def test_usual_headers_and_values(run, save, columns):
    assert reported(groups(run, save(table(*columns)))[0]) == score(ROUNDS)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_a_cluttered_sheet_in_any_separator_and_encoding(run, save, separator, encoding):
    header, *rows = SHORT
    rows = [["", f"Müller, Zoé {n}", *row, "2,5"] for n, row in enumerate(rows)]
    rows[0] += ["", "Stay wins; so far", "7"]
    rows[9:9] = [[], ["", "Name", *header], ["", "Absent"]]
    sheet = [
        ["Monty Hall, période 3"],
        [],
        ["", "Name", *header, "Seconds"],
        *rows,
        ["Total", "", "Switch", "1"],
    ]
    result = json.loads(run("report", save(sheet, separator=separator, encoding=encoding), "--json").stdout)
    assert reported(result["groups"][0]) == score(ROUNDS)
    assert [skipped["rows"] for skipped in result["files"][0]["skipped"]] == [[14], [15], [47]]


@pytest.mark.parametrize(
    "content",
    [
        b"sep=;\n" + resaved(SHORT, ";"),
        resaved(SHORT, lineterminator="\r"),
        resaved(SHORT, quoting=csv.QUOTE_ALL).replace(b",", b", "),
        resaved(SHORT, " ").replace(b" ", b"   "),
        resaved([[*row, "two\nlines"] for row in SHORT]),
        b"Our class's game, in May\n" + resaved(SHORT, " "),
        b"".join(resaved([[*row, *["it's a 'note'"] * (n % 3)]], ";") for n, row in enumerate(SHORT)),
    ],
    ids=["sep line", "old Mac", "quoted", "spaces", "notes of two lines", "spaces and a title", "ragged"],
)
def test_other_ways_of_saving(run, save, content):
    assert reported(groups(run, save(content))[0]) == score(ROUNDS)


def test_the_mapping_is_printed(run, save):
    path = save(table("pick: A pick: 0|1|2", "choice: Stayed?: y|n", "won: Result: L|W"))
    said = 'pick = "A pick", choice = "Stayed?", won = "Result". Doors 0, 1 and 2 are shown as 1, 2 and 3.'
    assert f'{said} "y" under "Stayed?" means stick.' in " ".join(run("report", path).stdout.split())
    assert said in run("report", path, "--json").stderr


def test_missing_columns_leave_checks_unknown(run, save):
    assert set(verdicts(groups(run, save(SHORT))[0]).values()) == {"unknown"}
    no_car = table(
        "pick: pick", "opened: opened", "final: final", "won: won: 0|1", rounds=play(90, host="lazy")
    )
    found = verdicts(groups(run, save(no_car))[0])
    assert (found["car_uniform"], found["host_choice"]) == ("unknown", "fail")


def test_unknown_headers_are_listed_and_can_be_named(run, save):
    path = save([["Ovet"], *table("car: Palkinto", "pick: Eka ovi", "final: Toka")])
    message = run("report", path, exit_code=1).stderr
    assert '"Palkinto", "Eka ovi", "Toka"' in message
    assert "--column car=Palkinto" in message
    flags = ["--column", "CAR=palkinto", "--column", "pick=Eka ovi", "--column"]
    assert reported(groups(run, path, *flags, "final=#3")[0]) == score(ROUNDS)
    assert 'no column "Kolmas"' in run("report", path, *flags, "final=Kolmas", exit_code=2).stderr


def test_a_table_with_no_headers_loses_no_row(run, save):
    (group,) = groups(run, save(SHORT[1:]), "--column", "choice=#1", "--column", "won=#2")
    assert reported(group) == score(ROUNDS)


def test_bad_rows_are_skipped_and_named(run, save):
    bad = ["1,2,3,1,Stay,Win", "1,2,3,1,Switch,Lose", "1,2,3,7,Switch,Win", "1,2,3,,,", "1,2,3,1,maybe,Win"]
    path = save(FULL[:3] + [row.split(",") for row in bad] + FULL[3:])
    assert reported(groups(run, path)[0]) == score(ROUNDS)
    assert [line.partition("skipped ")[2] for line in run("report", path).stderr.splitlines()] == [
        "row 4: it contradicts itself (the choice does not match the doors).",
        "row 5: it contradicts itself (the outcome does not match the doors).",
        'row 6: "7" under "final" is not one of three doors.',
        "row 7: the choice is missing.",
        'row 8: "maybe" under "Strategy" is not stick or switch.',
    ]


@pytest.mark.parametrize(
    "row", ["2,2,2,1", "3,1,3,2", "1,2,3,3"], ids=["opens pick", "opens car", "ends on opened"]
)
def test_illegal_rows_count_and_are_named_and_two_fail_the_audit(run, save, row):
    for times, verdict in ((1, "unknown"), (2, "fail")):
        (group,) = groups(run, save([*doors(), *[row.split(",")] * times]))
        legal = group["audit"]["legal_reveals"]
        assert (group["rounds"], legal["verdict"]) == (40 + times, verdict)
        assert legal["illegal"] == [{"in": "class.csv", "number": 42 + n} for n in range(times)]


def test_rows_of_another_game_are_not_pooled(run, save):
    rows = [[*SHORT[0], "Host", "Doors"], *([*row, "classic", "3"] for row in SHORT[1:])]
    rows += [["Stay", "Win", "devil", "3"], ["Switch", "Win", "classic", "100"]]
    assert reported(groups(run, save(rows))[0]) == score(ROUNDS)


def test_numbered_games_are_not_different_rows(run, save, monkeypatch):
    monkeypatch.setattr("montybox.readers.tables.rows.body.MAX_DIFFERENT_ROWS", 10)
    rows = table("number: Game", "choice: choice: stick|switch", "won: won: 0|1", rounds=play(700))
    assert groups(run, save(rows))[0]["rounds"] == 700


REFUSALS = {
    "is empty": b"",
    "no rows under": SHORT[:1],
    "not a rate": b"strategy,win rate\nstay,0.33\nswitch,0.67\n",
    'Check these columns: "Strategy".': table("choice: Strategy: 0|1", "won: Won: 0|1"),
    "read in more than one way": table("choice: Strategy: stay|switch", "won: Win if switched: 0|1"),
    "seem to have the same role": [a + b for a, b in zip(SHORT, SHORT[:1] + SHORT[:0:-1], strict=True)],
    "both a door 0 and a door 3": table("car: car: 0|1|2", "pick: pick", "final: final"),
    "doors past 3": doors("1|3|5"),
    "a second table from row 42": doors() + [row[::-1] for row in doors()],
    '"Vuohi" under "Outcome"': SHORT + [["Stay", "Vuohi"]] * 11 + SHORT[1:2],
    'columns: "Valinta", "Tulos"': [["Valinta", "Tulos"], *[["pysy", "voitto"], ["vaihda", "tappio"]] * 9],
    "a second table from row 10": SHORT[:9] + [a + b for a, b in zip(SHORT, doors(), strict=True)],
    "joins rows together": resaved(SHORT[:9]) + b'Stay,"\nSwitch,Win\nStay,"\n' + resaved(SHORT[9:]),
    "has a password": b"\xd0\xcf\x11\xe0" + bytes(600),
    "not a table": bytes(range(256)) * 9,
    "a line of over": b"a," * 100_000,
    "is not a workbook": b"PK\x03\x04 and no more",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_what_would_be_misread_is_refused(run, save, message):
    assert message in run("report", save(REFUSALS[message]), exit_code=1).stderr


def test_classes_and_names(run, save):
    rows = b"Class,Name,Choice,Won\n7A,Al,stay,0\n7A,Bo,stay,1\n7A,al ,switch,1\n7B,Al,switch,0\n7A,,stay,0\n"
    (group,) = groups(run, save(rows))
    assert [(row["label"], row["rounds"]) for row in group["by_label"]] == [("7A", 4), ("7B", 1)]
    first, after_loss = group["people"]["by_play"][0], group["people"]["after_loss"]
    assert (first["switched"], first["played"], after_loss["switched"], after_loss["played"]) == (1, 3, 1, 1)


def test_three_numbered_players_are_not_picks(run, save):
    for rows in (SHORT, doors()):
        path = save([[str(n % 3 + 1) if n else "Player", *row] for n, row in enumerate(rows)])
        assert groups(run, path)[0]["people"]["sittings"] == 3


def test_two_tables_with_the_same_rows_are_two_classes_once_the_user_says_so(run, save):
    one, other = save(SHORT, "7A.csv"), save(SHORT, "7B.csv")
    assert "7B.csv may repeat rounds of 7A.csv" in run("report", one, other, one, exit_code=1).stderr
    (group,) = groups(run, one, other, one, "--count", "7B.csv")
    assert [(row["label"], row["rounds"]) for row in group["by_label"]] == [("7A.csv", 40), ("7B.csv", 40)]


def test_every_sheet_of_a_workbook_is_read_or_named(run, tmp_path):
    others = play(30, seed=2)
    truths = [["Switched", "Won"], *([r.choice == "switch", r.won()] for r in others)]
    path = write_workbook(
        tmp_path / "year.xlsx", Notes=[["Bring cups"], ["and a toy"]], A=[[], *FULL], B=truths, Blank=[]
    )
    assert [reported(row) for row in groups(run, path)[0]["by_label"]] == [score(ROUNDS), score(others)]
    assert (
        run("report", path).stderr
        == 'Warning: year.xlsx, sheet "Notes" was left out: no plays were recognised in it.\n'
    )


def test_a_workbook_that_unpacks_to_something_huge_is_refused(run, tmp_path):
    path = write_workbook(tmp_path / "huge.xlsx", Plays=SHORT)
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/big.xml", "w") as part,
    ):
        for _ in range(workbook.MAX_WORKBOOK_MB + 1):
            part.write(bytes(10**6))
    assert "unpacks to over" in run("report", path, exit_code=1).stderr


def test_too_many_rows_are_refused(run, save, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds_module, "MAX_ROUNDS", 39)
    for path in (save(SHORT), write_workbook(tmp_path / "long.xlsx", Plays=SHORT)):
        assert "more than 39 rows" in run("report", path, exit_code=1).stderr


def read_or_refuse(path):
    try:
        return analyse(load([path])).groups
    except MontyboxError:
        return []


CELLS = st.sampled_from(
    [*FULL[0], *FULL[1], "", "0", "Total", "Name", "Count", "doors", '"', "\n", "²", "9" * 5000]
)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 5), CELLS | st.text(max_size=5)), max_size=6))
def test_a_spoilt_cell_spoils_only_its_row(tmp_path_factory, edits):
    rows = [list(row) for row in FULL[:13]]
    for row, column, cell in edits:
        rows[row][column] = cell
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(resaved(rows))
    spoilt = {row for row, _, _ in edits}
    found = read_or_refuse(path)
    for group in [] if 0 in spoilt else found:  # A spoilt header may rightly mean something else.
        sound = score([played for played in ROUNDS[:12] if played.seq not in spoilt])
        counts = [n for share in group.tally.by_choice.values() for n in (share.hits, share.total)]
        assert all(low <= count <= low + len(spoilt) for low, count in zip(sound, counts, strict=True))


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    workbook = write_workbook(tmp_path_factory.mktemp("fuzz") / "a.xlsx", Plays=FULL[:13])
    export = (V1 / "export.csv").read_bytes()
    return [resaved(FULL[:13]), resaved(FULL[:13], "\t", "utf-16"), workbook.read_bytes(), export[:1500]]


@settings(max_examples=200)
@given(
    st.integers(0, 3),
    st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=8), st.integers(0, 8)), max_size=4),
)
def test_no_bytes_crash_the_importer_or_add_rounds(tmp_path_factory, originals, which, edits):
    content = originals[which]
    for place, junk, removed in edits:
        at = int(place * len(content))
        content = content[:at] + junk + content[at + removed :]
    path = tmp_path_factory.getbasetemp() / "bytes.csv"
    path.write_bytes(content)
    assert sum(group.tally.rounds for group in read_or_refuse(path)) <= 13 + len(edits)
