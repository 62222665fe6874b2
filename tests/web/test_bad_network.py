"""A pupil's phone, behind a relay that stalls, drops and delays."""

import pytest
from playwright.sync_api import expect

from tests.rig.boxes import archived
from tests.rig.browser import axe_faults
from tests.rig.pupils import serve_class
from tests.rig.relay import Relay
from tests.web.test_class import join, press

FAST_TICKS = "const every = setInterval; window.setInterval = (then, ms) => every(then, ms / 4);"


@pytest.fixture
def relay():
    with serve_class("--label", "7B") as served, Relay(served.link) as relay:
        yield relay


def connection(phone):
    return expect(phone.locator(".connection [data-state]:visible").first)


def is_connected(phone):
    expect(phone.get_by_text("Connected", exact=True)).to_be_visible()
    expect(phone.locator(".connection [data-state]:visible")).to_have_count(0)


def test_a_round_goes_on_through_a_silent_cut_a_drop_and_a_sleep(relay, open_page, db):
    phone = join(open_page, relay.link)
    press([phone], "Pick a door", "Door 2")
    expect(phone.locator("#display")).to_contain_text("Stick with 2")

    relay.is_out_of_reach = True
    relay.cut_silently()
    phone.get_by_role("button", name="Stick").click()  # This tap is lost, and the page must soon say so.
    connection(phone).to_contain_text("Not connected", timeout=15_000)
    expect(phone.get_by_role("button", name="Stick")).to_be_disabled()
    assert axe_faults(phone) == []
    relay.is_out_of_reach = False
    relay.drop()
    is_connected(phone)
    expect(phone.get_by_text("Your last tap may not have arrived")).to_be_visible()

    # Asleep, a phone runs no timers. So only waking can tell it to look.
    phone.evaluate("for (let id = 0; id < 9999; id += 1) clearInterval(id)")
    relay.cut_silently()
    with phone.expect_websocket():
        phone.evaluate("""() => {
          const now = Date.now;
          Date.now = () => now() + 60000;
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    is_connected(phone)
    press([phone], "Stick with 2", "Switch")
    expect(phone.locator("#last")).to_contain_text("You switched")
    expect(phone.locator("#who")).to_have_text("Player 1")
    assert archived(db, "pick, choice") == [(2, "switch")]


def test_a_round_is_played_through_delays_and_a_stall(relay, open_page, db):
    relay.delay_s = 0.3
    phone = join(open_page, relay.link)
    expect(phone.locator("#display")).to_contain_text("Pick a door")
    relay.hold()
    phone.get_by_role("button", name="Door 1").click()
    connection(phone).to_contain_text("Not connected")
    relay.flow()
    press([phone], "Stick with 1", "Switch")
    expect(phone.locator("#last")).to_contain_text("Last round")
    assert archived(db, "pick, choice") == [(1, "switch")]


@pytest.mark.parametrize("treatment", ["refuse", "hang"])
def test_a_filter_that_stops_sockets_is_named_and_the_one_file_is_offered(relay, open_page, treatment):
    relay.sockets = treatment
    phone = join(open_page, relay.link, bypass_csp=False, script=FAST_TICKS)
    connection(phone).to_contain_text("blocks the game's connection")
    phone.get_by_role("link", name="Play by yourself instead").click()
    press([phone], "Pick a door", "Door 3")
    expect(phone.locator("#display")).to_contain_text("Stick with 3")


def test_a_computer_that_is_out_of_reach_is_named_and_found_again(relay, open_page):
    phone = join(open_page, relay.link, script=FAST_TICKS)
    is_connected(phone)
    relay.is_out_of_reach = True
    relay.drop()
    connection(phone).to_contain_text("your teacher's computer does not answer")
    phone.evaluate("""() => {
      const blocked = document.querySelector("[data-state=blocked]");
      const watch = new MutationObserver(() => (window.wasBlamed ||= !blocked.hidden));
      watch.observe(blocked, { attributes: true });
    }""")
    relay.is_out_of_reach = False  # The socket that is hanging now still has to time out.
    is_connected(phone)
    assert phone.evaluate("wasBlamed") is False


def test_a_browser_that_keeps_no_cookie_is_told_so(relay, open_page):
    relay.loses_cookies = True
    phone = join(open_page, relay.link)
    connection(phone).to_contain_text("blocks cookies")
    expect(phone.get_by_role("link", name="Play by yourself instead")).to_be_visible()
