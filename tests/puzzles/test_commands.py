import csv
import json
import os
import signal
import subprocess
import sys
from functools import reduce

import pytest

import montybox
from montybox_fw.games import hosts

GUESS = "guess --target 7 --min 1 --max 10 --attempts 5"
UNEQUAL = "simulate --priors 0.2,0.3,0.5"
COMMAND = [sys.executable, "-m", "montybox"]

# Most are textbook answers: Blitzstein and Hwang's chapter 2, and Rosenthal's Monty Fall and Monty Crawl.
KNOWN_ANSWERS = [
    ("simulate", "stick.exact", "1/3"),
    ("simulate", "switch.exact", "2/3"),
    ("simulate --doors 4 --open 1", "switch.exact", "3/8"),
    ("simulate --doors 7 --open 3", "switch.exact", "2/7"),
    ("simulate --doors 100", "switch.exact", "99/100"),
    ("simulate --host ignorant", "switch.exact", "1/2"),
    ("simulate --host lazy --pick 1", "by_opened.2.switch.exact", "1/2"),
    ("simulate --host lazy --pick 1", "by_opened.3.switch.exact", "1"),
    ("simulate --host LAZY", "switch.exact", "2/3"),
    ("simulate --host biased --bias 3/4 --pick 1", "by_opened.3.switch.exact", "4/7"),
    ("simulate --host biased --bias 3/4 --pick 1", "by_opened.2.switch.exact", "4/5"),
    (f"{UNEQUAL} --pick 3", "by_opened.2.stick.exact", "5/9"),
    (f"{UNEQUAL} --pick 1", "by_opened.2.stick.exact", "1/6"),
    (f"{UNEQUAL} --pick 3 --host ignorant", "by_opened.2.stick.exact", "5/7"),
    ("simulate --host devil", "switch.exact", "0"),
    ("simulate --host angel", "switch.exact", "1"),
    ("simulate --doors 4 --cars 2 --open 1", "switch.exact", "3/4"),
    ("simulate --doors 5 --cars 2 --open 1", "switch.exact", "8/15"),
    ("simulate --host early", "switch.exact", "1/2"),
    ("simulate --offer-if-wrong 1/2", "switch.exact", "1/2"),
    ("simulate --host classic,ignorant", "switch.exact", "3/5"),
    ("simulate --host classic,ignorant", "hosts.classic.exact", "3/5"),
    ("simulate --host mystery", "switch.exact", "7/11"),
    ("simulate --priors 35,55,5,5 --pick 1 --open 1 --switch-to likeliest", "switch.exact", "23/40"),
    ("simulate --doors 4 --open 1 --host lazy --switch-to likeliest", "switch.exact", "1/2"),
    ("simulate --doors 4 --progressive --plan stick,switch", "plans.stick,switch.exact", "3/4"),
    ("simulate --doors 4 --progressive --plan switch,stick", "plans.switch,stick.exact", "3/8"),
    ("simulate --doors 4 --progressive", "switch.exact", "5/8"),
    ("simulate --doors 5 --progressive", "switch.exact", "19/30"),
    ("bertrand GGG GGS GSS SSS --observed GG", "exact", "3/4"),
    ("bertrand", "exact", "2/3"),
    ("bertrand", "marginal", "1/2"),
    ("bertrand", "posteriors", ["2/3", "1/3", "0"]),
    ("bertrand --observed S", "exact", "2/3"),
    ("bertrand GG GG GS SS", "exact", "4/5"),
    ("bertrand --priors 1/2,1/4,1/4", "exact", "4/5"),
    ("bertrand GGG GGS GSS SSS", "exact", "2/3"),
    ("bertrand GG GSS", "exact", "3/4"),
    (GUESS, "hit_probability", "1/10"),
    (GUESS, "find_probability", "40951/100000"),
    (GUESS, "find_chance", 0.40951),
    ("guess --target 75 --min 1 --max 100 --attempts 50", "hit_probability", "1/100"),
]


@pytest.fixture
def said(run):
    """What a command prints, on one line with single spaces."""
    return lambda command, **options: " ".join(run(*command.split(), **options).output.split())


@pytest.mark.parametrize(("command", "key", "value"), KNOWN_ANSWERS)
def test_known_answers(run, command, key, value):
    assert reduce(dict.get, key.split("."), json.loads(run(*command.split(), "--json").stdout)) == value


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("simulate", "game trials void void_chance stick switch cases"),
        ("simulate --pick 1 --repeat 2", "game trials void void_chance stick switch cases by_opened repeat"),
        (
            "bertrand",
            "boxes coin exact priors likelihoods marginal posteriors trials observed matches interval",
        ),
        (
            f"{GUESS} --runs 9",
            "found found_at closest min_deviation average hit_probability find_probability find_chance "
            "attempts runs",
        ),
    ],
)
def test_json_keys(run, command, keys):
    assert set(json.loads(run(*command.split(), "--json").stdout)) == {
        *keys.split(),
        "seed",
        "stopped_early",
        "versions",
    }


def test_the_command_and_the_api_agree(run, capsys):
    result = montybox.simulate(500, host="ignorant", pick=2, repeat=3, seed=7)
    command = ["simulate", "--trials", 500, "--host", "ignorant", "--pick", 2, "--repeat", 3, "--seed", 7]
    assert json.loads(run(*command, "--json").stdout) == montybox.as_dict(result)
    montybox.show(result, explain=True)
    text = capsys.readouterr().out
    assert run(*command, "--explain").stdout == text
    assert f"Void: {result.void}, with an exact chance of 1/3" in text


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("simulate --seed 5 --explain", ["seed 5", "twice as often", "Switch wins: 1/3 + 1/3 = 2/3"]),
        ("simulate --host ignorant --explain", ["no difference", "(1/6 + 1/6) / (2/3) = 1/2"]),
        ("simulate --host devil --explain", ["switching never wins", "Car behind 2, no offer 1/3 void void"]),
        ("simulate --doors 7 --open 3 --explain", ["Switch wins: 6/7 x 1/3 = 2/7"]),
        ("simulate --host early --explain", ["Picked a car 1/2 wins loses"]),
        ("simulate --doors 1000 --open 1 --pick 1", ["Door 11", "... Door 996"]),
        ("simulate --trials 100 --repeat 30 --seed 1", ["30 runs of 100 rounds", "ahead in 30 runs"]),
        ("simulate --doors 1e6 --host ignorant --trials 1 --repeat 2 --seed 1", ["Nothing was counted"]),
        ("simulate --doors 1e6 --cars 1000 --host ignorant --explain --trials 9", ["almost 100%"]),
        (
            "bertrand --seed 5",
            ["seed 5", "2 out of 3 is 2/3", "(1/3) / (1/2) = 2/3", "Why not 1/2?", "Monty Hall"],
        ),
        ("bertrand --observed s", ["Seeing silver makes SS twice as likely"]),
        ("bertrand GG GSS", ["weighted", "2 x 1/4 + 1 x 1/6 = 2/3", "P(GG | gold) = 1/2 x 1 / (2/3) = 3/4"]),
        ("bertrand GGG GGS GSS SSS --observed gold,gold", ["6 ways to draw gold-gold", "6 out of 8 is 3/4"]),
        (
            "simulate --priors 35,55,5,5 --pick 1 --open 1",
            ["other closed doors at random", "The best strategy"],
        ),
        (
            "simulate --host mystery --explain",
            ["Once a switch has been offered", "devil: Picked a goat, no offer"],
        ),
        (
            "simulate --doors 5 --progressive --explain",
            ["Best of these plans: Switch only at the end, with 4/5"],
        ),
        ("simulate --doors 200 --open 3 --host lazy", ["at random", "too large to work that out"]),
        (f"{GUESS} --runs 100 --explain", ["When the first hit came", "9/100 (9.0%)", "1 - (9/10)^5"]),
        ("bertrand GG", ["Answer: 1 (100%)", "happens to give the right answer"]),
        (f"bertrand {'G' * 30}{'S' * 70} {'GS ' * 49}", ["30G+70S", "and so on"]),
        (f"{GUESS} --seed 5 --runs 100", ["Seed 5", "1/10 (10.0%)", "40951/100000", "Runs Found"]),
        ("guess --target -3 --min -3 --max -3 --attempts 30", ["Found, at attempt 1", "... 26 -3", "--csv"]),
        ("guess --target 1 --min 1 --max 2 --attempts 5000", ["almost 100%"]),
    ],
)
def test_what_is_printed(said, command, phrases):
    text = said(command)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate --trials 0", "--trials must be from 1 to"),
        ("simulate --trials -5", "--trials must be from 1 to"),
        ("simulate --trials 1e14", "10,000,000,000,000"),
        ("simulate --trials 1e13 --repeat 2", "--trials times --repeat"),
        ("simulate --repeat 1e6", "--repeat must be from 1 to 100,000"),
        ("simulate --repeat 1e5 --doors 1000 --open 1 --pick 1", "--repeat must be from 1 to"),
        ("simulate --doors 2", "--doors must be from 3"),
        ("simulate --cars 3", "--cars must be from 1 to 2"),
        ("simulate --open 2", "--open can be at most 1"),
        ("simulate --doors 5 --cars 3 --open 2", "--open can be at most 1"),
        ("simulate --pick 0", "--pick must be from 1 to 3"),
        ("simulate --pick 1 --open 1 --doors 1001", "at most 1,000"),
        ("simulate --host monty", "Choose from classic"),
        ("simulate --bias 1/2", "Add --host biased"),
        ("simulate --host biased --bias 75", "from 0 to 1"),
        ("simulate --host biased --doors 4", "--host biased has an agreed meaning only"),
        ("simulate --host early --pick 1", "--host early with --pick"),
        ("simulate --priors 0,2,0,3,0,5", "decimal commas"),
        ("simulate --priors 1,1", "each of the 3 doors"),
        ("simulate --priors 1,2,3,4 --cars 2", "--priors with several --cars"),
        ("simulate --priors 0,1,1 --pick 1 --host devil", "every round would be void"),
        ("simulate --seed -1", "--seed"),
        ("simulate --workers 0", "--workers"),
        ("simulate --trials 1e13 --plot picture.txt", "End its name with .png"),
        ("simulate --trials 1e13 --plot no/such/folder.png", "there is no folder"),
        ("bertrand --observed B", "No box holds a bronze coin"),
        ("bertrand red blue --observed red", "one letter for each coin"),
        ("bertrand --observed 2G", "the letters of 1 to 20 coins"),
        ("bertrand --observed GG", "box GG has no coin left"),
        ("bertrand GGG SSS --observed GS", "No box holds all"),
        ("simulate --host classic:0", "one weight above 0"),
        ("simulate --host classic:x", "--host takes numbers"),
        ("simulate --host classic:75%,lazy:1", "mixes percentages"),
        ("simulate --host classic,early --pick 1", "--host early with --pick"),
        ("simulate --host devil --offer-if-wrong 1/2", "cannot go with the devil host"),
        ("simulate --offer-if-right 0 --offer-if-wrong 0", "every round would be void"),
        ("simulate --offer-if-right 2", "--offer-if-right must be a chance"),
        ("simulate --switch-to best", "random or likeliest"),
        ("simulate --doors 1e6 --open 1 --host lazy --switch-to likeliest", "at most 100 --doors"),
        ("simulate --doors 40 --open 20 --host classic,lazy --switch-to likeliest", "50,000 cases"),
        ("simulate --doors 101 --progressive", "--doors must be from 3 to 100"),
        ("simulate --doors 5 --plan stick,switch", "needs 3 moves"),
        ("simulate --plan stick,jump", "--plan is a list of moves"),
        (
            "simulate --doors 5 --progressive --cars 2",
            "--progressive has no agreed meaning with several --cars",
        ),
        ("simulate --doors 5 --progressive --open 2", "with --open"),
        ("simulate --doors 5 --progressive --host devil", "with --host devil"),
        ("simulate --doors 5 --progressive --switch-to likeliest", "with --switch-to likeliest"),
        ("simulate --doors 5 --progressive --offer-if-wrong 1/2", "with --offer-if-right or"),
        ("bertrand GG G", "only one coin"),
        ("bertrand gold silver", "one letter for each coin"),
        ("bertrand GG 3G", "one letter for each coin"),
        ("bertrand --priors 1,1", "one weight for each box"),
        ("bertrand --priors 0,0,1", "has a prior of 0"),
        ("bertrand" + " GS" * 51, "from 1 to 50 boxes"),
        ("bertrand " + "G" * 1001, "at most 1,000 coins"),
        ("bertrand --plot same.png --tree same.png", "its own name"),
        ("guess --target 11 --min 1 --max 10 --attempts 5", "must be in the range"),
        ("guess --target 5 --min 10 --max 1 --attempts 5", "is below --min"),
        ("guess --target 5 --min 1 --max 10 --attempts 0", "--attempts must be from 1 to 100,000"),
        (f"{GUESS} --runs 0", "--runs"),
        (f"{GUESS} --csv no/such/folder.csv", "there is no folder"),
    ],
    ids=lambda text: text[:45],
)
def test_refusals_name_the_cause(said, command, cause):
    assert cause in said(command, exit_code=2)


def test_a_chance_too_long_for_text_still_gives_json(run):
    printed = run(
        "simulate", "--doors", "1e6", "--cars", 1000, "--open", 5000, "--host", "ignorant", "--json"
    )
    assert {case["probability"] for case in json.loads(printed.stdout)["cases"]} == {None}


def test_help_lists_every_host(run):
    listed = run("simulate", "--help").stdout.partition("Hosts:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == [*hosts.NAMES, "biased", "mystery"]


def test_the_csv_holds_every_attempt(run, tmp_path):
    path = tmp_path / "attempts.csv"
    printed = run(*GUESS.split(), "--attempts", 500, "--csv", path, "--json").stdout
    with path.open(newline="") as file:
        rows = [{name: float(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
    assert len(rows) == 500
    assert rows == json.loads(printed)["attempts"]


def test_a_narrow_terminal_cuts_no_number(said, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    result = montybox.simulate(1e7, seed=1)
    assert f"Switch Wins: {result.switch.wins:,} Share:" in said("simulate --trials 1e7 --seed 1")


def test_a_windows_code_page_loses_nothing():
    settings = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    text = subprocess.check_output([*COMMAND, "simulate", "--explain"], env=settings).decode("ascii")
    assert "2/3" in text
    assert "?" not in text


def test_ctrl_c_prints_the_result_so_far():
    command = [*COMMAND, "simulate", "--trials", "1e13", "--json", "--workers", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().startswith("Played")
            process.send_signal(signal.SIGINT)
            printed, message = process.communicate(timeout=60)
        finally:
            process.kill()
    result = json.loads(printed)
    assert (process.returncode, result["stopped_early"]) == (1, True)
    assert 0 < result["trials"] == result["stick"]["wins"] + result["switch"]["wins"] < 10**13
    assert "Stopped early" in message
