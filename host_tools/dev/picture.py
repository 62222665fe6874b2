"""`make picture`: the manual's pictures of the pages and the display, after some scripted plays."""

import asyncio
import os
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import Page, expect

from dev.display_picture import picture_display
from dev.examples import save_examples
from montybox.virtual.box import VirtualBox, folder_for
from montybox.virtual.players import play_scripted
from montybox_fw.engine.course import STICK_BUTTON, SWITCH_BUTTON
from tests.rig.browser import Served, open_chromium
from tests.rig.pupils import joined, serve_class

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
WIDTH, HEIGHT = 1440, 790
SHEET_WIDTH = 740
SHORT_HEIGHT = 680  # for the pages that do not fill the window
PLAYERS, ROUNDS_EACH = 30, 20  # With fewer, luck too often makes a picture untypical.


def save(page: Page, name: str, width: int = WIDTH, height: int = HEIGHT) -> None:
    page.wait_for_timeout(400)  # for the doors to stop moving
    page.screenshot(path=FOLDER / f"{name}.png", clip={"x": 0, "y": 0, "width": width, "height": height})


def picture_home(page: Page, url: str) -> None:
    page.goto(url)
    # The scripted class was left running, and nothing can be played until that is settled.
    page.get_by_role("button", name="No, end it").click()
    page.get_by_role("button", name="OK").click()
    expect(page.locator("#lesson")).to_be_hidden()
    save(page, "home", height=SHORT_HEIGHT)


def picture_puzzle(page: Page, url: str) -> None:
    page.goto(url + "monty?doors=7&open=3&seed=1")
    page.locator("#picture img").wait_for()
    save(page, "puzzle")


def picture_game(page: Page, url: str) -> None:
    page.goto(url + "play")
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator("#simulated")).to_contain_text("simulated rounds")
    page.locator("h1").click()  # to take the focus off the button
    display = page.locator("#display")
    while "You win" not in display.inner_text():  # A win makes the better picture.
        for prompt, key in (("Pick a door", "1"), ("Stick with", "w")):
            expect(display).to_contain_text(prompt)
            page.keyboard.press(key)
        expect(display).to_contain_text("You ")
    expect(page.get_by_role("img", name="is closed")).to_have_count(0)
    save(page, "play")


def picture_envelope(page: Page, url: str) -> None:
    page.goto(url + "play")
    page.get_by_role("button", name="Envelope", exact=True).click()
    page.get_by_role("button", name="Seal an envelope").click()
    page.goto(page.locator("#sealed a").evaluate("link => link.href"))
    page.set_viewport_size({"width": SHEET_WIDTH, "height": HEIGHT})
    page.emulate_media(media="print")
    page.evaluate("document.body.style.padding = '20px'")  # in place of the paper's margin
    save(page, "envelope", SHEET_WIDTH, SHORT_HEIGHT)


async def play_as_pupil(link: str, number: int) -> None:
    """Each pupil keeps to one door, and sticks and switches by turns."""
    door = 1 + number % 3
    async with joined(link) as player:
        for turn in range(ROUNDS_EACH):
            await player.play_round(door, SWITCH_BUTTON if (number + turn) % 2 else STICK_BUTTON)


async def play_as_class(link: str) -> None:
    await asyncio.gather(*(play_as_pupil(link, number) for number in range(PLAYERS)))


def picture_class_and_report(page: Page) -> None:
    with serve_class("--label", "Scripted 7B") as served, ThreadPoolExecutor() as other_thread:
        # A thread can run only one event loop, and Playwright is running this thread's.
        other_thread.submit(asyncio.run, play_as_class(served.link)).result()
        page.goto(served.url)
        expect(page.locator("#crowd")).to_contain_text(f"{PLAYERS} players")
        save(page, "class")
        page.get_by_role("link", name="Report", exact=True).click()
        page.locator("#answer h2").wait_for()
        save(page, "report")


def main() -> None:
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as folder, open_chromium() as browser:
        db = Path(folder, "plays.sqlite")
        os.environ["MONTYBOX_DB"] = str(db)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        picture_class_and_report(page)
        box = VirtualBox(folder_for(db), step_ms=40, urandom=random.Random(1).randbytes)
        play_scripted(box, PLAYERS, ROUNDS_EACH, random.Random(1))
        with Served("start", "--device", "no-such-port") as served:
            picture_home(page, served.url)
            picture_puzzle(page, served.url)
            picture_game(page, served.url)
            picture_envelope(page, served.url)
    picture_display(FOLDER / "display.png")
    save_examples()
    print(f"Saved the pictures in {FOLDER}")


if __name__ == "__main__":
    main()
