"""With the disk full or the archive locked, nothing is lost unsaid."""

import sqlite3
from contextlib import closing

from tests.rig.boxes import archived, stored
from tests.rig.teacher import Computer, eventually


def test_on_a_full_disk_no_round_starts_until_the_class_can_be_saved(db):
    with Computer("play") as computer:
        page = computer.tab("play")
        page.play()
        computer.bend(is_full=True)
        page.send(**{"class": {"label": "7B"}})
        page.expect("notice", "The disk is full")
        page.expect("#waiting", "Class: 7B")
        page.expect("#lesson", "cannot be saved just now")
        page.expect("#lesson", "make some room")
        assert not page.can_play()
        computer.bend(is_full=False)
        page.play()
        page.expect("notice", "")
    assert archived(db, "label") == ["", "7B"]


def test_a_round_that_the_disk_would_not_take_is_said_to_be_lost_and_no_other_starts(db):
    with Computer("play", "--label", "7B") as computer:
        page = computer.tab("play")
        page.reach_offer()
        computer.bend(is_full=True)
        page.finish_round()
        page.expect("notice", "no round can start. 1 round could not be saved, and is lost")
        errors = computer.stop(exit_code=1)
    assert ("would not take 1 round" in errors, "safe" in errors, archived(db)) == (True, False, [])


def test_votes_outlast_a_locked_archive_and_the_class_and_every_screen_says_so(db, join):
    with Computer("class", "--label", "7B") as computer:
        teacher, phones = computer.tab("class"), [join(computer.link()) for _ in range(3)]
        with closing(sqlite3.connect(db)) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            for message in ({"pause": "on"}, {"pause": "off"}, {"vote": "before"}):
                teacher.send(**message)
                teacher.expect("#lesson", "cannot be saved just now")
            for phone in phones:
                phone.vote("switch")
                phone.expect("notice", "cannot save just now")
            teacher.expect("#hold", "Votes so far: 3")
            assert not any(phone.has_voted("switch") for phone in phones)
            teacher.send(close=None)
            teacher.expect("#lesson", "7B has ended")
            teacher.expect("#lesson", "cannot be saved just now")
        eventually(lambda: "cannot be saved" not in teacher.text("#lesson"))
        assert stored(db, "SELECT answer, count(*) FROM votes") == [("switch", 3)]


def test_votes_that_could_never_be_saved_are_counted_at_the_end(db, join):
    with Computer("class", "--label", "7B") as computer:
        phone = join(computer.link())
        computer.bend(is_full=True)
        computer.tab("class").send(vote="after")
        phone.vote("stick")
        computer.tab("class").expect("#hold", "Votes so far: 1")
        errors = computer.stop(exit_code=1)
    assert ("1 vote could not be saved" in errors, "carry on" in errors) == (True, False)
