from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from montybox_fw.engine.menu import MODE_LAMPS
from montybox_fw.games import MODES, hosts, rules
from montybox_fw.games.bertrand import prizes_behind
from montybox_fw.games.mystery import SUSPECTS, host_behind, is_mystery, new_mystery
from tests.rig.rules import bertrand_won, host_opens

# As release 0b59f5f decoded them.
PINNED = {
    "m0000": "lazy",
    "m0001": "ignorant",
    "m0002": "lazy",
    "m0003": "ignorant",
    "m0004": "lazy",
    "m0005": "angel",
    "m0006": "classic",
    "m0007": "classic",
    "m3fa2": "lazy",
    "mbeef": "angel",
    "mc0de": "classic",
    "mffff": "classic",
    "m1234": "classic",
    "m8a8a": "classic",
}
DRAWS = list(product(rules.DOORS, rules.DOORS, (0, 1)))


def offered_rounds(host):
    """Every equally likely draw that ends in a choice, as car, pick and opened door."""
    for car, pick, coin in DRAWS:
        opened = host_opens(host, car, pick, coin)
        if rules.offers_choice(car, opened) and opened != pick:
            yield car, pick, opened


@pytest.mark.parametrize(
    ("host", "offers", "switch_wins"),
    [
        ("classic", 18, Fraction(2, 3)),
        ("lazy", 18, Fraction(2, 3)),
        ("ignorant", 12, Fraction(1, 2)),
        ("devil", 6, 0),
        ("angel", 12, 1),
        ("early", 12, Fraction(1, 2)),
    ],
)
def test_each_host_gives_the_published_odds(host, offers, switch_wins):
    rounds = list(offered_rounds(host))
    wins = sum(rules.final_door(pick, opened, "switch") == car for car, pick, opened in rounds)
    assert (len(rounds), Fraction(wins, len(rounds))) == (offers, switch_wins)


@pytest.mark.parametrize("host", SUSPECTS)
def test_the_host_never_opens_the_pick_and_a_switch_never_lands_on_his_door(host):
    for car, pick, coin in DRAWS:
        opened = host_opens(host, car, pick, coin)
        assert opened != pick
        assert opened != car or host == "ignorant"
        if opened:
            assert {pick, opened, rules.final_door(pick, opened, "switch")} == {1, 2, 3}


def test_a_forced_path_weighs_twice_a_free_one():
    weights = Counter(offered_rounds("classic"))
    assert len(weights) == 12
    assert all(weight == (1 if car == pick else 2) for (car, pick, _), weight in weights.items())


def test_the_lazy_host_takes_the_lower_door():
    assert {host_opens("lazy", 2, 2, coin) for coin in (0, 1)} == {1}


def test_in_bertrands_box_sticking_wins_two_thirds_whatever_was_shown():
    wins = {"car": [], "goat": []}
    for car, mixed, (pick, coin) in product(rules.DOORS, rules.DOORS, product(rules.DOORS, (0, 1))):
        if car != mixed:
            first, second = prizes_behind(pick, car, mixed, coin)
            assert bertrand_won(pick, mixed, "stick") == (first == second)
            assert bertrand_won(pick, mixed, "switch") == (first != second)
            wins[first].append(first == second)
    assert [(sum(each), len(each)) for each in wins.values()] == [(12, 18), (12, 18)]


@pytest.mark.parametrize("limit", [2, 3, 5])
def test_draws_are_exactly_even_over_every_byte(limit):
    every_byte = iter(range(255, -1, -1))
    counts = Counter(rules.draw_below(limit, lambda: next(every_byte)) for _ in range(256 - 256 % limit))
    assert counts == dict.fromkeys(range(limit), 256 // limit)


@pytest.mark.parametrize(("byte", "host"), list(enumerate(SUSPECTS)))
def test_a_mystery_hides_the_host_that_was_drawn(byte, host):
    draws = iter([byte, *range(256)])
    mystery = new_mystery(lambda: next(draws))
    assert is_mystery(mystery)
    assert host_behind(mystery) == host


def test_stored_mystery_ids_keep_their_hosts_for_ever():
    assert SUSPECTS == ("classic", "lazy", "ignorant", "devil", "angel")
    assert {mystery: host_behind(mystery) for mystery in PINNED} == PINNED


def test_every_place_in_the_menu_has_lamps_of_its_own():
    assert len(set(map(frozenset, MODE_LAMPS))) == len(MODE_LAMPS) > 2 * len(MODES)


@pytest.mark.parametrize("host", hosts.HOSTS, ids=hosts.NAMES)
def test_the_box_can_play_and_name_every_declared_host(host):
    die = hosts.Die(host)
    assert host.goes_first or all(
        die.opens(car, pick, throw) != pick
        for car, pick in product(rules.DOORS, repeat=2)
        for throw in range(die.sides)
    )
    assert (len("1 " + host.title) <= 16, host.name.isalpha(), is_mystery(host.name)) == (True, True, False)
