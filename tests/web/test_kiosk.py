"""`watch --kiosk`, against the emulated Pico."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection

from playwright.sync_api import expect

from montybox import languages
from montybox.archive import rounds
from montybox.archive.database import open_archive
from montybox.device.feed import read_status
from montybox.live import recorder
from montybox.live.real_box import LiveRealBox
from montybox.live.register import Register
from montybox.live.running import Wanted, running
from montybox.web.application import ROUTES
from montybox.web.kiosk import words
from montybox.web.kiosk.page import KioskPage
from montybox.web.kiosk.server import KIOSKS_FILES
from montybox.web.server.static_files import FILES
from montybox.web.site import MENU
from montybox_fw.formats import feed, record
from montybox_fw.games import MODES
from tests.plays.samples import play
from tests.rig.browser import Served, axe_faults
from tests.rig.player import STICK, play_rounds, reach_offer
from tests.rig.teacher import Tab, advance, eventually, play_by_hand

COMMANDS = [
    {"held": [1]},
    {"press": 1},
    {"change": "new"},
    {"change": "bertrand"},
    {"settings": {"mode": "lazy", "sound": "off"}},
    {"envelope": {"rounds": "5"}},
    {"class": {"label": "7B"}},
    {"job": "flash"},
]
SHOW_EACH = """(states) => states.flatMap(([intro, prompt, rates]) => {
  for (const [id, html] of Object.entries({ intro, prompt, rates })) {
    document.getElementById(id).innerHTML = html;
  }
  return [...document.querySelectorAll("main, .saying, .room, #rates, #rates p")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.innerText.slice(0, 90));
})"""


def stored(db):
    with open_archive(db) as archive:
        return archive.execute("SELECT count(*) FROM rounds").fetchone()[0]


def status(**changes):
    """What a box might send."""
    usual = {"box": "B1", "log": "L1", "rule": "classic", "phase": "ready", "doors": ["closed"] * 3}
    usual |= {"lamps": 0, "screen": ["Wiring damaged"] * 8, "score": [0] * 5, "voids": 0, "full": 0}
    usual |= {"envelope": "", "last": "", "sealed": [], "remote": True, "lesson": "", "paused": False}
    return read_status(feed.encode(usual | changes))


def answered_by(served):
    """Every address of the full page that the kiosk does not refuse."""
    names = [*MENU, "home", "index.html", *FILES, "1", "classic", "plays.csv", "backup.sqlite"]
    asked = {(route.method, re.sub(r"{.*}", name, route.path)) for route in ROUTES for name in names}
    answered = set()
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=20)) as connection:
        for method, path in asked:
            connection.request(method, path)
            response = connection.getresponse()
            response.read()
            if response.status != 404:
                answered.add(path.removeprefix("/"))
    return answered


def test_it_shows_visitors_the_game_and_nothing_else_and_outlasts_restarts(unplugged, open_page, db):
    pico = unplugged
    kiosk = ["watch", "--kiosk", "--device", pico.port]
    with Served(*kiosk) as served:
        page = open_page(served, viewport={"width": 1920, "height": 1080}, bypass_csp=True)
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.reload()
        expect(page.locator("#away")).to_be_visible()
        assert answered_by(served) == set(KIOSKS_FILES)

        pico.plug_in()
        eventually(page.get_by_text("Pick a door").is_visible, meanwhile=lambda: advance(pico))
        with closing(Tab(served.url + "live/kiosk")) as visitor:
            for command in COMMANDS:
                visitor.send(**command)
        play_by_hand(pico, lambda: expect(page.locator("#prompt")).to_contain_text("Stick or switch?"))
        expect(page.locator("#switch")).to_contain_text("of 1")
        eventually(lambda: stored(db) == 1)
        assert page.locator("a:visible, button:visible, input:visible").count() == 0
        assert axe_faults(page) == []
        assert "not plugged in" in served.stop()

    expect(page.locator("#away")).to_be_visible()
    play_rounds(pico.power_cycle().wait_until_ready(), 2)
    reach_offer(pico, 1)
    with Served(*kiosk, "--port", served.port):
        expect(page.get_by_role("img", name="shows a goat")).to_have_count(1)
        assert pico.running
        assert stored(db) < 3  # The feed has only the last round, and the fetch waits for this visitor.
        pico.press(STICK)
        eventually(page.get_by_text("would have").is_visible, meanwhile=lambda: advance(pico))
        if pico.doors()[0] == "car":
            expect(page.locator("#prompt")).to_have_text("You win! “Stick” won. “Switch” would have lost.")
        else:
            expect(page.locator("#prompt")).to_have_text("You lose “Stick” lost. “Switch” would have won.")
        eventually(lambda: stored(db) == 4, meanwhile=lambda: advance(pico))
        assert_fits_in_every_language(page)
    with open_archive(db) as archive:
        (box, log), *_ = archive.execute("SELECT box, log FROM rounds")
        assert {(each.rule, each.lesson) for each in rounds.of_log(archive, box, log, 1)} == {("classic", "")}
    assert [secret for secret in (box, log, pico.port, "plugged", "Set up") if secret in str(frames)] == []


def assert_fits_in_every_language(page):
    states = set()
    for language in languages.usable():
        with languages.speaking(language):
            for mode in MODES:
                intro, rates = words.intro(mode), words.rates(mode, [1, 41_152, 123_456, 98_765, 98_765])
                for phase in [*words.PROMPTS, "explain"]:
                    states.add((intro, words.prompt(mode, phase, words.Outcome("switch", False)), rates))
    page.evaluate("document.body.className = ''")
    for width, height in ((1920, 1080), (1080, 1920)):
        page.set_viewport_size({"width": width, "height": height})
        assert set(page.evaluate(SHOW_EACH, [list(map(str, state)) for state in states])) == set()


def test_what_it_says_of_each_game_and_phase():
    page = KioskPage(None)

    def shown(**changes):
        page.show(status(**changes))
        return json.dumps(page.parts.in_spoken_language(), ensure_ascii=False)

    assert "damaged" not in shown() + shown(phase="menu") + shown(phase="of a later firmware")
    assert '"present": false' in shown(phase="menu")
    assert "Wiring damaged" in shown(phase="explain")
    assert "Same or different?" in shown(rule="bertrand", phase="offer")
    assert "“Different” lost. “Same” would have won." in shown(
        rule="bertrand", phase="lost", score=[1, 0, 0, 0, 1]
    )
    assert "Last round: “Different” lost." in shown(rule="bertrand", score=[1, 0, 0, 0, 1])
    assert "would have" not in shown(rule="bertrand", score=[0] * 5)  # The tally was cleared.
    shown(rule="my_game")
    assert "would have" not in shown(rule="my_game", phase="lost", score=[1, 0, 0, 0, 1])
    assert "any door" in shown(rule="early")
    assert "computer" not in shown(rule="my_game") + shown(rule="my-host")
    for phase in words.PROMPTS:
        assert len({shown(rule=f"m{number:04x}", phase=phase) for number in range(20)}) == 1


def test_visitors_do_not_play_in_an_interrupted_class(db):
    def class_after_start(label, **wanted):
        with running(Wanted(real=True, **wanted), db, "no-such-port", label, "") as live:
            live.finish()
            return live.register.current

    lesson = class_after_start("7B")
    assert class_after_start("7B", is_unattended=True).id == lesson.id
    assert class_after_start("", is_unattended=True) is None
    assert class_after_start("") is None


def test_rounds_do_not_pile_up_in_memory_while_the_disk_is_full(db, tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_WAITING", 3)
    register = Register(recorder.Recorder(db))
    box = LiveRealBox(register, tmp_path, None, is_collecting=True)
    register.recorder.trouble = "The disk is full."
    for played in play(10, "classic"):
        box._hear(status(last=record.encode(played)))
    register.recorder.finish()
    assert stored(db) == 3
