"""The puzzles' and the reports' pages in Chromium, and the accessibility of every page."""

import http.client
import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from montybox import languages
from montybox.puzzles.box_game import on_box
from montybox.reports.statistics.likelihood import exact_rates
from montybox.web.handouts.signs import SIGNS
from montybox_fw.games.mystery import SUSPECTS
from tests.plays.samples import V1, groups, play, reported, resaved, score, store, verdicts
from tests.rig.boxes import archived
from tests.rig.browser import Served, axe_faults


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    store(folder / "plays.sqlite", play(60), "7A")
    store(folder / "plays.sqlite", play(60, host="lazy", first=61), "7B")
    with Served("start", "--db", folder / "plays.sqlite", "--device", folder / "no-box") as served:
        yield served


def answer(page):
    return expect(page.locator("#answer"))


def test_the_address_holds_the_question(site, open_page):
    page = open_page(site, path="monty?doors=7&open=3")
    answer(page).to_contain_text("2/7")
    expect(page.get_by_role("img", name="Monty Hall: stick or switch")).to_be_visible()
    page.get_by_label("Doors opened").fill("5")
    answer(page).to_contain_text("opens 5 doors")
    assert page.url.endswith("/monty?doors=7&open=5")
    page.go_back()
    answer(page).to_contain_text("2/7")
    expect(page.get_by_label("Doors opened")).to_have_value("3")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("monty?offer-if-wrong=1/2", "1/2 (50.0%)"),
        ("monty?doors=4&progressive&plan=stick,switch&plan=switch,stick", "3/8"),
        ("monty?host=classic:3,ignorant:1", "7/11"),
        ("bertrand?boxes=GG+GSS", "Answer: 3/4"),
        ("guess?target=7&min=1&max=10&attempts=5", "40951/100000"),
        ("guess", "40951/100000"),
    ],
)
def test_a_link_takes_the_commands_flags(site, open_page, path, words):
    answer(open_page(site, path=path)).to_contain_text(words)


def test_a_wrong_field_gets_its_message_beside_it_and_no_stale_answer(site, open_page):
    page = open_page(site, path="guess", permissions=["clipboard-read", "clipboard-write"])
    answer(page).to_contain_text("5 attempts")
    page.get_by_label("Attempts").fill("<b>many</b>")
    expect(page.locator("#problem-attempts")).to_contain_text(re.compile("“Attempts” must be.*<b>many"))
    for part in ("#verdict", "#picture", "#working"):
        expect(page.locator(part)).to_be_hidden()
    page.get_by_label("Attempts").fill("9")
    answer(page).to_contain_text("9 attempts")
    page.get_by_role("button", name="Copy").click()
    assert "9 attempts" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="Reset").click()
    answer(page).to_contain_text("5 attempts")
    page.goto(site.url + "monty?dors=4")
    expect(page.locator("#verdict")).to_contain_text("this puzzle does not know it: dors.")


def test_long_runs_show_progress_leave_the_game_alone_and_can_be_cancelled(site, open_page):
    page, game = open_page(site, path="monty?trials=1e13"), open_page(site, path="play")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile("[1-9]"))
    expect(game.locator("#display")).to_contain_text("Pick a door")
    game.keyboard.press("1")
    expect(game.locator("#display")).to_contain_text("Stick with 1")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#problem")).to_have_text("Cancelled.")
    for _ in range(7):  # More than there are workers, so each must really have stopped.
        page.get_by_role("button", name="Run again").click()
        page.get_by_role("button", name="Cancel").click()
    page.get_by_label("Rounds").fill("100")
    answer(page).to_contain_text("100 rounds")


def test_bertrand_has_coins_to_draw_a_lesson_and_python_that_repeats_it(site, open_page):
    page = open_page(site, path="bertrand?boxes=GG+GG&trials=500")
    page.get_by_text("Play it by hand").click()
    page.get_by_role("button", name="Draw from a new box").click()
    page.get_by_role("button", name="Draw the next coin").click()
    expect(page.locator("#hand")).to_contain_text("gold in 1 of 1 draws")
    expect(page.get_by_role("img", name="the first coin is gold")).to_be_visible()
    expect(page.locator("main")).to_contain_text("your chance is 1/12")
    page.get_by_label("Boxes", exact=True).fill("GG GS SS")
    answer(page).to_contain_text("Answer: 2/3")
    printed = subprocess.check_output([sys.executable, "-c", page.locator("pre").inner_text()], text=True)
    seen, matches = page.locator("#working tbody").last.inner_text().split()[:2]
    assert re.search(rf"{seen} +{matches} ", printed)


def test_classes_are_chosen_renamed_and_saved(open_page, db, run, tmp_path):
    store(db, play(40), "7A")
    with Served("play") as served:
        page = open_page(served, path="reports")
        page.get_by_label("Round numbers").fill("31-40")
        answer(page).to_contain_text("10 rounds")
        page.get_by_text("Rename these rounds").click()
        page.get_by_label("Their class").fill("7B")
        page.get_by_role("button", name="Rename").click()
        expect(page.get_by_role("checkbox", name="7B")).to_be_checked()
        answer(page).to_contain_text("7B: what the plays show")
        saved = {}
        for name in ("Save this report", "Save for a spreadsheet", "Save a backup"):
            with page.expect_download() as download:
                page.get_by_role("link", name=name).click()
            saved[name] = tmp_path / download.value.suggested_filename
            download.value.save_as(saved[name])
        page.get_by_label("From", exact=True).fill("2099-01-02")
        page.get_by_label("From: time of day").fill("10:30")
        answer(page).to_contain_text("No round matches")
        page.reload()
        expect(page.get_by_label("From: time of day")).to_have_value("10:30")
        page.goto(served.url + "reports?since=1/2/26")
        expect(page.locator("#problem-since")).to_contain_text("must be a day like")
    assert archived(db, "label") == ["7A"] * 30 + ["7B"] * 10
    assert "7B: what the plays show" in saved["Save this report"].read_text("utf-8")
    assert [groups(run, saved[name])[0]["rounds"] for name in list(saved)[1:]] == [10, 40]


def test_a_dropped_export_can_be_added_to_the_archive(open_page, db, run):
    with Served("play") as served:
        page = open_page(served, path="reports")
        answer(page).to_contain_text("no rounds")
        page.locator("#file").set_input_files(V1 / "export.csv")
        page.get_by_role("button", name="Add these to my plays").click()
        expect(page.get_by_role("link", name="Save a backup")).to_be_visible()
    assert len(archived(db)) == sum(group["rounds"] for group in groups(run, V1 / "export.csv"))


def fetch(site, method, path, body=b""):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
    connection.request(method, path, body)
    return connection.getresponse()


def test_a_change_of_no_known_kind_removes_nothing(db):
    store(db, play(5), "7A")
    with Served("play") as served:
        assert fetch(served, "POST", "/change?label=7A&change=rename&new=7B").status == 400
    assert archived(db, "label") == ["7A"] * 5


def test_a_saved_report_names_a_dropped_file_without_its_folder(site):
    uploaded = fetch(site, "POST", "/upload?name=good.csv", (V1 / "export.csv").read_bytes())
    token = json.load(uploaded)["query"]["file"]
    fetch(site, "POST", f"/upload?file={token}&name=broken.xlsx", b"PK\x03\x04")
    report = fetch(site, "GET", f"/download/report.html?file={token}").read().decode()
    assert "broken.xlsx" in report
    assert not re.search(r"[\\/]broken\.xlsx", report)


def test_the_page_can_name_no_path(site, tmp_path):
    def post(path, body=b""):
        return json.loads(fetch(site, "POST", path, body).read().splitlines()[-1])

    assert "no longer here" in post(f"/answer/reports?file={V1 / 'export.csv'}")["problem"]
    token = post(f"/upload?name={tmp_path / 'out.csv'}", b"PK\x03\x04")["query"]["file"]
    assert not (tmp_path / "out.csv").exists()
    assert "/" not in post(f"/answer/reports?file={token}")["problem"]


@pytest.mark.parametrize(
    ("path", "ready", "opener"),
    [
        ("", ".cards", None),
        ("play", "#display div", None),
        ("play", "#display div", "Why?"),
        ("play", "#display div", "Settings"),
        ("box", "#results .tally", "Set up"),
        ("monty", "#picture img", "Play it by hand"),
        ("bertrand", "#picture img", "Play it by hand"),
        ("guess?attempts=x", "[aria-invalid=true]", None),
        ("reports", "#answer .verdict", "Rename these rounds"),
        ("class", "#closed:visible", None),
        ("handouts/2", "table", None),
        ("nowhere", "h1", None),
    ],
)
def test_every_page_passes_axe_and_fits_a_phone(site, open_page, path, ready, opener):
    page = open_page(site, path=path, bypass_csp=True)
    page.locator(ready).first.wait_for()
    if opener:
        page.get_by_text(opener, exact=True).first.click()
    assert axe_faults(page) == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(("lesson", "rule"), [(1, "classic"), (3, "bertrand")])
def test_a_handout_prints_on_one_page_and_its_table_is_read(site, open_page, run, tmp_path, lesson, rule):
    page = open_page(site, path=f"handouts/{lesson}")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    rounds, headers = play(12, rule), page.locator("th[scope=col]").all_inner_texts()
    cells = [
        {
            "Round": r.seq,
            "First pick": r.pick,
            "Door opened": r.opened,
            "Car door": r.car,
            "Stick or switch": r.choice,
            "Your bet": "same" if r.choice == "stick" else "different",
            "Win or lose": "win" if r.won() else "lose",
        }
        for r in rounds
    ]
    (tmp_path / "sheet.csv").write_bytes(
        resaved([headers, *([row[name] for name in headers] for row in cells)])
    )
    (group,) = groups(run, tmp_path / "sheet.csv")
    assert (reported(group), group["host"] or group["game"]) == (score(rounds), rule)
    assert "fail" not in verdicts(group).values()


def test_the_mystery_sheet_is_read_as_mysteries(site, open_page, run, tmp_path):
    page = open_page(site, path="handouts/2")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    rows = [
        [r.seq, number, r.pick, r.opened or "", r.choice.replace("void", ""), r.car]
        for number, host in enumerate(SUSPECTS, start=1)
        for r in play(40, host)
    ]
    (tmp_path / "sheet.csv").write_bytes(resaved([page.locator("th[scope=col]").all_inner_texts(), *rows]))
    found = groups(run, tmp_path / "sheet.csv", "--reveal")
    assert {(group["host"], group["rounds"]) for group in found} == {("mystery", 40)}
    assert tuple(max(group["posterior"], key=group["posterior"].get) for group in found) == SUSPECTS


@pytest.mark.parametrize("mode", SIGNS)
def test_a_sign_is_true_and_its_flap_covers_the_answer_on_either_paper(site, open_page, mode):
    page = open_page(site, bypass_csp=True)
    page.locator(f"[href='/handouts/sign/{mode}']").click()
    page.get_by_label("set to be an exhibit").check()
    winners = page.locator(".three-cases strong").all_inner_texts()
    for choice, exact in exact_rates(mode).items():
        assert winners.count(f"{on_box(mode).WORDS.choice[choice]} wins") == 3 * exact
    assert axe_faults(page) == []
    for code in languages.codes():
        page.goto(f"{site.url}language/{code}", referer=page.url)
        page.locator("#exhibit").check()
        spills = "all => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length"
        assert page.locator(".sheet, .reason, .front").evaluate_all(spills) == 0, code
    strip, reason, flap = (page.locator(each).first.bounding_box() for each in (".glue", ".reason", ".front"))
    assert flap["height"] > reason["y"] + reason["height"] - strip["y"]
    assert flap["width"] > reason["width"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
