"""`montybox.plays`, and the sittings that it shares with the export."""

import csv
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime
from inspect import signature

import pandas
import polars
import pytest

import montybox
from montybox.actions.report import ABOUT_TABLES, FILTERS
from tests.plays.samples import groups, play, store


@pytest.fixture
def term(db):
    for number, rule in enumerate(("classic", "ignorant", "classic", "bertrand", "m3fa2")):
        store(db, play(40, rule, seed=number, first=1 + 40 * number, leaving=0.1), "=7B")
    store(db, play(30, utc=0), box="V1", log="L00000001")
    store(db, play(6), "7C", box="P1", log="L00000002")


def test_pandas_and_polars_get_the_exports_columns_as_numbers_times_and_text(run, term, tmp_path):
    run("export", tmp_path / "a.csv")
    exported = pandas.read_csv(tmp_path / "a.csv", parse_dates=["time_utc"])
    plays = montybox.plays()
    frame = pandas.DataFrame(plays)
    assert Counter(frame.pop("label")) == {"=7B": 200, "": 30, "7C": 6}
    pandas.testing.assert_frame_equal(frame, exported.drop(columns="label"), check_dtype=False)
    types = polars.DataFrame(plays).schema
    assert {types[name] for name in ("round", "car", "opened", "won", "sitting")} == {polars.Int64}
    assert (types["time_utc"].time_zone, types["choice"]) == ("UTC", polars.String)
    assert max(filter(None, plays["time_utc"])) < datetime.now(UTC)


def test_the_sittings_are_those_that_the_report_counts(run, term):
    frame = polars.DataFrame(montybox.plays()).drop_nulls("sitting")
    reported = [group["people"] for group in groups(run)]
    sittings = frame["sitting"].unique(maintain_order=True).to_list()
    assert sittings == list(range(1, sum(people["sittings"] for people in reported) + 1))
    for _, rounds in frame.group_by("sitting"):
        assert rounds["place_in_sitting"].to_list() == list(range(1, len(rounds) + 1))
        assert rounds.select("host", "box").n_unique() == 1
    second = frame.filter(place_in_sitting=2, choice="switch")
    assert len(second) == sum(people["by_play"][1]["switched"] for people in reported)


def test_a_pause_begins_a_sitting_and_a_round_with_no_choice_is_in_none(run, db, tmp_path):
    rounds = play(5)
    for played, uptime in zip(rounds, (10, 20, 200, 210, 220), strict=True):
        played.uptime = uptime
    rounds[3].choice = "left"
    store(db, rounds)
    run("export", tmp_path / "a.csv")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row["sitting"] + row["place_in_sitting"] for row in rows] == ["11", "12", "21", "", "31"]


def test_it_takes_the_reports_arguments_and_hides_a_mystery(term, tmp_path):
    assert set(montybox.plays(label="7c")["box"]) == {"P1"}
    assert set(montybox.plays(host="mystery")["host"]) == {"mystery"}
    assert "mystery" not in montybox.plays(host="mystery", reveal=True)["host"]
    (tmp_path / "a.csv").write_text("Name,Tulos\nAnn,win\nBob,lose\nAnn,lose\nAnn,oops\n")
    with pytest.warns(UserWarning, match="skipped row 5"):
        plays = montybox.plays(tmp_path / "a.csv", column={"won": "Tulos"}, all="switch")
    assert (plays["won"], plays["sitting"], plays["place_in_sitting"]) == ([1, 0, 0], [1, 2, 1], [1, 1, 2])
    with pytest.warns(UserWarning, match="No round"):
        assert pandas.DataFrame(montybox.plays(label="8Z")).shape == (0, 23)
    with pytest.raises(montybox.InputError, match="no argument lable"):
        montybox.plays(lable="7B")
    with pytest.raises(montybox.InputError, match="argument of its own"):
        montybox.plays([tmp_path / "a.csv"])


def test_no_argument_of_report_is_forgotten():
    assert {"files", "db", "reveal", *FILTERS, *ABOUT_TABLES} == set(signature(montybox.report).parameters)


def test_it_stays_a_function_and_needs_neither_library(term):
    script = (
        "import sys, montybox; montybox.report(); montybox.plays(); montybox.plays(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert {"pandas", "polars"}.isdisjoint(done.stdout.split())


def test_a_range_of_rounds_with_a_step_is_refused(term):
    assert montybox.plays(label="7C", rounds=range(2, 5))["round"] == [2, 3, 4]
    with pytest.raises(montybox.InputError, match="must be numbers like"):
        montybox.plays(label="7C", rounds=range(1, 7, 2))
