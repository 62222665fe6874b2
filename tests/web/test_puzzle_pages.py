"""The puzzles' pages, as people use them."""

import csv
import io
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.rig.browser import Served, axe_faults

PHONE = {"viewport": {"width": 360, "height": 640}}


def answer(page):
    return expect(page.locator("#answer"))


def run_its_python(page):
    return subprocess.check_output([sys.executable, "-c", page.locator("pre").inner_text()], text=True)


def test_on_a_phone_the_answer_comes_first_and_stays_in_sight_with_any_problem_and_cancel(site, open_page):
    page = open_page(site, path="monty?utm_source=mail&fbclid=1", **PHONE)
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    chart = page.locator("#picture img")
    expect(chart).to_be_in_viewport()
    assert "Exact: 2/3 (66.7%)" in chart.get_attribute("alt")
    assert (
        chart.evaluate("image => image.naturalWidth / image.clientWidth") < 2
    )  # so that its words are legible
    assert chart.bounding_box()["width"] <= 360
    rounds = page.get_by_label("Rounds", exact=True)
    for typed, part in (("lots", "#problem-elsewhere"), ("1e13", "#cancel"), ("50", "#verdict")):
        rounds.fill(typed)
        page.get_by_role("link", name="Reset").scroll_into_view_if_needed()
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="Copy")).to_be_enabled(enabled=typed == "50")


def test_a_host_is_chosen_with_his_rule_and_brings_the_fields_that_apply_to_him(site, open_page):
    page = open_page(site, path="monty", bypass_csp=True)
    host, bias, pick = (page.get_by_label(label, exact=True) for label in ("Host", "Bias", "First pick"))
    expect(bias).to_be_hidden()
    host.select_option(label="Lazy host")
    expect(page.locator("#help-host")).to_contain_text("lowest-numbered")
    expect(page.locator("#verdict")).to_contain_text("After he opens door 3, switching wins 1 (100%)")
    host.select_option(label="Biased host")
    bias.fill("90%")
    answer(page).to_contain_text("bias 9/10")
    host.select_option(label="Early host")
    expect(page.locator("#verdict")).to_contain_text("no difference")
    expect(pick).to_be_hidden()
    assert page.url.endswith("/monty?host=early")
    host.select_option(label="A mix of hosts")
    answer(page).to_contain_text("7/11")
    page.get_by_label("Ignorant host").first.fill("3")
    answer(page).to_contain_text("classic 1/2 and ignorant 1/2")
    assert axe_faults(page) == []
    page.reload()
    expect(page.get_by_label("Ignorant host").first).to_have_value("3")


def test_a_german_page_reads_its_own_numbers_and_words_and_its_python_runs(site, open_page):
    page = open_page(site, path="monty?host=faul&doors=4&plan=Bleiben,wechseln&trials=2.500", locale="de")
    answer(page).to_contain_text("2.500 Runden")
    expect(page.locator("#field-host")).to_have_value("lazy")
    assert "2,500 rounds" in run_its_python(page)
    page.goto(site.url + "bertrand?observed=Silber&priors=50%25;30%25;30%25")
    expect(page.locator("#verdict")).to_contain_text("Silber")
    answer(page).to_contain_text("zusammen 110")


def test_typing_into_one_field_is_one_step_back(site, open_page):
    page = open_page(site, path="monty?doors=7")
    for typed in ("1", "12", "123"):
        page.get_by_label("Rounds", exact=True).fill(typed)
        page.wait_for_url(f"**trials={typed}")
    page.go_back()
    page.wait_for_url("**/monty?doors=7")


def test_coins_are_counted_into_boxes_and_chosen_from_a_list(site, open_page):
    page = open_page(site, path="bertrand")
    expect(page.get_by_role("heading", name="2. Conditional probability")).to_be_visible()
    page.get_by_role("button", name="Add a box").click()
    page.get_by_label("Box 2: gold").fill("0")
    page.get_by_label("Box 2: silver").fill("0")
    page.get_by_label("Box 4: silver").fill("2")
    page.get_by_role("button", name="Remove: Box 3").click()
    expect(page.locator("#verdict")).to_contain_text("Answer: 3/4")
    assert page.url.endswith("boxes=GG+GSS")
    page.get_by_label("Box 1: gold").fill("3")
    page.get_by_label("Coins seen").select_option(label="gold → silver")
    expect(page.locator("#verdict")).to_contain_text("Answer: 1 (100%)")


@pytest.mark.parametrize(
    ("query", "chance"),
    [
        ("boxes=GGS&priors=1", "1/2"),
        ("boxes=RR+RW+WW&observed=red", "2/3"),
        ("boxes=" + "+".join(["G" * 500 + "S" * 500] * 50), "499/999"),
    ],
    ids=["one box", "colours", "the largest"],
)
def test_unusual_boxes_get_their_answer_their_pictures_and_python_that_runs(site, open_page, query, chance):
    page = open_page(site, path=f"bertrand?trials=100&{query}")
    expect(page.locator("#verdict")).to_contain_text(f"Answer: {chance}")
    assert f"Answer: {chance}" in run_its_python(page)
    expect(page.locator("#more-pictures img")).to_be_visible(timeout=90_000)


def test_the_challenge_gives_its_outcome_first_then_every_row_and_a_file(site, open_page):
    page = open_page(site, path="guess?attempts=50&seed=1")
    expect(page.locator("#verdict")).to_contain_text("Found, at attempt")
    expect(page.locator("#working tbody tr")).to_have_count(50)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save for a spreadsheet").click()
    assert len(list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))) == 50


@pytest.mark.parametrize("path", ["monty", "bertrand"])
def test_playing_by_hand_is_first_shown_where_it_will_stay(site, open_page, path):
    note_places = """window.places = new Set();
        (function look() {
          const offer = document.querySelector("#by-hand");
          if (offer && getComputedStyle(offer).visibility === "visible") places.add(offer.offsetTop);
          requestAnimationFrame(look);
        })();"""
    page = open_page(site, script=note_places, path=path)
    expect(page.locator("#picture img")).to_be_visible()
    page.get_by_text("Play it by hand").click()
    assert page.evaluate("places.size") == 1


def test_a_question_with_no_answer_can_still_be_played_by_hand(site, open_page):
    page = open_page(site, path="monty?trials=lots")
    page.get_by_text("Play it by hand").click()
    expect(page.get_by_role("button", name="Door 3")).to_be_visible()


def test_no_slip_costs_a_tally_that_was_played_by_hand(site, open_page):
    page = open_page(site, path="monty?doors=100")
    hand = expect(page.locator("#hand"))
    page.get_by_text("Play it by hand").click()
    page.get_by_role("button", name="Door 17").dblclick(delay=100)
    expect(page.get_by_role("img", name="shows a goat")).to_have_count(98)
    assert "car.svg" not in page.content()
    page.get_by_role("button", name="Switch to").dblclick(delay=100)
    won = page.get_by_role("img", name="shows a car").get_attribute("alt") != "Door 17 shows a car"
    tally = f"Sticking has won 0 of 0. Switching has won {int(won)} of 1."
    hand.to_contain_text(tally)
    for name, then in (("Play again", "Pick a closed door"), ("Door 3", "Stick with door 3")):
        page.get_by_role("button", name=name, exact=True).press("Enter")
        hand.to_contain_text(then)
        page.keyboard.press("Enter")
    page.get_by_label("Rounds", exact=True).fill("77")
    answer(page).to_contain_text("77 rounds")
    page.get_by_label("Doors", exact=True).fill("1000")
    hand.to_contain_text("At most 100 doors")
    page.get_by_label("Doors", exact=True).fill("100")
    hand.to_contain_text("Stick with door 3")
    page.reload()
    hand.to_contain_text(tally)


def test_a_page_carries_on_when_montybox_is_started_again(open_page):
    with Served("play") as served:
        page = open_page(served, path="monty")
        answer(page).to_contain_text("3 doors")
    page.get_by_label("Doors", exact=True).fill("5")
    expect(page.locator("#problem")).to_contain_text("this page will carry on")
    with Served("play", "--port", served.port):
        expect(page.locator("#verdict")).to_contain_text("4/5")
        expect(page.locator("#hand")).to_contain_text("5 doors")
