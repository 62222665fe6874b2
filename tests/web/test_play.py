"""Whole rounds on the virtual box, in real time, in Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from montybox.archive.box.folder_flash import FolderFlash
from montybox.virtual.box import folder_for
from montybox_fw.formats.memory import Memory
from tests.rig.boxes import archived
from tests.rig.browser import Served, save_settings, start_class

COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) { window.tones += 1; start.call(this, time); };"""


@pytest.fixture
def served():
    with Served("play") as served:
        yield served


def prompt(page, words):
    expect(page.locator("#display")).to_contain_text(words)


def door_showing(page, prize):
    expect(page.get_by_role("img", name=f"shows a {prize}")).to_have_count(1)
    return int(page.get_by_role("img", name=f"shows a {prize}").get_attribute("aria-label").split()[1])


def test_a_round_by_mouse_is_archived_as_shown_and_survives_a_restart(served, open_page, db, run):
    page = open_page(served, COUNT_TONES)
    prompt(page, "Pick a door")
    page.get_by_role("button", name="Door 2").click()
    prompt(page, "Stick with 2")
    opened = door_showing(page, "goat")
    assert "car.svg" not in page.locator(".box").inner_html()
    expect(page.locator("#narration")).to_contain_text(f"Door {opened} shows a goat. Stick with 2")
    page.get_by_role("button", name="Switch").click()
    car = door_showing(page, "car")
    tally = f"won {int(car != 2)} of 1"
    expect(page.locator("#switch")).to_contain_text(tally)
    expect(page.locator("#last")).to_contain_text(
        re.compile(f"^Last round: You picked door 2, and the host opened door {opened}")
    )
    assert page.evaluate("tones") > 0

    served.stop()
    expect(page.get_by_role("alert")).to_contain_text("Montybox has stopped")
    expect(page.get_by_role("button", name="Settings")).to_be_disabled()
    assert archived(db, "source, car, pick, opened, choice") == [("virtual", car, 2, opened, "switch")]
    assert archived(db, "utc") != [0]
    with Served("play", "--port", served.port):
        expect(page.get_by_role("alert")).to_be_hidden()
        page.reload()
        expect(page.locator("#switch")).to_contain_text(tally)
        expect(page.locator("#results circle.look1")).to_have_count(1)
    assert json.loads(run("report", "--json").stdout)["groups"][0]["rounds"] == 1


def test_keys_play_through_a_reload_and_in_a_second_tab_and_muting_is_kept(served, open_page):
    page, other = open_page(served, COUNT_TONES), open_page(served)
    page.get_by_role("button", name="Sound").press("Enter")
    prompt(page, "Pick a door")
    page.keyboard.down("3")
    prompt(other, "Stick with 3")
    page.reload()
    prompt(page, "Stick with 3")
    page.keyboard.up("3")
    other.get_by_role("button", name="Stick").press("Space")
    expect(page.locator("#stick")).to_contain_text("of 1")
    prompt(page, "Pick a door")
    page.keyboard.press("3")  # The reload let go of it.
    prompt(page, "Stick with 3")
    page.keyboard.press("W")
    expect(other.locator("#switch")).to_contain_text("of 1")
    assert page.evaluate("tones") == 0


def test_a_phone_plays_bertrands_box_by_touch_with_reduced_motion(served, open_page, db):
    page = open_page(served, viewport={"width": 340, "height": 700}, has_touch=True, reduced_motion="reduce")
    save_settings(page, Game="bertrand")
    prompt(page, "Each hides two")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert all(button.bounding_box()["height"] >= 44 for button in page.locator("button:visible").all())
    page.evaluate("""window.openings = new Set();
        const door = document.querySelector(".doorway");
        new MutationObserver(() => openings.add(door.style.getPropertyValue("--open")))
            .observe(door, { attributes: true })""")
    page.get_by_role("img", name="Door 1").tap()
    prompt(page, "Stick=Same")
    page.get_by_role("button", name="Same").tap()
    expect(page.locator("#stick")).to_contain_text("of 1")
    expect(page.locator("#last")).to_contain_text("You bet on the same")
    assert page.evaluate("[...openings].sort()") == ["0", "1"]
    served.stop()
    assert archived(db, "rule, choice") == [("bertrand", "stick")]


def test_simulations_follow_the_game_but_never_a_mystery(served, open_page):
    page = open_page(served)
    for game, size, exact, other in (
        ("classic", "1,000,000", "1/3", "Switch"),
        ("early", "10,000", "1/2", "Switch"),
        ("bertrand", "10,000", "2/3", "Different"),
    ):
        save_settings(page, Game=game)
        expect(page.locator("#title")).to_contain_text(game, ignore_case=True)
        expect(page.locator("#results .thin")).to_have_count(0)
        page.get_by_label("Rounds to simulate").fill(size)
        page.keyboard.press("Enter")
        expect(page.locator("#simulated")).to_contain_text(f"{size} simulated rounds")
        expect(page.locator("#simulated")).to_contain_text(f"(exactly {exact}). {other}")
        expect(page.locator("#results .thin")).to_have_count(2)
    page.get_by_role("button", name="Hide").click()
    expect(page.locator("#results .thin")).to_have_count(0)
    page.get_by_label("Rounds to simulate").fill("lots")
    page.keyboard.press("Enter")
    expect(page.locator("#simulated")).to_contain_text("The number of rounds must be")
    save_settings(page, Game="mystery")
    expect(page.get_by_role("button", name="Simulate")).to_be_disabled()


def test_holding_both_keys_opens_the_boxs_own_menu(served, open_page):
    page = open_page(served)
    prompt(page, "Pick a door")
    page.keyboard.down("s")
    page.keyboard.down("w")
    prompt(page, "Settings")
    page.keyboard.press("1")
    prompt(page, "Lazy host")
    page.keyboard.up("s")
    page.keyboard.up("w")
    page.wait_for_timeout(300)
    page.keyboard.press("s")
    expect(page.locator("#title")).to_have_text("Lazy host")


@pytest.mark.parametrize("size", [(844, 390), (800, 600), (1024, 768), (1366, 768), (1920, 1080)])
def test_a_projector_shows_the_whole_page(open_page, db, size):
    remembered = Memory()
    remembered.scores = {"classic": [1, 1000, 1000, 1000, 1000]}
    FolderFlash(folder_for(db)).replace("memory.txt", remembered.text())
    with Served("play") as served:
        page = open_page(served, viewport={"width": size[0], "height": size[1]})
        page.get_by_role("button", name="Simulate").click()
        expect(page.locator("#simulated")).to_contain_text("simulated rounds")
        assert page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        ) == list(size)
        for part in (".choice.switch", "#switch", "#last", "#hide"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("locale", "text_px"), [("en", 16), ("en", 30), ("de", 32)])
def test_the_tally_fits_a_phone_with_text_of_any_size(open_page, db, locale, text_px):
    remembered = Memory()
    remembered.scores = {"classic": [1, 1, 1, 1, 1]}
    FolderFlash(folder_for(db)).replace("memory.txt", remembered.text())
    with Served("play") as served:
        page = open_page(served, viewport={"width": 360, "height": 700}, locale=locale)
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
        expect(page.locator("#switch")).to_contain_text("100")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        stick, switch = (page.locator(card).bounding_box() for card in ("#stick", "#switch"))
        assert (stick["y"] == switch["y"]) == (text_px == 16)


def test_plays_are_labelled_and_kept_even_if_the_boxs_folder_is_damaged_or_deleted(open_page, db):
    FolderFlash(folder_for(db)).replace("box-id.txt", b"junk\xff")
    with Served("play", "--label", "7B") as served:
        page = open_page(served)
        prompt(page, "Pick a door")
        shutil.rmtree(folder_for(db))
        page.keyboard.press("1")
        prompt(page, "Stick with")
        page.keyboard.press("s")
        prompt(page, "You ")
    assert archived(db, "label, choice") == [("7B", "stick")]


def test_the_game_explains_itself_and_a_round_with_no_offer(served, open_page):
    page = open_page(served)
    expect(page.locator("#story")).to_contain_text("One door hides a car")
    page.get_by_role("button", name="Why?").click()
    expect(page.locator(".cases li")).to_have_count(4)
    expect(page.locator("#why")).to_contain_text("Switch wins 1/3 + 1/3 = 2/3")
    page.keyboard.press("1")  # A dialog keeps the game's keys from the game.
    page.keyboard.press("Escape")
    save_settings(page, Game="devil")
    expect(page.locator("#story")).to_contain_text("only when your pick is right")
    while True:  # until a wrong pick, which is two rounds in three
        prompt(page, "Pick a door")
        page.keyboard.press("1")
        prompt(page, re.compile("Stick with|No offer"))
        if "No offer" in page.locator("#display").inner_text():
            break
        page.keyboard.press("s")
    expect(page.locator("#last")).to_contain_text("the host made no offer. The host shows a goat and offers")
    expect(page.locator(".voids")).to_contain_text("1 round with no choice")


def test_a_new_class_gets_its_label_a_clear_tally_and_no_answer(served, open_page, db):
    page = open_page(served)
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#results .thin")).to_have_count(2)
    for label in ("7A", "<b>7B</b> & co"):
        start_class(page, label)
        expect(page.locator("#results .thin")).to_have_count(0)
        expect(page.locator("#stick")).to_contain_text("of 0")
        prompt(page, "Pick a door")
        page.keyboard.press("Space")
        page.keyboard.press("1")
        prompt(page, "Stick with 1")
        page.keyboard.press("s")
        expect(page.locator("#stick")).to_contain_text("of 1")
    page.get_by_role("link", name="Report on").click()
    expect(page.locator("#answer h2")).to_have_text("<b>7B</b> & co: what the plays show")
    assert archived(db, "label") == ["7A", "<b>7B</b> & co"]


def test_a_change_of_settings_waits_for_the_round_in_play(served, open_page, db):
    page = open_page(served)
    prompt(page, "Pick a door")
    page.keyboard.press("1")
    prompt(page, "Stick with 1")
    save_settings(page, Game="lazy", Time_allowed="5min")
    expect(page.locator("#waiting")).to_contain_text("Waiting for this round to end: Game: Lazy host, Time")
    page.keyboard.press("s")
    expect(page.locator("#title")).to_have_text("Lazy host")
    served.stop()
    assert archived(db, "rule, choice") == [("classic", "stick")]


def test_a_mysterys_id_never_reaches_the_browser(served, open_page, db):
    page, heard = open_page(served), []
    page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    page.reload()
    save_settings(page, Game="mystery")
    prompt(page, "Mystery hostPick a door")
    page.keyboard.press("1")
    prompt(page, re.compile("Stick with|No choice"))
    page.keyboard.press("s")
    expect(page.locator("#last")).to_contain_text("Last round")
    page.goto(served.url + "reports")
    expect(page.locator("#answer")).to_contain_text("Mystery host")
    (mystery,) = archived(db, "rule")
    assert heard
    assert mystery not in "".join(heard) + page.content()


def test_the_virtual_box_is_given_choice_lamps_and_a_strip(served, open_page):
    page = open_page(served)
    prompt(page, "Pick a door")
    expect(page.locator(".strip")).to_be_hidden()
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Wiring", exact=True).click()
    page.get_by_label("Lamps in the buttons").fill("13,14")
    page.get_by_label("Light strip").fill("15,7")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".strip span")).to_have_count(7)
    prompt(page, "Pick a door")
    page.get_by_role("button", name="Door 2").click()
    expect(page.locator(".choice.lit")).to_have_count(2)
    page.get_by_role("button", name="Switch").click()
    expect(page.locator(".choice.lit")).to_have_count(0)
    won = door_showing(page, "car") != 2
    expect(page.locator("#switch")).to_contain_text(f"won {int(won)} of 1")
    expect(page.locator(".strip .switch")).to_have_count(3 * won)
