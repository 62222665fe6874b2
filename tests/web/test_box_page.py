"""`montybox start` with an emulated Pico: whole jobs, in Chromium."""

import re
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from montybox.device.settings import read_settings
from tests.rig import pins
from tests.rig.boxes import archived, install_first_release
from tests.rig.browser import Served, save_settings, start_class
from tests.rig.player import play_rounds


@contextmanager
def in_real_time(pico):
    """The emulated clock stands still unless it is run. It cannot be while a job has stopped the game."""
    stop = threading.Event()

    def tick():
        while not stop.wait(0.02):
            if pico.is_on and pico.running:
                pico.send(run_ms=60)

    ticking = threading.Thread(target=tick)
    ticking.start()
    try:
        yield
    finally:
        stop.set()
        ticking.join()


@contextmanager
def box_page(pico, open_page):
    with in_real_time(pico), Served("start", "--device", pico.port) as served:
        yield open_page(served, path="box")


def wait_until_pulled(page):
    """The pull at plugging in also reads the settings."""
    expect(page.locator("[name=remote]")).to_be_attached()


def play_by_keys(page, total):
    expect(page.get_by_role("button", name="Door 1")).to_be_enabled()
    expect(page.locator("#display")).to_contain_text("Pick a door")
    page.keyboard.press("1")
    expect(page.locator("#display")).to_contain_text("Stick with 1")
    page.keyboard.press("w")
    expect(page.locator("#switch")).to_contain_text(f"of {total}")


def begin(page, job):
    page.get_by_role("button", name="Set up").click()
    page.get_by_role("button", name=job).click()


def test_two_classes_play_from_the_keyboard_and_are_never_merged(pico, open_page, db):
    play_rounds(pico, 2)
    with box_page(pico, open_page) as page:
        wait_until_pulled(page)
        for label in ("7A", "7B"):
            start_class(page, label)
            expect(page.locator("#waiting")).to_be_hidden()
            expect(page.locator("#switch")).to_contain_text("of 0")
            expect(page.get_by_role("alert")).to_be_hidden()
            play_by_keys(page, 1)
            play_by_keys(page, 2)
        page.get_by_role("link", name="Report on 7B").click()
        expect(page.locator("#answer")).to_contain_text("played on a box. 2 rounds")
    assert archived(db, "label") == ["", "", "7A", "7A", "7B", "7B"]
    boots = archived(db, "boot")
    assert (boots[2], boots[4]) == (boots[3], boots[5])  # The game was not stopped between a class's rounds.


def test_a_pull_waits_for_the_round_in_play(pico, open_page, db):
    play_rounds(pico, 1)
    pico.press(1)
    with box_page(pico, open_page) as page:
        expect(page.locator("#display")).to_contain_text("Stick with 1")
        time.sleep(2)
        expect(page.locator("#display")).to_contain_text("Stick with 1")
        assert b"KeyboardInterrupt" not in pico.console
        page.keyboard.press("s")
        wait_until_pulled(page)
    assert archived(db, "choice") == ["switch", "stick"]


def test_settings_reach_the_box_and_can_lock_the_page_out(pico, open_page):
    with box_page(pico, open_page) as page:
        wait_until_pulled(page)
        save_settings(page, Game="lazy", Time_allowed="5min", This_page="off")
        expect(page.locator("#title")).to_have_text("Lazy host")
        expect(page.get_by_role("button", name="Door 1")).to_be_disabled()
    stored = read_settings(pico.image).values
    assert [stored[key] for key in ("host", "wait", "remote", "sound")] == ["lazy", "5min", "off", "on"]


def test_a_new_pico_is_noticed_and_flashed(blank_pico, open_page):
    with in_real_time(blank_pico), Served("start", "--device", blank_pico.port) as served:
        home, page = open_page(served), open_page(served, path="box")
        expect(page.get_by_role("alert")).to_contain_text("not plugged in")
        blank_pico.plug_in()
        expect(page.get_by_role("alert")).to_contain_text("no game yet")
        begin(page, "Put the game on it")
        expect(page.locator("#job")).to_contain_text("The game is on the box")
        expect(home.get_by_text("A box is plugged in")).to_be_visible()


def test_older_firmware_is_fetched_and_updated_from_the_page(unplugged, open_page, db):
    pico = install_first_release(unplugged).plug_in().wait_until_ready()
    seen = play_rounds(pico, 2)
    with box_page(pico, open_page) as page:
        expect(page.get_by_role("alert")).to_contain_text("older firmware")
        begin(page, "Fetch the plays")
        expect(page.locator("#job")).to_contain_text("Fetched 2 new rounds")
        page.get_by_role("button", name="Put the game on it").click()
        expect(page.locator("#job")).to_contain_text("The game is on the box")
        expect(page.locator("[data-button='1']")).to_be_enabled()
    assert archived(db, "car, pick, opened, choice") == seen


def test_the_doors_are_set_with_a_slider(pico, open_page):
    with box_page(pico, open_page) as page:
        begin(page, "Set the doors")
        for door in (1, 2, 3):
            for goal in ("closed", "goat", "car"):
                expect(page.locator(".asking")).to_contain_text(re.compile(f"Door {door}: .*{goal}"))
                if (door, goal) == (2, "goat"):
                    page.locator("#slider").fill("900")
                    pico.wait_until(lambda: pico.circuit.last_pulse_us[pins.SERVOS[1]] == 900)
                page.get_by_role("button", name="That is right").click()
        expect(page.locator("#job")).to_contain_text("positions are saved")
    assert read_settings(pico.image).pulse(2, "goat") == 900


def test_wiring_and_prizes_are_set_on_the_page_and_a_clash_is_refused(pico, open_page):
    with box_page(pico, open_page) as page:
        wait_until_pulled(page)
        page.get_by_role("button", name="Settings").click()
        page.get_by_label("What the display calls the car").fill("<b>Käse")
        page.get_by_text("Wiring", exact=True).click()
        page.get_by_label("Servos: door").fill("GP12, GP13, GP14")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("GP12 is used twice")
        page.get_by_role("button", name="Settings").click()
        page.get_by_label("Lamps: door").fill("None")
        page.get_by_role("button", name="Save").click()
        pico.wait_until(lambda: pico.circuit.last_pulse_us[14] == 1500)
    stored = read_settings(pico.image)
    assert (stored.values["car_name"], stored.wiring.pins("lamps")) == ("<b>Käse", [])


def test_the_guided_check_finds_a_crossed_lamp_and_can_be_stopped(pico, open_page):
    with box_page(pico, open_page) as page:
        begin(page, "Check it")
        for button, name in enumerate(("door 1", "door 2", "door 3", "stick", "switch"), start=1):
            expect(page.locator(".asking")).to_contain_text(f"Press the {name} button")
            pico.hold(button)
            pico.send()
            expect(page.locator("#job .pass")).to_contain_text([f"The {name} button"])
            pico.hold()
            pico.send()
        expect(page.locator(".asking")).to_contain_text("Which door's lamp is lit?")
        page.locator(".asking").get_by_role("button", name="2").click()
        expect(page.locator("#job .fail")).to_contain_text("lamp")
        page.get_by_role("button", name="Stop").click()
        expect(page.locator("#job")).to_contain_text("Stopped before the end")
        page.keyboard.press("Escape")
        play_by_keys(page, 1)


def test_a_door_follows_the_slider_as_it_is_dragged_and_is_kept_at_a_stop(pico, open_page):
    with box_page(pico, open_page) as page:
        begin(page, "Set the doors")
        expect(page.locator(".asking")).to_contain_text("Door 1")
        slider = page.locator("#slider").bounding_box()
        page.mouse.move(slider["x"] + slider["width"] / 2, slider["y"] + slider["height"] / 2)
        page.mouse.down()
        page.mouse.move(slider["x"] + slider["width"] * 0.6, slider["y"] + slider["height"] / 2, steps=5)
        dragged = int(page.locator("#slider").input_value())
        pico.wait_until(lambda: pico.circuit.last_pulse_us[pins.SERVOS[0]] == dragged > 1500)
        page.mouse.up()
        for goal in ("Door 1: .*goat", "Door 1: .*car", "Door 2"):
            page.get_by_role("button", name="That is right").click()
            expect(page.locator(".asking")).to_contain_text(re.compile(goal))
        page.get_by_role("button", name="Stop").click()
        expect(page.locator("#job")).to_contain_text("Stopped before the end")
        expect(page.locator("#job")).to_contain_text("Door 1's positions are saved")
    assert read_settings(pico.image).pulse(1, "closed") == dragged
