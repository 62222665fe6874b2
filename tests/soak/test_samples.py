"""A seeded sample of what `make soak` does in full."""

import random

import pytest

from tests.rig.boxes import fill_log, small_pico
from tests.soak import bad_luck, killed_pulls, lesson_luck, museum, plugged_in, power_cuts


@pytest.mark.parametrize("scenario", power_cuts.SCENARIOS)
def test_a_power_cut_loses_no_result_and_the_box_plays_on(scenario, tmp_path):
    recording = power_cuts.record(scenario, tmp_path, count=4)
    points = recording.cut_points()
    for index, tear in random.Random(1).sample(points, min(6, len(points))):
        power_cuts.check_cut(recording, index, tear, tmp_path)


def test_a_cut_while_a_segment_is_shelved_does_not_hide_the_current_one(tmp_path):
    recording = power_cuts.record(power_cuts.segment_change, tmp_path, count=4)
    shelving = max(index for index, write in enumerate(recording.writes) if b"-0000001.csv" in write[1])
    for index in range(shelving, shelving + 3):
        power_cuts.check_cut(recording, index, "not begun", tmp_path)


def test_the_check_notices_a_result_that_was_shown_and_lost(tmp_path):
    recording = power_cuts.record(power_cuts.rounds, tmp_path, count=2)
    assert recording.writes[-1][2] == 1
    recording.writes[0] = (*recording.writes[0][:2], 1)
    with pytest.raises(AssertionError, match="shown and then lost"):
        power_cuts.check_cut(recording, 0, "not begun", tmp_path)


def test_a_killed_pull_leaves_the_archive_and_the_box_whole(tmp_path):
    steps = killed_pulls.steps_of_a_pull(tmp_path / "whole")
    committing = len(steps) - steps[::-1].index("COMMIT")
    sample = random.Random(1).sample(range(1, len(steps) + 1), 3)
    for step in {*sample, steps.index("INSERT") + 1, committing, committing + 1}:
        assert killed_pulls.check_kill(step, tmp_path / str(step))


def test_a_short_stay_in_a_museum(tmp_path):
    pico = small_pico(tmp_path)
    fill_log(pico, rounds=900)
    stay = museum.stay_in_a_museum(pico, tmp_path / "plays.sqlite", 3, 250, [2])
    assert (stay.shown, stay.wraps) == (750, 3)
    assert stay.unlogged > 0
    assert stay.pulled > 300


def test_a_few_runs_of_bad_luck():
    assert bad_luck.run_bad_luck(lives=4, steps=15) > 20


def test_a_few_runs_of_bad_luck_on_the_pages_side():
    assert bad_luck.run_bad_luck(lives=2, steps=15, machine=lesson_luck.LessonLuck) > 20


def test_a_box_left_plugged_in_reuses_its_log(tmp_path):
    plugged_in.stay_plugged_in(tmp_path, rounds=5)
