"""Dropped tables in Chromium: choosing their columns, and keeping them."""

import pytest
from playwright.sync_api import expect

from tests.plays.samples import groups, play, reported, resaved, score, write_workbook
from tests.rig.browser import Served, axe_faults

ROUNDS = play(40)
STICK_WINS, STUCK, SWITCH_WINS, SWITCHED = score(ROUNDS)
RIGHT = f"Switching won, or would have won, in {SWITCH_WINS + STUCK - STICK_WINS} of 40 rounds"
PLAIN = [["Choice", "Result"], *([r.choice, "win" if r.won() else "lose"] for r in ROUNDS)]
FINNISH = [
    ["Eka ovi", "Avattu", "Valinta", "Palkinto", "Tulos"],
    *(
        [r.pick, r.opened, ("pysyi", "vaihtoi")[r.choice == "switch"], r.car, ("tappio", "voitto")[r.won()]]
        for r in ROUNDS
    ),
]


def drop(page, **tables):
    files = [
        {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": resaved(rows)}
        for name, rows in tables.items()
    ]
    page.locator("#file").set_input_files(files)


def answer(page):
    return expect(page.locator("#answer"))


def asked(page):
    return page.locator(".chooser[open]")


def test_the_chooser_opens_with_a_proposal_and_what_is_chosen_is_obeyed(site, open_page):
    page = open_page(site, path="reports", bypass_csp=True)
    drop(page, luokka=FINNISH)
    expect(page.locator("#problem")).to_contain_text("luokka.csv can be read in more than one way")
    expect(asked(page).get_by_label("Palkinto").locator(":checked")).to_have_text("The car's door")
    assert axe_faults(page) == []
    roles = ("First pick", "Door opened", "Stuck or switched", "The car's door", "Won or lost")
    words = {"stick": "pysyi", "switch": "vaihtoi", "a win": "voitto", "a loss": "tappio"}
    for label, option in [
        *zip(FINNISH[0], roles, strict=True),
        *((f"Its word for {a}", b) for a, b in words.items()),
    ]:
        page.get_by_label(label).select_option(label=option)
    page.get_by_role("button", name="Read it this way").click()
    answer(page).to_contain_text(RIGHT)
    page.get_by_label("Round numbers").fill("1-41")
    page.wait_for_url("**rounds=1-41**")
    page.reload()
    answer(page).to_contain_text(RIGHT)
    assert "montybox-" not in page.locator("main").inner_text()


def test_it_opens_on_the_unclear_tab_and_has_roles_for_totals(site, open_page, tmp_path):
    totals = [["Pupil", "SW", "SG", "CW", "CG"], *([f"P{at}", *score(ROUNDS[at::2])] for at in range(2))]
    page = open_page(site, path="reports")
    book = write_workbook(tmp_path / "year.xlsx", Notes=[["Bring cups"], ["and a toy"]], Sums=totals)
    page.locator("#file").set_input_files(book)
    expect(asked(page)).to_contain_text('sheet "Sums"')
    expect(asked(page).get_by_label("CG").locator(":checked")).to_have_text("Games with switching")
    asked(page).get_by_role("button").click()
    answer(page).to_contain_text(RIGHT)


def test_each_dropped_file_is_a_class_and_each_unclear_one_is_asked_about(site, open_page):
    def coded(seed):
        return [
            ["Strategy", "Won"],
            *([int(r.choice == "switch"), int(r.won())] for r in play(40, seed=seed)),
        ]

    switches = [["Won"], *([r.won()] for r in play(40, seed=4) if r.choice == "switch")]
    page = open_page(site, path="reports")
    drop(page, **{"7A": PLAIN, "7B": coded(2), "7C": coded(3), "7D": switches})
    answer(page).to_contain_text("Left out: 7B.csv")
    for left in (2, 1):
        expect(asked(page)).to_have_count(left)
        with page.expect_navigation():
            asked(page).first.get_by_role("button").click()
    answer(page).to_contain_text(f"{120 + len(switches[1:])} rounds")
    expect(page.locator("#classes input")).to_have_count(4)
    page.get_by_label("The class that played").fill("Year 7")
    answer(page).to_contain_text("Year 7: what the plays show")


def test_a_chosen_class_column_gives_classes_to_compare(site, open_page):
    page = open_page(site, path="reports")
    drop(page, year=[[f"Room {at % 3}" if at else "Huone", *row] for at, row in enumerate(PLAIN)])
    page.get_by_text("Tell Montybox what the columns are").click()
    page.get_by_label("Huone").select_option(label="Class")
    page.get_by_role("button", name="Read it this way").click()
    page.get_by_role("checkbox", name="Room 1").check()
    answer(page).to_contain_text("Room 1: what the plays show")


def test_a_table_is_kept_once_with_its_columns_and_class(open_page, db, run):
    with Served("play") as served:
        page = open_page(served, path="reports")
        drop(
            page,
            luokka=[
                [*row[:2], plain[0], row[3], plain[1]] for row, plain in zip(FINNISH, PLAIN, strict=True)
            ],
        )
        with page.expect_navigation():
            asked(page).get_by_role("button").click()
        page.get_by_label("The class that played").fill("7B")
        expect(page.locator("#keeping")).to_contain_text('This will add 40 rounds of "7B"')
        chosen = page.url
        page.get_by_role("button", name="Add these to my plays").click()
        answer(page).to_contain_text('Kept from luokka.csv. Columns: car = "Palkinto"')
        page.goto(chosen)
        expect(page.locator("#keeping")).to_contain_text("There is nothing new to add")
    assert reported(groups(run, "--label", "7B")[0]) == score(ROUNDS)


@pytest.mark.parametrize(("button", "rounds"), [("Replace the kept table", 40), ("Keep both", 80)])
def test_the_page_asks_whether_a_sorted_sheet_is_the_kept_one(open_page, db, run, tmp_path, button, rounds):
    (tmp_path / "7B.csv").write_bytes(resaved(PLAIN))
    run("import", tmp_path / "7B.csv")
    with Served("play") as served:
        page = open_page(served, path="reports")
        drop(page, **{"7B": [PLAIN[0], *sorted(PLAIN[1:])]})
        expect(page.locator("#keeping")).to_contain_text("may be a later version")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#done")).to_contain_text("Added")
    assert groups(run)[0]["rounds"] == rounds


def test_a_correction_to_one_table_outlasts_confirming_another(site, open_page):
    page = open_page(site, path="reports")
    drop(page, a=FINNISH[:21], b=[["Eka", *FINNISH[0][1:]], *FINNISH[21:]])
    second = page.locator(".chooser", has_text="b.csv")
    second.get_by_label("Eka").select_option(label="The car's door")
    second.get_by_label("Palkinto").select_option(label="First pick")
    page.locator(".chooser", has_text="a.csv").get_by_role("button").click()
    answer(page).to_contain_text('b.csv. Columns: car = "Eka"')


def test_a_copy_is_left_out_until_the_user_has_it_counted(open_page, db, run):
    with Served("play") as served:
        page = open_page(served, path="reports")
        drop(page, monday=PLAIN, tuesday=PLAIN)
        answer(page).to_contain_text("tuesday.csv was left out, since it seems to repeat monday.csv")
        answer(page).to_contain_text(RIGHT)
        page.get_by_text("Tell Montybox which tables repeat others").click()
        page.get_by_label("Leave out tuesday.csv").uncheck()
        page.get_by_role("button", name="Count the rest").click()
        expect(page.locator("#keeping")).to_contain_text('and 40 rounds of "tuesday.csv"')
        page.get_by_role("button", name="Add these to my plays").click()
        expect(page.locator("#done")).to_contain_text("Added")
    assert groups(run)[0]["rounds"] == 80


def test_the_page_asks_about_a_table_that_may_repeat_another_and_the_answer_can_be_changed(site, open_page):
    page = open_page(site, path="reports")
    drop(page, plays=PLAIN, wins=[PLAIN[0], *sorted(PLAIN[1:], key=lambda row: row[1])])
    expect(page.locator("#problem")).to_contain_text("wins.csv may repeat rounds of plays.csv")
    expect(page.locator(".chooser[open]")).to_have_count(1)
    expect(page.locator("#keeping")).to_be_empty()
    page.get_by_role("button", name="Count the rest").click()
    answer(page).to_contain_text("wins.csv was left out, as you asked")
    answer(page).to_contain_text(RIGHT)
    page.get_by_text("Tell Montybox which tables repeat others").click()
    page.get_by_label("Leave out wins.csv").uncheck()
    page.get_by_role("button", name="Count the rest").click()
    expect(page.locator("#keeping")).to_contain_text('and 40 rounds of "wins.csv"')


def test_rows_that_were_left_out_as_an_overlap_can_be_counted_after_all(site, open_page):
    later = [[r.choice, "win" if r.won() else "lose"] for r in play(30, seed=2)]
    page = open_page(site, path="reports")
    drop(page, april=[PLAIN[0], *PLAIN[11:], *later], march=PLAIN)
    for is_ticked, rounds in ((True, 70), (False, 100)):
        if not is_ticked:
            page.get_by_text("Tell Montybox which tables repeat others").click()
        page.get_by_label("Leave out rows 12-41 of march.csv").set_checked(is_ticked)
        page.get_by_role("button", name="Count the rest").click()
        answer(page).to_contain_text(f"of {rounds} rounds")


@pytest.mark.parametrize(("option", "rounds"), [("Leave these out", 40), ("Count these too", 80)])
def test_a_row_that_may_be_a_total_is_left_out_or_counted(site, open_page, option, rounds):
    rows = [["Ada", *score(ROUNDS[:15])], ["Ben", *score(ROUNDS[15:])], ["Us", *score(ROUNDS)]]
    page = open_page(site, path="reports", bypass_csp=True)
    drop(page, sums=[["Name", "Stay wins", "Stay games", "Switch wins", "Switch games"], *rows])
    expect(asked(page).get_by_label("Rows: 4").locator(":checked")).to_have_text("Leave these out")
    assert axe_faults(page) == []
    page.get_by_label("Rows: 4").select_option(label=option)
    page.get_by_role("button", name="Read it this way").click()
    answer(page).to_contain_text(f" of {rounds} rounds")


def test_what_may_be_a_summary_of_kept_tables_is_kept_only_on_request(open_page, db, run, tmp_path):
    (tmp_path / "7B.csv").write_bytes(resaved(PLAIN))
    run("import", tmp_path / "7B.csv")
    with Served("play") as served:
        page = open_page(served, path="reports")
        drop(page, Summary=[["Stay wins", "Stay games", "Switch wins", "Switch games"], [3, 9, 7, 11]])
        expect(page.locator("#keeping")).to_contain_text('"Summary.csv" may be a summary of "7B.csv"')
        expect(page.locator("#keeping").get_by_role("button")).to_have_text(
            ["Add them as other plays", "Add them, and ask no more about these totals"]
        )
        page.get_by_role("button", name="Add them as other plays").click()
        answer(page).to_contain_text("Kept from Summary.csv")
    assert groups(run)[0]["rounds"] == 60


def test_rounds_that_only_keeping_both_would_double_are_named_before_the_press(open_page, db, run, tmp_path):
    (tmp_path / "7B.csv").write_bytes(resaved(PLAIN))
    run("import", tmp_path / "7B.csv")
    other = [PLAIN[0], *([r.choice, "win" if r.won() else "lose"] for r in play(12, seed=5))]
    with Served("play") as served:
        page = open_page(served, path="reports")
        drop(page, **{"7B": other, "joined": [*other[:1], *other[:0:-1] * 3, *PLAIN[1:]]})
        expect(page.locator("#keeping")).to_contain_text("may be a later version")
        expect(page.locator("#keeping")).to_contain_text('repeats a long run of rounds from "7B.csv"')
        page.get_by_role("button", name="Keep both").click()
        expect(page.locator("#done")).to_contain_text("Added")
    assert groups(run)[0]["rounds"] == 40 + 12 + 76
