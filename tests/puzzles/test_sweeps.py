import csv
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

import montybox
from montybox.puzzles import draws
from montybox.puzzles.monty import CAN_VARY, MONTY
from montybox.puzzles.monty.sweeps.axis import MOST_POINTS, typed_axis
from tests.puzzles.test_plots import fits, texts

TENTHS = [Fraction(tenths, 10) for tenths in range(11)]


def swept(run, *flags):
    return json.loads(run("simulate", "--json", "--seed", 1, *flags).stdout)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *(
            (f"doors={text}", [3, 4, 5])
            for text in ("3..5", "3 .. 5", "3...5", "3…5", "3-5", "3,4,5", "3 4 5", "[3, 4, 5]")
        ),
        ("--Doors=5..3", [5, 4, 3]),
        ("doors=3..5,10,20..45:10", [3, 4, 5, 10, 20, 30, 40]),
        ("trials=1e3,1e6", [1000, 10**6]),
        ("trials=1,000;10,000", [1000, 10_000]),
        *(
            (f"bias={text}", TENTHS)
            for text in ("0..1:0.1", "0..1", "0..1:0,1", "0..1:1/10", "0%..100%:10 %")
        ),
        ("switch-chance=0,1/3,1e-1,1", [0, Fraction(1, 3), Fraction(1, 10), 1]),
        ("bias=0..0.1:0,05", [0, Fraction(1, 20), Fraction(1, 10)]),
        ("bias=0,1..0,3", TENTHS[1:4]),
        ("bias=10..30%", TENTHS[1:4]),
        ("bias=0..100%:10", TENTHS),
        ("bias=0..0.05", [each / 20 for each in TENTHS]),
        ("bias=0..0,5", TENTHS[:6]),
        ("bias=0,0.5,1.5", [0, Fraction(1, 2), Fraction(3, 2)]),
        ("bias=0,25; 0,5", [Fraction(1, 4), Fraction(1, 2)]),
        ("host=classic, lazy", ["classic", "lazy"]),
        ("host=classic:3,ignorant:1;lazy", ["classic:3,ignorant:1", "lazy"]),
        ("priors=1,1,1;2,1,1", ["1,1,1", "2,1,1"]),
        ("progressive=off,on", [False, True]),
    ],
)
def test_values_as_people_type_them(typed, values):
    assert list(typed_axis(typed).values) == values


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--sweep doors", "Give --doors some values"),
        ("--sweep goats=1..3", "These can vary: doors"),
        ("--sweep doors=3..x", "a range such as 3..10"),
        ("--sweep doors=3..9:0", "step of --doors"),
        ("--sweep trials=1,000,10,000", "commas inside"),
        ("--sweep bias=0,5,0,75 --host biased", "commas inside"),
        ("--sweep bias=0,5 --host biased", "commas inside"),
        ("--sweep doors=3..5,4..6", "comes twice"),
        ("--sweep trials=100..1,500", "commas inside"),
        ("--sweep trials=100..1,000:100", "commas inside"),
        ("--sweep switch-chance=0..1:11", "no longer than its range"),
        ("--sweep doors=3..1e6", "at most 5,000 points"),
        ("--sweep bias=0..1:1e-30", "at most 5,000 points"),
        ("--sweep doors=3..100 --sweep open=0..99", "at most 5,000 points"),
        ("--sweep doors=3..4 --trials 1e13", "rounds in all"),
        ("--sweep doors=3..9 --repeat 1e5", "scores in all"),
        ("--sweep doors=3..4 --doors 5", "cannot be given again"),
        ("--sweep doors=3..4 --sweep doors=5..6", "cannot be given again"),
        ("--sweep doors=3,4 --sweep open=0,1 --sweep cars=1,2", "one or two things"),
        ("--sweep bias=0..1", "Add --host biased"),
        ("--sweep offer-if-right=0 --offer-if-wrong 0", "never offers"),
    ],
)
def test_a_sweep_that_cannot_be_played_gets_one_message(run, flags, named):
    refused = run("simulate", *flags.split(), exit_code=2)
    assert (named in " ".join(refused.stderr.split()), refused.stdout) == (True, "")


@pytest.mark.parametrize("name", CAN_VARY)
def test_every_argument_can_vary_and_be_shown(run, tmp_path, monkeypatch, name):
    monkeypatch.setattr("montybox.cli.progress.QUIET_SECONDS", 1000)  # A busy machine would show progress.
    needs = {"bias": ["--host", "biased"], "open": ["--doors", 10], "cars": ["--doors", 7]}.get(name, [])
    files = ["--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"]
    assert (
        run("simulate", "--sweep", f"{name}={CAN_VARY[name].values_to_try}", *needs, *files).stderr.count(
            "\n"
        )
        == 2
    )
    header, *rows = csv.reader((tmp_path / "a.csv").read_text().splitlines())
    assert (header[0], len({row[0] for row in rows})) == (
        name,
        len(typed_axis(f"{name}={CAN_VARY[name].values_to_try}").values),
    )


def test_no_argument_is_forgotten():
    assert {*CAN_VARY, "sweep"} == {argument.name for argument in MONTY.arguments}


def test_each_point_is_the_whole_result_that_its_own_seed_gives(run):
    result = swept(run, "--sweep", "doors=3,7", "--sweep", "host=classic,ignorant", "--open", 1)
    assert result["at"] == [
        {"doors": doors, "host": host} for doors in (3, 7) for host in ("classic", "ignorant")
    ]
    assert [point["switch"]["exact"] for point in result["points"]] == ["2/3", "1/2", "6/35", "1/6"]
    for at, point in zip(result["at"], result["points"], strict=True):
        assert montybox.as_dict(montybox.simulate(**at, open=1, seed=point["seed"])) == point
    assert (
        montybox.as_dict(montybox.sweep(doors=[3, 7], host=["classic", "ignorant"], open=1, seed=1)) == result
    )


def test_the_points_have_luck_of_their_own_and_so_have_neighbouring_seeds():
    first, second = (montybox.sweep(10**6, host="biased", bias=TENTHS, seed=seed) for seed in (1, 2))
    assert len({point.stick.wins for point in first.points + second.points}) >= 20


def test_a_point_with_no_meaning_is_named_and_left_out(run):
    flags = ["--sweep", "offer-if-right=0;1;2", "--offer-if-wrong", 0]
    result = swept(run, *flags)
    assert (result["at"], result["stopped_early"]) == ([{"offer_if_right": 1}], False)
    assert sorted(point["at"]["offer_if_right"] for point in result["left_out"]) == [0, 2]
    shown = run("simulate", *flags)
    assert "“Offer if right: 2”" in shown.stdout
    assert ("never offers a switch" in shown.stderr, "from 0 to 1" in shown.stderr) == (True, True)
    told = []
    with pytest.warns(UserWarning, match="Offer if right: 0 is left out"):
        montybox.sweep(offer_if_right=[0, 1], offer_if_wrong=0, progress=lambda *now: told.append(now))
    assert told[-1] == (10_000, 10_000)


def test_what_varies_in_python():
    def highest(car, pick):
        return {max({1, 2, 3} - {car, pick}): 1}

    def values(**arguments):
        result = montybox.sweep(100, **arguments)
        return montybox.rows(result)[result.varied[0]], len(result.varied)

    assert values(host="biased", bias=np.linspace(0, 1, 11)) == ([float(each) for each in TENTHS], 1)
    assert values(doors=np.arange(3, 5)) == values(doors="3..4") == values(doors=iter((3, 4))) == ([3, 4], 1)
    assert (
        values(pick=(1, 2), priors=[2, 1, 1])
        == values(pick=(1, 2), priors=["1/2", "1/4", "1/4"])
        == ([1, 2], 1)
    )
    assert values(priors=[[1, 1, 1], "2,1,1"]) == (["1,1,1", "2,1,1"], 1)
    assert values(priors=[[0.1 * 3, 0.2, 0.5]]) == (["0.3,0.2,0.5"], 1)
    assert values(switch_chance=[1 - 0.9 - 0.1, 1]) == ([0, 1], 1)
    assert values(host=[highest, {"classic": 3, highest: 1}]) == (["highest", "classic:3,highest:1"], 1)
    assert values(pick=[1, 2], host={"classic": 3, "lazy": 1}) == ([1, 2], 1)
    assert values(plan=["stick,switch", ["switch", "stick"]]) == (["stick,switch", "switch,stick"], 1)
    assert values(pick=[1, 2], plan=("stick,switch", "switch,stick")) == ([1, 2], 1)
    for arguments, named in [
        ({}, "Nothing varies"),
        ({"door": [3]}, "no argument door"),
        ({"doors": range(10**15)}, "5,000"),
    ]:
        with pytest.raises(montybox.InputError, match=named):
            montybox.sweep(**arguments)


def test_one_seed_repeats_it_on_any_workers():
    def played(**how):
        return montybox.sweep(
            [1, 1000, 2 * draws.CHUNK_ROUNDS + 7], doors=[3, 5], switch_chance=0.3, seed=9, **how
        )

    with ThreadPoolExecutor(3) as pool:
        assert played(workers=1) == played(workers=2) == played(workers=7) == played(executor=pool)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("chunks", "trials"), [(3, [2, 1]), (4, [2, 2])])
def test_a_sweep_that_is_stopped_keeps_what_is_done(monkeypatch, workers, chunks, trials):
    monkeypatch.setattr(
        "montybox.puzzles.monty.sweeps.point_queue.BURST_S", 1000
    )  # however busy the machine is
    told = []

    def progress(played, total):
        told.append((played // draws.CHUNK_ROUNDS, total // draws.CHUNK_ROUNDS))
        return len(told) == chunks

    stopped = montybox.sweep(2 * draws.CHUNK_ROUNDS, doors=range(4, 9), workers=workers, progress=progress)
    assert told == [(done + 1, 10) for done in range(chunks)]
    assert stopped.stopped_early
    assert [point.trials // draws.CHUNK_ROUNDS for point in stopped.points] == trials
    last = stopped.points[-1]
    assert last.switch == montybox.simulate(last.trials, doors=5, seed=last.seed).switch


def test_it_can_be_stopped_while_points_are_being_solved(monkeypatch):
    monkeypatch.setattr("montybox.puzzles.monty.sweeps.point_queue.BURST_S", -1)
    asked = []
    game = {"offer_if_right": [1, *[0] * 50], "offer_if_wrong": 0, "workers": 2}
    with pytest.warns(UserWarning, match="left out"):
        stopped = montybox.sweep(**game, progress=lambda *now: asked.append(now) or len(asked) == 3)
    assert (len(stopped.points), len(stopped.left_out), stopped.stopped_early) == (1, 1, True)
    with pytest.raises(montybox.MontyboxError, match="before any point"):
        montybox.sweep(**game, progress=lambda *_: True)


def test_ctrl_c_prints_and_saves_what_is_done(tmp_path):
    flags = [
        "--sweep",
        "doors=4..2000",
        "--trials",
        "1e7",
        "--workers",
        "1",
        "--json",
        "--csv",
        tmp_path / "a.csv",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "montybox", "simulate", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        assert "of 19,970,000,000" in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        printed, said = child.communicate(timeout=60)
    result = json.loads(printed)
    assert (child.returncode, result["stopped_early"], "Ctrl-C" in said) == (1, True, True)
    assert 0 < len(result["points"]) == len((tmp_path / "a.csv").read_text().splitlines()) - 1 < 1997


def test_the_limit_itself_is_allowed():
    assert len(typed_axis(f"seed=1..{MOST_POINTS}").values) == MOST_POINTS


def test_the_table_for_a_spreadsheet_has_the_results_numbers(run, tmp_path):
    flags = ["--host", "biased", "--pick", 1, "--switch-chance", "1/2", "--csv", tmp_path / "a.csv"]
    points = swept(run, "--sweep", "bias=0,3/4", *flags)["points"]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [(row["bias"], float(row["switch_after_door_3_exact"])) for row in rows] == [
        ("0.0", 1),
        ("0.75", 4 / 7),
    ]
    for row, point in zip(rows, points, strict=True):
        for key in ("stick", "switch", "mixed"):
            assert (int(row[f"{key}_wins"]), int(row[f"{key}_played"])) == (point[key]["wins"], 10_000)
            assert [float(row[f"{key}_low"]), float(row[f"{key}_high"])] == point[key]["interval"]
        assert int(row["seed"]) == point["seed"]
    one = swept(run, *flags)
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert int(row["mixed_wins"]) == one["mixed"]["wins"]


def test_the_words_say_what_changes_and_where_a_bias_shows(run):
    def words(*flags):
        return " ".join(run("simulate", *flags).stdout.split())

    assert "“Switch” wins from 66.7% (Doors: 3) to 90.0% (Doors: 10)." in words("--sweep", "doors=3..10")
    biased = ["--sweep", "bias=0..1", "--host", "biased"]
    assert "set “First pick” to 1" in words(*biased)
    assert "opened door 3” wins from 50.0% (Bias: 1) to 100% (Bias: 0)." in words(*biased, "--pick", 1)
    assert "First pick” to" not in words("--sweep", "doors=4..6", "--host", "lazy", "--pick", 1)
    assert "better in 5 of these 11 games, and sticking in 5." in words("--sweep", "offer-if-wrong=0..1")


def test_the_figure_says_what_it_hides_and_keeps_its_lines_in_order():
    def words(**arguments):
        return " ".join(" ".join(texts(montybox.plot(montybox.sweep(100, **arguments)))).split())

    assert "on top of each other" in words(doors=[5, 6], cars=[1, 2])
    assert "on top of each other" not in words(doors=[5, 6])
    assert "first run. Seed" in words(doors=[5, 6], repeat=10)
    with pytest.warns(UserWarning, match="left out"):
        figure = montybox.plot(montybox.sweep(100, offer_if_right=TENTHS, offer_if_wrong=TENTHS))
    in_the_legend = [text.get_text().split()[-1] for text in figure.legends[0].texts]
    assert in_the_legend == [
        "0",
        "0.2",
        "0.4",
        "0.6",
        "0.8",
        "1",
    ]


def test_values_that_have_one_name_are_all_drawn():
    hosts = [lambda car, pick, end=end: {end({1, 2, 3} - {car, pick}): 1} for end in (min, max)]
    alone = montybox.sweep(100, host=hosts, seed=1)
    dots, _, _ = montybox.plot(alone).axes[0].containers[0]
    assert dots.get_ydata().tolist() == [point.stick.rate for point in alone.points]
    assert len(montybox.plot(montybox.sweep(100, host=hosts, switch_chance=[0, 1])).legends[0].texts) == 2
    plans = montybox.sweep(100, plan=["stick," * 7 + last for last in ("stick", "switch")])
    assert len({label.get_text() for label in montybox.plot(plans).axes[0].get_xticklabels()}) == 2


def test_a_game_that_is_only_too_large_is_not_said_to_be_no_game(run):
    shown = run(
        "simulate", "--sweep", "doors=4,101", "--open", 1, "--host", "lazy", "--switch-to", "likeliest"
    )
    assert ("Left out: “Doors: 101”." in shown.stdout, "case by case" in shown.stderr) == (True, True)


def test_the_figure_has_the_true_curve_between_its_points_and_each_interval():
    result = montybox.sweep(500, host="biased", bias=[0, 1], pick=1, seed=1)
    (axes,) = montybox.plot(result).axes
    *_, after_door_3 = (line for line in axes.lines if len(line.get_xdata()) > 10)
    bias, chance = after_door_3.get_data()
    assert chance == pytest.approx(1 / (1 + bias))
    dots, _, (bars,) = axes.containers[1]
    assert dots.get_xydata().tolist() == [[at, point.switch.rate] for at, point in enumerate(result.points)]
    intervals = [point.switch.interval for point in result.points]
    assert np.array(bars.get_segments())[:, :, 1] == pytest.approx(np.array(intervals))


ODD_SWEEPS = {
    "one point": {"doors": [5]},
    "all void": {"trials": 1, "host": "ignorant", "doors": [10**5, 10**6]},
    "a large grid": {"trials": 100, "doors": range(10, 20), "open": range(9)},
    "names both ways": {
        "host": ["classic", "mystery", "classic:3,ignorant:1"],
        "priors": ["1,1,1", "8,1,1"],
        "pick": 1,
    },
    "five scores": {"bias": [0, 1], "switch_chance": [0.2, 0.7], "host": "biased", "pick": 1},
    "door by door": {"doors": [3, 4, 100], "progressive": True, "trials": 10},
}


@pytest.mark.parametrize("name", ODD_SWEEPS)
def test_odd_sweeps_stay_on_the_slide_and_go_on_given_axes(name):
    result = montybox.sweep(seed=1, **ODD_SWEEPS[name])
    figure = montybox.plot(result)
    figure.draw_without_rendering()
    assert fits(figure)
    words = " ".join(" ".join(texts(figure)).split())
    assert ("5 of the 9 lines are drawn" in words) == (name == "a large grid")
    assert ("room for 4 of the 5 ways to play" in words) == (name == "five scores")
    axes = Figure().subplots()
    assert montybox.plot(result, ax=axes).axes == [axes]
    assert axes.has_data()
