"""A teacher's computer and pupils' phones, driven through the pages' own sockets with no browser."""

import asyncio
import html
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache

import aiohttp

from tests.rig.browser import Served
from tests.rig.paths import ROOT
from tests.rig.player import SWITCH, open_doors

PATIENCE_S = 60


def eventually(condition, describe=lambda: "", meanwhile=lambda: None, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting: {describe()}"
        meanwhile()
        time.sleep(0.02)
    return result


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


class Tab:
    """Like a page's script, it keeps calling until it is told that the class has ended."""

    def __init__(self, socket_url, page_url=None):
        self.parts, self._socket = {}, None
        self._following = asyncio.run_coroutine_threadsafe(self._follow(socket_url, page_url), _loop())

    def close(self):
        self._following.cancel()

    def send(self, **message):
        socket = eventually(lambda: self._socket)
        asyncio.run_coroutine_threadsafe(socket.send_json(message), _loop()).result()

    def text(self, name):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.parts.get(name) or "")).split())

    def wait_until(self, condition, meanwhile=lambda: None):
        def describe():
            names = ("notice", "#title", "#class", "#lesson", "#waiting", "#job", "#sealed")
            return {name: self.text(name) for name in names} | {"box": self.parts.get("box")}

        return eventually(lambda: self.parts and condition(), describe, meanwhile)

    def expect(self, name, words, meanwhile=lambda: None):
        """With no words, that the part is empty."""
        self.wait_until(lambda: words in self.text(name) if words else not self.text(name), meanwhile)

    def is_in(self, *phases):
        return self.parts.get("box", {}).get("phase") in phases

    def press(self, button):
        self.send(held=[button])
        self.send(held=[])

    def reach_offer(self):
        """False for a round with no offer. A press is lost if the box is just being restarted."""
        while True:
            self.wait_until(lambda: self.is_in("ready") and self.can_play())
            self.press(1)
            deadline = time.monotonic() + 2
            while self.is_in("ready") and time.monotonic() < deadline:
                time.sleep(0.01)
            self.wait_until(lambda: not self.is_in("host"))
            if self.is_in("offer", "void"):
                return self.is_in("offer")

    def finish_round(self):
        self.press(SWITCH)
        self.wait_until(lambda: not self.is_in("offer"))
        self.wait_until(lambda: self.is_in("closing", "ready"))

    def play(self, rounds=1):
        for _ in range(rounds):
            self.reach_offer()
            self.finish_round()

    def can_play(self):
        return self.parts["box"]["playable"]

    async def _follow(self, socket_url, page_url):
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
            if page_url:
                (await client.get(page_url)).raise_for_status()
            while not self.parts.get("ended"):
                with suppress(aiohttp.ClientError, OSError):
                    async with client.ws_connect(socket_url) as socket:
                        self.parts, self._socket = {}, socket
                        async for message in socket:
                            if message.type == aiohttp.WSMsgType.TEXT:
                                self.parts = self.parts | message.json()
                self._socket = None
                self.parts = self.parts if self.parts.get("ended") else {}
                await asyncio.sleep(0.1)


class Phone(Tab):
    def __init__(self, link):
        super().__init__(f"{link}/live", link)
        self.expect("#who", "Player")

    def press(self, button):
        self.send(press=button, seen=self.parts.get("box", {}).get("phase", ""))

    def can_play(self):
        return not self.parts["notice"]

    def vote(self, answer):
        self.expect("#ballot", "Which is better?")
        self.send(vote=answer)

    def has_voted(self, answer):
        return f'value="{answer}" aria-pressed="true"' in self.parts.get("#ballot", "")


class Computer(Served):
    """The real command, but for what tests/rig/bent.py changes."""

    def __init__(self, command, *arguments, ahead_s=0):
        self._bends, self._tabs = {"ahead_s": ahead_s, "is_full": False}, {}
        loopback = ["--listen", "127.0.0.1"] if command in ("start", "class") else []
        no_box = ["--device", "no-such-port"] if loopback and "--device" not in arguments else []
        super().__init__(command, *arguments, *loopback, *no_box)

    def _start(self, arguments, **options):
        command = [sys.executable, "-m", "tests.rig.bent", *arguments]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=ROOT, **options)
        print(json.dumps(self._bends), file=process.stdin, flush=True)
        return process

    def bend(self, **bends):
        self._bends |= bends
        print(json.dumps(self._bends), file=self.process.stdin, flush=True)
        (time_out := threading.Timer(PATIENCE_S, self.process.kill)).start()
        while not (line := self.process.stdout.readline()).endswith("bent\n"):
            assert line, self.process.stderr.read()
        time_out.cancel()

    def tab(self, name):
        if name not in self._tabs:
            self._tabs[name] = Tab(f"{self.url}live/{name}")
        return self._tabs[name]

    def link(self):
        teacher = self.tab("class")
        teacher.wait_until(lambda: teacher.parts.get("is_open"))
        return "http://" + teacher.text("#joining")

    def kill(self):
        self.process.kill()
        assert "Traceback" not in (errors := self.process.communicate()[1]), errors
        self.stop()

    def stop(self, exit_code=0):
        for tab in self._tabs.values():
            tab.close()
        return super().stop(exit_code)


def advance(pico, ms=200):
    """Run its clock, unless a command has stopped its game."""
    if pico.is_on and pico.running:
        pico.done = None
        with suppress(OSError):
            pico.send(run_ms=ms)
            pico.wait_until(lambda: pico.done or not pico.running)


def settle(tab, pico):
    """Until the page follows the box, and nothing is waiting for it."""

    def is_settled():
        listed = tab.text("#waiting")
        is_waiting = tab.parts["#waiting"].count("<li>") > listed.count(
            "for the box that was plugged in before"
        )
        return tab.parts.get("present") and tab.is_in("ready") and not is_waiting

    for _ in range(2):  # The page may be a frame behind.
        time.sleep(0.1)
        tab.wait_until(is_settled, lambda: advance(pico))


def play_by_hand(pico, at_the_offer=lambda: None):
    """On a box that a page may stop between rounds, though never in one."""

    def stops():
        return sum(event == "stopped" for event, _ in pico.events)

    def press(button):
        for buttons in ([button], []):
            pico.hold(*buttons)
            advance(pico, 80)

    def host_has_opened():
        press(1)
        advance(pico, 1400)
        return pico.running and len(open_doors(pico)) == 1

    eventually(host_has_opened, meanwhile=lambda: time.sleep(1))
    before = stops()
    at_the_offer()
    press(SWITCH)
    for is_over in (lambda: len(open_doors(pico)) == 3, lambda: not open_doors(pico)):
        assert stops() == before, "a round was cut short"
        eventually(is_over, meanwhile=lambda: advance(pico, 400))
    advance(pico, 600)
