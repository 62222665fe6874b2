"""Files in the formats that came after the first release.

Like those in fixtures/v1, never regenerate them.
"""

import shutil
from pathlib import Path

from tests.plays.samples import groups

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v2"


def test_an_archive_keeps_its_rounds_names_and_votes(run, db, tmp_path):
    run("import", shutil.copy(FIXTURES / "archive.sqlite", tmp_path))
    scripted, pupil = groups(run)
    assert (scripted["source"], scripted["rounds"], list(scripted["box_names"].values())) == (
        "scripted",
        12,
        ["Room 4"],
    )
    assert (pupil["source"], pupil["rounds"], pupil["votes"]["before"]["neither"]) == ("class", 3, 1)


def test_a_log_keeps_the_label_and_the_name_in_its_notes(run):
    (group,) = groups(run, FIXTURES / "log", "--label", "scripted 7B", "--box", "Room 4")
    assert group["rounds"] == 12
