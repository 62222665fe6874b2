"""Renaming, removing and adding on the reports' page, in Chromium."""

from playwright.sync_api import expect

from tests.plays.samples import play, store
from tests.rig.boxes import archived
from tests.rig.browser import Served, axe_faults

ROUNDS = play(100)


def questions_on(page):
    asked = []
    page.on("dialog", lambda question: asked.append(question.message))
    return asked


def saved_report(page, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this report").click()
    download.value.save_as(tmp_path / "report.html")
    return (tmp_path / "report.html").read_text("utf-8")


def test_a_rename_and_a_removal_ask_first_say_what_they_did_and_can_be_undone(open_page, db, tmp_path):
    store(db, ROUNDS[:30], "7A"), store(db, ROUNDS[30:50], "7B"), store(db, ROUNDS[50:55], "7b")
    store(db, ROUNDS[55:60], "staff test")
    with Served("play") as served:
        page = open_page(served, path="reports", bypass_csp=True)
        asked = questions_on(page)
        expect(page.locator("#classes .tick")).to_have_text(
            ["7A 30 rounds", "7B 25 rounds", "staff test 5 rounds"]
        )
        page.get_by_role("checkbox", name="7B").check()
        expect(page.locator("#answer")).to_contain_text("7B: what the plays show")
        page.get_by_text("Rename these rounds").click()
        page.get_by_label("Their class").fill("7A")
        page.get_by_role("button", name="Rename").click()
        expect(page.locator("#done")).to_contain_text('20 rounds of "7B" and 5 rounds of "7b" to "7A"')
        assert 'This will rename 25 rounds of "7B" to "7A"' in asked[0]
        assert '"7A" has 30 rounds already' in asked[0]

        page.go_back()
        expect(page.get_by_role("checkbox", name="7B 0 rounds")).to_be_checked()
        expect(page.locator("#answer")).to_contain_text("There are no rounds to report on")
        assert "There are no rounds to report on" in saved_report(page, tmp_path)

        page.goto(served.url + "reports?label=STAFF+test")
        expect(page.get_by_role("checkbox", name="staff test 5 rounds")).to_be_checked()
        page.get_by_text("Remove these rounds").click()
        page.get_by_role("button", name="Remove").click()
        expect(page.locator("#done")).to_have_text('Removed 5 rounds of "staff test".')
        expect(page.locator("#classes .tick")).to_have_text(["7A 55 rounds"])
        assert axe_faults(page) == []
        for undone in ("These are back", "old names again"):
            page.get_by_role("button", name="Undo").click()
            expect(page.locator("#done")).to_contain_text(undone)
    assert archived(db, "label") == ["7A"] * 30 + ["7B"] * 20 + ["7b"] * 5 + ["staff test"] * 5


def test_a_dropped_backup_is_plainly_not_kept_until_the_ticked_classes_are_added(open_page, db, tmp_path):
    backup = tmp_path / "backup.sqlite"
    store(backup, ROUNDS[:30], "7A"), store(backup, ROUNDS[30:50], "7B")
    with Served("play") as served:
        page = open_page(served, path="reports", viewport={"width": 1024, "height": 600})
        expect(page.locator("#answer")).to_contain_text("no rounds")
        page.locator("#file").set_input_files(backup)
        expect(page.locator("#keeping")).to_contain_text(
            'not kept yet. This will add 30 rounds of "7A" and 20'
        )
        add = page.get_by_role("button", name="Add these to my plays")
        expect(add).to_be_in_viewport(ratio=1)
        page.get_by_role("checkbox", name="7A").check()
        expect(page.locator("#keeping")).to_contain_text('This will add 30 rounds of "7A".')
        assert archived(db) == []
        add.click()
        expect(page.locator("#done")).to_have_text('Added 30 rounds of "7A".')
    assert archived(db, "label") == ["7A"] * 30
