"""A teacher and several pupils, each in a browser of their own, on loopback."""

import io
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from montybox.live.recorder import Recorder
from montybox.live.register import Register
from montybox.web.classroom import projector
from tests.plays.samples import groups
from tests.rig.browser import Served, axe_faults
from tests.rig.pupils import serve_class

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


def join(open_page, link, **options):
    root, _, path = link.partition("/join")
    return open_page(
        SimpleNamespace(url=f"{root}/"), path=f"join{path}", **{"bypass_csp": True, **PHONE, **options}
    )


def press(pages, when, button):
    for page in pages:
        expect(page.locator("#display")).to_contain_text(when)
        page.get_by_role("button", name=button, exact=True).click()


def vote(teacher, pupils, when, answers):
    teacher.get_by_role("button", name="Vote", exact=True).click()
    teacher.get_by_role("button", name=f"Vote {when}").click()
    for pupil, answer in zip(pupils, answers, strict=True):
        pupil.locator("#ballot").get_by_role("button", name=answer).click()
    expect(teacher.locator("#hold")).to_contain_text("Vote now: Which is better?")
    expect(teacher.locator("#hold")).to_contain_text(f"Votes so far: {len(pupils)} of {len(pupils)}")
    teacher.get_by_role("button", name="End the vote").click()


def test_a_lesson_from_the_first_vote_to_the_report(open_page, run):
    with serve_class("--label", "7B") as served:
        teacher = open_page(served, bypass_csp=True)
        teacher.get_by_role("img", name="QR code").wait_for()
        (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(teacher.screenshot())))
        assert scanned.text == served.link
        pupils = [join(open_page, scanned.text) for _ in range(3)]
        expect(teacher.locator("#crowd")).to_contain_text("3 players have joined")
        teacher.get_by_role("button", name="Settings").click()
        teacher.get_by_label("Rounds for each pupil").fill("1")
        teacher.get_by_role("button", name="Save").click()
        vote(teacher, pupils, "before", ["No difference", "No difference", "Stick"])
        press(pupils, "Pick a door", "Door 2")
        expect(pupils[0].locator("#display")).to_contain_text("Stick with 2")
        assert (axe_faults(teacher), axe_faults(pupils[0])) == ([], [])
        pupils[0].reload()
        teacher.get_by_role("button", name="Pause").click()
        expect(pupils[1].get_by_role("button", name="Switch")).to_be_disabled()
        expect(teacher.locator("#hold")).to_have_text("The game is paused.")
        teacher.get_by_role("button", name="Carry on").click()
        press(pupils, "Stick with 2", "Switch")
        expect(teacher.locator("#switch")).to_contain_text("of 3")
        expect(pupils[2].get_by_role("alert")).to_contain_text("You have played your 1 round")
        vote(teacher, pupils, "after", ["Switch"] * 3)
        teacher.get_by_role("link", name="Report", exact=True).click()
        expect(teacher.get_by_role("row", name="Before playing")).to_have_text("Before playing 1 0 2")
    run("relabel", "Year 7", "--label", "7B")
    (group,) = groups(run, "--label", "Year 7")
    assert (group["source"], group["rounds"], group["people"]["sittings"]) == ("class", 3, 3)
    assert group["votes"]["after"] == {"stick": 0, "switch": 3, "neither": 0}


def test_the_page_opens_a_class_sets_its_game_removes_a_player_and_closes_it(open_page, pico):
    with Served("start", "--listen", "127.0.0.1", "--device", pico.port) as served:
        teacher = open_page(served, path="class")
        teacher.get_by_role("button", name="Open the class").click()
        link = "http://" + teacher.locator(".address").inner_text()
        expect(teacher.locator(".beside")).to_contain_text("The real box (Classic host), counted apart")
        pupil = join(open_page, link)
        teacher.get_by_role("button", name="Settings").click()
        teacher.get_by_label("Game").select_option("devil")
        expect(teacher.locator("#settings")).to_contain_text("only when your pick is right")
        teacher.get_by_role("button", name="Close", exact=True).click()
        teacher.get_by_role("button", name="Settings").click()
        expect(teacher.get_by_label("Game")).to_have_value("classic")
        expect(teacher.locator("#settings")).to_contain_text("knows where the car is")
        teacher.get_by_label("Game").select_option("bertrand")
        teacher.get_by_role("button", name="Save").click()
        press([pupil], "Each hides two", "Door 1")
        press([pupil], "and what?", "Different")
        second_tab = pupil.context.new_page()
        second_tab.goto(link)
        expect(pupil.get_by_role("alert")).to_contain_text("another tab")
        teacher.get_by_role("button", name="Settings").click()
        teacher.get_by_text("Remove a player").click()
        expect(teacher.locator("#players")).to_contain_text("Player 1 1 round")
        teacher.get_by_role("button", name="Remove player 1").click()
        expect(second_tab.get_by_role("alert")).to_contain_text("taken you out")
        teacher.get_by_role("button", name="Let back in").click()
        expect(second_tab.get_by_role("button", name="Same")).to_be_enabled()
        teacher.get_by_role("button", name="Close the class").click()
        expect(teacher.get_by_role("button", name="Open the class")).to_be_visible()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=5)


def test_when_nobody_joins_the_page_says_why_and_offers_the_file(db, monkeypatch):
    monkeypatch.setattr(projector, "LONELY_S", -1)
    register = Register(Recorder(db))
    page = projector.Projector(register, "127.0.0.1", None, None)
    page.obey("teacher", {"open": {"label": "7B"}})
    page.refresh()
    register.close()
    crowd = page.parts.in_spoken_language()["#crowd"]
    assert "keep devices apart" in crowd
    assert "/download/game.html" in crowd
