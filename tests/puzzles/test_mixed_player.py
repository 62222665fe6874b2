import json
from dataclasses import replace
from fractions import Fraction

import pytest

import montybox
from tests.puzzles.brute_force import plausible

# One for each simulator, with and without scored doors.
GAMES = [
    {},
    {"host": "ignorant", "pick": 2},
    {"doors": 7, "open": 3},
    {"doors": 5, "cars": 2, "open": 1, "pick": 1},
    {"host": "mystery", "pick": 1},
    {"host": "classic:3,ignorant:1", "doors": 200, "open": 50},
    {"priors": "35,55,5,5", "pick": 1, "open": 1, "switch_to": "likeliest"},
]


def test_tossing_a_coin_wins_half_of_the_time(run):
    shown = json.loads(run("simulate", "--switch-chance", "50%", "--json").stdout)
    assert (shown["mixed"]["exact"], shown["mixed"]["played"]) == ("1/2", 10_000)
    assert shown["game"]["switch_chance"] == "1/2"
    assert "mixed" not in json.loads(run("simulate", "--json").stdout)
    working = run("simulate", "--switch-chance", "1/4", "--explain").stdout
    assert "3/4 x 1/3 + 1/4 x 2/3 = 5/12" in working


@pytest.mark.parametrize("game", GAMES)
def test_he_wins_as_often_as_he_should_and_changes_nobody_elses_rounds(game):
    result = montybox.simulate(200_000, switch_chance=0.3, seed=1, **game)
    without = montybox.simulate(200_000, seed=1, **game)
    assert (
        result.mixed.exact == Fraction(7, 10) * without.stick.exact + Fraction(3, 10) * without.switch.exact
    )
    assert result.mixed.played == without.stick.played
    assert plausible(result.mixed.wins, result.mixed.played, result.mixed.exact)
    assert replace(result, game=without.game, mixed=None) == without


@pytest.mark.parametrize("game", GAMES)
def test_never_is_sticking_and_always_is_switching(game):
    never, always = (montybox.simulate(switch_chance=chance, seed=2, **game) for chance in (0, 1))
    assert (never.mixed, always.mixed) == (never.stick, always.switch)


def test_he_is_in_the_spread_of_runs_and_in_both_plots(run, tmp_path):
    result = montybox.simulate(100, repeat=70, switch_chance="1/2", seed=1)
    assert result.repeats.stick.median < result.repeats.mixed.median < result.repeats.switch.median
    for more in ([], ["--repeat", 30], ["--repeat", 70]):
        shown = run("simulate", "--switch-chance", "1/2", "--plot", tmp_path / "a.svg", *more).stdout
        assert shown.count("Sometimes switch") == (2 if more else 1)
        assert "Sometimes switch" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("flags", ["--switch-chance 1.5", "--switch-chance 1/2 --doors 4 --progressive"])
def test_what_has_no_meaning_is_refused_by_name(run, flags):
    assert "--switch-chance" in run("simulate", *flags.split(), exit_code=2).stderr
