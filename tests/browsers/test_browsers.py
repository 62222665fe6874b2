"""A class, the one file and a puzzle, in Firefox and in WebKit."""

import shutil

from tests.plays.samples import groups
from tests.rig.browser import Served
from tests.rig.paths import DOCS
from tests.rig.pupils import serve_class
from tests.rig.relay import Relay

ONE_FILE = DOCS / "game.html"


def play_a_round(window):
    window.shown("#display", "Pick a door")
    first, second, _ = window.run(
        "return [...document.querySelectorAll('.doorway')].map((it) => it.getBoundingClientRect().toJSON())"
    )
    assert 50 < first["width"] < second["x"] - first["x"], "The doors must stand apart."
    window.click(".pick", "Door 2")
    window.shown("#display", "Stick with 2")
    window.shown('.doorway[aria-label$="shows a goat"]')
    window.click(".choice", "Switch")
    window.shown("#last", "You switched")


def test_a_class_votes_plays_and_outlives_a_silent_cut(window, run):
    tabs = window.driver.switch_to
    with serve_class("--label", "7B") as served, Relay(served.link) as relay:
        window.open(served.url)
        teacher = window.driver.current_window_handle
        window.click("#voting")
        window.click("#vote button", "Vote before")
        tabs.new_window("window")
        pupil = window.driver.current_window_handle
        window.open(relay.link)
        window.click("#ballot button", "No difference")
        window.shown("#ballot", "Your vote is saved")
        tabs.window(teacher)
        window.shown("#hold", "Votes so far: 1 of 1")
        window.click("#voting", "End the vote")
        tabs.window(pupil)
        play_a_round(window)
        relay.is_out_of_reach = True
        relay.cut_silently()
        window.shown(".connection p", "Not connected")
        relay.is_out_of_reach = False
        relay.drop()
        window.shown(".connected")
        play_a_round(window)
        tabs.window(teacher)
        window.shown("#switch", "of 2")
    (group,) = groups(run)
    assert (group["rounds"], group["people"]["sittings"], group["votes"]["before"]["neither"]) == (2, 1, 1)


def test_the_one_file_plays_in_a_sandboxed_frame_and_its_text_is_a_log(window, run, tmp_path):
    shutil.copyfile(ONE_FILE, tmp_path / "game.html")
    frame = '<iframe sandbox="allow-scripts" src="game.html" width="900" height="600"></iframe>'
    (tmp_path / "course.html").write_text(frame)
    window.open((tmp_path / "course.html").as_uri())
    window.driver.switch_to.frame(window.shown("iframe"))
    window.click("button", "Why?")
    window.click("#why button", "Close")
    play_a_round(window)
    window.click("#simulate")
    window.shown("#simulated", "exactly 2/3")
    window.click("#save")
    window.click("#copy")
    window.shown("#copied", "Copied")
    (tmp_path / "copied.csv").write_text(window.shown("#plays").get_property("value"))
    assert groups(run, tmp_path / "copied.csv")[0]["rounds"] == 1


def test_a_puzzle_answers_draws_and_is_played_by_hand(window):
    with Served("play") as served:
        window.open(served.url + "monty")
        window.shown("#verdict", "twice as often")
        window.shown("#field-doors").send_keys("7")
        window.shown("#verdict", "6/7")
        assert window.shown("#picture img").get_property("naturalWidth") > 0
        window.click("#by-hand summary")
        window.click("#piece-7")
        window.click("#hand button", "Switch to")
        window.shown("#hand", "of 1.")
        window.open(served.url + "bertrand")
        window.click("#add-box")
        window.shown("#verdict", "Answer: 1/2")
