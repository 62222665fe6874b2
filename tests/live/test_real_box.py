"""Lessons and waiting changes on the emulated Pico, with the page open, closed and killed."""

import shutil
import time
import urllib.request

import pytest

from tests.plays.samples import groups
from tests.rig.boxes import (
    RELEASES,
    archived,
    fill_log,
    flashed_pico,
    install_release,
    let_hours_pass,
    small_pico,
)
from tests.rig.player import play_round
from tests.rig.teacher import Computer, advance, eventually, play_by_hand, settle


@pytest.fixture
def other_db(tmp_path):
    return tmp_path / "colleague.sqlite"


def start_class(page, label):
    page.send(**{"class": {"label": label}})
    page.expect("#class", f"Report on {label}")


def follow(computer, pico):
    settle(page := computer.tab("box"), pico)
    return page


def test_every_computer_gets_the_names_that_were_played_through_a_restart(pico, db, other_db, run, tmp_path):
    play_round(pico)
    with Computer("watch", "--device", pico.port, "--label", "7A") as computer:
        page = follow(computer, pico)
        run("backup", tmp_path / "older.sqlite")
        play_by_hand(pico)
        start_class(page, "七年级 🐐")
        settle(page, pico)
        play_by_hand(pico)
        computer.kill()
    play_by_hand(pico)
    with Computer("watch", "--device", pico.port, "--label", "七年级 🐐") as computer:
        page = follow(computer, pico)
        play_by_hand(pico)
        page.expect("#results", "of 3")
    played = ["7A", *["七年级 🐐"] * 3]
    assert archived(db, "label") == ["", *played]

    for path, content in pico.image.everything().items():
        (tmp_path / "copy" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "copy" / path).write_bytes(content)
    assert groups(run, tmp_path / "copy" / "log", "--label", "七年级 🐐")[0]["rounds"] == 3
    run("pull", "--device", pico.port, "--db", other_db, "--label", "9C")
    assert archived(other_db, "label") == ["9C", *played]
    shutil.copyfile(tmp_path / "older.sqlite", db)
    run("pull", "--device", pico.port)
    assert archived(db, "label") == ["", *played]


def test_on_its_own_the_box_ends_the_class_after_two_idle_hours_however_often_it_is_pulled(pico, db, pull):
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        follow(computer, pico)
    play_round(let_hours_pass(pico, 1.9))
    for _ in range(2):
        pull(let_hours_pass(pico, 1.1))
        pico.wait_until_ready()
    play_round(pico)
    pull(pico)
    assert archived(db, "label") == ["7B", ""]


def test_rounds_after_a_power_cut_have_no_name_until_the_box_is_told_again(pico, db, pull):
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        follow(computer, pico)
        play_by_hand(pico)
    pull(pico.power_cycle())  # Setting its clock does not bring the class back.
    play_round(pico.wait_until_ready())
    with Computer("watch", "--device", pico.port) as computer:
        computer.tab("box").send(lesson="carry on")
        computer.tab("box").expect("#class", "Report on 7B")
        follow(computer, pico)
        play_by_hand(pico)
        eventually(lambda: len(archived(db)) == 3)
    assert archived(db, "label") == ["7B", "", "7B"]


@pytest.mark.parametrize("order", ["setting first", "class first", "whole class"])
def test_changes_asked_for_at_the_offer_are_listed_and_all_happen_in_order(pico, db, order):
    def ask():
        page.wait_until(lambda: page.is_in("offer"))
        steps = [(page, {"settings": {"mode": "lazy"}}, "Game: Lazy host")]
        if order == "whole class":
            steps.append((computer.tab("class"), {"open": {"label": "7B"}}, "Class: 7B"))
        else:
            steps.insert(order == "setting first", (page, {"class": {"label": "7B"}}, "Class: 7B"))
        for tab, message, words in steps:
            tab.send(**message)
            page.expect("#waiting", words)
        listed = page.text("#waiting")
        assert listed.startswith("Waiting for this round to end")
        assert listed.index(steps[0][2]) < listed.index(steps[1][2])

    with Computer("start", "--device", pico.port, "--label", "7A") as computer:
        page = follow(computer, pico)
        play_by_hand(pico, at_the_offer=ask)
        settle(page, pico)
        play_by_hand(pico)
        eventually(lambda: len(archived(db)) == 2)
    assert archived(db, "label, rule") == [("7A", "classic"), ("7B", "lazy")]


def test_changes_outlast_unplugging_and_a_kill_and_go_to_no_other_box(pico, db, tmp_path):
    with Computer("watch", "--device", pico.port, "--label", "7A") as computer:
        page = follow(computer, pico)
        pico.unplug()
        page.expect("notice", "not plugged in")
        for mode in ("devil", "classic", "lazy"):  # Changing back is a change too.
            page.send(settings={"mode": mode})
        start_class(page, "7B")
        page.expect(
            "#waiting", "Waiting for the box: Game: Devil host Cancel Game: Classic host Cancel Game: Lazy"
        )
        page.expect("#waiting", "Class: 7B")
        computer.kill()
    with (
        flashed_pico(tmp_path / "spare", serial_number="0123456789abcdef") as spare,
        Computer("watch", "--device", pico.port, "--label", "7B") as computer,
    ):
        page, spare.port = computer.tab("box"), pico.port
        fill_log(spare, rounds=50, log="L00000bad")
        spare.plug_in()
        page.wait_until(lambda: len(archived(db)) == 50 and page.is_in("ready"), lambda: advance(spare))
        page.wait_until(
            lambda: "Class:" not in page.text("#waiting") and page.can_play(), lambda: advance(spare)
        )
        page.expect("#waiting", "for the box that was plugged in before")
        page.expect("notice", "50 rounds that the box played away from this page have no class")
        play_by_hand(spare)
        eventually(lambda: len(archived(db)) == 51)
        spare.unplug()
        settle(page, pico.plug_in())
        play_by_hand(pico)
        eventually(lambda: len(archived(db)) == 52)
    assert archived(db, "label, rule") == [("", "ignorant")] * 50 + [("7B", "classic"), ("7B", "lazy")]


def test_a_clock_that_jumps_an_hour_costs_no_name_and_one_that_jumps_three_ends_the_class(pico, db):
    with Computer("start", "--device", pico.port, "--label", "7B") as computer:
        page = follow(computer, pico)
        for hours in (1, 0):
            computer.bend(ahead_s=3600 * hours)
            play_by_hand(pico)
            eventually(lambda hours=hours: len(archived(db)) == 2 - hours)
        computer.bend(ahead_s=3 * 3600)
        page.expect("#lesson", "7B has ended")
        settle(page, pico)
        play_by_hand(pico)
        eventually(lambda: len(archived(db)) == 3)
    assert archived(db, "label") == ["7B", "7B", ""]


@pytest.mark.parametrize(("label", "words"), [("7B", "told of this class"), ("", "that the class has ended")])
def test_stopping_before_the_box_is_told_says_so_and_a_pull_ends_the_old_class(pico, db, pull, label, words):
    def change_class_and_stop():
        page.wait_until(lambda: page.is_in("offer"))
        page.send(**{"class": {"label": label}})
        page.expect("#waiting", "Waiting for this round to end")
        assert words in computer.stop()

    with Computer("watch", "--device", pico.port, "--label", "7A") as computer:
        page = follow(computer, pico)
        play_by_hand(pico, at_the_offer=change_class_and_stop)
    pull(pico)
    play_round(pico.wait_until_ready())
    pull(pico, "--label", "7B")
    assert archived(db, "label") == ["7A", "7B"]


@pytest.mark.parametrize("tab", ["box", "class"])
def test_a_colleagues_page_leaves_the_class_running_until_she_ends_it(pico, other_db, tab):
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        follow(computer, pico)
        assert "The box stays in that class" in computer.stop()
    with Computer("start", "--device", pico.port, "--db", other_db) as computer:
        page = follow(computer, pico)
        page.expect("#waiting", "Class: 7B This box is in a class that was started", lambda: advance(pico))
        play_by_hand(pico)
        computer.tab(tab).send(leave=None)
        page.expect("#waiting", "", lambda: advance(pico))
        settle(page, pico)
        play_by_hand(pico)
        eventually(lambda: len(archived(other_db)) == 2, meanwhile=lambda: advance(pico))
    assert archived(other_db, "label") == ["7B", ""]


def test_watch_with_no_class_fetches_nothing_until_the_log_is_nearly_full(tmp_path, db):
    with small_pico(tmp_path / "small", room=14) as pico:
        rounds = fill_log(pico, rounds=450)
        with Computer("watch", "--device", pico.plug_in().port) as computer:
            follow(computer, pico)
            assert not db.exists()
            play_by_hand(pico)
            computer.tab("box").wait_until(
                lambda: "remote" in computer.tab("box").parts["#fields"], lambda: advance(pico)
            )
    assert len(archived(db)) == rounds + 1


def test_with_the_last_releases_firmware_settings_and_the_class_wait_for_the_update(unplugged, db):
    pico = install_release(unplugged, "b5a7002").plug_in().wait_until_ready()
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        page = computer.tab("box")
        page.expect("notice", "This box has older firmware", lambda: advance(pico))
        page.send(settings={"mode": "lazy"})
        page.expect("#waiting", "Class: 7B Game: Lazy host")
        play_by_hand(pico)
        page.send(job="flash")
        page.expect("#job", "The game is on the box", lambda: advance(pico))
        settle(page, pico)
        play_by_hand(pico)
        eventually(lambda: len(archived(db)) == 2)
    assert archived(db, "label, rule") == [("", "classic"), ("7B", "lazy")]


@pytest.mark.parametrize("release", RELEASES)
def test_with_old_firmware_a_job_waits_for_the_round_and_stopping_warns_of_the_class(unplugged, db, release):
    pico = install_release(unplugged, release).plug_in().wait_until_ready()

    def ask_for_the_plays():
        page.send(job="pull")
        for _ in range(20):  # Time enough for the page to stop the game too soon.
            advance(pico, 20)
            time.sleep(0.1)

    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        page = computer.tab("box")
        page.expect("notice", "This box has older firmware", lambda: advance(pico))
        play_by_hand(pico, at_the_offer=ask_for_the_plays)
        eventually(lambda: db.exists() and len(archived(db)) == 1, meanwhile=lambda: advance(pico))
        page.expect("notice", "This box has older firmware", lambda: advance(pico))
        assert "was not told of this class" in computer.stop()


def test_a_real_boxs_sheet_can_be_printed_after_a_restart_with_no_visit(pico):
    def sheet(computer):
        page = computer.tab("box")
        page.expect("#sealed", "Open its sheet", lambda: advance(pico))
        return urllib.request.urlopen(
            computer.url + page.parts["#sealed"].split('href="/')[1].split('"')[0]
        ).read()

    with Computer("watch", "--device", pico.port) as computer:
        follow(computer, pico).send(envelope={"rounds": "5"})
        before = sheet(computer)
    pico.console = b""
    with Computer("watch", "--device", pico.port) as computer:
        assert sheet(computer) == before
    assert b"KeyboardInterrupt" not in pico.console


def test_a_class_that_the_box_has_played_on_in_for_hours_can_carry_on(pico, db):
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        follow(computer, pico)
    for _ in range(2):
        play_round(let_hours_pass(pico, 1.5))
    with Computer("watch", "--device", pico.port, ahead_s=3 * 3600) as computer:
        page = computer.tab("box")
        page.expect("#lesson", "Carry on with it?", lambda: advance(pico))
        page.send(lesson="carry on")
        page.expect("#class", "Report on 7B")
        settle(page, pico)
        play_by_hand(pico)
        page.expect("#results", "of 3")
        eventually(lambda: len(archived(db)) == 3)
    assert archived(db, "label") == ["7B"] * 3


def test_a_pull_gives_the_box_the_new_names_of_this_computers_classes(pico, other_db, run, pull):
    with Computer("watch", "--device", pico.port, "--label", "7a typo") as computer:
        page = follow(computer, pico)
        play_by_hand(pico)
        start_class(page, "7b typo")
        settle(page, pico)
        play_by_hand(pico)
    pull(pico)
    run("relabel", "7A", "--label", "7a typo"), run("relabel", "7B", "--label", "7b typo")
    pull(pico)
    play_round(pico.wait_until_ready())
    pull(pico, "--db", other_db)
    assert archived(other_db, "label") == ["7A", "7B", "7B"]
    run("relabel", "not mine", "--label", "7A", "--db", other_db)
    pull(pico, "--db", other_db), pull(pico, "--db", third := other_db.with_name("third.sqlite"))
    assert archived(third, "label") == ["7A", "7B", "7B"]
