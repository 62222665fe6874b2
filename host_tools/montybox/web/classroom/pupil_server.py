"""The one thing that listens beyond this computer. It serves the pupils' page, and knows of nothing else."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web

from montybox.computer.addresses import addresses_of
from montybox.languages import spoken
from montybox.languages.language import Language
from montybox.languages.messages import Text, lazy_gettext
from montybox.live.admission import CODE_LENGTH, Admission, TooManyGuesses
from montybox.live.classroom import Classroom
from montybox.views.html import render
from montybox.web.classroom.connections import Connections, close_after_response
from montybox.web.classroom.pupil_page import CLASS_HAS_CLOSED, ENDED, PupilPage
from montybox.web.server.language import in_their_language, language_switch
from montybox.web.server.listening import BACKLOG, port_of
from montybox.web.server.live_socket import converse
from montybox.web.server.safety import POLICY, add_safety_headers, is_from_another_site
from montybox.web.server.sockets import open_socket
from montybox.web.server.static_files import static_file
from montybox.web.share.page import shared_page

PUPILS_FILES = {
    "site.css",
    "box.css",
    "game.css",
    "pupil.css",
    "pupil.js",
    "dom.js",
    "live.js",
    "box.js",
    "buttons.js",
    "goat.svg",
    "car.svg",
}
LONGEST_MESSAGE = 100
MESSAGES_A_SECOND = 20
COOKIE = "montybox-pupil"  # It holds the pupil's ticket.
COOKIE_LIFE_S = 24 * 3600
NEW_ADDRESSES_S = 5
# The one file has its script and its styles inside it, and may reach nothing else.
ONE_FILES_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
WRONG_CODE = lazy_gettext("That is not this class's code. Look at the end of the address on the projector.")


class PupilServer:
    def __init__(self, classroom: Classroom, listener: socket.socket, language: Language | None) -> None:
        self.classroom = classroom
        self.code = classroom.lesson.code
        self.port = port_of(listener)
        self._addresses = addresses_of(listener)
        self._listener = listener
        self._language = language
        self._admission = Admission(self.code, classroom.lesson.key)
        self._connections = Connections()
        self._one_files: dict[Language, asyncio.Task[str]] = {}

    @property
    def addresses(self) -> list[str]:
        """The one that the teacher has chosen comes first."""
        return sorted(self._addresses, key=lambda address: address != self.classroom.lesson.address)

    @property
    def links(self) -> list[str]:
        return [f"http://{address}:{self.port}/join/{self.code}" for address in self.addresses]

    async def follow_addresses(self) -> None:
        """Until cancelled. The teacher may join the Wi-Fi only after opening the class."""
        while True:
            await asyncio.sleep(NEW_ADDRESSES_S)
            self._addresses = await asyncio.to_thread(addresses_of, self._listener)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        application = web.Application(middlewares=[in_their_language(self._language)])
        application.on_response_prepare.extend([add_safety_headers, close_after_response])
        application.add_routes(
            [
                web.get("/join/{code}/live", self._play),
                web.get("/game.html", self._one_file),
                web.get("/{path:.*}", self._page),
            ]
        )
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.2, handler_cancellation=True)
        await runner.setup()
        server = await asyncio.get_running_loop().create_server(
            lambda: self._connections.accept(runner), sock=self._listener, backlog=BACKLOG
        )
        try:
            yield
        finally:
            server.close()
            await runner.cleanup()

    async def _page(self, request: web.Request) -> web.Response:
        """The code is typed by hand, into the address or into a form, so its case does not matter."""
        path = request.match_info["path"].strip("/")
        if path in PUPILS_FILES:
            return static_file(path)
        code = request.query.get("code", path.rpartition("/")[2]).strip().upper()
        if path.lower() in ("", "join") and code in ("", "JOIN"):
            return _ask_for_code()
        # Whatever else was typed, the pupil is asked. Only what could be a code counts as a guess at it.
        if not (len(code) == CODE_LENGTH and code.isalnum()):
            return _ask_for_code(WRONG_CODE, status=404)
        try:
            ticket = await self._admission.admit(code, request.cookies.get(COOKIE, ""), request.remote)
        except TooManyGuesses as error:
            return _ask_for_code(error.notice.what, status=429)
        if not ticket:
            return _ask_for_code(WRONG_CODE, status=404)
        response = _html("web/classroom/pupil.html", code=code)
        response.set_cookie(COOKIE, ticket, max_age=COOKIE_LIFE_S, httponly=True, samesite="Lax")
        return response

    async def _one_file(self, request: web.Request) -> web.Response:
        """For a pupil who can reach this page and still cannot join. A phone could not open a download."""
        language = spoken()
        if language not in self._one_files:
            self._one_files[language] = asyncio.create_task(asyncio.to_thread(shared_page))
        page = await asyncio.shield(self._one_files[language])
        return web.Response(text=page, content_type="text/html", headers={POLICY: ONE_FILES_POLICY})

    async def _play(self, request: web.Request) -> web.WebSocketResponse:
        if is_from_another_site(request):
            raise web.HTTPForbidden
        connection = await open_socket(request, LONGEST_MESSAGE)
        token = self._admission.token_on(request.cookies.get(COOKIE, ""))
        if COOKIE not in request.cookies:
            await _turn_away(connection, "", state="no-cookies")
        # A tab that was left open from an earlier class still calls, and must not take the pupil's new game.
        elif not token or request.match_info["code"] != self.code:
            await _turn_away(connection, CLASS_HAS_CLOSED)
        elif pupil := self.classroom.join(token):
            with self._connections.kept_open(request), closing(PupilPage(self.classroom, pupil)) as page:
                await converse(connection, page.updates(), page.obey, pause_s=1 / MESSAGES_A_SECOND)
        else:
            await _turn_away(connection, lazy_gettext("This class is full."))
        return connection


async def _turn_away(connection: web.WebSocketResponse, why: Text, state: str = ENDED) -> None:
    """`state` is one of those in pupil.html."""
    await connection.send_json({"notice": str(why), "ended": state})
    await connection.close()


def _ask_for_code(problem: Text = "", status: int = 200) -> web.Response:
    return _html("web/classroom/code.html", status, problem=problem)


def _html(template: str, status: int = 200, **values: object) -> web.Response:
    text = render(template, language_switch=language_switch, **values)
    return web.Response(text=text, content_type="text/html", status=status)
