"""The virtual box keeps each play's label and time, whatever happens to the archive."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from montybox.archive.lessons import Lesson
from montybox.virtual.box import VirtualBox, folder_for
from montybox_fw.formats.memory import Memory
from tests.rig.boxes import archived, wrong_clock
from tests.rig.browser import Served
from tests.rig.paths import FIXTURES
from tests.rig.player import play_round
from tests.rig.teacher import Computer

NOW = pytest.approx(time.time(), abs=3600)


def play_unarchived(db, label):
    box = VirtualBox(folder_for(db), keeps_time=True)
    box.tell_of_lesson(Lesson(label.lower(), label, 0, 0) if label else None)
    box.restart()
    box.run(1000)
    play_round(box)
    return box


def test_plays_that_arrive_late_keep_their_own_label_and_time(db):
    for label in ("7A", "", "7B"):
        play_unarchived(db, label)
    with Served("play", "--label", "8C"):
        pass
    assert archived(db, "label, utc") == [("7A", NOW), ("", NOW), ("7B", NOW)]
    db.unlink()
    with Served("play"):
        pass
    assert archived(db, "label") == ["7A", "", "7B"]


def test_with_the_archive_locked_it_plays_and_says_that_nothing_was_stored(db):
    play_unarchived(db, "7A").archive_plays(db)
    play_unarchived(db, "7B")
    with closing(sqlite3.connect(db, isolation_level=None)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        errors = Served("play").stop(exit_code=1)
    assert "could not take the latest plays" in errors
    assert archived(db, "label") == ["7A"]


def test_an_archive_that_cannot_even_be_read_stops_the_start_since_it_may_hold_a_class(db, run, monkeypatch):
    monkeypatch.setattr("montybox.live.register.FIRST_WAIT_S", 0)
    play_unarchived(db, "7A").archive_plays(db)
    with closing(sqlite3.connect(db, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        refused = run("play", "--no-browser", "--port", "0", exit_code=1)
    assert "Close the program that has it open" in refused.stderr


def test_a_laptop_that_has_slept_dates_rounds_by_its_clock_and_a_wrong_one_not_at_all(db):
    box = play_unarchived(db, "")
    with wrong_clock(tomorrow := round(time.time()) + 86_400):
        play_round(box)
    with wrong_clock(1000):
        play_unarchived(db, "").archive_plays(db)
    assert archived(db, "utc") == [NOW, pytest.approx(tomorrow, abs=1), 0]


def test_the_page_is_served_by_the_loop_that_survives_a_refresh_on_windows(run, monkeypatch):
    class WindowsDefault(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self):
            raise AssertionError("On Windows this is the proactor loop.")

    async def serve(*_):
        loops.append(asyncio.get_running_loop())

    loops = []
    monkeypatch.setattr("asyncio.events._event_loop_policy", WindowsDefault())
    monkeypatch.setattr("montybox.web.application.serve", serve)
    run("play", "--no-browser", "--port", "0")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_the_last_releases_virtual_box_keeps_its_label_and_gives_it_to_no_later_round(db):
    """Its notes say that the label holds for every round to come."""
    shutil.copytree(FIXTURES / "v2" / "log", folder_for(db) / "log")
    (folder_for(db) / "box-id.txt").write_text("d0118aea5c7124b4")
    remembered = Memory()
    remembered.written = ("Lf5b16522", 12)
    (folder_for(db) / "memory.txt").write_bytes(remembered.text())
    with Computer("play") as computer:
        computer.tab("play").play()
    db.unlink()
    with Computer("play"):
        pass
    assert archived(db, "label") == ["scripted 7B"] * 12 + [""]
