"""The report, relabel and their filters, through the command."""

import os
import re
import subprocess
import sys
import time

import pytest

from montybox.played import rounds as rounds_module
from montybox_fw.games import hosts
from tests.plays.samples import BOX, NOON, groups, play, reported, score, store

DAY = 86_400


@pytest.fixture
def school(db, monkeypatch):
    """On the far side of the date line, where noon UTC is already tomorrow."""
    store(db, play(50, leaving=0.1), "7B")
    store(db, play(40, seed=2, first=51, utc=NOON + DAY), "Staff test")
    store(db, play(30, seed=3, utc=0), "7B", box="B2")
    store(db, play(20, "lazy", first=91), "7B")
    store(db, play(10, "bertrand", first=111))
    store(db, play(5), box="V1")
    store(db, play(3), box="S1")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "XXX-13")
        time.tzset()
        yield
    time.tzset()


def test_counts_match_the_firmwares(run, db, monkeypatch):
    monkeypatch.setattr("montybox.played.stored._CHUNK_ROUNDS", 7)
    rounds = play(200, "ignorant", leaving=0.1)
    store(db, rounds)
    (group,) = groups(run)
    assert reported(group) == score(rounds)
    assert (group["rounds"], group["void"]) == (200, sum(not played.has_choice() for played in rounds))
    assert group["abandoned"] == sum(played.choice == "left" for played in rounds)


def test_a_choice_that_nobody_made_has_no_interval(run, db):
    store(db, [played for played in play(20) if played.choice == "stick"])
    assert groups(run)[0]["switch"] == {"played": 0, "wins": 0, "interval": None, "exact": "2/3"}


def test_games_hosts_and_sources_are_never_pooled(run, school):
    assert [(g["game"], g["host"], g["source"], g["rounds"]) for g in groups(run)] == [
        ("monty", "classic", "box", 120),
        ("monty", "lazy", "box", 20),
        ("bertrand", None, "box", 10),
        ("monty", "classic", "virtual", 5),
        ("monty", "classic", "scripted", 3),
    ]


def test_bertrand_is_its_own_game(run, db):
    rounds = play(400, "bertrand")
    store(db, rounds)
    (group,) = groups(run)
    assert reported(group) == score(rounds)
    assert (group["stick"]["exact"], group["posterior"]) == ("2/3", None)
    assert "In the long run, it is the same 2/3 of the time" in " ".join(run("report").stdout.split())


def test_breakdowns(run, school):
    group = groups(run)[0]
    sizes = {by: {row[by]: row["rounds"] for row in group[f"by_{by}"]} for by in ("label", "box", "date")}
    assert sizes == {
        "label": {"7B": 80, "Staff test": 40},
        "box": {BOX: 90, "B2": 30},
        "date": {None: 30, "2026-03-03": 50, "2026-03-04": 40},
    }
    assert reported(group["by_label"][1]) == score(play(40, seed=2))


@pytest.mark.parametrize(
    ("flags", "sizes"),
    [
        (["--label", "7b"], [80, 20]),
        (["--label", ""], [10, 5, 3]),
        (["--without-label", "staff TEST", "--without-label", ""], [80, 20]),
        (["--box", "b2", "--box", "V1"], [30, 5]),
        (["--game", "Bertrand"], [10]),
        (["--host", "LAZY"], [20]),
        (["--host", "classic", "--source", "virtual"], [5]),
        (["--since", "2026-03-04"], [40]),
        (["--until", "2026-03-03", "--label", "7B"], [50, 20]),
        (["--until", "2026-03-02"], []),
    ],
)
def test_filters(run, school, flags, sizes):
    assert [group["rounds"] for group in groups(run, *flags)] == sizes


def test_filters_warn_of_what_may_not_be_meant(run, school):
    assert (
        '"staf test". The labels are "", "7B", "Staff test"'
        in run("report", "--without-label", "staf test").stderr
    )
    assert "no date: 30" in run("report", "--since", "2026-01-01").stderr
    assert "No round matches" in run("report", "--box", "B9").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["report", "--since", "01/02/2026"], "a day like 2026-03-02"),
        (["report", "--since", "2026-03-02", "--until", "2026-03-01"], "is after"),
        (["report", "--source", "phone"], "--source must be one of"),
        (["report", "--column", "door=x"], "The roles are car"),
        (["report", "--column", "car=x", "--column", "pick=x"], "two roles"),
        (["report", "absent.csv"], "no file absent.csv"),
        (["report", "--html", "plays.csv"], "must end with .html"),
        (["export", "plays.xlsx"], "must end with .csv"),
        (["export", "absent/plays.csv"], "no folder absent"),
        (["relabel", "7B"], "which rounds"),
    ],
)
def test_bad_arguments(run, arguments, message):
    assert message in run(*arguments, exit_code=2).stderr


def test_with_no_archive_it_says_how_to_get_one(run, db):
    assert "montybox pull" in run("report", exit_code=1).stderr
    assert not db.exists()


def test_relabel_changes_only_what_matches(run, school):
    result = run("relabel", "8A", "--label", "7b", "--box", BOX, "--host", "classic")
    assert result.stdout == 'Relabelled 50 rounds from "7B" to "8A".\n'
    assert {row["label"]: row["rounds"] for row in groups(run)[0]["by_label"]} == {
        "7B": 30,
        "8A": 50,
        "Staff test": 40,
    }
    assert "nothing was changed" in run("relabel", "x", "--label", "' OR 1=1 --", exit_code=1).stderr


def test_too_many_rounds_are_refused(run, db, monkeypatch):
    store(db, play(11))
    monkeypatch.setattr(rounds_module, "MAX_ROUNDS", 10)
    assert "more than 10 rows" in run("report", exit_code=1).stderr


@pytest.mark.parametrize("rule", [*hosts.NAMES, "bertrand", "m3fa2"])
@pytest.mark.parametrize("leaving", [0, 1])
def test_a_single_round_of_any_kind(run, db, rule, leaving):
    store(db, play(1, rule, leaving=leaving))
    assert "1 round" in run("report").stdout
    assert groups(run)[0]["rounds"] == 1


def test_a_narrow_windows_console_keeps_every_number_whole(db):
    rounds = play(3000)
    store(db, rounds, "七年级 [red]\x1b[2J")
    environment = os.environ | {"COLUMNS": "36", "PYTHONIOENCODING": "cp437"}
    result = subprocess.run(
        [sys.executable, "-m", "montybox", "report"], env=environment, capture_output=True, check=True
    )
    text = result.stdout.decode("cp437")
    assert {f"{number:,}" for number in score(rounds)} <= set(re.findall(r"\d[\d,]*", text))
    assert "??? [red]" in " ".join(text.split())
    assert "\x1b" not in text


def test_the_answers_come_last(run, db):
    rounds = play(200, host="lazy")
    store(db, rounds)
    ending = " ".join(run("report").stdout.partition("In short")[2].split())
    stick_wins, stuck, switch_wins, _ = score(rounds)
    assert f"Switching won, or would have won, in {stuck - stick_wins + switch_wins} of 200 rounds" in ending
    assert "Is it rigged? Something is wrong. With two doors to choose from, the host opened" in ending


def test_a_wild_win_rate_is_not_put_down_to_luck(run, db):
    store(db, play(60, place=lambda rng, pick, last_car: pick))
    assert "very far out for luck" in " ".join(run("report").stdout.split())
