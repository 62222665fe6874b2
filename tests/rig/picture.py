"""`make picture`: the README's picture of the page, after some scripted plays."""

import random
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from montybox.virtual.box import VirtualBox, folder_for
from montybox.virtual.players import play_scripted
from tests.rig.browser import Served, open_chromium

PICTURE = Path(__file__).parents[2] / "docs" / "pictures" / "play.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "plays.sqlite")
        box = VirtualBox(folder_for(db), step_ms=40, urandom=random.Random(1).randbytes)
        play_scripted(box, 4, 20, random.Random(1))
        with Served("play", "--db", db) as served, open_chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 790})
            page.goto(served.url)
            page.get_by_role("button", name="Simulate").click()
            expect(page.locator("#simulated")).to_contain_text("simulated rounds", timeout=30_000)
            page.locator("h1").click()
            while "You win" not in page.locator("#display").inner_text():  # A win makes the better picture.
                for prompt, key in (("Pick a door", "1"), ("Stick with", "w")):
                    expect(page.locator("#display")).to_contain_text(prompt, timeout=30_000)
                    page.keyboard.press(key)
                expect(page.locator("#display")).to_contain_text("You ")
            expect(page.get_by_role("img", name="is closed")).to_have_count(0)
            page.wait_for_timeout(400)
            page.screenshot(path=PICTURE)
    print(f"Saved {PICTURE}")
