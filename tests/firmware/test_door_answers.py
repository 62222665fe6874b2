"""The two closed doors' own buttons answer the offer."""

import pytest

from tests.rig.boxes import configure
from tests.rig.player import STICK, SWITCH, finish_round, open_doors, reach_offer, wait_for


def test_the_picked_door_sticks_and_the_other_closed_door_switches(pico):
    for choice in ("stick", "switch"):
        opened = reach_offer(pico, 1)
        pico.press(opened)
        pico.run(700)
        assert pico.screen()[0] == "Stick with 1 or"
        pico.press(1 if choice == "stick" else 5 - opened)
        finish_round(pico)
    assert [played.choice for played in pico.image.rounds()] == ["stick", "switch"]


def held_and_then_bouncing(pico):
    pico.hold(1)
    pico.run(1500)
    for _ in range(4):
        pico.hold()
        pico.run(60)
        pico.press(1, ms=40)


def hammered(pico):
    for _ in range(6):
        pico.press(1)
        pico.run(250)


@pytest.mark.parametrize("pick", [held_and_then_bouncing, hammered])
def test_a_pick_that_goes_on_is_no_answer(pico, pick):
    pick(pico)
    pico.run(500)
    assert (pico.screen()[0], pico.image.rounds()) == ("Stick with 1 or", [])
    pico.press(SWITCH)
    finish_round(pico)


def test_a_double_tap_is_no_answer_when_the_offer_comes_at_once(unplugged):
    configure(unplugged, "host=early")
    pico = unplugged.plug_in().wait_until_ready()
    pick = 2 if reach_offer(pico, 1) == 3 else 3
    pico.press(pick)
    pico.press(pick)
    pico.run(700)
    assert (pico.screen()[0], pico.image.rounds()) == (f"Stick with {pick} or", [])
    pico.press(pick)
    assert pico.image.rounds()[0].choice == "stick"


def test_bertrands_bet_is_not_about_doors(unplugged):
    configure(unplugged, "game=bertrand")
    pico = unplugged.plug_in().wait_until_ready()
    pico.press(1)
    wait_for(pico, lambda: "Stick=Same" in pico.screen())
    for door in (1, 2, 3):
        pico.press(door)
    assert (open_doors(pico), pico.image.rounds()) == ({}, [])
    pico.press(STICK)
    assert len(pico.image.rounds()) == 1
