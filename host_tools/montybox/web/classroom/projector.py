"""The teacher's page for a whole class. It also runs the pupils' server, for as long as the class is open."""

import asyncio
import time
from contextlib import suppress

from montybox.errors import ArgumentError, MontyboxError, cause_of
from montybox.languages.language import Language
from montybox.languages.messages import Text, lazy_gettext
from montybox.live.real_box import LiveRealBox
from montybox.live.register import Register
from montybox.live.whole_class import WholeClass
from montybox.web.classroom import projector_view
from montybox.web.classroom.pupil_server import PupilServer
from montybox.web.game.lesson_view import obey_lesson_message, show_lesson
from montybox.web.game.waiting_view import obey_waiting_message, show_waiting
from montybox.web.server.listening import ANY_FREE_PORT, open_port, open_port_or_any
from montybox.web.server.parts import Json, Parts
from montybox_fw.games import MODES

USUAL_PORT = 8324  # for pupils
REDRAW_S = 0.25
LONELY_S = 60  # With nobody in after this long, the page says what may be wrong.


class Projector:
    def __init__(
        self, register: Register, address: str, real: LiveRealBox | None, language: Language | None
    ) -> None:
        """Pupils are listened for at `address`. A `real` box is shown beside the class."""
        self.parts = Parts()
        self.whole_class = WholeClass(
            register, check_network=lambda: open_port(address, ANY_FREE_PORT).close()
        )
        self._register = register
        self._address = address
        self._real = real
        self._language = language
        self._server: PupilServer | None = None
        self._listening_since = 0.0
        self._notice: Text = ""
        self._has_obeyed = asyncio.Event()

    @property
    def links(self) -> list[str]:
        return self._server.links if self._server else []

    async def run(self) -> None:
        while True:
            try:
                self.listen_if_open()
            except MontyboxError as error:
                self._notice = cause_of(error)
            if self._server:
                await self._serve_until_lesson_ends(self._server)
                self._server = None
            else:
                self.refresh()
                await self._wait_to_redraw()

    def obey(self, visitor: object, message: Json) -> None:
        self._notice = ""
        try:
            if self._real:
                obey_waiting_message(self._real, message)
            obey_lesson_message(self._register, message)
            self.whole_class.open_if_answered()
            if self._server:
                _obey_class_message(self._server, message)
            elif isinstance(message.get("open"), dict):
                self.whole_class.open(str(message["open"].get("label", "")))
            self.listen_if_open()
        except ArgumentError as error:
            self._notice = error.worded(lambda _: lazy_gettext("The rounds for each pupil"))
        except MontyboxError as error:
            self._notice = cause_of(error)
        self._has_obeyed.set()

    def forget(self, visitor: object) -> None:
        """It keeps nothing for any one visitor."""

    def listen_if_open(self) -> None:
        """Take the pupils' port, if the lesson is open to them and it has not been taken yet."""
        if self._server:
            return
        if classroom := self.whole_class.make_classroom():
            # After a restart, the phones keep calling on the port that they had.
            listener = open_port_or_any(self._address, classroom.lesson.port or USUAL_PORT)
            self._server = PupilServer(classroom, listener, self._language)
            classroom.note_port(self._server.port)
            self._listening_since = time.monotonic()
            self._notice = ""

    def refresh(self) -> None:
        parts = self.parts
        parts.show_value("notice", self._notice)
        parts.show_value("is_open", self._server is not None)
        if self._server:
            has_waited = time.monotonic() - self._listening_since > LONELY_S
            projector_view.show_open_class(parts, self._server, self._real, has_waited)
        else:
            projector_view.show_closed_class(parts, self._register.running_name)
        show_lesson(parts, self._register)
        if self._real and self._real.status:
            show_waiting(parts, self._real)
        else:
            parts.show_value("#waiting", "")

    async def _serve_until_lesson_ends(self, server: PupilServer) -> None:
        """If the command is stopped first, the phones are told nothing, and so keep calling."""
        classroom = server.classroom
        async with server.open(), asyncio.TaskGroup() as tasks:
            running = [tasks.create_task(classroom.run()), tasks.create_task(server.follow_addresses())]
            while classroom.is_lesson_running:
                self.refresh()
                await self._wait_to_redraw()
            for task in running:
                task.cancel()
            classroom.close()
            await asyncio.sleep(REDRAW_S)  # for the phones to be told

    async def _wait_to_redraw(self) -> None:
        """A teacher's click shows at once."""
        with suppress(TimeoutError):
            async with asyncio.timeout(REDRAW_S):
                await self._has_obeyed.wait()
        self._has_obeyed.clear()


def _obey_class_message(server: PupilServer, message: Json) -> None:
    classroom = server.classroom
    match message:
        case {"game": {"mode": str(mode), "cap": str(typed_cap)}} if mode in MODES:
            classroom.change_settings(mode, typed_cap)
        case {"again": _}:
            classroom.start_game(classroom.mode)
        case {"pause": wanted}:
            classroom.pause(wanted == "on")
        case {"vote": when}:
            classroom.set_vote(str(when))
        case {"remove": str(number)}:
            classroom.set_removed(number, True)
        case {"readmit": str(number)}:
            classroom.set_removed(number, False)
        case {"address": str(address)} if address in server.addresses:
            classroom.prefer_address(address)
        case {"close": _}:
            classroom.end_lesson()
