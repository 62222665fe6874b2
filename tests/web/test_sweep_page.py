import json
import re

import pytest
from playwright.sync_api import expect

import montybox
from montybox.puzzles.monty import CAN_VARY
from tests.rig.browser import axe_faults


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def test_a_sweep_is_chosen_from_a_list_and_saved_as_the_command_saves_it(site, open_page, run, tmp_path):
    page = open_page(site, path="monty?seed=1")
    expect(page.get_by_label("Also vary")).to_be_hidden()
    page.get_by_label("Vary", exact=True).select_option(label="Doors")
    expect(page.locator("#answer")).to_contain_text("90.0% (Doors: 10)")
    page.get_by_label("Its values", exact=True).fill("2..5")
    page.get_by_label("Also vary").select_option(label="Host")
    for host in ("Lazy", "Devil", "Angel", "Early"):
        page.get_by_role("checkbox", name=f"{host} host").uncheck()
    expect(page.locator("#answer")).to_contain_text("Doors: 2, Host: ignorant is left out. “Doors” must be")
    expect(page.locator("#working tbody tr")).to_have_count(6)
    expect(page.get_by_role("img", name="as we vary")).to_be_visible()

    files = ["--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.svg", "--json"]
    printed = run(
        "simulate", "--sweep", "doors=2..5", "--sweep", "host=classic,ignorant", "--seed", 1, *files
    )
    assert saved(page, "Save for a spreadsheet") == (tmp_path / "a.csv").read_bytes()
    assert saved(page, "SVG") == (tmp_path / "a.svg").read_bytes()
    assert json.loads(saved(page, "JSON")) == json.loads(printed.stdout)
    assert saved(page, "Save the chart").startswith(b"\x89PNG")

    page.reload()
    expect(page.locator("#working tbody tr")).to_have_count(6)
    page.get_by_label("Vary", exact=True).select_option(label="First pick")
    expect(page.locator("#answer")).to_contain_text("“First pick” and “Host”")
    for label in ("Also vary", "Vary"):
        page.get_by_label(label, exact=True).select_option(label="Nothing")
    expect(page.locator("#answer")).to_contain_text("twice as often")
    expect(page.get_by_role("link", name="JSON")).to_have_count(0)


def test_a_phone_saves_the_same_chart_as_a_wide_screen(site, open_page):
    path = "monty?seed=1&trials=100&sweep=doors=3..4"
    wide = open_page(site, path=path)
    phone = open_page(site, path=path, viewport={"width": 360, "height": 640})
    for name in ("SVG", "Save the chart"):
        assert saved(phone, name) == saved(wide, name)


@pytest.mark.parametrize(
    "query",
    [
        "sweep=switch-chance=0,1/3&sweep=doors=3..4",
        "sweep=seed=1,2&sweep=priors=1,1,1;2,1,1",
        "sweep=pick&plan=stick,switch&plan=switch,stick",
        "sweep=progressive&doors=4",
    ],
)
def test_an_address_takes_the_commands_flags_and_the_python_repeats_the_sweep(site, open_page, query):
    page = open_page(site, path=f"monty?trials=100&{query}")
    on_the_page = json.loads(saved(page, "JSON"))
    call = re.search(r"montybox\.sweep.*(?=, explain)", page.locator("#python").inner_text()).group()
    assert montybox.as_dict(eval(call)) == on_the_page


def test_a_sweep_that_cannot_be_played_says_why_and_one_that_can_is_accessible(site, open_page):
    page = open_page(site, path="monty?doors=5&sweep=doors", bypass_csp=True)
    expect(page.locator("#problem-doors")).to_contain_text("“Doors” gets its values from “Vary”")
    page.get_by_role("link", name="How much does a bias matter?").click()
    expect(page.get_by_role("link", name="JSON")).to_be_visible()
    expect(page.locator("#answer")).to_contain_text("after he opened door 3")
    assert axe_faults(page) == []


def test_whatever_is_chosen_to_vary_has_an_answer_and_leaves_nothing_behind(site, open_page):
    page = open_page(site, path="monty?trials=50")
    vary = page.get_by_label("Vary", exact=True)
    for name, argument in CAN_VARY.items():
        vary.select_option(name)
        expect(page.locator("#answer")).to_contain_text(f"as we vary “{argument.label!s}”")
        expect(page.locator("#answer")).not_to_contain_text("is left out")
    vary.select_option("bias")
    expect(page.locator("#answer")).to_contain_text("after he opened door 3")
    vary.select_option("")
    expect(page.locator("#working")).to_contain_text("3 doors, 1 car, classic host")
    assert page.url.endswith("/monty?trials=50")
