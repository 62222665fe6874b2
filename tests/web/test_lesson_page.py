"""What a teacher and a phone see of a restart and of waiting changes, in Chromium."""

from playwright.sync_api import expect

from tests.rig.boxes import archived
from tests.rig.browser import Served, axe_faults, save_settings
from tests.rig.teacher import Computer
from tests.web.test_class import join, press


def test_after_a_kill_the_home_page_asks_and_an_open_phone_comes_back_by_itself(open_page, db):
    with Computer("class", "--label", "7B") as computer:
        phone = join(open_page, computer.link())
        press([phone], "Pick a door", "Door 1")
        press([phone], "Stick with 1", "Switch")
        expect(phone.locator("#last")).to_contain_text("Last round")
        computer.kill()
    expect(phone.get_by_role("alert")).to_contain_text("Not connected")
    with Computer("start") as computer:
        play, home = (open_page(computer, path=path, bypass_csp=True) for path in ("play", ""))
        expect(play.locator("#lesson")).to_contain_text("stopped during the class 7B")
        expect(play.get_by_role("button", name="Door 1")).to_be_disabled()
        assert axe_faults(play) == []
        home.get_by_role("button", name="Yes, carry on").click()
        expect(phone.get_by_role("alert")).to_be_hidden()
        expect(phone.locator("#who")).to_have_text("Player 1")
        expect(phone.locator("#display")).to_contain_text("/1")
        play.get_by_role("button", name="Next class").click()
        play.get_by_role("button", name="End the class").click()
        expect(play.locator("#lesson")).to_contain_text("The class 7B has ended")
        expect(phone.get_by_role("alert")).to_contain_text("That class has closed")
    assert archived(db, "label") == ["7B"]


def test_a_setting_saved_at_the_offer_lets_the_round_end_as_usual_and_an_envelope_asks(open_page, db):
    with Served("play") as served:
        page, asked = open_page(served), []
        page.on("dialog", lambda question: asked.append(question.message))
        press([page], "Pick a door", "Door 1")
        expect(page.locator("#display")).to_contain_text("Stick with 1")
        save_settings(page, The_box="off")
        page.get_by_role("button", name="Envelope", exact=True).click()
        for questions in (0, 1):
            page.get_by_role("button", name="Seal an envelope").click()
            expect(page.locator("#waiting li")).to_have_count(2 + questions)
            assert len(asked) == questions
        page.keyboard.press("Escape")
        page.locator("#waiting").get_by_role("button", name="Cancel").last.click()
        expect(page.locator("#waiting li")).to_have_count(2)
        page.get_by_role("button", name="Switch", exact=True).click()
        expect(page.get_by_role("img", name="is closed")).to_have_count(0)
        expect(page.locator("#display")).to_contain_text("You ")
        expect(page.locator("#display")).to_contain_text("Envelope 1/30")
        expect(page.locator("#last")).to_contain_text("Last round: You picked door 1")
    assert archived(db, "choice") == ["switch"]
