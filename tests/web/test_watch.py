"""`watch` in Chromium, against the emulated Pico."""

import json
import re

from playwright.sync_api import expect

from tests.rig.browser import Served
from tests.rig.player import STICK, finish_round, play_round, play_rounds, reach_offer


def test_it_mirrors_a_round_without_stopping_the_game_or_telling_where_the_car_is(pico, open_page):
    reach_offer(pico, 1)
    with Served("watch", "--device", pico.port) as served:
        page = open_page(served, viewport={"width": 1920, "height": 1080})
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.reload()
        expect(page.locator("#display")).to_contain_text("Stick with 1")
        expect(page.get_by_role("img", name="shows a goat")).to_have_count(1)
        assert frames
        assert "car" not in str([json.loads(frame).get("box") for frame in frames]) + pico.console.decode()
        expect(page.locator("#last")).to_be_empty()
        assert page.evaluate("document.documentElement.scrollHeight") <= 1080
        assert page.locator("#stick strong").bounding_box()["height"] >= 100
        pico.press(STICK)
        won = finish_round(pico) == 1
        expect(page.locator("#stick")).to_contain_text(f"won {int(won)} of 1")
        page.get_by_role("link", name="Reports").click()
        expect(page.locator("#not-fetched")).to_contain_text("still on the box")
    assert b"KeyboardInterrupt" not in pico.console


def test_it_outlasts_unplugging_and_lets_other_commands_work(unplugged, open_page, run):
    with Served("watch", "--device", unplugged.port) as served:
        page = open_page(served)
        for played in (1, 2):
            expect(page.get_by_role("alert")).to_contain_text("not plugged in")
            play_round(unplugged.plug_in().wait_until_ready())
            expect(page.locator("#switch")).to_contain_text(f"of {played}")
            unplugged.unplug()
        unplugged.plug_in().wait_until_ready()
        expect(page.get_by_role("alert")).to_be_hidden()
        assert json.loads(run("pull", "--device", unplugged.port, "--json").stdout)["new"] == 2
        run("config", "--device", unplugged.port, "host=mystery")
        unplugged.wait_until_ready()
        expect(page.locator("#title")).to_have_text("Mystery host")
        expect(page.get_by_role("button", name="Simulate")).to_be_disabled()


def test_the_chart_starts_from_the_rounds_that_were_pulled(pico, open_page, run):
    play_rounds(pico, 5)
    run("pull", "--device", pico.port)
    with Served("watch", "--device", pico.wait_until_ready().port) as served:
        expect_pieces(open_page(served), "MLL")


def test_unseen_rounds_leave_a_gap_until_a_pull(pico, open_page, run):
    with Served("watch", "--device", pico.port) as served:
        page = open_page(served)
        for pieces in ("M", "ML"):
            play_round(pico)
            expect_pieces(page, pieces)
        assert (
            "`montybox watch` is already running"
            in run("watch", "--device", pico.port, "--port", 0, exit_code=1).stderr
        )
    run("pull", "--device", pico.port)
    pico.wait_until_ready()
    for _ in range(3):
        play_round(pico)
    with Served("watch", "--device", pico.port) as served:
        page = open_page(served)
        expect_pieces(page, "MLM")
        expect(page.locator("#results")).to_contain_text("A gap is rounds")
        run("pull", "--device", pico.port)
        expect_pieces(page, "MLLLL")


def expect_pieces(page, commands):
    """The switchers' curve, in which M starts a piece and L draws on to a point."""
    expect(page.locator("#results .look1 .curve")).to_have_attribute(
        "d", re.compile("^" + "[^ML]+".join(commands) + "[^ML]+$")
    )
