"""Scripted pupils, who join a class on loopback as a browser does."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

import aiohttp

from montybox.web.server.sockets import PING
from tests.rig.browser import Served
from tests.rig.player import SWITCH


def serve_class(*arguments):
    served = Served("class", "--listen", "127.0.0.1", "--device", "no-such-port", *arguments)
    served.link = served.process.stdout.readline().split()[-1]
    return served


class ScriptedPupil:
    def __init__(self, socket):
        self.socket, self.parts, self.delays = socket, {}, []

    async def wait_for(self, *phases):
        while self.parts.get("box", {}).get("phase") not in phases:
            self.parts |= await self.socket.receive_json(timeout=60)

    async def press(self, button, *then):
        start = time.perf_counter()
        await self.socket.send_json({"press": button, "seen": self.parts["box"]["phase"]})
        await self.wait_for(*then)
        self.delays.append(time.perf_counter() - start)

    async def play_round(self, door=1, button=SWITCH, thinking_s=0):
        """Returns as the chosen door starts to open."""
        await self.wait_for("ready")
        await asyncio.sleep(thinking_s)
        await self.press(door, "host")
        await self.wait_for("offer")
        await asyncio.sleep(thinking_s)
        await self.press(button, "reveal")


@asynccontextmanager
async def joined(link):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        (await client.get(link)).raise_for_status()
        async with client.ws_connect(f"{link}/live") as socket:
            pinging = asyncio.create_task(_ping_as_a_page_does(socket))
            try:
                yield ScriptedPupil(socket)
            finally:
                pinging.cancel()


async def _ping_as_a_page_does(socket):
    with suppress(ConnectionError):
        while True:
            await asyncio.sleep(2)
            await socket.send_json(PING)
