"""The real `montybox start`, `play` or `watch`, in the Chromium that is on this machine."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

# The first has no windows of its own to draw, and so takes a fifth less time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
NO_CHROMIUM = "no Chromium was found: install chromium or Chrome, or name one in CHROMIUM"


def find_chromium():
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *NAMES, MAC_CHROME])), None)


@contextmanager
def open_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        yield browser
        browser.close()


class Served:
    def __init__(self, *arguments):
        command = [*map(str, arguments), "--no-browser"]
        if "--port" not in command:
            command += ["--port", "0"]
        self.process = self._start(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background job inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        first_line = self.process.stdout.readline()
        assert first_line, self.process.stderr.read()
        self.url = first_line.split()[-1]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def _start(self, arguments, **options):
        return subprocess.Popen([sys.executable, "-m", "montybox", *arguments], **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, exit_code=0):
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGINT)
            try:
                errors = self.process.communicate(timeout=20)[1]
            finally:
                self.process.kill()
            assert (self.process.returncode, "Traceback" in errors) == (exit_code, False), errors
            return errors
        return ""


def save_settings(page, **choices):
    """Each keyword is the start of a field's label."""
    page.get_by_role("button", name="Settings").click()
    for label, value in choices.items():
        page.locator("#settings").get_by_label(label.replace("_", " ")).first.select_option(value)
    page.get_by_role("button", name="Save").click()


def start_class(page, label):
    page.locator("#class button").click()
    page.get_by_label("The class's name").fill(label)
    page.keyboard.press("Enter")
    page.get_by_role("link", name=f"Report on {label}").wait_for()


def axe_faults(page):
    """The page must have been opened with bypass_csp."""
    return [(each["id"], each["nodes"][0]["html"][:150]) for each in Axe().run(page).response["violations"]]
