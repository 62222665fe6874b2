"""Totals of a few games each, whose counts could pass for ticks, doors or the numbers of rounds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montybox.played.play import BOTH
from montybox.readers.errors import Unclear
from montybox.readers.load import load
from tests.plays.samples import groups, reported, resaved

# Wins and losses by sticking, then by switching.
PUPIL = st.tuples(*[st.integers(0, 3)] * 4).filter(any)


def for_each_pupil(headers, rows):
    return lambda pupils: [
        ["Name", *headers],
        *([f"Kid {'ABCDE'[at]}", *row] for at, pupil in enumerate(pupils) for row in rows(*pupil)),
    ]


def for_the_class(headers, rows):
    return lambda pupils: [headers, *rows(*map(sum, zip(*pupils, strict=True)))]


SHEETS = {
    "wins and games": for_each_pupil(
        ["Stay wins", "Stay games", "Switch wins", "Switch games"], lambda a, b, c, d: [[a, a + b, c, c + d]]
    ),
    "wins and losses": for_each_pupil(
        ["Stay wins", "Stay losses", "Switch wins", "Switch losses"], lambda *counts: [counts]
    ),
    "out of": lambda pupils: [
        ["Stay", "Switch"],
        *([f"{a} out of {a + b}", f"{c} out of {c + d}"] for a, b, c, d in pupils),
    ],
    "a row for each choice": for_each_pupil(
        ["Strategy", "Wins", "Games"], lambda a, b, c, d: [["stay", a, a + b], ["switch", c, c + d]]
    ),
    "choices by results": for_the_class(
        ["", "Won", "Lost"], lambda a, b, c, d: [["stay", a, b], ["switch", c, d]]
    ),
    "results by choices": for_the_class(
        ["", "Stay", "Switch"], lambda a, b, c, d: [["Win", a, c], ["Lose", b, d]]
    ),
    "a tally": for_the_class(
        ["Choice", "Result", "Count"],
        lambda a, b, c, d: [
            ["stay", "win", a],
            ["stay", "lose", b],
            ["switch", "win", c],
            ["switch", "lose", d],
        ],
    ),
}


@pytest.mark.parametrize("kind", SHEETS)
@settings(max_examples=60)
@given(pupils=st.lists(PUPIL, min_size=1, max_size=5))
def test_they_are_read_rightly_or_asked_about(tmp_path_factory, kind, pupils):
    path = tmp_path_factory.getbasetemp() / "small.csv"
    path.write_bytes(resaved(SHEETS[kind](pupils)))
    try:
        rounds = load([path]).rounds
    except Unclear:
        return
    results = [(play.choice, play.won) for play in map(rounds.plays.__getitem__, rounds.codes)]
    # A row that scores both choices is a win for one, and a loss for the other.
    found = [
        results.count((choice, won)) + results.count((BOTH, won == (choice == "switch")))
        for choice in ("stick", "switch")
        for won in (True, False)
    ]
    assert found == [sum(counts) for counts in zip(*pupils, strict=True)]


@pytest.mark.parametrize("kind", SHEETS)
@pytest.mark.parametrize("pupils", [[(1, 0, 4, 2)], [(0, 0, 4, 2)], [(3, 1, 5, 1), (0, 0, 0, 2)]], ids=str)
def test_plain_ones_need_no_question(run, save, kind, pupils):
    a, b, c, d = map(sum, zip(*pupils, strict=True))
    assert reported(groups(run, save(SHEETS[kind](pupils)))[0]) == (a, a + b, c, c + d)


@pytest.mark.parametrize("header", ["Games", "Number", "Trial"])
def test_three_numbered_rounds_are_no_tally(run, save, header):
    rows = [[header, "Choice", "Result"], [1, "stay", "win"], [2, "switch", "lose"], [3, "switch", "win"]]
    assert reported(groups(run, save(rows))[0]) == (1, 1, 1, 2)


def test_three_rounds_that_are_numbered_from_11_may_be_a_tally(run, save):
    rows = [
        ["Number", "Choice", "Result"],
        [11, "stay", "win"],
        [12, "switch", "lose"],
        [13, "switch", "win"],
    ]
    assert "more than one way" in run("report", save(rows), exit_code=1).stderr


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["Game", "Switched", "Won"], [1, 1, 1], [2, 0, 0]], (0, 1, 1, 1)),
        ([["Strategy", "Wins", "Games"], ["Stay", 1, 5], ["Switch", 1, 5]], (1, 5, 1, 5)),
    ],
)
def test_two_rows_of_ones_and_zeros(run, save, rows, expected):
    assert reported(groups(run, save(rows))[0]) == expected


@pytest.mark.parametrize("name", ["Class", "Combined", "Altogether", "Whole class"])
@pytest.mark.parametrize("pupils", [[], ["Ada", "Ben"]], ids=["alone", "below the pupils"])
def test_the_totals_of_the_class_count_once(run, save, name, pupils):
    rows = [row for pupil in pupils for row in ([pupil, "stay", 3, 10], [pupil, "switch", 7, 10])]
    rows += [[name, "stay", 6, 20], [name, "switch", 14, 20]]
    assert reported(groups(run, save([["Name", "Strategy", "Wins", "Games"], *rows]))[0]) == (6, 20, 14, 20)


def test_expected_totals_are_not_counted(run, save):
    rows = [["Strategy", "Wins", "Losses"], ["Stay", 9, 21], ["Switch", 22, 8]]
    rows += [["Expected stay", 10, 20], ["Expected switch", 20, 10]]
    assert reported(groups(run, save(rows))[0]) == (9, 30, 22, 30)


def test_the_totals_of_one_choice_are_not_read_beside_unknown_ones(run, save):
    rows = [["Switch wins", "Switch games", "Aa", "Bb"], [7, 10, 4, 10], [6, 12, 5, 12], [8, 10, 2, 10]]
    assert '"Aa", "Bb"' in run("report", save(rows), exit_code=1).stderr
