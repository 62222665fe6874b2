from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import montybox
from montybox.puzzles.monty.exact import add_up
from tests.puzzles import brute_force
from tests.puzzles.brute_force import plausible

HOSTS = ("classic", "lazy", "biased", "ignorant", "devil", "angel", "early")


@st.composite
def small_games(draw):
    host = draw(st.sampled_from(HOSTS))
    game = {"host": host, "doors": 3, "cars": 1, "open": 1}
    if host == "biased":
        game["bias"] = draw(st.fractions(0, 1, max_denominator=20))
    else:
        doors = game["doors"] = draw(st.integers(3, 6))
        cars = game["cars"] = draw(st.just(1) | st.integers(1, doors - 2))
        most = min(doors - 2, doors - cars - (host in ("classic", "lazy", "angel")))
        game["open"] = draw(st.just(1) | st.integers(0, most))
    if game["cars"] == 1 and draw(st.booleans()):
        size = game["doors"]
        game["priors"] = draw(st.lists(st.integers(0, 4), min_size=size, max_size=size).filter(any))
    if host != "early":
        game["pick"] = draw(st.none() | st.integers(1, game["doors"]))
    return game


def check_against_brute_force(game, trials=50_000):
    truth = brute_force.monty(**game)
    if not truth:
        with pytest.raises(montybox.InputError, match="every round would be void"):
            montybox.simulate(**game)
        return
    result = montybox.simulate(trials, seed=1, **game)
    found = {"all": result, **result.by_opened}
    assert found.keys() == truth.keys()
    for key, (chance, stick, switch) in truth.items():
        scores = found[key]
        assert (scores.stick.exact, scores.switch.exact) == (stick, switch)
        assert plausible(scores.stick.played, trials, chance)
        assert plausible(scores.stick.wins, scores.stick.played, stick)
        assert plausible(scores.switch.wins, scores.switch.played, switch)
    assert result.void_chance == 1 - truth["all"][0]
    assert result.void + result.stick.played == trials
    assert (
        not result.by_opened or sum(s.stick.played for s in result.by_opened.values()) == result.stick.played
    )
    explained = add_up(result.cases)
    assert (explained.offered, explained.stick, explained.switch) == truth["all"]
    assert sum(case.chance for case in result.cases) == 1


@settings(max_examples=250)
@given(small_games())
@example({"host": "devil", "doors": 3, "cars": 1, "open": 1, "priors": [0, 1, 1], "pick": 1})
@example({"host": "lazy", "doors": 6, "cars": 4, "open": 1, "pick": 2})
@example({"host": "classic", "doors": 3, "cars": 2, "open": 0, "pick": 2})
def test_exact_answers_and_simulations_match_brute_force(game):
    check_against_brute_force(game)


@pytest.mark.parametrize("host", [host for host in HOSTS if host not in ("biased", "early")])
@pytest.mark.parametrize(
    "shape",
    [
        {"doors": 3, "cars": 1},
        {"doors": 4, "cars": 1, "priors": [1, 2, 3, 4]},
        {"doors": 3, "cars": 2},
        {"doors": 6, "cars": 3},
    ],
)
def test_each_hosts_results_by_opened_door(host, shape):
    count = int(shape["doors"] - shape["cars"] > 1 or host in ("ignorant", "devil"))
    check_against_brute_force({"host": host, "open": count, "pick": 2, **shape}, trials=400_000)


def test_the_classic_paths_are_not_weighted_equally():
    paths = {(case.car, case.opened): str(case.chance) for case in montybox.simulate(1).cases}
    assert paths == {(1, 2): "1/6", (1, 3): "1/6", (2, 3): "1/3", (3, 2): "1/3"}


def test_a_million_doors():
    result = montybox.simulate(3_000_000, doors=10**6, seed=1)
    assert result.switch.exact == Fraction(999_999, 10**6)
    assert result.stick.wins + result.switch.wins == 3_000_000
    assert plausible(result.stick.wins, 3_000_000, 1e-6)


def test_void_rounds_can_be_all_there_is():
    result = montybox.simulate(5, host="ignorant", doors=10**6, seed=1)
    assert (result.void, result.stick.rate, result.stick.interval) == (5, None, None)


def test_repeats_are_the_successive_stretches_of_one_long_run():
    result = montybox.simulate(100, repeat=30, host="ignorant", seed=3)
    alone, long = (montybox.simulate(trials, host="ignorant", seed=3) for trials in (100, 3000))
    assert (result.trials, result.stick, result.switch) == (100, alone.stick, alone.switch)
    repeats = result.repeats
    assert sum(score.wins for score in repeats.switch.scores) == long.switch.wins
    assert sum(score.played for score in repeats.stick.scores) == long.stick.played
    rates = sorted(score.rate for score in repeats.stick.scores)
    assert (repeats.stick.lowest, repeats.stick.highest) == (rates[0], rates[-1])
    assert (repeats.stick_ahead, repeats.level) == (sum(r > 0.5 for r in rates), rates.count(0.5))
    assert repeats.stick_ahead + repeats.level + repeats.switch_ahead == repeats.runs == 30


@pytest.mark.parametrize("game", [{}, {"doors": 4, "open": 1, "pick": 1}])
def test_runs_spread_as_independent_rounds_would(game):
    spread = montybox.simulate(200, repeat=20_000, seed=1, **game).repeats.switch
    chance = float(spread.scores[0].exact)
    variance = sum((score.wins - 200 * chance) ** 2 for score in spread.scores) / 20_000
    assert variance == pytest.approx(200 * chance * (1 - chance), rel=0.04)
    assert 0.935 < spread.covering_exact / 20_000 < 0.965
