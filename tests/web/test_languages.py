"""The pages in other languages, in Chromium."""

import re
import urllib.request

import pytest
from playwright.sync_api import expect

from montybox.virtual.box import folder_for
from montybox_fw.formats.memory import Memory
from tests.rig import made_up
from tests.rig.browser import Served, axe_faults
from tests.rig.pupils import serve_class
from tests.web.test_box_page import in_real_time, wait_until_pulled

# Shown or not, but for code.
WORDS = """() => {
  const page = document.documentElement.cloneNode(true);
  for (const code of page.querySelectorAll("script, style, pre, noscript, .address")) code.remove();
  const names = ["alt", "aria-label", "placeholder", "data-ask", "data-stopped", "data-refused", "data-rule",
    "data-done"];
  const described = [...page.querySelectorAll("*")].flatMap((each) =>
    names.map((name) => each.getAttribute(name)));
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) described.push(texts.currentNode.data);
  return described.join(" ");
}"""
SPILLS = """() => [
  ...(document.documentElement.scrollWidth > innerWidth ? ["the page"] : []),
  ...[...document.querySelectorAll("button, .button, .tally p, #display div, dialog, .cards a, .sights > *")]
    .filter((each) => each.offsetParent !== null || each.open)
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
    .map((each) => each.outerHTML.slice(0, 90)),
]"""
SIZES = ({"width": 1280, "height": 720}, {"width": 360, "height": 740})


@pytest.fixture
def long_language(tmp_path, monkeypatch):
    monkeypatch.setenv("MONTYBOX_LANGUAGES", str(tmp_path / "languages"))
    made_up.install(tmp_path / "languages")
    return ["--language", made_up.CODE]


def assert_translated_and_whole(page):
    assert made_up.english_in(page.evaluate(WORDS)) == [], page.url
    for size in SIZES:
        page.set_viewport_size(size)
        assert page.evaluate(SPILLS) == [], (page.url, size)
        for dialog in page.locator("dialog").all():
            dialog.evaluate("dialog => dialog.showModal()")
            assert page.evaluate(SPILLS) == [], (page.url, size)
            dialog.evaluate("dialog => dialog.close()")


def play_a_round(page):
    expect(page.locator("#narration")).to_contain_text("1, 2")
    page.locator("button.pick").first.click()
    expect(page.locator("#narration")).to_contain_text("?")
    page.locator("button.switch").click()
    expect(page.locator("#last")).not_to_be_empty()


def test_a_made_up_long_language_leaves_no_english_and_breaks_no_layout(long_language, open_page, db):
    remembered = Memory()
    remembered.written = ("L12345678", 0)  # The report names the log, and a random id can look like a word.
    folder_for(db).mkdir(parents=True)
    (folder_for(db) / "memory.txt").write_bytes(remembered.text())
    with Served("start", "--device", "no-such-port", *long_language) as served:
        page = open_page(served, path="play")
        play_a_round(page)
        page.locator(".right form button").first.click()
        expect(page.locator("#simulated")).not_to_be_empty()
        page.locator("[data-open=envelope]").click()
        page.locator("#envelope .main").click()
        sheet = page.locator("#sealed a").get_attribute("href")[1:]
        page.keyboard.press("Escape")
        assert_translated_and_whole(page)
        ready = {
            "monty": "#picture img",
            "bertrand": "#picture img",
            "guess": "#picture img",
            "reports": "#answer h2",
        }
        ready |= {"monty?doors=1.5": "#problem-doors:not(:empty)", "box": "#notice:not(:empty)"}
        for path in [
            "home",
            "nowhere",
            sheet,
            *(f"handouts/{each}" for each in (1, 2, 3, "answers", "sign/classic", "sign/bertrand")),
            *ready,
        ]:
            page.goto(served.url + path)
            page.locator(ready.get(path, "h1")).first.wait_for()
            assert_translated_and_whole(page)


def test_a_class_and_the_shared_file_in_the_made_up_language(
    long_language, open_page, browser, run, tmp_path
):
    run("share", tmp_path / "game.html", *long_language)
    with (
        serve_class("--label", "7B", *long_language) as served,
        browser.new_context() as phone,
    ):
        teacher, pupil = open_page(served), phone.new_page()
        pupil.goto(served.link)
        play_a_round(pupil)
        teacher.locator("#voting").click()
        teacher.locator("#vote button[value=after]").click()
        pupil.locator("#ballot button").first.click()
        assert_translated_and_whole(pupil)
        assert_translated_and_whole(teacher)
        pupil.goto((tmp_path / "game.html").as_uri())
        play_a_round(pupil)
        pupil.locator("#simulate").click()
        assert_translated_and_whole(pupil)
        expect(pupil.locator("#save")).to_be_visible()


def test_each_visitor_reads_one_game_in_their_own_language_and_can_switch(open_page):
    with Served("play") as served:
        german, french = (open_page(served, locale=each, bypass_csp=True) for each in ("de-AT", "fr-CA"))
        play_a_round(german)
        expect(german.locator("#last")).to_contain_text("Letzte Runde")
        expect(french.locator("#last")).to_contain_text("Dernière manche")
        expect(french.locator("#display")).to_contain_text("Choisis ta porte")
        expect(german.get_by_role("button", name="Tür 1", exact=True)).to_be_visible()
        assert axe_faults(german) == []
        german.goto(served.url + "monty?doors=7")
        german.locator(".languages summary").click()
        german.get_by_role("link", name="Español").click()
        expect(german.locator("#answer")).to_contain_text("7 puertas")
        expect(german.locator("html")).to_have_attribute("lang", "es")


def test_a_real_boxs_language_is_set_and_checked_from_a_german_page(pico, open_page):
    with in_real_time(pico), Served("start", "--device", pico.port) as served:
        page = open_page(served, path="box", locale="de")
        wait_until_pulled(page)
        page.get_by_role("button", name="Einstellungen").click()
        page.get_by_label("Die Sprache der Anzeige").select_option("de")
        page.get_by_role("button", name="Speichern").click()
        expect(page.locator("#display")).to_contain_text("Wähle eine Tür")
        page.get_by_role("button", name="Einrichten").click()
        page.get_by_role("button", name="Prüfen").click()
        expect(page.locator(".asking")).to_contain_text("Drücke an der Box die Taste „Tür 1“.")
        expect(page.locator("#job")).to_contain_text("und auf dem neuesten Stand.")


@pytest.mark.parametrize(
    ("flags", "languages"),
    [
        (
            [],
            {
                "": "en",
                "sv, fr;q=0.3, de;q=0.8": "de",
                "en-GB,de": "en",
                "de;q=0,es_": "es",
                "../x, *;q=9": "en",
            },
        ),
        (["--language", "fr"], {"de": "fr"}),
    ],
)
def test_the_browsers_wish_is_followed_unless_the_command_names_a_language(flags, languages):
    with Served("play", *flags) as served:
        for wish, code in languages.items():
            with urllib.request.urlopen(
                urllib.request.Request(served.url, headers={"Accept-Language": wish})
            ) as page:
                assert re.search(rb'<html lang="(\w+)"', page.read())[1].decode() == code, wish
