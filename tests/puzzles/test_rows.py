import csv
import tracemalloc
from collections import Counter
from fractions import Fraction

import pandas
import polars
import pytest

import montybox
from montybox.puzzles import draws
from montybox.puzzles.monty import rows
from montybox.puzzles.monty.three_doors import ThreeDoors
from montybox_fw.games import hosts
from tests.plays.samples import groups, play, reported, store, verdicts, write_workbook
from tests.puzzles.brute_force import monty_paths, plausible

THREE_DOORS = [
    *({"host": host} for host in (*hosts.NAMES, "biased", "mystery", "classic:3,early:1")),
    *({"host": host, "priors": "3,2,1"} for host in (*hosts.NAMES, "biased")),
    *({"host": host, "priors": "3,2,1", "pick": 2} for host in ("lazy", "ignorant")),
    {"host": "ignorant", "pick": 3, "switch_chance": "1/3"},
    {"host": "ignorant", "offer_if_wrong": "1/2"},
    {"host": "mystery", "pick": 1, "switch_chance": "1/3"},
]
LARGER = [
    {"doors": 1_000_000},
    {"doors": 5, "open": 1, "pick": 2, "host": "lazy"},
    {"doors": 5, "cars": 2, "open": 1, "pick": 1},
    {"doors": 200, "open": 1, "pick": 7, "host": "classic,ignorant", "switch_chance": "1/2"},
    {"doors": 5, "progressive": True, "host": "classic,ignorant"},
    {"priors": "35,55,5,5", "pick": 1, "open": 1, "switch_to": "likeliest"},
]


def flags(game):
    named = ((f"--{name.replace('_', '-')}", value) for name, value in game.items())
    return [word for flag, value in named for word in ([flag] if value is True else [flag, value])]


def score(cells):
    played = [cell for cell in cells if cell is not None]
    return sum(played), len(played)


@pytest.mark.parametrize("game", THREE_DOORS + LARGER, ids=str)
def test_the_rows_are_the_very_rounds_that_were_counted(game):
    result = montybox.simulate(draws.BATCH_ROUNDS + 99, seed=1, **game)
    table = montybox.rows(result)
    assert table["round"] == list(range(1, result.trials + 1))
    scores = {"stick": result.stick, "switch": result.switch, "mixed": result.mixed}
    scores["switch_at_the_end"] = result.plans.get("stick,stick,switch")
    for name, counted in scores.items():
        if counted:
            assert score(table[f"{name}_won"]) == (counted.wins, counted.played)
    early = montybox.simulate(77, seed=1, **game)
    assert score(table["switch_won"][:77]) == (early.switch.wins, early.switch.played)
    scored = [place for place, won in enumerate(table["stick_won"]) if won is not None]
    for name, host in result.hosts.items():
        assert sum(table["host"][place] == name for place in scored) == host.given_offer.wins
    if "car" in table:
        assert all(table["stick_won"][at] == (table["car"][at] == table["pick"][at]) for at in scored)
    for door, after in result.by_opened.items() if "opened" in table else ():
        won = (table["switch_won"][place] for place in scored if table["opened"][place] == door)
        assert score(won) == (after.switch.wins, after.switch.played)


@pytest.mark.parametrize("doors", [3, 4])
@pytest.mark.parametrize("host", hosts.NAMES)
def test_doors_that_are_drawn_only_for_the_rows_follow_the_hosts_rule(host, doors):
    priors = [Fraction(door, sum(range(doors + 1))) for door in range(1, doors + 1)]
    table = montybox.rows(montybox.simulate(30_000, host=host, priors=priors, open=1, seed=1))
    seen = Counter(zip(table["car"], table["pick"], table["opened"], strict=True))
    chances = Counter()
    for chance, (car,), pick, opened in monty_paths(doors, 1, 1, host, priors=priors):
        chances[car, pick, min(opened) if opened else None] += chance
    assert seen.keys() == chances.keys()
    assert all(plausible(seen[case], 30_000, chance) for case, chance in chances.items())


@pytest.mark.parametrize("game", [{}, {"doors": 4}], ids=str)
def test_rows_go_on_across_the_ends_of_chunks(monkeypatch, game):
    monkeypatch.setattr(ThreeDoors, "chunk_rounds", 1000)
    monkeypatch.setattr("montybox.puzzles.monty.any_doors.CHUNK_ROUNDS", 40_000)
    result = montybox.simulate(40_001 if game else 2001, switch_chance=0.5, seed=1, **game)
    assert score(montybox.rows(result)["mixed_won"]) == (result.mixed.wins, result.trials)


@pytest.mark.parametrize("game", THREE_DOORS, ids=str)
def test_a_report_on_three_doors_gets_the_same_counts(run, tmp_path, game):
    run("simulate", "--trials", 1000, "--seed", 1, "--rows", tmp_path / "a.csv", *flags(game))
    result = montybox.simulate(1000, seed=1, **game)
    (group,) = groups(run, tmp_path / "a.csv")
    assert reported(group) == (
        result.stick.wins,
        result.stick.played,
        result.switch.wins,
        result.switch.played,
    )
    assert (group["source"], group["rounds"], group["void"]) == ("simulated", 1000, result.void)
    assert group["switch"]["exact"] in (None, str(result.switch.exact))
    is_the_boxs = game.keys() <= {"host", "pick", "switch_chance"} and game["host"] in hosts.NAMES
    assert group["host"] == (game["host"] if is_the_boxs else "variant")
    failed = {check for check, verdict in verdicts(group).items() if verdict == "fail"}
    assert "legal_reveals" not in failed
    assert bool(failed) == ("priors" in game)
    assert "simulated" in run("report", tmp_path / "a.csv").stdout


@pytest.mark.parametrize("game", [THREE_DOORS[-1], *LARGER[::2], {"trials": 7, "repeat": 3}], ids=str)
def test_the_file_pandas_and_polars_all_hold_the_same_rows(run, tmp_path, game):
    game = {"trials": 1001, **game}
    run("simulate", "--seed", 1, "--rows", tmp_path / "a.csv", *flags(game))
    table = montybox.rows(montybox.simulate(seed=1, **game))
    assert polars.read_csv(tmp_path / "a.csv").equals(polars.DataFrame(table))
    assert pandas.read_csv(tmp_path / "a.csv").equals(pandas.DataFrame(table))


def test_every_whole_run_is_there():
    result = montybox.simulate(500_000, doors=4, repeat=9, seed=1, progress=lambda *_: True)
    by_run = (
        polars.DataFrame(montybox.rows(result)).select("run", "switch_won").group_by("run").sum().sort("run")
    )
    assert by_run["switch_won"].to_list() == [run.wins for run in result.repeats.switch.scores]
    assert result.repeats.runs == 4


def test_simulated_rounds_never_mix_with_real_ones(run, db, tmp_path):
    store(db, play(50))
    run("simulate", "--trials", 100, "--rows", tmp_path / "a.csv")
    assert "only real plays are kept" in run("import", tmp_path / "a.csv", exit_code=1).stderr
    assert montybox.plays(tmp_path / "a.csv")["round"] == list(range(1, 101))
    assert "people" not in run("report", tmp_path / "a.csv").stdout
    both = groups(run, db, tmp_path / "a.csv")
    assert [(group["source"], group["rounds"]) for group in both] == [("simulated", 100), ("box", 50)]


def test_rows_are_read_after_a_spreadsheet_has_changed_them(run, tmp_path):
    run("simulate", "--trials", 60, "--seed", 1, "--host", "ignorant", "--rows", tmp_path / "a.csv")
    (before,) = groups(run, tmp_path / "a.csv")
    header, *lines = csv.reader((tmp_path / "a.csv").read_text().splitlines())
    cells = [[int(cell) if cell.isdigit() else cell or None for cell in line] for line in sorted(lines)]
    workbook = write_workbook(
        tmp_path / "a.xlsx", Rows=[["Our rounds"], *(row[::-1] for row in [header, *cells])]
    )
    pandas.read_csv(tmp_path / "a.csv").to_csv(tmp_path / "b.csv", sep=";", decimal=",")
    for path in (workbook, tmp_path / "b.csv"):
        assert reported(groups(run, path)[0]) == reported(before)
    (tmp_path / "c.csv").write_text((tmp_path / "a.csv").read_text() + "61,ignorant,1,1,2,0,1,ignorant\n")
    assert "skipped row 62: it contradicts itself" in run("report", tmp_path / "c.csv").stderr
    pandas.read_csv(tmp_path / "a.csv").drop(columns="car").to_csv(tmp_path / "d.csv")
    assert "lost columns: car" in run("report", tmp_path / "d.csv", exit_code=1).stderr


@pytest.mark.parametrize("game", [{"doors": 4}, {"cars": 2}, {"open": 0}, {"progressive": True}], ids=str)
def test_a_report_refuses_the_rows_of_another_game(run, tmp_path, game):
    run("simulate", "--trials", 50, "--rows", tmp_path / "a.csv", *flags(game))
    assert "simulation of another game" in run("report", tmp_path / "a.csv", exit_code=1).stderr


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ("--trials 1e12", "at most 100,000,000"),
        ("--trials 1e7 --repeat 11", "at most 100,000,000"),
        ("--sweep doors=3..4", "use --csv"),
        ("--rows 1000", "End its name with .csv"),
        ("--csv a.xlsx", "End its name with .csv"),
    ],
)
def test_what_cannot_be_saved_is_refused_before_the_run(run, tmp_path, monkeypatch, more, named):
    monkeypatch.chdir(tmp_path)
    refused = run("simulate", "--rows", "a.csv", *more.split(), exit_code=2)
    assert (named in refused.stderr, refused.stdout, list(tmp_path.iterdir())) == (True, "", [])


def test_ctrl_c_while_writing_says_so_and_leaves_the_old_file(run, tmp_path, monkeypatch):
    def interrupt(_display, done, total):
        if done < total:
            raise KeyboardInterrupt

    monkeypatch.setattr("montybox.cli.progress.ProgressDisplay.update", interrupt)
    (tmp_path / "a.csv").write_text("old")
    assert "not saved" in run("simulate", "--trials", 1e5, "--rows", tmp_path / "a.csv", exit_code=1).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_python_refuses_more_rows_than_it_should_hold_and_what_has_none():
    with pytest.raises(montybox.InputError, match="at most 5,000,000"):
        montybox.rows(montybox.simulate(rows.MOST_ROWS_IN_MEMORY + 1))
    with pytest.raises(montybox.InputError, match="simulate or sweep"):
        montybox.rows(montybox.bertrand())


def test_memory_does_not_grow_with_the_rows(run, tmp_path):
    def peak(trials):
        tracemalloc.start()
        run("simulate", "--trials", trials, "--doors", 4, "--workers", 1, "--rows", tmp_path / "a.csv")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1e5) * 1.2 > peak(2e6)
