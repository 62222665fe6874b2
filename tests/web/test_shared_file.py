"""The file from `montybox share`, opened from the disk in Chromium with no network."""

import re
import shutil
from itertools import product
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from montybox.archive.box.segment import read_segment
from montybox.device.changes import apply_changes
from montybox.live.settings import change_named
from montybox.virtual.box import VirtualBox
from montybox.virtual.memory_flash import MemoryFlash
from montybox_fw.formats import record
from montybox_fw.games import MODES, game_of
from tests.plays.samples import groups, verdicts
from tests.rig.browser import Served, axe_faults
from tests.rig.paths import DOCS

BUILT = DOCS / "game.html"
FILE = SimpleNamespace(url=BUILT.as_uri())
# Chosen bytes stand in for the random ones, and no time passes.
SCRIPTED = """
window.bytes = [];
const random = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (array) => (array.length === 1 ? array.fill(bytes.shift()) : random(array));
window.setTimeout = (then) => queueMicrotask(then);
"""
PLAY_ALL = """async (rounds) => {
  for (const [draws, buttons] of rounds) {
    window.bytes = draws;
    for (const button of buttons) {
      document.querySelector(`[data-button="${button}"]`).click();
      await new Promise((done) => scheduler.postTask(done));
    }
  }
}"""


def save(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my plays").click()
    download.value.save_as(path)
    page.keyboard.press("Escape")
    return path


def by_the_firmware(mode):
    """For every draw, pick and choice: the bytes, the buttons pressed and the round logged."""
    queue = []
    box = VirtualBox(
        MemoryFlash(),
        step_ms=40,
        urandom=lambda count: bytes([queue.pop(0) if count == 16 else 0] + [0] * (count - 1)),
    )
    apply_changes(box.files, change_named(mode))
    box.restart()
    for *draws, door, choice in product(range(3), range(2), range(2), (1, 2, 3), (4, 5)):
        box.run(8000)
        queue[:], pressed = draws, []
        for _ in range(3):
            status = box.app.status()
            closed = [each for each in (door, door % 3 + 1) if status["doors"][each - 1] == "closed"]
            if button := {"ready": not pressed and door, "pick": closed and closed[0], "offer": choice}.get(
                status["phase"]
            ):
                pressed.append(button)
                box.press(button)
                box.run(2500)
        yield draws, pressed, record.decode(box.app.store.log.last_line)


def test_the_built_copy_is_current_and_small(run, tmp_path):
    for name, code in {"game": "en", "game.de": "de", "game.es": "es", "game.fr": "fr"}.items():
        run("share", tmp_path / "game.html", "--language", code)
        built = BUILT.with_name(f"{name}.html").read_text("utf-8")
        assert (tmp_path / "game.html").read_text("utf-8") == built, "Run `make share`."
        assert len(built.encode()) < 300_000


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "mystery"])
def test_every_draw_plays_as_the_firmware_plays_it(open_page, tmp_path, mode):
    expected = list(by_the_firmware(mode))
    page = open_page(FILE, SCRIPTED, offline=True)
    page.get_by_role("button", name="Change the game").click()
    page.get_by_role("button", name=game_of(mode).title(mode)).click()
    page.evaluate(PLAY_ALL, [each[:2] for each in expected])
    saved = read_segment("saved.csv", save(page, tmp_path / "saved.csv").read_bytes())
    cells = ("rule", "car", "pick", "opened", "mixed", "first", "choice")
    assert [[getattr(played, cell) for cell in cells] for played in saved.rounds] == [
        [getattr(played, cell) for cell in cells] for *_, played in expected
    ]
    wins = sum(played.won() for *_, played in expected if played.choice == "switch")
    expect(page.locator("#switch")).to_contain_text(f"won {wins} of")


def test_only_the_time_from_the_offer_to_the_choice_is_logged(open_page, tmp_path):
    each_look_takes_a_second = "let now = Date.now(); Date.now = () => (now += 1000);"
    page = open_page(FILE, SCRIPTED + each_look_takes_a_second, offline=True)
    page.get_by_role("button", name="Change the game").click()
    page.get_by_role("button", name=game_of("devil").title("devil")).click()
    # The car is behind door 1, and the devil offers a switch only to someone who has picked it.
    page.evaluate(PLAY_ALL, [([0, 0, 0], [1, 4]), ([0, 0, 0], [2])])
    saved = read_segment("saved.csv", save(page, tmp_path / "saved.csv").read_bytes())
    offered, not_offered = saved.rounds
    assert offered.tenths >= 10
    assert (not_offered.choice, not_offered.tenths) == ("void", 0)


def test_plays_outlast_a_reload_and_count_once_however_often_they_are_saved(open_page, run, tmp_path):
    for pupil in ("a", "b"):
        page = open_page(FILE, offline=True)
        for played in (1, 2):
            expect(page.locator("#display")).to_contain_text("Pick a door")
            page.get_by_role("button", name="Door 1").click()
            expect(page.locator("#display")).to_contain_text("Stick with 1")
            page.keyboard.press("w")
            page.reload()
            expect(page.locator("#switch")).to_contain_text(f"of {played}")
            save(page, tmp_path / "7B" / f"{pupil} ({played}).csv")
    assert re.fullmatch(r"Stick: won 0 of 0\nSwitch: won \d of 2", page.locator("#totals").text_content())
    (group,) = groups(run, tmp_path / "7B")
    assert (group["source"], group["rounds"], group["people"]["sittings"]) == ("shared", 4, 2)
    assert verdicts(group)["legal_reveals"] == "pass"


def test_in_a_learning_platforms_frame_dialogs_close_and_plays_are_copied_and_pasted(open_page, tmp_path):
    shutil.copyfile(BUILT, tmp_path / "game.html")
    frame = '<iframe sandbox="allow-scripts" src="game.html" width="900" height="600"></iframe><textarea>'
    (tmp_path / "course.html").write_text(frame + "</textarea>")
    course = open_page(SimpleNamespace(url=tmp_path.as_uri()), path="/course.html")
    game = course.frame_locator("iframe")
    game.get_by_role("button", name="Why?").click()
    game.get_by_role("button", name="Close").click()
    for prompt, button in (("Pick a door", "Door 1"), ("Stick with 1", "Switch")):
        expect(game.locator("#display")).to_contain_text(prompt)
        game.get_by_role("button", name=button).click()
    expect(game.locator("#switch")).to_contain_text("of 1")
    game.get_by_role("button", name="Save my plays").click()
    game.get_by_role("button", name="Copy").click()
    expect(game.locator("#copied")).to_have_text("Copied")
    game.get_by_role("button", name="Close").click()
    expect(game.locator("#saved")).to_be_hidden()
    course.locator("textarea").press("ControlOrMeta+v")
    copied = course.locator("textarea").input_value()

    with Served("play") as served:
        page = open_page(served, path="reports")
        page.get_by_text("Paste plays").click()
        page.get_by_label("What pupils have copied").fill(
            f"Hello, here it is:\n{copied}\nAnd again: {copied}"
        )
        page.get_by_role("button", name="Read them").click()
        expect(page.locator("#answer")).to_contain_text("of 1 round ")
        expect(page.get_by_role("button", name="Add these to my plays")).to_be_visible()


@pytest.mark.parametrize("size", [(640, 360), (1024, 768)])
def test_it_fits_the_screen_in_german_with_legible_buttons(open_page, size):
    german = SimpleNamespace(url=BUILT.with_name("game.de.html").as_uri())
    page = open_page(german, viewport={"width": size[0], "height": size[1]}, has_touch=True)
    for part in (".choice.switch", "#switch", "#simulate", "#save"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 560})
    expect(page.locator(".choice.switch")).to_be_in_viewport(ratio=1)
    assert page.locator(".choice.switch").evaluate("it => parseFloat(getComputedStyle(it).fontSize)") >= 16


def test_plays_can_be_cleared_for_the_next_pupil_and_no_open_tab_brings_them_back(open_page, run, tmp_path):
    page = open_page(FILE, SCRIPTED)
    page.evaluate(PLAY_ALL, [([0, 0, 0], [1, 5])] * 2)
    save(page, tmp_path / "7B" / "first.csv")
    other_tab = page.context.new_page()
    other_tab.goto(FILE.url)
    other_tab.get_by_role("button", name="Save my plays").click()
    other_tab.get_by_text("Clear my plays").click()
    other_tab.get_by_role("button", name="Yes, clear them").click()
    expect(other_tab.locator("#switch")).to_contain_text("won 0 of 0")
    page.wait_for_function("JSON.parse(localStorage['montybox-plays-1']).rounds.length === 0")
    page.evaluate(PLAY_ALL, [([0, 0, 0], [1, 5])])
    expect(page.locator("#switch")).to_contain_text("of 1")
    save(page, tmp_path / "7B" / "second.csv")
    assert groups(run, tmp_path / "7B")[0]["rounds"] == 3


def test_it_simulates_explains_and_plays_where_nothing_can_be_stored(open_page):
    page = open_page(FILE, "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })")
    expect(page.get_by_role("alert")).to_contain_text("save them before you leave")
    page.get_by_role("button", name="Simulate").click()
    share = float(page.locator("#simulated").inner_text().split("Switch won ")[1].partition("%")[0])
    assert share == pytest.approx(66.7, abs=3)
    assert axe_faults(page) == []
    page.get_by_role("button", name="Why?").click()
    assert page.locator(".cases img").first.evaluate(
        "async (image) => (await image.decode(), image.naturalWidth)"
    )
