"""`exhibit=on`: a box that nobody looks after."""

import json

import pytest

from montybox_fw.engine.course import Course
from montybox_fw.engine.exhibit import MOST_INVITATIONS_A_DAY, Exhibit
from montybox_fw.games import phases
from tests.rig.boxes import configure
from tests.rig.player import CLOSED, STICK, SWITCH, finish_round, open_doors, play_round, wait_for

DAY_S = 86_400


@pytest.fixture
def exhibit(unplugged):
    configure(unplugged, "exhibit=on", "wait=15min")
    unplugged.state["shortest_sleep_ms"] = 20
    return unplugged


def test_it_invites_and_a_door_takes_over_at_once_with_the_envelopes_first_car(exhibit, run, tmp_path):
    device = ("--device", exhibit.plug_in().port)
    cars = json.loads(run("envelope", tmp_path / "sheet.html", "--rounds", "6", "--json", *device).stdout)[
        "cars"
    ]
    exhibit.wait_until_ready()
    files = exhibit.image.everything()
    wait_for(exhibit, lambda: len(open_doors(exhibit)) == 3, within_ms=300_000, step_ms=2000)
    assert "Can you win it?" in exhibit.screen()
    exhibit.press(SWITCH)
    wait_for(exhibit, lambda: "Stick wins" in exhibit.screen() and len(open_doors(exhibit)) == 3, 15_000, 500)
    assert exhibit.image.everything() == files

    exhibit.press(3)
    assert exhibit.lamps() == [False, False, True]
    wait_for(exhibit, lambda: exhibit.doors() == CLOSED)
    wait_for(exhibit, lambda: "Stick with 3 or" in exhibit.screen())
    exhibit.run(500)
    assert (list(open_doors(exhibit).values()), "Envelope 1/6" in exhibit.screen()) == (["goat"], True)
    exhibit.press(STICK)
    assert finish_round(exhibit) == cars[0]
    assert [(played.car, played.pick) for played in exhibit.image.rounds()] == [(cars[0], 3)]


def test_a_box_that_tells_its_prizes_says_nothing_of_a_shows_car_once_a_round_has_begun(exhibit):
    configure(exhibit, "doors=hinged")
    exhibit.plug_in().wait_until_ready().press(STICK)
    wait_for(exhibit, lambda: "3: car" in exhibit.screen(), 40_000, 200)
    exhibit.run(1200)
    exhibit.press(1)
    wait_for(exhibit, lambda: "You picked 1" in exhibit.screen())
    exhibit.run(300)  # for the rest of the display
    for _ in range(8):
        exhibit.run(100)
        assert ("3: car" in exhibit.screen(), exhibit.lamps()) == (False, [True, False, False])


def test_a_deserted_round_ends_in_twenty_seconds_and_the_menu_is_locked(exhibit):
    exhibit.plug_in().wait_until_ready().press(1)
    exhibit.run(20_000)
    assert exhibit.image.rounds() == []
    exhibit.run(2500)
    assert ([played.choice for played in exhibit.image.rounds()], exhibit.doors()) == (["left"], CLOSED)
    exhibit.press(STICK, SWITCH, ms=2500)
    assert "Settings" not in exhibit.screen()


def test_visitors_see_no_message_for_a_technician(exhibit):
    exhibit.image.replace("settings.json", b'{"version": 1, "exhibit": "on", "door1_goat": 9}')
    play_round(exhibit.plug_in().wait_until_ready())
    exhibit.run(1000)
    assert "--Wins so far--" in exhibit.screen()
    assert "Settings damaged" not in exhibit.screen()


def test_a_mystery_neither_offers_nor_gives_an_explanation(exhibit):
    configure(exhibit, "host=mystery")
    exhibit.plug_in().wait_until_ready().press(STICK)
    for _ in range(5):
        exhibit.run(2000)
        assert ("Pick a door" in exhibit.screen(), exhibit.doors()) == (True, CLOSED)


def invitations(days, teased):
    """The second at which each began. If it is `teased`, someone taps a button after each, and walks on."""
    course = Course("early", None, None)
    exhibit, times, before = Exhibit(course), [], ""
    for second in range(0, days * DAY_S, 4):
        press = STICK if teased and (before, course.phase) == (phases.INVITE, phases.READY) else 0
        before = course.phase
        course.step(4000, press, doors_arrived=True)
        exhibit.step(4000, press)
        if course.phase == phases.INVITE != before:
            times.append(second)
    return times


def test_invitations_thin_out_while_nobody_comes_and_have_a_daily_limit():
    alone = invitations(1, teased=False)
    assert [round(second / 60) for second in alone[:5]] == [3, 9, 22, 46, 76]
    assert len(alone) == 50
    teased = invitations(2, teased=True)
    assert [sum(second // DAY_S == day for second in teased) for day in (0, 1)] == [
        MOST_INVITATIONS_A_DAY
    ] * 2
