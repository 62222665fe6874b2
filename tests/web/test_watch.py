"""`watch` in Chromium, against the emulated Pico."""

import json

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
        assert "car" not in "".join(frames) + pico.console.decode()
        expect(page.get_by_role("button", name="Stick")).to_be_disabled()
        assert page.evaluate("document.documentElement.scrollHeight") <= 1080
        assert page.locator("#stick strong").bounding_box()["height"] >= 100
        pico.press(STICK)
        won = finish_round(pico) == 1
        expect(page.locator("#stick")).to_contain_text(f"won {int(won)} of 1")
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
        expect(page.locator("#title")).to_contain_text("Mystery m")
        expect(page.get_by_role("button", name="Simulate 10,000")).to_be_disabled()


def test_the_chart_starts_from_the_rounds_that_were_pulled(pico, open_page, run):
    play_rounds(pico, 5)
    run("pull", "--device", pico.port)
    with Served("watch", "--device", pico.wait_until_ready().port) as served:
        curve = open_page(served).locator("#chart .own.switch")
        assert len(curve.get_attribute("points").split()) == 3
