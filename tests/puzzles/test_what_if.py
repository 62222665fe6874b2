"""Mixes, offers, hosts of one's own, careful switchers, stages and several coins, against brute force."""

import json
import re
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import montybox
from montybox import languages
from montybox.puzzles.monty import solved
from montybox.puzzles.monty.exact import add_up
from montybox.views.html import render_blocks
from montybox.views.style import render_figure
from montybox_fw.games import hosts
from tests.puzzles import brute_force
from tests.puzzles.brute_force import plausible
from tests.rig.paths import FIXTURES

TRIALS = 60_000
chances = st.fractions(0, 1, max_denominator=5)


def weights(size):
    return st.lists(st.integers(0, 4), min_size=size, max_size=size).filter(any)


@st.composite
def games(draw):
    doors = draw(st.integers(3, 5))
    cars = draw(st.just(1) | st.integers(1, doors - 2))
    game = {"doors": doors, "cars": cars, "open": draw(st.integers(1, doors - cars - 1))}
    names = [*hosts.NAMES, *["biased"] * (doors == 3)]
    cast = draw(st.dictionaries(st.sampled_from(names), st.integers(1, 3), min_size=1, max_size=3))
    if cars == 1 and draw(st.booleans()):
        liking = draw(st.lists(st.integers(1, 3), min_size=doors, max_size=doors))
        shows_car = draw(st.integers(0, 1))

        def own(car, pick):
            return [
                0 if door == pick else liking[(door + pick) % doors] * (shows_car or door != car)
                for door in range(1, doors + 1)
            ]

        cast = {own: 1, **(cast if draw(st.booleans()) else {})}
    if cars == 1 and draw(st.booleans()):
        game["priors"] = draw(weights(doors))
    if "early" not in cast:
        game["pick"] = draw(st.none() | st.integers(1, doors))
    offers = (
        (1, 1) if cast.keys() & {"devil", "angel"} else draw(st.just((1, 1)) | st.tuples(chances, chances))
    )
    return cast, offers, draw(st.booleans()), game


def check(cast, offers, likeliest, game):
    truth = brute_force.any_game(cast, offers, likeliest, **game)
    options = {"host": cast, "switch_to": "likeliest" if likeliest else "random", **game}
    if offers != (1, 1):
        options |= {"offer_if_right": offers[0], "offer_if_wrong": offers[1]}
    if not truth:
        with pytest.raises(montybox.InputError, match="every round would be void"):
            montybox.simulate(**options)
        return
    offered, by_host, stick, switch, best = truth
    result = montybox.simulate(TRIALS, seed=1, **options)
    assert (1 - result.void_chance, result.stick.exact, result.switch.exact) == (offered, stick, switch)
    assert (
        result.best_is_unknown
        or best == (result.best.exact if result.best else max(stick, switch))
        or result.game.doors_are_alike
    )
    assert plausible(result.stick.played, TRIALS, offered)
    scores = [result.stick, result.switch, *(host.given_offer for host in result.hosts.values())]
    scores += [score for door in result.by_opened.values() for score in (door.stick, door.switch)]
    assert all(plausible(score.wins, score.played, score.exact) for score in scores)
    assert all(host.given_offer.exact == by_host[name] / offered for name, host in result.hosts.items())
    assert sum(case.chance for case in result.cases) == 1
    assert (add_up(result.cases).stick, add_up(result.cases).switch) == (stick, switch)
    montybox.show(result, explain=True)
    json.dumps(montybox.as_dict(result))


@settings(max_examples=200)
@given(games())
def test_any_host_and_player_match_brute_force(case):
    check(*case)


@settings(max_examples=40)
@given(games())
def test_a_mix_too_large_to_list_is_played_alike(case):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solved, "QUICK_CASES", 0)
        check(*case)


@settings(max_examples=60)
@given(
    st.data(),
    st.integers(3, 6),
    st.dictionaries(st.sampled_from(["classic", "lazy", "ignorant"]), st.integers(1, 3), min_size=1),
)
def test_any_plan_matches_brute_force(data, doors, cast):
    plan = data.draw(st.lists(st.sampled_from(["stick", "switch"]), min_size=doors - 2, max_size=doors - 2))
    game = {
        "priors": data.draw(st.none() | weights(doors)),
        "pick": data.draw(st.none() | st.integers(1, doors)),
    }
    assume(doors < 6 or (game["pick"] and len(cast) == 1))
    result = montybox.simulate(TRIALS, doors=doors, plan=[plan], host=cast, seed=1, **game)
    for moves, score in (
        (plan, result.plans[",".join(plan)]),
        (["stick"] * len(plan), result.stick),
        (["switch"] * len(plan), result.switch),
    ):
        reached, wins = brute_force.progressive(doors, moves, cast, **game)
        assert score.exact == wins
        assert plausible(score.played, TRIALS, reached)
        assert plausible(score.wins, score.played, wins)
    assert all(
        plausible(host.given_offer.wins, host.given_offer.played, host.given_offer.exact)
        for host in result.hosts.values()
    )


@settings(max_examples=100)
@given(
    st.lists(st.text("GSB", min_size=2, max_size=5), min_size=1, max_size=4),
    st.text("GS", min_size=2, max_size=3),
    st.data(),
)
def test_several_coins_match_brute_force(boxes, observed, data):
    priors = data.draw(weights(len(boxes)))
    truth = brute_force.coins_in_turn(boxes, priors, observed)
    if not truth:
        with pytest.raises(montybox.InputError):
            montybox.bertrand(boxes, priors=priors, observed=observed)
        return
    result = montybox.bertrand(boxes, priors=priors, observed=observed, trials=TRIALS, seed=1)
    working = result.working
    assert (result.marginal, result.exact, working.by_counting, working.by_conditioning) == (
        *truth,
        truth[1],
        truth[1],
    )
    assert plausible(result.score.played, TRIALS, truth[0])
    assert plausible(result.score.wins, result.score.played, truth[1])
    montybox.show(result)


@pytest.mark.parametrize(("numbers", "attempts"), [(1, 3), (2, 5), (10, 5), (10, 21), (3, 500), (1000, 900)])
def test_first_hits_follow_the_exact_distribution(numbers, attempts):
    result = montybox.guess(target=1, min=1, max=numbers, attempts=attempts, runs=20_000, seed=1)
    miss, hits = 1 - 1 / numbers, result.first_hits
    assert [attempt for hit in hits for attempt in range(hit.first, hit.last + 1)] == list(
        range(1, attempts + 1)
    )
    assert sum(hit.runs for hit in hits) == result.runs.wins
    for hit in hits:
        assert hit.chance == pytest.approx(
            sum(miss ** (k - 1) / numbers for k in range(hit.first, hit.last + 1))
        )
        assert plausible(hit.runs, 20_000, hit.chance)


@pytest.mark.parametrize(
    ("host", "words"),
    [
        (lambda car, pick: [1, 1, 1], "may open the player's own door"),
        (lambda car, pick: [0, 0, 0], "no door left to open"),
        (lambda car, pick: [1, 1], "must give 3 weights"),
        (lambda car, pick: None, "must give 3 weights"),
        (lambda car, pick: {0: 1}, "Doors count from 1"),
        (lambda car, pick: {pick % 3 + 1: -1}, "from 0 up"),
        (lambda car, pick: {pick % 3 + 1: float("nan")}, "from 0 up"),
        (lambda car, pick: 1 / 0, "division by zero"),
    ],
)
def test_a_host_who_breaks_the_rules_is_told_where_and_how(host, words):
    with pytest.raises(montybox.InputError, match=f"car behind door 1 and door 1 picked.*{words}"):
        montybox.simulate(host=host)


@pytest.mark.parametrize("host", hosts.HOSTS, ids=hosts.NAMES)
def test_the_formulas_agree_with_each_hosts_declaration(host):
    """Wrapped, his weights are known to no formula and no tuned simulator."""
    offers = (host.offers_if_right, host.offers_if_wrong, host.goes_first)
    declared = montybox.Host("copy", "", "", lambda *situation: host.weights(*situation), *offers)
    for game in ({}, {"doors": 6, "cars": 2, "open": 2}):
        one, other = (montybox.simulate(1, host=each, **game) for each in (host.name, declared))
        assert (one.void_chance, one.stick.exact, one.switch.exact) == (
            other.void_chance,
            other.stick.exact,
            other.switch.exact,
        )


@pytest.mark.parametrize(
    "text",
    [
        "classic:3,ignorant:1",
        " Classic = 75% ; ignorant = 25%",
        "classic:0,75 ignorant:0,25",
        "classic:2,ignorant,classic",
    ],
)
def test_a_mix_may_be_typed_loosely(text):
    assert montybox.simulate(1, host=text).hosts["classic"].prior == Fraction(3, 4)


def test_the_table_of_a_mix_translates_the_hosts_names():
    result = montybox.simulate(host="lazy,ignorant")
    with languages.speaking(languages.named("es")):
        page = render_blocks(result.page_blocks(explain=False))
    assert ">perezoso<" in page
    assert "lazy" not in page


def test_the_best_strategy_has_the_chance_that_the_manual_lists():
    assert montybox.simulate(priors="2,1,1,0", pick=4, open=1).best.chance == Fraction(5, 8)


@pytest.mark.parametrize(
    "game",
    [
        {"host": "mystery"},
        {"host": lambda car, pick: {pick % 3 + 1: 1}},
        {"doors": 500, "open": 2, "host": "classic,ignorant"},
        {"doors": 6, "progressive": True},
    ],
)
def test_one_seed_gives_one_result_on_any_workers(game):
    alone = montybox.simulate(4_500_000, seed=3, workers=1, **game)
    with ProcessPoolExecutor(2) as pool:
        assert montybox.simulate(4_500_000, seed=3, executor=pool, workers=2, **game) == alone


def test_seeds_keep_the_counts_of_the_first_release(run):
    """The fixture was written by release 0b59f5f, and is never written again."""
    for command, released in json.loads((FIXTURES / "seeds-0b59f5f.json").read_text()).items():
        printed = run(*command.split(), "--json").stdout
        assert_holds(json.loads(printed), released)


def assert_holds(now, released):
    if isinstance(released, dict):
        for key in released:
            assert_holds(now[key], released[key])
    elif isinstance(released, list):
        for each in zip(now, released, strict=True):
            assert_holds(*each)
    else:
        assert now == (pytest.approx(released) if isinstance(released, float) else released)


@pytest.mark.parametrize(
    "make",
    [
        lambda: montybox.simulate(doors=8, progressive=True, host="classic,ignorant"),
        lambda: montybox.simulate(priors="35,55,5,5", pick=1, open=1),
        lambda: montybox.bertrand("GGG GGS GSS", observed="GS"),
        lambda: montybox.guess(target=1, min=1, max=500, attempts=2000, runs=50),
    ],
)
def test_each_new_question_has_a_picture_and_shows_in_a_notebook(make):
    result = make()
    assert render_figure(montybox.plot(result), "png").startswith(b"\x89PNG")
    assert "<table>" in result._repr_html_()


def test_the_spread_of_many_runs_is_that_of_the_plan_asked_for(run):
    result = montybox.simulate(100, doors=4, plan="stick,switch", repeat=30, seed=1)
    (spread,) = result.repeats.plans.values()
    assert {score.exact for score in spread.scores} == {Fraction(3, 4)}
    assert spread.scores[0].wins == result.plans["stick,switch"].wins
    assert [text.get_text() for text in montybox.plot(result).legends[0].get_texts()] == [
        "Switch only at the end",
        "Exact: 3/4 (75.0%)",
    ]
    printed = run("simulate", "--doors", 4, "--plan", "stick,switch", "--trials", 100, "--repeat", 30).stdout
    assert (printed.count("Switch only at the end  "), "came out ahead" in printed) == (2, False)


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["simulate", "--priors", "50%,30%,30%"], "110%"),
        (["simulate", "--priors", "0.333,0.333,0.333"], "99.9%"),
        (["simulate", "--host", "classic:50%,lazy:30%"], "80%"),
        (["bertrand", "--priors", "1/2,1/4,1/2"], "125%"),
        (["simulate", "--priors", "2,1,1"], ""),
        (["bertrand", "--priors", "50%,25%,25%"], ""),
    ],
)
def test_chances_that_do_not_add_up_are_said_to_be_scaled(run, arguments, total):
    said = re.findall(r"add up to (\S+),", run(*arguments, "--trials", 10).stdout)
    assert said == ([total] if total else [])


def test_a_host_who_offers_two_times_in_two_has_no_rule_of_his_own_for_offers():
    host = montybox.Host("sure", "", "", hosts.any_goat, (2, 2), (2, 2))
    assert montybox.simulate(10, host=host, offer_if_wrong="1/2").switch.exact == Fraction(1, 2)
