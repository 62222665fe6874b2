"""Two rounds that a player cannot yet tell apart must look, sound and time the same, on real MicroPython."""

import json
from collections import defaultdict
from contextlib import closing
from itertools import product

import pytest

from montybox.device.pico import Pico
from montybox_fw.games import rules
from montybox_fw.games.bertrand import prizes_behind
from montybox_fw.games.mystery import host_behind
from tests.rig.boxes import configure
from tests.rig.player import STICK
from tests.rig.rules import host_opens

MYSTERIES = {host_behind(f"m{number:04x}"): f"m{number:04x}" for number in range(40)}


def trace_until_the_choice(pico, image, draws, presses):
    """Each change of a pin and each write to the strip or the flash, with its time; the pixels; the feed."""
    pico.unplug()
    pico.image.path.write_bytes(image)
    pico.state["journals"] = True
    pico.plug_in().wait_until_ready()
    pico.events.clear()
    pico.send(draws=list(draws))
    feed = []
    with closing(Pico(pico.port)) as link:
        for press in presses:
            pico.press(press)
            pico.run(2500)
        events = [(event, facts | {"flash_reads": 0}) for event, facts in pico.events]
        while not feed:
            feed = link.poll_status()
    return json.dumps([events, feed | {"log": ""}], sort_keys=True)


def traces_by_what_was_shown(pico, draws_and_sights):
    image, traces = pico.image.path.read_bytes(), defaultdict(list)
    for draws, presses, sight in draws_and_sights:
        traces[sight].append(trace_until_the_choice(pico, image, draws, presses))
    assert max(map(len, traces.values())) > 1
    return {sight: set(each) for sight, each in traces.items()}


def assert_no_leak(traces):
    assert all(len(each) == 1 for each in traces.values()), "the car's place shows"
    assert len(set.union(*traces.values())) == len(traces), "the trace misses what a player sees"


def monty_cases(host, pick):
    for car, coin in product(rules.DOORS, (0, 1)):
        opened = host_opens(host, car, pick, coin)
        if rules.offers_choice(car, opened) and opened != pick:
            yield (car - 1, coin), [1, pick] if host == "early" else [pick], opened


@pytest.mark.parametrize(
    ("host", "pick"), [("classic", 1), ("classic", 2), ("lazy", 3), ("ignorant", 2), ("early", 1)]
)
def test_the_hosts_give_nothing_away(unplugged, host, pick):
    configure(unplugged, f"host={host}")
    assert_no_leak(traces_by_what_was_shown(unplugged, monty_cases(host, pick)))


def test_lamps_and_a_display_that_tell_the_prizes_give_nothing_away(unplugged):
    configure(unplugged, "doors=hinged", "car_name=Bacon", "goat_name=Broccoli")
    assert_no_leak(traces_by_what_was_shown(unplugged, monty_cases("classic", 1)))


def test_the_choice_lamps_and_the_strip_give_nothing_away(unplugged):
    configure(unplugged, "choice_lamps=13,14", "strip=15,30")
    traces = traces_by_what_was_shown(unplugged, monty_cases("classic", 1))
    assert_no_leak(traces)
    for (trace,) in traces.values():
        events, _feed = json.loads(trace)
        assert any(event == "pixels" and facts["levels"][13] for event, facts in events)


def test_an_exhibit_gives_nothing_away_even_when_its_explanation_is_cut_short(unplugged):
    configure(unplugged, "exhibit=on")
    cases = [
        (draws, [STICK, STICK, STICK, *presses], opened)
        for draws, presses, opened in monty_cases("classic", 2)
    ]
    assert_no_leak(traces_by_what_was_shown(unplugged, cases))


def test_bertrands_box_gives_nothing_away(unplugged):
    configure(unplugged, "game=bertrand")
    cases = [
        ((car - 1, coin, other), [2], prizes_behind(2, car, rules.other_doors(car)[other], coin)[0])
        for car, coin, other in product(rules.DOORS, (0, 1), (0, 1))
    ]
    assert_no_leak(traces_by_what_was_shown(unplugged, cases))


def test_mystery_hosts_who_open_the_same_door_do_it_the_same_way(unplugged):
    pins_seen = set()
    for host, car in (("classic", 1), ("lazy", 3), ("ignorant", 3), ("devil", 1), ("angel", 3)):
        unplugged.unplug()
        unplugged.image.replace(
            "settings.json", b'{"version":1,"host":"mystery","mystery":"%s"}' % MYSTERIES[host].encode()
        )
        trace = trace_until_the_choice(unplugged, unplugged.image.path.read_bytes(), (car - 1, 0), [1])
        assert host not in trace
        pins_seen.add(json.dumps([facts for event, facts in json.loads(trace)[0] if event != "done"]))
    assert len(pins_seen) == 1


def test_the_score_waits_for_the_door(unplugged):
    configure(unplugged, "strip=15,30")
    pico = unplugged.plug_in().wait_until_ready()
    pico.send(draws=[0, 0])  # The car is behind door 1.
    pico.press(1)
    pico.run(1500)
    pico.press(STICK)
    pico.run(150)
    assert "moving" in pico.doors()
    assert (pico.tally(), "would" in "".join(pico.screen())) == (["0/0", "0/0"], False)
    assert not any(pico.circuit.strip)
    pico.run(600)
    assert any(pico.circuit.strip)
    pico.run(4000)
    assert pico.tally() == ["1/1", "0/0"]
