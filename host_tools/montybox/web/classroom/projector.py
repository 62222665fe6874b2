"""The teacher's page for a whole class: open it, show how to join, pool the plays, and steer."""

import asyncio
import time
from datetime import datetime
from pathlib import Path

import segno

from montybox.archive.labels import clean_label
from montybox.archive.lessons import VOTING_TIMES
from montybox.errors import ArgumentError, MontyboxError, cause_of
from montybox.languages.language import Language
from montybox.puzzles.box_game import on_box
from montybox.puzzles.inputs import whole
from montybox.reporting.votes import vote_table
from montybox.views.html import render
from montybox.web import game_view
from montybox.web.classroom.door import USUAL_PORT, Door
from montybox.web.classroom.lesson import MOST_ROUNDS, Lesson
from montybox.web.listening import open_port
from montybox.web.mirror_stage import MirrorStage
from montybox.web.parts import Message, Worded, as_html
from montybox.web.settings_form import mode_titles
from montybox.web.stage import LONGEST_LABEL
from montybox.words import say, told
from montybox_fw.games import MODES, game_of

REDRAW_S = 0.25
LONELY_S = 60  # With nobody in after this long, the page says what may be wrong.


class Projector:
    """A real box's `mirror`, if there is one, is shown beside the class and gets its label."""

    def __init__(self, db: Path, address: str, mirror: MirrorStage | None, language: Language | None) -> None:
        self.parts: Message = {"notice": ""}
        self.links: list[str] = []
        self._db, self._address, self._mirror = db, address, mirror
        self._language = language
        self._class: tuple[Lesson, Door] | None = None
        self._opened, self._closed = asyncio.Event(), asyncio.Event()
        self._opened_at, self._drawn = 0.0, object()
        self._show_closed("")

    def open_class(self, label: str) -> None:
        label = clean_label(label[:LONGEST_LABEL]) or say(
            "Class of {time}", time=f"{datetime.now():%Y-%m-%d %H:%M}"
        )
        lesson = Lesson(self._db, label)
        door = Door(lesson, open_port(self._address, None, USUAL_PORT), self._language)
        self._class, self.links, self._opened_at = (lesson, door), door.links, time.monotonic()
        self._opened.set()

    async def run(self) -> None:
        while await self._opened.wait() and self._class:
            lesson, door = self._class
            self._closed.clear()
            self._show_joining()
            async with door.open():
                playing = asyncio.create_task(lesson.run())
                try:
                    await self._follow(lesson, playing)
                finally:
                    playing.cancel()
                    await asyncio.wait([playing])
            self._class = None
            self._opened.clear()
            self._show_closed(lesson.label)

    def obey(self, visitor: object, message: Message) -> None:
        try:
            if self._class:
                self._steer(self._class[0], message)
            elif isinstance(form := message.get("open"), dict):
                self.open_class(str(form.get("label", "")))
        except ArgumentError as error:
            self.parts["notice"] = error.worded(lambda _: told("The rounds for each pupil"))
        except MontyboxError as error:
            self.parts["notice"] = cause_of(error)

    def _steer(self, lesson: Lesson, message: Message) -> None:
        match message:
            case {"game": {"mode": str(mode), "cap": str(cap)}} if mode in MODES:
                lesson.cap = whole("cap", cap, 1, MOST_ROUNDS) if cap.strip() else MOST_ROUNDS
                if mode != lesson.mode:
                    lesson.set_game(mode)
            case {"again": _}:
                lesson.set_game(lesson.mode)
            case {"pause": wanted}:
                lesson.is_paused = wanted == "on"
            case {"vote": when}:
                lesson.voting = when if when in VOTING_TIMES else ""
            case {"remove": str(number)}:
                lesson.remove(number)
            case {"link": str(link)} if link in self.links:
                self.links.sort(key=link.__ne__)
                self._show_joining()
            case {"close": _}:
                self._closed.set()
            case _:
                return
        self.parts["notice"] = ""
        lesson.tell_everyone()

    async def _follow(self, lesson: Lesson, playing: asyncio.Task[None]) -> None:
        has_labelled_box, trouble = False, ""
        while not self._closed.is_set():
            if self._mirror and self._mirror.parts["present"] and not has_labelled_box:
                has_labelled_box = True
                self._mirror.start_class(lesson.label)
            if playing.done():
                lesson.trouble = told(
                    "The games have stopped. Close the class, and open it again. {error}",
                    error=repr(playing.exception()),
                )
            if trouble != lesson.trouble:
                self.parts["notice"] = trouble = lesson.trouble
            self._show(lesson)
            await asyncio.sleep(REDRAW_S)

    def _show(self, lesson: Lesson) -> None:
        mode, players = lesson.mode, lesson.players
        if (
            tally := (id(lesson.points), mode, *map(len, lesson.points.values()), lesson.voids)
        ) != self._drawn:
            self._drawn = tally
            self.parts |= {
                "#results": Worded(game_view.results, mode, lesson.points, {}, lesson.voids),
                "#cases": Worded(game_view.why, mode),
            }
        is_lonely = not lesson.pupils and (not self.links or time.monotonic() - self._opened_at > LONELY_S)
        box = self._mirror.parts.get("box") if self._mirror and self._mirror.parts["present"] else None
        # The counts stay hidden while the vote is open, so that nobody follows the crowd.
        votes = {when: counts for when, counts in lesson.votes.items() if when != lesson.voting}
        voted = sum(bool(lesson.vote_of(pupil)) for pupil in players)
        self.parts |= {
            "is_open": True,
            "#title": as_html(lambda: f"{lesson.label}: {game_of(mode).title(mode)}"),
            "#story": as_html(on_box(mode).story, mode),
            "#steering": Worded(render, "web/pages/steering.html", lesson=lesson),
            "#fields": Worded(
                lambda: render(
                    "web/pages/class_settings.html", lesson=lesson, modes=mode_titles(), most=MOST_ROUNDS
                )
            ),
            "#crowd": Worded(
                lambda: render(
                    "web/pages/crowd.html",
                    count=len(players),
                    is_lonely=is_lonely,
                    has_network=bool(self.links),
                    voting=lesson.voting,
                    voted=voted,
                    votes=list(vote_table(votes, mode)),
                    box=box and box.now(),
                )
            ),
            "#players": Worded(render, "web/pages/players.html", players=players),
        }

    def _show_joining(self) -> None:
        picture = (
            segno.make(self.links[0], micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)
            if self.links
            else ""
        )
        self.parts["#joining"] = Worded(render, "web/pages/joining.html", links=self.links, picture=picture)

    def _show_closed(self, label: str) -> None:
        self.parts |= {
            "is_open": False,
            "#title": as_html(say, told("Whole class")),
            "#story": "",
            "#steering": "",
            "#earlier": Worded(render, "web/pages/earlier.html", label=label),
        }
