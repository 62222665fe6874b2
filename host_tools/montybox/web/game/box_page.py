"""The page of one box: which parts it shows, and what each of its messages asks of the box."""

import asyncio
import time

from markupsafe import escape

from montybox.errors import ArgumentError, InputError
from montybox.languages.messages import Text, joined, lazy_gettext
from montybox.languages.numbers import in_plain_digits
from montybox.live import settings
from montybox.live.box import FRAME_S, LiveBox
from montybox.live.orders import ENVELOPE
from montybox.live.scoreboard import Scoreboard
from montybox.web.game import chart_view, game_view
from montybox.web.game.box_view import live_box_view
from montybox.web.game.lesson_view import obey_lesson_message, show_lesson
from montybox.web.game.settings_view import settings_fields
from montybox.web.game.waiting_view import obey_waiting_message, show_waiting
from montybox.web.server.parts import Json, Parts
from montybox_fw.engine import signals

REFUSAL_S = 10  # how long the page says why a message was refused


class BoxPage:
    def __init__(self, box: LiveBox) -> None:
        self.box = box
        self.parts = Parts()
        self._scoreboard = Scoreboard(box)
        self._refusal: Text = ""
        self._refusal_until = 0.0
        self._envelope_fault: Text = ""
        self.refresh()

    async def run(self) -> None:
        while True:
            self.refresh()
            await self._scoreboard.follow_tally()
            await self.box.look_for_sheet()
            await asyncio.sleep(FRAME_S)

    def obey(self, visitor: object, message: Json) -> None:
        try:
            obey_waiting_message(self.box, message)
            obey_lesson_message(self.box.register, message)
            self._obey_box_message(visitor, message)
        except InputError as error:
            self._refusal = error.notice.what
            self._refusal_until = time.monotonic() + REFUSAL_S

    def forget(self, visitor: object) -> None:
        self.box.hold(visitor, [])

    def refresh(self) -> None:
        self._scoreboard.follow_game()
        self._show_box()
        self._show_scoreboard()
        self._show_envelope()
        self.parts.show_value("notice", self._notice())
        self.parts.show("#fields", settings_fields, self._settings())
        self.parts.show_template("#class", "web/game/label.html", label=self.box.register.running_name)
        show_lesson(self.parts, self.box.register)
        show_waiting(self.parts, self.box)

    def _obey_box_message(self, visitor: object, message: Json) -> None:
        match message:
            case {"held": list(buttons)}:
                self.box.hold(visitor, buttons)
            case {"change": str(name)} if name in settings.CHANGES:
                self.box.change(settings.change_named(name))
            case {"settings": dict(form)}:
                if changes := settings.changes_in(form, self._settings()):
                    self.box.change(changes)
                    self._refusal_until = 0.0
            case {"envelope": {"rounds": rounds}}:
                self._seal(str(rounds))
            case {"simulate": {"rounds": rounds}}:
                self._scoreboard.simulate(in_plain_digits(str(rounds)))
            case {"hide": _}:
                self._scoreboard.hide_simulation()

    def _seal(self, typed_rounds: str) -> None:
        try:
            self.box.seal(typed_rounds)
            self._envelope_fault = ""
        except ArgumentError as error:
            self._envelope_fault = error.worded(lambda _: lazy_gettext("The number of rounds"))

    def _settings(self) -> settings.BoxSettings:
        return settings.once_changed(self.box, self._scoreboard.mode)

    def _notice(self) -> Text:
        if time.monotonic() < self._refusal_until:
            return joined(self._refusal, self.box.notice)
        return self.box.notice

    def _show_box(self) -> None:
        box = self.box
        self.parts.show_value("cues", signals.CUES)
        self.parts.show_value("present", box.status is not None)
        if box.status:
            self.parts.show(
                "box",
                live_box_view,
                box.status,
                box.screen,
                box.swings(),
                is_audible=box.is_audible(),
                is_playable=box.is_playable(),
            )

    def _show_scoreboard(self) -> None:
        parts, board = self.parts, self._scoreboard
        parts.show("#title", game_view.title, board.mode, board.mystery_number)
        parts.show("buttons", game_view.buttons, board.mode)
        parts.show("#story", game_view.story, board.mode)
        parts.show("#cases", game_view.why, board.mode)
        parts.show("#last", game_view.recount, board.last_round, board.mode)
        parts.show("#results", chart_view.results, board.mode, board.tally, board.simulation)
        parts.show_value("can_simulate", board.can_simulate)
        parts.show_value("is_simulated", board.simulation is not None)
        if board.simulation:
            parts.show("#simulated", chart_view.simulation_caption, board.mode, board.simulation)
        else:
            parts.show("#simulated", escape, board.why_not_simulated)

    def _show_envelope(self) -> None:
        """The page is told only an envelope's id. Its cars go on the sheet to print, and nowhere else."""
        box = self.box
        is_waiting = bool(box.orders.of_kind(ENVELOPE))
        self.parts.show_template(
            "#sealed",
            "web/game/sealed.html",
            fault=self._envelope_fault,
            is_waiting=is_waiting,
            id=box.envelope_id,
            has_sheet=box.has_sheet,
        )
        may_hold_one = box.envelope_id != ""
        self.parts.show_template(
            "#replacing", "web/game/replacing.html", may_replace=may_hold_one or is_waiting
        )
