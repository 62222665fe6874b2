import os

import pytest
from playwright.sync_api import expect

from tests.rig.browser import NO_CHROMIUM, Served, find_chromium, open_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    with open_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One `montybox play`, with no plays yet, for all the tests of a file."""
    with Served("play", "--db", tmp_path_factory.mktemp("site") / "plays.sqlite") as served:
        yield served


@pytest.fixture
def open_page(browser):
    """A script error, or a request for anything but the server's own files, fails the test."""
    contexts, faults = [], []

    def open_page(served, script="", path="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda request: request.url.startswith((served.url, "data:")) or faults.append(request.url),
        )
        page.on("dialog", lambda question: question.accept())
        page.goto(served.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
