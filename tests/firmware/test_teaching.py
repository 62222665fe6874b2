"""What the box teaches by itself: the other choice's result, the explanation, and a legible tally."""

from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from montybox import languages
from montybox.languages import speaking
from montybox.virtual.round_tree import ButtonFork, Log, RandomFork, Show, round_tree
from montybox_fw.engine import explanations, layout
from montybox_fw.engine.course import Course
from montybox_fw.engine.screens import COLUMNS, ROWS, Screen, Tally
from montybox_fw.formats.memory import Score
from montybox_fw.games import MODES, phases
from tests.rig.boxes import configure
from tests.rig.player import CLOSED, STICK, SWITCH, play_round

LANGUAGES = ("en", "de", "es", "fr")


def endings(steps, played=None):
    """For every way that a round can go, the round and each screen since it was decided, or before."""
    for step in steps:
        match step:
            case Log():
                played = step.played
            case Show():
                yield played, step.box
            case RandomFork():
                for branch in step.branches:
                    yield from endings(branch, played)
            case ButtonFork():
                for branch in step.branches.values():
                    yield from endings(branch, played)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "mystery"])
def test_every_result_says_what_the_other_choice_would_have_done_and_nothing_earlier_does(mode):
    stick, switch = ("Same", "Different") if mode == "bertrand" else ("Stick", "Switch")
    lessons = 0
    for played, box in endings(round_tree(mode)):
        text = " ".join(map(str, box["screen"]))
        if box["phase"] in (phases.WON, phases.LOST, phases.CLOSING) and played.has_choice():
            other = switch if played.choice == "stick" else stick
            assert f"{other} would {'lose' if played.won() else 'win'}" in text
            lessons += 1
        else:
            assert "would" not in text
    assert lessons


def explained(mode):
    """Each different screen, with the doors as it last had them."""
    course = Course(mode, random_byte=None, keep=None, unseal=None)  # It may use none of these.
    course.begin_show(phases.EXPLAIN, explanations.explain(course))
    screens = {}
    for _ in range(600):
        course.step(100, 0, doors_arrived=True)
        screen = Screen(course, Score())
        if course.phase == phases.EXPLAIN and (course.doors != CLOSED or all(screen.lines)):
            key = (screen.title, *screen.lines)
            screens[key] = list(course.doors) if course.doors != CLOSED else screens.get(key, CLOSED)
    assert (course.phase, course.doors) == (phases.READY, CLOSED)
    return screens


@pytest.mark.parametrize("mode", ["classic", "lazy"])
def test_the_three_places_of_the_car_show_sticking_win_once_and_switching_twice(mode):
    cases = {lines[1:]: doors for lines, doors in explained(mode).items() if all(lines) and doors != CLOSED}
    assert cases == {
        ("Car behind 1", "Host opens 2", "Stick wins"): ["car", "goat", "goat"],
        ("Car behind 2", "Host opens 3", "Switch wins"): ["goat", "car", "goat"],
        ("Car behind 3", "Host opens 2", "Switch wins"): ["goat", "goat", "car"],
    }


def test_an_explanation_gives_the_shares_of_all_the_ways_that_its_game_can_go():
    with_one = [mode for mode in MODES if explanations.has_explanation(mode)]
    assert with_one == ["classic", "lazy", "devil", "angel", "bertrand"]
    assert not explanations.has_explanation("m3fa2")
    assert ("You pick door 1", "Car behind 1", "No offer", "Does not count") in explained("angel")
    assert {mode: list(explained(mode))[-1][2:] for mode in with_one} == {
        "classic": ("Stick 1 of 3", "Switch 2 of 3"),
        "lazy": ("Stick 1 of 3", "Switch 2 of 3"),
        "devil": ("Stick 1 of 1", "Switch 0 of 1"),
        "angel": ("Stick 0 of 2", "Switch 2 of 2"),
        "bertrand": ("Same 2 of 3", "Different 1 of 3"),
    }


def test_a_teacher_starts_the_explanation_from_the_menu_and_it_leaves_no_trace(unplugged):
    configure(unplugged, "car_name=Bacon")
    pico = unplugged.plug_in().wait_until_ready()
    pico.press(STICK)
    assert pico.screen()[1] == "Pick a door", "outside an exhibit, pupils cannot spoil the lesson"
    pico.press(STICK, SWITCH, ms=2200)
    pico.press(2)
    pico.press(2)
    assert "2 Show why" in pico.screen()
    pico.press(STICK)
    pico.state["shortest_sleep_ms"] = 20
    cars, rows = [], set()
    for _ in range(40):
        pico.run(1000)
        rows.update(pico.screen())
        cars += [door for door, shown in enumerate(pico.doors(), start=1) if shown == "car"]
    assert list(dict.fromkeys(cars)) == [1, 2, 3]
    assert ({"2: Bacon", "Switch 2 of 3"} <= rows, "car" in " ".join(rows).lower()) == (True, False)
    assert (pico.doors(), pico.tally(), pico.image.rounds()) == (CLOSED, ["0/0", "0/0"], [])
    assert play_round(pico).pick == 1


def pieces_that_fit(rows):
    assert len(rows) == ROWS
    for row in rows:
        spans = [(start, start + width * layout.LETTER * len(text)) for start, text, width, _ in row if text]
        assert all(0 <= start < end <= layout.WIDTH for start, end in spans)
        assert all(left[1] < right[0] for left, right in pairwise(spans))
    return {text for row in rows for _, text, _, _ in row}


COUNTS = st.lists(
    st.integers(0, 7).flatmap(lambda digits: st.integers(0, 10**digits - 1)), min_size=2, max_size=2
)


@given(COUNTS, COUNTS, st.integers(1, COLUMNS), st.integers(0, 99))
def test_the_tally_is_never_cut_short_whatever_its_names(stick, switch, letters, drift):
    course = Course("classic", None, None)
    course.enter(phases.READY)
    screen = Screen(course, Score())
    screen.tallies = [Tally("x" * letters, *sorted(stick)), Tally("Switch", *sorted(switch))]
    drawn = pieces_that_fit(layout.of_the_game(screen, phases.READY, drift))
    assert drawn >= {text for each in screen.tallies for text in (each.name, each.counts, each.rate)}
    assert all(len(str(row)) <= COLUMNS for row in layout.for_the_feed(screen))


@pytest.mark.parametrize(("code", "mode"), list(product(LANGUAGES, ("classic", "bertrand"))))
def test_the_results_the_explanation_and_the_rates_are_whole_and_large_in_each_language(code, mode):
    course = Course(mode, None, None)
    with speaking(languages.named(code)):
        assert all(len(lines) == 4 and max(map(len, lines)) <= COLUMNS for lines in explained(mode))
        for phase, course.other_choice in product((phases.WON, phases.LOST), ("stick", "switch")):
            course.enter(phase)
            screen = Screen(course, Score(), news="Envelope 1/2")
            rows = layout.of_the_game(screen, phase, drift=0)
            assert pieces_that_fit(rows) >= {*course.game.prompt(course).split("\n"), screen.news}
            assert [row[0][1] for row in rows if row and row[0][3] == layout.UPPER_HALF] == screen.lines
        rows = layout.of_the_game(Screen(course, Score(1, 5000, 15000, 10000, 15000)), phases.READY, drift=0)
        large = {text for row in rows for _, text, _, part in row if part == layout.UPPER_HALF}
        assert {"33%", "67%"} <= large
