"""The manual's links lead somewhere, and every page and picture can be reached."""

import re

from tests.rig.paths import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/*.md")]


def links():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            yield page.name, (page.parent / (target or page.name)).resolve(), anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_no_link_is_broken():
    broken = [
        link for link in links() if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked():
    files = {file.resolve() for file in (ROOT / "docs").rglob("*.*")}
    assert files - {target for _, target, _ in links()} == set()
