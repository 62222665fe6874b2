"""Firefox and WebKit, driven by Selenium. Playwright can drive only builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.rig.conda import find_program

WAIT_S = 30
NO_FIREFOX = "No Firefox was found. Install firefox-esr, or name one in FIREFOX."
NO_WEBKIT = "WebKit needs Debian's webkit2gtk-driver and xvfb."


class Window:
    """Each wait is for what a person would look for."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def shown(self, selector, words=""):
        """The first such element that can be seen and used."""
        from selenium.common.exceptions import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        def look(driver):
            found = driver.find_elements("css selector", selector)
            return next(
                (it for it in found if it.is_displayed() and it.is_enabled() and words in it.text), None
            )

        waiting = WebDriverWait(self.driver, WAIT_S, 0.1, [StaleElementReferenceException])
        return waiting.until(look, f'{selector} never showed "{words}"')

    def click(self, selector, words=""):
        element = self.shown(selector, words)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()


@contextmanager
def firefox():
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    options = FirefoxOptions()
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    options.binary_location = program or pytest.fail(NO_FIREFOX)
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", os.environ["HOME"])
    with Firefox(options, FirefoxService(find_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.fail(NO_WEBKIT)
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            if os.geteuid() == 0:  # Its sandbox does not start as root.
                environment["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
            service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path, monkeypatch):
    if not os.environ.get("BROWSER_TESTS"):
        pytest.skip("opt-in: make test-browsers")
    monkeypatch.setenv("HOME", str(tmp_path))  # for its profile and its downloads
    with request.param() as driver:
        driver.set_window_size(1024, 900)
        yield Window(driver)
